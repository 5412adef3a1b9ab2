"""What a new letter's orders replace on the sheet."""

from collections.abc import Sequence

from msgspec.structs import replace

from turnpost.games.amending import Amender
from turnpost.games.contract import Order
from turnpost.games.refusal import Refusal
from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import Meaning
from turnpost.games.ring.orders import explain
from turnpost.games.ring.orders.mixed_forces import atoms, changed
from turnpost.games.ring.orders.order_reader import OrderReader, encode, meaning_of
from turnpost.games.ring.orders.roster import Roster, moves, steps_of


def give_way(reader: OrderReader, sheet: Amender[Meaning | None], new: Sequence[Order]) -> None:
    """Take off the earlier orders that the new ones replace, or the part of them that they do."""
    roster = reader.roster
    reader.effort.spend(30 * len(sheet.kept) * len(new))
    claims = [(meaning, roster.bound(meaning.who)) for meaning in map(meaning_of, new) if meaning]
    for n, (order, meaning) in list(sheet.kept.items()):
        if not meaning or not meaning.who or any(later == meaning for later, _ in claims):
            continue
        bound = roster.bound(meaning.who)
        rivals = [(later, names) for later, names in claims if _supersedes(later, meaning)]
        taken = {name for _, names in rivals for name in names}
        if moves(meaning):
            taken.update(name for later, _ in rivals for name in _leaders_named(roster, later))
        lost, left = [n for n in bound if n in taken], [n for n in bound if n not in taken]
        if lost and left:
            rest = _narrowed(reader, order, meaning, left, lost)
            gone = explain.reading(roster.rules, replace(meaning, who=m.Pick(names=tuple(lost))))
            sheet.replaced.append(replace(order, cost=order.cost - rest.cost, reading=gone))
            sheet.kept[n] = rest, meaning_of(rest)
        elif lost:
            sheet.replaced.append(sheet.kept.pop(n)[0])


def _leaders_named(roster: Roster, order: Meaning) -> list[str]:
    """A move for "Imrahil's army" is one for Imrahil too, who would otherwise leave it."""
    leading = {name for army in roster.view.armies for name in army.leaders}
    return [one.led_by for one in (atoms(order.who) if order.who else ()) if one.led_by in leading]


def _supersedes(later: Meaning, earlier: Meaning) -> bool:
    """A new way of moving replaces the old, and a deed replaces a deed of its own sort."""
    if later.part != earlier.part or _sorts(later).isdisjoint(_sorts(earlier)):
        return False
    new, old = ({branch.condition for branch in one.branches} for one in (later, earlier))
    if any(one.kind in ("standing", "interrupt") for one in (later, earlier)):
        return later.kind == earlier.kind and new == old
    if not (_only_if(later) or _only_if(earlier)):
        return True
    # An "if" stands beside a move or another "if", unless one is the other put differently.
    if _only_if(earlier):
        return old <= new or _puts_a_condition_on(earlier, later)
    return _puts_a_condition_on(later, earlier)


def _only_if(meaning: Meaning) -> bool:
    """All that it does of its sort waits on a condition."""
    return _sorts(meaning).isdisjoint(_sorts(replace(meaning, branches=())))


def _puts_a_condition_on(conditional: Meaning, other: Meaning) -> bool:
    """As "Attack if the odds are 2-1" does on "Attack". Together they would attack at any odds."""
    return any(branch.plan == other.plan for branch in conditional.branches)


def _sorts(meaning: Meaning) -> set[object]:
    if moves(meaning):
        return {"going"}
    sorts: set[object] = set()
    for step in steps_of(meaning):
        if isinstance(step, m.Join | m.Lead):
            sorts.add("going")
        elif isinstance(step, m.Give | m.Drop):
            sorts.update(step.items)
        elif isinstance(step, m.Wear | m.Unwear) or step == m.Never("wear"):
            sorts.add("wearing")
        elif isinstance(step, m.Release | m.HandOver):
            sorts.add("prisoners")
        else:
            sorts.add(m.FightOrder if isinstance(step, m.FightOrder) else step)
    return sorts


def _narrowed(
    reader: OrderReader, order: Order, meaning: Meaning, left: list[str], lost: list[str]
) -> Order:
    assert meaning.who
    who = changed(meaning.who, but=(*meaning.who.but, *lost))
    if not meaning.who.others and meaning.who.names:
        who = replace(who, names=tuple(left), but=())
    try:
        return reader.read(order.text, who)
    except Refusal:  # it was read by an earlier version
        narrowed = replace(meaning, who=who)
        reading = explain.reading(reader.roster.rules, narrowed)
        return replace(order, reading=reading, meaning=encode(narrowed))
