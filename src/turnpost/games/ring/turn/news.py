"""Recording what happened, and who may know it. No side is given more than it saw."""

from collections.abc import Sequence

from msgspec.structs import replace

from turnpost.games.contract import GM
from turnpost.games.ring import meaning, ratings
from turnpost.games.ring.events import Event, Group
from turnpost.games.ring.figures import Figure
from turnpost.games.ring.rules import SIDES
from turnpost.games.ring.state import Army, Character, Fact, Record, Unit
from turnpost.games.ring.turn.knowledge.spotting import appearance, known_by_name
from turnpost.games.ring.turn.position import Position


def record(turn: Position, event: Event, *seats: str) -> None:
    """An event for these seats alone."""
    turn.state.events.append(Record(seats, event))


def tell(turn: Position, side: str, event: Event, who: Sequence[Unit] = ()) -> None:
    """An event for one side, and for the GM as that side knows it."""
    record(turn, replace(event, side=side, who=group(turn, side, who) or event.who), side, GM)


def tell_once(turn: Position, side: str, event: Event, who: Sequence[Unit] = ()) -> None:
    """Unless the side has been told just that already."""
    tell(turn, side, event, who)
    if turn.state.events[-1] in turn.state.events[:-1]:
        turn.state.events.pop()


def onlookers(turn: Position, *doers: Unit) -> list[Character]:
    """The free characters in the hex, who see whatever is not done in hiding."""
    here = () if any(unit.hidden for unit in doers) else turn.characters(doers[0].hex)
    return [one for one in here if not one.guard]


def announce(
    turn: Position,
    event: Event,
    who: Sequence[Unit],
    whom: Sequence[Unit] = (),
    also: Sequence[Unit] = (),
    blind: str = "",
    fact: meaning.Event | None = None,
) -> None:
    """An event for the GM and for the sides of these units, as each would know them.

    It does not mention `also`, and the side `blind` does not learn the hex. Their conditions
    know it as `fact`.
    """
    for seat in (*sides_of(*who, *whom, *also), GM):
        hex = "" if seat == blind else who[0].hex
        known = replace(event, hex=hex, who=group(turn, seat, who), whom=group(turn, seat, whom))
        record(turn, known, seat)
    if fact:
        witness(turn, fact, who, whom or also)


def witness(
    turn: Position,
    event: meaning.Event,
    who: Sequence[Unit],
    whom: Sequence[Unit] = (),
    only: str = "",
) -> None:
    """Let the conditions of the sides concerned, or of only one side, know of an event."""
    for side in [only] if only else sides_of(*who, *whom):
        doers, done_to = (_figures(turn, side, event, units) for units in (who, whom))
        turn.state.sides[side].facts.append(Fact(event, (who or whom)[0].hex, doers, done_to))


def _figures(turn: Position, side: str, event: str, units: Sequence[Unit]) -> tuple[Figure, ...]:
    """To their own side, leaders are in whatever battle or siege their army is."""
    if event in ("attack", "battle", "besiege"):
        own = [unit for unit in units if isinstance(unit, Army) and unit.side == side]
        units = [*units, *(leader for army in own for leader in turn.leaders(army))]
    return tuple(figure for unit in units for figure in appearance(turn, side, unit))


def group(turn: Position, seat: str, units: Sequence[Unit]) -> Group | None:
    """Units as far as a seat can tell them."""
    if not units:
        return None
    names, races, wearer, labels, theirs = [], [], False, [], []
    for unit in units:
        own = seat in (unit.side, GM)
        if isinstance(unit, Army):
            labels += [unit.name] * own
            theirs += [unit] * (not own)
        elif own or not isinstance(unit, Character) or known_by_name(turn, seat, unit):
            names.append(unit.name)
        elif turn.state.wearing(unit):
            wearer = True
        else:
            races.append(ratings.race(turn.rules, unit))
    return Group(
        tuple(sorted(names)),
        tuple(sorted(races)),
        wearer,
        tuple(sorted(labels, key=lambda label: (len(label), label))),
        tuple(sorted({ratings.primary(army.troops) for army in theirs})),
        band=sum(army.strength for army in theirs) == 1,
    )


def sides_of(*units: Unit) -> list[str]:
    sides = {unit.side for unit in units}
    return [side for side in SIDES if side in sides]
