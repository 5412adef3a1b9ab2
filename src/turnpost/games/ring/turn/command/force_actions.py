"""What a force does beside moving: with the Ring, items, prisoners and other forces."""

from turnpost.games.ring import meaning as m
from turnpost.games.ring.events import Event, Why
from turnpost.games.ring.rules import CRACK
from turnpost.games.ring.state import Army, Character, Unit, captive
from turnpost.games.ring.turn import hostility, plans
from turnpost.games.ring.turn.forces import armies, items, prisoners, ring
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge.side_knowledge import Knower
from turnpost.games.ring.turn.news import announce, onlookers
from turnpost.games.ring.turn.position import Position
from turnpost.games.ring.turn.tasks import Action


def do(turn: Turn, action: Action, deed: m.Deed) -> Why | None:
    own = turn.serving(action.units or turn.units(), action.side)
    own.sort(key=lambda unit: unit.name)
    doers = [unit for unit in own if not captive(unit)]
    if isinstance(deed, m.Join) and not own and turn.moves.merged.keys() & action.names:
        return None  # another of the order has taken it in
    if action.units and not (doers or (own and isinstance(deed, m.Escape))):
        return Why("captive" if own else "gone")
    characters = [unit for unit in doers if isinstance(unit, Character)]
    knower = Knower(turn, action.side, action.names)
    match deed:
        case m.Wear() | m.Unwear() | m.Destroy():
            return _with_the_ring(turn, action, deed, doers)
        case m.Seize():
            thieves = {one.name for one in characters if turn.rules.characters[one.name].covets}
            turn.intents.seizing |= thieves
            return None if thieves else Why("does not covet")
        case m.Drop(things) | m.Give(things):
            vowed = [one for one in characters if turn.orders.forbid(one, "give", action.order)]
            to = deed.to if isinstance(deed, m.Give) else ""
            return items.part_with(turn, things, characters, to, vowed)
        case m.Take(things):
            return items.take(turn, things, characters)
        case m.Frisk():
            return items.frisk(turn, characters)
        case m.Identify():
            return _identify(turn, action.side, characters)
        case m.Garrison(part):
            return _garrison(turn, [unit for unit in doers if isinstance(unit, Army)], part)
        case m.Escape():
            turn.intents.escaping.update(unit.name for unit in own if captive(unit))
            return None if len(doers) < len(own) else Why("not a prisoner")
        case m.HandOver() | m.Release():
            return _with_prisoners(knower, deed, doers)
        case m.Join(other) | m.Lead(other):
            return _join(knower, action, doers, other)
        case m.Separate():
            return _separate(turn, doers)


def _separate(turn: Turn, doers: list[Unit]) -> Why | None:
    for unit in doers:
        turn.moves.parted.pop(unit.name, None)
    for one in turn.state.characters.values():
        if (one in doers) != (turn.state.unit(one.follows) in doers):
            one.follows = ""
    return None


def _identify(turn: Position, side: str, characters: list[Character]) -> Why | None:
    """A prisoner is identified without an order, so all that is left is to say why not."""
    here = [one for doer in characters for one in turn.characters(doer.hex) if one.guard]
    held = [one for one in here if turn.state.master(one) == side]
    if not held:
        return Why("no prisoners here")
    return None if all(side in one.named_by for one in held) else Why("cannot name")


def _garrison(turn: Turn, parents: list[Army], part: m.Part) -> Why | None:
    if max((army.strength for army in parents), default=0) <= max(part.strength, 1):
        return Why("too weak")
    armies.split(turn, parents, part)
    return None


def _with_the_ring(
    turn: Turn, action: Action, deed: m.Wear | m.Unwear | m.Destroy, doers: list[Unit]
) -> Why | None:
    bearer = turn.state.bearer
    if bearer is None or bearer not in doers:
        return Why("not the bearer")
    if isinstance(deed, m.Wear):
        if turn.orders.forbid(bearer, "wear", action.order):
            return Why("forbidden")
        if not turn.state.worn:
            hostility.keep_after(turn, bearer)
            ring.put_on(turn, bearer)
    elif isinstance(deed, m.Unwear):
        if not turn.state.worn:
            return Why("not worn")
        turn.intents.unwearing.add(bearer.name)
    elif bearer.hex != turn.rules.hex_of(CRACK):
        return Why("not at the Crack")
    else:
        turn.intents.destroying.add(bearer.name)
    return None


