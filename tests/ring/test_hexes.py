import pytest
from hypothesis import given
from hypothesis import strategies as st

from turnpost.games.ring import hexes

GRID = hexes.Grid(56, 46)
anywhere = st.sampled_from(GRID.hexes)


def test_even_columns_lie_half_a_hex_lower():
    assert GRID.neighbours("2510") == ("2509", "2609", "2610", "2511", "2410", "2409")
    assert GRID.neighbours("2610") == ("2609", "2710", "2711", "2611", "2511", "2510")


def test_a_corner_has_only_the_neighbours_that_are_on_the_map():
    assert GRID.neighbours("0101") == ("0201", "0102")
    assert GRID.neighbours("5646") == ("5645", "5546")


@pytest.mark.parametrize("text", ["0001", "0100", "5701", "0147", "101", "", "Bree", "01010"])
def test_what_is_not_on_the_map(text):
    assert text not in GRID


def test_distances_in_the_spotting_example():
    assert [hexes.distance("2920", hex) for hex in ("3120", "3021", "3322")] == [2, 2, 4]


@given(anywhere, st.integers(0, 7))
def test_distance_and_within_count_steps(start, radius):
    reached = {start}
    for steps in range(1, radius + 1):
        edge = {beside for hex in reached for beside in GRID.neighbours(hex)} - reached
        assert {hexes.distance(start, hex) for hex in edge} == {steps}
        reached |= edge
    assert GRID.within(start, radius) == reached


def test_a_huge_radius_is_the_whole_map():
    assert len(GRID.within("0101", 10**9)) == 56 * 46


def test_east_and_west_keep_the_row_number_and_stop_at_the_edge():
    assert [GRID.step(hex, "east") for hex in ("2510", "2610", "5610")] == ["2610", "2710", None]
    assert [GRID.step(hex, "west") for hex in ("2510", "2410", "0110")] == ["2410", "2310", None]


@given(anywhere, st.sampled_from(hexes.DIRECTIONS))
def test_the_opposite_step_comes_back(start, direction):
    if there := GRID.step(start, direction):
        assert there in GRID.neighbours(start)
        assert GRID.step(there, hexes.opposite(direction)) == start


@pytest.mark.parametrize("direction", hexes.DIRECTIONS)
def test_the_bearing_of_a_straight_walk_is_its_direction(direction):
    there = "2820"
    for _ in range(5):
        there = GRID.step(there, direction)
    assert hexes.bearing("2820", there) == direction


@given(anywhere, anywhere)
def test_the_first_hex_toward_a_goal_is_nearer_to_it(start, goal):
    ways = GRID.toward(start, goal)
    assert sorted(ways) == sorted(GRID.neighbours(start))
    assert start == goal or hexes.distance(ways[0], goal) == hexes.distance(start, goal) - 1


def test_each_grid_has_its_own_edges():
    largest = hexes.Grid(99, 99)
    assert largest.neighbours("5646") == ("5645", "5746", "5747", "5647", "5547", "5546")
    assert largest.neighbours("9999") == ("9998", "9899", "9898")
    assert (largest.step("5610", "east"), largest.step("9910", "east")) == ("5710", None)
    assert len(largest.outside(largest.within("5646", 1))) == 99 * 99 - 7
    assert len(GRID.within("5646", 1)) == 3
