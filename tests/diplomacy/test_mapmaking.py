"""A board with no map gets one, and it never misleads about who borders whom."""

import json
import re
import subprocess
import sys
from cmath import rect
from functools import cache
from itertools import combinations, pairwise
from math import dist, radians
from xml.etree import ElementTree

import pytest

from tools.mapmaker.measures import measure
from turnpost.games.diplomacy import mapmaking, picture
from turnpost.games.diplomacy.board import SHIPPED, Board
from turnpost.games.diplomacy.picture import counters, geometry, signs
from turnpost.games.diplomacy.picture.geometry import inside
from turnpost.games.diplomacy.variants import from_data

STANDARD = (SHIPPED / "diplomacy" / "variant.toml").read_text("utf-8")
# Three strips side by side, and a sea along the foot of them all.
STRIPS = "ash-elm elm-oak ash-sea elm-sea oak-sea"


def variant(borders, powers=2, **extra):
    """Codes that begin with "se" are seas. Fleets pass between coasts that share a sea."""
    near = {}
    for one, other in (pair.split("-") for pair in borders.split()):
        near.setdefault(one, set()).add(other)
        near.setdefault(other, set()).add(one)
    seas = {code for code in near if code.startswith("se")}
    lines = ['title = "Trial"', "first_year = 1900", "victory = 2"]
    for code in sorted(near.keys() - seas)[:powers]:
        lines += [f"[powers.{code}]", f'name = "{code.title()}"', f'adjective = "{code}ish"']
        lines += [f'homes = ["{code}"]', f'units = ["A {code}"]']
    for code, ends in near.items():
        fleet = sorted(to for to in ends if seas & {code, to} or seas & ends & near[to])
        kind = "sea" if code in seas else "coast" if fleet else "land"
        lines += [f"[spaces.{code}]", f'name = "{code.title()}"', f'kind = "{kind}"']
        lines += [f"fleet = {json.dumps(fleet)}", extra.get(code, "")]
        if code not in seas:
            lines += ["centre = true", f"army = {json.dumps(sorted(ends - seas))}"]
    return "\n".join(lines)


def drawn(text, source=None, plain=False):
    bare = Board({"variant.toml": text})
    made = mapmaking.plain(bare) if plain else mapmaking.draw(bare, source)
    board = Board({"variant.toml": text, "map.toml": made})
    shapes = geometry.read(board)
    found = measure(board, shapes)
    assert (found.wrong, found.overlaps, found.astray) == (set(), set(), set())
    return board, shapes, found


def words(board):
    return set(ElementTree.fromstring(picture.draw(board, "", {}, [])).itertext())


def with_iceland():
    island = '\n[spaces.ice]\nname = "Iceland"\nkind = "coast"\nfleet = ["nrg"]\n'
    before, after = STANDARD.split("[spaces.nrg]")
    return f"{before}[spaces.nrg]" + after.replace("fleet = [", 'fleet = ["ice", ', 1) + island


@cache
def europe(plain):
    return drawn(with_iceland(), plain=plain)


def test_on_a_flat_board_every_border_touches_and_nothing_else_does():
    _, _, found = europe(plain=False)
    assert (len(found.touching), found.lines, found.barred) == (207, set(), set())


def test_the_plain_diagram_has_a_line_for_every_border_and_room_between_tiles():
    _, shapes, found = europe(plain=True)
    assert (len(found.lines), found.touching) == (207, set())
    for (a, b), (c, d) in combinations((shape.box for shape in shapes.spaces.values()), 2):
        assert dist(a, c) > b[0] - a[0] == d[0] - c[0]
    assert {"spa/nc", "spa/sc"} == {
        at for way in shapes.links for at in way.between if "spa/" in at
    }


@pytest.mark.parametrize("plain", [True, False])
def test_known_names_turn_the_map_the_right_way_up(plain):
    stand = europe(plain=plain)[1].stand
    assert stand("por")[0] < stand("mun")[0] < stand("sev")[0]
    assert stand("nwy")[1] < stand("mun")[1] < stand("tun")[1]
    assert dist(stand("stp/nc"), stand("bar")) < dist(stand("stp/sc"), stand("bar"))


def test_points_of_the_compass_in_names_turn_it_too():
    text = variant(
        "north-hub east-hub south-hub west-hub north-east east-south south-west west-north"
    )
    stand = drawn(text, plain=True)[1].stand
    assert stand("north")[1] + 100 < stand("south")[1]
    assert stand("west")[0] + 100 < stand("east")[0]


def test_a_border_that_cannot_touch_is_a_line():
    """Of five spaces that all border each other, nine pairs at most can touch."""
    five = " ".join(map("-".join, combinations(["ash", "elm", "fir", "oak", "yew"], 2)))
    board, _, found = drawn(variant(five))
    assert (len(found.touching), len(found.lines)) == (9, 1)
    assert "Border for armies" in words(board)


