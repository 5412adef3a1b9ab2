"""The daemon rides out what servers, disks and clocks do to it."""

import resource
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta

import apscheduler.schedulers.base
import pytest

from tests.host.club import BLUE, GM, RED, STRANGER
from tests.host.test_delivery import troubles
from tests.host.town import eventually
from turnpost.host import daemon
from turnpost.host.schedule import DAY, HOUR, MINUTE
from turnpost.host.store import journal, outbox
from turnpost.post import mime
from turnpost.sandbox.correspondent import letter
from turnpost.sandbox.setup import JUDGE


@pytest.fixture
def letters(town):
    """What each person would answer, in turn 1 of a game whose daemon is running."""
    with town.judging():
        yield town.begin()


def test_imap_down_across_a_deadline(town, letters, caplog):
    town.servers.stop("imap")
    eventually(lambda: "No turn will be resolved" in caplog.text)
    town.send(RED, "Dig 1", letters[RED])
    town.move_to(town.match().deadline + HOUR)
    town.send(BLUE, "Dig 2", letters[BLUE])
    town.let_it_work()
    assert town.match().stage == "collecting" and not town.surplus()
    town.servers.start("imap")
    assert town.expect(GM, "draft", 1) and town.orders(1) == {"red": ["Dig 1"]}
    assert town.expect(RED, "receipt") and town.expect(BLUE, "error").says("too late")


@pytest.mark.parametrize(
    "reply", [None, "421 4.3.2 Closing", "451 4.3.0 Later", "550 5.4.6 Unusual sending activity"]
)
def test_reports_wait_for_smtp_and_the_deadline_waits_for_them(town, letters, caplog, reply):
    town.send(GM, "PROCESS", letters[GM])
    draft = town.expect(GM, "draft")
    town.let_it_work()
    town.servers.smtp_reply = reply
    if not reply:
        town.servers.stop("smtp")
    town.send(GM, "APPROVE", draft)
    eventually(lambda: "SMTP server" in caplog.text and town.match().turn == 2)
    town.ahead += 7 * DAY
    town.send(RED, "HELP")
    eventually(lambda: town.stored(outbox.count, "waiting") >= 4)
    assert "to be tried again" in troubles(town)
    town.servers.smtp_reply = None
    town.servers.start("smtp")
    town.reports(2)
    town.let_it_work()
    match = town.match()
    assert (match.turn, match.stage) == (2, "collecting")
    assert match.deadline > town.now() + 3 * DAY - 3 * HOUR and not town.repeats
    assert not troubles(town)


def test_a_refused_recipient_holds_up_nobody_and_the_gm_is_told(town, letters):
    town.servers.refused[RED] = "550 5.1.1 Gone"
    town.send(GM, "PROCESS", letters[GM])
    town.send(GM, "APPROVE", town.expect(GM, "draft"))
    town.expect(BLUE, "report", 2)
    eventually(lambda: any(mail.says("could not be delivered") for mail in town.unread(GM)))
    town.let_it_work()
    town.move_to(town.match().deadline)
    assert town.expect(GM, "draft", 2)


@pytest.mark.parametrize("how", ["hangs up", "421 4.7.0 Not now", "550 Recipient rate limit"])
def test_a_letter_that_the_server_chokes_on_blocks_no_other(town, letters, monkeypatch, how):
    accept = town.servers.handle_DATA

    async def hang_up(server, session, envelope):
        if RED not in envelope.rcpt_tos:
            return await accept(server, session, envelope)
        return server.transport.abort()

    with monkeypatch.context() as patch:
        if how == "hangs up":
            patch.setattr(town.servers, "handle_DATA", hang_up)
            town.servers.stop("smtp")  # a connection keeps the handlers that it began with
            town.servers.start("smtp")
        else:
            patch.setitem(town.servers.refused, RED, how)
        town.send(RED, "Dig 1", letters[RED])
        town.send(BLUE, "Dig 2", letters[BLUE])
        town.expect(BLUE, "receipt")
    town.servers.stop("smtp")
    town.servers.start("smtp")
    town.ahead += HOUR
    assert town.expect(RED, "receipt")


def test_a_changed_uidvalidity_and_a_second_delivery_repeat_nothing(town, letters):
    town.send(RED, "Dig 1\nDig 2\nDig 3", letters[RED])
    bare = letter(RED, "DELETE 1", to=town.expect(RED, "receipt"))
    del bare["Message-ID"]
    town.deliver(town.stamp + bare.as_bytes())
    raw = town.send(RED, "DELETE 1", town.expect(RED, "receipt"))
    town.deliver(b"Received: by another way\r\n" + raw)
    town.expect(RED, "receipt")
    town.let_it_work()
    town.servers.renumber(JUDGE)
    town.send(RED, "ORDERS", letters[RED])
    town.expect(RED, "receipt")
    town.let_it_work()
    assert town.orders(1) == {"red": ["Dig 3"]} and not town.surplus()


