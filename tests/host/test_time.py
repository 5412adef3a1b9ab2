"""Deadlines, grace, reminders and the races around them."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.host.club import BLUE, GM, MONDAY, RED, kinds
from turnpost.host.commands import settings
from turnpost.host.parsing.grammar import parse
from turnpost.host.schedule import DAY, HOUR


def schedule(words):
    return settings.read([parse(f"DEADLINE {words}")]).schedule


@pytest.mark.parametrize(
    ("words", "opened", "deadline"),
    [
        ("Friday 20:00 Europe/London", "2031-03-21 20:05Z", "Friday 28 March 2031, 20:00 GMT"),
        ("Friday 20:00 Europe/London", "2031-03-28 20:05Z", "Friday 4 April 2031, 20:00 BST"),
        ("Friday 20:00 Europe/London", "2031-10-24 19:05Z", "Friday 31 October 2031, 20:00 GMT"),
        ("Friday 20:00 Europe/London", "2031-03-27 09:00Z", "Friday 4 April 2031, 20:00 BST"),
        ("daily 02:30 America/New_York", "2031-03-08 07:30Z", "Sunday 9 March 2031, 03:30 EDT"),
        ("every 2 days 9am Asia/Kolkata", "2031-01-01 03:40Z", "Friday 3 January 2031, 09:00 IST"),
        ("Mon, Thu 12am UTC", "2031-03-03 00:10Z", "Thursday 6 March 2031, 00:00 UTC"),
        ("every 90 seconds", "2031-03-03 12:00Z", "Monday 3 March 2031, 12:01:30 UTC"),
    ],
)
def test_a_deadline_keeps_to_the_wall_clock_of_its_zone(words, opened, deadline):
    times = schedule(words)
    assert times.show(times.after(datetime.fromisoformat(opened).timestamp())).startswith(deadline)


@given(st.lists(st.integers(-2 * DAY, 5 * DAY), min_size=20, max_size=60))
def test_early_and_late_turns_never_make_deadlines_drift(slips):
    times, deadline = schedule("every 3 days at 20:00 Europe/London"), MONDAY
    for slip in slips:
        opened = deadline + slip
        deadline = times.after(opened)
        assert f"{datetime.fromtimestamp(deadline, ZoneInfo('Europe/London')):%H:%M}" == "20:00"
        assert 3 * DAY - 2 * HOUR <= deadline - opened < 6 * DAY


def test_the_server_s_arrival_time_decides_what_is_in_time(game):
    deadline = game.match().deadline
    game.now = deadline + 600
    game.post(RED, "Dig 1", game.last(RED), arrived=deadline)
    game.post(BLUE, "Dig 2", game.last(BLUE), arrived=deadline + 1)
    assert kinds(game.work()) == {RED: ["receipt"], BLUE: ["error"], GM: ["draft"]}
    assert (game.orders("red"), game.orders("blue")) == (["Dig 1"], None)


def test_no_turn_resolves_on_a_poll_that_began_before_its_deadline_or_process(game):
    began = game.now
    game.now += 5
    game.post(GM, "PROCESS", game.last(GM))
    game.judge.handle_next()
    game.judge.tick(began)
    assert game.match().stage == "collecting"
    game.judge.tick(game.now)
    assert game.match().stage == "draft"


def test_grace_is_only_for_missing_seats(club):
    club.begin("GRACE 24 hours")
    club.reply(RED, "Dig 1")
    club.wait(days=2)
    assert kinds(club.wait(days=1)) == {BLUE: ["reminder"], GM: ["notice"]}
    assert club.last(BLUE).says("until Friday 7 March 2031, 12:00 UTC")
    club.wait(hours=1)
    assert club.reply(RED, "Dig 2").says("too late")
    club.reply(BLUE, "Dig 3\nDig four")
    club.reply(BLUE, "Dig 4\nWAIT")
    assert kinds(club.wait(hours=23)) == {GM: ["draft"]}
    assert (club.orders("red"), club.orders("blue")) == (["Dig 1"], ["Dig 3", "Dig 4"])


@pytest.mark.parametrize("ticked", [True, False])
def test_grace_ends_when_the_last_missing_sheet_is_in(club, ticked):
    club.begin("GRACE 24 hours")
    club.now = club.match().deadline + 5
    if ticked:
        club.work()
    club.reply(RED, "Dig 1")
    assert club.match().stage == "grace"
    club.reply(BLUE, "Dig 2")
    assert club.match().stage == "draft"


def test_there_is_no_grace_when_every_sheet_is_in(club):
    club.begin("GRACE 24 hours")
    club.reply(RED, "Dig 1")
    club.reply(BLUE, "CLEAR")
    assert kinds(club.wait(days=3)) == {GM: ["draft"]}


def test_an_extend_that_came_before_resolution_wins_and_one_after_changes_nothing(game):
    game.now = game.match().deadline + 60
    assert game.reply(GM, "EXTEND 2 days", arrived=game.now - 61).says("Saturday 8 March")
    assert (
        game.last(RED).says("Saturday 8 March 2031, 12:00") and game.match().stage == "collecting"
    )
    game.wait(days=2)
    assert game.reply(GM, "EXTEND 2 days").says("too late")
    assert game.match().stage == "draft"


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("by 1 day 2 hours", "Friday 7 March 2031, 14:00"),
        ("to Monday", "Monday 10 March 2031, 12:00"),
        ("until 2 April 9pm Europe/Paris", "Wednesday 2 April 2031, 19:00"),
        ("to 2031-03-04", "Give a time after"),
        ("to 30 February", "no such day"),
    ],
)
def test_extend_takes_a_length_or_a_date(game, words, shown):
    assert game.reply(GM, f"EXTEND {words}").says(shown)


def test_a_pause_stops_the_clock_and_gives_the_time_back(game):
    game.wait(days=1)
    game.reply(GM, "PAUSE")
    assert game.wait(days=10) == {}
    assert game.reply(RED, "Dig 1").says("entered")
    game.reply(GM, "RESUME")
    assert game.last(BLUE).says("Sunday 16 March 2031, 12:00")


def test_an_absence_moves_the_deadline_without_naming_anyone(game):
    game.reply(RED, "ABSENCE 5 March to 9 March")
    notice = game.last(BLUE)
    assert notice.says("Monday 10 March 2031, 12:00") and not notice.says("Red")
    assert game.reply(RED, "ABSENCE 60 days").kind == "error"


def test_a_week_down_plays_one_turn_and_the_next_has_its_full_time(club):
    club.begin("APPROVAL none")
    assert kinds(club.wait(days=10)) == {RED: ["report"], BLUE: ["report"]}
    assert (club.match().turn, club.match().deadline) == (2, club.now + 3 * DAY)


def test_time_runs_from_when_the_report_was_really_sent(game):
    draft = game.draft()
    game.smtp_up = False
    game.write(GM, "APPROVE", draft)
    game.wait(days=7)
    game.smtp_up = True
    assert kinds(game.work())[RED] == ["report", "notice"]
    assert (game.match().stage, game.match().deadline) == ("collecting", game.now + 3 * DAY)


def test_a_waiting_draft_brings_ever_rarer_reminders(game):
    game.draft()
    assert [day for day in range(1, 10) if game.wait(days=1)] == [1, 2, 4, 8]
    game.reply(GM, "APPROVE", "reminder")
    assert game.match().turn == 2


def test_a_draft_can_approve_itself(club):
    club.begin("APPROVAL after 12 hours").draft()
    assert club.wait(hours=11) == {}
    assert kinds(club.wait(hours=1)) == {RED: ["report"], BLUE: ["report"], GM: ["notice"]}
