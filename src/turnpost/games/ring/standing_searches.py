"""A standing search pays each turn for its regions that are on the card (6.3)."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from turnpost.games.ring.meaning import Meaning, Search
from turnpost.games.ring.rules import Rules
from turnpost.games.ring.view import Standing, View


def charged(rules: Rules, view: View, orders: Iterable[Standing]) -> tuple[Standing, ...]:
    """The orders with what each pays for this turn. Of two with one region, the older pays."""
    unpaid = _searchable(view) if rules.tables.standing_searches_pay else []
    found = []
    for order in orders:
        regions = tuple(region for region in unpaid if _wanted(rules, order.meaning, region))
        unpaid = [region for region in unpaid if region not in regions]
        cost = sum(rules.tables.prices[price_key(region)] for region in regions)
        found.append(replace(order, searches=regions, cost=cost))
    return tuple(found)


def total(orders: Iterable[Standing]) -> int:
    return sum(order.cost for order in orders)


def price_key(region: str) -> str:
    return "search_mordor" if region == "Mordor" else "search"


def searches_in(meaning: Meaning) -> Iterator[Search]:
    for plan in (meaning.plan, *(branch.plan for branch in meaning.branches)):
        yield from (step for step in plan if isinstance(step, Search))


def _searchable(view: View) -> list[str]:
    has_nazgul = any(one.race == "Nazgul" and not one.captive for one in view.characters)
    card = view.search
    return [*card.regions] if card and (has_nazgul or card.searchers != "Nazgul") else []


def _wanted(rules: Rules, meaning: Meaning, region: str) -> bool:
    groups = rules.board.groups
    return any(
        region in groups.get(name, (name,))
        for search in searches_in(meaning)
        for name in search.regions or (region,)
    )
