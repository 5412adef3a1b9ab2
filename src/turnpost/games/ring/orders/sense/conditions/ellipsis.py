"""Conditions that leave something unsaid: their "if", their subject, their verb or their "not"."""

from itertools import pairwise

from turnpost.games.ring.orders.refusal import Refusal, SeveralForces
from turnpost.games.ring.orders.sense.conditions import events
from turnpost.games.ring.orders.sense.scene import Scene
from turnpost.games.ring.orders.syntax.tree import Tree

_NEWS = ("spot", "meet", "reach", "die", "fall", "capture", "win", "lose")
_BIDDEN = ("enter", "leave", "attack", "combat", "besiege", "retreat", "hold", "take")
_CARRIED = {
    "site": ("fall", "take", "capture", "lose", "besiege", "besieged", "attack", "attacked"),
    "thing": ("don", "wear", "unwear", "drop", "take", "seize", "find"),
}


def must_be_news(scene: Scene, node: Tree) -> None:
    """With no "if", "Sam takes the Ring, flee" may be an order to Sam."""
    for test in node.children:
        subject, act = test.get("forces"), test.get("act")
        if test.name != "statement":
            continue
        verb = events.verb(act) if act else ""
        news = verb in _NEWS or (act and events.is_passive(act, test.values("AUX")))
        ours = subject and any(scene.serves(n.value, True) for n in subject.find("NAME"))
        unnamed = subject and not any(subject.find("NAME", '"enemy')) and verb in _BIDDEN
        if not news and (test.get("located") or act) and (ours or unnamed or not subject):
            raise SeveralForces(f'Put "if" before "{scene.typed(test)}", or give it its own line.')


def must_be_bidden(scene: Scene, plan: Tree) -> None:
    """ "Frodo is entering Moria, flee west" may be news of Frodo, and an order to another."""
    for step, link in pairwise(plan.children):
        in_progress = any(
            scene.words[verb.start].text in ("is", "are")
            and scene.words[verb.start + 1].text.endswith("ing")
            for verb in step.leaves()
            if verb.end > verb.start + 1 and verb.name != '"shall'
        )
        if step.name == "step" and in_progress and scene.typed(link) == ",":
            raise Refusal(f'Put "if" before "{scene.typed(step)}", or "then" after it.')


def of_the_same(previous: Tree | None, node: Tree) -> Tree:
    """ "Edoras is besieged or falls", "the Ring is dropped or taken": the subject carries over."""
    if node.name == "echo":  # "Boromir is present and Aragorn is not"
        if not previous or previous.name != "statement" or previous.word("not"):
            raise Refusal("The condition stops short. Say what is not so.")
        return node._replace(name="statement", children=(*node.children, previous.children[-1]))
    if not previous or previous.name not in _CARRIED or node.name not in ("statement", "bare"):
        return node
    said = [leaf for leaf in node.leaves() if leaf.name not in ("AUX", '"not')]
    arrival = previous.value_of("DO", "DOES", "DONE") in ("reach", "enter", "leave")
    if node.get("forces") or arrival or said[0].value not in _CARRIED[previous.name]:
        return node
    verb = said[0]._replace(name="SITE_STATE") if said[0].name == "STATUS" else said[0]
    act = node.get("act")
    if (act and act.get("things", "area", "cards", "laden")) or (
        act and act.get("forces") and not act.word("by")
    ):
        return node
    rest = [*node.all('"not'), verb, *(act.all("forces", "where") if act else ())]
    subject = previous.all("area", "ITEM", '"my citadels')
    return node._replace(name=previous.name, children=(*subject, *rest))


def with_denials(parts: tuple[Tree, ...]) -> list[Tree]:
    """The parts of a condition, with "not dead or captured" made "not dead and not captured"."""
    found = list(parts)
    for first, denied in enumerate(parts):
        denial = denied.word("not")
        if not denial or (denied.name == "statement" and not denied.get("act", "status")):
            continue  # "not present or dead" is not so plain
        end = first
        while (
            parts[end + 2 :] and parts[end + 1].name in ('",', "else") and _is_verb(parts[end + 2])
        ):
            end += 2
        if end > first and parts[end - 1].name == "else":
            for at in range(first + 2, end + 1, 2):
                found[at - 1] = parts[at - 1]._replace(name="also", children=())
                found[at] = parts[at]._replace(children=(denial, *parts[at].children))
    return found


def _is_verb(test: Tree) -> bool:
    names = [child.name for child in test.children]
    return test.name == "bare" or (test.name == "statement" and names in (["act"], ["status"]))


def of_the_item(scene: Scene, node: Tree) -> Tree:
    """In "pick up the Ring if it is dropped", "it" is the Ring."""
    subject, act = node.get("forces"), node.get("act")
    if node.name == "thing" and not node.get("ITEM"):
        if not scene.item:
            raise Refusal('"It" has nothing to stand for here. Name the item.')
        said = node.children
    elif node.name == "statement" and subject and act and scene.item:
        of_a_thing = act.value_of("DONE") in _CARRIED["thing"]
        has_object = act.get("things", "area", "cards") or (
            act.get("forces") and not act.word("by")
        )
        if scene.typed(subject).lower() != "it" or not of_a_thing or has_object:
            return node
        if act.value_of("DONE") in ("take", "find") and (scene.place or scene.foe):
            return node  # which a place or an enemy may be too
        said = (*node.all("AUX", '"not'), *act.children)
    else:
        return node
    item = Tree("ITEM", node.start, node.start + 1, (), scene.item)
    return node._replace(name="thing", children=(item, *said))


def of_the_place(scene: Scene, node: Tree) -> Tree:
    """In "attack Edoras until it falls", "it" is the place and not the army."""
    subject, said = node.get("forces"), node.get("act", "status")
    if node.name != "statement" or not (subject and said and scene.place):
        return node
    if scene.typed(subject).lower() != "it" or (scene.foe and "it" in scene.foe.pronouns):
        return node
    word = said.children[0]
    elsewhere = not (scene.who and scene.who.area == scene.place)
    attacked = elsewhere and scene.typed(word).lower() in ("attacked", "assaulted", "stormed")
    besieged = elsewhere and not attacked and word.value in ("besiege", "besieged", "attacked")
    if attacked and scene.errand and "it" in scene.who_pronouns:
        raise Refusal('"It" could be the place or the army. Name the one that you mean.')
    lost = word.value == "fall" or (word.name == "DONE" and word.value in ("take", "capture"))
    if not (lost or besieged or (attacked and "it" not in scene.who_pronouns)):
        return node
    if said.get("things", "area", "cards", "where") or (said.get("forces") and not said.word("by")):
        return node
    word = word._replace(name="SITE_STATE") if word.name == "STATUS" else word
    return node._replace(
        name="site", children=(*node.all("AUX", '"not'), word, *said.all("forces"))
    )
