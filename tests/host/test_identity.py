"""Who is writing, and what each reader may learn."""

import re

import pytest

from tests.host.club import BLUE, GM, RED, STRANGER, UNVOUCHED, kinds
from turnpost.sandbox.correspondent import letter

TOKEN = re.compile(r"tp-\w{16}")
PASS = "mx.judge.test; dmarc=pass header.from=club.test"


def test_either_the_subject_or_the_thread_carries_the_token(game):
    report = game.last(RED)
    game.write(RED, "Dig 1", report, subject="my orders")
    game.write(RED, "Dig 2", subject=f"AW: {report.subject.upper()}")
    assert game.orders("red") == ["Dig 1", "Dig 2"]


@pytest.mark.parametrize("thief", [BLUE, GM, STRANGER])
def test_a_forwarded_token_changes_and_reveals_nothing(game, thief):
    receipt = game.reply(RED, "Dig 1")
    answer = game.write(thief, "CLEAR\nORDERS\nREPORT", receipt)
    assert kinds(game.fresh) == {thief: ["error"]} and game.orders("red") == ["Dig 1"]
    assert not re.search(r"Dig|isle|tp-", answer.raw.decode())


def test_a_borrowed_from_is_held_and_only_the_real_player_hears(game):
    before = game.match(), game.turn()
    text = "Dig 1\nREADY\nDRAW\nPRESS TO blue\nI give up\nENDPRESS\nCONFIRM"
    report = game.last(RED)
    game.write(RED, text, report, headers={"Reply-To": STRANGER, **UNVOUCHED})
    assert list(game.fresh) == [RED] and game.last(RED, "confirm").says("A. Dig 1")
    game.write(RED, "CONFIRM", report, headers=UNVOUCHED)
    game.write(RED, "CONFIRM", report)
    assert (game.match(), game.turn()) == before
    game.reply(RED, "CONFIRM", "confirm", headers=UNVOUCHED)
    assert game.orders("red") == ["Dig 1"] and game.last(BLUE).says("I give up")


def test_orders_with_an_old_token_are_held_and_entered_once(game):
    old = game.last(RED)
    game.play_turn()
    asked = game.write(RED, "Dig 1\nREADY", old)
    assert asked.kind == "confirm" and game.orders("red") is None
    assert game.write(RED, "CONFIRM", asked).kind == "receipt"
    assert game.turn().ready == {"red"}
    game.reply(RED, "CLEAR")
    game.write(RED, "CONFIRM", asked)
    assert game.orders("red") == []


def test_orders_confirmed_a_turn_late_are_asked_about_again(game):
    asked = game.write(RED, "Dig 1")
    game.play_turn()
    assert game.write(RED, "CONFIRM", asked).kind == "confirm"
    assert game.orders("red") is None


@pytest.fixture
def guarded(new_club):
    club = new_club(authserv_id="mx.judge.test")
    club.headers = {"Authentication-Results": PASS}
    return club.begin()


@pytest.mark.parametrize(
    "verdict",
    [
        "",
        "mx.judge.test; dmarc=fail header.from=club.test",
        "mx.else.test; dmarc=pass header.from=club.test",
        "mx.judge.test; dkim=pass header.d=else.test",
    ],
)
def test_a_letter_that_the_server_did_not_vouch_for_is_held(guarded, verdict):
    headers = {"Authentication-Results": verdict}
    assert guarded.reply(RED, "Dig 1", headers=headers).kind == "confirm"
    guarded.reply(RED, "CONFIRM", "report", headers=headers)
    assert guarded.orders("red") is None
    guarded.reply(RED, "CONFIRM", "confirm", headers=headers)
    assert guarded.orders("red") == ["Dig 1"]


def test_a_forged_verdict_under_the_server_s_own_counts_for_nothing(guarded):
    forged = f"Authentication-Results: {PASS}\r\n".encode()
    real = forged.replace(b"pass", b"fail")
    guarded.deliver(real + forged + letter(RED, "Dig 1", to=guarded.last(RED)).as_bytes())
    assert kinds(guarded.work()) == {RED: ["confirm"]}


