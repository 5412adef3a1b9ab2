"""Press and notes, however they are mistyped: none takes in an order, or another's message."""

import pytest

from tests.host.club import BLUE, GM, RED, kinds
from turnpost.host.parsing import contents

FULL_LINE = "PRESS TO blue: I think that we should keep to our own ends of the isle"


@pytest.mark.parametrize(
    "text",
    [
        "PRESS TO blue\nAhoy\n\nDig 13\nEnd of orders",
        "PRESS TO blue: Ahoy\nDig 13\nEND ORDERS",
        "PRESS TO blue: Ahoy\nDig 13\nPress gm\nA query\nENDPRESS",
        "PRESS TO blue\nAhoy\nPRESS TO: gm\nIs 13 inland?\nENDPRESS",
        "PRESS TO blue\nAhoy\nPRES TO gm\nIs 13 inland?\nENDPRESS",
        "PRESS TO blue\nAhoy\nPRESS FROM red TO gm\nIs 13 inland?\nENDPRESS",
        f"{FULL_LINE}\nDig 13",
    ],
)
def test_press_never_carries_what_stood_below_it(game, text):
    answer = game.reply(RED, text)
    assert not any(mail.says("13") for mail in game.fresh.get(BLUE, []))
    assert game.orders("red") == ["Dig 13"] or answer.says("was sent or read")


def test_nor_does_it_when_it_has_been_held(game):
    game.write(RED, "CONFIRM", game.write(RED, f"{FULL_LINE}\nDig 13"))
    assert BLUE not in game.fresh


def test_one_line_of_press_that_a_client_wrapped_goes_whole(game):
    game.reply(RED, f"{FULL_LINE}\nfor the present.")
    assert game.last(BLUE).says("of the isle for the | present.")


@pytest.mark.parametrize("opener", ["PRESS TO: blue", "Press: Blue", "PRES TO blue", "PRESS"])
def test_a_promise_in_press_is_no_order(game, opener):
    game.reply(RED, f"Dig 1\n{opener}\nI promise to\n\nDig 2\nPress on!\nENDPRESS")
    assert game.orders("red") == ["Dig 1"]
    assert (BLUE in game.fresh) == (opener != "PRESS")


def test_an_endpress_that_closes_nothing_is_pointed_out_and_stops_ready(game):
    assert game.reply(RED, "To Blue:\nDig 2\nENDPRESS\nREADY").says("No press was open")
    assert not game.turn().ready


@pytest.mark.parametrize(
    "below",
    [
        "ORDERS FOR blue\nDig 13\nEND ORDERS",
        "ORDERS FOR: blue\nDig 13",
        "ORDER FOR blue\nDig 13",
        "NOTE blue\nThe chest is at 13\nENDNOTE",
        "NOTE TO: blue\nThe chest is at 13",
    ],
)
def test_a_note_never_carries_another_side_s_business(game, below):
    game.reply(GM, f"NOTE TO red\nMind the tide.\n{below}")
    assert kinds(game.fresh)[RED] == ["notice"] and not game.last(RED).says("13")


def test_a_player_s_line_that_looks_like_create_hides_no_orders(game):
    game.reply(RED, "Create a diversion\nDig 1")
    assert game.orders("red") == ["Dig 1"]


def test_closed_press_may_hold_lines_that_only_resemble_commands(game):
    game.reply(RED, "PRESS TO blue\nNote: to be frank\nORDERS FOR BLUE:\nDig 13\nENDPRESS")
    assert game.last(BLUE).says("| Dig 13") and game.orders("red") is None


HEADLINES = ["PRESS RELEASE", "PRESS CONFERENCE AT NOON", "Press ahead!", "Press Office, Tortuga"]
HEADLINES += ["NOTE WELL:", "Note from Tortuga to Nassau:", "ORDERS DUE FRIDAY", "Order for now"]


@pytest.mark.parametrize("line", HEADLINES)
def test_a_line_that_names_no_side_is_part_of_the_message(game, line):
    game.reply(RED, f"PRESS TO all\n{line}\nWe sail.\nENDPRESS\nDig 1\nREADY")
    assert game.last(BLUE).says(f"| {line} | We sail.") and game.turn().ready == {"red"}
    game.reply(GM, f"NOTE TO blue\nAhoy\n{line}\nMind the tide.")
    assert game.last(BLUE).says(f"| {line} | Mind the tide.")


@pytest.mark.parametrize("opener", ["PRESS RED ONLY", "Press the Red:", "PRESS redd", "PRESS RM"])
def test_a_side_is_known_by_a_slip_or_by_initials_too(game, opener):
    game.reply(BLUE, f"PRESS TO gm\nAhoy\n{opener}\nDig 13\nENDPRESS")
    assert GM not in game.fresh


@pytest.mark.parametrize(
    "text",
    [
        "PRESS TO blue\nAhoy\nEND ORDERS",
        "BROADCAST\nAhoy\nENDPRESS\nENDBROADCAST",
        "BROADCAST: \U0001f44d\U0001f3fd",
    ],
)
def test_press_that_is_oddly_closed_but_holds_no_order_goes(game, text):
    game.reply(RED, f"Dig 1\n{text}\nREADY")
    assert kinds(game.fresh)[BLUE] == ["press"] and game.turn().ready == {"red"}


@pytest.mark.parametrize("below", ["NOTE TO blue\nIt is at 13", "ORDERS FOR blue\nDig 13"])
def test_the_gm_s_press_needs_endpress_only_above_another_side_s_business(game, below):
    assert game.reply(GM, f"PRESS TO red\nAhoy\n{below}").says("no ENDPRESS")
    assert RED not in game.fresh
    game.reply(GM, "PRESS TO red\nAhoy")
    assert game.last(RED).says("| Ahoy")


def test_ready_is_no_fault_above_resign(game):
    asked = game.write(RED, "READY\nRESIGN")
    assert game.write(RED, "CONFIRM", asked).kind == "notice"


@pytest.mark.parametrize("line", ["Sign on the dotted line", "Player list is now open"])
def test_prose_is_no_command_for_a_side_of_several_words(game, line):
    game.write(GM, f"{line}\nAPPROVE\nNOTE TO red\nAhoy\n{line}", game.draft())
    assert game.match().turn == 2 and game.last(RED, "notice").says(f"| {line}")


def test_a_word_among_others_is_not_taken_for_initials():
    sides = ["austria", "russia", "england"]
    (note,) = contents.read("NOTE TO all\nORDERS ARE LATE", "", sides).commands
    assert note.body == ["ORDERS ARE LATE"]
