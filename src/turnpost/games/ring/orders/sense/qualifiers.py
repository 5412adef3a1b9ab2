"""Small words that would change an order if they were heeded: "or", "one of", "for this turn".

The grammar lets them stand in many places. Where a meaning has no room for one, the order is
refused if it would do more than was asked, and is otherwise warned of.
"""

from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import Meaning
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.roster import steps_of
from turnpost.games.ring.orders.sense.nouns import counts, kinds
from turnpost.games.ring.orders.sense.scene import Scene
from turnpost.games.ring.orders.syntax.tree import Tree

_PARTINGS = ("give", "pass", "offer", "discard", "drop", "recall", "release")
_ONLY_SOME = ("one", "some", "either", "nearest", "closest", "first")


def check(scene: Scene, order: Tree, meaning: Meaning) -> None:
    for step in scene.find(order, *_PARTINGS):
        for phrase in step.all("things", "cards", "address", "forces"):
            _must_be_no_choice(scene, phrase)
            _must_be_all(scene, step, phrase)
    for step in scene.find(order, "via", "reveal"):
        for phrase in [step] if step.name == "via" else step.all("cards"):
            _must_be_no_choice(scene, phrase)
    if order.name == "cancel" and order.get("ORDER"):
        _must_be_no_choice(scene, order)
    if scene.designation and meaning.kind == "standard":
        _must_be_no_choice(scene, scene.designation)
    if scene.who and scene.who.but and kinds.addresses_armies(scene):
        for leader in (name for name in scene.who.but if name in scene.rules.characters):
            scene.warn(f'A leader stays behind only by an order of his own: "{leader}: Hold".')
    if scene.asides:
        _asides(scene, meaning)


def must_heed_numbers(scene: Scene, order: Tree) -> None:
    for number in counts.numbers_in(order):
        describes = number.name == "count" and scene.article(number) == "the"  # "the two armies"
        if number not in scene.heeded and not describes:
            raise Refusal(
                f'"{scene.typed(number)}" cannot be followed there. Say just which you mean.'
            )


def _must_be_no_choice(scene: Scene, phrase: Tree) -> None:
    """ "Card 3 or 4" would be both. A stroke, as in "3/4", is meant so."""
    lists = [phrase, *phrase.all("forces")]
    lists += [numbered for each in lists for f in each.all("force") for numbered in f.all("nazgul")]
    for each in lists:
        words = (scene.typed(word).lower() for word in each.all('"or'))
        if "or" in words and not each.word("except"):
            raise Refusal(f'"{scene.typed(each)}" leaves a choice. Say which, or write "and".')


def _must_be_all(scene: Scene, step: Tree, phrase: Tree) -> None:
    """ "Release a Hobbit" would free them all."""
    for force in phrase.find("force"):
        words = (scene.words[leaf.start].text for leaf in force.all("QUANTITY"))
        some = scene.article(force) in ("a", "an") or any(word in _ONLY_SOME for word in words)
        if not some or force.get("NAME", "LABEL", "nazgul", "called", "where"):
            continue
        held = step.name == "release" or force.word("prisoners")
        among = scene.view.lent if step.name == "recall" else scene.view.prisoners if held else ()
        if len(among) != 1:
            raise Refusal(f'"{scene.typed(force)}" does not say which. Give a name, or say "all".')


def _asides(scene: Scene, meaning: Meaning) -> None:
    steps, asides = steps_of(meaning), scene.asides
    sorts = {type(step) for step in steps}
    if "for_this_turn" in asides and sorts & {m.Cede, m.GiveCards, m.Cancel}:
        raise Refusal("A gift or a cancellation is for good. It cannot be for one turn.")
    if "for_this_turn" in asides and (sorts & {m.Lend, m.Wear} or meaning.kind == "standing"):
        scene.warn("This does not end with the turn. It lasts until another order ends it.")
    if "standing" in asides and m.Rumor in sorts:
        scene.warn("A rumor is planted for one turn. Send it again each turn.")
    if "by_land" in asides and m.Fly in sorts:
        raise Refusal('That says both to fly and to go by land. Say "Fly", "March" or "Scout".')
    journeys = (step for step in steps if isinstance(step, m.Move) and step.mode != "flee")
    if "straight" in asides and any(isinstance(leg, m.To) for s in journeys for leg in s.legs):
        scene.warn("The way to a goal is the cheapest, and may bend. Only a direction is straight.")
