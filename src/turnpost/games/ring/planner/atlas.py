"""The board as the page needs it: the picture, and what there is to say of each hex."""

from msgspec import Struct

from turnpost.games.ring.board import Board
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.orders import price
from turnpost.games.ring.orders.syntax import words
from turnpost.games.ring.picture import layers, marks, svg
from turnpost.games.ring.view import View


class Cell(Struct):
    title: str
    terrain: str
    cost: int | None  # to enter it
    roped: int | None  # the same, for a party with a rope
    goal: str  # how an order names it, at the price of one word
    known: list[str]  # what the side knows to be there


class Atlas(Struct):
    land: str  # SVG
    labels: str
    box: svg.Box  # the part of the plane that both show
    column: int
    row: int
    corners: tuple[svg.Point, ...]
    cells: dict[Hex, Cell]
    places: dict[str, Hex]
    sighted: list[Hex]  # where others are in sight


def of(board: Board, view: View) -> Atlas:
    found = marks.marks(view, brief=False)
    cells = {
        hex: Cell(
            board.describe(hex),
            board.terrain[hex],
            board.cost(hex),
            board.cost(hex, rope=True),
            _as_goal(board, hex),
            [mark.words for mark in found.get(hex, ())],
        )
        for hex in board.grid.hexes
    }
    places = {name: place.hex for name, place in sorted(board.places.items())}
    land, labels = layers.land_and_labels(board, view)
    sighted = sorted({seen.hex for seen in view.sightings})
    box = svg.extent(board.grid)
    return Atlas(land, labels, box, svg.COLUMN, svg.ROW, svg.CORNERS, cells, places, sighted)


def _as_goal(board: Board, hex: Hex) -> str:
    """A name reads better than a number, but one of two words would cost more."""
    place = board.place_at.get(hex)
    return place.name if place and price.count(words.split(place.name)) == 1 else hex
