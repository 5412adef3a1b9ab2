"""`turnpost check`, and the JSON that scripts rely on."""

import json
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
from click.testing import CliRunner

from turnpost.cli import main
from turnpost.games.dice import Dice
from turnpost.games.installed import open_game

LETTERS = Path(__file__).parents[1] / "fixtures" / "letters"
EXPECTED = json.loads((LETTERS / "expected.json").read_text(encoding="utf-8"))


def check(*arguments, text=None):
    return CliRunner().invoke(main, ["check", *map(str, arguments)], input=text)


def receipt(*arguments, text=None):
    return json.loads(check("ring", "fellowship", *arguments, "--json", text=text).stdout)


def test_json_has_the_fixed_fields():
    found = receipt(text="Hi,\nstrider march edoras\nCheers, Robin")
    assert (found["letter"], found["total"]) == ("orders", 3)
    assert found["ignored"] == ["Hi,", "Cheers, Robin"]
    assert found["orders"] == [
        {
            "text": "strider march edoras",
            "kind": "standard",
            "cost": 3,
            "status": "ok",
            "reading": "Aragorn: March to Edoras.",
            "message": "",
            "warnings": [],
            "suggestions": [],
        }
    ]


def test_a_refusal_exits_1_and_the_rest_is_still_priced():
    done = check("Ring", "FELLOWSHIP", text="Gandlaf: March Edoras\nSam: Flee west")
    assert done.exit_code == 1
    assert "Perhaps: Gandalf: March to Edoras" in done.stdout
    assert (
        " 1. Sam: Flee west\n    Means: Sam: Flee west.\n    Costs 3: 2 (Flee) + 1" in done.stdout
    )
    assert "Total: 3 of 100 points." in done.stdout


def test_a_cut_is_no_refusal():
    done = check("ring", "fellowship", "--json", text="Sam: March " + "-".join(["2510"] * 120))
    assert (done.exit_code, json.loads(done.stdout)["orders"][0]["status"]) == (0, "cut")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_however_it_was_saved(tmp_path, encoding):
    file = tmp_path / "orders.txt"
    file.write_bytes("Éomer: March Helm\u2019s Deep\r\nSam: Hold\r\n".encode(encoding))
    assert [order["cost"] for order in receipt(file)["orders"]] == [4, 1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ring", "gondor"], "fellowship, sauron, saruman"),
        (["chess", "white"], 'no game "chess"'),
        (["ring", "sauron", "absent.txt"], "Cannot read absent.txt"),
    ],
)
def test_a_mistake_in_the_command_names_its_cause_and_exits_2(arguments, cause):
    done = check(*arguments, text="")
    assert done.exit_code == 2
    assert cause in done.stderr


@pytest.mark.parametrize("name", EXPECTED)
def test_each_letter_gives_exactly_its_orders(name):
    expected, found = EXPECTED[name], receipt(LETTERS / name)
    typed = receipt(text="\n".join(expected["same_as"]))["orders"]
    assert found["letter"] == expected["kind"]
    assert len(typed) == len(expected["same_as"])
    assert [(o["reading"], o["cost"], o["status"]) for o in found["orders"]] == [
        (o["reading"], o["cost"], "ok") for o in typed
    ]


def test_commands_and_press_are_not_taken_for_orders():
    press = ["PRESS TO sauron", "Frodo: March Mordor", "ENDPRESS"]
    found = receipt(text="\n".join(["Sam: Hold", *press]))
    assert ([order["text"] for order in found["orders"]], found["ignored"]) == (
        ["Sam: Hold"],
        press,
    )
    assert receipt(text="READY") == {**found, "total": 0, "orders": [], "ignored": ["READY"]}


@pytest.mark.parametrize("command", ["WAIT", "Clear all my orders"])
def test_nor_is_a_command_that_the_game_could_read(command):
    found = receipt(text=f"Gandalf:\n  March to Edoras\n{command}")
    assert (len(found["orders"]), found["ignored"]) == (1, [command])


@pytest.mark.parametrize(
    "data", [b"PK\3\4\x14\0\6\0\x08\0\0\0", rb"{\rtf1 Sam: Hold}", b"%PDF-1.7"]
)
def test_a_word_processors_file_is_named_as_such(data):
    done = check("ring", "fellowship", text=data)
    assert (done.exit_code, "not plain text" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("game", "side"), [("africa-82", "South Africa"), ("espana-vieja", "León")]
)
def test_a_side_may_be_spelt_as_its_report_spells_it(game, side):
    assert check(game, side, text="").exit_code == 0


def test_a_letter_is_known_on_standard_input_too():
    letter = LETTERS / "gmail-web-top.eml"
    assert receipt(text=letter.read_bytes()) == receipt(letter)


def test_plain_text_is_checked_without_loading_the_mail_libraries():
    script = (
        "import sys; from turnpost.cli import main\n"
        "main(['check', 'ring', 'sauron'], standalone_mode=False)\n"
        "print(sorted({'imapclient', 'lxml', 'jinja2'} & sys.modules.keys()))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], input="Search Mordor", capture_output=True, text=True
    )
    assert done.stdout.endswith("Total: 5 of 100 points.\n[]\n")


@pytest.mark.parametrize(
    "title", ["Orders for turn 1:", "Turn 4:", "Turn 1", "Fellowship turn 3", "Moria, turn 1"]
)
def test_a_title_that_names_the_turn_is_ignored_and_is_no_condition(title):
    found = receipt(text=f"{title}\n\nAragorn: March to Edoras")
    assert [order["reading"] for order in found["orders"]] == ["Aragorn: March to Edoras."]
    assert found["ignored"] == [title]


def report_of(game, seat, folder):
    rules = open_game(game)
    file = folder / f"{game}-{seat}.json"
    file.write_bytes(msgspec.json.encode(rules.view(rules.start(Dice(b"")), seat)))
    return file


def test_with_a_report_the_position_is_checked_and_battles_are_foretold(tmp_path):
    report, order = report_of("ring", "sauron", tmp_path), "M2: March to Minas Tirith"
    assert "ASSAULT" not in check("ring", "sauron", text=order).stdout
    assert (
        "ASSAULT on Minas Tirith" in check("ring", "sauron", "--report", report, text=order).stdout
    )
    found = json.loads(check("ring", "sauron", "--report", report, "--json", text=order).stdout)
    assert "ending at Minas Tirith" in found["orders"][0]["forecast"]
    france = report_of("diplomacy", "france", tmp_path)
    assert check("diplomacy", "france", "--report", france, text="A Par - Bur").exit_code == 0
    assert check("diplomacy", "france", "--report", france, text="A Gas - Bur").exit_code == 1


def test_a_report_of_another_side_or_game_is_refused_by_name(tmp_path):
    for game, seat, why in (
        ("ring", "sauron", "of sauron"),
        ("diplomacy", "france", "not a report"),
    ):
        done = check("ring", "fellowship", "--report", report_of(game, seat, tmp_path), text="")
        assert done.exit_code and why in done.output
