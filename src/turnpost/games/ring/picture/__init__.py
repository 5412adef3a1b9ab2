"""The maps in a player's letters, drawn from the board and a view and nothing else."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from turnpost.games.contract import GM
from turnpost.games.ring.board import Board
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.picture import (
    cards,
    forces,
    frame,
    lookup,
    marks,
    names,
    svg,
    symbols,
    terrain,
    windows,
)
from turnpost.games.ring.picture.layout import Layout
from turnpost.games.ring.picture.marks import Mark, Tracks, Trail
from turnpost.games.ring.picture.svg import BOARD, Box, Piece, centre
from turnpost.games.ring.view import View

_LETTERS = {1: 15, 2: 11}  # the size of lettering, by zoom
_LARGEST_CLOSE_UP = 20 * svg.COLUMN
_COMPASS = Piece(Box(90, 1290, 140, 150), symbols.put(symbols.COMPASS, 70, 85, 130))


def pictures(board: Board, view: View, tracks: Tracks | None = None) -> dict[str, str]:
    """SVG by name: `map` and its close-ups, or, given tracks, only their `forecast`.

    A track is the hexes that a force will cross, under its label or its characters' names.
    """
    if tracks is not None:
        trails = marks.forecasts(view, tracks)
        hexes = [hex for trail in trails for hex in trail.shown]
        return {"forecast": _about(board, view, "Forecast", hexes, trails)} if hexes else {}
    trails = marks.trails(view)
    if view.prompt and view.prompt.hexes:
        return {"map": _about(board, view, "Interrupt", view.prompt.hexes, trails)}
    extent = _extent(board, view)
    drawn = {"map": _sheet(board, view, "Middle-earth", extent, 1, trails)}
    if not view.prompt:
        for number, (hex, window) in enumerate(windows.areas_of_action(view), 1):
            title = (
                board.place_at[hex].name if hex in board.place_at else board.region.get(hex, hex)
            )
            drawn[f"close-up-{number}"] = _sheet(board, view, title, window, 2, trails)
    return drawn


def whole_map(board: Board, view: View) -> str:
    return _sheet(board, view, "Middle-earth", BOARD, 1, marks.trails(view))


def close_up(board: Board, view: View, place: str) -> str:
    """Round a hex, a place, a region or one of the view's forces."""
    title, hexes = lookup.find(board, view, place)
    window = windows.holding(map(centre, hexes), windows.CLOSE_UP, svg.ROW)
    zoom = 2 if max(window.width, window.height) <= _LARGEST_CLOSE_UP else 1
    return _sheet(board, view, title, window, zoom, marks.trails(view))


def _extent(board: Board, view: View) -> Box:
    """The whole board for the first report and the GM; later, as much as there is news of."""
    points = [centre(hex) for hex in marks.marks(view, brief=True)]
    points += [centre(hex) for trail in marks.trails(view) for hex in trail.shown]
    for region in marks.rumors(view):
        points += names.heartland(board, region, BOARD)[:1]
    if view.turn <= 1 or view.side == GM or not points:
        return BOARD
    return windows.holding(points, windows.OVERVIEW, margin=4 * svg.ROW)


def _about(board: Board, view: View, title: str, hexes: Sequence[Hex], trails: list[Trail]) -> str:
    """A picture of one matter, which rumors would only clutter."""
    window = windows.holding(map(centre, hexes), windows.CLOSE_UP)
    zoom = 2 if max(window.width, window.height) <= _LARGEST_CLOSE_UP else 1
    return _sheet(board, replace(view, rumored=()), title, window, zoom, trails)


def _rumors(board: Board, view: View, layout: Layout, size: int) -> list[Piece]:
    return [
        piece
        for region, mark in marks.rumors(view).items()
        for piece in cards.rumor(layout, mark, names.heartland(board, region, layout.window), size)
    ]


def _sheet(
    board: Board, view: View, title: str, window: Box, zoom: int, trails: list[Trail]
) -> str:
    """One whole picture. What matters most is given room first."""
    layout, size = Layout(window), _LETTERS[zoom]
    inside = window.grown(-10)
    everywhere = marks.marks(view, brief=zoom == 1)
    found = {hex: here for hex, here in everywhere.items() if inside.holds(centre(hex))}
    trails = [trail for trail in trails if any(inside.holds(centre(hex)) for hex in trail.shown)]
    alarms = [forces.highlight(hex) for hex in (view.prompt.hexes if view.prompt else ())]
    for alarm in alarms:
        layout.take(alarm.box)
    tracks = [forces.track(layout, trail) for trail in trails]
    markers = forces.sites(board, layout, found) + forces.markers(board, layout, found)
    # The name of an occupied place heads its card, and needs no other label.
    headings = marks.headings(board, view.citadels)
    # At the very edge there is no room for a name beside its place, and further off it would lie.
    headings = {hex: one for hex, one in headings.items() if inside.holds(centre(hex))}
    headed = {
        hex: [headings.pop(hex), *here] if hex in headings and here[0].tone == "fact" else here
        for hex, here in found.items()
    }
    places = names.places(layout, size, headings)
    leaders, labels = cards.cards(layout, headed, size)
    rumors = _rumors(board, view, layout, size)
    lands = names.lands(board, layout, size)

    key = _key(found, trails, bool(rumors), bool(alarms)) | (frame.BOARD_KEY if zoom == 1 else {})
    sheet, border = frame.frame(window, title, _note(view), key, size + 3 if zoom == 1 else size)

    land = [*terrain.ground(board, window, zoom), *([_COMPASS] if zoom == 1 else [])]
    over = [*alarms, *tracks, *leaders, *lands, *places, *markers, *labels, *rumors]
    return svg.collage([*land, *over, *border], sheet, zoom)


def _note(view: View) -> str:
    when = f"in turn {view.turn}" if view.prompt else f"as turn {view.turn} opens"
    whose = "The truth" if view.side == GM else view.side.title()
    return f"{whose}, {'at the end' if view.outcome else when}"


def _key(
    found: Mapping[Hex, list[Mark]], trails: list[Trail], rumors: bool, alarms: bool
) -> dict[str, str]:
    """The legend's entries for what this picture shows, the reader's own forces first."""
    shown = {mark.key: mark.symbol for here in found.values() for mark in here}
    key = dict(sorted(shown.items(), key=lambda entry: (not entry[0].startswith("Your"), entry[0])))
    for trail in trails:
        name = "Flight" if trail.flown else "If nothing intervenes" if trail.forecast else "Track"
        key.setdefault(name, forces.arrow([(-9, 0), (8 if trail.forecast else 19, 0)], trail))
    if rumors:
        key["Rumor"] = symbols.RUMOR
    if alarms:
        key["Where it happened"] = symbols.put(forces.ALARM, 0, 0, 7)
    return key
