"""Conditions that compare a number: odds, strength, losses, wounds, corruption and the turn."""

from typing import Any, NamedTuple

from turnpost.games.ring.meaning import SELF, Compare, Pick
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.sense.conditions import sightings
from turnpost.games.ring.orders.sense.nouns import picks
from turnpost.games.ring.orders.sense.scene import Scene
from turnpost.games.ring.orders.syntax.tree import Tree

_REVERSED = {"<": ">", "<=": ">=", "=": "=", ">=": "<=", ">": "<"}


class Amount(NamedTuple):
    relation: str | None
    value: float
    unit: str  # "", "ratio" or "percent"


def amount(scene: Scene, node: Tree, around: Tree | None = None) -> Amount:
    """`around` may hold a relation too, as in "5 points or more"."""
    said = [r for part in (node, around) if part for r in part.values("RELATION", "OR_MORE")]
    if len(set(said)) > 1:
        raise Refusal(f'"{scene.typed(around or node)}" compares twice. Say it once.')
    relation = said[0] if said else None
    if (share := node.value_of("SHARE")) is not None:
        return Amount(
            relation, *((1.0, "ratio") if share == 1 else (round(100 * share), "percent"))
        )
    first, *second = node.values("NUMBER")
    if second == [0] or (second and not first):
        raise Refusal(f'"{scene.typed(node)}" are no odds. Write them as 2-1 or 1-2.')
    if second:
        return Amount(relation, first / second[0], "ratio")
    return Amount(relation, first, "percent" if node.word("percent") else "")


def measure(scene: Scene, node: Tree) -> Compare:
    anchor = node.get("anchor", "forces")
    who = picks.forces(scene, anchor, "own") if anchor else SELF
    name, *unit = node.values("MEASURE")
    if favour := node.value_of("FAVOUR"):
        return _compare(scene, name, Amount(favour, 1, "ratio"), who, favour)
    if unit and unit[0] not in (name, "strength"):
        raise Refusal(f'"{scene.typed(node)}" mixes two measures.')
    trend = {"up": ">=", "down": "<="}.get(node.value_of("TREND"))
    return _compare(scene, name, amount(scene, node.one("amount"), node), who, trend or ">=")


def tally(scene: Scene, node: Tree, who: Pick) -> Compare:
    """ "Loses more than 5 points", "has 2 wounds", "is below 10 strength"."""
    name = node.value_of("MEASURE")
    if node.word("lose", "suffer", "lost") and name in (None, "strength"):
        name = "losses"
    name = name or ("strength" if node.value_of("TREND") == "down" else None)
    given = node.get("amount")
    if not name and given and given.word("odds to"):
        name = "odds"
    if not name:
        raise Refusal(f'"{scene.typed(node)}" of what? Say strength, losses, wounds or corruption.')
    found = amount(scene, given, node) if given else Amount(">=", 1, "")
    falling = node.value_of("TREND") == "down" or node.word("left")
    return _compare(scene, name, found, who, "<=" if falling else ">=")


def is_the_enemy(scene: Scene, subject: Tree, predicate: Tree) -> bool:
    """Whether it is "they" in "if they outnumber us", where no enemy has been named."""
    if not _is_just(subject, "they") or scene.foe:
        return False
    if other := predicate.get("forces"):
        return _is_just(other, "we") or _is_just(other, "you")
    if "it" in scene.who_pronouns or not predicate.word("outnumbered"):
        raise Refusal(
            '"They" could be either side. Write "if outnumbered" or "if the odds are 2-1".'
        )
    return False


def _is_just(phrase: Tree, pronoun: str) -> bool:
    return [(leaf.name, leaf.value) for leaf in phrase.leaves()] == [("PRONOUN", pronoun)]


def odds(scene: Scene, node: Tree, who: Pick) -> Compare:
    ahead, against = node.word("outnumber") is not None, None
    other = node.get("forces")
    if other and who.whose == "own" and not scene.foe and _is_just(other, "they"):
        other = None  # "if we outnumber them"
    if other:
        against = picks.forces(scene, other, "enemy" if who.whose == "own" else "own")
        if who.whose == "enemy":
            who, against = against, who
            ahead = not ahead
        who = SELF if who == Pick() else who  # "larger than ours"
        if against.whose != "enemy" or who.whose != "own":
            raise Refusal("Odds are between a force of yours and the enemy that it faces.")
    elif who.whose == "enemy":
        who, against, ahead = SELF, who, not ahead
    if against and (against.races or against.names or against.sizes or against.area):
        scene.riders.append(sightings.spotted(scene, against, who, None))
    found = Amount(">", 1.0, "ratio")
    if given := node.get("amount"):
        found = amount(scene, given)
        if found.unit != "ratio":
            raise Refusal(f'Write "{scene.typed(given)}" as odds, such as 2-1.')
    relation: Any = ">=" if found.relation in (None, "worse") else found.relation
    if ahead:
        return Compare("odds", relation, found.value, who)
    relation = _REVERSED[relation]
    return Compare("odds", relation, min(found.value, 1 / found.value), who)


def bare_odds(scene: Scene, node: Tree) -> Compare:
    """ "Attack at 3-1 or better"."""
    found = amount(scene, node.one("amount"), node)
    if found.unit != "ratio":
        raise Refusal(f'"{scene.typed(node)}" is neither a hex nor odds, such as 2-1.')
    return _compare(scene, "odds", found, SELF, ">=")


def turn(scene: Scene, node: Tree) -> Compare:
    found = amount(scene, node.one("amount"), node)
    if found.unit or found.relation == "worse":
        raise Refusal("A turn is given by its number.")
    relation: Any = found.relation or "="
    return Compare("turn", relation, float(found.value))


def _compare(scene: Scene, name: Any, found: Amount, who: Pick, usual: str) -> Compare:
    dwindles = name == "strength" and found.unit == "percent"  # "at half strength"
    relation: Any = found.relation or ("<=" if dwindles else usual)
    if relation == "worse":
        relation = "<=" if name in ("odds", "strength") else ">="
    value = float(found.value)
    if found.unit == "percent" and name == "strength" and value <= 100:  # what is left, not lost
        name, relation, value = "percent_lost", _REVERSED[relation], 100 - value
    elif found.unit == "percent" and name == "losses":
        name = "percent_lost"
    elif found.unit != ("ratio" if name == "odds" else "") and (found.unit or name != "odds"):
        raise Refusal("Odds are written as 2-1, and strength, losses and wounds as a number.")
    if who.whose != "own" and name != "strength":
        raise Refusal(f"You cannot know an enemy's {name.removeprefix('percent_')}.")
    if who.whose != "own":
        scene.warn("An enemy's strength is known only in its hex. From afar you see its size.")
    if name == "odds" and not value:
        raise Refusal("Odds are written as 2-1 or 1-2.")
    return Compare(name, relation, value, who)
