"""Every example in docs/ring-orders.md is read, priced or refused as the manual says."""

import re
from pathlib import Path

import pytest

from turnpost.games import lines
from turnpost.games.ring.orders.sense.logic import MOST_TESTS
from turnpost.games.ring.orders.sheet_reader import MOST_ORDERS

MANUAL = (Path(__file__).parents[3] / "docs" / "ring-orders.md").read_text(encoding="utf-8")
SIDES = {"F": "fellowship", "M": "sauron", "H": "saruman"}
ROWS = re.findall(r"^\| ([FMH]) \| `(.+?)` \| (\w+) \|", MANUAL, re.MULTILINE)


def test_no_example_escapes_the_test():
    assert len(ROWS) == len(re.findall(r"^\|.*\| `", MANUAL, re.MULTILINE)) > 50


@pytest.mark.parametrize(("side", "text", "points"), ROWS)
def test_an_example_costs_what_the_manual_says(read, side, text, points):
    (order,) = read(SIDES[side], text)
    refused = "held" if order.suggestions else "refused"
    assert (refused if order.status == "refused" else str(order.cost)) == points


def test_the_limits_are_the_real_ones():
    limits = MANUAL.partition("## Limits")[2].strip().partition("\n\n")[0]
    stated = [int(number) for number in re.findall(r"\d+", limits)]
    assert stated == [lines.MOST_LINES, lines.LONGEST_ORDER, MOST_TESTS, MOST_ORDERS]


def test_the_roads_are_the_maps(game):
    board = game.rules.board
    stated = re.search(r"The roads are the (.*?)\. ", " ".join(MANUAL.split()))[1]
    assert re.split(", | and ", stated) == [n for n in board.courses if n not in board.rivers]
