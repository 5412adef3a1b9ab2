"""Bringing each side's knowledge up to date. Only what may have changed is looked at again."""

from collections import defaultdict
from collections.abc import Iterable

from turnpost.games.ring import figures
from turnpost.games.ring.hexes import Grid, Hex
from turnpost.games.ring.meaning import RING
from turnpost.games.ring.rules import SIDES
from turnpost.games.ring.state import Army, Character, Unit, captive
from turnpost.games.ring.turn.knowledge import spotting
from turnpost.games.ring.turn.position import Position
from turnpost.games.ring.view import Citadel, Sighting


def look(turn: Position) -> None:
    if not turn.stale:
        return
    turn.stale, last = False, turn.last_look
    last.number += 1
    last.where_seen.clear()
    last.enemy_hexes.clear()
    _own_figures(turn)
    changed = _changed(turn)
    for name in SIDES:
        side = turn.state.sides[name]
        if _look_again(turn, name, changed) or not last.seen[name]:
            _store_sightings(turn, name)
        last.known[name] += last.seen[name][-1]
        _visit_citadels(turn, name, set(last.spotters_at[name]))
        if side.dead:
            alive = {one for seen in side.sightings for one in seen.names}
            side.dead = [dead for dead in side.dead if dead not in alive]


def remember(turn: Position, side: str, seen: Iterable[Sighting]) -> None:
    """Keep what is no longer in sight, in place of any older word of the same thing."""
    known = turn.state.sides[side]
    by_age = sorted((*known.earlier, *seen), key=lambda one: one.turn)
    kept = {(one.hex, one.form, one.race): one for one in by_age}
    known.earlier = [kept[key] for key in sorted(kept, key=lambda key: (-kept[key].turn, key))]


def forget_destroyed(turn: Position, side: str, stack: list[Army]) -> None:
    """The side has destroyed these, so its sight of them in that hex is not worth keeping."""
    known, peoples = turn.state.sides[side], {people for army in stack for people in army.troops}

    def is_of_them(seen: Sighting) -> bool:
        return (seen.hex, seen.form) == (stack[0].hex, "armies") and seen.race in peoples

    known.sightings = [seen for seen in known.sightings if not is_of_them(seen)]
    known.earlier = [seen for seen in known.earlier if not is_of_them(seen)]


def _changed(turn: Position) -> set[Hex]:
    """The hexes in which anything that bears on spotting is not as it was at the last look."""

    def visible_traits(unit: Unit) -> object:
        if isinstance(unit, Character):
            wearing = worn and RING in unit.items
            return unit.name, unit.side, unit.hidden, unit.guard, *unit.items, wearing
        assert isinstance(unit, Army)
        return unit.side, unit.hidden, *unit.troops.items()

    last, worn, fog = turn.last_look, turn.state.worn, turn.fog
    old = last.stacks
    new = last.stacks = {
        hex: [hex in fog, *map(visible_traits, units)] for hex, units in turn.at.items()
    }
    return {hex for hex in old.keys() | new.keys() if old.get(hex) != new.get(hex)}


def _look_again(turn: Position, side: str, changed: set[Hex]) -> bool:
    """At those hexes, and at all around any spotters who have come or gone. Says if it is news."""
    spotters_at, sights = turn.last_look.spotters_at[side], turn.last_look.sights[side]
    doubtful = set(changed)
    for hex in changed:
        own = [unit for unit in turn.at.get(hex, ()) if turn.state.master(unit) == side]
        before, now = spotters_at.pop(hex, set()), spotting.eyes(turn, own)
        if now:
            spotters_at[hex] = now
        if before != now:
            doubtful |= turn.board.grid.within(hex, spotting.reach(turn, before ^ now))
    strangers = {
        hex
        for hex in turn.at.keys() & doubtful
        if any(unit.side != side or captive(unit) for unit in turn.at[hex])
    }
    were = {hex: sights.pop(hex) for hex in sights.keys() & doubtful}
    are = spotting.observe(turn, side, spotters_at, strangers)
    sights |= are
    return are != were


def _store_sightings(turn: Position, name: str) -> None:
    side, sights = turn.state.sides[name], turn.last_look.sights[name]
    now = [seen for hex in sorted(sights) for seen in sights[hex]]
    if lost := _lost(turn.board.grid, side.sightings, now):
        remember(turn, name, lost)
    side.sightings = now
    met = turn.last_look.met[name]
    met += [seen for seen in now if seen.count and seen not in met]
    turn.last_look.met_before.setdefault(name, met[:])
    turn.last_look.seen[name].append([spotting.figure(turn, seen) for seen in now])


def _lost(grid: Grid, before: list[Sighting], now: list[Sighting]) -> list[Sighting]:
    """Those of which nothing like is now in sight, in the same hex or the next.

    Names are known only in a shared hex, so they are kept although their owners are still near.
    """
    kinds = {(seen.hex, seen.form, seen.race) for seen in now}
    return [
        seen
        for seen in before
        if (seen.hex, seen.form, seen.race) not in kinds
        and (
            seen.names
            or not any((hex, seen.form, seen.race) in kinds for hex in grid.neighbours(seen.hex))
        )
    ]


def _own_figures(turn: Position) -> None:
    """Most units are as they were at the last look, and keep their figures."""
    state, rules, last = turn.state, turn.rules, turn.last_look
    old = last.figures
    last.figures, last.known = {}, defaultdict(list)
    last.captives = [one for one in state.characters.values() if one.guard]
    leaders = defaultdict(list)
    for name, one in state.characters.items():
        leaders[one.follows].append(name)
        hex, bearer = (one.taken_at, False) if one.guard else (one.hex, RING in one.items)
        figure = old.get(name)
        if figure is None or (figure.hex, figure.bearer) != (hex, bearer):
            figure = figures.character_figure(rules, name, hex, bearer)
        last.figures[name] = figure
        last.known[one.side].append(figure)
        if one.guard:
            last.known[state.master(one)].append(spotting.prisoner_figure(turn, one))
    for name, army in state.armies.items():
        look = (army.hex, tuple(army.troops.items()), tuple(leaders.get(name, ())))
        if name not in old or last.army_traits.get(name) != look:
            old[name] = figures.army_figure(rules, name, army.hex, army.troops, look[2])
            last.army_traits[name] = look
        last.figures[name] = old[name]
        last.known[army.side].append(old[name])


def _visit_citadels(turn: Position, side: str, hexes: set[Hex]) -> None:
    """A side knows the state of a citadel that it holds, or has someone in or beside."""
    beliefs = turn.state.sides[side].citadels
    for name, held in turn.state.citadels.items():
        belief = beliefs[name]
        changed = belief.holder != held.holder or belief.defence != held.defence
        if changed and (
            side in (belief.holder, held.holder) or hexes & turn.board.grid.within(belief.hex, 1)
        ):
            beliefs[name] = Citadel(name, belief.hex, held.holder, held.defence)
