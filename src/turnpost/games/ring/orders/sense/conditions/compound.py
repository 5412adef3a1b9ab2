"""The meaning of a condition: its tests, and the "and" and "or" between them."""

from collections.abc import Callable

from msgspec.structs import replace

from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import Condition
from turnpost.games.ring.orders.refusal import Refusal, SeveralForces
from turnpost.games.ring.orders.sense.conditions import (
    amounts,
    ellipsis,
    events,
    logic,
    possessions,
    sites,
    statements,
)
from turnpost.games.ring.orders.sense.conditions.statements import Subject
from turnpost.games.ring.orders.sense.nouns import places, pronouns, things
from turnpost.games.ring.orders.sense.scene import Mention, Scene
from turnpost.games.ring.orders.syntax.tree import Tree
from turnpost.games.ring.orders.unions import changed


def guard(scene: Scene, node: Tree) -> Condition:
    """For the rules `guard`, `barring` and `cue`: the condition, without its "if" or "unless"."""
    scene.conditioned = True
    scene.lasting |= node.word("only") is not None
    opening = node.word("if", "should", "unless", "while", "on", "at")
    scene.charge(
        "condition",
        node._replace(start=opening.start, end=opening.start + 1)
        if opening
        else node._replace(end=node.start),
    )
    if whole := node.get("condition"):
        if node.name == "cue":
            ellipsis.must_be_news(scene, whole)
        found = condition(scene, whole)
        after = opening and scene.typed(opening).lower() == "after"
        if after and whole.get("fight"):
            raise Refusal('Give the steps in turn, as in "Attack, then March to Edoras".')
        if after and isinstance(found, m.Compare) and found.measure == "turn":
            return replace(found, relation=">")
        return found
    return _test(scene, node.get("turn", "statement", "fight", "odds") or node, None)[0]


def condition(scene: Scene, node: Tree, subject: Subject | None = None) -> Condition:
    """ "And" binds more tightly than "or", unless a comma before it says otherwise."""
    scene.conditioned = True
    tests: list[Condition] = []
    links: list[Tree | None] = []  # None for a comma, which is whatever word comes next
    before, place, previous = scene.foe, scene.place, None
    foes: list[Mention] = []
    for child in ellipsis.with_denials(node.children):
        if child.name in ("also", "else"):
            links.append(child)
            if reopen := child.get("reopen"):
                scene.charge("condition", reopen)
        elif child.name == '",':
            links.append(None)
        elif child.name == '"if':
            if scene.charges[-1:] and scene.charges[-1].end == child.start:
                scene.charges.pop()  # "; and if" opens one condition, not two
            scene.charge_word("condition", child)
        else:
            earlier, child = scene.foe, ellipsis.of_the_same(previous, child)
            previous = child
            test, subject = _test(scene, child, subject)
            if scene.foe and scene.foe != earlier and not isinstance(test, m.Not):
                foes.append(scene.foe)
            narrowed = _narrowed(tests[-1], test, child) if tests else None
            if narrowed and links[-1] and links[-1].name == "also":
                tests[-1] = narrowed
                links.pop()
            else:
                tests.append(test)
    scene.foe = pronouns.together(foes, either=not node.get("also")) or before or scene.foe
    named = scene.place if scene.place is not place else None
    scene.there = named if named and places.is_spot(scene, named) else None
    return _joined(tests, links)


def _joined(tests: list[Condition], links: list[Tree | None]) -> Condition:
    groups: list[list[list[Condition]]] = [[[tests[0]]]]  # all of any of all of
    for n, test in enumerate(tests[1:]):
        link = next(link for link in links[n:] if link)
        if link.name == "else":
            groups[-1].append([test])
        elif link.word(",") or link.get("reopen"):
            groups.append([[test]])
        else:
            groups[-1][-1].append(test)
    return logic.all_of(logic.any_of(map(logic.all_of, group)) for group in groups)


def _narrowed(earlier: Condition, later: Condition, node: Tree) -> Condition | None:
    """ "An army is spotted and it is Large" speaks of one army."""
    if not (node.get("sized") and isinstance(later, m.Spotted)):
        return None
    if not isinstance(earlier, m.Spotted | m.Present):
        return None
    sized = changed(earlier.what, form="armies", sizes=later.what.sizes)
    return replace(earlier, what=sized) if sized.races == later.what.races else None


def _test(scene: Scene, node: Tree, last: Subject | None) -> tuple[Condition, Subject | None]:
    node = ellipsis.of_the_place(scene, ellipsis.of_the_item(scene, node))
    if node.name in ("statement", "bare", "presence", "absence", "cue"):
        test, subject = statements.statement(scene, node, last)
        if node.name == "cue" and node.get("located") and subject.pick.whose == "own":
            raise SeveralForces(f'Put "if" before "{scene.typed(node)}", or give it its own line.')
        riders, scene.riders = scene.riders, []
        if riders and isinstance(test, m.Not):
            raise Refusal('Say that with odds, as in "if not outnumbered".')
        return logic.all_of([test, *riders]), subject
    if "can" in node.values("AUX") and node.value_of("SITE_STATE") != "searchable":
        raise Refusal(statements.ONLY_FACTS)
    test = _TESTS[node.name](scene, node)
    none = [leaf for leaf in node.all("QUANTITY") if leaf.value == "no"]
    scene.heeded.update(none)
    negative = bool(node.word("not")) != bool(none)
    return logic.negated(test) if negative else test, None


def _card(scene: Scene, node: Tree) -> Condition:
    cards = node.get("cards")
    if cards is None:
        return sites.searchable(scene, sites.subject(scene, node))
    held = node.value_of("CARD_STATE") == "held"
    if node.get("forces"):
        scene.warn("You may feel a card played, but are not told who played it.")
    joined = logic.all_of if cards.word("and") else logic.any_of
    return joined(m.HasCard(n) if held else m.CardPlayed(n) for n in things.cards(scene, cards))


_TESTS: dict[str, Callable[[Scene, Tree], Condition]] = {
    "measure": amounts.measure,
    "odds": amounts.bare_odds,
    "turn": amounts.turn,
    "toll": lambda scene, node: amounts.tally(scene, node, m.SELF),
    "found": events.found,
    "naming": events.naming,
    "fight": lambda scene, node: statements.fight(scene, node, None),
    "site": sites.site,
    "raid": sites.raid,
    "siege": sites.siege,
    "card": _card,
    "thing": possessions.thing,
    "attempt": possessions.thing,
}
