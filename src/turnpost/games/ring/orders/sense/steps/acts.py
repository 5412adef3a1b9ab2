"""What a side does by itself: playing cards and searching."""

from itertools import pairwise

from msgspec.structs import replace

from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import Area, Pick
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.sense.nouns import kinds, picks, places, things
from turnpost.games.ring.orders.sense.scene import Plan, Scene
from turnpost.games.ring.orders.syntax.tree import Tree
from turnpost.games.ring.rules import FELLOWSHIP, SAURON

_MORDOR = "Mordor"


def play(scene: Scene, node: Tree, plan: Plan) -> None:
    for word in node.all('"play', '"played'):
        scene.charge("free", word)
    groups: list[list[Tree]] = []
    for child in node.all("cards", '"it', "target"):
        groups += [[]] * (child.name != "target")
        groups[-1] = [*groups[-1], child]
    for cards, *targets in groups:
        scene.charge("free", cards)
        if cards.word("or"):
            raise Refusal("Say which card to play, or play it by its name.")
        named = things.cards(scene, cards) if cards.children else [scene.cards]
        if all(scene.rules.cards[n].effect == "mind_battle" for one in named for n in one):
            targets = [target for target in targets if not _is_sauron(target)]
        on, at = _targets(scene, targets)
        if cards.name == '"it' and not scene.cards:
            raise Refusal('"It" has nothing to stand for here. Name the card.')
        for numbers in named:
            if on and on.names and on.area and scene.rules.cards[numbers[0]].at and not at:
                on, at = replace(on, area=None), on.area
            scene.charge("card", cards._replace(end=cards.start))
            plan.append(m.Play(numbers, on or addressed(scene, numbers[0]), at))


def _is_sauron(target: Tree) -> bool:
    """ "Mind Battle against Sauron" only says what the card does."""
    return [leaf.value for leaf in target.leaves()] == [None, SAURON]


def addressed(scene: Scene, card: int) -> Pick | None:
    """In "Sam: play Sting", the card is played on Sam."""
    who, wanted = scene.who, scene.rules.cards[card].on
    if not who or who.others or who.names[1:] or wanted in ("", "enemy"):
        return None
    if wanted == "army":
        return who if kinds.form_of(scene, who) == "armies" else None
    return (
        replace(who, area=None) if who.names and kinds.form_of(scene, who) == "characters" else None
    )


def _targets(scene: Scene, targets: list[Tree]) -> tuple[Pick | None, Area | None]:
    forces = [picks.forces(scene, f, "own") for target in targets for f in target.all("force")]
    areas = [places.area(scene, target) for target in targets if not target.get("force")]
    if forces[1:] or areas[1:]:
        raise Refusal("A card is played on one force, or at one place.")
    return next(iter(forces), None), next(iter(areas), None)


def discard(scene: Scene, node: Tree, plan: Plan) -> None:
    plan.append(m.Discard(things.one_each(scene, node.one("cards"))))


def search(scene: Scene, node: Tree, plan: Plan) -> None:
    if scene.view.side == FELLOWSHIP:
        raise Refusal('Only Sauron and Saruman search. Your characters can "Scout".')
    card = scene.view.search
    on_card = card.regions if card and not scene.view.blank else None
    regions: list[str] = []
    sites = [name for each in node.all("area") for name in places.area(scene, each).names]
    area = Area(tuple(sites)) if sites else None
    if node.word("it", "there") and not (area := scene.place):
        raise Refusal(f'"{scene.typed(node)}" names no region.')
    for name in area.names if area else ():
        members = scene.rules.board.groups.get(name, ())
        regions += (
            [r for r in members if on_card and r in on_card]
            or members
            or [places.region(scene, name, "A search is of")]
        )
    if not regions and not card:
        scene.warn("Each region on the search card is paid for, once a game is running.")
    if scene.who and not scene.conditioned:
        scene.warn("The search card says who searches. No force of yours is moved by it.")
    _warn_of_search(scene, node)
    for words in node.all('"search', '"searched', '"everywhere', "area"):
        scene.charge("free", words)
    for region in dict.fromkeys(regions) or (card.regions if card else ()):
        scene.charge(
            "search_mordor" if region == _MORDOR else "search", node._replace(end=node.start)
        )
    plan.append(m.Search(tuple(dict.fromkeys(regions))))


def _warn_of_search(scene: Scene, node: Tree) -> None:
    """The card says who searches, and they find whoever is there."""
    card = scene.view.search
    for word, noun in pairwise(node.all('"using', '"for', "RACE", "ITEM", '"ringbearer')):
        if word.name == '"for':
            scene.warn(
                f'A search finds whoever is there: "{scene.typed(noun)}" does not narrow it.'
            )
        elif word.name == '"using':
            now = f" This turn it is {card.searchers}." if card else ""
            scene.warn(f'"{scene.typed(noun)}" is ignored: the search card says who searches.{now}')
    if any(scene.typed(word).lower() == "or" for word in node.find('"or')):
        scene.warn("Each of these regions is paid for, and searched if it is on the card.")
