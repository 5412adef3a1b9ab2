"""A few orders that a side could give now. They show the language, and are no advice."""

from collections.abc import Iterator

from turnpost.games.ring.hexes import Hex, distance
from turnpost.games.ring.rules import CRACK, DARK, FELLOWSHIP, SARUMAN, SAURON, Rules
from turnpost.games.ring.view import Character, View

_GOALS = {
    FELLOWSHIP: ("Lorien", "Rauros", "Minas Tirith", "Crack of Doom"),
    SAURON: ("Black Gate", "Dead Marshes", "Rauros", "Osgiliath"),
    SARUMAN: ("Fangorn", "Rauros", "Gap of Rohan"),
}
_FRONTS = {
    FELLOWSHIP: ("Minas Tirith", "Helm's Deep"),
    SAURON: ("Osgiliath", "Minas Tirith", "Dol Amroth"),
    SARUMAN: ("Helm's Deep", "Edoras"),
}


def examples(rules: Rules, view: View) -> Iterator[str]:
    side = view.side

    def may_order(name: str) -> bool:
        return view.prompt is None or name in view.prompt.forces

    mobile = (one for one in view.characters if not rules.characters[one.name].stays)
    free = [one for one in mobile if not one.captive and may_order(one.name)]
    walkers = sorted((one for one in free if one.race != "Nazgul"), key=lambda c: bool(c.follows))
    if walkers:
        yield _for_a_walker(rules, view, walkers[0])
    if armies := [army for army in view.armies if not army.confined and may_order(army.label)]:
        army = max(armies, key=lambda army: army.strength)
        yield f"{army.label}: March to {_elsewhere(rules, _FRONTS[side], army.hex)}"
    if fliers := [one for one in free if one.race == "Nazgul" and not (one.follows or one.items)]:
        yield f"{fliers[0].name}: Fly to {_elsewhere(rules, _GOALS[side], fliers[0].hex)}"
    if not view.prompt:
        yield from [f"{one.name}: Escape" for one in view.characters if one.captive][:1]
        yield from _for_the_side(rules, view, walkers)


def _for_a_walker(rules: Rules, view: View, one: Character) -> str:
    goal = _elsewhere(rules, _GOALS[view.side], one.hex)
    if view.prompt:
        return f"{one.name}: Scout to {goal}"
    if view.side in DARK:
        return f"{one.name}: Scout to {goal}, then Ambush any Hobbits"
    return f"{one.name}: Scout to {goal}; if Orcs are spotted, Flee north"


def _for_the_side(rules: Rules, view: View, walkers: list[Character]) -> Iterator[str]:
    nazgul = any(one.race == "Nazgul" and not one.captive for one in view.characters)
    if view.search and (nazgul or view.search.searchers == "Orcs"):
        yield f"Search {view.search.regions[0]}"
    for card in view.cards:
        printed = rules.cards[card.number]
        if not card.playable or printed.at or printed.needs:
            continue
        if printed.effect == "item" and walkers:
            yield f"Play card {card.number} on {walkers[0].name}"
            break
        if printed.effect in ("muster", "draw"):
            yield f"Play card {card.number}"
            break
    if walkers:
        yield f"Interrupt if {walkers[0].name} is attacked"
    if rules.house_board:
        yield f"Rumor: {'Saruman' if view.side == FELLOWSHIP else 'Aragorn'} is in Dunland"


def _elsewhere(rules: Rules, places: tuple[str, ...], hex: Hex) -> str:
    """The nearest of the places that is not this hex."""
    known = [place for place in places if place in rules.board.places]
    others = [place for place in known if rules.hex_of(place) != hex] or [CRACK]
    return min(others, key=lambda place: distance(hex, rules.hex_of(place)))
