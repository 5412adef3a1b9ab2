from html import escape
from importlib.resources import files
from itertools import combinations, islice, product
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.ring.chaos import GAME
from tests.ring.scenario_position import position
from turnpost.games import selfplay
from turnpost.games.contract import Sheet
from turnpost.games.dice import Dice
from turnpost.games.ring import forecast, picture
from turnpost.games.ring.board import Board
from turnpost.games.ring.game import Ring as RingGame
from turnpost.games.ring.meaning import Rumor
from turnpost.games.ring.picture import marks, names, pictures, symbols
from turnpost.games.ring.picture.layout import Layout
from turnpost.games.ring.picture.svg import COLUMN, PAPER, Box, centre, extent
from turnpost.games.ring.rules import SIDES
from turnpost.games.ring.view import Alarm, Army, Character, Citadel, News, Ring, Sighting, View
from turnpost.host.raster import png

TEXT = files("turnpost.games.ring").joinpath("data/map.toml").read_text(encoding="utf-8")
BOARD = Board(TEXT)


def character(name, hex, side="fellowship", **more):
    return Character(name, side, "Man", hex, 5, 3, 3, **more)


def army(label, hex, side="fellowship"):
    return Army(label, side, hex, 4, 12, {})


VIEW = View(
    side="fellowship",
    turn=7,
    allowance=100,
    characters=(
        character("Frodo", "3120", track=("2920", "3020", "3020", "3120")),
        character("Merry", "3322", captive=True),
        character("Gandalf", "1510"),
    ),
    armies=(army("G1", "4337"), army("R1", "2631"), army("D1", "4405")),
    ring=Ring("3120", "Frodo"),
    sightings=(Sighting("4436", "armies", "Eye Orcs", 6, size="Large"),),
    earlier=(
        Sighting("3222", "characters", "Nazgul", 4),
        Sighting("3222", "characters", "Nazgul", 5),
        Sighting("3224", "characters", "Wizard", 1),
    ),
    news=(News("combat", "", "4337"), News("siege", "", "2631"), News("combat", "", "4405")),
    citadels=(Citadel("Minas Tirith", "4337", "fellowship", 3),),
    rumored=(Rumor(name="Ugluk", region="Wold"), Rumor(name="Shagrat")),
)


def words(svg):
    return [node.text for node in ElementTree.fromstring(svg).findall(".//{*}text")]


def pieces(svg):
    return [
        (Box(*(int(one.get(side)) for side in Box._fields)), one)
        for one in ElementTree.fromstring(svg)
    ]


def cards_in(svg):
    return [box for box, piece in pieces(svg) if piece[0].get("x") == ".5"]


def labels_in(svg):
    """Cards, and any other lettering that is neither on one nor a hex's number."""
    cards = cards_in(svg)
    return cards + [
        box
        for box, piece in pieces(svg)
        if piece.get("overflow") == "visible"
        and any(node.text not in BOARD.grid for node in piece.findall(".//{*}text"))
        and not any(card.x == box.x and card.y < box.y < card.bottom for card in cards)
    ]


def overlap(a, b):
    return a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom


def test_the_map_tells_facts_old_news_and_rumors_apart():
    said = set(words(pictures(BOARD, VIEW)["map"]))
    assert {"Frodo", "Frodo has the Ring", "Merry taken", "G1: 12", "Eye Orcs: large"} <= said
    assert {"Nazgul, turn 5", "Ugluk in Wold?", "Minas Tirith \N{MULTIPLICATION SIGN}3"} <= said
    assert {"Your armies", "Armies in sight", "Characters seen earlier", "Rumor", "Track"} <= said
    assert not {"Nazgul, turn 4", "Wizard, turn 1"} & said


def test_the_first_map_is_the_whole_board_with_every_place_and_open_hex():
    svg = pictures(BOARD, View("saruman", 1, 100, (character("Saruman", "2427", "saruman"),)))[
        "map"
    ]
    assert int(ElementTree.fromstring(svg).get("width")) > 56 * COLUMN
    assert {*BOARD.places, *filter(BOARD.cost, BOARD.grid.hexes)} <= set(words(svg))


