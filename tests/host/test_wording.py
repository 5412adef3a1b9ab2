"""A letter tells its reader what is true for that reader, and tells it once."""

import pytest

from tests.host.club import BLUE, GM, RED, STRANGER, kinds
from turnpost.games.installed import game_class
from turnpost.resources import DOCS

pytestmark = pytest.mark.usefixtures("no_pictures")


def begin(club, game, seat, *settings):
    lines = [f"CREATE isle {game}", f"PLAYER {seat} {RED}", "PLAYER others bot", *settings]
    club.write(GM, "\n".join(lines))
    club.reply(GM, "CONFIRM")
    club.reply(RED, "JOIN", "invitation")
    return club


def test_a_check_does_not_end_as_if_its_orders_were_in(game):
    receipt = game.reply(RED, "CHECK\nDig 1")
    assert receipt.says("send them again without CHECK") and not receipt.says("READY")


def test_rules_attaches_the_rulebook_once(club):
    answer = club.write(STRANGER, "RULES ring\nRULES ring")
    assert [part.get_content() for part in answer.message.iter_attachments()] == [
        (DOCS / name).read_text("utf-8") for name in ("ring-rules.md", "ring-orders.md")
    ]
    assert answer.says("the attached ring-rules.txt and ring-orders.txt")
    assert not club.write(STRANGER, "RULES treasure").files


def test_an_open_game_s_letters(club):
    begin(club, "diplomacy", "france")
    assert "diplomacy.txt" in club.reply(RED, "A Par-Bur\nRULES", "report").files
    for asked in ("HELP RULE", "RULE help"):
        answer = club.reply(GM, asked)
        assert answer.kind == "notice" and answer.says(game_class("diplomacy").edits)
    draft = club.draft()
    assert draft.text.count("THE POSITION FOR") == 1
    assert [name for name in draft.files if "report" in name] == ["report-france.txt"]


def test_downfall_s_letters(club):
    begin(club, "downfall-6", "saruman")
    assert club.reply(RED, "PRESS TO gondor: Hail").says("Rohan also plays Gondor")
    assert club.reply(GM, "STATUS").says(f"{RED}, owes no orders")
    assert club.last(RED, "report").says("SHA-256")  # a die hid the Ring
    assert not club.draft().says("new dice")
    assert not club.reply(GM, "REJECT").says("dice")
    assert club.last(RED).says("You owe no orders") and not club.last(RED).says("dice")
    club.reply(GM, "END")
    page = club.last(RED).files["isle-chronicle.html"]
    assert b'id="seed"' in page and b'id="recipe"' not in page


def test_an_absence_tells_everyone_the_new_deadline_once(game):
    game.reply(RED, "ABSENCE 5 days")
    assert kinds(game.fresh) == {RED: ["notice"], BLUE: ["notice"], GM: ["notice"]}
    date = game.match().settings.schedule.show(game.match().deadline)
    assert all(game.last(reader).says(f"has moved to {date}") for reader in (RED, GM))
    assert game.last(BLUE).says(f"now due by {date}")


def test_reject_keeps_a_later_deadline_and_knows_who_has_sent_orders(game):
    game.reply(RED, "Dig 1")
    game.reply(GM, "EXTEND 9 days")
    extended = game.match().deadline
    game.write(GM, "REJECT", game.draft())
    assert game.match().deadline == extended
    assert game.last(RED).says("Your orders for it still stand")
    assert game.last(BLUE).says("You have no orders entered")


def test_several_changes_in_a_letter_are_announced_once(game):
    game.reply(GM, "GRACE 1 day\nINTERRUPT 1 day")
    (notice,) = game.fresh[RED]
    assert notice.says("GRACE 1 day; INTERRUPT 1 day")
    game.write(GM, "RULE chest 3\nRULE chest 4", game.draft())
    assert "".join(mail.text for mail in game.fresh[GM]).count("A new draft follows") == 1


def test_anonymous_press_says_what_cannot_be_done(game):
    press = "PRESS TO blue anonymously: Boo"
    assert game.reply(RED, press).says("allows no anonymous press")
    game.reply(GM, "PRESS both")
    game.reply(RED, press)
    assert game.last(BLUE, "press").says("cannot answer its writer alone")


def test_a_punctual_player_hears_the_same_in_grace_as_after_it(game):
    def answers():
        return [game.reply(RED, text, "report").text for text in ("Dig 2", "STATUS")]

    game.reply(GM, "GRACE 1 day")
    game.reply(RED, "Dig 1")
    game.wait(days=3, seconds=1)
    in_grace = answers()
    assert game.match().stage == "grace"
    assert all("deadline for turn 1 has passed" in " ".join(text.split()) for text in in_grace)
    game.wait(days=1)
    assert game.match().stage == "draft" and answers() == in_grace


def test_a_report_tells_only_the_player_who_missed_the_turn(game):
    game.reply(RED, "READY")
    game.play_turn()
    missed = "No orders had been entered for your side when turn 1 was played."
    assert game.last(BLUE, "report").says(missed) and game.reply(BLUE, "REPORT").says(missed)
    assert not game.last(RED, "report").says("No orders had")
