"""The news that a reader must not miss, picked out to go first.

A piece of news is stored as a topic and a sentence, which a replay must give again to the letter.
So its weight is told here, from its words.
"""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from turnpost.games.ring.board import Board
from turnpost.games.ring.view import News

# The gravest first. Captures and escapes share a rank, so that they stay in the order of events.
_RANKS: tuple[dict[str, str], ...] = (
    {"combat": r" slew | is dead\.", "ruling": r" is no more\."},
    {"prisoners": r" fell prisoner | escaped | went free| released "},
    {"siege": r" has fallen "},
    {"combat": r" destroyed | overran "},
)


def pick(board: Board, news: Sequence[News]) -> tuple[News, ...]:
    """Deaths, then captures and escapes, then citadels taken and armies destroyed."""
    return tuple(
        _placed(board, item)
        for rank in _RANKS
        for item in news
        if item.topic in rank and re.search(rank[item.topic], item.text)
    )


def _placed(board: Board, item: News) -> News:
    """Out of the story of its battle, a sentence has to say where that was."""
    if item.topic != "combat" or not item.hex or item.hex in item.text:
        return item
    return replace(item, text=f"{item.text.removesuffix('.')} at {board.describe(item.hex)}.")
