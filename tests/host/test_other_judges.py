"""Commands of njudge and DPjudge that this judge lacks."""

from pathlib import Path

import pytest

from tests.host.club import GM, RED, STRANGER
from turnpost.host.parsing.other_judges import look_up

LACKS = "This judge does not have that command."
FIXTURES = Path(__file__).parents[2] / "fixtures"


def seated(club, game, side):
    club.write(GM, f"CREATE isle {game}\nPLAYER {side} {RED}\nPLAYER others bot")
    club.reply(GM, "CONFIRM")
    club.reply(RED, "JOIN")
    return club


@pytest.mark.parametrize(
    ("line", "instead"),
    [
        ("whois ann@club.test", "Nobody is told who plays"),
        ("get info.modern", "RULES for a game"),
        ("I am also ann@club.test", "ADDRESS ADD"),
        ("CREATE ?vienna secret standard", "CREATE vienna diplomacy"),
        ("SET NOPROXY", "HELP SET"),
    ],
)
def test_anyone_is_told_what_to_use_instead(club, line, instead):
    answer = club.write(STRANGER, line)
    assert answer.says(LACKS) and answer.says(instead)


def test_they_are_not_taken_for_orders_and_the_orders_stand(club):
    lines = ["F Lon-Nth", "SET PASSWORD par", "GET syntax", "VERSION", "F Edi-Nwg", "READY"]
    answer = seated(club, "diplomacy", "england").reply(RED, "\n".join(lines), "report")
    assert " ".join(answer.text.split()).count(LACKS) == 3
    assert (club.orders("england"), club.held("england")) == (["F Lon-Nth", "F Edi-Nwg"], [])
    assert not club.turn().ready


def test_a_diary_or_a_form_is_not_obeyed(game):
    game.reply(RED, "DIARY RECORD\nDig 3\nENDPRESS\nDig 4", "report")
    assert game.orders("red") == ["Dig 4"]
    answer = game.reply(GM, "REGISTER\nName: Ann\nEND")
    assert answer.says("The lines under it were not read") and len(game.fresh[GM]) == 1
    game.reply(GM, "TERMINATE\nEND")
    assert game.match().stage == "collecting"


def test_one_under_create_is_explained(club):
    assert club.write(GM, "CREATE isle treasure\nSET NMR").says(f"SET NMR ({LACKS}")


def test_an_order_in_capitals_stays_an_order(club):
    lines = "GANDALF:\nWITHDRAW\n\nSET ARAGORN TO AMBUSH ORCS\n\nSEND GIMLI TO LORIEN"
    club.write(GM, f"CREATE isle ring\nPLAYER fellowship {RED}")
    club.reply(GM, "CONFIRM")
    answer = club.reply(RED, f"CHECK\n{lines}")
    assert answer.says("WITHDRAW") and not answer.says(LACKS)


def test_no_order_or_scenario_of_any_game_has_a_line_that_is_surely_one():
    files = [*FIXTURES.rglob("*.txt"), *FIXTURES.glob("orders/*")]
    texts = (file.read_text("utf-8") for file in files if file.is_file())
    lines = {line.strip() for text in texts for line in text.split("\n")}
    starts = {line for line in lines if line[:1].isalpha() and ":" not in line and len(line) < 50}
    assert len(starts) > 500
    assert not [x for x in starts if (known := look_up(x)) and known.kind != "unless an order"]
