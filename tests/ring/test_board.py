import heapq
import math
from importlib.resources import files
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from turnpost.errors import TurnpostError
from turnpost.games.ring.board import Board
from turnpost.games.ring.hexes import distance

TEXT = files("turnpost.games.ring").joinpath("data/map.toml").read_text(encoding="utf-8")
BOARD = Board(TEXT)
OPEN = [hex for hex in BOARD.grid.hexes if BOARD.cost(hex)]
FAR_EAST = frozenset(hex for hex in BOARD.grid.hexes if hex >= "5500")
FAR_NORTH = frozenset(hex for hex in BOARD.grid.hexes if hex[2:] <= "03")


def at(name):
    return BOARD.places[name].hex


def way(start, goal, shut=(), beyond=frozenset(), rope=False):
    avoid = beyond.union(*map(BOARD.goal, shut))
    return BOARD.route(at(start), BOARD.goal(goal), avoid, rope)


def test_the_chief_places_are_where_the_rulebook_says():
    names = ["Rivendell", "Isengard", "Minas Tirith", "Crack of Doom"]
    assert [at(name) for name in names] == ["2510", "2427", "4337", "4834"]
    assert distance(at("Lorien"), "2920") == 1
    assert {BOARD.cost(hex) for hex in ("2920", "3120", "3021", "3322")} == {1}


def test_every_place_and_region_of_the_house_rules_is_on_the_map(shared):
    rules = " ".join((shared / "ring/rules.md").read_text(encoding="utf-8").split())
    for heading, known in [("Places", BOARD.places), ("Regions", BOARD.regions)]:
        names = rules.split(f"{heading}, at least: ")[1].split(".")[0].split(", ")
        assert len(names) > 20
        assert set(names) <= set(known)


def test_every_land_hex_has_a_region_and_no_sea_hex_does():
    assert set(BOARD.terrain) == set(BOARD.grid.hexes)
    assert set(BOARD.region) == {hex for hex in BOARD.grid.hexes if BOARD.terrain[hex] != "sea"}


def test_the_citadels():
    assert {place.name for place in BOARD.places.values() if place.citadel} == {
        "Minas Tirith", "Helm's Deep", "Dol Amroth", "Isengard", "Barad-Dur", "Minas Morgul",
        "Black Gate", "Dol Guldur", "Rivendell", "Lorien", "Erebor", "Umbar", "Edoras", "Pelargir",
        "Dunharrow",
    }  # fmt: skip


def test_all_open_ground_can_be_reached_on_foot():
    assert [hex for hex in OPEN if BOARD.route(hex, BOARD.goal("Bree")) is None] == []


def test_rivers_run_unbroken_to_the_sea_or_another_river():
    for name, course in BOARD.rivers.items():
        assert all(distance(a, b) == 1 for a, b in pairwise(course))
        others = {hex for other, hexes in BOARD.rivers.items() if other != name for hex in hexes}
        by_the_sea = any(BOARD.terrain[hex] == "sea" for hex in BOARD.grid.neighbours(course[-1]))
        assert by_the_sea or course[-1] in others, name


def test_mordor_has_three_ways_in():
    assert way("Osgiliath", "Crack of Doom", ["Black Gate", "Cirith Ungol"], FAR_EAST) is None
    assert way("Osgiliath", "Crack of Doom", ["Black Gate", "Minas Morgul"], FAR_EAST) is None
    assert way("Osgiliath", "Crack of Doom", ["Black Gate"], FAR_EAST)
    assert way("Osgiliath", "Crack of Doom", ["Minas Morgul"], FAR_EAST)
    assert way("Osgiliath", "Crack of Doom", ["Black Gate", "Minas Morgul"])


def test_the_rope_crosses_the_wall_of_mordor_in_one_mountain_hex():
    route = way("Henneth Annun", "Crack of Doom", ["Black Gate", "Minas Morgul"], rope=True)
    assert [BOARD.terrain[hex] for hex in route].count("mountain") == 1


def test_the_misty_mountains_are_crossed_only_at_the_passes_or_round_the_ends():
    passes = ["High Pass", "Redhorn Pass", "Moria"]
    ends = FAR_NORTH | {hex for hex in BOARD.grid.hexes if hex[2:] >= "29"}
    assert way("Bree", "Lorien", passes, ends) is None
    for left_open in passes:
        assert at(left_open) in way("Bree", "Lorien", set(passes) - {left_open}, ends)
    assert at("Gap of Rohan") in way("Tharbad", "Edoras")


def test_the_paths_of_the_dead_lead_from_dunharrow_to_erech():
    assert way("Dunharrow", "Erech")[0] == at("Paths of the Dead")
    assert len(way("Dunharrow", "Erech", ["Paths of the Dead"])) > 25


def test_a_hobbit_needs_nine_to_eleven_turns_to_the_crack_of_doom():
    assert 9 <= math.ceil(sum(map(BOARD.cost, way("Rivendell", "Crack of Doom"))) / 5) <= 11


