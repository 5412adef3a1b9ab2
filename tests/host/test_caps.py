"""No writer can use up the answers that are owed to another."""

from tests.host.club import BLUE, GM, RED, STRANGER, kinds


def test_spam_leaves_the_answers_to_real_requests(game):
    game.reply(GM, "REPLACE blue open")
    for number in range(110):
        game.post(f"seller{number}@else.test", "Cheap watches!", subject="Offer")
    assert len(game.work()) == 20
    assert game.write(STRANGER, "SIGNON isle").kind == "confirm"


def test_a_repeated_line_is_done_once(game):
    game.reply(RED, "REPORT\n" * 20 + "report, please\n" + "PRESS TO blue: ahoy\n" * 20)
    assert kinds(game.fresh) == {RED: ["report", "notice"], BLUE: ["press"]}


def test_one_letter_draws_few_reports(game):
    game.play_turn()
    game.reply(RED, "REPORT\nREPORT 1\nREPORT 2")
    assert kinds(game.fresh) == {RED: ["report", "report", "error"]}


def test_the_caps_count_the_letters_that_are_sent(game, new_club):
    club = new_club(limits={"letters_per_seat": 100}).copy(game)
    report = club.last(RED)
    for number in range(3):
        club.write(RED, "".join(f"PRESS TO blue: {number} {n}\n" for n in range(50)), report)
    assert sum(mail.kind == "press" for mail in club.inbox[BLUE]) == 100
    assert club.last(RED).says("as many letters as one day allows")
    assert club.write(RED, "Dig 1", report).kind == "receipt"


def test_a_long_letter_draws_none_and_its_orders_count(game):
    receipt = game.reply(RED, "Dig 1\nREPORT\n\n" + "What a tale this is.\n" * 200)
    assert kinds(game.fresh) == {RED: ["receipt"]} and receipt.says("in a short letter")
    assert game.orders("red") == ["Dig 1"]


def test_a_create_that_gets_no_answer_stores_nothing(new_club):
    club = new_club(open_games=1, limits={"replies_per_stranger": 1})
    asked = club.write(STRANGER, "CREATE one diplomacy\nVICTORY 20")
    assert asked.kind == "confirm"
    assert club.write(STRANGER, "CREATE two diplomacy\nVICTORY 21") is None
    assert club.write(STRANGER, "VICTORY 22", asked) is None
    assert club.judge.db["game_data"].count == 1
    assert club.write(STRANGER, "CONFIRM", asked).kind == "notice"
