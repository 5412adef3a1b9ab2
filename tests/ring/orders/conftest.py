import re

import pytest

from turnpost.games.contract import Sheet
from turnpost.games.dice import Dice
from turnpost.games.refusal import Refusal
from turnpost.games.ring.game import Ring
from turnpost.games.ring.orders.order_reader import FOR_A_LETTER, OrderReader
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.work_budget import Effort


@pytest.fixture(scope="session")
def game():
    return Ring(Ring.shipped_data())


@pytest.fixture(scope="session")
def blank(game):
    return {side: game.blank_view(side) for side in game.seats}


@pytest.fixture(scope="session")
def opening(game):
    state = game.start(Dice(b"x"))
    return {side: game.view(state, side) for side in game.seats}


@pytest.fixture(scope="session")
def read(game, blank):
    """The orders in a text, with no game running unless a view is given for the side."""

    def read(side, text):
        return game.read_orders(blank[side] if isinstance(side, str) else side, text, Sheet()).read

    return read


@pytest.fixture(scope="session")
def post(game):
    """What the last of several letters does to the sheet."""

    def post(view, *letters):
        amendment = game.read_orders(view, letters[0], Sheet())
        for letter in letters[1:]:
            amendment = game.read_orders(view, letter, amendment.sheet)
        return amendment

    return post


@pytest.fixture(scope="session")
def strictly(game, blank):
    """The order that a line is in the language, or None. It spends no time on suggestions."""
    rosters = {side: Roster(game.rules, view) for side, view in blank.items()}

    def strictly(side, text):
        try:
            return OrderReader(rosters[side], Effort(FOR_A_LETTER)).read(unmarked(text))
        except Refusal:
            return None

    return strictly


def unmarked(text):
    return re.sub(r"^(\d+|[a-z]|iv)(\)|\.| -) ", "", text)
