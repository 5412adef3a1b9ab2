"""Giving: an item or a prisoner to a friend; cards, forces and facts to another side."""

from typing import Any

from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import Pick
from turnpost.games.ring.orders.refusal import UNCONDITIONAL, Refusal
from turnpost.games.ring.orders.sense.conditions import statements
from turnpost.games.ring.orders.sense.nouns import kinds, picks, things
from turnpost.games.ring.orders.sense.scene import Plan, Scene
from turnpost.games.ring.orders.sense.steps import captives, company
from turnpost.games.ring.orders.syntax.tree import Tree
from turnpost.games.ring.orders.unions import atoms, changed
from turnpost.games.ring.prose import side_name
from turnpost.games.ring.rules import FELLOWSHIP, SARUMAN, SAURON

TRADES = (m.GiveCards, m.Cede, m.Lend)


def must_be_outright(scene: Scene, order: Tree) -> None:
    """Said before the condition is read, since no mending of that would help."""
    sides = {receiver.value_of("SIDE") for receiver in scene.find(order, "receiver")}
    if sides - {None, scene.view.side} and any(scene.find(order, "guard")):
        raise Refusal(UNCONDITIONAL)


def give(scene: Scene, node: Tree, plan: Plan) -> None:
    receiver, gift = node.one("receiver"), node.one("things", "cards", "address")
    side = receiver.value_of("SIDE")
    if scene.conditioned and any(receiver.find("PRONOUN")) and not (scene.friend or scene.who):
        raise Refusal(UNCONDITIONAL)  # "if Sauron attacks, give him..."
    if side and side != scene.view.side:
        trade = _trade(scene, gift, side)
        if node.word("lend", "lent", "use of") and not isinstance(trade, m.Lend):
            raise Refusal(
                'Only Sauron lends, and only Nazgul. To part with it for good, write "Give".'
            )
        return plan.append(trade)
    if node.word("lend", "lent") and gift.name != "things":
        raise Refusal("Only Sauron lends, and only Nazgul, to Saruman.")
    if gift.name == "things":
        items = things.items(scene, gift)
        return plan.append(m.Give(items, _character(scene, receiver)))
    if gift.name == "cards":
        raise Refusal('Cards are given to another side. To use one, write "Play card 7 on Sam".')
    to = _friend(scene, receiver)
    if gift.get("part"):  # "transfer 10 points from F1 to F2"
        if any(gift.find('"prisoners')):
            raise Refusal('Give the prisoners by name or by race, or write "the prisoners".')
        if kinds.form_of(scene, to) != "armies":
            raise Refusal('Write it like "Split 10 points off army F1, led by Boromir".')
        return plan.append(m.Join(to))
    if not gift.get("forces"):
        raise Refusal('Say what is given, as in "Hand the prisoners to Gorbag".')
    return plan.append(m.HandOver(to, captives.some_held(scene, gift.one("forces"))))


def _friend(scene: Scene, receiver: Tree) -> Pick:
    if receiver.value_of("SIDE") == SARUMAN:
        return Pick(names=("Saruman",))
    if receiver.get("SIDE"):
        raise Refusal(f"You are {side_name(scene.view.side)}. Name who is to have it.")
    return company.friend(scene, receiver.one("force"), "give to")


def _character(scene: Scene, receiver: Tree) -> str:
    pick = _friend(scene, receiver)
    if pick != Pick(names=pick.names[:1]) or kinds.form_of(scene, pick) != "characters":
        raise Refusal("An item is given to one character, by name.")
    return pick.names[0]