def test_a_held_approve_is_for_its_own_draft_only(guarded):
    unvouched = {"Authentication-Results": ""}
    asked = guarded.write(GM, "APPROVE", guarded.draft(), headers=unvouched)
    guarded.reply(GM, "RULE chest 9", "draft")
    assert guarded.write(GM, "CONFIRM", asked).kind == "error"
    asked = guarded.reply(GM, "APPROVE", "draft", headers=unvouched)
    assert guarded.match().turn == 1
    guarded.write(GM, "CONFIRM", asked, headers=unvouched)
    assert guarded.match().turn == 2


def test_a_token_is_only_ever_in_the_subject_of_its_own_seat_s_letters(game):
    game.reply(RED, f"GM: look at {game.last(RED).subject}")
    game.reply(GM, "ORDERS FOR red\nVOID")
    game.write(RED, "CONTINUE", game.interrupt())
    game.reply(GM, "APPROVE", "draft")
    owners = {}
    for reader, letters in game.inbox.items():
        for mail in letters:
            assert not TOKEN.search(mail.text + repr(mail.files))
            assert owners.setdefault(TOKEN.search(mail.subject)[0], reader) == reader


def anonymised(letters):
    """Whole letters, with each random string replaced by the order in which it first came."""
    seen = {}
    text = b"".join(mail.raw for mail in letters).decode()
    random = r"tp-\w{16}|<[^<>\s]+@[^<>\s]+>"
    return re.sub(random, lambda m: f"#{seen.setdefault(m[0], len(seen))}", text)


def test_twin_games_that_differ_only_in_red_s_doings_give_blue_the_same_letters(new_club):
    twins = []
    for doings in ("Dig 1", "Watch 5\nDRAW", "GM: fly", None, "Dig 2\nor maybe not\nREADY"):
        club = new_club().begin("GRACE 1 day")
        if doings:
            club.reply(RED, doings)
        club.reply(BLUE, "Dig 5\nSTATUS")
        club.wait(days=3, hours=1)
        twins.append((club, club.match().stage))
        for line in ("STATUS", "ORDERS", "Dig 6", "CHECK\nDig 6", "READY", "CONTINUE", "REPORT"):
            club.reply(BLUE, line)
        for line in ("DRAW", "WAIT", "ABSENCE 1 hour", "PRESS TO red: ahoy"):
            club.reply(BLUE, line)
        club.write(BLUE, "Dig 6")
        if doings == "GM: fly":
            club.reply(GM, "ORDERS FOR red\nVOID")
        club.wait(days=2)
        club.reply(GM, "APPROVE", "draft")
    assert [stage for _, stage in twins] == ["draft", "interrupted", "ruling", "grace", "grace"]
    first, *others = (anonymised(club.inbox[BLUE]) for club, _ in twins)
    assert "Your holes: 5." in first and others == [first] * 4


@pytest.mark.parametrize(("victim", "text"), [(BLUE, "Dig 13"), (GM, "PRESS TO blue: Dig 13")])
def test_naming_another_s_address_as_one_s_own_brings_none_of_their_letters(game, victim, text):
    game.write(RED, "CONFIRM", game.reply(RED, f"ADDRESS ADD {victim}"))
    game.write(victim, text, subject="Watch out for red")
    assert kinds(game.fresh) == {victim: ["confirm"]}


def test_someone_who_asks_for_a_seat_cannot_test_guesses_against_its_reports(game):
    report = game.last(RED, "report").text
    secret = max(report.split("\n\n"), key=len)
    game.reply(RED, "RESIGN")
    game.reply(RED, "CONFIRM")
    asking = game.write(STRANGER, "SIGNON isle red")
    assert asking.kind == "confirm" and not asking.says(" ".join(secret.split()))
    answer = game.write(STRANGER, secret, asking)
    assert all(answer.says(" ".join(line.split())) for line in secret.splitlines()), answer
