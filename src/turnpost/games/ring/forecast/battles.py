"""The battles that the side's armies come to. Each is reckoned once, with all who fight in it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from turnpost.games.ring import battle_table
from turnpost.games.ring import meaning as m
from turnpost.games.ring.forecast import enemies
from turnpost.games.ring.forecast.enemies import Span
from turnpost.games.ring.forecast.outlooks import Outlook, SheetOutlook
from turnpost.games.ring.forecast.rehearsal import Rehearsal
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.orders.roster import steps_of
from turnpost.games.ring.state import Army
from turnpost.games.ring.turn import hostility
from turnpost.games.ring.turn.movement import following
from turnpost.games.ring.view import Citadel, Sighting

Attacks = Literal["yes", "no", "on a condition", "others do"]


class Contact(NamedTuple):
    """Where a force comes upon an army."""

    hex: Hex
    turn: int | None  # None for a pursuit
    armies: tuple[Army, ...]  # all that attack there; none if that is not known
    attacks: Attacks = "yes"
    on_the_way: bool = False
    overrun: Literal["", "perhaps", "surely"] = ""


@dataclass(frozen=True)
class Battle:
    """One turn's fighting, against an enemy who stands and defends."""

    contact: Contact
    place: str
    citadel: Citadel | None  # an enemy's
    walls: int
    ours: int
    allies: tuple[str, ...]  # the other armies that are counted in `ours`
    doubtful: tuple[str, ...]  # whether these fight in it depends on an enemy's true strength
    seen: Sighting | None
    stale: bool  # it is no longer in sight
    theirs: Span | None  # as seen, or else the garrison with which the game began
    open_ended: bool  # `theirs` has no known most
    lost: Span | None
    slain: Span | None  # only where their strength is exact


def of(outlook: Outlook) -> Iterator[Battle]:
    if outlook.is_army and not outlook.in_full_flight:
        contacts = [*_overruns(outlook), *_this_turn(outlook)]
        if not outlook.meets_an_army:
            contacts += _later(outlook)
        yield from (_reckoned(outlook, contact) for contact in contacts)


def _overruns(outlook: Outlook) -> Iterator[Contact]:
    for hex, armies in _overrun_by(outlook.whole.strong, outlook).items():
        if hex in outlook.track or outlook.unsure:
            on_the_way = outlook.is_sure and hex != outlook.track[-1]
            yield Contact(hex, _when(outlook), armies, "yes", on_the_way, "surely")


def _overrun_by(rehearsal: Rehearsal, outlook: Outlook) -> dict[Hex, tuple[Army, ...]]:
    names, found = {unit.name for unit in outlook.units}, {}
    for seats, event in ((one.seats, one.event) for one in rehearsal.turn.state.events):
        if event.kind == "overran" and seats == (rehearsal.side,) and event.who:
            riders = (rehearsal.traces.get(name) for name in event.who.armies)
            armies = {t.unit: None for t in riders if t}
            if any(army.name in names for army in armies):
                found[event.hex] = tuple(army for army in armies if isinstance(army, Army))
    return found


def _this_turn(outlook: Outlook) -> Iterator[Contact]:
    whole, hex = outlook.whole, outlook.units[0].hex
    if not outlook.meets_an_army or not (outlook.unsure or hex == outlook.track[-1]):
        if outlook.forks and enemies.may_be_at(whole.roster, end := outlook.track[-1]):
            yield Contact(end, _when(outlook), _attackers(whole.weak, end), "on a condition")
        return
    strong, weak = _attackers(whole.strong, hex), _attackers(whole.weak, hex)
    names = {unit.name for unit in outlook.units}
    willing = [any(army.name in names for army in armies) for armies in (strong, weak)]
    overrun = hex in _overrun_by(whole.weak, outlook) and hex not in _overrun_by(
        whole.strong, outlook
    )
    on_the_way = bool(outlook.job and outlook.job.route) and outlook.goes and not outlook.friend
    if any(willing) or overrun:
        sure = willing[0] and (willing[1] or overrun)
        armies = strong if willing[0] else weak or _overrun_by(whole.weak, outlook)[hex]
        attacks: Attacks = "yes" if sure else "on a condition"
        yield Contact(
            hex, _when(outlook), armies, attacks, on_the_way, "perhaps" if overrun else ""
        )
    elif outlook.goes and not outlook.unsure and not whole.turn.sheltered(outlook.units[0]):
        yield Contact(hex, _when(outlook), (), "others do" if strong or weak else "no", on_the_way)


def _attackers(rehearsal: Rehearsal, hex: Hex) -> tuple[Army, ...]:
    turn = rehearsal.turn
    ours = (army for army in turn.armies(hex) if army.side == rehearsal.side)
    return tuple(a for a in ours if hostility.targets(turn, a, hostility.strangers(turn, a)))


def _when(outlook: Outlook) -> int | None:
    return None if outlook.unsure else outlook.now + outlook.deferred


def _later(outlook: Outlook) -> Iterator[Contact]:
    if contact := _first_ahead(outlook):
        yield contact._replace(armies=_all_who_arrive(outlook.whole, contact))


