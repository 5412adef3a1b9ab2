"""Many variants change only the powers, and can be shown on a map that is shipped."""

from math import dist

from msgspec.structs import replace

from turnpost.games.diplomacy.board import Board, Borders
from turnpost.games.diplomacy.mapmaking import bearings, lettering
from turnpost.games.diplomacy.picture.geometry import Geometry, Point, Shape, inside


def shipped_map(board: Board) -> Geometry | None:
    for ours, geometry in bearings.shipped():
        codes = {
            code: ours.find(space.name) or ours.find(code) or ""
            for code, space in board.spaces.items()
        }
        if (
            sorted(codes.values()) == sorted(ours.spaces)
            and _renamed(board.army, codes) == ours.army
            and _renamed(board.fleet, codes) == ours.fleet
        ):
            homes = [{codes[code] for code in power.homes} for power in board.powers.values()]
            same_homes = all(set(power.homes) in homes for power in ours.powers.values())
            spaces = {
                code: _relabelled(board, code, geometry.spaces[codes[code]]) for code in codes
            }
            return replace(geometry, spaces=spaces, frontiers=geometry.frontiers * same_homes)
    return None


def _renamed(moves: Borders, codes: dict[str, str]) -> Borders:
    def renamed(location: str) -> str:
        code, slash, coast = location.partition("/")
        return codes[code] + slash + coast

    return {renamed(at): frozenset(map(renamed, ends)) for at, ends in moves.items()}


def _relabelled(board: Board, code: str, shape: Shape) -> Shape:
    """With the board's own name and code, in the room that the shipped ones had."""
    across, down = lettering.Setting(shape.lines, shape.size, 0).half
    name = min(
        lettering.settings(code, board.spaces[code]),
        key=lambda name: name.ugliness + 8 * max(0, name.half[0] - across, name.half[1] - down),
    )
    shape = replace(shape, lines=name.lines, size=name.size)
    needs_centre = code in board.centres and not shape.centre
    return replace(shape, centre=_clear_spot(shape, name.half)) if needs_centre else shape


def _clear_spot(shape: Shape, half: tuple[float, float]) -> Point:
    """Near the unit, inside the space, and off both the unit and the name."""
    (x, y), (across, down) = shape.unit, shape.label

    def cost(at: Point) -> float:
        on_name = min(half[0] + 10 - abs(at[0] - across), half[1] + 10 - abs(at[1] - down))
        covered = max(0, on_name) + max(0, 28 - dist(at, shape.unit))
        return dist(at, shape.unit) + 10 * covered + 1000 * (not inside(at, shape.outline))

    around = range(-42, 43, 7)
    return min(((x + right, y + below) for right in around for below in around), key=cost)
