"""The whole board in two layers, for a page that can zoom in and can hide the labels."""

from turnpost.games.ring.board import Board
from turnpost.games.ring.picture import cards, forces, marks, names, svg, terrain, windows
from turnpost.games.ring.picture.layout import Layout
from turnpost.games.ring.view import View

_LETTERS = 11


def land_and_labels(board: Board, view: View) -> tuple[str, str]:
    whole = svg.extent(board.grid)
    layout, found = Layout(whole), marks.marks(view, brief=True)
    layout.keep_clear(windows.round_about(board.grid, windows.active(view)))
    markers = forces.sites(board, layout, found) + forces.markers(board, layout, found)
    headings = marks.headings(board, view.citadels)
    places, unnamed = names.places(board, layout, _LETTERS, headings)
    found |= {hex: [headings[hex], *found.get(hex, ())] for hex in unnamed}
    leaders, labels, _ = cards.cards(layout, found, _LETTERS, near_only=False)
    for region, mark in marks.rumors(view).items():
        labels += cards.rumor(layout, mark, names.heartland(board, region, whole), _LETTERS)
    labels += names.lands(board, layout, _LETTERS)
    land = [*terrain.ground(board, whole, 1), *places, *markers]
    return svg.collage(land, whole, 1), svg.collage([*leaders, *labels, *markers], whole, 1)
