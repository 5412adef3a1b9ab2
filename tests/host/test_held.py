"""Held lines: how they are shown, settled, waited for and left out."""

from email.utils import formatdate

import pytest

from tests.host.club import BLUE, GM, RED, UNVOUCHED, kinds

pytestmark = pytest.mark.usefixtures("suggesting")


def test_the_receipt_shows_them_first_with_readings_and_prices(game):
    receipt = game.reply(RED, "Dig 1\nTry 2\nDig there")
    assert kinds(game.fresh) == {RED: ["receipt"]} and "1 to confirm, 1 refused" in receipt.subject
    assert receipt.says(
        "A. Try 2 Dig or watch? A1. Dig 2 (3 points) Means: Your crew will dig at plot 2. "
        'A2. Watch 2 (1 point) Means: Your crew will watch at plot 2. Leaves out: "Try" '
        "A3. GM: Try 2 (1 point)"
    )
    assert receipt.text.index("NOT ENTERED YET") < receipt.text.index("REFUSED")
    assert receipt.text.count("Read as:") == 1 and game.orders("red") == ["Dig 1"]


@pytest.mark.parametrize("confirm", ["CONFIRM", "CONFIRM A2"])
def test_ready_does_not_go_ahead_of_a_confirm_that_entered_nothing(game, confirm):
    game.reply(RED, "Dig 1\nTry 2")
    answer = game.write(RED, f"{confirm}\nREADY", game.reply(RED, "CHECK\nDig 3"))
    assert answer.says("Send it again in reply to this one") and "red" not in game.turn().ready
    game.write(RED, f"{confirm}\nREADY", answer)
    assert len(game.orders("red")) == 2 and "red" in game.turn().ready


def test_a_removal_in_other_words_is_pointed_out_under_an_order_too(game):
    assert game.reply(RED, "Dig 1\nCancel order 3").says('If you mean "DELETE 3"')


@pytest.mark.parametrize(
    ("reply", "entered", "left"),
    [
        ("CONFIRM", ["Dig 1", "Dig 2", "Dig 3"], []),
        ("Yes, please!", ["Dig 1", "Dig 2", "Dig 3"], []),
        ("CONFIRM A2, C", ["Watch 1", "Dig 3"], ["Try 2"]),
        ("yes b2", ["Watch 2"], ["Try 1", "Try 3"]),
        ("confirm a and c2", ["Dig 1", "Watch 3"], ["Try 2"]),
        ("CONFIRM\nDELETE B", ["Dig 1", "Dig 3"], []),
        ("CONFIRM B2\nCONFIRM", ["Dig 1", "Watch 2", "Dig 3"], []),
        ("CONFIRM A3", ["GM: Try 1"], ["Try 2", "Try 3"]),
        ("DELETE A, C", None, ["Try 2"]),
        ("CLEAR", [], []),
        ("Watch 2", ["Watch 2"], ["Try 1", "Try 3"]),
        ("CONFIRM A4", None, ["Try 1", "Try 2", "Try 3"]),
        ("CONFIRM A, D", None, ["Try 1", "Try 2", "Try 3"]),
        ("CONFIRM A1, A2", None, ["Try 1", "Try 2", "Try 3"]),
        ("CONFIRM\nDELETE D", None, ["Try 1", "Try 2", "Try 3"]),
        ("Yes, but not the last", None, ["Try 1", "Try 2", "Try 3"]),
        ("CONFIRM\nA2\nB2", None, ["Try 1", "Try 2", "Try 3"]),
        ("Yes\nbut not B", None, ["Try 1", "Try 2", "Try 3"]),
        ("CHECK\nCONFIRM", None, ["Try 1", "Try 2", "Try 3"]),
    ],
)
def test_a_reply_picks_drops_or_replaces(game, reply, entered, left):
    game.reply(RED, "Try 1\nTry 2\nTry 3")
    game.reply(RED, reply)
    assert (game.orders("red"), game.held("red")) == (entered, left)


def test_confirm_enters_only_what_the_answered_letter_shows_and_only_once(game):
    first = game.reply(RED, "Try 1")
    game.reply(RED, "Try 2")
    assert game.reply(RED, "CONFIRM", "report").says("nothing was confirmed")
    game.write(RED, "CONFIRM", subject=first.subject)
    assert game.orders("red") == ["Dig 1"] and game.last(RED).says("B. Try 2")
    game.reply(RED, "DELETE 1")
    game.write(RED, "CONFIRM", first)
    assert game.orders("red") == []


