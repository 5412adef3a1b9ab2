"""Lines in a quote or a signature, and letters that are marked as a machine's."""

import pytest

from tests.host.club import BLUE, GM, RED, UNVOUCHED, kinds

CARD = "\n-- \nAnn Smith\nHead of Digging\nShovels Limited\n1 Beach Road"
BULK = {"List-Unsubscribe": "<mailto:leave@relay.test>"}


def test_an_order_behind_a_quote_mark_is_held_and_ready_waits_for_it(game):
    receipt = game.reply(RED, "Dig 1\n\n> Dig 2\n\nREADY")
    assert receipt.says("A. Dig 2 (3 points) It stands where a quote could be.")
    assert game.orders("red") == ["Dig 1"] and not game.turn().ready
    game.reply(RED, "CONFIRM")
    assert game.orders("red") == ["Dig 1", "Dig 2"] and game.turn().ready == {"red"}


def test_so_is_a_command(game):
    game.reply(RED, "Dig 1")
    game.reply(RED, "> CLEAR\n> Dig 2\n> READY")
    assert game.orders("red") == ["Dig 1"] and kinds(game.fresh) == {RED: ["receipt"]}
    game.reply(RED, "CONFIRM")
    assert game.orders("red") == ["Dig 2"] and game.turn().ready == {"red"}


def test_the_gm_s_quoted_approve_approves_nothing_until_it_is_confirmed(game):
    asked = game.write(GM, "> Approved!", game.draft())
    assert game.match().turn == 1
    game.write(GM, "CONFIRM", asked)
    assert game.match().turn == 2


def test_a_weighty_command_in_a_signature_is_asked_about_twice(game):
    game.reply(RED, "Dig 1\n-- \nResign")
    game.reply(RED, "CONFIRM")
    assert game.last(RED, "confirm").says("big step")
    assert game.match().seats["red"].address == RED


def test_a_signature_is_asked_about_once(game):
    letter = "Dig 1\nREADY\n-- \nWatch 24"
    assert game.reply(RED, letter).says("where a signature could be")
    game.play_turn()
    assert game.reply(RED, letter).says("commands: - Watch 24") and game.turn().ready == {"red"}


def test_but_one_who_types_there_and_confirms_is_asked_each_time(game):
    for _ in range(2):
        game.reply(RED, "-- \nWatch 2", "report")
        game.reply(RED, "CONFIRM")
        assert game.orders("red") == ["Watch 2"]
        game.play_turn()


@pytest.mark.parametrize("before", [["Dig 2\nDRAW", "CLEAR\nDRAW no"], ["> Dig 2", "DELETE A"]])
def test_a_line_from_one_s_own_letter_or_one_that_was_dropped_is_only_listed(game, before):
    for text in before:
        game.reply(RED, text)
    receipt = game.reply(RED, "Dig 1\nREADY\n\n> Dig 2", "report")
    assert receipt.says("commands: - Dig 2") and game.turn().ready == {"red"}


def test_a_forger_cannot_make_a_line_pass_as_seen(game):
    game.reply(RED, "Dig 2\n-- \nDig 3", headers=UNVOUCHED)
    game.reply(RED, "> Dig 2\n> Dig 3", "report")
    assert game.held("red") == ["Dig 2", "Dig 3"]


def test_a_long_signature_is_listed_in_full_once(game):
    assert game.reply(RED, f"Dig 1{CARD}").says("Shovels Limited")
    again = game.reply(RED, f"Dig 2{CARD}", "report")
    assert again.says("the same 4 lines of signature") and not again.says("Shovels")


def test_a_quoted_line_is_never_passed_on_as_press(game):
    game.reply(RED, "PRESS TO blue\nAhoy\n> Dig 9\nENDPRESS")
    assert game.last(BLUE).says("Ahoy") and not game.last(BLUE).says("Dig 9")


@pytest.mark.parametrize(
    "marks", [BULK, {"Auto-Submitted": "auto-generated"}, {**BULK, **UNVOUCHED}]
)
def test_orders_in_a_letter_marked_as_automatic_are_held_and_can_be_confirmed(game, marks):
    game.headers |= marks
    for plot in range(1, 8):
        assert game.reply(RED, f"CLEAR\nDig {plot}", "report").kind == "confirm"
        assert game.orders("red") != [f"Dig {plot}"]
        game.reply(RED, "CONFIRM")
        assert game.orders("red") == [f"Dig {plot}"]


@pytest.mark.parametrize(("text", "most"), [("I am away.", 0), ("Help", 2), ("Dig {}", 5)])
def test_a_machine_that_answers_everything_makes_no_loop(game, text, most):
    answer, count = game.last(RED), 0
    while answer := game.write(RED, text.format(count + 1), answer, headers=BULK):
        count += 1
        assert count <= most
    assert game.orders("red") is None


def test_a_faulty_order_in_a_quote_stops_ready_and_one_in_a_signature_does_not(game):
    assert game.reply(RED, "READY\n\n> Dig there").says("REFUSED: Dig there")
    game.reply(BLUE, "READY\n-- \nDig deep for charity!")
    assert game.turn().ready == {"blue"}


@pytest.mark.parametrize("edit", ["{} Dig 2", "Dig 2 {}"])
def test_an_order_typed_onto_a_line_of_the_judge_s_is_held_without_that_line(game, edit):
    report = game.last(RED)
    first, rest = report.text.split("\n", 1)
    quote = "".join(f"> {line}\n" for line in [edit.format(first), *rest.split("\n")])
    game.write(RED, quote, subject=report.subject)
    assert game.held("red") == ["Dig 2"]


@pytest.mark.parametrize("text", ["> Dig 2", "Dig there"])
def test_a_quoted_or_faulty_order_in_an_automatic_letter_is_answered_too(game, text):
    game.reply(RED, text, headers=BULK)
    assert game.last(RED).says(text.removeprefix("> "))


def test_someone_else_s_long_letter_is_listed_and_does_not_stop_ready(game):
    prose = "".join(f"> Dig for victory, as they said in {1930 + n}.\n" for n in range(12))
    assert game.reply(RED, f"READY\n\n{prose}").says("said in 1941")
    assert game.turn().ready == {"red"}
