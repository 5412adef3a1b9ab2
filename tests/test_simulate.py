"""Games between bots, and the figures that are printed of them."""

import json

import pytest
from click.testing import CliRunner

from turnpost.cli import main, simulate
from turnpost.errors import TurnpostError
from turnpost.games import selfplay
from turnpost.games.contract import Amendment, Order, Paused, Phase, Prompt, Resolved, Sheet
from turnpost.games.selfplay import Result


def run(*arguments):
    return CliRunner().invoke(main, ["simulate", *arguments])


class Echo:
    """Asks two questions a turn, one after the other. Its state is the answers so far."""

    title = "Echo"

    def __init__(self, turns):
        self.turns = turns

    def start(self, dice):
        return ()

    def phase(self, state):
        over = len(state) == 2 * self.turns
        return Phase("", ("a",), outcome="Over." * over, winners=("a",) * over, victory="talk")

    def view(self, state, seat):
        return "report"

    def bot(self, view, dice):
        return f"{view} {dice.number('luck')}"

    def read_orders(self, view, text, sheet):
        return Amendment(Sheet((Order(text),)))

    def resolve(self, state, sheets, answers, dice):
        for key in ("first", "second"):
            if key not in answers:
                return Paused((Prompt(key, "a", key),))
        return Resolved((*state, *(sheet.orders[0].text for sheet in answers.values())))


def test_each_prompt_is_answered_from_its_own_view_with_dice_of_its_own():
    *_, last = selfplay.turns(Echo(turns=2), b"seed")
    views, luck = zip(*(answer.split() for answer in last.state), strict=True)
    assert views == ("first", "second", "first", "second")
    assert len(set(luck)) == 4
    assert selfplay.play(Echo(turns=2), b"seed")[:3] == (("a",), "talk", 2)


def test_a_game_that_never_ends_is_stopped():
    assert selfplay.play(Echo(turns=-1), b"")[:3] == ((), "unfinished", selfplay.MOST_TURNS)


def test_a_game_that_asks_the_same_thing_for_ever_is_an_error():
    game = Echo(turns=1)
    game.resolve = lambda *_: Paused((Prompt("again", "a", "again"),))
    with pytest.raises(TurnpostError, match="Echo stopped in turn 1"):
        selfplay.play(game, b"")


def test_the_games_depend_on_the_seed_and_not_on_the_cores():
    def games(seed, cores):
        return [result[:3] for result in simulate.play_all("espana-vieja", 2, seed, cores)]

    assert games(1, cores=1) == games(1, cores=2) != games(2, cores=2)


def test_the_figures_count_each_way_of_winning():
    results = [
        Result(("a",), "siege", 10, 0.5),
        Result(("a",), "siege", 12, 0.5),
        Result(("b", "a"), "shared", 11, 0.0),
        Result((), "stalemate", 17, 0.0),
    ]
    figures = simulate.summary(("a", "b"), results)
    assert figures["wins"] == {"a": 2, "b": 1, "draw": 1}
    assert (figures["games"], figures["median_turns"], figures["ms_per_turn"]) == (4, 11.5, 20)
    assert figures["victories"][0] == {
        "winner": "a",
        "victory": "siege",
        "games": 2,
        "median_turns": 11,
        "games_by_turns": {10: 1, 12: 1},
    }


def test_json_is_all_that_is_printed():
    result = run("ring", "--games", "2", "--seed", "-7", "--json")
    figures = json.loads(result.output)
    assert list(figures["wins"]) == ["fellowship", "sauron", "saruman", "draw"]
    assert figures["games"] == sum(figures["wins"].values()) == 2
    assert figures["ms_per_turn"] > 0


def test_a_person_gets_a_table():
    lines = [line.split() for line in run("RING", "--games", "1").output.splitlines()]
    assert lines[0][:3] == ["Winner", "Games", "Share"]
    assert ["all", "1", "100.0%"] in [line[:3] for line in lines]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chess"], 'There is no game "chess"'),
        (["ring", "--games", "0"], "--games"),
        (["ring", "--games", "many"], "--games"),
        (["ring", "--games", "100001"], "100000"),
        (["ring", "--seed", "1.5"], "--seed"),
    ],
)
def test_a_bad_argument_is_named(arguments, cause):
    result = run(*arguments)
    assert result.exit_code == 2
    assert cause in result.stderr
