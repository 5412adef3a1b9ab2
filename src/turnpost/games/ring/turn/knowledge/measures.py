"""The numbers and states of a side's own forces that a condition can speak of."""

from turnpost.games.ring import ratings
from turnpost.games.ring.hexes import Hex, distance
from turnpost.games.ring.meaning import Measure, Pick, Status
from turnpost.games.ring.state import Army, Character, Unit, captive
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge.side_knowledge import Knower
from turnpost.games.ring.turn.position import Position
from turnpost.games.ring.view import Sighting


def read(knower: Knower, measure: Measure, who: Pick) -> list[tuple[Hex, float]]:
    """The measure of each force picked, with its hex. One that the side cannot take is left out."""
    turn = knower.turn
    if measure == "turn":
        return [("", turn.state.turn)]
    units = [unit for unit in knower.units(who) if not captive(unit)]
    characters = [unit for unit in units if isinstance(unit, Character)]
    if measure == "wounds":
        return [(one.hex, one.wounds) for one in characters]
    if measure == "corruption":
        return [(one.hex, one.corruption) for one in characters]
    if measure == "odds":
        forces = _one_a_force([weighed_as(knower, unit) for unit in units])
        odds = [(unit.hex, _odds(knower, unit)) for unit in forces]
        return [(hex, ratio) for hex, ratio in odds if ratio is not None]
    if measure == "strength" and who.whose == "enemy":  # exact only in a shared hex
        armies_seen = (f for f in knower.figures(who) if f.form == "armies")
        own = {unit.hex for unit in knower.at_the_scene(who)}
        near = (f for f in armies_seen if not own or f.hex in own)
        return [(f.hex, f.number) for f in near if _counted(knower, f.hex)]
    if measure == "losses" and who.whose == "enemy":
        return _enemy_losses(knower, who)
    led = {one.follows for one in characters} | {unit.name for unit in units}
    armies = [turn.state.armies[name] for name in sorted(led & turn.state.armies.keys())]
    stacks = {one.hex: [army for army in armies if army.hex == one.hex] for one in armies}
    return [(hex, _of_armies(turn, measure, stack)) for hex, stack in stacks.items()]


def _enemy_losses(knower: Knower, who: Pick) -> list[tuple[Hex, float]]:
    """In this turn's battles against the side, at the force's own scene."""
    lost = {f.hex: 0 for f in knower.figures(who) if _counted(knower, f.hex)}
    for record in knower.turn.state.events:
        event, known = record.event, record.seats == (knower.side,)
        if known and event.kind == "round" and (event.hex in lost or who == Pick("enemy")):
            attacked = bool(event.who and event.who.armies)
            lost[event.hex] = lost.get(event.hex, 0) + event.losses[attacked]
    own = {unit.hex for unit in knower.at_the_scene(who)}
    return [(hex, number) for hex, number in sorted(lost.items()) if not own or hex in own]


def weighed_as(knower: Knower, unit: Unit) -> Unit:
    """A leader's odds are his army's, unless he faces only characters."""
    army = knower.turn.army_of(unit)
    if army is None or army is unit:
        return unit
    alone = {seen.form for seen in knower.sighted_at(unit.hex)} == {"characters"}
    return unit if alone or _odds(knower, army) is None else army


def has_status(turn: Turn, unit: Unit, status: Status) -> bool:
    here = turn.at[unit.hex]
    match status:
        case "wounded":
            return unit.wounds > 0
        case "wearing":
            return turn.state.wearing(unit)
        case "guarding":
            return any(map(captive, turn.party([unit])))
        case "alone":
            peers = (u for u in here if type(u) is type(unit) and u.side == unit.side)
            return sum(not captive(peer) for peer in peers) == 1
    name = turn.citadel(unit.hex)
    sides = {army.side for army in turn.armies(unit.hex) if not army.hidden}
    holder = turn.state.citadels[name].holder if name else None
    if status == "besieged":
        return holder == unit.side and bool(sides - {holder})
    return holder != unit.side and {holder, unit.side} <= sides


def _of_armies(turn: Turn, measure: Measure, armies: list[Army]) -> float:
    strength = sum(army.strength for army in armies)
    losses = sum(turn.fights.losses[army.name] for army in armies)
    if measure == "percent_lost":
        return 100 * losses / (strength + losses)
    return strength if measure == "strength" else losses


def _one_a_force(units: list[Unit]) -> list[Unit]:
    return list({(unit.hex, type(unit)): unit for unit in units}.values())


def _counted(knower: Knower, hex: Hex) -> bool:
    return any(seen.troops for seen in knower.sighted_at(hex))


def _odds(knower: Knower, unit: Unit) -> float | None:
    """Own numbers in the hex over those of the nearest enemy of the same form that is in sight."""
    turn = knower.turn
    friends = knower.companions([unit])
    if isinstance(unit, Army):
        form, ours = "armies", sum(army.strength for army in friends if isinstance(army, Army))
    else:
        form, ours = "characters", sum(_fights(turn, friend) for friend in friends)
    # What the side sees in this hex, those who are in it see.
    foes = [seen for seen in knower.sighted_at(unit.hex) if seen.form == form and seen.count]
    if not any(_estimate(knower, seen) for seen in foes):
        foes = [seen for seen in knower.sightings(friends) if seen.form == form]
    weighed = [(distance(unit.hex, s.hex), n) for s in foes if (n := _estimate(knower, s))]
    if not weighed:
        return None
    nearest = min(weighed)[0]
    return ours / sum(number for away, number in weighed if away == nearest)


def _fights(turn: Position, unit: Unit) -> bool:
    return isinstance(unit, Character) and not unit.guard and ratings.combat(turn.rules, unit) > 0


def _fighters(knower: Knower, seen: Sighting) -> int:
    """How many of the characters sighted could be fought, as far as the side can tell."""
    rules, known = knower.turn.rules, knower.turn.state.sides[knower.side]
    sallied = any(fact.event == "attack" and fact.where == seen.hex for fact in known.facts)
    walls = None if sallied else known.citadels.get(knower.turn.citadel(seen.hex))
    holder = walls.holder if walls and walls.holder != knower.side else None
    captives = {one.name for one in knower.turn.last_look.captives if one.side == knower.side}
    named = [rules.characters[name] for name in seen.names if name not in captives]
    unnamed = (seen.count or 1 + seen.several) - len(seen.names)
    if any((one.side, one.race) == (holder, seen.race) for one in rules.characters.values()):
        unnamed = 0
    return unnamed + sum(one.combat > 0 and one.side != holder for one in named)


def _estimate(knower: Knower, seen: Sighting) -> float:
    """From afar an army is judged by the middle of its size, so the odds tell no more than that."""
    if seen.form == "characters":
        return _fighters(knower, seen)
    if seen.count:
        return seen.count
    sizes = knower.turn.rules.tables.sizes
    index = next(index for index, size in enumerate(sizes) if size.name == seen.size)
    least = sizes[index].least
    return (least + sizes[index + 1].least - 1) / 2 if index + 1 < len(sizes) else least * 1.5
