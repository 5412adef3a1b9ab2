"""The comma that is missing from "if Gandalf dies Aragorn marches to Lorien".

The parser gives a verb the longest object that it can, and so would take Aragorn for one.
"""

from collections.abc import Container

from turnpost.games.ring.orders.syntax.tree import Tree
from turnpost.games.ring.orders.syntax.words import Word

_NEVER_AN_OBJECT = ("die", "fall", "escape", "retreat", "win")
_MAYBE_AN_OBJECT = ("leave", "attack", "lose")


def with_comma(row: list[Word], order: Tree, ours: Container[str]) -> list[Word] | None:
    """The same words with that comma put in, if one is wanting. `ours` are the side's names."""
    command = order.children[0]
    for case in command.all("case", "inverted"):
        guard, plan = case.children[0], case.one("plan")
        if guard.end != plan.start or plan.children[0].get("address"):
            continue
        for act in guard.find("act"):
            verb, last = act.children[0], act.children[-1]
            if last.name != "forces" or (last.start, last.end) != (verb.end, guard.end):
                continue
            bare = verb.value in _NEVER_AN_OBJECT or row[verb.end - 1].text.startswith("arriv")
            unaddressed = not command.get("address", "station")
            if bare or (unaddressed and _acts_next(verb, last, row[plan.start], ours)):
                at = row[verb.end - 1].end
                return [*row[: verb.end], Word(",", at, at), *row[verb.end :]]
    return None


def _acts_next(verb: Tree, forces: Tree, following: Word, ours: Container[str]) -> bool:
    """ "If Frodo leaves Sam marches", but not "if Orcs attack Sam play card 7"."""
    friends = any(leaf.value in ours for leaf in forces.find("NAME")) or any(forces.find("LABEL"))
    if verb.value not in _MAYBE_AN_OBJECT or not friends:
        return False
    return verb.value == "leave" if forces.word("and") else following.text.endswith("s")
