"""examples/small-ring, stretched to the largest size that a board may have."""

import re
from itertools import islice
from xml.etree import ElementTree

import pytest

from tests.ring.test_variant import DATA, opened
from turnpost.errors import TurnpostError
from turnpost.games import selfplay
from turnpost.games.contract import Sheet
from turnpost.games.dice import Dice
from turnpost.games.ring import planner
from turnpost.games.ring.board import Board


def stretched(columns, rows):
    """Each hex of the small board becomes a block, with any place in the middle of it."""

    def grid(found):
        small = ["".join(line.split()[1:]) for line in found[1].splitlines()]
        lines = (
            f"{row + 1:02} "
            + "".join(small[row * 12 // rows][n * 20 // columns] for n in range(columns))
            for row in range(rows)
        )
        return "'''\n" + "\n".join(lines) + "\n'''"

    def place(found):
        column, row = (2 * int(found[1]) - 1) * columns // 40, (2 * int(found[2]) - 1) * rows // 24
        return f'hex = "{column + 1:02}{row + 1:02}"'

    text = re.sub(r"'''\n(.*?)\n'''", grid, DATA["map.toml"], flags=re.DOTALL)
    text = re.sub(r'hex = "(\d\d)(\d\d)"', place, text)
    return text.replace("columns = 20\nrows = 12", f"columns = {columns}\nrows = {rows}")


@pytest.fixture(scope="module")
def game():
    return opened({**DATA, "map.toml": stretched(99, 99)})


def words(svg):
    return {node.text for node in ElementTree.fromstring(svg).findall(".//{*}text")}


def test_bots_play_on_it(game):
    for played in islice(selfplay.turns(game, b"large"), 6):
        for _, view, text in played.letters:
            assert {order.status for order in game.read_orders(view, text, Sheet()).read} <= {"ok"}
    assert played.state.characters["Frodo"].hex != game.rules.hex_of("Tansy Green")


def test_a_force_goes_to_the_far_corner_and_is_stopped_by_the_edge(game):
    state = game.rule(game.start(Dice(b"")), "move Maerwen to 9797")
    view = game.view(state, "fellowship")
    read = game.read_orders(view, "Maerwen: March to 9999 then east", Sheet())
    assert "9999" in words(game.pictures(view, read.sheet)["forecast"])
    after = game.resolve(state, {"fellowship": read.sheet}, {}, Dice(b"")).state
    assert after.characters["Maerwen"].hex == "9999"


def test_its_pictures_and_its_page_show_all_of_it(game):
    view = game.view(game.start(Dice(b"")), "fellowship")
    assert {"0101", "9999", "Barad-Dur \N{MULTIPLICATION SIGN}4"} <= words(game.whole_map(view))
    assert "9999" in words(game.close_up(view, "9999"))
    atlas = planner.tables(game.rules, view, Sheet()).atlas
    assert len(atlas.cells) == 99 * 99 and atlas.box.holds((99 * atlas.column, 99 * atlas.row))


def test_off_the_map_is_by_the_board_s_own_size():
    game = opened({**DATA, "map.toml": stretched(70, 55)})
    view = game.view(game.start(Dice(b"")), "fellowship")
    text = "Frodo: March to 7055\nTolly: March to 7155\nMaerwen: March to 7056"
    frodo, *beyond = game.read_orders(view, text, Sheet()).read
    assert frodo.status == "ok" and len(beyond) == 2
    assert all("columns run from 01 to 70, rows from 01 to 55" in one.message for one in beyond)
    with pytest.raises(TurnpostError, match="from 0101 to 7055"):
        game.close_up(view, "7155")


def test_a_hundred_columns_cannot_be_numbered():
    with pytest.raises(TurnpostError, match=r"<= 99 - at `grids\.columns"):
        Board(stretched(100, 20))
