"""A database from any release can be played on. tools/keep_database.py makes the kept ones."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from sqlite_utils import Database, Migrations

from tests.host.club import GM, RED
from tests.host.test_chronicle import story
from turnpost.cli import main
from turnpost.host.store import database, matches, schema

KEPT = Path(__file__).parents[2] / "fixtures" / "databases"
FELLOWSHIP, SARUMAN, ENGLAND, FRANCE, RANGER = (
    f"{side}@club.test" for side in ("fellowship", "saruman", "england", "france", "ranger")
)


def known_migrations():
    with closing(Database(memory=True)) as empty:
        return schema.migrations.pending(empty)


@pytest.fixture(params=range(1, len(known_migrations()) + 1), ids="version-{}".format)
def kept(request, new_club, tmp_path):
    def open_kept(suffix):
        """A judge on a kept database, and the subjects of letters that it had sent."""
        file = KEPT / f"version-{request.param}{suffix}.db"
        club = new_club(database=str(shutil.copy(file, tmp_path)))
        return club, json.loads(file.with_suffix(".json").read_text())

    return open_kept


def facts(report):
    return json.loads(report.files["report.json"])


def test_a_ring_game_goes_on_from_its_interrupt(kept):
    club, subjects = kept("")
    assert club.orders("sauron", "moria") == ["Nazgul 1: Fly to Rauros"]
    club.write(FELLOWSHIP, "Sam: Give the Ring to Merry", subject=subjects["interrupt"])
    assert "Nazgul 1: Fly to Rauros" in club.last(GM, "draft").attached("account.txt")
    club.reply(GM, "APPROVE", "draft")
    report = club.last(FELLOWSHIP, "report")
    bearers = [each["name"] for each in facts(report)["characters"] if "Ring" in str(each)]
    assert (report.turn, bearers) == (3, ["Merry"])
    assert "ambush" in str(facts(club.last(SARUMAN, "report"))["standing"]).lower()
    assert club.write(GM, "REPORT 1", subject=subjects["moria"]).turn == 1


def test_a_diplomacy_game_goes_on_with_its_queued_and_held_letters(kept):
    club, subjects = kept("")
    queued, unhandled = club.work()[ENGLAND]
    if unhandled.kind == "confirm":  # version 1 was kept with a letter that nothing vouches for
        unhandled = club.write(ENGLAND, "CONFIRM", unhandled)
    assert (queued.kind, unhandled.kind) == ("receipt", "receipt")
    assert club.write(FRANCE, "CONFIRM", subject=subjects["confirm"]).kind == "receipt"
    assert club.orders("england", "vienna") == ["A Lvp - Yor", "F Edi - Nwg"]
    assert club.orders("france", "vienna") == ["A Spa - Por"]
    club.write(GM, "PROCESS", subject=subjects["vienna"])
    club.reply(GM, "APPROVE", "draft")
    report = club.last(FRANCE, "report")
    assert report.turn == 3 and report.says("Portugal")


def exported(club, name, *flags):
    out = club.config_file.with_name(f"{name}.html")
    result = run(club, "export", name, "--out", out, *flags)
    assert result.exit_code == 0, result.output
    return story(out.read_bytes())


def test_downfall_goes_on_from_the_middle_of_a_game(kept, no_pictures):
    """Its old turns need not replay alike, since a rule may have been corrected."""
    club, subjects = kept("-later")
    receipt = club.write(RANGER, "Merry - Bree", subject=subjects["ranger"])
    assert receipt.kind == "receipt"
    assert club.orders("ranger", "shire") == ["Frodo - Bree", "Merry - Bree"]
    club.write(GM, "PROCESS", subject=subjects["shire"])
    assert club.last(GM, "draft").says("Treebeard")
    club.reply(GM, "APPROVE", "draft")
    report = club.last(RANGER, "report")
    assert report.turn == 7 and report.says("Frodo & Sam: in Bree")
    chapters = exported(club, "shire", "--unfinished")["chapters"]
    assert len(chapters) == 7 and chapters[2]["rulings"] == [
        "wake the Ents",
        "Treebeard - Isengard",
    ]


def test_a_variant_s_draft_keeps_its_ruling_and_takes_another(kept):
    club, subjects = kept("-later")
    draft = club.write(GM, "RULE give Valencia to France", subject=subjects["draft"])
    club.reply(GM, "APPROVE", "draft")
    report = club.last(FRANCE, "report")
    assert draft.kind == "notice" and report.turn == 3
    assert report.says("Toledo belongs to France") and report.says("Valencia belongs to France")
    assert len(exported(club, "iberia", "--unfinished")["chapters"][2]["rulings"]) == 2


def test_a_finished_game_is_still_told(kept):
    club, _ = kept("-later")
    _, turn = exported(club, "doom")["chapters"]
    assert turn["rulings"] == ["wound Frodo 1"]
    assert turn["orders"][0]["given"][0][0] == "Gandalf: March to Lorien"


@pytest.fixture
def next_release(monkeypatch):
    """The migrations of a later turnpost, to which a test adds one."""
    later = Migrations(schema.migrations.name)
    for migration in known_migrations():
        later(name=migration.name)(migration.fn)
    monkeypatch.setattr(database, "migrations", later)
    return later


def run(club, *words):
    return CliRunner().invoke(main, [*map(str, words), "--config", str(club.config_file)])


def reopen(club):
    club.judge.close()
    club.open()


def test_a_migration_runs_once_and_the_older_release_then_refuses(game, next_release, monkeypatch):
    @next_release()
    def notes(db):
        db.execute("create table notes as select name from matches")

    game.reply(RED, "Dig 1")
    assert "Run `turnpost serve` once" in run(game, "status").output
    assert run(game, "backup", game.config_file.with_name("before.db")).exit_code == 0
    reopen(game)
    reopen(game)
    assert game.judge.db.execute("select * from notes").fetchall() == [("isle",)]
    game.play_turn()
    assert game.last(RED).says("Your holes: 1.")
    game.judge.close()
    monkeypatch.setattr(database, "migrations", schema.migrations)
    path = game.config_file.with_name("turnpost.db")
    before = path.read_bytes()
    for command in ("serve", "status", "verify"):
        result = run(game, command)
        assert result.exit_code == 2 and "written by a newer turnpost" in result.output
    assert path.read_bytes() == before
    with closing(database.open_store(path.with_name("before.db"))) as db:
        assert matches.load(db, "isle").turn == 1


def test_a_migration_that_fails_changes_nothing(game, next_release, monkeypatch):
    @next_release()
    def clumsy(db):
        db.execute("drop table turns")
        db.execute("select nothing from nowhere")

    game.judge.close()
    result = run(game, "serve")
    assert result.exit_code == 2 and "Cannot use the database" in result.output
    monkeypatch.setattr(database, "migrations", schema.migrations)
    game.open()
    game.play_turn()
    assert game.match().turn == 2


@pytest.mark.parametrize("kept", [1], indirect=True)
def test_a_game_from_before_there_were_observers_is_private_until_its_gm_opens_it(kept):
    club, subjects = kept("")
    assert club.write("kit@else.test", "OBSERVE moria").says("No game of that name is open to you")
    club.write(GM, "OBSERVERS 5", subject=subjects["moria"])
    assert club.last(SARUMAN).says("results and press to all are public")
    assert club.write("kit@else.test", "OBSERVE moria").kind == "confirm"
