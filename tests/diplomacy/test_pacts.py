"""Bots on a board where no power can dislodge anyone alone."""

from collections import Counter

from tests.diplomacy.asking import GAMES, opened
from turnpost.games import selfplay
from turnpost.games.diplomacy.bot import pacts
from turnpost.games.diplomacy.game import Diplomacy

TOWNS = ("ash", "bay", "cod", "dun", "elm", "fen", "gap")


def all_neighbours():
    """Seven powers, each with one centre and one army, and each beside all the others."""
    lines = ['title = "Towns"', "first_year = 1901", "victory = 4", 'builds = "anywhere"']
    for town in TOWNS:
        lines += [f"[powers.{town}land]", f'name = "{town.title()}land"']
        lines += [
            f'adjective = "{town.title()}ish"',
            f'homes = ["{town}"]',
            f'units = ["A {town}"]',
        ]
    for town in TOWNS:
        others = [other for other in TOWNS if other != town]
        lines += [f"[spaces.{town}]", f'name = "{town.title()}ton"', 'kind = "land"']
        lines += ["centre = true", f"army = {others}"]
    return Diplomacy({"variant.toml": "\n".join(lines)})


def test_small_powers_join_to_take_centres_and_one_wins():
    game = all_neighbours()
    turns = [*selfplay.turns(game, bytes(32))]
    results = (each for turn in turns for record in turn.state.played for each in record.results)
    assert any(each.order.verb == "support" and not each.why for each in results)
    assert max(Counter(turns[-1].state.position.centres.values()).values()) >= 4


def test_the_shipped_boards_have_no_pacts():
    assert not any(pacts.is_crowded(opened(name).board) for name in GAMES)
