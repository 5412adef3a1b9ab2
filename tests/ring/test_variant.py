"""The Ring on a host's own data: examples/small-ring, and that folder with faults put in."""

import json
import shutil
from importlib.metadata import entry_points
from pathlib import Path

import pytest
from click.testing import CliRunner

from turnpost.cli import main
from turnpost.errors import TurnpostError
from turnpost.games import installed, selfplay
from turnpost.games.contract import GM, Sheet
from turnpost.games.datafiles import folder_data
from turnpost.games.dice import Dice
from turnpost.games.ring.rules import MARKER, SIDES, shipped_data
from turnpost.games.ring.variant import from_data
from turnpost.host.templates import Templates

ROOT = Path(__file__).parents[2]
SMALL = ROOT / "examples" / "small-ring"
DATA = folder_data(SMALL)


def opened(data):
    made = from_data(data)
    return made(made.shipped_data())


@pytest.fixture(scope="module")
def game():
    return opened(DATA)


def test_the_houses_data_has_no_fault_and_stands_in_for_files_left_out():
    tables = shipped_data()["tables.toml"].replace("allowance = 100", "allowance = 60")
    game = opened({MARKER: "", "tables.toml": tables})
    view = game.view(game.start(Dice(b"")), "fellowship")
    assert (view.allowance, game.title, game.rules.house_board) == (60, "The War of the Ring", True)
    assert set(game.shipped_data()) == {MARKER, *shipped_data()}


@pytest.mark.parametrize("seed", [b"1", b"2"])
def test_bots_play_it_out_and_every_report_and_picture_is_made(game, seed):
    entered = 0
    for played in selfplay.turns(game, seed):
        for seat, view, text in played.letters:
            made = game.read_orders(view, text, Sheet())
            assert {order.status for order in made.read} <= {"ok"}
            entered += len(made.read)
            page = Templates(None).game_part("small", game.templates, "report", {"view": view})
            assert "Rivendell" not in page.text and "Dunland" not in page.text
            examples = game.read_orders(view, "\n".join(view.examples), Sheet()).read
            assert {order.status for order in examples} == {"ok"}, seat
    assert entered > 10 and game.phase(played.state).outcome
    for seat in (*SIDES, GM):
        assert "Tansy Green" in game.whole_map(game.view(played.state, seat))
    assert all(text.startswith("<svg") for text in game.pictures(view, made.sheet).values())


def test_the_invitation_and_the_rules_speak_of_the_hosts_data(game):
    def part(name, **facts):
        return Templates(None).game_part("small", game.templates, name, facts).text

    assert "at Tansy Green" in " ".join(part("primer", game=game, seat="fellowship").split())
    assert "Nazgul 1" not in part("primer", game=game, seat="sauron")
    assert "own cards.toml, forces.toml and map.toml" in " ".join(part("rules", game=game).split())
    assert "host's own" not in part("rules", game=installed.open_game("ring"))


def test_orders_are_read_by_its_names_and_no_others(game):
    view = game.view(game.start(Dice(b"")), "fellowship")
    text = "Tolly: March to Cote Ford\nFrodo: March to Rivendell\nMaerwen: March to 2112"
    tolly, frodo, maerwen = game.read_orders(view, text, Sheet()).read
    assert tolly.reading == "Old Tolly: March to Côte Ford."
    assert frodo.status == "refused"
    assert "off the map: columns run from 01 to 20, rows from 01 to 12" in maerwen.message


def test_orders_for_the_houses_board_are_answered_on_this_one(game):
    lines = (ROOT / "fixtures/orders/orders.jsonl").read_text("utf-8").splitlines()
    views = {side: game.view(game.start(Dice(b"")), side) for side in SIDES}
    for case in map(json.loads, lines[::8]):
        done = game.read_orders(views[case["side"]], case["text"], Sheet())
        assert done.read or done.ignored


@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        ("forces", 'place = "Edoras"', 'place = "Edorass"',
         'armies[1].place: there is no place called "Edorass" (but there is "Edoras")'),
        ("forces", "strength = 20", "strength = 0", "armies[0].strength"),
        ("forces", "points = 4", 'points = "4"', "characters.Frodo.points"),
        ("forces", "Frodo =", "Bilbo =", 'characters: the rules need "Frodo"'),
        ("forces", '["Maerwen"]', '["Frodo"]', "armies[0].leaders: Frodo must start on its side"),
        ("forces", '["Tolly"]', '["F1"]', 'characters.Old Tolly: in an order, "F1" would mean'),
        ("forces", ', "Ash Gate"]', "]", "citadels: Ash Gate needs one holder"),
        ("forces", '["Côte Ford"]', "[]", "sites: there are fewer than the Servants"),
        ("forces", "strength = 20,", "strength = 20", "is not valid TOML"),
        ("map", '"Crack of Doom"', '"Big Hill"', 'places: the rules need "Crack of Doom"'),
        ("map", '"Edoras", citadel = 2', '"Edoras"', "places: Edoras must be a citadel"),
        ("map", "rows = 12", "rows = 13", "grids.terrain has 12 rows and needs 13"),
        ("map", "columns = 20", "columns = 200", "grids.columns"),
        ("cards", '"storm"', '"tempest"', 'events.Hailstorm.effect: there is no effect called'),
        ("cards", 'at = "region"', "", 'Hailstorm.on: this effect takes on = "" and at = "region"'),
        ("cards", '["Wardens"]', '["Ents"]', 'Beacons.what: there is no people called "Ents"'),
        ("cards", "[1, 2, 3]", "[1, 2, 4]", "events: number the cards from 1"),
        ("tables", "march = 2", "marsh = 2", 'prices: the rules need "march"'),
        ("tables", "odds = 0.0", "odds = 0.2", "battle: they must rise from 0"),
        ("tables", "[50, 45, ", "[", "battle[0].attacker"),
    ],
)  # fmt: skip
def test_a_fault_is_named_with_its_file_and_key(file, old, new, fault):
    name = f"{file}.toml"
    text = DATA.get(name) or shipped_data()[name]
    assert old in text
    with pytest.raises(TurnpostError) as raised:
        from_data({**DATA, name: text.replace(old, new, 1)})
    assert any(name in line and fault in line for line in str(raised.value).splitlines())


def test_a_house_file_that_does_not_fit_is_said_to_be_the_houses():
    with pytest.raises(
        TurnpostError, match=r"more\.\nThe folder has no cards\.toml, so the house's"
    ):
        from_data({name: text for name, text in DATA.items() if name != "cards.toml"})


def test_a_misspelt_file_is_not_passed_over_for_the_houses():
    with pytest.raises(TurnpostError, match=r"table\.toml would not be read\. Rename it tables"):
        from_data({**DATA, "table.toml": ""})


@pytest.mark.skipif(
    MARKER not in entry_points(group=installed.VARIANTS).names,
    reason="turnpost was installed before it had this entry point: install it again",
)
def test_a_folder_is_a_game_that_outlasts_the_folder(tmp_path):
    shutil.copytree(SMALL, tmp_path / "Small Land")
    done = CliRunner().invoke(main, ["simulate", str(tmp_path / "Small Land"), "--games", "1"])
    assert done.exit_code == 0 and "100.0%" in done.output
    stored = installed.game_class("small-land", str(tmp_path)).shipped_data()
    shutil.rmtree(tmp_path / "Small Land")
    assert installed.open_game("small-land", stored).title == "The Ring in a Small Land"
