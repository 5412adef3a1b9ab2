"""Observers, standbys, and the questions that anyone may ask about a game."""

import pytest

from tests.host.club import BLUE, GM, RED, STRANGER, UNVOUCHED, kinds
from turnpost.host.store import observers
from turnpost.post.sender import RecipientBusy, RecipientRefused

UNSEEN = "No game of that name is open to you"


def observe(club, address=STRANGER, text="OBSERVE isle"):
    assert club.write(address, text).kind == "confirm", club.last(address)
    club.reply(address, "CONFIRM")
    return club


def watchers(club):
    return [one.address for one in observers.of(club.judge.db, "isle")]


@pytest.fixture
def watched(game):
    return observe(game)


@pytest.mark.parametrize("text", ["OBSERVE isle", "watch isle secret", "SIGNON Oisle secret"])
def test_observing_waits_for_confirm(game, text):
    asked = game.write(STRANGER, text)
    assert not watchers(game)
    game.write(STRANGER, "CONFIRM", asked)
    assert (watchers(game), kinds(game.fresh)) == ([STRANGER], {STRANGER: ["notice", "report"]})


@pytest.mark.parametrize("line", ["STANDBY", "STANDBY isle"])
def test_a_command_beside_an_observers_confirm_is_obeyed(game, line):
    game.write(STRANGER, "OBSERVE isle")
    game.reply(STRANGER, f"CONFIRM\n{line}")
    assert [one.standby for one in observers.of(game.judge.db, "isle")] == [True]


@pytest.mark.parametrize("request_", ["OBSERVE isle", "SIGNON other", "CREATE third treasure"])
@pytest.mark.parametrize(
    ("line", "answer"),
    [("Dig 3", "- Dig 3"), ("READY", 'Not done: "READY"'), ("LIST other", "is a game of")],
)
def test_no_line_beside_a_guests_confirm_is_dropped(game, request_, line, answer):
    game.write(GM, "CREATE other treasure")
    game.reply(GM, "CONFIRM")
    writer = GM if "CREATE" in request_ else STRANGER
    game.write(writer, request_)
    game.reply(writer, f"CONFIRM\n{line}")
    assert any(mail.says(answer) for mail in game.fresh[writer])


def test_a_strangers_other_lines_are_listed_unless_they_are_a_farewell(game):
    game.write(STRANGER, "OBSERVE isle\n\nThanks,\nAnn Lee")
    assert kinds(game.fresh) == {STRANGER: ["confirm"]}
    game.write(STRANGER, "OBSERVE isle\nand make me a standby")
    assert game.fresh[STRANGER][-1].says("- and make me a standby")


def test_a_game_that_says_nothing_shows_only_the_turn_and_public_press(watched):
    watched.reply(RED, "Dig 3\nPRESS TO blue: Psst\nPRESS TO all: Write to red@club.test", "report")
    assert watched.last(STRANGER, "press").says("From Red to everyone: | Write to ...")
    watched.play_turn()
    assert watched.last(STRANGER).says("Turn 2 of isle, Day 2, closes on")
    for text in ("HISTORY", "SUMMARY", "STATUS", "REPORT", "LIST isle", "MAP", "ORDERS", "READY"):
        watched.reply(STRANGER, text, "report")
    assert watched.write(STRANGER, "HISTORY isle").says("From Red: | Write to ...")
    for secret in ("Psst", "Dig", "@club.test"):
        assert not [mail for mail in watched.inbox[STRANGER] if mail.says(secret)]


@pytest.mark.parametrize("text", ["UNOBSERVE", "stop observing", "RESIGN"])
def test_stopping_needs_a_proven_sender(watched, text):
    report = watched.last(STRANGER)
    assert watched.write(STRANGER, text, report, headers=UNVOUCHED).kind == "confirm"
    assert watchers(watched)
    assert watched.write(STRANGER, text, report).says("no longer observe")
    watched.play_turn()
    assert STRANGER not in watched.fresh


def test_njudges_way_to_stop(watched):
    observe(watched, text="SIGNON Oisle secret\nRESIGN\nSIGNOFF")
    assert not watchers(watched)


def test_an_observers_mail_holds_no_clock_and_a_dead_address_is_dropped(watched):
    watched.refusals[STRANGER] = RecipientBusy("450 Try later")
    watched.play_turn()
    watched.wait(days=3, seconds=1)
    assert watched.match().stage == "draft"
    assert not any(mail.says(STRANGER) for mail in watched.inbox[GM])
    watched.refusals[STRANGER] = RecipientRefused("550 No such user")
    watched.wait(hours=2)
    assert not watchers(watched)


def test_the_players_letters_go_first(watched):
    watched.smtp_up = False
    watched.reply(RED, "PRESS TO all: Hello", "report")
    assert {item.recipient for item in watched.judge.to_send(100)} == {RED, BLUE}