@pytest.mark.parametrize("error", [ValueError, MemoryError, RecursionError])
def test_a_letter_that_raises_does_not_stop_the_next(town, letters, monkeypatch, error):
    def broken(*arguments):
        raise error

    monkeypatch.setattr("treasure.game.Treasure._read", broken)
    town.send(RED, "Dig 1", letters[RED])
    town.send(BLUE, "STATUS", letters[BLUE])
    assert town.expect(BLUE, "notice") and town.expect(RED, "error") and town.expect(GM, "error")


def test_a_letter_whose_very_headers_raise_is_set_aside(town, letters, monkeypatch):
    parse_head = mime.parse_head
    monkeypatch.setattr(mime, "parse_head", lambda raw: parse_head(raw.decode("ascii").encode()))
    town.deliver(b"Subject: \xff\r\n\r\n")
    town.send(BLUE, "STATUS", letters[BLUE])
    assert town.expect(BLUE, "notice") and town.expect(GM, "error")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process")
def test_a_full_disk_loses_nothing_and_needs_no_restart(town):
    command = [sys.executable, "-m", "turnpost", "serve", "--config", town.config_file]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as judge:
        try:
            letters = town.begin()
            room = resource.prlimit(judge.pid, resource.RLIMIT_FSIZE)
            resource.prlimit(judge.pid, resource.RLIMIT_FSIZE, (0, room[1]))
            town.send(RED, "Dig 1\nREADY", letters[RED])
            town.send(BLUE, "Dig 2\nREADY", letters[BLUE])
            assert any("Is the disk full?" in line for line in judge.stderr)
            assert not town.surplus()
            resource.prlimit(judge.pid, resource.RLIMIT_FSIZE, room)
            town.expect(GM, "draft")
            assert town.orders(1) == {"red": ["Dig 1"], "blue": ["Dig 2"]}
            assert town.expect(RED, "receipt") and town.expect(BLUE, "receipt")
            eventually(lambda: not town.stored(outbox.count, "waiting"))
        finally:
            judge.terminate()
    assert judge.returncode == 0 and not town.surplus() and not town.repeats


def test_a_week_down_plays_the_turn_once_with_the_orders_that_were_in_time(town):
    with town.judging():
        letters = town.begin("APPROVAL none")
        town.let_it_work()
    town.ahead += 2 * DAY
    town.send(RED, "Dig 1", letters[RED])
    town.ahead += 5 * DAY
    town.send(BLUE, "Dig 2", letters[BLUE])
    with town.judging():
        town.reports(2)
        town.let_it_work()
    assert town.orders(1) == {"red": ["Dig 1"]}
    assert [(reader, mail.kind) for reader, mail in town.surplus()] == [
        (RED, "receipt"),
        (BLUE, "error"),
    ]
    assert town.match().turn == 2 and town.match().deadline > town.now() + 3 * DAY - 3 * HOUR


def test_a_clock_that_leaps_a_year_and_comes_back_plays_one_turn_and_leaves_none_stuck(town):
    with town.judging():
        town.begin("APPROVAL none")
        town.let_it_work()
        town.wrong = 365 * DAY
        town.reports(2)
        town.let_it_work()
        town.wrong = 0
        assert town.expect(RED, "notice", 2).says("clock was wrong")
        town.let_it_work()
        assert town.match().turn == 2 and town.match().deadline < town.now() + 6 * DAY
        town.move_to(town.match().deadline)
        town.reports(3)


def test_polls_go_on_when_the_machines_own_clock_is_put_back(town, monkeypatch):
    class Earlier(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.now(zone) - timedelta(days=1)

    real = time.time
    with town.judging() as running:
        town.let_it_work()
        running._scheduler.pause()  # so that the next poll is surely dated by the old clock
        eventually(lambda: running._scheduler.get_job("poll"))
        for module in (apscheduler.schedulers.base, daemon):
            monkeypatch.setattr(module, "datetime", Earlier)
        monkeypatch.setattr(time, "time", lambda: real() - DAY)
        town.ahead = DAY
        running._scheduler.resume()
        town.let_it_work()
        town.send(GM, "HELP")
        assert town.expect(GM, "notice").says("For anyone")


def test_a_clock_that_falls_behind_for_a_while_moves_no_deadline(town, letters, caplog):
    town.let_it_work()
    deadline = town.match().deadline
    town.wrong = -3650 * DAY
    eventually(lambda: "behind the mail server" in caplog.text)
    town.send(RED, "Dig 1", letters[RED])
    assert town.expect(RED, "receipt").says("entered")
    town.wrong = 0
    town.let_it_work()
    assert (town.match().stage, town.match().deadline) == ("collecting", deadline)


def test_a_new_judge_finds_a_command_under_any_amount_of_mail_and_fetches_nothing_old(town):
    for age in (3 * DAY, 30 * MINUTE):
        arrived = datetime.fromtimestamp(town.now() - age, UTC)
        town.servers.deliver(JUDGE, letter(GM, "HELP").as_bytes(), arrived=arrived)
    town.send(GM, "CREATE isle treasure")
    for number in range(210):
        town.deliver(f"From: {STRANGER}\r\nPrecedence: bulk\r\nSubject: {number}\r\n\r\n".encode())
    with town.judging():
        town.expect(GM, "confirm")
        town.let_it_work()
    assert not town.surplus() and town.stored(journal.count, "handled") == 211