def test_close_ups_go_to_the_ring_first_and_then_to_the_fighting():
    drawn = pictures(
        BOARD, replace(VIEW, characters=VIEW.characters[:2], armies=(), news=VIEW.news[:2])
    )
    assert list(drawn) == ["map", "close-up-1", "close-up-2"]
    assert "Frodo has the Ring" in words(drawn["close-up-1"])
    assert "Eye Orcs: large" in words(drawn["close-up-2"])


def test_a_prompt_gets_one_close_up_of_where_it_happened():
    drawn = pictures(BOARD, replace(VIEW, prompt=Alarm((), ("4436",), ())))
    assert list(drawn) == ["map"]
    assert {"Eye Orcs: large", "Where it happened"} <= set(words(drawn["map"]))
    assert "Frodo" not in words(drawn["map"])


def test_a_forecast_shows_the_least_area_that_holds_its_tracks():
    near = pictures(BOARD, VIEW, {"Frodo": ["3221", "3321"]})
    far = pictures(BOARD, VIEW, {"Frodo": ["3221"], "Gandalf": ["1610"], "G1": ["4436"]})
    assert (list(near), list(far)) == (["forecast"], ["forecast", "forecast-2", "forecast-3"])
    assert {"Frodo", "If nothing intervenes"} <= set(words(near["forecast"]))
    assert "Gandalf" not in words(near["forecast"])
    for svg, force in zip(far.values(), ["Frodo", "Gandalf", "G1: 12"], strict=True):
        assert force in words(svg) and number_size_on_a_phone(svg) >= 11


def test_a_patrol_and_an_escort_from_last_turn_are_in_the_forecast():
    state = position(GAME.rules, "Aragorn at Bree\nLegolas at Rauros\nSam at Rauros")
    text = "Aragorn: Patrol between Bree and Weathertop\nLegolas: Escort Sam"
    sheet = GAME.read_orders(GAME.view(state, "fellowship"), text, Sheet()).sheet
    view = GAME.view(GAME.resolve(state, {"fellowship": sheet}, {}, Dice(b"")).state, "fellowship")
    sheet = GAME.read_orders(view, "Sam: March north 2", Sheet()).sheet
    tracks = forecast.tracks(GAME.rules, view, sheet)
    assert tracks.keys() == {"Aragorn", "Legolas", "Sam"} and tracks["Legolas"] == tracks["Sam"]
    assert any("Aragorn" in words(svg) for svg in GAME.pictures(view, sheet).values())


def test_forecasts_past_the_fifth_share_one_picture():
    starts = [f"{column}{row:02}" for column in (20, 35, 50) for row in (3, 20, 37)]
    view = View("fellowship", 3, 100, armies=tuple(army(f"G{hex}", hex) for hex in starts))
    drawn = pictures(BOARD, view, {f"G{hex}": [str(int(hex) + 1)] for hex in starts})
    said = {word for svg in drawn.values() for word in words(svg)}
    assert len(drawn) == 6 and {f"G{hex}: 12" for hex in starts} <= said


@pytest.mark.parametrize("goal", BOARD.grid.neighbours("3120"))
def test_the_arrow_of_a_one_hex_move_lies_over_the_markers(goal):
    view = View("fellowship", 3, 100, armies=(army("G1", "3120"), army("G2", goal)))
    svg = pictures(BOARD, view, {"G1": [goal]})["forecast"]
    lines = [line for line in svg.splitlines() if "<text" not in line]
    (arrow,) = [n for n, line in enumerate(lines) if "rotate(" in line]
    markers = [n for n, line in enumerate(lines) if symbols.force("fellowship", True) in line]
    assert len(markers) == 2 and arrow > max(markers)


def marked(hex, **changes):
    return [mark.words for mark in marks.marks(replace(VIEW, **changes), brief=False).get(hex, ())]


def test_a_mixed_army_is_told_by_its_peoples():
    troops = (("Easterlings", 20), ("Eye Orcs", 90))
    seen = Sighting("4436", "armies", "Eye Orcs", 7, count=110, troops=troops)
    assert marked("4436", sightings=(seen,)) == ["Eye Orcs: 90, Easterlings: 20"]


def test_a_captive_is_shown_once_and_where_it_is_in_sight():
    seen = Sighting("3120", "characters", "Man", 7, count=2, names=("Merry", "Wormtongue"))
    assert marked("3120", sightings=(seen,))[1:3] == ["Wormtongue", "Merry (captive)"]
    assert marked("3322", sightings=(seen,)) == []
    before = replace(seen, hex="3322", count=1, names=("Merry",))
    assert marked("3322", earlier=(before,)) == ["Merry taken"]