def test_an_observer_uses_up_nobodys_answers_but_its_own(new_club, begun):
    limits = {"replies_per_stranger": 3, "replies_to_all_strangers": 3}
    club = observe(new_club(limits=limits).copy(begun))
    answered = [bool(club.reply(STRANGER, "STATUS", "report")) for _ in range(4)]
    assert answered == [True, True, True, False]
    assert club.write("lu@else.test", "HELP")


def test_their_number_is_limited(game):
    game.reply(GM, "OBSERVERS 1")
    late = game.write("lu@else.test", "OBSERVE isle")
    observe(game)
    assert game.write("lu@else.test", "CONFIRM", late).says("as many observers as it allows")


def test_a_private_game_answers_as_one_that_does_not_exist(watched):
    watched.reply(GM, "OBSERVERS none")
    assert watched.last(STRANGER).says("made isle private")
    for word in ("OBSERVE", "STANDBY", "HISTORY", "SUMMARY", "LIST", "MAP"):
        assert watched.write(STRANGER, f"{word} isle").says(UNSEEN)
    watched.reply(RED, "PRESS TO all: Among ourselves", "report")
    watched.reply(GM, "SET PUBLIC")
    assert watched.last(RED).says("press to all are public")
    told = {who: watched.write(who, "HISTORY isle").says("Among") for who in (BLUE, GM, STRANGER)}
    assert told == {BLUE: True, GM: False, STRANGER: False}


def test_a_standby_is_offered_an_open_seat_and_then_is_a_player(watched):
    watched.reply(STRANGER, "STANDBY")
    watched.reply(RED, "RESIGN")
    watched.reply(RED, "CONFIRM")
    assert watched.last(STRANGER).says("As a standby, you may ask to play Red")
    watched.reply(STRANGER, "CONFIRM")
    assert watched.match().seats["red"].vacant  # it has secrets, so its GM is asked
    watched.reply(GM, "CONFIRM", "confirm")
    assert (watched.match().seats["red"].address, watchers(watched)) == (STRANGER, [])


def test_observers_hear_of_a_rollback_and_of_the_end(watched):
    watched.play_turn()
    watched.reply(RED, "PRESS TO all: Oops", "report")
    watched.reply(GM, "ROLLBACK")
    assert watched.last(STRANGER).says("Turn 1 will be played again")
    watched.reply(GM, "END")
    assert watched.last(STRANGER).says("isle is over")
    assert watched.reply(STRANGER, "HISTORY").says("Oops")


def test_an_order_that_reads_like_a_command_stays_an_order(club):
    club.begin(name="5")
    club.reply(RED, "Watch 5", "report")
    club.reply(GM, "ORDERS FOR blue\nWatch 5")
    assert club.orders("red", "5") == club.orders("blue", "5") == ["Watch 5"]
    assert club.write(RED, "Watch 4").says("NOT DONE YET")


def test_the_letter_that_begins_a_game_can_ask_about_it(club):
    club.create().reply(RED, "JOIN")
    assert club.reply(BLUE, "JOIN\nLIST isle\nSUMMARY").says("Turn 1, Day 1, is open until")


def test_a_word_in_a_note_does_not_open_a_private_game(game):
    game.reply(GM, "OBSERVERS none")
    game.reply(GM, "NOTE TO all\nPublic\nHistory repeats\nWatch out")
    assert game.last(RED).says("| Public | History repeats | Watch out")
    assert not game.match().settings.is_public


def test_a_player_can_ask_about_another_game(game):
    game.write(GM, "CREATE other treasure")
    game.reply(GM, "CONFIRM")
    assert game.reply(RED, "list other", "report").says("Open to SIGNON: Red and Blue")
    assert game.reply(RED, "observe other", "report").says("You have asked to observe other")
    assert game.write(RED, "OBSERVE isle").says("You already have a part")


def test_diplomacy_shows_what_was_played_and_nothing_else(club):
    club.write(GM, f"CREATE isle diplomacy\nPLAYER england {RED}\nPLAYER others bot")
    club.reply(GM, "CONFIRM")
    club.reply(RED, "JOIN")
    for orders in ("F Lon-Nth", "F Nth-Nwy"):
        club.reply(RED, orders, "report")
        draft = club.draft()
        assert not club.write(STRANGER, "HISTORY isle").says("Norway")
        club.write(GM, "APPROVE", draft)
    history = club.write(STRANGER, "HISTORY isle 2")
    assert (history.says("F North Sea - Norway"), history.says("SPRING 1901")) == (True, False)
    summary = club.write(STRANGER, "SUMMARY isle")
    assert summary.says("At the start: Austria 3, England 3, France 3")
    assert summary.says("England 4")
    assert club.write(STRANGER, "LIST isle").says("THE POSITION FOR")
    assert club.write(STRANGER, "MAP isle Norway").kind == "map"
