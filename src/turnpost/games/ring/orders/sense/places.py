"""Where: hexes, places, regions, rivers and roads, and distances from them or from a force."""

from msgspec.structs import replace

from turnpost.games.refusal import Refusal
from turnpost.games.ring.meaning import SELF, Area
from turnpost.games.ring.orders.sense import nouns, owners
from turnpost.games.ring.orders.sense.scene import Parts, Scene, rule


@rule
def site(scene: Scene, parts: Parts) -> Area:
    name, hex, board = parts.get("PLACE", "COURSE"), parts.get("HEX"), scene.rules.board
    # "Edoras (3031)", as reports have it
    if hex and name and checked(scene, hex) not in board.area(name):
        raise Refusal(f"Hex {hex} is not {name}, but {board.describe(hex)}. Give one of them.")
    scene.place = Area(
        (checked(scene, hex) if hex and not (name and board.goal(name) == {hex}) else name,)
    )
    return scene.place


@rule
def area(scene: Scene, parts: Parts) -> Area:
    scene.place = Area(tuple(dict.fromkeys(one.names[0] for one in parts.all("site"))))
    scene.all_places = parts.get("LAST") == "and"
    return scene.place


@rule
def where(scene: Scene, parts: Parts) -> Area:
    found: Area = parts.last
    return found


@rule
def near(scene: Scene, parts: Parts) -> Area:
    if force := parts.get("force") or ("NAME" in parts and nouns.names(scene, parts)):
        return Area(around=owners.whole(scene, force, "near"))
    return parts.get("distance") or Area(around=SELF)


@rule
def distance(scene: Scene, parts: Parts) -> Area:
    radius = 1 if "adjacent" in parts else parts.get("NUMBER")
    named: Area | None = parts.get("area")
    if named:
        return replace(named, radius=radius)
    force = parts.get("force")
    return Area(around=owners.whole(scene, force, "near") if force else SELF, radius=radius)


def checked(scene: Scene, hex: str) -> str:
    grid = scene.rules.board.grid
    if hex not in grid:
        extent = f"columns run from 01 to {grid.columns:02}, rows from 01 to {grid.rows:02}"
        raise Refusal(f"Hex {hex} is off the map: {extent}.")
    return hex


def is_spot(scene: Scene, found: Area) -> bool:
    """One hex or place, as against a region or a distance."""
    names = found.names
    one = len(names) == 1 and not found.radius
    return one and (names[0].isdigit() or names[0] in scene.rules.board.places)


def same(scene: Scene, a: Area, b: Area) -> bool:
    board = scene.rules.board
    spots = is_spot(scene, a) and is_spot(scene, b)
    return a == b or (spots and board.goal(a.names[0]) == board.goal(b.names[0]))


def region(scene: Scene, name: str, lead: str) -> str:
    board = scene.rules.board
    if name in board.regions:
        return name
    hex = board.places[name].hex if name in board.places else name
    fault = f"{lead} a region, not a {'hex' if name.isdigit() else 'place'}"
    if hex not in board.region:
        raise Refusal(f"{fault}.")
    return scene.guess(f"{fault}: {name} is in {board.region[hex]}.", board.region[hex])
