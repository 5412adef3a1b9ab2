"""Which address holds a seat, and how a seat moves to another."""

import pytest

from tests.host.club import BLUE, GM, RED, STRANGER, UNVOUCHED, kinds

TAGGED = "red+games@club.test"


def test_a_tagged_address_is_the_same_person(game):
    game.write(TAGGED, "Dig 1", game.last(RED))
    assert kinds(game.fresh) == {RED: ["receipt"]} and game.orders("red") == ["Dig 1"]
    game.reply(GM, "REPLACE blue open")
    assert game.write(TAGGED, "SIGNON isle").says("already have a part")


def test_so_is_the_plain_form_of_a_tagged_one(club):
    club.create(f"PLAYER red {TAGGED}")
    club.write(RED, "JOIN", club.last(TAGGED))
    assert club.match().seats["red"].joined and club.write(RED, "LIST").says("isle")


@pytest.mark.parametrize(
    ("lines", "warning"),
    [
        (f"PLAYER blue {TAGGED}", "Warning: Red and Blue have the same address"),
        (f"PLAYER blue {GM}", "Warning: you would play Blue and be the gamesmaster"),
        (f"PLAYER blue {GM}\nAPPROVAL none", ""),
        ("PLAYER blue bot", ""),
    ],
)
def test_create_warns_of_one_person_in_two_seats(club, lines, warning):
    asked = club.write(GM, f"CREATE isle treasure\nPLAYER red {RED}\n{lines}")
    assert asked.says(warning) and asked.says("Warning") == bool(warning)


def test_taking_over_a_secret_seat_needs_the_gm_s_leave(game):
    game.reply(GM, "REPLACE blue open")
    game.write(STRANGER, "CONFIRM", game.write(STRANGER, "SIGNON isle"))
    assert kinds(game.fresh) == {GM: ["confirm"], STRANGER: ["notice"]}
    assert game.reply(STRANGER, "REPORT").kind == "error"
    game.reply(GM, "CONFIRM")
    assert kinds(game.fresh)[STRANGER] == ["notice", "report"]


def test_a_leave_that_comes_after_the_player_is_back_unseats_nobody(club):
    club.begin("VACATE after 1 turn").reply(RED, "Dig 1")
    club.wait(days=3, seconds=1)
    club.reply(GM, "APPROVE", "draft")
    club.write(STRANGER, "CONFIRM", club.write(STRANGER, "SIGNON isle"))
    club.reply(BLUE, "Dig 2", "report")
    club.reply(GM, "PROCESS", "notice")
    club.reply(GM, "APPROVE", "draft")
    club.reply(GM, "CONFIRM", "confirm", headers=UNVOUCHED)
    assert club.reply(GM, "CONFIRM", "confirm").kind == "error"
    assert club.match().seats["blue"].address == BLUE


def test_with_no_gm_the_creator_cannot_take_a_second_seat(club):
    club.create("APPROVAL none", f"PLAYER red {GM}").reply(GM, "JOIN", "invitation")
    club.reply(BLUE, "JOIN")
    club.write(BLUE, "CONFIRM", club.reply(BLUE, "RESIGN"))
    assert club.reply(GM, "REPLACE blue gm+2@club.test").says("already has a seat")


def test_a_seat_moves_when_the_old_address_and_the_new_have_both_answered(game):
    report = game.last(RED)
    game.write(RED, "CONFIRM", game.reply(RED, f"ADDRESS {STRANGER}"))
    assert game.reply(STRANGER, "REPORT").kind == "error"
    assert game.write(RED, "Dig 1", report).kind == "receipt"
    game.reply(STRANGER, "CONFIRM", "confirm", headers=UNVOUCHED)
    assert "tp-" not in game.last(RED).subject and game.last(GM).says(f"now go to {STRANGER}")
    assert game.write(RED, "Dig 2", report).kind == "error"
    game.reply(STRANGER, "Dig 3")
    assert game.orders("red") == ["Dig 1", "Dig 3"]


def test_a_gm_s_typo_locks_nothing_and_can_be_taken_back(game):
    game.write(GM, "CONFIRM", game.reply(GM, f"ADDRESS {STRANGER}"))
    game.write(GM, "CONFIRM", game.reply(GM, f"ADDRESS {GM}"))
    assert game.reply(STRANGER, "CONFIRM").kind == "error"
    assert game.draft() and kinds(game.fresh) == {GM: ["notice", "draft"]}


def test_an_address_that_has_not_joined_is_sent_no_secret(game):
    game.reply(BLUE, "Dig 4")
    game.reply(GM, f"REPLACE blue {STRANGER}")
    game.reply(RED, "PRESS TO blue: for whoever was meant")
    game.reply(GM, "ORDERS FOR blue: Dig 5")
    game.reply(STRANGER, "ORDERS\nCHECK\nDig 6")
    assert not any(mail.says("Dig") or mail.says("meant") for mail in game.inbox[STRANGER])
    game.reply(STRANGER, "JOIN", "invitation")
    assert game.last(STRANGER, "press").says("for whoever was meant")


@pytest.mark.parametrize("mover", [BLUE, GM])
def test_no_seat_moves_to_an_address_that_has_another(game, mover):
    game.write(mover, "CONFIRM", game.reply(mover, f"ADDRESS {TAGGED}"))
    assert game.reply(TAGGED, "CONFIRM").says("already have a part")
    assert game.reply(mover, "STATUS").kind == "notice"
