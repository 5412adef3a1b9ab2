"""Telling each side what happened, in words that give away no more than it saw."""

from collections.abc import Sequence

from turnpost.games.contract import GM
from turnpost.games.ring import prose, ratings
from turnpost.games.ring.figures import Figure
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.meaning import Event
from turnpost.games.ring.rules import SIDES
from turnpost.games.ring.state import Army, Character, Fact, Unit
from turnpost.games.ring.turn.intelligence.knowledge import known_by_name, likeness
from turnpost.games.ring.turn.world import Turn
from turnpost.games.ring.view import News, Topic
from turnpost.text import capital


def tell(turn: Turn, side: str, topic: Topic, text: str, hex: Hex = "") -> None:
    """News for one side, which the GM overhears (and `report.retelling` rewords)."""
    whisper(turn, side, topic, text, hex)
    whisper(turn, GM, topic, f"To {prose.side_name(side)}: {capital(text)}", hex)


def whisper(turn: Turn, seat: str, topic: Topic, text: str, hex: Hex = "") -> None:
    """News for one seat alone."""
    told = turn.state.log if seat == GM else turn.state.sides[seat].news
    told.append(News(topic, capital(text), hex))


def announce(
    turn: Turn,
    topic: Topic,
    text: str,
    who: Sequence[Unit],
    whom: Sequence[Unit] = (),
    event: Event | None = None,
    hex: Hex = "",
    blind: str = "",
) -> None:
    """News for the sides of those concerned, of which `blind` is not to learn the hex.

    `text` may use {who}, {whom} and {where}, and for a second mention {the_who} and {the_whom}.
    """
    hex = hex or (who or whom)[0].hex
    for seat in (*_concerned(who, whom), GM):
        words = {
            f"{'the_' * again}{role}": called(turn, seat, units, again)
            for role, units in (("who", who), ("whom", whom))
            for again in (False, True)
            if f"{{{'the_' * again}{role}}}" in text
        }
        said = text.format(where=turn.board.describe(hex), **words)
        whisper(turn, seat, topic, said, "" if seat == blind else hex)
    if event:
        witness(turn, event, who, whom)


def witness(
    turn: Turn, event: Event, who: Sequence[Unit], whom: Sequence[Unit] = (), only: str = ""
) -> None:
    """Let the conditions of the sides concerned, or of only one side, know of an event."""
    for side in [only] if only else _concerned(who, whom):
        doers, done_to = (_figures(turn, side, event, units) for units in (who, whom))
        turn.state.sides[side].facts.append(Fact(event, (who or whom)[0].hex, doers, done_to))


def _figures(turn: Turn, side: str, event: Event, units: Sequence[Unit]) -> tuple[Figure, ...]:
    """To their own side, leaders are in whatever battle or siege their army is."""
    if event in ("attack", "battle", "besiege"):
        own = [unit for unit in units if isinstance(unit, Army) and unit.side == side]
        units = [*units, *(leader for army in own for leader in turn.leaders(army))]
    return tuple(figure for unit in units for figure in likeness(turn, side, unit))


def called(turn: Turn, seat: str, units: Sequence[Unit], again: bool = False) -> str:
    """Units by the names that a seat has for them. Strangers' armies are not counted."""
    names = [_name(turn, seat, unit) for unit in units if not isinstance(unit, Army)]
    armies = [unit for unit in units if isinstance(unit, Army)]
    labels = sorted((a.name for a in armies if seat in (a.side, GM)), key=lambda n: (len(n), n))
    if labels:
        names.append(f"{'armies' if labels[1:] else 'army'} {prose.listed(labels)}")
    if theirs := [army for army in armies if army.name not in labels]:
        host = prose.listed(sorted({ratings.primary(army.troops) for army in theirs}))
        lone = sum(army.strength for army in theirs) == 1
        stranger = f"{'a band' if lone else 'an army'} of {host}"
        names.append(f"the {host.removeprefix('the ')}" if again else stranger)
    return prose.gathered(names)


def _name(turn: Turn, seat: str, unit: Unit) -> str:
    if not isinstance(unit, Character):
        return unit.name
    if seat in (unit.side, GM) or known_by_name(turn, seat, unit):
        return prose.the(unit.name)
    if turn.state.wearing(unit):
        return "the wearer of the Ring"
    return prose.one(ratings.race(turn.rules, unit))


def _concerned(who: Sequence[Unit], whom: Sequence[Unit]) -> list[str]:
    sides = {unit.side for unit in (*who, *whom)}
    return [side for side in SIDES if side in sides]
