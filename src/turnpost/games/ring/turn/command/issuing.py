"""From the sheets to the forces: the second step of a turn."""

from collections.abc import Collection, Mapping, Sequence

from turnpost.games.ring import meaning as m
from turnpost.games.ring.events import Event
from turnpost.games.ring.rules import SIDES
from turnpost.games.ring.state import Character, Plan, Unit
from turnpost.games.ring.turn import plans
from turnpost.games.ring.turn.cards import playing
from turnpost.games.ring.turn.command import actions, standing
from turnpost.games.ring.turn.forces import leaders
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge import conditions, visibility
from turnpost.games.ring.turn.knowledge.side_knowledge import Knower
from turnpost.games.ring.turn.news import tell
from turnpost.games.ring.turn.tasks import Action, ActiveOrder, Precedence

Sheets = Mapping[str, Sequence[m.Meaning]]

_SETTLED_FIRST = (m.Cancel, m.Recall, m.GiveCards, m.Lend, m.Cede)  # in the order they are settled


def mind_battle(turn: Turn, side: str, meanings: Sequence[m.Meaning]) -> None:
    """Play card 96 as the turn begins, if a new order or a standing one says so."""
    known = turn.state.sides[side]
    hand = {number: turn.rules.cards[number] for number in known.hand}
    held = {n for n, card in hand.items() if card.effect == "mind_battle" and side in card.sides}
    for meaning in (*meanings, *(given.meaning for given in known.directives)) if held else ():
        knower = Knower(turn, side, [unit.name for unit in addressed(turn, side, meaning)])
        true = [b.plan for b in meaning.branches if conditions.judge(knower, b.condition).true]
        steps = (step for plan in true or [meaning.plan] for step in plan)
        for step in steps:
            if isinstance(step, m.Play) and held.intersection(step.cards):
                turn.effects.mind_battle = True
                playing.play(turn, side, step)
                return


def issue(turn: Turn, sheets: Sheets) -> None:
    gifts = _settle_trades(turn, sheets)
    visibility.look(turn)
    lasting = [unit for unit in turn.units() if unit.lasting]
    together: dict[tuple[str, Plan], list[Unit]] = {}
    for unit in lasting:
        if not unit.postponed:
            together.setdefault((unit.side, unit.lasting), []).append(unit)
    for units in together.values():
        _carry_on(turn, units, Precedence.LASTING)
    for side in SIDES:
        # Every order finds its forces before any of them splits an army or moves a leader.
        meanings = [one for one in sheets[side] if not _is_settled_first(one)]
        bound = _bind(turn, side, meanings, gifts)
        given_before = turn.state.sides[side].directives_given
        for meaning, units in bound:
            if meaning.kind in ("standing", "interrupt"):
                standing.record(turn, side, meaning, units)
        for given in turn.state.sides[side].directives:
            standing.resume(turn, side, given, [*gifts, *turn.raised])
        for unit in turn.serving(lasting, side):
            job = turn.orders.jobs.get(unit.name)
            ordered_anew = job and job.order.rank > (Precedence.STANDING, given_before)
            if unit.postponed and not ordered_anew:
                _carry_on(turn, [unit], Precedence.POSTPONED)
        for number, (meaning, units) in enumerate(bound):
            if meaning.kind not in ("standing", "interrupt"):
                conditional = meaning.kind == "conditional"
                rank = Precedence.CONDITIONAL if conditional else Precedence.STANDARD
                _give(turn, side, meaning, (rank, number), units)
    leaders.keep_with_armies(turn)


def issue_special(
    turn: Turn, side: str, meanings: Sequence[m.Meaning], allowed: Sequence[str]
) -> None:
    """The answer to an interrupt, which outranks everything given before it."""
    for meaning, units in _bind(turn, side, meanings):
        near = [unit for unit in units if unit.name in allowed]
        if near or not units:
            _give(turn, side, meaning, (Precedence.SPECIAL, len(turn.orders.given)), near)
    leaders.keep_with_armies(turn)


def addressed(turn: Turn, side: str, meaning: m.Meaning) -> list[Unit]:
    """A character who leads or follows another unit of the order just goes along with it."""
    units = Knower(turn, side).units(meaning.who) if meaning.who else []
    if not plans.moves(meaning.plan) or meaning.kind == "standing":
        return units
    names = {unit.name for unit in units if not isinstance(unit, Character)}
    return [unit for unit in units if not (isinstance(unit, Character) and unit.follows in names)]


def _carry_on(turn: Turn, units: list[Unit], rank: Precedence) -> None:
    order = ActiveOrder(units[0].side, m.Meaning("other"), (rank, 0), units)
    plans.take_up(turn, order, units[0].lasting)


def _bind(
    turn: Turn, side: str, meanings: Sequence[m.Meaning], gifts: Collection[Unit] = ()
) -> list[tuple[m.Meaning, list[Unit]]]:
    """No order was meant for `gifts`, which were not the side's when it was written."""
    bound = [
        (meaning, [unit for unit in addressed(turn, side, meaning) if unit not in gifts])
        for meaning in meanings
    ]
    apart = {unit for meaning, units in bound if m.Separate() in meaning.plan for unit in units}
    kept = []
    for meaning, units in bound:
        if meaning.who and meaning.who.beside and m.Separate() not in meaning.plan:
            units = [u for u in units if u not in apart or u.name in meaning.who.beside.names]
        if units or not meaning.who or (meaning.who.bearer and meaning.kind == "standing"):
            kept.append((meaning, units))
        else:
            tell(turn, side, Event("no force", orders=(meaning,)))
    return kept


def _give(
    turn: Turn, side: str, meaning: m.Meaning, rank: tuple[Precedence, int], units: list[Unit]
) -> None:
    for force in plans.forces(units) or [[]]:
        special = rank[0] == Precedence.SPECIAL
        order = ActiveOrder(side, meaning, rank, force)
        order.late = special and bool(force) and not turn.points_left(force)
        turn.orders.given.append(order)
        governed = plans.take_up(turn, order, meaning.plan)
        if special and (fled := list(filter(turn.in_full_flight, governed))):
            tell(turn, side, Event("still fleeing", fled[0].hex), fled)


def _is_settled_first(meaning: m.Meaning) -> bool:
    return bool(meaning.plan) and all(isinstance(step, _SETTLED_FIRST) for step in meaning.plan)


def _settle_trades(turn: Turn, sheets: Sheets) -> set[Unit]:
    """Returns the units that were lent or given."""
    gifts: set[Unit] = set()
    for kind in _SETTLED_FIRST:
        visibility.look(turn)
        sides = {unit: unit.side for unit in turn.units()} if kind is not m.Recall else {}
        for side in turn.initiative:
            for meaning in filter(_is_settled_first, sheets[side]):
                order = ActiveOrder(side, meaning, (Precedence.STANDARD, 0), [])
                for step in meaning.plan:
                    if isinstance(step, kind):
                        action = Action(order, [], step)
                        action.why = actions.attempt(turn, action)
                        if action.why:
                            actions.report_undone(turn, action)
        gifts.update(unit for unit, was in sides.items() if unit.side != was)
    return gifts
