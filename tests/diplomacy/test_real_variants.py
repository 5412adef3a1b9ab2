"""The variants of njudge, DPjudge and jDip, which are not ours to ship.

TURNPOST_JUDGES names a folder with a checkout of each, as njudge/, dpjudge/ and jdip/.
"""

import json
import os
import shutil
from pathlib import Path

import pytest

from tests.diplomacy.outside import by_power, datc_cases
from turnpost.errors import TurnpostError
from turnpost.games.diplomacy import prose, variants
from turnpost.games.diplomacy.board import space_of
from turnpost.games.diplomacy.importing import read_board
from turnpost.games.diplomacy.order import UnitOrder, notation
from turnpost.games.diplomacy.orders.reader import Reader

FILES = (
    "njudge/data/map.{}",
    "dpjudge/DPjudge/maps/{}.map",
    "jdip/jdip_168r1/resource/variants/{}/variants.xml",
)


@pytest.fixture(scope="module")
def judges():
    if not os.environ.get("TURNPOST_JUDGES"):
        pytest.skip("TURNPOST_JUDGES does not name a folder with the three judges")
    return Path(os.environ["TURNPOST_JUDGES"])


def facts(board, model):
    """In the codes of the model, since the judges' differ."""

    def code(at):
        space = board.spaces[space_of(at)]
        names = space.name, space_of(at), *space.aliases
        return at.replace(space_of(at), next(filter(None, map(model.find, names))))

    ways = {"A": board.army, "F": board.fleet}
    return (
        {(kind, code(at), code(to)) for kind in ways for at in ways[kind] for to in ways[kind][at]},
        {(kind, code(at), code(to)) for kind, at, to in board.weak},
        [set(map(code, some)) for some in (board.centres, board.carriers)],
        {code(at) for at, space in board.spaces.items() if space.frozen_in},
        sorted(sorted(map(code, power.homes)) for power in board.powers.values()),
        {(unit[0], code(unit[2:])) for power in board.powers.values() for unit in power.units},
        (board.victory, board.builds, board.opens_with),
    )


@pytest.mark.parametrize(
    ("names", "powers", "centres", "victory"),
    [
        (["modern"] * 3, 10, 64, 33),
        (["chaos"] * 3, 34, 34, 18),
        (["loeb9"] * 3, 9, 38, 20),
        (["milan"] * 3, 7, 34, 18),
        (["ancient_med", "ancmed", "ancient_med"], 5, 34, 18),
        (["youngstown", None, "youngstown"], 10, 72, 37),
        (["sailho", None, "sailho"], 4, 16, 9),
        (["aberration", "aberration", None], 9, 52, 27),
    ],
)
def test_the_judges_agree_and_every_name_reads_back(judges, names, powers, centres, victory):
    files = [judges / file.format(name) for file, name in zip(FILES, names, strict=True) if name]
    first, *others = (read_board(file)[0] for file in files)
    assert (len(first.powers), len(first.centres), first.victory) == (powers, centres, victory)
    for other in others:
        assert facts(other, first) == facts(first, first)
    reader = Reader(first)
    for kind, ways in (("A", first.army), ("F", first.fleet)):
        for order in (UnitOrder("move", at, kind, to) for at in ways for to in ways[at]):
            for text in (notation(order), prose.written(first.labels, order)):
                assert [read for _, read in reader.line(text)] == [order]


@pytest.mark.parametrize(
    ("section", "provinces"),
    [
        ("08", "loeb9"),
        ("10", "loeb9"),
        ("10D", "loeb9_tc14d"),
        ("10F-10G-10L", "loeb9_tc14fgl"),
    ],
)
def test_the_datcs_cases_of_ice_and_weak_crossings(judges, tmp_path, section, provinces):
    loeb9 = judges / FILES[2].format("loeb9")
    shutil.copy(
        loeb9.parents[1] / f"test/{provinces}_adjacency.xml", tmp_path / "loeb9_adjacency.xml"
    )
    board, _ = read_board(Path(shutil.copy(loeb9, tmp_path)))
    game = variants.from_data(board.data)(board.data)
    cases = datc_cases(judges, f"jdip/jdip_168r1/etc/test_data/datc_v2.4_{section}.txt")
    moves = [(name, case) for name, case in cases if case["phase"].endswith("M")]
    assert moves
    for name, case in moves:
        tables = {"units": by_power(case["PRESTATE"]), "orders": by_power(case["ORDERS"])}
        answer = json.loads(game.adjudicate(json.dumps({"phase": case["phase"], **tables})))
        after = case["PRESTATE" if "POSTSTATE_SAME" in case else "POSTSTATE"]
        assert {
            game.names.unit(power, unit)
            for power, units in answer["units"].items()
            for unit in units
        } == {game.names.unit(game.names.power(power), unit) for power, unit, _ in after}, name


def test_njudges_own_variants_have_the_same_rules_without_its_source(judges, tmp_path):
    data = shutil.copytree(judges / "njudge/data", tmp_path / "data")
    compared = 0
    for file in sorted(data.glob("map*")):
        try:
            board, _ = read_board(judges / "njudge/data" / file.name)
        except TurnpostError:
            continue
        assert facts(read_board(file)[0], board) == facts(board, board), file.name
        compared += 1
    assert compared >= 25
