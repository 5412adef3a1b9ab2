"""The battles that an army's orders lead it into, as far as its side can tell."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from turnpost.games.ring import battle_table
from turnpost.games.ring import meaning as m
from turnpost.games.ring.figures import sighted_figure
from turnpost.games.ring.hexes import Hex, distance
from turnpost.games.ring.orders.position import pace, strengths
from turnpost.games.ring.orders.position.projection import Outlook
from turnpost.games.ring.orders.roster import Roster, steps_of
from turnpost.games.ring.view import Citadel, Sighting

_COUNTLESS = 10_000  # the most that an army of the largest size is taken to be


class Span(NamedTuple):
    least: int
    most: int


class Contact(NamedTuple):
    """Where an army may come upon another."""

    hex: Hex
    turn: int | None  # None for a pursuit
    on_the_way: bool = False
    attacks: Literal["yes", "no", "on a condition"] = "yes"


@dataclass(frozen=True)
class Battle:
    """One turn's fighting, against an enemy who stands and defends."""

    contact: Contact
    place: str
    citadel: Citadel | None  # an enemy's
    walls: int
    ours: int
    allies: tuple[str, ...]  # armies under other orders that are counted in `ours`
    seen: Sighting | None
    stale: bool  # it is no longer in sight
    theirs: Span | None  # as seen, or else the garrison with which the game began
    open_ended: bool  # `theirs` has no known most
    overrun: bool
    lost: Span | None
    slain: Span | None  # only where their strength is exact


def contacts(outlook: Outlook) -> list[Contact]:
    """The first enemy in its way, and the one at the end of it."""
    if not outlook.strength:
        return []
    roster, route, then = outlook.roster, outlook.allowed, outlook.then
    attacks, last = _willing(outlook), len(route) - 1
    met = [n for n in sorted(outlook.marched) if n <= last and _is_opposed(roster, route[n])]
    found = [Contact(route[n], outlook.turns[n], True, attacks) for n in met[:1] if n < last]
    if len(route) < len(outlook.route):
        return found
    end, held = route[last], roster.citadels.get(route[last])
    if isinstance(then, m.Pursue):
        quarry = [f.hex for f in roster.select(then.quarry) if f.form == "armies" and not f.own]
        nearest = sorted(quarry, key=lambda hex: distance(end, hex))[:1]
        return found + [Contact(hex, None, attacks=_willing(outlook, told=True)) for hex in nearest]
    if isinstance(then, m.Attack) and not isinstance(then, m.Guard):
        there = not then.area or end in roster.finder.hexes(then.area)
        if there and (last in met or not last) and _is_opposed(roster, end, then.target):
            found.append(Contact(end, outlook.turns[last], attacks=_willing(outlook, told=True)))
    elif last in met and not (held and held.holder == roster.view.side):
        if held and isinstance(then, m.Hold | m.Guard):
            attacks = "on a condition" if _may_attack(outlook) else "no"
        found.append(Contact(end, outlook.turns[last], attacks=attacks))
    return found


def battle(outlook: Outlook, contact: Contact, others: Mapping[Outlook, list[Contact]]) -> Battle:
    """`others` has the contacts of all the side's forces, some of which may attack with it."""
    roster, tables = outlook.roster, outlook.roster.rules.tables
    allies = [
        one
        for one, meets in others.items()
        if one is not outlook
        if any(c[:2] == contact[:2] and c.attacks == "yes" for c in meets)
    ]
    ours = sum(one.strength for one in (outlook, *allies))
    if not contact.on_the_way:
        ours = max(1, ours - strengths.left_on_the_way(roster, outlook.names, outlook.order))
    citadel = roster.citadels.get(contact.hex)
    citadel = citadel if citadel and citadel.holder != roster.view.side else None
    walls = _walls(outlook, citadel, contact) if citadel else 1
    seen = max(_sightings(roster, contact.hex), key=lambda s: _span(roster, s), default=None)
    theirs = _span(roster, seen) if seen else _first_garrison(roster, citadel)
    lost = slain = None
    arrives = not citadel and contact.hex != outlook.route[0]
    overrun = bool(theirs and arrives and not allies and ours >= tables.overrun * theirs.most)
    if theirs:
        # A stronger enemy never costs less, so the two ends of his size are enough.
        ends = set().union(*(battle_table.survivors(tables, ours, n, walls) for n in {*theirs}))
        lost = _losses(ours, [left for left, _ in ends])
        if arrives and ours >= tables.overrun * theirs.least:
            lost = Span(0, 0 if overrun else lost.most)
        if theirs.least == theirs.most:
            slain = _losses(theirs.most, [left for _, left in ends])
    return Battle(
        contact,
        roster.rules.board.describe(contact.hex),
        citadel,
        walls,
        ours,
        tuple(name for one in allies for name in one.names if name in roster.armies),
        seen,
        stale=seen not in roster.view.sightings,
        theirs=theirs,
        open_ended=bool(theirs and theirs.most == _COUNTLESS),
        overrun=overrun,
        lost=lost,
        slain=slain,
    )