@pytest.mark.parametrize("last", ["CONFIRM", "DELETE B", "Watch 2"])
def test_ready_is_taken_when_the_last_of_its_lines_is_settled(game, last):
    game.reply(BLUE, "READY")
    game.reply(RED, "Try 1\nTry 2\nREADY")
    game.reply(RED, "CONFIRM A")
    assert game.match().stage == "collecting" and game.reply(RED, "STATUS").says("READY waits")
    assert game.reply(RED, last).says("You are ready") and game.match().stage == "draft"


def test_wait_takes_back_a_ready_that_was_waiting(game):
    game.reply(RED, "Try 1\nREADY")
    game.reply(RED, "WAIT")
    game.reply(RED, "CONFIRM")
    assert game.orders("red") == ["Dig 1"] and not game.turn().ready


def test_a_later_ready_goes_ahead_unless_every_order_is_held(game):
    game.reply(RED, "Try 1")
    game.reply(RED, "READY")
    assert not game.turn().ready
    game.reply(BLUE, "Dig 1\nTry 2")
    assert game.reply(BLUE, "READY").says("not played unless") and game.turn().ready == {"blue"}


def test_reminders_and_status_name_them_and_can_be_confirmed(game):
    game.reply(BLUE, "Dig 1\nTry 2")
    game.reply(RED, "Try 1")
    assert game.reply(GM, "STATUS").says("has lines held")
    assert game.reply(RED, "STATUS").says("A. Try 1")
    assert kinds(game.wait(days=2)) == {RED: ["reminder"], BLUE: ["reminder"]}
    assert game.last(RED).says("A. Try 1") and not game.last(RED).says("no orders")
    game.reply(BLUE, "YES")
    assert game.orders("blue") == ["Dig 1", "Dig 2"]


def test_a_line_that_was_held_in_time_earns_grace(club):
    club.begin("GRACE 1 day").reply(BLUE, "Dig 1")
    club.reply(RED, "Dig 1\nTry 2")
    club.wait(days=3, hours=1)
    assert club.match().stage == "grace" and club.reply(BLUE, "Dig 3").says("too late")
    club.reply(RED, "CONFIRM")
    assert club.orders("red") == ["Dig 1", "Dig 2"] and club.match().stage == "draft"


def test_the_turn_is_played_without_them_and_the_next_report_says_so(game):
    receipt = game.reply(RED, "Try 1")
    game.wait(days=3, hours=1)
    draft = game.last(GM, "draft")
    assert draft.says("A. Red wrote: Try 1") and draft.says("Red: no orders entered, 1 held")
    assert game.write(RED, "CONFIRM", receipt).says("too late") and game.held("red")
    game.write(GM, "APPROVE", draft)
    assert game.last(RED).says("so were not played: - Try 1") and not game.last(BLUE).says("Try")
    assert not game.match().seats["red"].missed


def test_a_line_confirmed_after_its_turn_is_asked_about_again(game):
    receipt = game.reply(RED, "Try 1")
    game.play_turn()
    asked = game.write(RED, "CONFIRM", receipt)
    assert asked.says("written for turn 1, and this is turn 2") and game.orders("red") is None
    game.write(RED, "CONFIRM", asked)
    assert game.orders("red") == ["Dig 1"]


def test_with_no_gm_nothing_is_offered_or_shown_to_the_creator(club):
    club.begin("APPROVAL none")
    assert not club.reply(RED, "Try 1").says("GM:")
    club.wait(days=3, hours=1)
    assert club.last(RED).says("not played: - Try 1")
    assert not any(mail.says("Try 1") for mail in club.inbox[GM])


def test_an_interrupt_waits_for_the_held_lines_of_its_answer(game):
    receipt = game.write(RED, "Try 7\nCONTINUE", game.interrupt())
    assert game.match().stage == "interrupted" and not receipt.says("GM:")
    game.reply(RED, "CONFIRM")
    game.reply(GM, "APPROVE", "draft")
    assert game.last(RED).says("Your holes: 7.")


def test_a_weighty_command_is_not_confirmed_along_with_orders(game):
    game.reply(RED, "Try 1\nRESIGN")
    game.reply(RED, "CONFIRM", "receipt")
    assert game.orders("red") == ["Dig 1"] and game.match().seats["red"].address == RED