def test_old_news_is_left_out_once_the_side_knows_better():
    garrison = Sighting("4337", "armies", "Dwarves", 6, count=1)
    ugluk = Sighting("4337", "characters", "Orc", 6, count=1, names=("Ugluk",))
    old = {"earlier": (garrison, ugluk), "news": ()}
    assert marked("4337", **old, citadels=()) == ["G1: 12", "Ugluk, turn 6"]  # G1 sees no Ugluk
    assert marked("4337", **old, armies=(), dead=("Ugluk",)) == []
    assert "Dwarves: 1, turn 6" in marked("4337", **old, armies=(), citadels=())


def test_a_mountain_s_number_is_not_printed_like_an_open_hex_s():
    svg = picture.close_up(BOARD, View("saruman", 1, 100), "Isengard")
    dark = {one[1].text for _, one in printed_numbers(svg) if one[0].get("fill") != PAPER}
    assert dark == {hex for hex in BOARD.grid.within("2427", 1) if BOARD.terrain[hex] == "mountain"}
    assert dark and "Closed hex" in words(svg)


def test_a_name_is_never_nearer_to_another_place_than_to_its_own():
    layout = Layout(extent(BOARD.grid))
    layout.keep_clear(BOARD.grid.within("4337", 1))  # all the room west and south of Osgiliath
    headings = marks.headings(BOARD, ())
    placed, unnamed = names.places(BOARD, layout, 15, headings)
    assert len(placed) > 5 * len(unnamed)
    for box, body, _ in placed:
        gaps = {hex: box.gap((x, y + 4)) for hex in headings for x, y in [centre(hex)]}
        (own,) = [hex for hex, one in headings.items() if f">{escape(one.words)}<" in body]
        assert gaps[own] == min(gaps.values())


@pytest.mark.parametrize("tracks", [{}, {"Frodo": []}, {"Frodo": ["3120"]}])
def test_no_movement_needs_no_forecast(tracks):
    assert pictures(BOARD, VIEW, tracks) == {}


def test_the_gm_sees_every_side_each_in_a_shape_of_its_own():
    sides = ["fellowship", "sauron", "saruman", ""]
    cast = tuple(character(f"Spy {n}", "3120", side) for n, side in enumerate(sides))
    said = set(words(pictures(BOARD, View("gm", 3, 0, cast))["map"]))
    assert {"Spy 0", "Spy 1", "Spy 2", "Spy 3", "Sauron's characters", "Nobody's"} <= said
    assert len({symbols.livery(side).shape for side in sides}) == 4


def test_text_stays_text():
    drawn = pictures(BOARD, replace(VIEW, armies=(army('<b>&"\x00', "3120"),)))
    assert '<b>&" : 12' in words(drawn["close-up-1"])


def test_a_picture_does_not_depend_on_what_was_drawn_before():
    pictures(BOARD, replace(VIEW, turn=1, side="sauron"))
    assert pictures(BOARD, VIEW) == pictures(Board(TEXT), VIEW)


def test_the_whole_map_has_the_land_that_a_report_s_map_leaves_out():
    view = replace(VIEW, characters=VIEW.characters[:1], armies=(), news=())
    assert "Grey Havens" not in words(pictures(BOARD, view)["map"])
    assert {"Grey Havens", "Frodo"} <= set(words(picture.whole_map(BOARD, view)))


def test_a_flight_does_not_drag_the_picture_back_to_where_it_began():
    nazgul = character("Nazgul 1", "1510", "sauron", track=("5133", "1510"))
    said = words(pictures(BOARD, View("sauron", 3, 100, (nazgul,)))["map"])
    assert "Flight" in said and "Barad-Dur" not in said


def test_a_great_host_is_summed_on_the_map_and_listed_in_its_close_up():
    view = View("fellowship", 3, 100, armies=tuple(army(f"F{n}", "4337") for n in range(1, 5)))
    drawn = pictures(BOARD, replace(view, news=VIEW.news[:1]))
    assert "4 armies: 48" in words(drawn["map"])
    assert "F1: 12, F2: 12, F3: 12," in words(drawn["close-up-1"])