@pytest.mark.parametrize(
    ("hex", "terrain", "cost", "roped"),
    [
        ("2920", "clear", 1, 1),
        ("3711", "road", 1, 1),  # through Mirkwood
        ("3712", "forest", 2, 2),
        ("2710", "pass", 2, 2),  # with a road over it
        ("4228", "marsh", 3, 3),
        ("3220", "clear", 2, 2),  # the Anduin
        ("3422", "clear", 1, 1),  # a ford
        ("4233", "clear", 1, 1),  # Cair Andros
        ("1210", "road", 1, 1),  # the Brandywine bridge
        ("2825", "forest", 3, 3),  # the Entwash in Fangorn
        ("2712", "mountain", None, 5),
        ("0140", "sea", None, None),
    ],
)
def test_what_a_hex_costs(hex, terrain, cost, roped):
    assert (BOARD.terrain[hex], BOARD.cost(hex), BOARD.cost(hex, rope=True)) == (
        terrain,
        cost,
        roped,
    )


def test_what_names_mean():
    assert BOARD.goal("Lorien") == BOARD.goal("Lothlórien") == {"3019"}
    assert BOARD.area("Lorien") == BOARD.regions["Lorien"] > {"3019"}
    assert BOARD.area("Orodruin") == BOARD.area("4834") == {"4834"}
    assert BOARD.goal("Great River") == set(BOARD.rivers["Anduin"])
    assert BOARD.area("Rohan") == set().union(*map(BOARD.area, BOARD.groups["Rohan"]))
    assert {at("Edoras"), at("Helm's Deep"), at("Dunharrow")} <= BOARD.area("Rohan")
    assert {at("Minas Tirith"), at("Pelargir"), at("Dol Amroth")} <= BOARD.area("Gondor")
    with pytest.raises(TurnpostError, match="Narnia is not on the map"):
        BOARD.area("Narnia")


def test_how_a_hex_is_described():
    described = [BOARD.describe(hex) for hex in ("2510", "2508", "0140")]
    assert described == ["Rivendell (2510)", "2508 in Rhudaur", "0140 at sea"]


def cheapest(start, goals, avoid, rope):
    queue, done = [(0, start)], set()
    while queue:
        points, hex = heapq.heappop(queue)
        if hex in goals:
            return points
        if hex not in done:
            done.add(hex)
            for beside in set(BOARD.grid.neighbours(hex)) - avoid - done:
                if cost := BOARD.cost(beside, rope):
                    heapq.heappush(queue, (points + cost, beside))
    return None


@settings(max_examples=150)
@given(
    st.sampled_from(sorted(BOARD.region)),
    st.frozensets(st.sampled_from(BOARD.grid.hexes), max_size=3),
    st.lists(st.sampled_from(OPEN), max_size=12),
    st.booleans(),
)
def test_a_route_is_as_cheap_as_dijkstra_finds(start, goals, dangers, rope):
    avoid = frozenset().union(*(BOARD.grid.within(hex, 3) for hex in dangers))
    route = BOARD.route(start, goals, avoid, rope)
    least = cheapest(start, goals, avoid, rope)
    assert (route is None) == (least is None)
    if route is not None:
        assert sum(BOARD.cost(hex, rope) for hex in route) == least
        assert all(distance(a, b) == 1 for a, b in pairwise((start, *route)))
        assert (start, *route)[-1] in goals
        assert avoid.isdisjoint(route)


def test_of_equal_routes_the_straightest_is_taken():
    assert BOARD.route("4325", frozenset(["4925"]))[1::2] == ("4525", "4725", "4925")


def test_a_route_to_where_one_stands_is_empty():
    assert BOARD.route("2510", BOARD.goal("Rhudaur")) == ()


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "  \n"),
        TEXT.replace(" ", "\u00a0"),
    ],
    ids=["Windows", "trailing spaces", "hard spaces"],
)
def test_a_map_reads_the_same_however_it_was_saved(text):
    board = Board(text)
    assert (board.terrain, board.region, board.places) == (
        BOARD.terrain,
        BOARD.region,
        BOARD.places,
    )


ROW_TWO = TEXT[: TEXT.index("\n02 ")].count("\n") + 2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\n02 ~", "\n02 ", f"line {ROW_TWO} .* has 55 hexes"),
        ("\n02 ~", "\n02 ?", f"line {ROW_TWO} .* unknown sign '.' in column 01"),
        ("\n02 ~", "\n03 ~", f"line {ROW_TWO} .* row number 02"),
        ("\n46 ~", "\n# ~", "grids.terrain has 45 rows"),
        ("\n02 ~", "\n02 .", "land hex 0102 no region"),
        ("marsh = 3", "marsh = 0", "costs.marsh"),
        ("marsh = 3", "marsh = ", r"line \d+"),
        ('name = "Bree"', 'name = ""', r"places\[\d+\].name"),
        ("citadel = 3", "citadell = 3", "citadell"),
        ('hex = "1510"', 'hex = "2510"', "Bree and Rivendell share 2510"),
        ('hex = "1510"', 'hex = "9999"', "Bree is in 9999, which is off the map"),
        ('hex = "1510"', 'hex = "2712"', "Bree is in 2712, which is mountain"),
        ('letter = "S"', 'letter = "l"', "Lindon and Shire share a letter"),
        ('"Orthanc"', '"moria"', "the name moria is given twice"),
        ("2428 2429 2330", "2428 2330", "Isen goes from 2428 to 2330"),
        ('fords = ["3422"]', 'fords = ["2510"]', "Anduin does not run through its ford 2510"),
        ('Nurnen = "5140"', 'Nurnen = "2510"', "Nurnen is in 2510, which is not sea"),
        ("\nRohan = [", "\nRowan = [", "no region is in the group Rowan"),
    ],
)
def test_a_broken_map_is_refused_with_the_cause(old, new, message):
    with pytest.raises(TurnpostError, match=message):
        Board(TEXT.replace(old, new, 1))
