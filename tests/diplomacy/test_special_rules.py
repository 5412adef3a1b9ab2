"""The rules that a variant's board may add, on the invented board in fixtures/importing."""

from pathlib import Path

import pytest

from turnpost.errors import TurnpostError
from turnpost.games import selfplay
from turnpost.games.diplomacy import variants
from turnpost.games.diplomacy.board import Board, space_of
from turnpost.games.diplomacy.judging import adjustments, phases
from turnpost.games.diplomacy.judging.editions import EDITIONS
from turnpost.games.diplomacy.orders.reader import Reader
from turnpost.games.diplomacy.position import Dislodged, Position, Unit, When

TEXT = (Path(__file__).parents[2] / "fixtures/importing/variant.toml").read_text()
SEATS = {"N": "norland", "S": "sudland"}
DUNE = 'army = ["ald", "bir", "ced"]\n'
ALL_WEAK = (  # Alder - Dune and Birch - Cedar too
    *('weak.army = ["elm"]', 'weak.army = ["elm", "dun"]'),
    *('aliases = ["birk"]', 'weak.army = ["ced", "dun"]'),
)


def isles(*changes):
    text = TEXT
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert text.count(old) == 1
        text = text.replace(old, new)
    return Board({"variant.toml": text})


def play(board, lines, when="SM", centres=None):
    """Each line is a power's letter and an order, whose unit is put on the board."""
    reader = Reader(board)
    given = [(SEATS[line[0]], order) for line in lines for _, order in reader.line(line[2:])]
    units = {space_of(o.at): Unit(power, o.kind, o.at) for power, o in given if o.verb != "build"}
    position = Position(When(when[0], 1700, when[1]), units, centres or {})
    if when[1] == "R":
        dislodged = {space_of(o.at): Dislodged(units[space_of(o.at)], (o.to,)) for _, o in given}
        position = Position(position.when, {}, {}, dislodged)
    return phases.play(board, EDITIONS["2000"], position, given)


def outcomes(*arguments):
    return " ".join(
        result.why.reason if result.why else "ok" for result in play(*arguments).results
    )


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["N A ald - elm"], "ok"),
        (["N A ald - elm", "S F low - elm"], "bounced ok"),
        (["N A ald - elm", "N F hig S A ald - elm", "S F low - elm"], "bounced ok bounced"),
        (["N A ald - elm", "N F hig S A ald - elm", "S F elm H"], "held ok ok"),
        (["N A ald S F hig - elm", "N F hig - elm"], "weak-crossing ok ok"),
        (["N A ald - elm", "S F elm S F low", "S F low H"], "held ok ok"),
        (
            ["N A ald - elm", "N F hig S A ald - elm", "S F elm S F low", "S F low H"],
            "held ok cut ok",
        ),
        (
            ["N A ald - elm", "S F hig S A ald - elm", "S F elm S F low", "S F low H"],
            "held ok ok ok",
        ),
        (["N A ald - elm", "N F hig C A ald - elm", "S F low - elm"], "bounced ok bounced"),
        (["N A ald - elm", "N F elm - hig", "N F hig - ald"], "ok ok ok"),
        (["N A ald - elm", "S A fir - elm", "S F low H"], "ok no-convoy ok"),
    ],
)
def test_over_a_weak_crossing_only_supports_count(lines, expected):
    assert outcomes(isles(), lines) == expected


def test_weak_moves_stop_one_another_but_no_retreat():
    lines = ["N A ald - dun", "S A bir - dun", "S A ced H", "N F hig - ced", "N F low S hig - ced"]
    played = play(isles(*ALL_WEAK), lines)
    assert [result.why.reason for result in played.results[:2]] == ["bounced", "bounced"]
    assert played.after.dislodged["ced"].retreats == ("dun",)


def test_weak_moves_that_would_cut_each_others_support_cut_neither():
    lines = ["N A ald - dun", "N A ced S A ald - dun", "S A bir - ced", "S A dun S A bir - ced"]
    assert outcomes(isles(*ALL_WEAK), lines) == "held ok held ok"


def test_a_weak_retreat_gives_way():
    assert outcomes(isles(), ["N A ald R elm", "S F low R elm"], "SR") == "collided ok"
    both = ["N A ald R dun", "S A bir R dun"]
    assert outcomes(isles(*ALL_WEAK), both, "SR") == "collided collided"


