"""A game from CREATE to its end."""

import hashlib
import json

import pytest

from tests.host.club import BLUE, GM, RED, STRANGER, kinds


def test_a_game_begins_only_when_it_is_confirmed_and_everyone_has_joined(club):
    asked = club.write(GM, f"create Isle TREASURE\nplayer Red {RED}\nplayer blue <{BLUE}>")
    assert kinds(club.fresh) == {GM: ["confirm"]}
    assert club.match() is None
    club.write(GM, "Confirm.", asked)
    assert kinds(club.fresh) == {GM: ["notice"], RED: ["invitation"], BLUE: ["invitation"]}
    club.reply(RED, "join")
    assert kinds(club.fresh) == {RED: ["notice"]}
    club.reply(BLUE, "Yes, I'll join!")
    assert kinds(club.fresh) == {BLUE: ["notice", "report"], RED: ["report"], GM: ["notice"]}
    report = club.last(RED)
    assert (report.message["X-Turnpost-Game"], report.turn) == ("isle", 1)
    assert report.files["map.png"].startswith(b"\x89PNG")
    assert json.loads(report.files["report.json"])["holes"] == {"red": []}
    assert report.says("Monday 10 March 2031, 12:00 UTC")


def test_confirming_a_game_twice_makes_one(club):
    club.create()
    assert club.reply(GM, "CONFIRM", "confirm").says("nothing to confirm")
    assert list(club.fresh) == [GM]


def test_a_setting_can_be_corrected_in_reply_to_the_confirm_letter(club):
    club.write(GM, "PLAYER red bot", subject="CREATE isle treasure")
    assert club.reply(GM, "GRACE 5 hours").says("5 hours more")
    assert club.reply(GM, "GRACE soon\nCONFIRM").kind == "error"
    club.reply(GM, f"PLAYER blue {BLUE}\nCONFIRM", "confirm")
    match = club.match()
    assert (match.settings.grace, match.seats["blue"].address) == (5 * 3600, BLUE)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("CREATE isle chess", 'no game "chess"'),
        ("CREATE isle treasure\nPLAYER green a@b.test", 'no side "green"'),
        ("CREATE isle treasure\nPLAYER red nobody", 'cannot be read from "nobody" on'),
        ("CREATE isle treasure\nred a@b.test", "This looks like PLAYER"),
        ("CREATE isle treasure\nPLAYER red judge@sandbox.test", "judge's own address"),
        ("CREATE isle treasure\nDEADLINE Friday 25:00", "not a time of day"),
        ("CREATE isle treasure\nDEADLINE Friday 20:00 Europe/Londn", "like Europe/London."),
        ("CREATE isle treasure\nDEADLINE every 0 days", "between a second and a year"),
        ("CREATE islé treasure", "plain letters"),
        ("CREATE isle", "HELP CREATE"),
    ],
)
def test_a_bad_create_names_its_fault(club, lines, cause):
    answer = club.write(GM, lines)
    assert answer.kind == "error" and answer.says(cause)


def test_only_a_gamesmaster_creates_and_a_name_is_used_once(game):
    assert game.write(STRANGER, "CREATE mine treasure").says("Only this judge's gamesmasters")
    assert game.write(GM, "CREATE isle treasure").says("already a game called isle")


def test_nothing_reaches_a_player_until_the_gm_approves(game):
    game.reply(RED, "Dig 3")
    game.reply(BLUE, "Dig 4")
    assert kinds(game.wait(days=3)) == {GM: ["draft"]}
    draft = game.last(GM)
    assert draft.says("The chest is at plot") and draft.says("Blue: 1. Dig 4")
    game.reply(GM, "Looks good, approve")
    assert kinds(game.fresh) == {GM: ["notice"], RED: ["report"], BLUE: ["report"]}
    report = game.last(RED)
    assert report.turn == 2 and report.says("Your holes: 3.")
    assert report.text == draft.files["report-red.txt"].decode()


def test_an_interrupt_prompts_one_player_and_the_answer_takes_effect(game):
    prompt = game.interrupt()
    assert kinds(game.fresh) == {GM: ["notice", "interrupt"], RED: ["interrupt"]}
    assert game.write(RED, "Dig 7", prompt).says("Total: 3 of 3 points")
    game.reply(GM, "APPROVE", "draft")
    assert game.last(RED).says("Your holes: 7.")


def test_a_faulty_answer_gets_another_try_and_silence_keeps_what_was_readable(game):
    receipt = game.write(RED, "Dig 7\nDig here", game.interrupt())
    assert receipt.says("still waiting") and game.match().stage == "interrupted"
    assert game.wait(days=2)[GM][0].says("Red has dug: 7.")


def test_continue_resumes_the_turn_and_a_second_answer_is_too_late(game):
    prompt = game.interrupt()
    game.write(RED, "continue", prompt)
    assert game.last(GM, "draft").says("Red has dug: nothing")
    assert game.write(RED, "Dig 7", prompt).says("too late")


def test_an_answer_sent_to_the_report_is_held_for_the_prompt(game):
    game.interrupt()
    assert game.reply(RED, "Dig 7", "report").kind == "confirm"
    game.reply(RED, "CONFIRM")
    assert game.last(GM, "draft").says("Red has dug: 7.")


def test_the_last_report_shows_the_seed_whose_hash_was_in_the_first(game):
    first = game.last(RED, "report")
    game.reply(RED, "Dig 3")
    game.write(GM, "RULE chest 3", game.draft())
    assert game.reply(GM, "APPROVE", "draft").says("Red has found the chest")
    last = game.last(BLUE, "report")
    assert last.says("The game is over. Red has found")
    seed = bytes.fromhex(last.text.split()[-1])
    assert first.says("of the seed's bytes") and last.says("echo SEED | xxd -r -p | sha256sum")
    assert first.says(hashlib.sha256(seed).hexdigest()) and not first.says(seed.hex())
    assert game.reply(RED, "Dig 4").says("The game is over")
    assert game.wait(days=30) == {}


def test_a_bot_fills_a_seat(club):
    club.begin("PLAYER blue bot")
    club.reply(RED, "READY")
    assert club.last(GM, "draft").says("Blue, played by a bot: 1. Dig")


def test_one_address_sits_in_several_games(game):
    first = game.last(RED, "report")
    game.begin(name="cove")
    game.write(RED, "Dig 1", first)
    game.write(RED, "Dig 2", [m for m in game.inbox[RED] if m.kind == "report"][-1])
    assert (game.orders("red"), game.orders("red", "cove")) == (["Dig 1"], ["Dig 2"])
    assert game.write(RED, "Dig 3").says("cannot tell which")
    game.write(RED, "CONFIRM", game.write(RED, "Dig 3", subject="Orders for Cove"))
    assert game.orders("red", "cove") == ["Dig 2", "Dig 3"]


def test_a_running_game_keeps_its_data_across_an_upgrade(game, monkeypatch):
    from treasure.game import Treasure

    dearer = {"island.toml": Treasure.shipped_data()["island.toml"].replace("dig = 3", "dig = 4")}
    monkeypatch.setattr(Treasure, "shipped_data", staticmethod(lambda: dearer))
    game.judge.close()
    game.open()
    assert game.reply(RED, "Dig 1").says("Total: 3 of")
    for name in ("cove", "reef"):
        game.begin(name=name)
    assert game.reply(RED, "Dig 1", "report").says("Total: 4 of")
    assert game.judge.db["game_data"].count == 2