def test_a_board_on_which_all_border_all_gets_the_diagram():
    seven = " ".join(map("-".join, combinations([f"x{n}x" for n in range(7)], 2)))
    assert len(drawn(variant(seven))[2].lines) == 21


def test_a_ring_a_chain_and_a_land_apart_are_drawn_truly():
    _, shapes, _ = drawn(variant("ash-elm elm-fir fir-oak oak-ash oak-yew yew-box bay-fig"))
    assert not shapes.diagram


def test_the_measure_notices_a_border_too_many_and_one_too_few():
    board, shapes, _ = europe(plain=False)
    board = Board(board.data)
    near = board.neighbours
    board.neighbours = {
        **near,
        "par": near["par"] - {"bre"} | {"mos"},
        "bre": near["bre"] - {"par"},
    }
    assert measure(board, shapes).wrong == {("bre", "par"), ("mos", "par")}


def test_without_the_extra_the_diagram_is_drawn_and_is_the_same_in_any_process():
    text = variant(f"{STRIPS} ash-fir fir-yew yew-oak elm-yew")
    script = (
        f"import sys; sys.modules.update(dict.fromkeys({mapmaking.LIBRARIES}))\n"
        "from turnpost.games.diplomacy import board, mapmaking\n"
        "print(end=mapmaking.draw(board.Board({'variant.toml': sys.stdin.read()}), None))"
    )
    run = subprocess.run([sys.executable, "-c", script], input=text, capture_output=True, text=True)
    assert run.stdout == mapmaking.plain(Board({"variant.toml": text})), run.stderr


def test_a_hosts_variant_with_no_map_has_a_picture():
    kind = from_data({"variant.toml": variant(STRIPS)})
    game = kind(kind.shipped_data())
    assert "Oak" in game.pictures(game.view(game.start(None), "ash"))["map"]


def test_a_hosts_variant_that_is_too_large_to_draw_plays_with_no_map():
    chain = " ".join(f"xx{n}-xx{n + 1}" for n in range(1000))
    assert list(from_data({"variant.toml": variant(chain)}).shipped_data()) == ["variant.toml"]


def test_a_board_with_the_standard_borders_gets_the_standard_map():
    text = STANDARD.replace("[spaces.ruh]", "[spaces.ruh]\ncentre = true").replace('"nrg"', '"nwg"')
    text = text.replace("[spaces.nrg]", "[spaces.nwg]").replace("victory = 18", "victory = 19")
    board, shapes, _ = drawn(text.replace('aliases = ["nwg", ', "aliases = ["), plain=True)
    assert "Natural Earth" in shapes.credits
    assert inside(shapes.spaces["ruh"].centre, shapes.spaces["ruh"].outline)
    assert "(nwg)" in words(board)


def jdip(folder, extra=""):
    (folder / "variants.xml").write_text('<VARIANTS><MAP_DEFINITION URI="a.svg"/></VARIANTS>')
    (folder / "a.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 300 100">'
        '<g id="MapLayer" transform="translate(-10,0)">'
        '<rect id="_sea" x="10" width="300" height="100"/>'
        '<path id="_ash" d="M10 0h50v70h-50z"/>'
        '<polygon id="_elm" points="60,0 110,0 110,70 60,70"/>'
        f'<g id="_oak"><rect x="110" width="200" height="70"/></g>{extra}</g></svg>'
    )
    return folder / "variants.xml"


def assert_strips(shapes):
    """As drawn: Ash, Elm and a wide Oak from the left, above the sea."""
    ash, elm, oak, sea = (shapes.spaces[code].box for code in ("ash", "elm", "oak", "sea"))
    assert ash[0] == (0, 0)
    assert ash[0][0] < elm[0][0] < oak[0][0] < shapes.width / 2 < oak[1][0]
    assert sea[1] == (shapes.width, shapes.height)


def test_jdips_shapes_are_traced_and_nothing_else_of_its_file(tmp_path):
    extra = '<script>stray()</script><path d="M0 0&quot;/&gt;stray" onclick="stray()"/>'
    board, shapes, found = drawn(variant(STRIPS), jdip(tmp_path, extra))
    assert_strips(shapes)
    assert len(found.touching) == 5
    assert "stray" not in board.data["map.toml"]


def test_where_a_sources_map_is_wrong_the_picture_corrects_it(tmp_path, monkeypatch):
    monkeypatch.setattr("turnpost.games.diplomacy.mapmaking.shaping.FAIR", 0.1)
    board, _, found = drawn(variant(STRIPS.replace("elm-oak", "ash-oak")), jdip(tmp_path))
    assert (found.barred, found.lines) == ({("elm", "oak")}, {("ash", "oak")})
    assert "No border" in words(board)


