"""Replies to a real report of Diplomacy, through the running judge."""

import random
import re

import pytest

from tests.host.club import GM, RED, Club
from tests.post.letters import HEAD
from tests.post.test_any_reply import answer
from turnpost.sandbox.servers import verdict

JUDGE = "judge@example.org"

pytestmark = pytest.mark.usefixtures("no_pictures")


@pytest.fixture(scope="module")
def vienna(tmp_path_factory):
    club = Club(tmp_path_factory.mktemp("vienna") / "club", address=JUDGE)
    club.headers["To"] = JUDGE
    club.write(GM, f"CREATE isle diplomacy\nPLAYER england {RED}\nPLAYER others bot\nGRACE none")
    club.reply(GM, "CONFIRM")
    club.reply(RED, "JOIN")
    yield club
    club.judge.close()


@pytest.fixture
def club(vienna, new_club):
    club = new_club(address=JUDGE).copy(vienna)
    club.headers["To"] = JUDGE
    return club


def send(club, raw, report, threaded=True):
    thread = report.message["Message-ID"] if threaded else "<replaced@relay.test>"
    head = f"From: {RED}\nTo: Turnpost Judge <{JUDGE}>\nSubject: Re: {report.subject}\n"
    head = f"{verdict(True)}{head}In-Reply-To: {thread}\n"
    club.deliver(head.encode() + raw.removeprefix(HEAD.encode()))
    return club.work()[RED][0]


def readings(club):
    sheet = club.turn().sheets.get("england")
    return [order.reading for order in sheet.orders] if sheet else []


def test_an_order_anywhere_is_entered_or_held_and_none_of_the_judge_s_words_is(club, vienna):
    report, dice = club.last(RED, "report"), random.Random(13)
    club.write(RED, "F Lon - Nth", report)
    wanted = readings(club)
    for number in range(30):
        club.copy(vienna)
        raw, _ = answer(dice, report.text, "F Lon - Nth")
        receipt = send(club, raw, report, threaded=number % 2)
        assert readings(club) in ([], wanted), raw.decode()
        if club.held("england"):
            club.write(RED, "CONFIRM", receipt)
        assert readings(club) == wanted, f"{raw.decode()}\n{receipt}"


def test_ready_waits_for_a_quoted_list_of_units_that_was_filled_in(club):
    report = club.last(RED, "report")
    moves = {"Liverpool": "Yor", "Edinburgh": "Nwg", "London": "Nth"}
    quote = re.sub(r"(?m)^", "> ", report.text)
    filled, count = re.subn(r"(?m)^> +[AF] (\w+)$", lambda m: f"{m[0]} - {moves[m[1]]}", quote)
    receipt = send(club, f"\nREADY\n\n{filled}".encode(), report)
    assert (count, len(club.held("england")), club.match().stage) == (3, 3, "collecting")
    club.write(RED, "YES", receipt)
    assert len(readings(club)) == 3 and club.match().stage == "draft"


def test_the_gm_may_enter_an_order_with_one_meaning_but_not_one_with_two(club):
    receipt = club.reply(RED, "F Edi - Nor\nA Lvp - Yorkshrie", "report")
    assert receipt.says("A2.") and not receipt.says("GM:")
    assert club.draft().says("stay void: - England wrote: F Edi - Nor")
    club.reply(GM, "CONFIRM", "draft")
    assert club.held("england") == ["F Edi - Nor"] and "Yorkshire" in readings(club)[0]