@settings(max_examples=15)
@given(
    st.lists(
        st.sampled_from(sorted(BOARD.grid.within("4436", 4))), min_size=5, max_size=14, unique=True
    )
)
def test_in_a_crowd_no_label_hides_another_or_a_marker(crowd):
    view = replace(VIEW, armies=tuple(army(f"G{n}", hex) for n, hex in enumerate(crowd)))
    drawn = pictures(BOARD, view)
    assert {f"G{n}: 12" for n in range(len(crowd))} <= set(words(drawn["map"]))
    for name, svg in drawn.items():
        labels = labels_in(svg)
        markers = [
            box
            for box, piece in pieces(svg)
            if piece.find("{*}g/{*}path[@fill='#0b62ab']") is not None
            and piece.find(".//{*}text") is None
        ]
        assert len(markers) >= len(crowd) or name != "map"
        assert not any(overlap(a, b) for a, b in combinations(labels, 2))
        assert not any(overlap(label, marker) for label in labels for marker in markers)


def test_the_pictures_of_the_largest_report_fit_in_a_letter():
    """Base64 adds 37%, and the words, the HTML and report.json take up to 80 KB."""
    scattered = [f"{column}{row:02}" for column in (26, 38, 50) for row in (8, 20, 33)]
    moving = [replace(army(f"G{hex}", hex), track=("0101", hex)) for hex in scattered]
    drawn = pictures(BOARD, replace(VIEW, turn=1, armies=tuple(moving)))
    assert len(drawn) > 5
    assert sum(len(png(svg)) for svg in drawn.values()) * 1.37 + 80_000 < 1_000_000


def test_a_card_with_no_room_near_its_hex_goes_below_the_close_up_under_the_hex_s_number():
    crowd = [army(f"G{n}", hex) for n, hex in enumerate(sorted(BOARD.grid.within("3624", 2)))]
    view = View("fellowship", 4, 100, armies=tuple(crowd), news=(News("combat", "", "3624"),))
    said = words(pictures(BOARD, view)["close-up-1"])
    assert {f"{one.label}: 12" for one in crowd} <= set(said)
    assert said[said.index("G9: 12") - 1] == crowd[9].hex == "3624"


def test_a_phone_shows_the_numbers_round_every_force_that_is_moving_or_in_contact():
    game = RingGame(RingGame.shipped_data())
    for played, side in product(islice(selfplay.turns(game, b"phone"), 2, 5, 2), SIDES):
        view = game.view(played.state, side)
        legible = [svg for svg in game.pictures(view).values() if number_size_on_a_phone(svg) >= 11]
        shown = [clear_numbers(svg) for svg in legible]
        seen = {sighting.hex for sighting in view.sightings}
        for force in (*(one for one in view.characters if not one.captive), *view.armies):
            if len(set(force.track)) > 1 or seen & BOARD.grid.within(force.hex, 1):
                wanted = set(filter(game.rules.board.cost, BOARD.grid.within(force.hex, 1)))
                assert any(wanted <= numbers for numbers in shown), force


def printed_numbers(svg):
    """Those that are printed over the ground, with the place and the lettering of each."""
    for box, piece in pieces(svg):
        if len(piece) == 2 and piece[0].tag.endswith("rect") and piece[1].text in BOARD.grid:
            yield box, piece


def number_size_on_a_phone(svg):
    scale = 362 / int(ElementTree.fromstring(svg).get("width"))  # a letter has margins of 14
    sizes = (
        float(piece[1].get("font-size")) * box.width / int(piece.get("viewBox").split()[2])
        for box, piece in printed_numbers(svg)
    )
    return scale * min(sizes, default=0)


def clear_numbers(svg):
    """Those in whose hexes no label lies. A close-up has two pixels to the board's one."""
    labels = labels_in(svg)
    return {
        piece[1].text
        for box, piece in printed_numbers(svg)
        if not any(overlap(label, Box(box.x, box.y, box.width, 60)) for label in labels)
    }


def test_each_picture_says_what_it_shows():
    drawn = pictures(BOARD, VIEW)
    said = ElementTree.fromstring(drawn["close-up-1"]).get("aria-label")
    assert said.startswith("A close-up") and "Frodo at 3120" in said and "turn 7" in said
    assert ElementTree.fromstring(drawn["map"]).get("aria-label").startswith("A map")
