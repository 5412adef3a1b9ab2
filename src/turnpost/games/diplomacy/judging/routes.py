"""Convoy routes and distances."""

from collections.abc import Iterable, Iterator, Mapping, Set

from turnpost.games.diplomacy.board import Board


def linked(board: Board, start: str, end: str, fleets: Set[str]) -> bool:
    """Whether fleets in these spaces could carry an army between two spaces."""
    if start in fleets or end in fleets:  # on coasts that convoy, but no part of this one
        fleets = fleets - {start, end}
    fresh = {sea for sea in board.by_water[start] if sea in fleets}
    seen = set(fresh)
    while fresh:
        reached = set().union(*(board.by_water[sea] for sea in fresh))
        if end in reached:
            return True
        fresh = (reached & fleets) - seen
        seen |= fresh
    return False


def routes(board: Board, start: str, end: str, fleets: Set[str]) -> Iterator[tuple[str, ...]]:
    """Every chain of these fleets between two spaces that has no fleet to spare."""
    beside, fleets = board.by_water[start], fleets - {start, end}
    for sea in sorted(beside & fleets):
        further = fleets - beside
        if end in board.by_water[sea]:
            yield (sea,)
        elif linked(board, sea, end, further):
            yield from ((sea, *rest) for rest in routes(board, sea, end, further))


def distances(borders: Mapping[str, Set[str]], starts: Iterable[str]) -> dict[str, int]:
    """The fewest moves from any of the starts to each place that can be reached."""
    found = dict.fromkeys(starts, 0)
    queue = list(found)
    for here in queue:
        for there in borders[here]:
            if there not in found:
                found[there] = found[here] + 1
                queue.append(there)
    return found
