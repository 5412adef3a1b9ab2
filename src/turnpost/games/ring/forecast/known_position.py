"""A state made from one view: the side's own forces, and stand-ins for the enemy that it knows."""

from collections.abc import Iterator

from turnpost.games.ring import ratings
from turnpost.games.ring.figures import sighted_figure
from turnpost.games.ring.forecast import enemies
from turnpost.games.ring.forecast.enemies import Span
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.rules import SIDES
from turnpost.games.ring.state import Army, Character, Directive, Fact, Side, State, Stronghold
from turnpost.games.ring.view import Sighting, View

FIRST_NEW_LABEL = 1000  # a view does not say which labels dead armies had
_CAPTOR = "?"


def build(roster: Roster, strong: bool) -> tuple[State, set[Hex]]:
    """With the hexes of armies of unknown strength, each as `strong` or as weak as it may be."""
    view = roster.view
    citadels = {one.name: one for one in view.citadels}
    state = State(
        view.turn,
        {side: Side(citadels=dict(citadels)) for side in SIDES},
        {},
        citadels={name: Stronghold(one.holder, one.defence) for name, one in citadels.items()},
        worn=bool(view.ring and view.ring.worn),
        mobilized=list(view.mobilized),
    )
    if view.search in roster.rules.deck.searches:
        state.search = roster.rules.deck.searches.index(view.search)
    _own_forces(state, roster)
    _own_knowledge(state, roster)
    _other_characters(state, roster)
    doubtful = set()
    for n, (hex, side, troops, span) in enumerate(_other_armies(roster)):
        if span.least < span.most:
            doubtful.add(hex)
            troops = {ratings.primary(troops): span.most if strong else span.least}
        state.armies[f"?{n}"] = Army(name=f"?{n}", side=side, hex=hex, troops=troops)
    return state, doubtful


def _own_forces(state: State, roster: Roster) -> None:
    view, people = roster.view, min(roster.rules.peoples)
    corner = roster.rules.board.grid.hexes[0]  # for captives, who see nothing for their side
    for one in view.characters:
        unit = state.characters[one.name] = Character(name=one.name, side=view.side, hex=one.hex)
        unit.wounds, unit.items, unit.follows = one.wounds, list(one.items), one.follows
        unit.mode, unit.lasting = one.mode, one.lasting
        if view.ring and view.ring.bearer == one.name:
            unit.corruption = view.ring.corruption
        if one.captive:
            unit.hex, unit.taken_at, unit.guard = corner, one.hex, _CAPTOR
            side = _others(view)[0]
            state.armies[_CAPTOR] = Army(name=_CAPTOR, side=side, hex=unit.hex, troops={people: 1})
    for army in view.armies:
        state.armies[army.label] = Army(
            name=army.label,
            side=view.side,
            hex=army.hex,
            troops=dict(army.troops),
            horse=army.horse,
            mode=army.mode,
            lasting=army.lasting,
        )


def _own_knowledge(state: State, roster: Roster) -> None:
    view, known = roster.view, state.sides[roster.view.side]
    known.hand, known.dead = [card.number for card in view.cards], list(view.dead)
    known.armies_raised, known.crack = FIRST_NEW_LABEL, view.crack
    for order in view.standing:
        known.directives_given = number = int(order.label[1:])
        given = Directive(number, order.meaning, order.reading, [*order.forces], dict(order.left))
        given.excused = sorted({*roster.characters, *roster.armies} - {*order.forces})
        known.directives.append(given)
    for event in filter(None, (news.event for news in view.news)):
        if event.kind == "lying":
            state.lying[event.hex] = list(event.items)
        elif event.kind == "found":  # which is still news to this turn's conditions
            known.found += event.seen
            seen = tuple(sighted_figure(roster.rules, one) for one in event.seen)
            known.facts.append(Fact("find", event.hex, whom=seen))


def _other_characters(state: State, roster: Roster) -> None:
    """One who is not known by name gets that of any character of his looks."""
    view, printed = roster.view, roster.rules.characters
    seen = [one for one in view.sightings if one.form == "characters"]
    named = {*(one.name for one in view.prisoners), *(name for one in seen for name in one.names)}
    spare = sorted(printed.keys() - roster.characters.keys() - named)

    def add(name: str, race: str, hex: Hex) -> Character | None:
        looks = (n for n in spare if race == ("Wizard" if printed[n].wizard else printed[n].race))
        if not (name := name or next(looks, "")) or name in state.characters:
            return None
        spare[:] = [other for other in spare if other != name]
        side = printed[name].side if printed[name].side != view.side else _others(view)[0]
        state.characters[name] = Character(name=name, side=side, hex=hex)
        return state.characters[name]

    for held in view.prisoners:
        if one := add(held.name, held.race, held.hex):
            one.guard, one.taken_at, one.items = held.guard, held.hex, list(held.items)
            one.named_by = [view.side] if held.name else []
    for stack in seen:
        unnamed = (stack.count or 1 + stack.several) - len(stack.names)
        for name in (*stack.names, *[""] * unnamed):
            add(name, stack.race, stack.hex)


def _other_armies(roster: Roster) -> Iterator[tuple[Hex, str, dict[str, int], Span]]:
    """Those in sight, and garrisons. One that was seen in the field will have moved on."""
    view = roster.view
    in_sight = {one.hex for one in view.sightings if one.form == "armies"}
    for hex in sorted(in_sight | {one.hex for one in view.citadels if one.holder != view.side}):
        held, sides = enemies.citadel(roster, hex), _others(view)
        sides.sort(key=lambda side: not (held and held.holder == side))
        seen = enemies.sightings(roster, hex)
        seen.sort(key=lambda one: sides[0] not in _raisers(roster, one))
        unseen = enemies.COUNTLESS if hex in in_sight else enemies.unseen_at_most(roster, hex)
        for one, side in zip(seen, sides, strict=False):
            span = Span(*(min(n, unseen) for n in enemies.span(roster, one)))
            yield hex, side, dict(one.troops) or {one.race: span.least}, span
        if held and unseen and not seen:
            levies = (one.people for one in roster.rules.forces.armies if one.side == held.holder)
            people = next(levies, min(roster.rules.peoples))
            yield hex, held.holder, {people: 1}, Span(1, unseen)


def _raisers(roster: Roster, seen: Sighting) -> set[str]:
    return {one.side for one in roster.rules.forces.armies if one.people == seen.race}


def _others(view: View) -> list[str]:
    return [side for side in SIDES if side != view.side]
