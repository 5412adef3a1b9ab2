"""What a force does beside moving. A deed returns what hinders it, or nothing once it is done."""

from turnpost.games.ring import meaning as m
from turnpost.games.ring.rules import CRACK
from turnpost.games.ring.state import Army, Character, Unit, captive
from turnpost.games.ring.turn.command import plans
from turnpost.games.ring.turn.forces import armies, items, prisoners, ring
from turnpost.games.ring.turn.intelligence.knowledge import Knower
from turnpost.games.ring.turn.news import announce
from turnpost.games.ring.turn.tasks import Errand
from turnpost.games.ring.turn.world import Turn


def do(turn: Turn, errand: Errand, deed: m.Deed) -> str:
    own = turn.serving(errand.units or turn.units(), errand.side)
    own.sort(key=lambda unit: unit.name)
    doers = [unit for unit in own if not captive(unit)]
    hands = [unit for unit in doers if isinstance(unit, Character)]
    knower = Knower(turn, errand.side, errand.names)
    match deed:
        case m.Wear() | m.Unwear() | m.Destroy():
            return _with_the_ring(turn, errand, deed, doers)
        case m.Seize():
            thieves = {one.name for one in hands if turn.rules.characters[one.name].covets}
            turn.intents.seizing |= thieves
            return "" if thieves else "only Boromir and Gollum would take the Ring by force"
        case m.Drop(things):
            return items.part_with(turn, errand.order, things, hands, "")
        case m.Give(things, to):
            return items.part_with(turn, errand.order, things, hands, to)
        case m.Take(things):
            return items.take(turn, things, hands)
        case m.Frisk():
            return items.frisk(turn, hands)
        case m.Identify():
            return _identify(turn, errand.side, hands)
        case m.Garrison(part):
            return _garrison(turn, [unit for unit in doers if isinstance(unit, Army)], part)
        case m.Escape():
            turn.intents.escaping.update(unit.name for unit in own if captive(unit))
            return "" if len(doers) < len(own) else "nobody addressed is a prisoner"
        case m.HandOver() | m.Release():
            return _with_prisoners(knower, deed, doers)
        case m.Join(other) | m.Lead(other):
            return _join(knower, errand, doers, other)
        case m.Separate():
            return _separate(turn, doers)


def _separate(turn: Turn, doers: list[Unit]) -> str:
    for one in turn.state.characters.values():
        if (one in doers) != (turn.state.unit(one.follows) in doers):
            one.follows = ""
    return ""


def _identify(turn: Turn, side: str, hands: list[Character]) -> str:
    """Whoever can name a prisoner does so unbidden, so all that is left is to say why not."""
    here = [one for hand in hands for one in turn.characters(hand.hex) if one.guard]
    held = [one for one in here if turn.state.master(one) == side]
    if not held:
        return "there are no prisoners of yours in that hex"
    return "" if all(side in one.named_by for one in held) else "nobody there can name a hobbit"


def _garrison(turn: Turn, parents: list[Army], part: m.Part) -> str:
    if max((army.strength for army in parents), default=0) <= max(part.strength, 1):
        return "no army addressed has that much strength to spare"
    armies.split(turn, parents, part)
    return ""


def _with_the_ring(
    turn: Turn, errand: Errand, deed: m.Wear | m.Unwear | m.Destroy, doers: list[Unit]
) -> str:
    bearer = turn.state.bearer
    if bearer is None or bearer not in doers:
        return "nobody addressed has the Ring"
    if isinstance(deed, m.Wear):
        if plans.vowed(turn, bearer, "wear", errand.order):
            return "another order forbids it"
        if not turn.state.worn:
            ring.put_on(turn, bearer)
    elif isinstance(deed, m.Unwear):
        if not turn.state.worn:
            return "the Ring is not being worn"
        turn.intents.unwearing.add(bearer.name)
    elif bearer.hex != turn.rules.hex_of(CRACK):
        return "the Ring is not at the Crack of Doom"
    else:
        turn.intents.destroying.add(bearer.name)
    return ""


def _with_prisoners(knower: Knower, deed: m.HandOver | m.Release, doers: list[Unit]) -> str:
    turn = knower.turn
    meant = knower.prisoners(deed.only) if deed.only else None
    guards = {
        unit: held
        for unit in doers
        if (held := [one for one in turn.prisoners(unit) if meant is None or one in meant])
    }
    if not guards:
        return f"nobody addressed has {'such ' * bool(deed.only)}prisoners"
    for guard, held in guards.items():
        if isinstance(deed, m.Release):
            prisoners.free(turn, held, "{whom} released {who} at {where}.")
            continue
        takers = (u for u in knower.units(deed.to) if u.hex == guard.hex and not captive(u))
        taker = next((unit for unit in takers if unit is not guard), None)
        if taker is None:
            return "they are not in the same hex"
        prisoners.hand_over(turn, held, taker)
        announce(turn, "prisoners", "{who} handed the prisoners to {whom}.", [guard], [taker])
    return ""


def _join(knower: Knower, errand: Errand, doers: list[Unit], other: m.Pick) -> str:
    turn, lead, joined = knower.turn, isinstance(errand.step, m.Lead), False
    hosts = [u for u in knower.units(other) if not captive(u) and (isinstance(u, Army) or not lead)]
    hosts.sort(key=lambda unit: (unit in doers, not isinstance(unit, Army), unit.name))
    for unit in doers:
        for host in hosts:
            if host is unit or host.hex != unit.hex or not turn.state.unit(host.name):
                continue
            if isinstance(unit, Army) and isinstance(host, Army):
                _merge(turn, errand, unit, host)
            elif isinstance(unit, Character) and host not in _following(turn, unit):
                unit.follows = host.name
                verb = "leads" if isinstance(host, Army) else "goes with"
                announce(turn, "muster", f"{{who}} now {verb} {{whom}}.", [unit], [host])
            else:
                continue
            joined = True
            break
    return "" if joined else "they are not in the same hex"


def _merge(turn: Turn, errand: Errand, army: Army, host: Army) -> None:
    """What an order has an army do after joining another, the two do together."""
    order, job = errand.order, turn.jobs.get(army.name)
    sequel = job and job.order is order and (job.cause or errand.step in order.meaning.plan)
    rest = job.remaining() if job and sequel else ()
    armies.merge(turn, army, host)
    if job and plans.moves(rest):
        for units in (order.units, *(e.units for e in turn.errands if e.order is order)):
            units[:] = dict.fromkeys(host if unit is army else unit for unit in units)
        if order.directive and host.name not in order.directive.forces:
            order.directive.forces.append(host.name)
        plans.take_up(turn, order, rest, job.cause, job.there, only=host)


def _following(turn: Turn, leader: Character) -> list[Character]:
    direct = [one for one in turn.characters(leader.hex) if one.follows == leader.name]
    return [*direct, *(one for follower in direct for one in _following(turn, follower))]
