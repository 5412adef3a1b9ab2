"""Backups, restores, and a GM who has vanished."""

import shutil
import sqlite3
from contextlib import closing
from email.utils import formatdate

import pytest

from tests.host.club import BLUE, GM, RED, STRANGER, kinds
from tests.host.test_upgrades import reopen, run


@pytest.fixture
def database(game):
    return game.config_file.with_name("turnpost.db")


@pytest.fixture
def backup(game, tmp_path):
    assert run(game, "backup", tmp_path / "copy.db").exit_code == 0
    return tmp_path / "copy.db"


def by_command(club, copy, database):
    assert run(club, "restore", copy).exit_code == 0


def by_hand(club, copy, database):
    for file in database.parent.glob("turnpost.db*"):
        file.unlink()
    shutil.copy(copy, database)


def by_hand_from_an_unmarked_copy(club, copy, database):
    """As version 1 made them."""
    with closing(sqlite3.connect(copy)) as db, db:
        db.execute("delete from facts where name = 'copy'")
    shutil.copy(copy, database)


def restore(club, copy, database, way=by_command):
    """The judge then reads again the mail that came after the backup."""
    query = "select raw, arrived from journal order by id"
    mail = club.judge.db.execute(query).fetchall()
    club.judge.close()
    way(club, copy, database)
    club.now += 60
    club.open()
    for raw, arrived in mail:
        club.deliver(raw, arrived)
    club.fresh = club.work()
    club.now += 60


@pytest.mark.parametrize("way", [by_command, by_hand, by_hand_from_an_unmarked_copy])
def test_a_restore_is_noticed_told_and_played_on_with_new_dice(game, backup, database, way):
    game.reply(RED, "Dig 1\nPRESS TO blue: ahoy")
    game.play_turn()
    game.reply(RED, "Dig 2")
    restore(game, backup, database, way)
    assert kinds(game.fresh) | {GM: []} == {RED: ["notice"], BLUE: ["notice"], GM: []}
    assert game.last(BLUE).says("isle is back at turn 1")
    assert "waits for its GM to check the seats" in run(game, "status").output
    assert not game.wait(days=30) and game.match().turn == 1

    game.write(GM, "CONFIRM", next(mail for mail in game.inbox[GM] if mail.says("checked these")))
    assert game.orders("red") == ["Dig 1"] and game.match().stage == "collecting"
    assert sum(mail.kind == "press" for mail in game.inbox[BLUE]) == 1
    assert any(m.says("written for turn 2, and this is turn 1") for m in game.fresh[RED])
    assert game.match().deadline > game.now + 2 * 86400 and game.turn().attempt > 1
    reopen(game)
    game.play_turn()
    assert game.turn().attempt > 1 and game.last(RED).says("Your holes: 1.")
    assert run(game, "verify").exit_code == 0


@pytest.mark.parametrize("word", ["RESUME", "CONFIRM"])
def test_no_secret_goes_to_an_address_that_has_since_lost_its_seat(game, backup, database, word):
    report = game.last(BLUE)
    game.reply(GM, f"REPLACE blue {STRANGER}")
    restore(game, backup, database)
    heard = len(game.inbox[BLUE])
    seats = next(mail for mail in game.fresh[GM] if mail.says("checked these"))
    game.write(BLUE, "REPORT\nORDERS", report)
    game.reply(RED, "PRESS TO blue: a secret")
    game.write(GM, f"{word}\nREPLACE blue {STRANGER}", seats)
    assert [mail.subject[7:32] for mail in game.inbox[BLUE][heard:]] == [
        "Your seat has been passed"
    ]
    assert game.reply(STRANGER, "JOIN") and game.last(STRANGER, "report")


def test_press_that_was_waiting_in_the_backup_goes_once(game, database, tmp_path):
    game.smtp_up = False
    game.reply(RED, "PRESS TO blue: ahoy")
    run(game, "backup", tmp_path / "copy.db")
    game.smtp_up = True
    game.work()
    restore(game, tmp_path / "copy.db", database)
    game.reply(GM, "CONFIRM", "confirm")
    assert sum(mail.kind == "press" for mail in game.inbox[BLUE]) == 1


