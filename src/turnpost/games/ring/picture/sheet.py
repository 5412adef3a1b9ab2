"""One whole picture: the land, what is known of it, and the frame."""

from collections.abc import Mapping, Sequence

from turnpost.games import drawing
from turnpost.games.contract import GM
from turnpost.games.ring.board import Board
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.picture import cards, forces, frame, marks, names, svg, symbols, terrain
from turnpost.games.ring.picture.layout import Layout
from turnpost.games.ring.picture.marks import Mark, Trail
from turnpost.games.ring.picture.svg import Box, centre
from turnpost.games.ring.picture.windows import round_about
from turnpost.games.ring.view import View

_LETTERS = {1: 15, 2: 11}  # the size of lettering, by zoom
_WIDEST_CLOSE_UP, _TALLEST_CLOSE_UP = 20 * svg.COLUMN, 23 * svg.ROW + 10
_MOST_DESCRIBED = 4  # hexes, in the alt text


def draw(
    board: Board, view: View, title: str, window: Box, trails: list[Trail], focus: Sequence[Hex]
) -> str:
    """What matters most is given room first. No label covers a hex of `focus` or one next to it."""
    zoom = 2 if window.width <= _WIDEST_CLOSE_UP and window.height <= _TALLEST_CLOSE_UP else 1
    layout, size = Layout(window), _LETTERS[zoom]
    inside = window.grown(-10)
    everywhere = marks.marks(view, brief=zoom == 1)
    found = {hex: here for hex, here in everywhere.items() if inside.holds(centre(hex))}
    trails = [trail for trail in trails if any(inside.holds(centre(hex)) for hex in trail.shown)]
    alarms = [forces.highlight(hex) for hex in (view.prompt.hexes if view.prompt else ())]
    clear = [hex for hex in round_about(board.grid, focus) if inside.holds(centre(hex))]
    layout.keep_clear(clear)
    numbered = [hex for hex in clear if zoom == 2 and board.cost(hex, rope=True)]
    numbers = [terrain.number(board, hex) for hex in numbered]
    for alarm in alarms:
        layout.take(alarm.box)
    hops = [forces.hop(layout, trail) for trail in trails if trail.hop]
    tracks = [forces.track(layout, trail) for trail in trails if not trail.hop]
    ends = [forces.end(trail) for trail in trails if trail.forecast]
    markers = forces.sites(board, layout, found) + forces.markers(board, layout, found)
    # At the very edge there is no room for a name beside its place, and further off it would lie.
    headings = marks.headings(board, view.citadels)
    headings = {hex: one for hex, one in headings.items() if inside.holds(centre(hex))}
    # The name of an occupied place heads its card, and needs no other label.
    headed = {
        hex: [headings.pop(hex), *here] if hex in headings and here[0].tone == "fact" else here
        for hex, here in found.items()
    }
    places, unnamed = names.places(board, layout, size, headings)
    for hex in unnamed:
        headed[hex] = [headings[hex], *headed.get(hex, ())]
    leaders, labels, crowded_out = cards.cards(layout, headed, size, near_only=zoom == 2)
    rumors = [
        piece
        for region, mark in marks.rumors(view).items()
        for piece in cards.rumor(layout, mark, names.heartland(board, region, window), size)
    ]
    lands = names.lands(board, layout, size)

    notes = cards.below(window, {hex: headed[hex] for hex in crowded_out}, size)
    key = _key(found, trails, bool(rumors), bool(alarms)) | (frame.BOARD_KEY if zoom == 1 else {})
    key |= {} if all(map(board.cost, numbered)) else frame.CLOSED_KEY
    note, lettering = _note(view), size + 3 if zoom == 1 else size
    sheet, border = frame.frame(window, title, note, notes, key, lettering)

    land = [*terrain.ground(board, window, zoom), *(terrain.compass(board) if zoom == 1 else [])]
    under = [*alarms, *ends, *tracks, *leaders, *lands, *places]
    over = [*markers, *hops, *numbers, *labels, *rumors]
    picture = svg.collage([*land, *under, *over, *border], sheet, zoom)
    return drawing.described(picture, _description(view, title, zoom, focus))


def _description(view: View, title: str, zoom: int, focus: Sequence[Hex]) -> str:
    opening = f"{'A close-up' if zoom == 2 else 'A map'} headed {title} ({_note(view)})"
    found = marks.marks(view, brief=True)
    shown = [f"{found[hex][0].words} at {hex}" for hex in focus if hex in found]
    if len(shown) > _MOST_DESCRIBED:
        shown[_MOST_DESCRIBED:] = ["and more"]
    return f"{opening}, which shows {'; '.join(shown) or 'the land and all that is known there'}."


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
        if trail.forecast:
            key["Where it ends"] = symbols.put(forces.outline(trail.side), 0, 0, 8)
    if rumors:
        key["Rumor"] = symbols.RUMOR
    if alarms:
        key["Where it happened"] = symbols.put(forces.ALARM, 0, 0, 7)
    return key
