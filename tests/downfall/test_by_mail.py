"""Downfall on a real judge: four players, and a gamesmaster who plays the Ents."""

import pytest

from tests.host.club import GM, Club

RANGER, SARUMAN = "ranger@club.test", "saruman@club.test"


@pytest.fixture
def club(tmp_path, no_pictures):
    made = Club(tmp_path / "club")
    seats = {"ranger": RANGER, "saruman": SARUMAN, "rohan": "bot", "sauron": "bot"}
    players = [f"PLAYER {seat} {who}" for seat, who in seats.items()]
    made.write(GM, "\n".join(["CREATE shire downfall-4", *players, "GRACE none"]))
    made.reply(GM, "CONFIRM")
    for address in (RANGER, SARUMAN):
        made.reply(address, "JOIN", "invitation")
    yield made
    made.judge.close()


def test_one_player_is_taught_and_orders_both_his_powers(club):
    invitation = club.last(RANGER, "invitation")
    assert invitation.says("THE RANGER") and invitation.says("THE ELVEN LORDS")
    assert invitation.says("This map is a reconstruction")
    assert club.reply(RANGER, "Gandalf in Bree\nAragorn in Bree", "report").says("are entered")
    club.play_turn()
    assert club.last(RANGER, "report").says("Gandalf: in Bree")
    assert not club.last(SARUMAN, "report").says("Gandalf")


def test_the_gamesmaster_hears_an_appeal_and_orders_the_ents(club):
    club.reply(RANGER, "Gandalf starts in Fangorn", "report")
    club.play_turn()
    plea = "PRESS TO gm\nThe axes are at the eaves of your wood.\nENDPRESS"
    club.reply(RANGER, f"Gandalf appeals to the Ents\n{plea}", "report")
    assert club.last(GM, "press").says("The axes are at the eaves")
    assert club.draft().says("an appeal from Gandalf")

    rulings = "RULE wake the Ents\nRULE Treebeard - Isengard\nRULE Leaflock S Treebeard - Isengard"
    club.reply(GM, rulings, "draft")
    assert club.last(GM, "draft").says("Ordered: Treebeard - Isengard")
    club.reply(GM, "APPROVE", "draft")
    assert not club.last(SARUMAN, "report").says("Treebeard - Isengard")
    club.play_turn()
    assert club.last(SARUMAN, "report").says("DA Isengard is dislodged by Treebeard")


def test_the_rules_come_by_mail(club):
    rules = club.write(SARUMAN, "RULES downfall")
    assert rules.says("Robert Sacks") and rules.says("4, the Black Gate (Dagorlad to Udûn)")