def _all_who_arrive(whole: SheetOutlook, contact: Contact) -> tuple[Army, ...]:
    """None, if their strength hangs on what happens in the turns between."""
    if any(army.side == whole.strong.side for army in whole.turn.armies(contact.hex)):
        return ()
    forces = [one for one in whole.every if one.is_army]
    bound = [one for one in forces if one.rest and contact.hex in one.rest.route]
    for one in bound:
        theirs = _first_ahead(one)
        drops = any(isinstance(step, m.Garrison) for step in one.left)
        if drops or not theirs or theirs._replace(armies=contact.armies) != contact:
            return ()
    for ahead in bound:  # which grows, as escorts have escorts
        for one in (one for one in forces if one not in bound and one.job and one.job.friend):
            assert one.job
            if following.leader(whole.turn, one.job) is ahead.job:
                paces = [whole.strong.usual_points(force.units) for force in (ahead, one)]
                if not (one.job.guide and isinstance(one.step, m.Escort) and paces[0] <= paces[1]):
                    return ()
                bound.append(one)
    return tuple({unit: None for one in bound for unit in one.units if isinstance(unit, Army)})


def _first_ahead(outlook: Outlook) -> Contact | None:
    rest, roster = outlook.rest, outlook.roster
    if not rest or outlook.meets_an_army or (outlook.job and outlook.job.stuck):
        return None
    route, then = rest.allowed, rest.then
    marched = (n for n in sorted(rest.marched) if n < len(route))
    n = next((n for n in marched if enemies.may_be_at(roster, route[n])), None)
    if n is None:
        return None
    hex, at_the_end = route[n], n == len(rest.route) - 1
    unclear = any(isinstance(step, m.Meet | m.Join) for step in outlook.left)
    held = enemies.citadel(roster, hex)
    if (at_the_end and unclear) or (hex in roster.citadels and not held):
        return None
    attacks = _willing(outlook, then if at_the_end else None, bool(held))
    armies = tuple(unit for unit in outlook.units if isinstance(unit, Army))
    return Contact(hex, rest.turns[n] + outlook.deferred, armies, attacks, not at_the_end)


def _willing(outlook: Outlook, then: m.Step | None, walled: bool) -> Attacks:
    orders = outlook.whole.binding([unit.name for unit in outlook.units])
    on_a_condition = [s for one in orders for s in steps_of(one)[len(one.plan) :]]
    policies = [step for one in orders for step in one.plan]
    if (walled and isinstance(then, m.Hold | m.Guard)) or m.Never("attack") in policies:
        may = type(then) is m.Attack or any(isinstance(s, m.Attack) for s in on_a_condition)
        return "on a condition" if may else "no"
    turns = any(isinstance(step, m.Movement | m.Never) for step in on_a_condition)
    return "on a condition" if turns or any(isinstance(s, m.Spare) for s in policies) else "yes"


def _reckoned(outlook: Outlook, contact: Contact) -> Battle:
    whole, roster, tables = outlook.whole, outlook.roster, outlook.roster.rules.tables
    ours, own = hostility.strength([*contact.armies]), {unit.name for unit in outlook.units}
    citadel = enemies.citadel(roster, contact.hex)
    walls = whole.turn.state.citadels[citadel.name].defence if citadel else 1
    sightings = enemies.sightings(roster, contact.hex)
    seen = max(sightings, key=lambda one: enemies.span(roster, one), default=None)
    first = enemies.first_garrison(roster, citadel) if citadel else None
    theirs = enemies.span(roster, seen) if seen else first
    doubtful: tuple[str, ...] = ()
    if contact.turn == outlook.now and not contact.overrun:
        strong, weak = (_attackers(one, contact.hex) for one in (whole.strong, whole.weak))
        differ = {*map(whole.label, strong)} ^ {*map(whole.label, weak)}
        doubtful = tuple(sorted(differ - {*map(whole.label, outlook.units)}))
    lost = slain = None
    if theirs and ours:
        # A stronger enemy never costs less, so the two ends of his size are enough.
        ends = set().union(*(battle_table.survivors(tables, ours, n, walls) for n in {*theirs}))
        lost = _losses(ours, [left for left, _ in ends])
        far_off = (contact.turn or 0) > outlook.now and not citadel
        if contact.overrun or (far_off and ours >= tables.overrun * theirs.least):
            lost = Span(0, lost.most)
        if theirs.least == theirs.most:
            slain = _losses(theirs.most, [left for _, left in ends])
    return Battle(
        contact,
        roster.rules.board.describe(contact.hex),
        citadel,
        walls,
        ours,
        tuple(dict.fromkeys(whole.label(a) for a in contact.armies if a.name not in own)),
        doubtful,
        seen,
        stale=seen not in roster.view.sightings,
        theirs=theirs,
        open_ended=bool(theirs and theirs.most == enemies.COUNTLESS),
        lost=lost,
        slain=slain,
    )


def _losses(strength: int, left: list[int]) -> Span:
    return Span(strength - max(left), strength - min(left))
