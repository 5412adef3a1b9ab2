"""Conditions about the Ring, items, cards and prisoners, and who has them."""

from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import RING, SELF, Area, Condition, Pick
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.sense.conditions import logic, sites
from turnpost.games.ring.orders.sense.nouns import kinds, picks, things
from turnpost.games.ring.orders.sense.scene import Scene
from turnpost.games.ring.orders.syntax.tree import Tree
from turnpost.games.ring.orders.unions import changed
from turnpost.games.ring.rules import FELLOWSHIP

_OF_THE_RING: dict[str, m.Event] = {
    "don": "wear",
    "wear": "wear",
    "unwear": "unwear",
    "drop": "drop",
    "seize": "seize",
    "take": "take",
    "find": "take",
    "capture": "take",
}


def is_about_things(act: Tree, event: str) -> bool:
    thing = act.get("things")
    if act.get("cards") or (thing and (thing.get("ITEM") or event in (*_OF_THE_RING, "hold"))):
        return True
    return event in ("don", "unwear", "seize") and not act.get("forces", "area")


def act(scene: Scene, node: Tree, event: str, who: Pick, area: Area | None) -> Condition:
    cards, named, has = node.get("cards"), node.get("things"), event in ("hold", "take")
    if has and named and named.word("it") and scene.cards and not scene.item:
        return m.HasCard(scene.cards)
    if event in ("spot", "meet") and named and named.values("ITEM") == [RING]:
        return _lying(scene, who, area)
    if event == "hold" and named and who == SELF and scene.speaks_as_player(node) and not area:
        cards_of = {card.name: card.numbers for card in scene.rules.deck.events}
        if (numbers := cards_of.get(named.value_of("ITEM"))) and not named.children[1:]:
            scene.cards = numbers
            return m.HasCard(numbers)
    if has and cards and who == SELF and not area:
        joined = logic.any_of if cards.word("or") else logic.all_of
        return joined(m.HasCard(numbers) for numbers in things.cards(scene, cards))
    if event == "lose" and named and who.whose == "own" and not area:
        return logic.any_of(m.Not(carrying(who, item)) for item in things.items(scene, named))
    if cards or node.word("by") or not (has or event in _OF_THE_RING):
        raise Refusal(f'"{scene.typed(node)}" is nothing that a condition can speak of.')
    items = things.items(scene, named, "" if event == "hold" else RING) if named else (RING,)
    if event == "hold" or (has and items != (RING,)):
        if area and who == SELF:
            scene.riders.append(m.At(SELF, area))
        elif area:
            who = picks.placed(who, area)
        who = kinds.veiled(scene, who, everyone=False)
        joined = logic.any_of if named and named.word("or") else logic.all_of
        return joined(carrying(who, item) for item in items)
    if event == "wear" and items == (RING,) and who.whose == "own" and not area:
        return m.Is(who, "wearing")
    return _of_the_ring(scene, items, event, who, area)


def thing(scene: Scene, node: Tree) -> Condition:
    """For the rules `thing` and `attempt`: "the Ring is dropped"."""
    where, by = node.get("where"), node.get("forces")
    area = picks.where(scene, where) if where else None
    who = picks.forces(scene, by, "actor") if by else None
    event = node.value_of("DO", "DOES", "DONE") or "seize"
    placed = node.get("area") or (
        where and len(node.all("ITEM", "AUX", '"not')) + 1 == len(node.children)
    )
    if placed and area != Area(around=SELF):
        return _ring_at(scene, node, area)
    seen = placed or node.word("lying", "spotted", "present") or event == "spot"
    if node.value_of("ITEM") == RING and (seen or event == "find"):
        finder = picks.forces(scene, by, "own") if by else None
        lies = _lying(scene, finder, area)
        if seen:
            return lies
        captive = [m.Is(Pick(prisoner=True), "bearing")] * (scene.view.side != FELLOWSHIP)
        return logic.any_of([lies, *captive, _of_the_ring(scene, (RING,), event, finder, area)])
    if node.value_of("ITEM") == RING and event == "wear" and not who:
        return _worn(scene, area)
    return _of_the_ring(scene, (node.value_of("ITEM") or RING,), event, who, area)


def _worn(scene: Scene, area: Area | None) -> Condition:
    """The Fellowship knows whether its bearer has it on. Others learn only of its putting on."""
    scene.item = RING
    if scene.view.side == FELLOWSHIP:
        bearer = Pick(bearer=True)
        return m.Is(picks.placed(bearer, area) if area else bearer, "wearing")
    return m.Happens("wear", area=area)


def _ring_at(scene: Scene, node: Tree, area: Area | None) -> Condition:
    """ "The Ring reaches Mordor" is said of its bearer."""
    if node.value_of("ITEM") != RING or scene.view.side != FELLOWSHIP:
        raise Refusal('What is carried is not seen. Ask who has it: "if Shagrat has the Ring".')
    event = node.value_of("DO", "DOES", "DONE") or "reach"
    if event not in ("reach", "enter", "leave"):
        raise Refusal(f'"{scene.typed(node)}" is nothing that a condition can speak of.')
    return sites.act(scene, node, event, Pick(bearer=True), area)


def _lying(scene: Scene, finder: Pick | None, area: Area | None) -> Condition:
    scene.item = RING
    scene.warn("The Ring is seen only where it lies dropped, and only by a character in that hex.")
    beside = finder or (SELF if scene.who and not (scene.flies or area) else Pick())
    if area and area.around and not area.radius:
        return m.RingLies(area.around)
    if area and area.around:
        raise Refusal('The Ring cannot be seen from another hex. Write "if the Ring is here".')
    return m.RingLies(picks.placed(beside, area) if area else beside)


def laden(scene: Scene, node: Tree, who: Pick) -> Condition:
    if node.get("ITEM", '"it'):
        return carrying(who, things.items(scene, node)[0])
    return guarding(Pick(prisoner=True, races=tuple(r.name for r in node.values("RACE"))), who)


def guarding(held: Pick, guard: Pick) -> Condition:
    if held == Pick(prisoner=True):
        return m.Is(guard, "guarding")
    return m.Present(changed(held, whose="own", form="any", prisoner=True), guard)


def carrying(who: Pick, item: str) -> Condition:
    return m.Is(who, "bearing") if item == RING else m.Carries(who, item)


def _of_the_ring(
    scene: Scene, items: tuple[str, ...], verb: str, who: Pick | None, area: Area | None
) -> Condition:
    if items != (RING,):
        raise Refusal(f'Of other items, ask only who has them: "if Sam has {items[-1]}".')
    if verb not in _OF_THE_RING:
        raise Refusal("A condition can ask whether the Ring is worn, dropped, taken or seized.")
    scene.item, event = RING, _OF_THE_RING[verb]
    who = None if who == Pick("enemy") else who  # "anyone"
    if who and who.whose == "enemy" and event == "wear":
        scene.warn("You may learn that the Ring is put on, but not by whom.")
        who = None
    return m.Happens(event, kinds.veiled(scene, who, everyone=False) if who else None, None, area)
