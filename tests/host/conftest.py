import tomllib
from pathlib import Path

import pytest

from tests.host.club import Club
from tests.host.town import Town
from turnpost.games.contract import Order, Suggestion

EXAMPLE = Path(__file__).parents[2] / "examples" / "treasure"


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A folder that announces the example game's entry point, as installing it would."""
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]
    info = tmp_path_factory.mktemp("site") / "turnpost_treasure-0.1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    games = project["entry-points"]["turnpost.games"]
    lines = ["[turnpost.games]", *(f"{name} = {place}" for name, place in games.items())]
    (info / "entry_points.txt").write_text("\n".join(lines))
    return info.parent


@pytest.fixture(autouse=True)
def example_game(site, monkeypatch):
    monkeypatch.syspath_prepend(site)
    monkeypatch.syspath_prepend(EXAMPLE)
    monkeypatch.setenv("PYTHONPATH", f"{site}:{EXAMPLE}")


@pytest.fixture
def new_club(tmp_path):
    clubs = []

    def make(**config):
        clubs.append(Club(tmp_path / f"club{len(clubs)}", **config))
        return clubs[-1]

    yield make
    for each in clubs:
        each.judge.close()


@pytest.fixture
def club(new_club):
    return new_club()


@pytest.fixture(scope="session")
def begun(site, tmp_path_factory):
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.syspath_prepend(site)
        monkeypatch.syspath_prepend(EXAMPLE)
        club = Club(tmp_path_factory.mktemp("begun") / "club").begin()
    yield club
    club.judge.close()


@pytest.fixture
def game(club, begun):
    """A club whose game `isle` is in turn 1, with a deadline every 3 days and no grace."""
    return club.copy(begun)


@pytest.fixture
def town(tmp_path):
    with Town(tmp_path) as town:
        yield town


@pytest.fixture
def suggesting(monkeypatch):
    """Treasure with two suggestions for a line such as "Try 3"."""
    from treasure.game import Treasure

    read = Treasure._read

    def suggest(self, line):
        verb, _, plot = line.partition(" ")
        if verb != "Try":
            return read(self, line)
        suggestions = (Suggestion(f"Dig {plot}"), Suggestion(f"Watch {plot}", left_out="Try"))
        return Order(line, status="refused", message="Dig or watch?", suggestions=suggestions)

    monkeypatch.setattr(Treasure, "_read", suggest)
