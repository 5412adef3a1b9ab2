"""Items given, dropped and taken. Each deed returns what hinders it, or nothing once it is done."""

from turnpost.games.ring import prose
from turnpost.games.ring.meaning import RING
from turnpost.games.ring.state import Character
from turnpost.games.ring.turn.command import plans
from turnpost.games.ring.turn.forces import ring
from turnpost.games.ring.turn.intelligence import spotting
from turnpost.games.ring.turn.news import announce, called
from turnpost.games.ring.turn.tasks import Order
from turnpost.games.ring.turn.world import Turn
from turnpost.games.ring.view import Topic


def part_with(
    turn: Turn, order: Order, items: tuple[str, ...], doers: list[Character], to: str
) -> str:
    """Give the items to a character, or with nobody named, drop them."""
    taker = turn.state.characters.get(to)
    givers = []
    for item in dict.fromkeys(items):
        holders = [one for one in doers if item in one.items and one is not taker]
        near = [one for one in holders if not to or (taker and _can_receive(turn, one, taker))]
        if not near:
            return (
                f"{prose.the(to)} is not there"
                if holders
                else f"nobody addressed has {prose.the(item)}"
            )
        if item == RING and turn.state.worn:
            return "the Ring must first be taken off"
        if item == RING and plans.vowed(turn, near[0], "give", order):
            return "another order forbids it"
        givers.append((item, near[0]))
    for item, giver in givers:
        topic: Topic = "ring" if item == RING else "trade"
        if taker:
            announce(turn, topic, f"{{who}} gave {prose.the(item)} to {{whom}}.", [giver], [taker])
            ring.pass_item(turn, item, giver.items, taker)
        else:
            text = f"{{who}} dropped {prose.the(item)} at {{where}}."
            announce(turn, topic, text, [giver], event="drop" if item == RING else None)
            giver.items.remove(item)
            turn.state.lying.setdefault(giver.hex, []).append(item)
    return ""


def _can_receive(turn: Turn, giver: Character, taker: Character) -> bool:
    """A stranger must be known by name, or the gift would tell who it is."""
    if taker.hex != giver.hex or taker.guard:
        return False
    return taker.side == giver.side or (not taker.hidden and spotting.recognised(turn, taker))


def take(turn: Turn, items: tuple[str, ...], doers: list[Character]) -> str:
    takings = []
    for item in dict.fromkeys(items):
        found = [
            (item, source, one)
            for one in doers
            for source in _within_reach(turn, one, doers)
            if item in source and not (item == RING and turn.state.worn)
        ]
        if not found:
            return f"{prose.the(item)} is not there to be taken"
        takings.append(found[0])
    for item, source, taker in takings:
        _pick_up(turn, item, source, taker)
    return ""


def _within_reach(turn: Turn, taker: Character, doers: list[Character]) -> list[list[str]]:
    """The ground, then prisoners who have been identified, then companions."""
    here = [one for one in turn.characters(taker.hex) if turn.state.master(one) == taker.side]
    here.sort(key=lambda one: (not one.guard, one.name))
    others = [c for c in here if c not in doers and (not c.guard or taker.side in c.named_by)]
    return [turn.state.lying.get(taker.hex, []), *(one.items for one in others)]


def _pick_up(turn: Turn, item: str, source: list[str], taker: Character) -> None:
    ring.pass_item(turn, item, source, taker)
    announce(turn, "ring" if item == RING else "trade", f"{{who}} took {prose.the(item)}.", [taker])


def frisk(turn: Turn, searchers: list[Character]) -> str:
    for searcher in searchers:
        held = [c for c in turn.characters(searcher.hex) if c.guard]
        held = [c for c in held if turn.state.master(c) == searcher.side]
        named = [c for c in held if searcher.side in c.named_by]
        if named and not any(one.items for one in named):
            text = f"{{who}} found nothing on {called(turn, searcher.side, named)}."
            announce(turn, "prisoners", text, [searcher])
        for one in named:
            for item in sorted(one.items):
                _pick_up(turn, item, one.items, searcher)
        if named:
            return ""
    return "there is no identified prisoner to search"