POSTSCRIPT = """%!PS
% INFO
%  25 60 ASH  Ash
%  75 60 ELM  Elm
% 200 60 XYZ  Oak
% 150 15 SEA  Sea
% MAP
/MapForm <<
\t/Matrix [ 2 0 0 2 0 0 ]
\t/BBox [ 0 0 150 50 ]
\tSeaBlue 0 0 300 100 rectfill
\tIncludeLand
\tIncludeBorders
>> def
/IncludeLand {
\ts LandBrown f r
\tOutlineLand
} bd
/IncludeBorders {
\t.5 .5 x
\t1 w BorderBlack
\tOutlineBorders
} bd
/OutlineLand {
\t-5 30 m
\t305 30 l
\t305 105 l
\t-5 105 l
} bd
/OutlineBorders {
\t100 60 m
\t100 200 l
\t200 60 m
\t210 100 190 150 200 200 c
} bd
"""


def test_dpjudges_lines_are_traced_from_the_map_that_a_variant_names(tmp_path):
    (tmp_path / "trial.map").write_text("MAP base\n")
    (tmp_path / "base.ps").write_text(POSTSCRIPT)
    assert_strips(drawn(variant(STRIPS), tmp_path / "trial.map")[1])


def test_an_info_file_places_the_spaces_of_the_diagram(tmp_path, monkeypatch):
    monkeypatch.setattr(mapmaking, "has_extra", lambda: False)
    places = {"Ash": "50 10", "Elm": "50 50", "Oak": "50 90", "Sea": "90 50"}
    listed = "".join(f"{at} |{name}|---|{name}|\n" for name, at in places.items())
    (tmp_path / "trial.info").write_text(f"Ash\n-1\n{listed}")
    stand = drawn(variant(STRIPS), tmp_path / "map.trial")[1].stand
    assert stand("oak")[1] < stand("elm")[1] < stand("ash")[1]
    assert stand("elm")[0] < stand("sea")[0]


@pytest.mark.parametrize("svg", ["", "<svg", '<svg viewBox="0 0 0 0"><g id="MapLayer"/></svg>'])
def test_a_map_that_cannot_be_read_is_passed_over(tmp_path, svg):
    source = jdip(tmp_path)
    (tmp_path / "a.svg").write_text(svg)
    assert mapmaking.sources.drawings(Board({"variant.toml": variant(STRIPS)}), source) == []


def test_special_borders_and_spaces_are_signed():
    rules = {"ash": 'weak.army = ["elm"]', "oak": "convoys = true", "sea": 'frozen_in = "fall"'}
    said = words(drawn(variant(STRIPS, **rules), plain=True)[0])
    assert {"W", "Weak crossing", "(convoys)", "(shut in fall)"} <= said


@pytest.mark.parametrize("plain", [False, True])
def test_a_sign_points_across_its_border_only_if_it_holds_in_one_direction(plain):
    text = variant(
        STRIPS,
        ash='one_way = ["elm"]\nshut_in.fall = ["sea"]',
        elm='shut_in.spring = ["oak"]',
        oak='shut_in.spring = ["elm"]\nweak.army = ["elm"]',
    )
    board, shapes, _ = drawn(text.replace('["ash", "oak"', '["oak"'), plain=plain)
    assert {"One way", "Shut in spring", "Shut in fall"} <= words(board)
    crossed = {}
    for sign in map(ElementTree.fromstring, signs.drawn(board, shapes)):
        x, y, _ = map(float, re.findall(r"[\d.]+", sign.get("transform")))
        crossed[sign.findtext("text")] = found = []
        for pointer in sign.iter("path"):
            way = rect(60, radians(int(pointer.get("transform")[len("rotate(") : -1])))
            found += [
                code
                for at in ((x - way.real, y - way.imag), (x + way.real, y + way.imag))
                for code, shape in shapes.spaces.items()
                if inside(at, shape.outline)
            ]
    assert crossed == {"1": ["ash", "elm"], "F": ["ash", "sea"], "S": [], "W": ["oak", "elm"]}


def test_34_powers_have_their_own_letters_and_colours():
    codes = [f"{start}{end}x" for start in ("be", "bu") for end in "abcdefghijklmnopq"]
    chain = " ".join(f"{one}-{other}" for one, other in pairwise(codes))
    styles = counters.styles(Board({"variant.toml": variant(chain, powers=34)}))
    assert [style.letters for style in styles.values()] == [code[:3].title() for code in codes]
    colours = [bytes.fromhex(style.colour[1:]) for style in styles.values()]
    assert min(dist(*pair) for pair in combinations(colours, 2)) > 35
    assert min(map(dist, colours, colours[1:])) > 70  # neighbours
