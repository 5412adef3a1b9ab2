"""What can be checked of an order before its phase opens, and whether it is surely for later."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress

from msgspec.structs import replace

from turnpost.games import lines
from turnpost.games.contract import Order as Entry
from turnpost.games.contract import Suggestion
from turnpost.games.diplomacy import prose
from turnpost.games.diplomacy.ahead import branches, condition, plan
from turnpost.games.diplomacy.ahead.condition import Condition
from turnpost.games.diplomacy.ahead.letter import Wish
from turnpost.games.diplomacy.ahead.plan import Plan
from turnpost.games.diplomacy.board import space_of
from turnpost.games.diplomacy.judging.adjustments import Adjustments
from turnpost.games.diplomacy.order import UnitOrder
from turnpost.games.diplomacy.orders.dialect import as_written
from turnpost.games.diplomacy.orders.interpreter import Read
from turnpost.games.diplomacy.orders.map_limits import impossible
from turnpost.games.diplomacy.orders.reader import Reader
from turnpost.games.diplomacy.orders.standard_dialect import StandardDialect
from turnpost.games.diplomacy.orders.suggest import suggestions
from turnpost.games.diplomacy.position import Position, When
from turnpost.games.refusal import Refusal, need
from turnpost.games.work_budget import Spent

NOT_UNDERSTOOD = (
    "This is not understood. Only retreats, builds and orders for later phases can have "
    f'conditions. {branches.FORMS} For a retreat, write "A Mun H (retreat: Ber, Kie)".'
)

_WHICH_CONDITION = (
    "It is not certain which condition, if any, is meant for this order. Give each condition a "
    "line of its own, or indent its orders under it."
)
_STEPS = {"move": "MR", "retreat": "R", "disband": "RA", "build": "A", "waive": "A", "name": "A"}
_REMOVE = re.compile(r"remov", re.IGNORECASE)


class WishChecker:
    """`ordered` are the spaces that have orders for this phase; `moved` if this letter gave any."""

    def __init__(
        self,
        reader: Reader,
        now: StandardDialect,
        later: StandardDialect,
        ordered: Collection[str],
        moved: bool,
    ) -> None:
        self._now, self._later, self._ordered, self._moved = now, later, ordered, moved
        self._board, self._seat = later.checker.board, now.checker.power
        self._reader = reader
        self._position = now.checker.position

    def entry(self, wish: Wish) -> Entry:
        """The order as it will be kept, or refused with what it may have meant."""
        first, refused = wish.choices[0], self._refused(wish)
        if wish.clause.fault:
            return replace(refused, message=wish.clause.fault)
        if wish.clause.in_doubt:
            return self._either_way(wish, refused)
        for_now = self._for_now(wish)
        try:
            plans = self._plans(wish, [self._order(read) for read in wish.choices])
        except Refusal as why:
            offered = (*for_now, *self._mended(wish))[: suggestions.MOST]
            return replace(refused, message=str(why), suggestions=offered)
        warnings = tuple(warning for read in wish.choices for warning in read.warnings)
        own_words = wish.clause.text and first.order == plans[0].choices[0] and not warnings
        entries = [plan.entry(self._board, p, first.text if own_words else "") for p in plans]
        if not (why_held := self._doubt(wish, plans, bool(for_now))):
            return replace(entries[0], warnings=warnings)
        for_later = [Suggestion(each.text) for each in entries]
        either = [*for_later, *for_now] if plans[0].space in self._ordered else for_now + for_later
        return replace(refused, message=why_held, suggestions=tuple(either))

    def _either_way(self, wish: Wish, refused: Entry) -> Entry:
        """The order under each condition that it may have, the likeliest first."""
        offers, whys = list[Suggestion](), list[str]()
        for only_if in wish.clause.in_doubt:
            clause = wish.clause._replace(only_if=only_if, in_doubt=())
            entry = self.entry(wish._replace(clause=clause))
            if entry.status != "refused":
                offers.append(Suggestion(entry.text))
            else:
                offers += entry.suggestions or self._as_written(wish) * (only_if is None)
                whys.append(entry.message)
        why = whys[0] if len(whys) == len(wish.clause.in_doubt) else _WHICH_CONDITION
        return replace(refused, message=why, suggestions=(*dict.fromkeys(offers),)[:3])

    def _as_written(self, wish: Wish) -> list[Suggestion]:
        """As an order for this phase, if it stands among them."""
        order = wish.choices[0].order
        meant = [] if wish.heading or isinstance(order, str) else self._now.meanings((order,))
        return [*filter(None, (suggestions.offer(self._now, each) for each in meant))][:1]

    def _refused(self, wish: Wish) -> Entry:
        """The host knows a held line by its text, so that tells its phase and condition too."""
        order = wish.choices[0].order
        steps = ("A" if wish.verb else "MRA") if isinstance(order, str) else _steps(order)
        steps = "A" if _REMOVE.search(wish.choices[0].text) else steps
        fitting = [when for when in wish.phases if when.step in steps]
        when, only_if = (fitting or wish.phases)[0], None
        with suppress(Refusal):
            only_if = self._condition(wish, when)
        words = " or ".join(read.text for read in wish.choices)
        return Entry(
            plan.text(self._board, when, only_if, words), status="refused", later=when.name
        )

    def _condition(self, wish: Wish, when: When) -> Condition | None:
        return wish.clause.only_if and condition.for_phase(self._board, wish.clause.only_if, when)

    def _order(self, read: Read[UnitOrder]) -> UnitOrder:
        if isinstance(read.order, str):
            unclear = self._reader.stops_at_a_condition(read.text)
            raise Refusal(NOT_UNDERSTOOD if unclear else read.order)
        return read.order

    def _plans(self, wish: Wish, orders: list[UnitOrder]) -> list[Plan]:
        """One, unless a unit may be disbanded either as it retreats or in the winter."""
        steps = _steps(orders[0])
        if orders[0].verb == "disband" and _REMOVE.search(wish.choices[0].text):
            steps = "A" if any(when.step == "A" for when in wish.phases) else steps
        if not wish.heading and wish.clause.text and orders[0].verb == "move":
            steps = "M"  # with nothing to say that it is a retreat
        phases = [when for when in wish.phases if when.step in steps]
        need(wish.heading or phases, "An order for this phase cannot have a condition.")
        need(phases, f"That kind of order cannot be given in {wish.phases[0].name}.")
        plans = []
        for when in phases[: 2 if steps == "RA" else 1]:
            choices, verb = list[UnitOrder](), wish.verb
            for order in orders:
                choices.append(self._possible(order, when, verb))
                verb = choices[-1].verb
            plans.append(Plan(when, tuple(choices), self._condition(wish, when)))
        return plans

    def _possible(self, order: UnitOrder, when: When, verb: str) -> UnitOrder:
        board, position = self._board, self._position
        (order,) = self._later.mended((order,))
        if order.verb == "name":
            need(verb in ("build", "disband"), 'Say "Build" or "Remove" before the unit.')
            order = replace(order, verb="build" if verb == "build" else "disband")
        if when.step == "R":
            order = replace(order, verb="retreat") if order.verb == "move" else order
            if position and position.when == When(when.season, when.year, "M"):
                # A unit can be dislodged only from where it stands now.
                unit, name = position.units.get(space_of(order.at)), board.labels[order.at]
                if unit is None or unit.power != self._seat:
                    raise Refusal(f"You have no unit in {name} to be dislodged from there.")
                order = replace(order, kind=unit.kind, at=unit.at)
        need(when.step in _steps(order), "Those are orders for different phases.")
        why = impossible(board, order)
        if order.verb == "build" and not why:
            at_best = Position(when, {}, dict.fromkeys(board.centres, self._seat))
            order, why = Adjustments(board, at_best).take(self._seat, order)
        if why:
            raise Refusal(prose.refusal(board, order, why))
        return order

    def _for_now(self, wish: Wish) -> list[Suggestion]:
        """The order as one for this phase, in case its heading is a slip."""
        order = wish.choices[0].order
        if isinstance(order, str) or wish.choices[1:] or wish.clause.only_if:
            return []
        if wish.heading and wish.heading.explicit:
            return []
        if not wish.heading and wish.clause.text and order.verb == "retreat":
            order = replace(order, verb="move")
        elif not (wish.heading and self._position):
            return []
        offers = (suggestions.offer(self._now, each) for each in self._now.meanings((order,)))
        return [*filter(None, offers)][:1]

    def _doubt(self, wish: Wish, plans: list[Plan], legal_now: bool) -> str:
        heading, when = wish.heading, plans[0].when
        if plans[1:]:
            return "It could be for the retreats or for the winter."
        if heading and (heading.mark == "loose" or not (heading.dates or heading.steps)):
            return f'It stands under "{heading.text[:80]}", which does not name a phase.'
        if wish.clause.only_if and wish.clause.only_if.is_on_a_move:
            return "A condition can ask where a unit stands, but not how it got there."
        settled = self._moved if when.step == "M" else plans[0].space in self._ordered
        if not legal_now or settled:
            return ""
        now = self._now.calendar.now
        if heading:
            return f'It stands under "{heading.text[:80]}", but could be for {now}, this phase.'
        return f"It could be a retreat for later, or a move for {now}, as the unit has no order."

    def _mended(self, wish: Wish) -> Iterator[Suggestion]:
        read = wish.choices[0]
        if wish.choices[1:] or len(read.text) > lines.LONGEST_ORDER:
            return
        with suppress(Spent):
            parsed = not isinstance(read.order, str)
            verb = wish.verb.title() if parsed and self._order(read).verb == "name" else ""
            text = f"{verb} {read.text}".lstrip()
            for offer in read.suggestions or suggestions.suggest(self._later, text, parsed):
                with suppress(Refusal):
                    orders = as_written(self._later, offer.text)
                    plans = [self._plans(wish, [order])[0] for order in orders]
                    texts = (plan.entry(self._board, each).text for each in plans)
                    yield Suggestion("\n".join(texts), offer.left_out)


def _steps(order: UnitOrder) -> str:
    """Those in which such an order can be given."""
    return _STEPS.get(order.verb, "M")
