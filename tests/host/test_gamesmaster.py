"""The GM's hand."""

import pytest

from tests.host.club import BLUE, GM, RED, STRANGER, kinds


def test_a_second_approve_does_not_publish_the_next_draft(game):
    first = game.draft()
    game.post(GM, "APPROVE", first)
    game.post(GM, "APPROVE", first)
    assert kinds(game.work()) == {GM: ["notice", "error"], RED: ["report"], BLUE: ["report"]}
    game.draft()
    refusal = game.write(GM, "APPROVE", first)
    assert refusal.says("not a reply to the newest draft")
    game.write(GM, "APPROVE", refusal)
    game.write(GM, "APPROVE")
    assert game.match().turn == 2
    game.write(GM, "APPROVE", game.reply(GM, "REPORT"))
    assert game.match().turn == 3


@pytest.mark.parametrize(
    "text", ["> APPROVE", "Hm.", "APPROVE\nRULE nonsense", "APPROVE\nREJECT", "APROVE"]
)
def test_these_approve_nothing(game, text):
    game.write(GM, text, game.draft())
    assert game.match().turn == 1


def test_a_ruling_makes_a_new_draft_and_voids_the_old(game):
    old = game.draft()
    game.write(GM, "RULE chest 8\nRULE chest 9\nAPPROVE", old)
    assert kinds(game.fresh) == {GM: ["error", "draft"]}
    new = game.last(GM)
    assert new.says("The chest is at plot 9.")
    assert game.write(GM, "APPROVE", old).kind == "error"
    assert game.write(GM, "APPROVE", new).says("Turn 1 is published")


def test_reject_keeps_sheets_voids_answers_and_takes_new_dice(game):
    game.write(RED, "Dig 7", game.interrupt())
    draft = game.last(GM, "draft")
    game.wait(hours=24)
    game.write(GM, "REJECT: the tide was wrong", draft)
    assert game.last(BLUE).says("the tide was wrong") and game.last(BLUE).says("Friday 7 March")
    assert (game.orders("red"), game.turn().answers, game.turn().attempt) == (["Watch 5"], {}, 1)
    game.reply(BLUE, "CLEAR")
    game.draft()
    assert game.write(GM, "APPROVE", draft).kind == "error"


def test_rollback_reopens_the_last_published_turn(game):
    assert game.reply(GM, "ROLLBACK").says("No turn has been published")
    game.reply(RED, "Dig 1")
    game.play_turn()
    undone = game.last(RED)
    game.reply(GM, "ROLLBACK")
    assert (game.match().turn, game.orders("red"), game.turn().attempt) == (1, ["Dig 1"], 1)
    assert game.write(RED, "Dig 9", undone).kind == "confirm"
    game.reply(RED, "CLEAR\nDig 2", "report")
    game.play_turn()
    assert game.last(RED).says("Your holes: 2.")


def test_end_tells_everyone_but_asks_first_if_it_may_be_a_sign_off(game):
    game.reply(GM, "STATUS\nend")
    assert game.match().stage == "collecting"
    game.reply(GM, "END")
    assert kinds(game.fresh) == {reader: ["notice"] * 2 for reader in (GM, RED, BLUE)}
    assert game.wait(days=9) == {}


def test_a_note_goes_to_its_side_and_ends_at_the_next_command(game):
    game.reply(GM, "NOTE TO red\nMind the tide.\nPROCESS")
    assert game.last(RED).says("Mind the tide.") and not game.last(RED).says("PROCESS")
    assert BLUE not in game.fresh and game.match().stage == "draft"
    game.reply(GM, "note to all Good luck, both!")
    assert game.last(BLUE).says("Good luck, both!")


def test_a_setting_can_be_changed_in_play(game):
    game.reply(GM, "GRACE 2 hours")
    assert game.match().settings.grace == 7200 and game.last(RED).says("2 hours more")
    assert game.reply(GM, "APPROVAL none").kind == "error"


def test_status_shows_the_gm_each_seat(game):
    game.reply(RED, "READY")
    assert game.reply(GM, "STATUS").says(f"Red: {RED}, orders in, ready - Blue: {BLUE}, no orders")


def test_the_creator_of_a_game_with_no_gm_sees_no_secrets(club):
    club.begin("APPROVAL none")
    club.interrupt()
    assert kinds(club.fresh)[GM] == ["notice"]
    assert club.reply(GM, "STATUS").says("closed and is being resolved")
    asks = ["REPORT", "ORDERS FOR red", f"REPLACE red {STRANGER}", "PROCESS", "REJECT", "ROLLBACK"]
    for line in [*asks, "EXTEND 1 day", "RULE chest 1"]:
        assert club.reply(GM, line).kind == "error"
    club.reply(RED, "CONTINUE", "interrupt")
    assert kinds(club.fresh) == {RED: ["receipt", "report"], BLUE: ["report"]}


def test_a_draft_that_would_end_the_game_does_not_show_the_seed(game):
    game.reply(RED, "Dig 9")
    game.write(GM, "RULE chest 9", game.draft())
    assert game.last(GM).says("It ends the game") and not game.last(GM).says(bytes(32).hex())
    game.reply(GM, "APPROVE")
    assert "you have won" in game.last(RED, "report").subject
    assert "you have lost" in game.last(BLUE, "report").subject


def test_a_gm_can_hand_the_game_to_a_successor(game):
    game.write(GM, "CONFIRM", game.reply(GM, f"ADDRESS {STRANGER}"))
    game.reply(STRANGER, "CONFIRM")
    game.reply(STRANGER, "PROCESS")
    assert kinds(game.fresh) == {STRANGER: ["notice", "draft"]}
