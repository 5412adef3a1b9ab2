"""People coming, going and writing to one another."""

import pytest
from msgspec.structs import replace

from tests.host.club import BLUE, GM, RED, STRANGER, kinds
from turnpost.games.contract import Paused, Phase, Prompt, Resolved


def test_a_stranger_finds_an_open_seat_and_the_first_to_confirm_gets_it(club):
    club.begin("PLAYER blue open")
    assert club.write(STRANGER, "LIST").says("isle (treasure, not begun, every 3 days): blue")
    assert club.write(RED, "SIGNON isle").says("already have a part")
    slow = club.write("lee@else.test", "SIGNON isle")
    club.write(STRANGER, "CONFIRM", club.write(STRANGER, "signon isle blue"))
    assert kinds(club.fresh)[STRANGER] == ["notice", "report"]
    assert club.write("lee@else.test", "CONFIRM", slow).kind == "error"
    assert club.reply(STRANGER, "Dig 1").kind == "receipt"


def test_a_replaced_player_loses_the_seat_and_the_new_one_inherits_its_orders(game):
    old = game.reply(RED, "Dig 1")
    game.reply(GM, f"REPLACE red {STRANGER}")
    assert kinds(game.fresh) == {GM: ["notice"], RED: ["notice"], STRANGER: ["invitation"]}
    assert not game.write(RED, "ORDERS", old).says("Dig 1")
    game.reply(STRANGER, "JOIN")
    assert game.reply(STRANGER, "ORDERS", "report").says("1. Dig 1")


def test_a_prompt_passes_to_whoever_takes_the_seat(game):
    game.interrupt()
    game.reply(GM, "REPLACE red bot")
    assert game.last(GM, "draft").says("Red, answering an interrupt: 1. Dig")


def test_a_seat_that_misses_turns_is_offered_and_a_bot_stands_in_until_its_player_is_back(club):
    club.begin("VACATE after 2 turns", "STANDIN bot")
    for _ in range(2):
        assert not club.match().seats["blue"].vacant
        club.reply(RED, "CLEAR", "report")
        club.wait(days=3)
        club.reply(GM, "APPROVE", "draft")
    assert club.last(BLUE).says("You have missed 2 turns")
    assert club.write(STRANGER, "LIST").says("): blue")
    assert club.draft().says("Blue, played by a bot")
    club.reply(GM, "REJECT")
    club.reply(BLUE, "Dig 1")
    assert club.orders("blue") == ["Dig 1"] and not club.match().seats["blue"].vacant


def test_resign_asks_first(game):
    assert game.reply(RED, "I resign").kind == "confirm"
    assert game.match().seats["red"].address == RED
    assert game.reply(RED, "CONFIRM").says("You have left isle")
    assert game.last(GM).says("has resigned") and game.match().seats["red"].vacant


def test_a_player_who_has_resigned_is_told_why_a_reply_does_nothing(game):
    game.reply(RED, "RESIGN")
    game.reply(RED, "CONFIRM")
    assert game.reply(RED, "ORDERS", "report").says("not for a seat that you now hold")


def test_a_second_address_may_write_but_answers_go_to_the_first(game):
    game.write(RED, "CONFIRM", game.reply(RED, f"ADDRESS ADD {STRANGER}"))
    game.write(STRANGER, "Dig 1", game.last(RED))
    assert kinds(game.fresh) == {RED: ["receipt"]}
    game.write(RED, "CONFIRM", game.reply(RED, f"ADDRESS REMOVE {STRANGER}"))
    assert game.write(STRANGER, "Dig 2", game.last(RED)).kind == "error"


def test_a_draw_needs_every_vote_in_one_turn_and_votes_are_secret(game):
    game.reply(RED, "DRAW")
    assert list(game.fresh) == [RED] and not game.reply(BLUE, "STATUS").says("draw")
    game.play_turn()
    game.reply(BLUE, "DRAW")
    game.reply(BLUE, "DRAW no")
    game.reply(RED, "DRAW")
    assert game.match().stage == "collecting"
    game.reply(BLUE, "DRAW")
    assert game.last(RED).says("agreed to a draw")


