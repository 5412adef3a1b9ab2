"""What a new letter's orders replace on the sheet."""

from collections.abc import Sequence

from msgspec.structs import replace

from turnpost.games.contract import Order
from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import Meaning
from turnpost.games.ring.orders import explain
from turnpost.games.ring.orders.mixed_forces import changed
from turnpost.games.ring.orders.order_reader import OrderReader, encode, meaning_of
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.roster import moves, steps_of


def give_way(
    reader: OrderReader, earlier: Sequence[Order], new: Sequence[Order]
) -> tuple[list[Order], list[Order]]:
    """What is left of the earlier orders, and what the new ones replace."""
    roster, kept, replaced = reader.roster, [], []
    reader.effort.spend(30 * len(earlier) * len(new))
    repeated = {identity(order) for order in new}
    claims = [(meaning, roster.bound(meaning.who)) for meaning in map(meaning_of, new) if meaning]
    for order in earlier:
        meaning = meaning_of(order)
        if not meaning or not meaning.who or identity(order) in repeated:
            kept.append(order)
            continue
        bound = roster.bound(meaning.who)
        taken = {name for later, names in claims if _supersedes(later, meaning) for name in names}
        lost, left = [n for n in bound if n in taken], [n for n in bound if n not in taken]
        if lost and left:
            narrowed = _narrowed(reader, order, meaning, left, lost)
            gone = replace(meaning, who=m.Pick(names=tuple(lost)))
            replaced.append(
                replace(
                    order,
                    cost=order.cost - narrowed.cost,
                    reading=explain.reading(roster.rules, gone),
                )
            )
            kept.append(narrowed)
        else:
            (replaced if lost else kept).append(order)
    return kept, replaced


def identity(order: Order) -> str:
    return order.meaning or " ".join(order.reading.lower().split())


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
