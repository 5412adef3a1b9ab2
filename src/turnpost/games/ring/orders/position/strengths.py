"""How strong the armies under an order will be, once the sheet has joined and split them."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from turnpost.games.ring import meaning as m
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.view import Army


def setting_out(
    roster: Roster, names: list[str], order: m.Meaning, sheet: Sequence[m.Meaning]
) -> int:
    own = _armies(roster, names)
    if order.part:
        return _size(roster, own, order.part)
    own += joining(roster, names, sheet)
    strength = sum(army.strength for army in own)
    for other in sheet:
        parts = [step.part for step in first_deeds(other) if isinstance(step, m.Garrison)]
        for part in [other.part] if other.part else parts:
            parents = [army for army in own if army.label in roster.names(other.who)]
            strength -= _size(roster, parents, part)
    return max(0, strength)


def left_on_the_way(roster: Roster, names: list[str], order: m.Meaning) -> int:
    """The garrisons that it drops between one move and another."""
    going = [n for n, step in enumerate(order.plan) if isinstance(step, m.Move)] or [0]
    drops = (step for step in order.plan[going[0] : going[-1]] if isinstance(step, m.Garrison))
    return sum(_size(roster, _armies(roster, names), drop.part) for drop in drops)


def joining(roster: Roster, names: list[str], sheet: Sequence[m.Meaning]) -> list[Army]:
    """The armies that merge into these before anyone moves."""
    own = _armies(roster, names)
    return [
        army
        for order in (sheet if own else ())
        for step in first_deeds(order)
        if isinstance(step, m.Join) and not order.part
        if any(
            host.label in roster.names(step.other)
            or set(host.leaders) & set(roster.names(step.other))
            for host in own
        )
        for army in _armies(roster, roster.names(order.who))
        if army.hex == own[0].hex and army not in own
    ]


def first_deeds(order: m.Meaning) -> Iterator[m.Step]:
    return takewhile(lambda step: not isinstance(step, m.Movement), order.plan)


def _armies(roster: Roster, names: list[str]) -> list[Army]:
    return [roster.armies[name] for name in names if name in roster.armies]


def _size(roster: Roster, parents: list[Army], part: m.Part) -> int:
    """A part comes from the army that has most to spare."""

    def spare(army: Army) -> int:
        peoples = roster.rules.peoples
        return sum(n for p, n in army.troops.items() if part.people in ("", p, peoples[p].race))

    most = max(map(spare, parents), default=0)
    wanted = part.strength or round(most * part.share)
    return wanted if wanted <= most else 0
