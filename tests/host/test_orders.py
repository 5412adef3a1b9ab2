"""Sheets and receipts."""

import pytest

from tests.host.club import BLUE, GM, RED, kinds


def test_a_receipt_shows_the_whole_sheet_with_what_was_refused_and_ignored(game):
    game.reply(RED, "Dig 1")
    receipt = game.reply(RED, "Hello!\nWatch 2\nDig there\nDig 1")
    assert kinds(game.fresh) == {RED: ["receipt"]}
    assert receipt.says("1. Dig 1 Read as: Your crew will dig at plot 1. Cost: 3 2. Watch 2")
    assert receipt.says("Total: 4 of 10 points")
    assert receipt.says("REFUSED: Dig there Name a plot") and receipt.says("commands: - Hello!")
    assert game.orders("red") == ["Dig 1", "Watch 2"]


@pytest.mark.parametrize(
    ("letter", "left", "total"),
    [
        ("DELETE 2", ["Dig 1", "Watch 3"], 4),
        ("delete 1\ndelete 2", ["Watch 3"], 1),
        ("Please delete orders 1 and 3.", ["Watch 2"], 1),
        ("Dig 9\nDELETE 2-3", ["Dig 1", "Dig 9"], 6),
        ("CLEAR", [], 0),
        ("clear\nDig 9", ["Dig 9"], 3),
        ("DELETE 1, 4", ["Dig 1", "Watch 2", "Watch 3"], 5),
        ("DELETE 1-9999999", ["Dig 1", "Watch 2", "Watch 3"], 5),
    ],
)
def test_removals_go_by_the_last_receipt_and_the_sheet_is_priced_again(game, letter, left, total):
    game.reply(RED, "Dig 1\nWatch 2\nWatch 3")
    assert game.reply(RED, letter).says(f"Total: {total} of 10")
    assert game.orders("red") == left


def test_check_stores_nothing(game):
    game.reply(RED, "Dig 1")
    before = game.turn()
    receipt = game.reply(RED, "CHECK\nCLEAR\nDig 2\nDig 3\nREADY")
    assert receipt.kind == "receipt" and receipt.says("Total: 6 of 10")
    assert game.turn() == before


def test_orders_and_report_show_what_is_stored(game):
    game.reply(RED, "Dig 1")
    assert game.reply(RED, "ORDERS", "invitation").says("1. Dig 1")
    game.play_turn()
    assert game.reply(RED, "REPORT").says("Your holes: 1.")
    old = game.reply(RED, "REPORT 1")
    assert (old.kind, old.turn) == ("report", 1) and old.says("none yet")
    assert game.reply(RED, "REPORT 3").kind == "error"


def test_an_empty_sheet_is_a_move_but_chat_and_refused_orders_are_not(game):
    game.reply(RED, "CLEAR")
    game.reply(BLUE, "Thanks, back soon\nDig somewhere")
    assert kinds(game.wait(days=2)) == {BLUE: ["reminder"]}


def test_the_turn_is_played_when_all_are_ready(game):
    game.reply(RED, "Dig 1\nREADY")
    game.reply(RED, "WAIT")
    game.reply(BLUE, "ready")
    assert game.reply(RED, "Dig up\nREADY").says("send READY again")
    assert game.match().stage == "collecting"
    game.reply(RED, "READY")
    assert game.match().stage == "draft"


def test_orders_before_the_game_begins_are_turned_away(club):
    club.create()
    assert club.reply(RED, "JOIN\nDig 1").says("has not begun")
    assert club.match().seats["red"].joined


def test_a_gm_order_holds_the_turn_until_it_is_replaced_or_voided(game):
    game.reply(RED, "GM: bribe the parrot\nDig 1")
    assert game.last(GM).says("Red asks: 1. GM: bribe the parrot")
    game.reply(BLUE, "GM: fly")
    assert kinds(game.wait(days=3)) == {GM: ["reminder"]}
    assert game.reply(GM, "PROCESS").kind == "error"
    game.reply(GM, "ORDERS FOR red\nWatch 2")
    assert game.orders("red") == ["Dig 1", "Watch 2"] and game.match().stage == "ruling"
    assert game.last(RED).says("The gamesmaster has changed your orders")
    game.reply(GM, "Orders for Blue:\nvoid")
    assert game.orders("blue") == [] and game.match().stage == "draft"
    assert game.reply(GM, "ORDERS FOR red").says("2. Watch 2")


def test_with_no_gm_a_gm_order_is_refused(club):
    club.begin("APPROVAL none")
    assert club.reply(RED, "GM: fly\nDig 1").says("REFUSED: GM: fly This game has no GM")
    assert club.orders("red") == ["Dig 1"] and list(club.fresh) == [RED]


def test_a_player_cannot_give_the_gm_s_commands(game):
    before = game.match(), game.turn()
    for line in ("PROCESS", "END", "REPLACE blue bot", "EXTEND 1 day", "GRACE 1 day", "PAUSE"):
        assert game.reply(RED, line).says("Only the gamesmaster")
    assert (game.match(), game.turn()) == before


def test_a_letter_too_large_to_read_says_so(game):
    assert game.reply(RED, "Dig 1\n" + "x" * 20_000).says("none of it was read")
    assert game.reply(RED, "Dig 1\n" + "STATUS\n" * 51).says("50 commands at most")
    assert game.orders("red") is None


def test_ready_names_its_turn_and_says_when_it_gives_no_orders(game):
    receipt = game.reply(RED, "Dig 1\nREADY")
    assert receipt.says("ready for turn 1.") and not receipt.says("no orders")
    game.play_turn()
    assert game.reply(RED, "READY").says("ready for turn 2, with no orders")


def test_refused_press_shows_in_the_subject_and_stops_ready(game):
    receipt = game.reply(RED, "Dig 1\nREADY\nPRESS TO blue\nAhoy\nDig 2")
    assert "2 refused" in receipt.subject and receipt.says("send READY again")
    assert game.reply(RED, "Shovel 2\nREADY\nEND").says("among the ignored lines")
    assert game.turn().ready == {"red"}


def test_nor_does_a_letter_with_refused_press_end_grace(club):
    club.begin("GRACE 1 day").reply(BLUE, "CLEAR")
    club.wait(days=3, hours=1)
    club.reply(RED, "Dig 1\nPRESS TO blue\nAhoy\nDig 2")
    assert club.match().stage == "grace"
