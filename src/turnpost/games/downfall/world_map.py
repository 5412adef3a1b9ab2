"""Middle-earth: a Diplomacy board, and the terrain that `realm.toml` lays over it."""

from collections.abc import Iterable

from turnpost.errors import TurnpostError
from turnpost.games.contract import Data
from turnpost.games.datafiles import Table, parse
from turnpost.games.diplomacy.board import Board, Borders
from turnpost.games.diplomacy.judging.routes import distances
from turnpost.games.downfall.ids import ENTS, FANGORN, NAMES
from turnpost.games.downfall.names import Names
from turnpost.games.downfall.order import Kind

FILE = "realm.toml"  # a running game keeps its data under this name

Border = tuple[str, str]


class Pass(Table, frozen=True):
    name: str
    between: Border


class Start(Table, frozen=True):
    power: str
    kind: Kind
    at: str
    strength: int = 1
    id: str = ""


class Terrain(Table, frozen=True):
    """realm.toml says what each of these is."""

    last_year: int
    fortresses: frozenset[str]
    havens: frozenset[str]
    prisons: frozenset[str]
    wilds: frozenset[str]
    mordor: frozenset[str]
    west: frozenset[str]
    mountains: tuple[Border, ...]
    passes: dict[str, Pass]
    anduin: tuple[Border, ...]
    upriver: tuple[Border, ...]
    vetoed: tuple[Border, ...]
    fords: tuple[Border, ...]
    forces: tuple[Start, ...]


class WorldMap:
    def __init__(self, data: Data) -> None:
        self.board = board = Board(data)
        self.terrain = terrain = parse(data, FILE, Terrain)
        _check(board, terrain)
        walls, river = _both_ways(terrain.mountains), _both_ways(terrain.upriver)
        self.land: Borders = {
            at: frozenset(to for to in ends if (at, to) not in walls)
            for at, ends in board.army.items()
        }
        self.water: Borders = {
            at: board.fleet.get(at, frozenset()) | {to for start, to in river if start == at}
            for at in {*board.fleet, *(start for start, _ in river)}
        }
        self.passes = {
            border: key
            for key, way in terrain.passes.items()
            for border in _both_ways([way.between])
        }
        self.vetoed, self.fords = _both_ways(terrain.vetoed), _both_ways(terrain.fords)
        self.walled = terrain.fortresses | terrain.havens
        self.entwood = frozenset(
            at for at, far in distances(self.land, [FANGORN]).items() if far < 3
        )
        self.flights: Borders = {
            at: near.union(*(board.neighbours[over] for over in near)) - board.seas - {at}
            for at, near in board.neighbours.items()
        }
        self.homes = {at: seat for seat, power in board.powers.items() for at in power.homes}
        powers = {seat: power.name.replace("The ", "the ") for seat, power in board.powers.items()}
        self.names = names = Names(
            places={code: space.name for code, space in board.spaces.items()},
            powers={**powers, ENTS: "the Ents"},
            passes={key: way.name for key, way in terrain.passes.items()},
            figures=NAMES,
        )
        self.place, self.power, self.name = names.place, names.power, names.name


def _both_ways(borders: Iterable[Border]) -> frozenset[Border]:
    return frozenset(way for one, other in borders for way in ((one, other), (other, one)))


def _check(board: Board, terrain: Terrain) -> None:
    named = terrain.fortresses | terrain.havens | terrain.prisons | terrain.wilds | terrain.mordor
    for code in sorted(named | terrain.west | {start.at for start in terrain.forces}):
        if code not in board.army:
            raise TurnpostError(f'{FILE}: "{code}" is not the code of a land space.')
    passes = (way.between for way in terrain.passes.values())
    crossings = (*terrain.anduin, *terrain.upriver, *terrain.vetoed, *terrain.fords)
    for one, other in (*terrain.mountains, *passes, *crossings):
        if other not in board.neighbours.get(one, ()):
            raise TurnpostError(f'{FILE}: "{one}" and "{other}" have no border in common.')