def test_the_sheet_that_comes_back_has_no_order_that_was_never_on_it(game, backup, database):
    report = game.last(RED)
    game.write(RED, "CONFIRM", game.write(RED, "Watch 1\nor not", report))
    game.write(RED, "Dig 2", report, headers={"Date": formatdate(game.now - 60)})
    game.write(RED, "Dig 3", report, headers={"Date": formatdate(game.now - 600)})
    game.write(RED, "DELETE 1", report, headers={"Date": formatdate(game.now)})
    assert game.orders("red") == ["Dig 2"]
    restore(game, backup, database)
    assert game.orders("red") == ["Dig 2"]


def test_a_game_that_was_still_forming_begins_after_a_restore(club, tmp_path):
    run(club.create(), "backup", tmp_path / "copy.db")
    club.reply(RED, "JOIN")
    restore(club, tmp_path / "copy.db", club.config_file.with_name("turnpost.db"))
    club.reply(GM, "CONFIRM", "confirm")
    club.write(BLUE, "JOIN", club.fresh[BLUE][0])
    assert club.last(RED).kind == "report" and club.judge.next_due()


def test_an_ordinary_restart_is_no_restore(game, backup):
    game.play_turn()
    reopen(game)
    assert not game.work()


def damage(file):
    data = bytearray(file.read_bytes())
    data[8192:] = b"\x55" * (len(data) - 8192)
    file.write_bytes(data)


def test_a_damaged_database_is_not_backed_up(game, database, tmp_path):
    game.judge.close()
    damage(database)
    result = run(game, "backup", tmp_path / "copy.db")
    assert result.exit_code == 2 and "turnpost.db" in result.output
    assert not list(tmp_path.glob("*copy*"))


def test_nor_is_one_in_which_only_a_turn_is_garbled(game, tmp_path):
    game.judge.db.execute("update turns set body = substr(body, 1, 20)")
    assert "is damaged (a turn of isle)" in run(game, "backup", tmp_path / "copy.db").output


@pytest.mark.parametrize(
    "spoil", [damage, lambda f: f.write_text("notes"), lambda f: f.write_text("")]
)
def test_a_bad_copy_is_not_restored(game, backup, database, spoil):
    game.judge.close()
    before = database.read_bytes()
    spoil(backup)
    result = run(game, "restore", backup)
    assert result.exit_code == 2 and "copy.db" in result.output and database.read_bytes() == before


def test_a_silent_gm_is_reported_after_two_weeks_and_can_be_replaced(game, new_club):
    club = new_club(gamesmasters=[GM, "host@club.test"]).copy(game)
    old = club.draft()
    assert RED not in club.wait(days=13)
    assert club.wait(days=1)[RED][0].says("ask the judge's host, at host@club.test")
    assert "isle has waited two weeks" in run(club, "status").output and RED not in club.wait(
        days=30
    )
    assert "plays in isle" in run(club, "gm", "isle", "red+gm@club.test").output
    assert run(club, "gm", "isle", STRANGER).exit_code == 0
    assert "two weeks" not in run(club, "status").output
    assert kinds(club.work())[STRANGER][:2] == ["notice", "draft"]
    club.write(GM, "REJECT", old)
    club.reply(STRANGER, "APPROVE")
    assert club.match().turn == 2


def test_the_quote_of_a_lost_report_is_not_taken_for_orders(game):
    block = f"From: judge@sandbox.test\nSent: 3 March 2031 12:00\nTo: {RED}\nSubject: Turn 2"
    quote = game.last(RED).text.replace("To give orders", "Dig 9\n\nTo give orders")
    lost = f"Re: [isle] Turn 2: report [tp-{'a' * 16}]"
    game.write(RED, f"Dig 1\n\n{block}\n\n{quote}", subject=lost)
    assert game.held("red") == ["Dig 1"]
