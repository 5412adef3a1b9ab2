"""Conditions that compare a number: odds, strength, losses, wounds, corruption and the turn."""

from typing import Any, NamedTuple

from turnpost.games.refusal import Refusal
from turnpost.games.ring.meaning import SELF, Compare, Condition, Pick
from turnpost.games.ring.orders import races
from turnpost.games.ring.orders.refusal import Nonsense
from turnpost.games.ring.orders.sense import conditions, logic, nouns, owners, sightings
from turnpost.games.ring.orders.sense.conditions import Predicate
from turnpost.games.ring.orders.sense.owners import Lean, Noun
from turnpost.games.ring.orders.sense.scene import Parts, Scene, rule

_REVERSED = {"<": ">", "<=": ">=", "=": "=", ">=": "<=", ">": "<"}


class Amount(NamedTuple):
    relation: str | None
    value: float
    unit: str = ""  # or "ratio" or "percent"
    measure: str | None = None


@rule
def amount(scene: Scene, parts: Parts) -> Amount:
    relation, *others = parts.all("RELATION", "OR_MORE") or [None]
    if others not in ([], [relation]):
        raise Nonsense("That compares twice. Say it once.")
    if share := parts.get("SHARE"):
        return Amount(relation, round(100 * share), "percent", parts.get("MEASURE"))
    first, *second = parts.all("NUMBER")
    if second and not (first and second[0]):
        raise Refusal("Odds are written as 2-1 or 1-2.")
    unit = "ratio" if second else "percent" * ("percent" in parts)
    return Amount(relation, first / second[0] if second else first, unit, parts.get("MEASURE"))


@rule
def measure(scene: Scene, parts: Parts) -> Condition:
    name, found, owner = parts.get("MEASURE"), parts.last, parts.get("OWNER")
    if found.measure not in (None, name, "strength"):
        raise Nonsense("That mixes two measures.")
    noun = parts.get("forces") or (nouns.names(scene, parts) if "NAME" in parts else None)
    noun = noun or (Noun((Pick("enemy"),)) if owner == "enemy" else Noun(pronoun=owner or "self"))
    kinds = [race for pick in noun.picks for race in pick.races]
    ours = any(scene.view.side in races.sides_with(scene.rules, race) for race in kinds)
    lean: Lean = "own" if ours or not kinds else "enemy"
    said = Predicate(lambda who: compare(scene, name, found, who), lean)
    return conditions.stated(scene, noun, said, parts.get("NOT"))


@rule
def tally(scene: Scene, parts: Parts) -> Predicate:
    """ "Loses more than 5 points", "has 2 wounds", "drops below 10"."""
    verb, found = parts.get("TALLY"), parts.last
    name = found.measure or "strength"
    if (verb == "has" and not found.measure) or (verb == "losses" and name != "strength"):
        raise Nonsense("How many of what? Say strength, losses, wounds or corruption.")
    return Predicate(lambda who: compare(scene, verb if verb == "losses" else name, found, who))


@rule
def outnumbered(scene: Scene, parts: Parts) -> Predicate:
    return Predicate(lambda who: _odds(scene, who, None, parts.get("amount"), ahead=False), "own")


@rule
def outnumber(scene: Scene, parts: Parts) -> Predicate:
    return Predicate(
        lambda who: _odds(scene, who, parts.get("forces"), parts.get("amount"), ahead=True), "near"
    )


def _odds(
    scene: Scene, who: Pick, noun: Noun | None, found: Amount | None, ahead: bool
) -> Condition:
    other = owners.whole(scene, noun, "enemy" if who.whose == "own" else "own") if noun else None
    if who.whose == "enemy":
        who, other, ahead = other or SELF, who, not ahead
    if who.whose != "own" or (other and other.whose != "enemy"):
        raise Nonsense("Odds are between a force of yours and the enemy that it faces.")
    found = found or Amount(">", 1.0, "ratio")
    if found.unit != "ratio":
        raise Nonsense("Odds are written as 2-1 or 1-2.")
    relation: Any = ">=" if found.relation in (None, "worse") else found.relation
    value = found.value if ahead else min(found.value, 1 / found.value)
    relation = relation if ahead else _REVERSED[relation]
    odds = Compare("odds", relation, value, who)
    particular = other and (other.races or other.names or other.sizes or other.area)
    return (
        logic.all_of([odds, sightings.spotted(scene, other, who)]) if other and particular else odds
    )


@rule
def turn(scene: Scene, parts: Parts) -> Condition:
    relation, *others = parts.all("RELATION", "OR_MORE") or ["="]
    if others or relation == "worse":
        raise Nonsense("A turn is given by its number.")
    return conditions.as_said(parts, Compare("turn", relation, float(parts.get("NUMBER"))))


def compare(scene: Scene, name: Any, found: Amount, who: Pick) -> Compare:
    """A bare number is "at least" that, but for strength, which dwindles."""
    relation: Any = found.relation or ">="
    if name == "strength" and not found.relation:
        relation = scene.guess('Say "at most" or "at least" of that strength.', "<=", ">=")
    if relation == "worse":
        relation = "<=" if name in ("odds", "strength") else ">="
    value = float(found.value)
    if found.unit == "percent" and name == "strength" and value <= 100:  # what is left, not lost
        name, relation, value = "percent_lost", _REVERSED[relation], 100 - value
    elif found.unit == "percent" and name == "losses":
        name = "percent_lost"
    elif found.unit != "ratio" * (name == "odds"):
        raise Nonsense("Odds are written as 2-1, and strength, losses and wounds as a number.")
    if who.whose != "own" and name not in ("strength", "losses"):
        asked = "strength or losses in percent" if name == "percent_lost" else name
        raise Refusal(f"A condition cannot ask an enemy's {asked}.")
    if who.whose != "own" and name == "strength":
        scene.warn("An enemy's strength is known only in its hex. From afar you see its size.")
    return Compare(name, relation, value, who)
