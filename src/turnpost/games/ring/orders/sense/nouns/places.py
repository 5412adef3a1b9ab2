"""Hexes and places by name."""

from turnpost.games.ring.hexes import COLUMNS, ROWS, on_map
from turnpost.games.ring.meaning import Area
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.sense.scene import Scene
from turnpost.games.ring.orders.syntax.tree import Tree


def checked(hex: str) -> str:
    if not on_map(hex):
        raise Refusal(
            f"Hex {hex} is off the map: columns run from 01 to {COLUMNS}, rows from 01 to {ROWS}."
        )
    return hex


def sites(scene: Scene, node: Tree) -> list[str]:
    """The hexes, places, regions, rivers and roads that a node names."""
    names: list[str] = []
    for leaf in node.all("HEX", "PLACE", "RIVER", "ROAD", "gloss", '"citadel'):
        if leaf.name == '"citadel':
            names += [] if node.get("PLACE") else [_citadel(scene, leaf)]
            continue
        if leaf.name != "gloss":
            names.append(checked(leaf.value) if leaf.name == "HEX" else leaf.value)
            continue
        names[-1] = _glossed(scene, names[-1], checked(leaf.one("HEX").value))
    return names


def _glossed(scene: Scene, name: str, hex: str) -> str:
    """ "Edoras (3031)", as the reports write it."""
    board = scene.rules.board
    if hex not in board.area(name):
        raise Refusal(f"Hex {hex} is not {name}, but {board.describe(hex)}. Give one of them.")
    return name if board.goal(name) == {hex} else hex


def _citadel(scene: Scene, leaf: Tree) -> str:
    """ "The city" is the place last named."""
    if scene.place and is_spot(scene, scene.place):
        return scene.place.names[0]
    raise Refusal(f'Which "{scene.typed(leaf)}"? Name the place.')


def is_unnamed(scene: Scene, node: Tree) -> bool:
    """ "Storm the city", with none named, is wherever the force stands."""
    return bool(node.word("citadel")) and not (node.get("PLACE", "HEX") or scene.place)


def names_site(node: Tree) -> bool:
    return node.get("HEX", "PLACE", "RIVER", "ROAD", '"citadel') is not None


def area(scene: Scene, node: Tree) -> Area:
    scene.place = Area(tuple(dict.fromkeys(sites(scene, node))))
    return scene.place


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
    inside = f": {name} is in {board.region[hex]}" if hex in board.region else ""
    raise Refusal(f"{lead} a region, not a {'hex' if name.isdigit() else 'place'}{inside}.")
