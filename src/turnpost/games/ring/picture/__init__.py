"""The maps in a player's letters, drawn from the board and a view and nothing else."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from turnpost.games.contract import GM
from turnpost.games.ring.board import Board
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.picture import lookup, marks, names, sheet, windows
from turnpost.games.ring.picture.marks import Tracks, Trail
from turnpost.games.ring.picture.svg import ROW, Box, centre, extent
from turnpost.games.ring.view import View


def pictures(board: Board, view: View, tracks: Tracks | None = None) -> dict[str, str]:
    """SVG by name: `map` and its close-ups, or, given tracks, only their `forecast`s.

    A track is the hexes that a force will cross, under its label or its characters' names.
    """
    if tracks is not None:
        return dict(_forecasts(board, view, marks.forecasts(view, tracks)))
    trails = marks.trails(view)
    if view.prompt and (hexes := list(view.prompt.hexes)):
        window = windows.holding(board.grid, map(centre, hexes), windows.CLOSE_UP)
        return {"map": _about(board, view, "Interrupt", window, trails, hexes)}
    drawn = {"map": _overview(board, view, _in_the_news(board, view))}
    if not view.prompt and view.side != GM:
        for number, (hex, window) in enumerate(windows.areas_of_action(board.grid, view), 1):
            place = board.place_at.get(hex)
            title = place.name if place else board.region.get(hex, hex)
            focus = _active_in(window, view)
            drawn[f"close-up-{number}"] = sheet.draw(board, view, title, window, trails, focus)
    return drawn


def whole_map(board: Board, view: View) -> str:
    return _overview(board, view, extent(board.grid))


def close_up(board: Board, view: View, place: str) -> str:
    """Round a hex, a place, a region or one of the view's forces."""
    title, hexes = lookup.find(board, view, place)
    window = windows.holding(board.grid, map(centre, hexes), windows.CLOSE_UP, ROW)
    focus = dict.fromkeys([*(hexes if len(hexes) == 1 else ()), *_active_in(window, view)])
    return sheet.draw(board, view, title, window, marks.trails(view), list(focus))


def _forecasts(board: Board, view: View, trails: list[Trail]) -> Iterator[tuple[str, str]]:
    parts = windows.of_forecasts(board.grid, trails)
    for number, (held, window) in enumerate(parts, 1):
        name = "forecast" if number == 1 else f"forecast-{number}"
        title = f"Forecast {number} of {len(parts)}" if parts[1:] else "Forecast"
        yield name, _about(board, view, title, window, trails, [trail.hexes[-1] for trail in held])


def _overview(board: Board, view: View, window: Box) -> str:
    focus = _active_in(window, view)
    return sheet.draw(board, view, "Middle-earth", window, marks.trails(view), focus)


def _active_in(window: Box, view: View) -> list[Hex]:
    own = [] if view.side == GM else windows.active(view)
    return [hex for hex in own if window.grown(-10).holds(centre(hex))]


def _in_the_news(board: Board, view: View) -> Box:
    """The whole board for the first report and the GM; later, as much as there is news of."""
    points = [centre(hex) for hex in marks.marks(view, brief=True)]
    points += [centre(hex) for trail in marks.trails(view) for hex in trail.shown]
    for region in marks.rumors(view):
        points += names.heartland(board, region, extent(board.grid))[:1]
    if view.turn <= 1 or view.side == GM or not points:
        return extent(board.grid)
    return windows.holding(board.grid, points, windows.OVERVIEW, margin=4 * ROW)


def _about(
    board: Board,
    view: View,
    title: str,
    window: Box,
    trails: list[Trail],
    focus: Sequence[Hex],
) -> str:
    """A picture of one matter, which rumors would only clutter."""
    focus = list(dict.fromkeys([*focus, *_active_in(window, view)]))
    return sheet.draw(board, replace(view, rumored=()), title, window, trails, focus)
