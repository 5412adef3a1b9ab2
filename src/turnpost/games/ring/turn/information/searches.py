"""The dark sides search the regions on the search card (6.3)."""

from collections import Counter

from turnpost.games.contract import GM
from turnpost.games.ring import figures, ratings
from turnpost.games.ring.events import Event, Why
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.rules import CRACK, DARK, SAURON
from turnpost.games.ring.state import Character, Fact
from turnpost.games.ring.turn.forces import prisoners
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge import spotting, visibility
from turnpost.games.ring.turn.news import record
from turnpost.games.ring.turn.position import Position
from turnpost.games.ring.view import Sighting


def search(turn: Turn) -> None:
    card = turn.rules.deck.searches[turn.state.search]
    claims: dict[Hex, dict[str, list[Character]]] = {}
    handicap = dict(enumerate(turn.rules.tables.early_searches, 1)).get(turn.state.turn, 0)
    for side in DARK:
        turn.state.sides[side].found = []
        results = []
        for region in sorted(turn.intents.searches[side]):
            stacks = {} if turn.effects.veiled else _stacks(turn, side, region)
            if not stacks:
                results.append(Event("found nobody", name=region))
            for hex, stack in stacks.items():
                caught = _caught(turn, side, stack, turn.effects.hunt[side] - handicap)
                results.append(_find(turn, side, hex, stack, caught))
                if card.searchers == "Orcs":
                    claims.setdefault(hex, {})[side] = caught
        for result in results:
            record(turn, result, side)
        if results:
            record(turn, Event("searches", side=side, parts=tuple(results)), GM)
    for hex, rivals in sorted(claims.items()):
        for side in turn.dice.shuffle(f"claim/{hex}", rivals):
            if taken := [one for one in rivals[side] if _can_be_taken(turn, side, one)]:
                orcs = "Eye Orcs" if side == SAURON else "Hand Orcs"
                prisoners.capture(turn, taken, turn.raise_army(side, hex, {orcs: 1}), search=True)


def why_not(turn: Position, side: str) -> Why | None:
    """Why the side cannot search at all this turn."""
    if side not in DARK:
        return Why("only the dark search")
    if turn.rules.deck.searches[turn.state.search].searchers == "Nazgul":
        own = (one for one in turn.state.characters.values() if one.side == side and not one.guard)
        if not any(ratings.race(turn.rules, one) == "Nazgul" for one in own):
            return Why("needs a Nazgul")
    return None


def _stacks(turn: Position, side: str, region: str) -> dict[Hex, list[Character]]:
    stacks = {}
    for hex in sorted(turn.at.keys() & turn.board.regions[region]):
        if stack := [one for one in turn.characters(hex) if turn.state.master(one) != side]:
            stacks[hex] = stack
    return stacks


def _caught(turn: Position, side: str, stack: list[Character], bonus: int) -> list[Character]:
    """Those whom the roll catches. The dice go by race and place, so no roll hangs on a name."""
    chances, caught = turn.rules.tables.chances, []
    numbers: Counter[str] = Counter()
    for one in sorted(stack, key=lambda one: one.name):
        race = spotting.apparent_race(turn, one)
        numbers[race] += 1
        chance = chances["search_hobbit" if race == "Hobbit" else "search"]
        chance += bonus - chances["search_cloak"] * spotting.cloaked(turn, one)
        if turn.dice.roll(f"search/{side}/{one.hex}/{race}/{numbers[race]}") <= chance:
            caught.append(one)
    return caught


def _find(
    turn: Position, side: str, hex: Hex, stack: list[Character], caught: list[Character]
) -> Event:
    known = turn.state.sides[side]
    races = Counter(spotting.apparent_race(turn, one) for one in caught)
    found = [
        Sighting(hex, "characters", race, turn.state.turn, several=number > 1)
        for race, number in sorted(races.items())
    ] or [Sighting(hex, "characters", "", turn.state.turn)]
    known.found += found
    visibility.remember(turn, side, found)
    seen = tuple(figures.sighted_figure(turn.rules, sighting) for sighting in found)
    known.facts.append(Fact("find", hex, whom=seen))
    for one in stack:
        one.exposed = True
    if hex == turn.rules.hex_of(CRACK) and known.crack == "closed":
        known.crack = "open"
    return Event("found", hex, seen=tuple(found))


def _can_be_taken(turn: Position, side: str, one: Character) -> bool:
    """Orcs take nobody who is of a dark side, with an army, or in another side's citadel."""
    citadel = turn.state.citadels.get(turn.citadel(one.hex))
    walled = citadel is not None and citadel.holder != side
    guarded = walled or any(army.side == one.side for army in turn.armies(one.hex))
    spared = one.side in DARK or one.released_by == side
    return not (spared or one.guard or guarded or turn.state.wearing(one))
