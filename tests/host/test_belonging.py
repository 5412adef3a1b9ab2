"""A command belongs to the turn or draft of the letter that it answers."""

from email.utils import formatdate

import pytest

from tests.host.club import BLUE, GM, RED, kinds

BOTH_TURNS = "written for turn 1, and this is turn 2"


def test_a_late_ready_does_not_play_the_next_turn(game):
    receipts = {player: game.reply(player, "Dig 1") for player in (RED, BLUE)}
    game.play_turn()
    game.reply(BLUE, "READY")
    asked = game.write(RED, "READY", receipts[RED])
    assert asked.kind == "confirm" and asked.says(BOTH_TURNS)
    assert game.match().stage == "collecting"
    game.write(RED, "CONFIRM", asked)
    assert game.match().stage == "draft"


@pytest.mark.parametrize("line", ["CLEAR", "DELETE 1", "DRAW", "DRAW no", "SET NOWAIT"])
def test_a_player_s_old_command_is_held(game, line):
    old = game.last(RED)
    game.play_turn()
    game.reply(RED, "Dig 2")
    before = game.turn()
    assert game.write(RED, line, old).says(BOTH_TURNS) and game.turn() == before


@pytest.mark.parametrize(
    "line",
    ["PROCESS", "EXTEND 1 day", "ROLLBACK", "END", "REPLACE red bot", "ORDERS FOR red\nDig 3"],
)
def test_the_gm_s_old_command_is_held_until_it_is_confirmed(game, line):
    old = game.last(GM)
    game.play_turn()
    before = game.match(), game.turn()
    asked = game.write(GM, line, old)
    assert kinds(game.fresh) == {GM: ["confirm"]} and asked.says(BOTH_TURNS)
    assert (game.match(), game.turn()) == before
    assert game.write(GM, "CONFIRM", asked).kind != "confirm"
    assert (game.match(), game.turn()) != before


@pytest.mark.parametrize(
    ("writer", "line", "words"),
    [
        (RED, "STATUS", "Turn 2 is open"),
        (RED, "ORDERS", "No orders."),
        (RED, "PRESS TO blue: ahoy", "has gone to Blue"),
        (RED, "WAIT", "will wait for its deadline"),
        (RED, "ABSENCE 2 days", "No new deadline"),
        (GM, "ORDERS FOR red", "No orders."),
        (GM, "NOTE TO all: ahoy", "has gone to everyone"),
        (GM, "PAUSE\nRESUME", "The game goes on"),
        (GM, "GRACE 1 day", "is set"),
    ],
)
def test_questions_and_what_belongs_to_no_turn_are_never_held(game, writer, line, words):
    old = game.last(writer)
    game.play_turn()
    answer = game.write(writer, line, old)
    assert answer.kind != "confirm" and answer.says(words)


def test_letters_from_before_the_first_report_belong_to_turn_1(game):
    game.reply(RED, "Dig 1\nREADY", "invitation")
    assert game.orders("red") == ["Dig 1"] and game.turn().ready == {"red"}
    game.write(GM, "PROCESS", game.inbox[GM][1])
    game.reply(GM, "APPROVE", "draft")
    assert game.reply(RED, "READY", "invitation").says(BOTH_TURNS)


@pytest.mark.parametrize("line", ["REJECT", "RULE chest 8", "REPLAY", "ORDERS FOR red: Dig 2"])
def test_a_reply_to_one_draft_leaves_the_next_alone(game, line):
    first = game.draft()
    game.write(GM, "RULE chest 9", first)
    before = game.turn()
    assert game.write(GM, line, first).kind == "confirm" and game.turn() == before


def test_a_reject_sent_twice_throws_out_one_draft(game):
    first = game.draft()
    game.write(GM, "REJECT", first)
    assert game.write(GM, "REJECT", first).says("No draft is waiting")
    game.draft()
    assert game.write(GM, "REJECT", first).kind == "confirm" and game.match().stage == "draft"


@pytest.mark.parametrize("kind", ["notice", "draft"])
def test_a_rollback_sent_twice_undoes_one_turn(game, kind):
    game.play_turn()
    game.play_turn()
    letter = game.last(GM, kind)
    game.write(GM, "ROLLBACK\nRoll back", letter)
    assert game.write(GM, "ROLLBACK", letter).kind == "confirm" and game.match().turn == 2
    game.play_turn()
    assert game.write(GM, "ROLLBACK", letter).kind == "confirm" and game.match().turn == 3


def test_with_no_gm_a_process_sent_twice_publishes_one_turn(club):
    letter = club.begin("APPROVAL none").last(GM)
    club.write(GM, "PROCESS", letter)
    assert club.write(GM, "PROCESS", letter).says(BOTH_TURNS) and club.match().turn == 2


def test_a_process_sent_twice_does_not_cut_an_interrupt_short(game):
    letter = game.last(GM)
    game.interrupt()
    assert game.write(GM, "PROCESS", letter).kind == "confirm"
    assert game.match().stage == "interrupted"
    game.reply(GM, "PROCESS", "interrupt")
    assert game.match().stage == "draft"


def test_a_command_that_is_confirmed_late_is_asked_about_again(game):
    old = game.last(GM)
    game.play_turn()
    asked = game.write(GM, "PROCESS", old)
    game.reply(GM, "PROCESS", "notice")
    game.reply(GM, "APPROVE", "draft")
    assert game.write(GM, "CONFIRM", asked).says("written for turn 1, and this is turn 3")
    assert game.match().stage == "collecting"


@pytest.mark.parametrize(
    ("writer", "first", "correction"),
    [
        (RED, "CLEAR\nDig 1\nREADY", "CLEAR\nDig 2"),
        (RED, "READY", "WAIT"),
        (RED, "DRAW", "DRAW no"),
        (RED, "ABSENCE 9 days", "ABSENCE none"),
        (GM, "GRACE 1 day", "GRACE 2 days"),
        (GM, "ORDERS FOR red\nDig 1", "ORDERS FOR red\nDig 2"),
    ],
)
def test_a_delayed_letter_does_not_undo_its_own_correction(game, writer, first, correction):
    letter = game.last(writer)
    game.write(writer, correction, letter, headers={"Date": formatdate(game.now - 60)})
    before = game.match().settings, game.match().deadline, game.turn()
    asked = game.write(writer, first, letter, headers={"Date": formatdate(game.now - 600)})
    assert asked.kind == "confirm" and asked.says("Your letter was delayed")
    turn = game.turn()
    turn.held, turn.ready_if_settled = [], set()
    assert (game.match().settings, game.match().deadline, turn) == before


def test_a_date_in_the_future_holds_up_no_later_letter(game):
    game.reply(RED, "Dig 1", headers={"Date": formatdate(game.now + 10**7)})
    game.wait(seconds=5)
    game.reply(RED, "Dig 2", headers={"Date": formatdate(game.now)})
    assert game.orders("red") == ["Dig 1", "Dig 2"]


def test_a_writer_whose_clock_is_slow_can_confirm(game):
    game.reply(RED, "Dig 1", headers={"Date": formatdate(game.now)})
    game.headers["Date"] = formatdate(game.now - 3600)
    game.write(RED, "CONFIRM", game.reply(RED, "Dig 2"))
    assert game.orders("red") == ["Dig 1", "Dig 2"]
