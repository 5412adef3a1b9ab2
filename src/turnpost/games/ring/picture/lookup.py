"""What a player means by the words after MAP."""

from difflib import get_close_matches

from turnpost.errors import TurnpostError
from turnpost.games.ring.board import Board
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.view import View
from turnpost.text import fold, listed

Found = tuple[str, frozenset[Hex]]


def find(board: Board, view: View, words: str) -> Found:
    """A title, and the hexes to show. Only a force that the view places can be found."""
    wanted = _key(words).removeprefix("hex ").removeprefix("army ")
    if wanted in board.grid:
        return board.describe(wanted), frozenset([wanted])
    if wanted.isdigit():
        raise TurnpostError(
            f"There is no hex {wanted}. They run from 0101 to {board.grid.hexes[-1]}."
        )
    known = _names(board, view)
    if wanted in known:
        return known[wanted]
    begun = {found for key, found in known.items() if wanted and key.startswith(wanted)}
    if len(begun) == 1:
        return begun.pop()
    close = begun or {known[key] for key in get_close_matches(wanted, known, cutoff=0.7)}
    hint = "Name a hex, a place, a region or one of your forces."
    if close:
        hint = f"Did you mean {listed(sorted({title for title, _ in close})[:5], 'or')}?"
    raise TurnpostError(f'"{words}" is not on your map. {hint}')


def _names(board: Board, view: View) -> dict[str, Found]:
    stands = {name: seen.hex for seen in view.sightings for name in seen.names}
    stands |= {one.name: one.hex for one in view.characters}
    stands |= {army.label: army.hex for army in view.armies}
    if view.ring:
        stands["The Ring"] = view.ring.hex
    known = {_key(name): (name, frozenset([hex])) for name, hex in stands.items()}
    for name in (*board.rivers, *board.regions, *board.places, *board.aliases):
        known[_key(name)] = board.aliases.get(name, name), board.goal(name)
    return known


def _key(name: str) -> str:
    return fold(name).removeprefix("the ")
