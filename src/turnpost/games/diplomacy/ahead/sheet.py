"""Amending a sheet that holds orders for later phases after those for the present one."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from turnpost.games.contract import Amendment, Sheet
from turnpost.games.contract import Order as Entry
from turnpost.games.diplomacy.ahead import alternatives, slips, timetable
from turnpost.games.diplomacy.ahead.checks import NOT_UNDERSTOOD, WishChecker
from turnpost.games.diplomacy.ahead.letter import LaterOrders
from turnpost.games.diplomacy.ahead.plan import Plan, plans_of
from turnpost.games.diplomacy.board import space_of
from turnpost.games.diplomacy.orders import amending, headings
from turnpost.games.diplomacy.orders.checker import UnitOrderChecker, orders_of
from turnpost.games.diplomacy.orders.letter import READING, SUGGESTING, Letter, check_length
from turnpost.games.diplomacy.orders.reader import Reader
from turnpost.games.diplomacy.orders.standard_dialect import StandardDialect
from turnpost.games.work_budget import Effort, Spent

MOST = 200

_FULL = f"{MOST} orders at most are kept for later phases. DELETE some first."
_FROM_THE_TOP = (
    "Builds and removals that are sent ahead are taken from the top, and not from the end as on "
    "njudge. To put a new one first, DELETE those above it or send them again under it."
)


def amend(reader: Reader, checker: UnitOrderChecker, text: str, sheet: Sheet) -> Amendment:
    check_length(text)
    position, work = checker.position, Effort(READING)
    for_now = StandardDialect(reader.counting(work), checker)
    anywhere = UnitOrderChecker(reader.board, None, checker.power)
    for_later = StandardDialect(reader.counting(work), anywhere)
    later = LaterOrders(for_later, position.when if position else None)

    present = Sheet(tuple(entry for entry in sheet.orders if not entry.later))
    letter = Letter(for_now, later.prepared(text), later.take)
    now = amending.amend(present, orders_of(sheet), letter, checker)
    read = _without_sequels(reader, now.read, letter.unbarred, later)

    for_now.lexicon.work = Effort(READING)
    for_later.lexicon.work = Effort(SUGGESTING)
    ordered = {space_of(order.at) for order in orders_of(now.sheet)}
    # A heading is no slip if the letter has this phase's orders too, or conditions under it.
    moved = any(entry.status != "refused" for entry in read)
    moved = moved or any(wish.heading and wish.clause.governed for wish in later.wishes)
    checks = WishChecker(reader, for_now, for_later, ordered, moved)
    wishes = [*map(checks.entry, later.wishes)]

    def read_ahead(text: str) -> list[Entry]:
        again = LaterOrders(for_later, position.when if position else None)
        with suppress(Spent):
            for section in headings.by_phase(for_now, text, bool):
                again.take(section)
            return [*map(checks.entry, again.wishes)]
        return []

    if position:
        read = [
            slips.pointed_ahead(entry, position.when, read_ahead)
            if entry.status == "refused" and entry.text in letter.unbarred
            else entry
            for entry in read
        ]
    ahead = _kept([entry for entry in sheet.orders if entry.later], wishes)
    return Amendment(
        Sheet(now.sheet.orders + ahead.sheet.orders, notes=now.sheet.notes + ahead.sheet.notes),
        (*read, *ahead.read),
        now.replaced + ahead.replaced,
        (*now.ignored, *later.ignored),
    )


def _without_sequels(
    reader: Reader, read: Sequence[Entry], unbarred: set[str], later: LaterOrders
) -> list[Entry]:
    """A build or a retreat that is refused for this phase is taken for the one that follows."""
    left, above = [], ""
    for entry in read:
        refused = entry.status == "refused" and entry.text in unbarred
        if not (above := later.take_refused(entry.text, above) if refused else ""):
            # Such an order may have a condition, so it is the condition that was not understood.
            sequel = refused and alternatives.SEQUEL.search(entry.text)
            unclear = sequel and reader.stops_at_a_condition(entry.text)
            left.append(replace(entry, message=NOT_UNDERSTOOD) if unclear else entry)
    return left


def _kept(earlier: list[Entry], written: list[Entry]) -> Amendment:
    # An order from an earlier letter is numbered below zero.
    kept = dict(enumerate(zip(earlier, plans_of(earlier), strict=True), -len(earlier)))
    read, replaced = list[Entry](), list[Entry]()
    for number, entry in enumerate(written):
        if entry.status != "refused":
            (plan,) = plans_of([entry])
            for rival in [n for n, (_, had) in kept.items() if _displaces(plan, had, n < 0)]:
                old, had = kept.pop(rival)
                replaced += [old] * (had != plan)
                if had != plan and rival >= 0:
                    warning = f'It replaces "{old.text}", above it in the letter.'
                    entry = replace(entry, warnings=(*entry.warnings, warning))
            if len(kept) < MOST:
                kept[number] = entry, plan
            else:
                entry = Entry(entry.text, status="refused", message=_FULL, later=entry.later)
        read.append(entry)
    in_order = sorted(kept.values(), key=lambda each: timetable.rank(each[1].when))
    several = sum(plan.when.step == "A" for _, plan in in_order) > 1
    sheet = Sheet(tuple(entry for entry, _ in in_order), notes=(_FROM_THE_TOP,) * several)
    return Amendment(sheet, tuple(read), tuple(replaced))


def _displaces(new: Plan, had: Plan, from_earlier_letter: bool) -> bool:
    """Orders for one unit stand side by side only if their conditions differ."""
    if (new.when, new.space) != (had.when, had.space):
        return False
    if from_earlier_letter:
        return new.only_if in (None, had.only_if)
    return new.only_if == had.only_if and new.choices[0].verb != "waive"