def _trade(scene: Scene, gift: Tree, side: str) -> m.Step:
    if gift.name == "cards":
        return m.GiveCards(things.one_each(scene, gift), side)
    if gift.name == "things":
        raise Refusal("Items cannot be traded to another side. For a card, give its number.")
    phrase = gift.get("forces")
    if gift.get("part") or not phrase:
        raise Refusal("Only whole armies can be traded. Split one now, and give it next turn.")
    pick = picks.forces(scene, phrase, "own")
    if any(atom.whose == "enemy" for atom in atoms(pick)):
        pick = captives.prisoners(scene, phrase)
        held = {prisoner.name for prisoner in scene.view.prisoners}
        if not (pick.names and set(pick.names) <= held) and not any(phrase.find('"prisoners')):
            raise Refusal(f'"{scene.typed(phrase)}" is not yours to give.')
    if pick.itself:
        pick = scene.who or pick
    if {scene.view.side, side} == {FELLOWSHIP, SAURON} and not pick.prisoner:
        raise Refusal(
            "The Fellowship and Sauron may not trade characters or armies with each other."
        )
    if kinds.is_nazgul(scene, pick) and scene.view.side == SAURON:
        if any(phrase.find("count")) or scene.article(phrase) == "a":
            raise Refusal('Say which Nazgul, as in "Lend Nazgul 3 to Saruman".')
        return m.Lend(pick)
    return m.Cede(pick, side)


def recall(scene: Scene, node: Tree, plan: Plan) -> None:
    pick = picks.forces(scene, node.one("forces"), "own")
    if scene.view.side != SAURON or not kinds.is_nazgul(scene, pick):
        raise Refusal("Only Sauron recalls, and only the Nazgul that he has lent to Saruman.")
    if node.value_of("SIDE") not in (None, SARUMAN):
        raise Refusal("Nazgul are lent only to Saruman.")
    names = [name for atom in atoms(pick) for name in atom.names]
    if pick.but:
        lent = scene.roster.names(changed(pick, area=None)) if scene.view.blank else scene.view.lent
        if not (names := [name for name in names or lent if name not in pick.but]):
            raise Refusal("That leaves no Nazgul to recall.")
    plan.append(m.Recall(tuple(names)))


def reveal(scene: Scene, node: Tree, plan: Plan) -> None:
    side = node.value_of("SIDE")
    if side == scene.view.side:
        raise Refusal(f"You are {side_name(side)}. Name another side to reveal it to.")
    facts, cards, claim = node.get("facts"), node.get("cards"), node.get("statement")
    phrase = (facts or node).get("forces")
    topic: Any = node.value_of("TOPIC")
    if topic == "cards" and node.word("give", "send"):
        raise Refusal('To trade cards, give their numbers. To show them, write "Reveal my cards".')
    if facts and (facts.values("FACT") == ["strength"] or facts.word("how strong")):
        scene.warn("A force's strength is never revealed without its hex.")
    if cards:
        plan.append(m.Reveal(side, "cards", cards=things.one_each(scene, cards)))
    elif claim:
        plan.append(m.Reveal(side, "claim", claim=_claim(scene, claim)))
    elif topic and not phrase:
        plan.append(m.Reveal(side, topic))
    elif phrase and topic in (None, "sightings"):
        pick = picks.forces(
            scene, phrase, "enemy" if topic else "actor" if any(phrase.find("RACE")) else "own"
        )
        pick = (scene.who or Pick()) if pick.itself else pick
        if pick.whose == "enemy":
            plan.append(m.Reveal(side, "sightings", pick))
        else:
            strength = (
                not facts or "strength" in facts.values("FACT") or bool(facts.word("how strong"))
            )
            plan.append(m.Reveal(side, "forces", pick, strength))
    else:
        raise Refusal("Search results and cards are revealed whole.")


def _claim(scene: Scene, node: Tree) -> m.At | m.Is:
    claim, _ = statements.statement(scene, node, None)
    if isinstance(claim, m.Spotted) and claim.what.area:
        return m.At(changed(claim.what, area=None), claim.what.area)
    if not isinstance(claim, m.At | m.Is):
        raise Refusal('A claim says where someone is, or how, as in "that Gandalf is at Edoras".')
    return claim