def test_press_is_text_and_carries_no_address_or_token(game):
    key = game.last(RED).subject
    game.reply(RED, f"PRESS TO Blue\n{{{{ 7 * 7 }}}}\nBcc: x@y.test\n{key}\nENDPRESS\nDig 1")
    press = game.last(BLUE)
    assert press.kind == "press" and press.says("From Red to Blue: | {{ 7 * 7 }} | Bcc: x@y.test")
    assert RED.encode() not in press.raw and "tp-" not in press.text
    assert press.message["Bcc"] is None and game.orders("red") == ["Dig 1"]


@pytest.mark.parametrize(
    ("mode", "line", "opening"),
    [
        ("signed", "PRESS TO all anonymously", None),
        ("none", "PRESS TO blue", None),
        ("both", "PRESS TO bleu", None),
        ("both", "PRESS TO all anonymously", "Unsigned, to everyone"),
        ("both", "PRESS blue", "From Red to Blue"),
        ("anonymous", "PRESS TO blue:", "Unsigned, to Blue"),
    ],
)
def test_press_is_signed_or_not_as_the_game_allows(club, mode, line, opening):
    answer = club.begin(f"PRESS {mode}").reply(RED, f"{line}\nAhoy\nENDPRESS")
    if opening:
        assert club.last(BLUE).text.startswith(opening)
        assert ("Red" in club.last(BLUE).raw.decode()) == ("Red" in opening)
    else:
        assert answer.kind == "error" and BLUE not in club.fresh


def test_press_without_its_end_line_never_leaks_the_orders_under_it(game):
    assert game.reply(RED, "PRESS TO blue\nAhoy\nDig 1").says("no ENDPRESS")
    assert BLUE not in game.fresh
    game.reply(RED, "PRESS TO blue: Ahoy\nDig 1")
    assert not game.last(BLUE).says("Dig") and game.orders("red") == ["Dig 1"]


def test_a_first_turn_that_asks_orders_of_one_seat_does_not_let_it_draw_alone(club, monkeypatch):
    monkeypatch.setattr("treasure.game.Treasure.phase", lambda *_: Phase("Landing", ("red",)))
    club.begin().reply(RED, "DRAW")
    assert club.match().stage == "collecting"
    club.reply(BLUE, "DRAW")
    assert club.match().stage == "over"


def test_a_bot_that_takes_a_seat_in_mid_turn_does_not_rewrite_the_turn_s_start(game, monkeypatch):
    def ask_red(self, state, sheets, answers, dice):
        prompt = Prompt("red", "red", replace(self.view(state, "red"), seen_at=1))
        return Resolved(state) if answers else Paused((prompt,))

    monkeypatch.setattr("treasure.game.Treasure.resolve", ask_red)
    game.reply(GM, "PROCESS")
    game.reply(GM, "REPLACE blue bot")
    game.reply(RED, "CONTINUE", "interrupt")
    assert game.last(GM, "draft").says("Blue: NOTHING WAS RECEIVED")


def test_a_side_is_written_and_read_as_people_name_it(club, no_pictures):
    seats = f"PLAYER the Elven Lords {RED}\nPLAYER others bot\nPLAYER Harad Rhûn open"
    asked = club.write(GM, f"CREATE shire downfall\n{seats}")
    assert asked.says(f"The Elven Lords: {RED}") and asked.says("Harad-Rhûn: open")
    club.reply(GM, "CONFIRM")
    assert club.last(RED).says("invited to play the Elven Lords in shire")
    club.write(BLUE, "CONFIRM", club.write(BLUE, "SIGNON shire harad rhun s3cret"))
    club.reply(BLUE, "PRESS TO the elven lords and Rohan: Hail")
    club.reply(RED, "JOIN", "invitation")
    assert club.last(RED, "press").says("From Harad-Rhûn to the Elven Lords and Rohan: | Hail")
    assert club.reply(GM, "REPLACE Elven Lords with bot").says("A bot now plays the Elven Lords")
