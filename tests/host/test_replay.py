"""REPLAY, and the GM's CONFIRM: a turn played again with the same dice."""

import pytest

from tests.host.club import BLUE, GM, RED, UNVOUCHED, kinds
from tests.host.test_identity import anonymised
from tests.host.test_upgrades import run

pytestmark = pytest.mark.usefixtures("suggesting")


def test_a_mended_order_is_played_with_the_same_dice_and_the_rulings(game):
    game.reply(RED, "Dig 1")
    game.write(GM, "RULE chest 9", game.draft())
    attempt = game.turn().attempt
    assert game.reply(GM, "ORDERS FOR red\nCLEAR\nDig 2", "draft").says("Reply REPLAY")
    assert game.reply(GM, "APPROVE", "draft").says("Reply REPLAY")
    game.reply(GM, "REPLAY", "receipt")
    assert game.last(GM, "draft").says("played again") and game.last(GM).says("You ruled: chest 9")
    assert game.turn().attempt == attempt
    game.reply(GM, "APPROVE")
    assert game.last(RED).says("Your holes: 2.") and run(game, "verify").exit_code == 0


def test_a_mended_draft_never_approves_itself(club):
    club.begin("APPROVAL after 1 day").write(GM, "ORDERS FOR red: Dig 2", club.draft())
    assert kinds(club.wait(days=1, seconds=1)) == {GM: ["draft"]}
    club.wait(days=1, seconds=1)
    assert club.last(RED).says("Your holes: 2.")


@pytest.mark.parametrize("headers", [{}, UNVOUCHED])
def test_the_gm_s_confirm_enters_the_held_lines_of_every_side(game, headers):
    game.reply(RED, "Try 1\nTry 2")
    game.reply(BLUE, "Try 3")
    answer = game.write(GM, "CONFIRM A, C2", game.draft(), headers=headers)
    if headers:
        assert game.orders("red") is None
        game.write(GM, "CONFIRM", answer, headers=headers)
    assert (game.orders("blue"), game.orders("red")) == (["Dig 3"], ["Watch 2"])
    assert game.last(GM, "draft").says("A. Red wrote: Try 1")
    game.reply(GM, "APPROVE", "draft")
    assert game.last(BLUE).says("Your holes: 3.") and not game.last(BLUE).says("not played")


def test_it_can_add_to_the_answer_to_an_interrupt(game):
    game.write(RED, "Try 7", game.interrupt())
    game.wait(days=2, seconds=1)
    game.reply(GM, "CONFIRM", "draft")
    game.reply(GM, "APPROVE", "draft")
    assert game.last(RED).says("Your holes: 7.") and run(game, "verify").exit_code == 0


def test_an_answer_is_kept_while_its_interrupt_arises_and_its_player_is_never_told(game):
    game.write(RED, "Dig 7", game.interrupt())
    heard = len(game.inbox[RED])
    game.reply(GM, "ORDERS FOR blue\nCLEAR\nDig 6\nREPLAY", "draft")
    assert game.last(GM, "draft").says("An interrupt of Red no longer arises")
    game.reply(GM, "ORDERS FOR blue\nDig 5\nREPLAY", "draft")
    assert len(game.inbox[RED]) == heard
    game.reply(GM, "APPROVE", "draft")
    assert game.last(RED).says("Your holes: 7.")


def test_no_other_seat_can_tell_that_a_ring_turn_was_replayed(new_club, no_pictures):
    order, twins = "Gandalf: March to Lorien", []
    for mended in (False, True):
        club = new_club()
        seats = f"PLAYER fellowship {RED}\nPLAYER sauron {BLUE}\nPLAYER saruman bot"
        club.write(GM, "CONFIRM", club.write(GM, f"CREATE isle ring\n{seats}"))
        for player in (RED, BLUE):
            club.reply(player, "JOIN", "invitation")
        club.reply(BLUE, "Nazgul 1: Fly to Rauros")
        club.reply(RED, "Gandalf: Hold" if mended else order)
        club.draft()
        if mended:
            club.reply(GM, f"ORDERS FOR fellowship\n{order}\nREPLAY", "draft")
        club.reply(GM, "APPROVE", "draft")
        assert club.match().turn == 2
        twins.append((anonymised(club.inbox[BLUE]), club.last(RED, "report").text))
    assert twins[0] == twins[1]
