"""Robots, repeats, refusals and faults."""

import logging

import pytest

from tests.host.club import BLUE, GM, RED, STRANGER, UNVOUCHED, kinds
from turnpost.post.sender import Deferred, RecipientRefused


@pytest.mark.parametrize(("text", "answers"), [("Ticket opened", 3), ("HELP", 20)])
def test_a_robot_that_does_not_say_so_is_soon_left_to_itself(club, text, answers):
    mail = None
    for _ in range(answers):
        mail = club.write(STRANGER, text, mail)
        assert mail
    assert club.write(STRANGER, text, mail) is None
    club.wait(days=1)
    assert club.write(STRANGER, text)


def test_strangers_are_capped_in_all_and_players_are_still_answered(new_club):
    club = new_club(**{"limits.replies_to_all_strangers": 2}).begin()
    answered = [bool(club.write(f"s{n}@else.test", "HELP")) for n in range(4)]
    assert answered == [True, True, False, False]
    assert club.write(RED, "HELP") and club.reply(RED, "Dig 1", "report")


def test_past_its_cap_a_seat_is_told_once_and_its_orders_still_count(new_club):
    club = new_club(**{"limits.letters_per_seat": 100}).begin()
    club.wait(days=1)
    report = club.last(RED)
    club.write(
        RED, "STATUS", headers=UNVOUCHED
    )  # anyone could have written this one, so it is counted apart
    for _ in range(103):
        club.post(RED, "WAIT", report)
    *answers, last = club.work()[RED]
    assert len(answers) == 100 and last.says("no more until midnight")
    assert club.write(RED, "Dig 1", report) is None and club.orders("red") == ["Dig 1"]


def test_a_letter_delivered_twice_is_handled_once(game):
    game.reply(RED, "Dig 1\nDig 2")
    raw = game.post(RED, "DELETE 1", game.last(RED))
    game.deliver(b"Received: again\r\n" + raw, folder="Junk")
    assert kinds(game.work()) == {RED: ["receipt"]} and game.orders("red") == ["Dig 2"]


def test_orders_in_junk_count_and_spam_there_is_not_answered(game):
    assert game.reply(RED, "Dig 1", folder="Junk").kind == "receipt"
    assert game.write(STRANGER, "Cheap watches", folder="Junk") is None


def test_a_new_judge_leaves_old_mail_alone_but_obeys_a_command_sent_as_it_started(club):
    assert club.write(GM, "HELP", arrived=club.now - 3600) is None
    assert club.write(STRANGER, "Lunch?", arrived=club.now - 30) is None
    assert club.write(GM, "CREATE isle treasure", arrived=club.now - 30).kind == "confirm"


def test_a_refused_address_tells_the_gm_once_and_holds_up_nobody(game):
    game.refusals[RED] = RecipientRefused("550 No such user")
    game.play_turn()
    assert game.last(GM).says(f"A letter to {RED}, who plays Red, could not be delivered")
    assert game.last(BLUE).turn == 2
    game.reply(GM, "NOTE TO red: hello")
    assert kinds(game.fresh) == {GM: ["notice"]}


def test_a_letter_that_is_put_off_is_tried_again_by_itself(game):
    game.refusals[RED] = Deferred("451 Later")
    game.play_turn()
    assert RED not in game.fresh and BLUE in game.fresh
    game.refusals.clear()
    assert kinds(game.wait(seconds=5)) == {RED: ["report"]}


def break_game(monkeypatch, method):
    def broken(*arguments):
        raise ValueError("the chest is at 16")

    monkeypatch.setattr(f"treasure.game.Treasure.{method}", broken)


def test_a_letter_that_raises_is_set_aside_whole(game, monkeypatch, caplog):
    game.faults_expected = True
    break_game(monkeypatch, "pictures")
    game.post(RED, "Dig 1\nPRESS TO blue: ahoy", game.last(RED))
    game.post(BLUE, "STATUS", game.last(BLUE))
    assert kinds(game.work()) == {BLUE: ["notice"], GM: ["error"], RED: ["error"]}
    assert game.orders("red") is None
    assert "ValueError" in caplog.text and "chest" not in caplog.text + game.last(RED).text


def test_a_turn_that_raises_halts_its_own_game_until_resume(game, monkeypatch, caplog):
    game.faults_expected = True
    with monkeypatch.context() as patch:
        break_game(patch, "resolve")
        game.reply(GM, "PROCESS")
    alert = game.last(GM)
    assert kinds(game.fresh) == {GM: ["notice", "error"]} and "chest" not in caplog.text
    assert game.reply(RED, "STATUS").says("being resolved")
    game.begin(name="cove").play_turn()
    game.write(GM, "RESUME", alert)
    assert (game.match().stage, game.match("cove").turn) == ("draft", 2)


def test_the_log_tells_the_turns_and_no_secret(club, caplog):
    caplog.set_level(logging.DEBUG, "turnpost")
    club.begin().write(RED, "Dig 7", club.interrupt())
    club.reply(GM, "APPROVE", "draft")
    assert "isle: turn 2 is open" in caplog.text
    messages = " ".join(caplog.messages).lower()
    assert not any(word in messages for word in ("tp-", "dig", "red", "interrupt", "hunter2"))
