"""No letter that cannot go, and no clock that was wrong, leaves a game waiting for ever."""

import errno

import pytest

from tests.host.club import BLUE, GM, RED, STRANGER, kinds
from turnpost.host.play import clocks
from turnpost.host.schedule import DAY, HOUR
from turnpost.host.store import journal
from turnpost.post.mailbox import Batch
from turnpost.post.sender import Deferred


class EmptyMailbox:
    def fetch(self, cursors):
        return Batch([], more=False)


def test_replacing_a_player_whose_report_is_stuck_starts_the_clock(game):
    game.refusals[RED] = Deferred("452 Mailbox full")
    game.play_turn()
    game.wait(days=1)
    game.reply(GM, f"REPLACE red {STRANGER}")
    game.refusals.clear()
    assert game.last(BLUE).says("are now due")
    game.wait(days=4)
    assert game.match().stage == "draft" and game.last(RED, "report").turn == 1


@pytest.mark.parametrize(("put_off", "turn"), [((RED,), 1), ((RED, BLUE, GM), 2)])
def test_a_report_is_given_up_only_if_other_letters_are_going(game, put_off, turn):
    draft = game.draft()
    game.refusals = dict.fromkeys(put_off, Deferred("451 Later"))
    game.write(GM, "APPROVE", draft)
    for _ in range(120):
        game.wait(hours=1)
    game.refusals.clear()
    game.wait(hours=1)
    assert game.last(RED, "report").turn == turn and not game.match().unsent


def test_a_gm_who_confirms_each_game_can_create_more_than_the_day_s_cap(new_club):
    club = new_club(**{"limits.letters_per_seat": 100})
    for number in range(52):
        club.write(GM, "CONFIRM", club.write(GM, f"CREATE isle{number} treasure"))
    assert club.match("isle51")


@pytest.mark.parametrize("command", ["REJECT", "ROLLBACK"])
def test_a_reopened_turn_s_time_runs_from_when_its_players_are_told(game, command):
    game.play_turn()
    draft = game.draft()
    game.smtp_up = False
    game.write(GM, command, draft)
    game.wait(days=7)
    game.smtp_up = True
    game.work()
    assert (game.match().stage, game.match().deadline) == ("collecting", game.now + 3 * DAY)


def test_a_notice_that_raises_does_not_stop_the_clock(game, monkeypatch):
    monkeypatch.setattr(clocks, "letters_left", None)
    game.play_turn()
    game.wait(days=3)
    assert game.last(GM, "draft").turn == 2


def test_a_full_disk_met_in_a_game_is_not_the_letter_s_fault(game, monkeypatch):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    game.post(RED, "Dig 1", game.last(RED))
    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr("treasure.game.Treasure.read_orders", full)
        game.work()
    assert kinds(game.work()) == {RED: ["receipt"]}


def test_a_database_that_fills_in_mid_step_keeps_the_step_for_later(game):
    db = game.judge.db
    game.post(RED, "Dig 1\nPRESS TO blue\n" + "ahoy there\n" * 1500 + "ENDPRESS", game.last(RED))
    pages = db.execute("pragma page_count").fetchone()[0]
    db.execute(f"pragma max_page_count = {pages}")
    with pytest.raises(Exception, match="disk is full"):
        game.work()
    assert game.orders("red") is None and journal.count(db, "new") == 1
    db.execute(f"pragma max_page_count = {pages * 100}")
    assert kinds(game.work()) == {RED: ["receipt"], BLUE: ["press"]}


def test_a_clock_put_back_after_the_poll_does_not_race_through_the_game(club):
    club.begin("APPROVAL none").judge.tick(club.now + 365 * DAY, seconds=1)
    assert club.match().turn == 1


@pytest.mark.parametrize(
    ("setting", "red", "stage"),
    [
        ("GRACE 1 day", None, "grace"),
        ("INTERRUPT 1 day", "Watch 5", "interrupted"),
        ("APPROVAL after 1 day", "Dig 1", "draft"),
    ],
)
def test_a_wait_that_began_by_a_fast_clock_is_timed_again(club, setting, red, stage):
    club.begin(setting).reply(BLUE, "Dig 5")
    if red:
        club.reply(RED, red)
    club.wait(days=365)
    club.judge.poll(EmptyMailbox())
    club.now -= 365 * DAY
    club.judge.poll(EmptyMailbox())
    club.wait(seconds=0)
    club.wait(seconds=DAY - HOUR)
    assert club.match().stage == stage
    club.wait(hours=1)
    assert club.match().stage != stage


def test_reject_does_not_keep_a_deadline_that_a_fast_clock_set(club):
    club.begin("APPROVAL after 1 day")
    for days in (365, 1, 4):  # turn 1 is played, it is published, and turn 2 is played
        club.wait(days=days)
    club.judge.poll(EmptyMailbox())
    club.now -= 370 * DAY
    club.judge.poll(EmptyMailbox())
    club.wait(seconds=0)
    assert club.reply(GM, "REJECT", "draft").says("Turn 2 is open again")
    assert club.match().deadline < club.now + 5 * DAY


def test_a_game_halted_as_it_published_runs_again_once_the_gm_approves(club, monkeypatch):
    club.begin("APPROVAL after 1 hour").faults_expected = True
    draft = club.draft()
    with monkeypatch.context() as patch:
        patch.setattr("treasure.game.Treasure.pictures", None)
        club.wait(hours=1)
    club.write(GM, "APPROVE", draft)
    club.wait(days=3)
    assert club.last(GM, "draft").turn == 2


def test_a_command_that_fails_half_way_is_undone(game, monkeypatch):
    game.faults_expected = True
    draft = game.draft()
    with monkeypatch.context() as patch:
        patch.setattr("treasure.game.Treasure.pictures", lambda *_: {"map": "no picture"})
        game.write(GM, "APPROVE", draft)
    assert game.match().stage == "draft"
    game.write(GM, "APPROVE", draft)
    assert kinds(game.fresh) == {GM: ["notice"], RED: ["report"], BLUE: ["report"]}
