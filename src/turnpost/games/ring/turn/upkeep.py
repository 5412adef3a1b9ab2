"""Opening a turn, and making ready for the next."""

from collections.abc import Mapping

from turnpost.games.ring import ratings
from turnpost.games.ring.events import Event
from turnpost.games.ring.meaning import Rumor
from turnpost.games.ring.rules import FELLOWSHIP, GANDALF, SIDES
from turnpost.games.ring.state import Character
from turnpost.games.ring.turn.cards import deck
from turnpost.games.ring.turn.forces import armies, nations
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.information import rumors
from turnpost.games.ring.turn.knowledge import visibility
from turnpost.games.ring.turn.news import tell
from turnpost.games.ring.turn.position import Position

_MEMORY = 3  # turns for which an old sighting is still reported


def open_turn(turn: Position) -> None:
    state = turn.state
    state.forget_news()
    for side in state.sides.values():
        side.earlier = [seen for seen in side.earlier if seen.turn > state.turn - _MEMORY]
    for one in state.characters.values():
        if one.moved:
            one.released_by = ""
    for unit in turn.units():
        unit.track = [unit.hex]
        unit.mode = "ambush" if unit.mode == "ambush" else "hold"
        unit.hidden = unit.mode == "ambush" and not unit.exposed
        unit.exposed = False
    visibility.look(turn)


def recover(turn: Turn, fought: set[str]) -> None:
    """Healing, mobilization, reinforcements and the hand limit."""
    state = turn.state
    for unit in (*state.armies.values(), *state.servants):
        unit.wounds = 0
    for one in state.characters.values():
        if one.wounds and not one.moved and one.name not in fought:
            one.wounds -= 1
        if one.wounds:  # it may have parted with what gave it endurance
            one.wounds = min(one.wounds, ratings.endurance(turn.rules, one) - 1)
    nations.mobilize_visited(turn)
    for levy in turn.rules.forces.reinforcements:
        if state.turn in levy.turns:
            armies.muster(turn, levy.side, levy.place, levy.people, levy.strength, levy.horse)
    if state.return_due == state.turn:
        _bring_back_gandalf(turn)
    for side in SIDES:
        deck.trim(turn, side)


def deal(turn: Position, planted: Mapping[str, list[Rumor]]) -> None:
    """A card each, the search card and the rumors."""
    for side in turn.dice.shuffle("dealing", SIDES):
        deck.draw(turn, side, "draw")
    turn.state.search = turn.dice.roll("search card", len(turn.rules.deck.searches)) - 1
    rumors.spread(turn, planted)


def close_turn(turn: Position) -> None:
    state = turn.state
    turn.fog.clear()
    turn.stale = True
    visibility.look(turn)
    state.lying = {hex: sorted(items) for hex, items in sorted(state.lying.items()) if items}
    for hex, items in state.lying.items():
        for side in SIDES:
            if any(one.side == side and not one.guard for one in turn.characters(hex)):
                tell(turn, side, Event("lying", hex, items=tuple(items)))
    for known in state.sides.values():
        now = {(seen.hex, seen.form, seen.race) for seen in known.sightings}
        known.earlier = [old for old in known.earlier if (old.hex, old.form, old.race) not in now]
    state.turn += 1


def _bring_back_gandalf(turn: Position) -> None:
    place = turn.rules.forces.returned.start
    hex = turn.rules.hex_of(place)
    turn.add(Character(name=GANDALF, side=FELLOWSHIP, hex=hex, returned=True))
    dead = turn.state.sides[FELLOWSHIP].dead
    dead[:] = [name for name in dead if name != GANDALF]
    tell(turn, FELLOWSHIP, Event("Gandalf returned", hex, name=place))