def _losses(strength: int, left: list[int]) -> Span:
    return Span(strength - max(left), strength - min(left))


def _willing(outlook: Outlook, told: bool = False) -> Literal["yes", "no", "on a condition"]:
    """`told` is for an order to attack, which overrides a standing one not to."""
    orders = [one for one in outlook.orders if not (told and one.kind == "standing")]
    if any(m.Never("attack") in one.plan for one in orders):
        return "on a condition" if _may_attack(outlook) else "no"
    spares = any(isinstance(step, m.Spare) for one in orders for step in one.plan)
    return "on a condition" if spares or any(_turns(outlook)) else "yes"


def _may_attack(outlook: Outlook) -> bool:
    return any(isinstance(step, m.Attack | m.Pursue) for step in _turns(outlook))


def _turns(outlook: Outlook) -> Iterator[m.Step]:
    """What its conditions could have it do instead."""
    for order in outlook.orders:
        steps = steps_of(order)[len(order.plan) :]
        yield from (step for step in steps if isinstance(step, m.Movement | m.Never))


def _is_opposed(roster: Roster, hex: Hex, target: m.Pick | None = None) -> bool:
    if seen := _sightings(roster, hex):
        figures = [sighted_figure(roster.rules, one) for one in seen]
        return not target or bool(roster.finder.select(target, figures))
    citadel = roster.citadels.get(hex)
    return bool(citadel and citadel.holder != roster.view.side and not _in_sight(roster, hex))


def _sightings(roster: Roster, hex: Hex) -> list[Sighting]:
    """The armies in sight there, or else those last seen there."""
    view = roster.view
    now = [one for one in view.sightings if one.hex == hex and one.form == "armies"]
    before = [one for one in view.earlier if one.hex == hex and one.form == "armies"]
    if now or not before or _in_sight(roster, hex):
        return now
    return [one for one in before if one.turn == max(other.turn for other in before)]


def _in_sight(roster: Roster, hex: Hex) -> bool:
    """So near that even the smallest army would be seen."""
    reach = min(size.radius for size in roster.rules.tables.sizes)
    free = [one.hex for one in roster.view.characters if not one.captive]
    return any(distance(one, hex) <= reach for one in (*free, *(a.hex for a in roster.view.armies)))


def _span(roster: Roster, seen: Sighting) -> Span:
    if seen.count:
        return Span(seen.count, seen.count)
    sizes = roster.rules.tables.sizes
    least = next(size.least for size in sizes if size.name == seen.size)
    return Span(least, min((s.least - 1 for s in sizes if s.least > least), default=_COUNTLESS))


def _first_garrison(roster: Roster, citadel: Citadel | None) -> Span | None:
    """The opening position is in the rulebook, so every side knows it."""
    levies = (one for one in roster.rules.forces.armies if citadel and one.place == citadel.name)
    strength = sum(one.strength for one in levies if citadel and one.side == citadel.holder)
    return Span(strength, strength) if strength else None


def _walls(outlook: Outlook, citadel: Citadel, contact: Contact) -> int:
    """Less any breach that the sheet's cards make."""
    roster = outlook.roster
    breached = sum(
        card.amount
        for card, play in pace.plays(roster, outlook.sheet)
        if card.effect == "breach" and contact.turn == roster.view.turn
        if play.at and citadel.hex in roster.finder.hexes(play.at, as_goal=True)
    )
    return max(1, citadel.defence - breached)
