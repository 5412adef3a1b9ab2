"""How a unit looks to its own side, and to a side that shares its hex."""

from turnpost.games.ring import figures, ratings
from turnpost.games.ring.figures import Figure
from turnpost.games.ring.meaning import RING
from turnpost.games.ring.state import Army, Character, Unit, captive
from turnpost.games.ring.turn.knowledge import spotting
from turnpost.games.ring.turn.position import Position
from turnpost.games.ring.view import Sighting


def own_figure(position: Position, unit: Unit) -> Figure:
    """A unit as its own side knows it, even if it has moved or been raised since the last look."""
    figure = position.last_look.figures.get(unit.name)
    if figure and (figure.hex == unit.hex or captive(unit)):
        return figure
    if isinstance(unit, Army):
        leaders = tuple(one.name for one in position.leaders(unit))
        return figures.army_figure(position.rules, unit.name, unit.hex, unit.troops, leaders)
    bearer = isinstance(unit, Character) and RING in unit.items
    return figures.character_figure(position.rules, unit.name, unit.hex, bearer)


def appearance(position: Position, side: str, unit: Unit) -> tuple[Figure, ...]:
    """A unit as it appears to a side that shares its hex."""
    rules = position.rules
    if unit.side == side:
        return (own_figure(position, unit),)
    if isinstance(unit, Army):
        return (
            figures.sighted_figure(rules, spotting.army_sighting(position, [unit], exact=True)),
        )
    if not isinstance(unit, Character):
        return (Figure(unit.hex, "characters", ("Servant",), (unit.name,)),)
    names = (unit.name,) if known_by_name(position, side, unit) else ()
    held = position.state.master(unit) == side
    race = ratings.race(rules, unit) if held else spotting.apparent_race(position, unit)
    stranger = figures.sighted_figure(rules, Sighting(unit.hex, "characters", race, names=names))
    if held:
        return stranger, spotting.prisoner_figure(position, unit)
    return (stranger._replace(bearer=position.state.wearing(unit)),)


def known_by_name(position: Position, side: str, one: Character) -> bool:
    if one.guard and position.state.master(one) == side:
        return side in one.named_by
    return spotting.recognised(position, one)