@pytest.mark.parametrize(
    ("letter", "entered"),
    [
        ("Dig 1\nOn second thoughts, no.", None),
        ("Dig 1\n\nActually, scratch that", None),
        ("Dig 1\nmake it the next plot along", None),
        ("Dig 1\nWRONG", None),
        ("Dig 1\nSorry, wrong", None),
        ("Dig 1\n\nActually, I have thought about it and please do not play that one.", None),
        ("Dig 1\n\nGood luck all, I mean it!", ["Dig 1"]),
        ("Dig 1\nann", ["Dig 1"]),
        ("Dig 1\n\nNo press this turn.", ["Dig 1"]),
        ("Dig 1\nThanks for running this!", ["Dig 1"]),
        ("Dig 1\nAnn Smith", ["Dig 1"]),
        ("Dig 1\n\nThe weather here has been dreadful all week.", ["Dig 1"]),
        ("I am not sure about this\nDig 1", ["Dig 1"]),
    ],
)
def test_an_order_is_held_if_the_line_under_it_may_belong_to_it(game, letter, entered):
    game.reply(RED, letter)
    assert game.orders("red") == entered
    game.reply(RED, "CONFIRM")
    assert game.orders("red") == ["Dig 1"]


def test_unproven_lines_replace_nothing_block_nothing_and_never_reach_the_gm(club):
    club.begin("GRACE 1 day").reply(BLUE, "Dig 1")
    receipt = club.reply(RED, "Dig 1\nTry 2")
    before = club.match(), club.turn()
    for forged in ("CLEAR\nDig 9\nTry 8\nWAIT", "Watch 2", "CONFIRM A2", "DELETE A"):
        assert club.write(RED, forged, receipt, headers=UNVOUCHED).kind == "confirm"
    assert (club.match(), club.turn()) == before
    club.write(RED, "CONFIRM", receipt)
    assert club.orders("red") == ["Dig 1", "Dig 2"]
    club.wait(days=3, hours=1)
    assert club.match().stage == "draft" and not club.last(GM).says("Dig 9")


def test_a_player_who_is_never_proven_needs_one_reply_for_it_all(game):
    game.headers = UNVOUCHED
    game.reply(RED, "Dig 1\nTry 2\nTry 3\nREADY")
    game.reply(RED, "CONFIRM A, B2, D\nDELETE C")
    assert game.orders("red") == ["Dig 1", "Watch 2"] and game.turn().ready == {"red"}


def test_a_fresh_token_proves_one_letter_and_only_in_its_turn(game):
    game.headers, report = UNVOUCHED, game.last(RED)
    used, old = game.write(RED, "Dig 1", report), game.write(RED, "Dig 2", report)
    game.write(RED, "CONFIRM", used)
    game.write(RED, "CONFIRM\nCLEAR", used)
    assert game.orders("red") == ["Dig 1"]
    game.wait(days=3)
    game.write(GM, "CONFIRM", game.reply(GM, "APPROVE", "draft"))
    game.write(RED, "CONFIRM\nPRESS TO blue: forged", old)
    assert kinds(game.fresh) == {RED: ["confirm"]} and game.match().turn == 2


@pytest.mark.parametrize("to", ["blue@club.test", "undisclosed-recipients:;"])
def test_a_letter_to_somebody_else_proves_nothing(game, to):
    assert game.reply(RED, "Dig 1", headers={"To": to}).says("could not prove")
    game.reply(RED, "Dig 2", "report", headers={"To": to, "Cc": "judge+isle@sandbox.test"})
    assert game.orders("red") == ["Dig 2"]


def test_with_no_authserv_id_nobody_is_believed(game, new_club):
    plain = new_club(authserv_id=None).copy(game)
    assert plain.reply(RED, "Dig 1").kind == "confirm" and plain.orders("red") is None


def test_a_repeated_delete_does_not_drop_the_line_that_has_its_label_now(game):
    first = game.reply(RED, "Try 1")
    game.write(RED, "DELETE A", first)
    game.reply(RED, "Try 2\nREADY")
    assert game.write(RED, "DELETE A", first).kind == "error" and game.held("red") == ["Try 2"]
    game.reply(RED, "DELETE A", "report")
    assert not game.held("red")


def test_one_receipt_can_be_answered_twice(game):
    receipt = game.reply(RED, "Try 1\nTry 2")
    for text in ("DELETE A", "CONFIRM"):
        game.write(RED, text, receipt)
    assert game.orders("red") == ["Dig 2"]


def test_a_held_letter_is_confirmed_whole_from_a_reminder(game):
    game.reply(RED, "Dig 1")
    game.write(RED, "DELETE 1\nWatch 2\nPRESS TO blue: ahoy\nREADY\nRESIGN")
    game.wait(days=2)
    game.reply(RED, "CONFIRM", "reminder")
    assert game.orders("red") == ["Watch 2"] and game.turn().ready == {"red"}
    assert game.last(BLUE, "press") and game.match().seats["red"].address == RED


