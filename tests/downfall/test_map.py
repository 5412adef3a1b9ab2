"""The reconstructed map has what the source names, and its picture agrees with its data."""

import io
import re

import pytest
from PIL import Image

from tests.downfall.chaos import GAME, WORLD
from turnpost.errors import TurnpostError
from turnpost.games.dice import Dice
from turnpost.games.diplomacy.judging.routes import distances
from turnpost.games.diplomacy.mapmaking.survey import Survey
from turnpost.games.diplomacy.picture import geometry
from turnpost.games.downfall.game import Downfall
from turnpost.host.raster import png

BOARD, TERRAIN = WORLD.board, WORLD.terrain
SHAPES = geometry.read(BOARD)


def pairs(borders):
    return {frozenset(border) for border in borders}


def test_the_picture_and_the_data_have_the_same_borders():
    assert list(Survey(SHAPES, BOARD.seas).faults({"army": BOARD.army, "fleet": BOARD.fleet})) == []


def test_every_mountain_pass_and_river_lies_on_a_border_that_is_drawn():
    passes = [way.between for way in TERRAIN.passes.values()]
    for border in (*TERRAIN.mountains, *passes, *TERRAIN.anduin, *TERRAIN.upriver, *TERRAIN.fords):
        assert SHAPES.border(*border), border
    assert pairs(passes).isdisjoint(pairs(TERRAIN.mountains))
    assert sorted(TERRAIN.passes) == ["1", "2", "3", "4", "5", "CU", "PD"]


def test_every_space_that_can_be_read_in_the_source_is_on_the_map(shared):
    notes = (shared / "diplomacy" / "variants.md").read_text("utf-8")
    rows = re.findall(
        r"^\| (?:The rules|West map only|East map only|Seas) \| (.*) \|$", notes, re.M
    )
    names = [name.rstrip("?") for row in rows for name in row.split(", ")]
    assert len(names) > 70
    assert [name for name in names if not BOARD.find(name)] == []


def test_the_lower_anduin_is_as_the_source_says():
    assert WORLD.water["tirith"] == {"lossar", "northit"}
    assert WORLD.water["northit"] == {"lossar", "tirith"}
    assert {"tolfalas", "ithilien"} <= WORLD.water["lossar"]
    assert "lebennin" in WORLD.land["lossar"] - WORLD.water["lossar"]


def test_the_anduin_parts_the_west_from_the_east():
    banks = pairs(TERRAIN.anduin)
    dry = {
        at: {to for to in ends if {at, to} not in banks and "northwa" not in (at, to)}
        for at, ends in BOARD.army.items()
    }
    assert distances(dry, ["shire"]).keys() == TERRAIN.west


def test_every_land_space_can_be_walked_to():
    assert distances(WORLD.land, ["shire"]).keys() == BOARD.army.keys()


def test_the_ring_is_hidden_in_an_empty_space_of_the_west_that_armies_can_enter():
    states = [GAME.start(Dice(bytes([n]))) for n in range(200)]
    places = {state.ring.at for state in states}
    assert places == TERRAIN.west - TERRAIN.wilds - {f.at for f in states[0].figures.values()}


def test_the_opening_units_are_those_of_the_bare_board():
    state = GAME.start(Dice(b""))
    for seat, power in BOARD.powers.items():
        units = {
            f"{unit.kind[0].upper()} {unit.at}" for unit in state.units() if unit.power == seat
        }
        assert units == {*power.units}


def test_the_picture_is_drawn_and_says_that_it_is_a_reconstruction():
    svg = GAME.pictures(GAME.view(GAME.start(Dice(b"")), "ranger"))["map"]
    assert "The map is a reconstruction" in svg
    assert Image.open(io.BytesIO(png(svg))).width == SHAPES.width


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('["riven", "lorien"]', '["riven", "loren"]', '"loren" is not the code of a land space'),
        ('["forod", "gundabad"]', '["forod", "umbar"]', "no border in common"),
        ("last_year", "final_year", "unknown field"),
    ],
)
def test_a_slip_in_the_terrain_is_named(old, new, message):
    data = dict(Downfall.shipped_data())
    data["realm.toml"] = data["realm.toml"].replace(old, new)
    with pytest.raises(TurnpostError, match=message):
        Downfall(data)