def _with_prisoners(knower: Knower, deed: m.HandOver | m.Release, doers: list[Unit]) -> Why | None:
    turn = knower.turn
    meant = knower.prisoners(deed.only) if deed.only else None
    found = {u: [one for one in turn.prisoners(u) if meant is None or one in meant] for u in doers}
    guards = {unit: held for unit, held in found.items() if held}
    if not guards:
        return Why("no such prisoners" if deed.only else "no prisoners")
    for guard, held in guards.items():
        if isinstance(deed, m.Release):
            prisoners.release(turn, held, "released")
            continue
        takers = [unit for unit in knower.units(deed.to) if not captive(unit)]
        taker = next((u for u in takers if u.hex == guard.hex and u is not guard), None)
        if takers == [guard]:
            return Why("same force")
        if taker is None:
            return Why("apart" if takers else "no such force")
        prisoners.hand_over(turn, held, taker)
        announce(turn, Event("changed guard"), [guard], [taker], onlookers(turn, guard, taker))
    return None


def _join(knower: Knower, action: Action, doers: list[Unit], other: m.Pick) -> Why | None:
    turn, lead, joined = knower.turn, isinstance(action.step, m.Lead), False
    named = [unit for unit in knower.units(other) if not captive(unit)]
    named.sort(key=lambda unit: (unit in doers, not isinstance(unit, Army), _seniority(unit)))
    why = Why("apart") if named else Why("no such force")
    leader = turn.state.characters.get(other.led_by)
    if leader and leader.side == action.side and not (turn.army_of(leader) or {*named} - {*doers}):
        return Why("no army", leader.name)
    for unit in (unit for unit in doers if turn.state.unit(unit.name)):
        for one in (one for one in named if one.hex == unit.hex and turn.state.unit(one.name)):
            host = _army_with(turn, one, unit) if lead or isinstance(unit, Army) else one
            if host is None:
                why = Why("no army", one.name)
                continue
            if host is unit or (isinstance(unit, Character) and host in _following(turn, unit)):
                why = Why("same force") if len(named) == 1 else why
                continue
            if isinstance(unit, Character):
                unit.follows = host.name
                if (job := turn.orders.jobs.get(unit.name)) and not job.plan:
                    turn.relieve(unit)  # its own move is over, so it goes along at once
                event = Event("leads" if isinstance(host, Army) else "goes with")
                announce(turn, event, [unit], [host])
            elif isinstance(unit, Army) and isinstance(host, Army):
                equals = unit in named and host in _addressed(turn, action)
                keeps_its_label = equals and _seniority(unit) < _seniority(host)
                _merge(turn, action, *((host, unit) if keeps_its_label else (unit, host)))
            joined = True
            break
    taken_in = (label for label, whole in turn.moves.merged.items() if whole in action.names)
    return None if joined or any(label in other.names for label in taken_in) else why


def _seniority(unit: Unit) -> tuple[int, int, str]:
    """The strongest army first, and of equals the oldest."""
    if isinstance(unit, Army):
        return -unit.strength, len(unit.name), unit.name
    return 0, 0, unit.name


def _addressed(turn: Turn, action: Action) -> list[Unit]:
    """All whom the order was written for, in whatever hex they began."""
    alike = (order for order in turn.orders.given if order.meaning is action.order.meaning)
    return [unit for order in alike for unit in order.units]


def _army_with(turn: Position, one: Unit, comer: Unit) -> Army | None:
    """A character's name stands for the army that he leads, or else the strongest beside him."""
    beside = (a for a in turn.armies(one.hex) if a.side == one.side and a is not comer)
    return turn.army_of(one) or max(beside, key=lambda a: (a.strength, a.name), default=None)


def _merge(turn: Turn, action: Action, army: Army, host: Army) -> None:
    """What an order has an army do after joining another, the two do together."""
    order, job = action.order, turn.orders.jobs.get(army.name)
    sequel = job and job.order is order and (job.cause or action.step in order.meaning.plan)
    rest = job.remaining() if job and sequel else ()
    armies.merge(turn, army, host)
    if job and plans.moves(rest):
        for units in (order.units, *(e.units for e in turn.orders.actions if e.order is order)):
            units[:] = dict.fromkeys(host if unit is army else unit for unit in units)
        if order.directive and host.name not in order.directive.forces:
            order.directive.forces.append(host.name)
        plans.take_up(turn, order, rest, job.cause, job.there, only=[host])


def _following(turn: Position, leader: Character) -> list[Character]:
    direct = [one for one in turn.characters(leader.hex) if one.follows == leader.name]
    return [*direct, *(one for follower in direct for one in _following(turn, follower))]