@pytest.mark.parametrize(
    ("lines", "in_fall"),
    [
        (["N F hig - ice"], "shut ok"),
        (["N F ice - hig"], "shut ok"),
        (["N F ice S F hig", "N F hig H"], "out-of-reach ok ok"),
        (
            ["N A ald - fir", "N F hig C A ald - fir", "N F ice C A ald - fir"],
            "no-fleets off-route off-route ok ok ok",
        ),
    ],
)
def test_ice_shuts_a_space_for_one_season(lines, in_fall):
    assert set(outcomes(isles(), lines).split()) == {"ok"}
    assert outcomes(isles(), lines, "FM") == in_fall


def test_no_unit_retreats_onto_ice():
    lines = ["S F fir H", "N F low - fir", "N F ice S F low - fir"]
    assert play(isles(), lines).disbanded == [Unit("sudland", "F", "fir")]
    lines = ["S F hig H", "N F ald - hig", "N F elm S F ald - hig"]
    assert play(isles(), lines).after.dislodged["hig"].retreats == ("ced/nc", "ice")
    assert play(isles(), lines, "FM").after.dislodged["hig"].retreats == ("ced/nc",)


def test_a_border_may_be_one_way_or_shut_for_a_season():
    board = isles(DUNE, f'{DUNE}one_way = ["bir"]\n', '["ced", "dun"]\n', '["ced"]\n')
    assert outcomes(board, ["N A dun - bir"]) == "ok"
    assert outcomes(board, ["N A bir - dun"]) == "not-adjacent ok"
    board = isles(DUNE, f'{DUNE}shut_in.spring = ["bir"]\n')
    assert outcomes(board, ["N A dun - bir"]) == "shut ok"
    assert outcomes(board, ["N A dun - bir"], "FM") == outcomes(board, ["N A bir - dun"]) == "ok"


def test_a_fleet_convoys_from_a_coast_only_if_the_board_says_so():
    lines = ["N A ald - fir", *(f"N F {at} C A ald - fir" for at in ("hig", "elm", "low"))]
    assert "fir" in play(isles(), lines).after.units
    assert "fir" not in play(isles("convoys = true", ""), lines).after.units
    lines[2] = "N A elm H"
    assert outcomes(isles(), lines).startswith("no-fleets")


@pytest.mark.parametrize(
    ("builds", "owned", "sites"),
    [
        ("at home", "ald bir fir", "ald"),
        ("in any home", "ald bir fir", "ald bir"),
        ("anywhere", "bir fir", "bir fir"),
        ("anywhere while a home is held", "ald fir", "ald fir"),
        ("anywhere while a home is held", "bir fir", ""),
    ],
)
def test_where_a_power_builds(builds, owned, sites):
    board = isles('"anywhere"', f'"{builds}"')
    centres = dict.fromkeys(owned.split(), "norland")
    winter = Position(When("W", 1700, "A"), {}, centres)
    assert adjustments.sites(board, winter, "norland") == sites.split()
    lines = [f"N Build A {at}" for at in ("ald", "bir", "fir")]
    assert sorted(play(board, lines, "WA", centres).after.units) == sites.split()


def test_a_game_may_open_with_builds_and_bots_keep_all_these_rules():
    board = isles("victory = 4", 'victory = 4\nopens_with = "builds"', 'units = ["A ald"]', "")
    opening = phases.opening(board)
    assert opening.when.name == "Winter 1699 adjustments"
    assert adjustments.due(board, opening) == {"norland": 1, "sudland": 1}
    game = variants.from_data(board.data)(board.data)
    for turn in selfplay.turns(game, b"isles"):
        sent = sum(len(letter.text.splitlines()) for letter in turn.letters)
        results = turn.state.played[-1].results
        assert sent == sum(not (one.illegal or one.unordered) for one in results)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('weak.army = ["elm"]', 'weak.fleet = ["elm"]', '`weak.fleet` of ald names "elm"'),
        (DUNE, f'{DUNE}shut_in.fall = ["fir"]\n', '`shut_in.fall` of dun names "fir"'),
        (DUNE, f"{DUNE}convoys = true\n", "dun can have `convoys` only if"),
        ('owns = ["bir", "ced"]', 'owns = ["ald"]', "norland and sudland both own ald"),
        ('owns = ["bir", "ced"]', 'owns = ["dun"]', 'sudland owns "dun"'),
    ],
)
def test_a_fault_in_a_special_rule_is_named(old, new, said):
    with pytest.raises(TurnpostError, match=said):
        isles(old, new)
