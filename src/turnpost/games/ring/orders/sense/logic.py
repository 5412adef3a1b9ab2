"""Conditions are kept as alternatives of conjunctions, which English can say without brackets."""

from collections.abc import Iterable
from itertools import product
from math import prod

from msgspec.structs import asdict, replace

from turnpost.games.refusal import Refusal
from turnpost.games.ring.meaning import SELF, AllOf, AnyOf, Condition, Not, Pick

MOST_TESTS = 32
_TOO_MANY = f"A condition may have at most {MOST_TESTS} parts. Write it as several orders."


def any_of(conditions: Iterable[Condition]) -> Condition:
    parts = tuple(dict.fromkeys(part for one in conditions for part in alternatives(one)))
    if sum(len(terms(part)) for part in parts) > MOST_TESTS:
        raise Refusal(_TOO_MANY)
    return AnyOf(parts) if parts[1:] else parts[0]


def all_of(conditions: Iterable[Condition]) -> Condition:
    choices = [alternatives(one) for one in conditions]
    if prod(map(len, choices)) > MOST_TESTS:
        raise Refusal(_TOO_MANY)
    rows = (
        tuple(dict.fromkeys(term for part in row for term in terms(part)))
        for row in product(*choices)
    )
    return any_of(AllOf(row) if row[1:] else row[0] for row in rows)


def negated(condition: Condition) -> Condition:
    match condition:
        case AllOf(parts):
            return any_of(map(negated, parts))
        case AnyOf(parts):
            return all_of(map(negated, parts))
        case Not(part):
            return part
    return Not(condition)


def tests(condition: Condition) -> list[Condition]:
    """The simple conditions that it is made of, without their "not"."""
    found = (term for part in alternatives(condition) for term in terms(part))
    return [term.part if isinstance(term, Not) else term for term in found]


def said_of_itself(condition: Condition, force: Pick) -> Condition:
    """With "this force" wherever it named that one."""
    if isinstance(condition, AllOf | AnyOf):
        return replace(condition, parts=tuple(said_of_itself(p, force) for p in condition.parts))
    if isinstance(condition, Not):
        return Not(said_of_itself(condition.part, force))
    return replace(condition, **{k: SELF for k, v in asdict(condition).items() if v == force})


def alternatives(condition: Condition) -> tuple[Condition, ...]:
    return condition.parts if isinstance(condition, AnyOf) else (condition,)


def terms(condition: Condition) -> tuple[Condition, ...]:
    return condition.parts if isinstance(condition, AllOf) else (condition,)
