"""What providers answer to the judge's letters and logins, played by an SMTP server on loopback."""

import json
import time
from contextlib import closing

import pytest
import trustme
from click.testing import CliRunner
from msgspec.structs import replace

from tests.host.club import BLUE, GM, RED, kinds
from tests.post.submission import Submission
from turnpost.cli import main
from turnpost.host import daemon, sending_thread
from turnpost.host.config import load_config
from turnpost.host.schedule import DAY, HOUR
from turnpost.host.store import database, outbox
from turnpost.post.mailbox import Mailbox
from turnpost.post.sender import Deferred, RecipientBusy, RecipientRefused, TooLarge
from turnpost.sandbox.setup import JUDGE


def troubles(place):
    """What `turnpost status` complains of, but for a test's clock not being the real one."""
    result = CliRunner().invoke(main, ["status", "--json", "--config", str(place.config_file)])
    found = json.loads(result.output)["troubles"]
    assert result.exit_code == bool(found)
    return " ".join(each for each in found if "Is `turnpost serve` running?" not in each)


def test_no_clock_runs_in_a_week_of_refusals_though_a_later_letter_slipped_out(game):
    draft = game.draft()
    game.refusals = dict.fromkeys((RED, BLUE), Deferred("554 5.2.0 RefuseQuota"))
    assert game.write(GM, "APPROVE", draft)
    game.refusals[GM] = game.refusals[RED]
    for _ in range(28):
        game.wait(hours=6)
    assert "RefuseQuota" in troubles(game) and game.match().stage == "collecting"
    game.refusals.clear()
    fresh = game.wait(hours=1)
    assert kinds(fresh) == {
        RED: ["report", "notice"],
        BLUE: ["report", "notice"],
        GM: ["notice"] * 2,
    }
    assert game.match().deadline >= game.now + 3 * DAY - HOUR and not troubles(game)


@pytest.mark.parametrize("refusal", [Deferred("554 Spam"), RecipientBusy("452 4.2.2 Full")])
def test_one_recipient_s_trouble_is_told_and_holds_the_clock_four_days(game, refusal):
    game.refusals[RED] = refusal
    game.play_turn()
    assert game.last(BLUE).turn == 2 and game.wait(hours=1)[GM][0].says("will keep trying")
    for _ in range(15):
        game.wait(hours=6)
    assert game.match().unsent
    game.wait(hours=6)
    assert not game.match().unsent and game.last(GM).says("could not be delivered")


def test_a_gm_s_full_mailbox_does_not_hold_a_draft_for_ever(club):
    club.begin("APPROVAL after 1 day").refusals[GM] = RecipientBusy("452 4.2.2 Full")
    for _ in range(9):
        club.wait(days=1)
    assert club.match().turn == 2


@pytest.mark.parametrize("mending", ["a letter arrives", "REPLACE"])
def test_status_names_no_address_and_complains_of_a_lost_report_until_it_is_mended(game, mending):
    game.refusals[RED] = RecipientRefused(f"550 5.1.1 <{RED}> Gone")
    game.play_turn()
    game.reply(BLUE, "STATUS")
    assert "1 letter given up: 550 5.1.1 <...> Gone" in troubles(game)
    if mending == "REPLACE":
        game.reply(GM, "REPLACE red bot")
    else:
        game.refusals.clear()
        game.reply(RED, "STATUS")
    assert not troubles(game)


def test_a_letter_too_large_even_when_bare_is_given_up(game):
    game.refusals[RED] = TooLarge("552 5.3.4 Too big")
    game.play_turn()
    assert game.last(GM).says("too large") and troubles(game) and not game.match().unsent


def test_a_judge_that_is_started_again_tries_its_letters_at_once(game):
    game.refusals[RED] = Deferred("554 5.7.1 Relay access denied")
    game.reply(RED, "Dig 1")
    game.refusals.clear()
    assert not game.work()
    sending_thread.SendingThread(game.judge, lambda: None).close()
    assert kinds(game.work()) == {RED: ["receipt"]}


def test_a_report_too_large_for_the_server_arrives_without_pictures(town, monkeypatch):
    accept = town.servers.handle_DATA

    async def small_only(server, session, envelope):
        if b"image/png" in envelope.original_content:
            return "552 5.3.4 Message size exceeds fixed limit"
        return await accept(server, session, envelope)

    monkeypatch.setattr(town.servers, "handle_DATA", small_only)
    with town.judging():
        report = town.begin()[RED]
        assert list(report.files) == ["report.json"] and report.says("without its pictures")
        town.send(RED, "Dig 1", report)
        assert not town.expect(RED, "receipt").says("without its pictures")
        town.let_it_work()
    assert not town.match().unsent and not troubles(town)


class Hurried:
    """Stands in for the `time` module, with a clock that the test moves."""

    now = 0
    sleep = time.sleep

    def monotonic(self):
        return self.now


def test_a_refused_smtp_login_is_tried_ever_more_seldom(game, monkeypatch, tmp_path):
    clock, authority = Hurried(), trustme.CA()
    monkeypatch.setattr(sending_thread, "time", clock)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    game.smtp_up = False
    game.reply(RED, "Dig 1")
    with Submission({JUDGE: "old"}, lambda *letter: None, authority) as smtp:
        settings = smtp.smtp_settings(JUDGE, str(tmp_path / "ca.pem"))
        game.judge.services.config = replace(game.judge.services.config, smtp=settings)
        smtp.accounts[JUDGE], tried = "new", []
        with closing(sending_thread.SendingThread(game.judge, lambda: None)) as carrier:
            for clock.now in range(0, 3 * HOUR, 30):
                before = len(smtp.logins)
                carrier.advance()
                carrier._batch.result()
                tried += [clock.now] * (len(smtp.logins) > before)
            assert tried == [0, 30, 90, 210, 450, 930, 1890, 3810, 7410]
            assert "refused the login" in troubles(game)
            smtp.accounts[JUDGE], clock.now = "old", 4 * HOUR
            carrier.advance()
            carrier._batch.result()
    assert not outbox.count(game.judge.db, "waiting") and not troubles(game)


def test_a_refused_imap_login_is_tried_ever_more_seldom(town, monkeypatch, tmp_path):
    rests = []
    monkeypatch.setattr(daemon.Daemon, "_schedule", lambda *given: rests.append(given[-1]))
    monkeypatch.setenv("SECRET", "wrong")
    config = load_config(town.config_file)
    config = replace(config, imap=replace(config.imap, password=None, password_env="SECRET"))
    with daemon.Daemon(config) as running:
        for _ in range(5):
            running._poll()
        assert rests == [30, 60, 120, 240, 480] and "refused the login" in troubles(town)
        monkeypatch.setenv("SECRET", "hunter2")
        monkeypatch.setattr(Mailbox, "wait", None)  # IDLE must not log in meanwhile
        assert running._wait_for_jobs() == [running._tick]
        running._poll()
    assert town.stored(database.recall, "polled") and not troubles(town)
