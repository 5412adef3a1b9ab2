"""Items given, dropped and taken."""

from turnpost.games.ring.events import Event, Why
from turnpost.games.ring.meaning import RING
from turnpost.games.ring.state import Character
from turnpost.games.ring.turn.forces import ring
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge import spotting
from turnpost.games.ring.turn.news import announce, group, tell, witness
from turnpost.games.ring.turn.position import Position


def part_with(
    turn: Turn, items: tuple[str, ...], doers: list[Character], to: str, vowed: list[Character]
) -> Why | None:
    """Give the items to a character, or with nobody named, drop them.

    Those who are `vowed` may not part with the Ring.
    """
    taker = turn.state.characters.get(to)
    givers = []
    for item in dict.fromkeys(items):
        holders = [one for one in doers if item in one.items and one is not taker]
        near = [one for one in holders if not to or (taker and _can_receive(turn, one, taker))]
        if not holders and taker in doers and item in taker.items:
            return Why("item held", item)
        if not near:
            return Why("taker absent", to) if holders else Why("item not held", item)
        if item == RING and turn.state.worn:
            return Why("still worn")
        if item == RING and near[0] in vowed:
            return Why("forbidden")
        givers.append((item, near[0]))
    for item, giver in givers:
        if taker:
            announce(turn, Event("gave", items=(item,)), [giver], [taker])
            ring.pass_item(turn, item, giver.items, taker)
        else:
            announce(turn, Event("dropped", items=(item,)), [giver])
            if item == RING:
                witness(turn, "drop", [giver])
            giver.items.remove(item)
            turn.state.lying.setdefault(giver.hex, []).append(item)
    return None


def _can_receive(turn: Position, giver: Character, taker: Character) -> bool:
    """A stranger must be known by name, or the gift would tell who it is."""
    if taker.hex != giver.hex or taker.guard:
        return False
    return taker.side == giver.side or (not taker.hidden and spotting.recognised(turn, taker))


def take(turn: Turn, items: tuple[str, ...], doers: list[Character]) -> Why | None:
    takings = []
    for item in dict.fromkeys(items):
        found = [
            (item, source, one)
            for one in doers
            for source in _within_reach(turn, one, doers)
            if item in source
        ]
        if not found:
            held = any(item in one.items for one in doers)
            return Why("item held" if held else "item absent", item)
        if item == RING and turn.state.worn:
            return Why("still worn")
        takings.append(found[0])
    for item, source, taker in takings:
        _pick_up(turn, item, source, taker)
    return None


def _within_reach(turn: Position, taker: Character, doers: list[Character]) -> list[list[str]]:
    """The ground, then prisoners who have been identified, then companions."""
    here = [one for one in turn.characters(taker.hex) if turn.state.master(one) == taker.side]
    here.sort(key=lambda one: (not one.guard, one.name))
    others = [c for c in here if c not in doers and (not c.guard or taker.side in c.named_by)]
    return [turn.state.lying.get(taker.hex, []), *(one.items for one in others)]


def _pick_up(turn: Turn, item: str, source: list[str], taker: Character) -> None:
    ring.pass_item(turn, item, source, taker)
    announce(turn, Event("took", items=(item,)), [taker])


def frisk(turn: Turn, searchers: list[Character]) -> Why | None:
    for searcher in searchers:
        held = [c for c in turn.characters(searcher.hex) if c.guard]
        held = [c for c in held if turn.state.master(c) == searcher.side]
        named = [c for c in held if searcher.side in c.named_by]
        if named and not any(one.items for one in named):
            event = Event("found nothing", searcher.hex, whom=group(turn, searcher.side, named))
            tell(turn, searcher.side, event, [searcher])
        for one in named:
            for item in sorted(one.items):
                _pick_up(turn, item, one.items, searcher)
        if named:
            return None
    return Why("none identified")
