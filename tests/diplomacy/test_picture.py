"""The maps show the boards that are played on, and the position that they are given."""

import io
from functools import cache
from itertools import combinations
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops

from turnpost.errors import TurnpostError
from turnpost.games.datafiles import folder_data, parse
from turnpost.games.diplomacy import board_file
from turnpost.games.diplomacy.board import SHIPPED, Board
from turnpost.games.diplomacy.mapmaking.survey import Survey
from turnpost.games.diplomacy.picture import Arrow, counters, draw, geometry
from turnpost.games.diplomacy.picture.geometry import inside
from turnpost.games.diplomacy.position import Unit
from turnpost.host.raster import png

every_board = pytest.mark.parametrize("name", ["diplomacy", "espana-vieja", "africa-82"])


@cache
def shipped(name="diplomacy"):
    return Board(folder_data(SHIPPED / name))


def stated(board):
    """The borders without the shortcuts, which cross another space."""
    return board_file.borders(parse(board.data, "variant.toml", board_file.Variant))


def survey(board):
    return Survey(geometry.read(board), board.seas)


def image(svg):
    return Image.open(io.BytesIO(png(svg))).convert("RGB")


@every_board
def test_the_maps_neighbours_are_the_boards_borders(name):
    board = shipped(name)
    assert survey(board).moves() == stated(board)
    assert list(survey(board).faults(stated(board))) == []


def test_a_border_that_the_map_does_not_show_is_noticed():
    moves = stated(shipped())
    moves["army"]["mun"] |= {"par"}
    moves["fleet"]["bel"] -= {"nth"}
    assert list(survey(shipped()).faults(moves)) == [
        "The army border mun-par is only in variant.toml.",
        "The fleet border bel-nth is only on the map.",
    ]


@pytest.mark.parametrize(
    ("name", "channels"),
    [
        ("diplomacy", {"con", "den", "kie", "swe"}),
        ("espana-vieja", set()),
        ("africa-82", {"cai", "sin", "sue"}),
    ],
)
def test_only_a_channel_lets_a_fleet_cross_from_one_shore_to_another(name, channels):
    board = shipped(name)
    found, crossed = survey(board), set()
    for code in board.army.keys() - board.coasts.keys():
        shores = [shore for shore in found.shores(code) if shore[0] != shore[-1]]  # not islands
        if len(shores) > 1:
            crossed.add(code)
    assert crossed == channels


@every_board
def test_units_and_centres_stand_in_their_own_spaces(name):
    for code, shape in geometry.read(shipped(name)).spaces.items():
        assert inside(shape.unit, shape.outline), code
        assert inside(shape.centre or shape.unit, shape.outline), code


@every_board
def test_the_opening_shows_each_powers_colour_in_a_small_file(name):
    board = shipped(name)
    owners = {code: seat for seat, power in board.powers.items() for code in power.homes}
    units = [Unit(seat, *power.units[0].split()) for seat, power in board.powers.items()]
    svg = draw(board, "Spring", owners, units)
    assert len(png(svg)) < 500_000
    assert ("reconstruction" in svg) == board.reconstruction
    styles, drawn = counters.styles(board), image(svg)
    assert len({style.letters for style in styles.values()}) == len(board.powers)
    for unit in units:
        x, y = geometry.read(board).stand(unit.at)
        seen = drawn.getpixel((x + 4, y - 10 if unit.kind == "A" else y - 5))
        wanted = bytes.fromhex(styles[unit.power].colour[1:])
        assert max(abs(a - b) for a, b in zip(seen, wanted, strict=True)) < 24, unit


def test_each_kind_of_order_looks_different():
    orders = [
        Arrow("france", "move", "mid", "nat"),
        Arrow("france", "move", "mid", "nat", failed=True),
        Arrow("france", "retreat", "mid", "nat"),
        Arrow("france", "support", "mid", origin="nat"),
        Arrow("france", "support", "mid", origin="nat", failed=True),
        Arrow("france", "support", "mid", "por", "spa"),
        Arrow("france", "convoy", "mid", "por", "bre"),
        Arrow("france", "hold", "mid"),
        Arrow("france", "build", "mid"),
        Arrow("france", "disband", "mid"),
    ]
    sheets = [[], *([order] for order in orders)]
    west = [image(draw(shipped(), "", {}, [], sheet)).crop((0, 300, 400, 1200)) for sheet in sheets]
    assert all(ImageChops.difference(*pair).getbbox() for pair in combinations(west, 2))


def test_any_order_between_any_places_can_be_drawn():
    places = ["lon", "nth", "stp", "stp/nc", "stp/sc"]
    arrows = [
        Arrow("russia", kind, at, to, origin)
        for kind in ("move", "support", "convoy")
        for at in places
        for to in places
        for origin in places[1:3]
    ]
    assert len(ElementTree.fromstring(draw(shipped(), "", {}, [], arrows))) > len(arrows)


def test_a_removed_unit_is_crossed_out_where_it_stood():
    bare, crossed = (
        image(draw(shipped(), "", {}, [], arrows))
        for arrows in ([], [Arrow("italy", "disband", "tus")])
    )
    at = geometry.read(shipped()).stand("tus")
    assert bare.getpixel(at)[1] > 150 > crossed.getpixel(at)[1]


def test_turns_share_the_land():
    bare = draw(shipped(), "Spring 1901", {}, [])
    later = draw(
        shipped(), "Fall 1901", {"bel": "france"}, [], dislodged=[Unit("france", "A", "bel")]
    )
    assert sum(map(len, set(later.splitlines()) - set(bare.splitlines()))) < len(later) / 20


def test_a_title_stays_text():
    svg = draw(shipped(), "<b>&\n\x00", {}, [])
    assert "Diplomacy: <b>&  " in ElementTree.fromstring(svg).itertext()


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("[spaces.par]", "[spaces.paris]", 'draws "paris"'),
        ("\ncentre = ", "\n# centre = ", r"Ankara \(ank\) has no place for its centre"),
        ("\nec = ", "\nwc = ", r"Bulgaria \(bul\) does not have the coasts"),
        ('outline = "', "outline = \"'/><script>", "an SVG path - at `spaces.adr.outline`"),
    ],
)
def test_a_fault_in_the_geometry_is_named(old, new, said):
    data = shipped().data
    board = Board({**data, "map.toml": data["map.toml"].replace(old, new)})
    with pytest.raises(TurnpostError, match=said):
        draw(board, "", {}, [])
