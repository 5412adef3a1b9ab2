"""A pronoun is read only when it can mean one thing."""

from typing import Literal

from turnpost.games.ring.meaning import SELF, Pick
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.sense.scene import Mention, Scene
from turnpost.games.ring.orders.syntax.tree import Tree
from turnpost.games.ring.orders.unions import atoms, is_named, union

Lean = Literal["own", "enemy", "actor", "victim"]
"""Whose forces a phrase is taken for when it does not say. The last two go by its race."""

_REFLEXIVE = ("you", "we")
_OBJECTS = ("him", "her", "them", "em", "his", "their")


def pronouns_for(node: Tree, pick: Pick) -> frozenset[str]:
    races, forms = list(node.find("RACE")), [leaf.value for leaf in node.find("FORM")]
    if forms:
        return frozenset(["he", "it"] if forms == ["character"] else ["it", "they"])
    if len(node.all("force")) > 1 or any(race.value.plural for race in races):
        return frozenset(["they"])
    if is_named(pick) and not races:
        if len(pick.names) > 1:
            return frozenset(["they"])
        return frozenset(["it", "they"] if any(node.find("LABEL")) else ["he"])
    return frozenset(["he", "it", "they"])


def remember(scene: Scene, node: Tree, pick: Pick) -> None:
    if pick == SELF or pick == scene.who or any(node.find("PRONOUN")):
        return
    mention = Mention(pick, pronouns_for(node, pick))
    if any(atom.whose == "enemy" for atom in atoms(pick)):
        scene.foe = mention
    else:
        scene.friend = mention


def together(foes: list[Mention], either: bool) -> Mention | None:
    """What is meant after a condition has spoken of these. A pronoun must fit only one."""
    if not foes:
        return None
    last = foes[-1]
    others = [foe for foe in foes if foe.pick.races != last.pick.races]
    if not others:
        return last
    if either and not any(foe.pick.prisoner for foe in foes):
        return Mention(union(foe.pick for foe in foes), last.pronouns | {"they"})
    meant = next((foe for foe in foes if "they" in foe.pronouns), last)
    rivals = (foe.pronouns for foe in foes if foe.pick.races != meant.pick.races)
    return Mention(meant.pick, meant.pronouns.difference(*rivals), doubtful=True)


def resolve(scene: Scene, node: Tree, pronoun: str, lean: Lean) -> Pick:
    if pronoun in _REFLEXIVE:
        return SELF
    foe, friend = (
        m.pick if m and pronoun in m.pronouns else None for m in (scene.foe, scene.friend)
    )
    itself = SELF if scene.who and pronoun in scene.who_pronouns | {"they"} else None
    if itself and pronoun not in scene.who_pronouns and (foe or friend):
        itself = None
    if foe and lean == "actor" and pronoun == "they" and "it" in scene.who_pronouns:
        itself = None  # an army that faces "them" is "it"
    if lean == "enemy":
        found = [foe or friend]
    elif lean == "own" and friend and scene.words[node.start].text in _OBJECTS:
        found = [friend]
    else:
        found = [friend, itself] if lean == "own" else [foe, friend, itself]
    meant = [pick for pick in found if pick] or [pick for pick in [foe] if pick]
    if len(meant) != 1:
        doubt = (
            "could mean more than one force"
            if meant or (scene.foe and scene.foe.doubtful)
            else "has nothing to stand for"
        )
        raise Refusal(f'"{scene.typed(node)}" {doubt} here. Name whom you mean.')
    return meant[0]
