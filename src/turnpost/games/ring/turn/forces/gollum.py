"""Gollum, whose side is rolled for each turn."""

from turnpost.games.ring import ratings
from turnpost.games.ring.events import Event
from turnpost.games.ring.meaning import RING
from turnpost.games.ring.rules import FELLOWSHIP, GOLLUM, SAURON
from turnpost.games.ring.state import NOBODY
from turnpost.games.ring.turn.forces import ring, trades
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge import visibility
from turnpost.games.ring.turn.news import announce, tell


def move_alone(turn: Turn) -> None:
    """Serving nobody, he moves toward the Ring, or with it toward his starting place."""
    gollum, goal = turn.state.characters.get(GOLLUM), turn.state.ring_hex
    if not gollum or gollum.side != NOBODY or gollum.guard or not goal:
        return
    if RING in gollum.items:
        goal = turn.rules.hex_of(turn.rules.characters[GOLLUM].start)
    for hex in turn.board.within_points(gollum.hex, goal, ratings.points(turn.rules, gollum)):
        turn.move([gollum], hex)
        if any(one.side != NOBODY for one in turn.characters(hex)):
            visibility.look(turn)
    if RING in turn.state.lying.get(gollum.hex, ()):
        ring.pass_item(turn, RING, turn.state.lying[gollum.hex], gollum)
        announce(turn, Event("found the Ring"), [gollum])


def choose_master(turn: Turn) -> None:
    gollum = turn.state.characters.get(GOLLUM)
    if not gollum or gollum.guard:
        return
    chances = turn.rules.tables.chances
    masters = [FELLOWSHIP] * chances["gollum_fellowship"] + [SAURON] * chances["gollum_sauron"]
    master = [*masters, *[NOBODY] * 6][turn.dice.roll("gollum") - 1]
    if turn.effects.tamers:
        master = turn.dice.choose("taming", turn.effects.tamers)
    if master == gollum.side:
        return
    if gollum.side:
        tell(turn, gollum.side, Event("Gollum left", gollum.hex))
    trades.change_sides(turn, gollum, master)
    if master:
        tell(turn, master, Event("Gollum serves", gollum.hex))
