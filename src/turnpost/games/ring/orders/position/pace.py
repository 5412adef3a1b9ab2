"""How far a force can go this turn, given who goes with it and the cards that its sheet plays."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from turnpost.games.ring import meaning as m
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.rules import EventCard
from turnpost.games.ring.view import Army


def joining(roster: Roster, names: list[str], sheet: Sequence[m.Meaning]) -> list[Army]:
    """The armies that merge into these before anyone moves."""
    own = _armies(roster, names)
    return [
        army
        for order in (sheet if own else ())
        for step in takewhile(lambda step: not isinstance(step, m.Movement), order.plan)
        if isinstance(step, m.Join) and not order.part
        if any(
            host.label in roster.names(step.other)
            or set(host.leaders) & set(roster.names(step.other))
            for host in own
        )
        for army in _armies(roster, roster.names(order.who))
        if army.hex == own[0].hex and army not in own
    ]


def _armies(roster: Roster, names: list[str]) -> list[Army]:
    return [roster.armies[name] for name in names if name in roster.armies]


def must_ride(roster: Roster, names: list[str]) -> bool:
    """A Nazgul cannot fly with the Ring or a prisoner."""
    bears = any(m.RING in roster.characters[n].items for n in names if n in roster.characters)
    return bears or any(prisoner.guard in names for prisoner in roster.view.prisoners)


def escorts_after(roster: Roster, sheet: Sequence[m.Meaning]) -> dict[str, str]:
    """Whom each follower goes with, once the sheet's joinings and partings are done."""
    escorts = {one.name: one.follows for one in roster.view.characters}
    for order in sheet:
        doers = roster.select(order.who)
        for step in order.plan:
            if isinstance(step, m.Movement | m.Separate):
                together = {doer.name for doer in doers}
                escorts |= {n: "" for n in together if escorts.get(n) not in together}
                break
            if isinstance(step, m.Join | m.Lead):
                hosts = roster.select(step.other if isinstance(step, m.Join) else step.army)
                for doer in doers:
                    near = (host.name for host in hosts if host.hex == doer.hex and host != doer)
                    escorts[doer.name] = next(near, escorts.get(doer.name, ""))
    free = (one.name for one in roster.view.characters if not one.captive)
    return {name: escorts[name] for name in free if not roster.rules.characters[name].stays}


def _party(names: Sequence[str], escorts: dict[str, str]) -> list[str]:
    party = list(names)
    for name in party:  # which grows, as followers have followers
        party += [
            other for other, escort in escorts.items() if escort == name and other not in party
        ]
    return party


def alone(
    roster: Roster, name: str, escorts: dict[str, str], sheet: Sequence[m.Meaning]
) -> tuple[int, int]:
    """Its points, and what this turn adds to them."""
    unit = roster.armies.get(name) or roster.characters[name]
    base, extra = unit.points, 0
    for card, play in plays(roster, sheet):
        target = next(iter(roster.select(play.on)), None)
        if card.effect == "item" and target and target.name == name:
            base = max(base, *(roster.rules.items[item].points for item in card.what))
        elif card.effect == "haste" and target and target.hex == unit.hex:
            stack = [
                f.name
                for f in roster.select(m.Pick())
                if f.hex == unit.hex and f.form == target.form
            ]
            extra += card.amount * (name in _party(stack, escorts))
        elif card.effect == "storm" and play.at and unit.hex in roster.finder.hexes(play.at):
            extra -= card.amount
    return base, extra


def plays(roster: Roster, sheet: Sequence[m.Meaning]) -> Iterator[tuple[EventCard, m.Play]]:
    for order in sheet:
        for step in order.plan:
            if isinstance(step, m.Play):
                yield roster.rules.cards[step.cards[0]], step