def test_held_press_is_named_in_the_next_report_but_not_shown_to_the_gm(game):
    game.write(RED, "Watch 2\nPRESS TO blue: ahoy")
    game.play_turn()
    assert game.last(RED).says("- Watch 2 - PRESS") and not game.last(GM, "draft").says_anywhere(
        "ahoy"
    )


def test_a_refused_order_stops_a_ready_that_would_be_held(game):
    game.reply(RED, "Dig 1\nDig there\nREADY", headers=UNVOUCHED)
    game.reply(RED, "CONFIRM", "confirm")
    assert game.orders("red") == ["Dig 1"] and not game.turn().ready


def test_an_amendment_that_is_held_makes_an_earlier_ready_wait(game):
    game.reply(RED, "Dig 1\nREADY")
    game.reply(RED, "Try 2")
    game.reply(BLUE, "READY")
    assert kinds(game.wait(days=2)) == {RED: ["reminder"]}
    game.reply(RED, "CONFIRM")
    assert game.match().stage == "draft"


def test_a_delayed_line_replaces_no_held_correction_and_is_not_offered_to_the_gm(game):
    report = game.last(RED)
    game.write(RED, "Try 1", report, headers={"Date": formatdate(game.now - 60)})
    game.write(RED, "Watch 1", report, headers={"Date": formatdate(game.now - 600)})
    game.write(GM, "CONFIRM", game.draft())
    assert game.orders("red") == ["Dig 1"]


def test_a_line_that_the_gm_drops_is_not_offered_again(game):
    game.reply(RED, "Try 1\nTry 2")
    game.write(GM, "DELETE A\nCONFIRM", game.draft())
    assert game.reply(GM, "CONFIRM", "draft").says("nothing to confirm")
    game.reply(GM, "APPROVE", "draft")
    assert game.last(RED).says("not played: - Try 1") and game.last(RED).says("Your holes: 2.")


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_an_unproven_correction_stands_whichever_letter_is_confirmed_first(game, order):
    game.headers, report = dict(UNVOUCHED), game.last(RED)
    questions = [
        game.write(RED, f"CLEAR\nDig {plot}", report, headers={"Date": formatdate(game.now - ago)})
        for plot, ago in ((1, 600), (2, 300))
    ]
    for at in order:
        game.write(RED, "CONFIRM", questions[at], headers={"Date": formatdate(game.now)})
    assert game.orders("red") == ["Dig 2"]


def test_a_held_delete_lapses_when_the_sheet_changes(game):
    game.reply(RED, "Dig 1\nDig 2")
    game.write(RED, "DELETE 1\nWatch 3")
    game.write(RED, "CONFIRM", game.reply(RED, "DELETE 1", "report"))
    assert game.orders("red") == ["Dig 2", "Watch 3"]


def test_the_gm_is_offered_no_half_of_a_letter_and_no_old_line_over_new_orders(game):
    old = game.last(BLUE)
    game.play_turn()
    game.reply(RED, "Dig 1")
    game.write(RED, "CLEAR\nDig 2")
    game.reply(BLUE, "Dig 3")
    game.write(BLUE, "Dig 4", old)
    draft = game.draft()
    assert draft.says("stay void: - Red wrote: Dig 2 - Blue wrote: Dig 4")
    assert game.write(GM, "CONFIRM", draft).says("nothing to confirm")


def test_confirm_and_approve_to_the_gm_s_reminder_do_not_publish_without_the_lines(game):
    game.reply(RED, "Try 1")
    game.draft()
    game.wait(days=1)
    game.reply(GM, "CONFIRM\nAPPROVE", "reminder")
    assert game.match().stage == "draft"


def test_continue_is_taken_when_its_held_line_is_dropped(game):
    game.write(RED, "Try 7\nCONTINUE", game.interrupt())
    game.reply(RED, "DELETE A")
    assert game.match().stage == "draft"


def test_a_motto_under_a_letter_is_only_listed_however_the_game_might_take_it(game):
    assert game.reply(RED, "Dig 1\nREADY\n-- \nTry 2").says("commands: - Try 2")
    game.reply(RED, "PRESS TO blue: ahoy\n-- \nWatch 3")
    assert game.turn().ready == {"red"}
    game.reply(BLUE, "-- \nTry 2")
    assert game.held("blue") == ["Try 2"]


def test_with_no_grace_the_turn_still_waits_for_a_question_that_could_not_be_sent(game):
    game.smtp_up = False
    game.reply(RED, "Try 1")
    game.wait(days=5)
    game.smtp_up = True
    game.wait(hours=1)
    game.reply(RED, "CONFIRM", "receipt")
    assert game.orders("red") == ["Dig 1"] and game.match().stage == "draft"
