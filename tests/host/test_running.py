"""What the host's operator does: config, init, status, backup and verify."""

import json
import shutil
import stat
import time

import pytest
from click.testing import CliRunner

from tests.host.club import GM, RED
from turnpost.cli import main
from turnpost.host.config import load_config
from turnpost.host.store import matches


def run(*words, config):
    return CliRunner().invoke(main, [*map(str, words), "--config", str(config)])


def test_init_writes_a_private_config_that_loads_and_never_overwrites_one(tmp_path):
    path = tmp_path / "new" / "config.toml"
    assert run("init", "--address", "Judge@Club.test", "--gm", GM, config=path).exit_code == 0
    config = load_config(path)
    assert (config.address, config.imap.host) == ("judge@club.test", "imap.club.test")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert run("init", config=path).exit_code == 2 and load_config(path) == config


def test_the_example_config_loads(pytestconfig):
    assert load_config(pytestconfig.rootpath / "config.example.toml").poll_seconds == 60


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("address =", "adress =", "Did you mean address?"),
        ('"judge@sandbox.test"', '"judge"', "address:"),
        ("[smtp]", "port = true\n[smtp]", "imap.port"),
        ("[smtp]", "poll_seconds = 5\n[smtp]", "put poll_seconds at the top"),
        ('"hunter2"', "hunter2", "password:"),
    ],
)
def test_a_broken_config_names_the_key_and_no_password(club, old, new, cause):
    club.config_file.write_text(club.config_file.read_text().replace(old, new))
    result = run("status", config=club.config_file)
    assert result.exit_code == 2 and cause in result.output and "hunter2" not in result.output


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_config_saved_on_windows_reads_the_same(club, encoding):
    text = f'name = "Théoden"\n{club.config_file.read_text()}'
    club.config_file.write_text(text, encoding=encoding, newline="\r\n")
    assert load_config(club.config_file).name == "Théoden"


def test_status_keeps_a_game_s_secrets_and_notices_a_stopped_judge(game):
    game.interrupt()
    result = run("status", "--json", config=game.config_file)
    assert result.exit_code == 1
    assert json.loads(result.output)["games"] == [
        {"name": "isle", "game": "treasure", "turn": 1, "stage": "closed", "deadline": None}
    ]
    game.judge.db.execute("insert into facts values ('polled', ?)", [time.time()])
    game.judge.db.conn.commit()
    result = run("status", config=game.config_file)
    assert result.exit_code == 0 and "isle" in result.output


def test_a_backup_of_a_running_judge_can_be_restored_and_played_on(game, new_club, tmp_path):
    receipt = game.reply(RED, "Dig 1")
    copy = tmp_path / "copy.db"
    assert run("backup", copy, config=game.config_file).exit_code == 0
    assert run("backup", copy, config=game.config_file).exit_code == 2
    shutil.copy(copy, tmp_path / "restored.db")
    restored = new_club(database=str(tmp_path / "restored.db"))
    restored.wait(seconds=1)
    restored.reply(GM, "CONFIRM")
    restored.write(RED, "Dig 2", receipt)
    restored.reply(GM, "PROCESS")
    restored.reply(GM, "APPROVE", "draft")
    assert restored.last(RED).says("Your holes: 1 and 2.")


def test_verify_replays_answers_and_rulings_and_catches_a_changed_order(game):
    game.write(RED, "Dig 7", game.interrupt())
    game.reply(GM, "RULE chest 9", "draft")
    game.reply(GM, "APPROVE", "draft")
    game.play_turn()
    assert "agrees, with 2 turns played" in run("verify", config=game.config_file).output
    turn = matches.load_turn(game.judge.db, "isle", 1)
    turn.questions[0].answer = turn.sheets["blue"]
    with game.judge.db.atomic():
        matches.save_turn(game.judge.db, "isle", turn)
    result = run("verify", "isle", config=game.config_file)
    assert result.exit_code == 1 and "opening of turn 2." in result.output
    assert run("verify", "cove", config=game.config_file).exit_code == 2


def test_a_database_that_is_newer_or_damaged_is_refused_in_plain_words(club):
    club.judge.db["_sqlite_migrations"].insert({"migration_set": "turnpost", "name": "later"})
    assert "newer turnpost" in run("status", config=club.config_file).output
    club.judge.close()
    (club.config_file.parent / "turnpost.db").write_bytes(b"rubbish" * 999)
    assert "Cannot use the database" in run("status", config=club.config_file).output


def test_a_step_that_is_rolled_back_leaves_nothing_in_any_table(game):
    db = game.judge.db
    game.post(RED, "Dig 1\nPRESS TO blue: ahoy", game.last(RED))
    before = list(db.conn.iterdump())
    db.begin()
    assert game.judge.handle_next() and list(db.conn.iterdump()) != before
    db.rollback()
    assert list(db.conn.iterdump()) == before


def test_an_idle_round_does_the_same_work_however_many_games_there_are(game):
    def steps():
        counted = []
        game.judge.db.conn.set_progress_handler(lambda: counted.append(1), 1)
        judge = game.judge
        assert not (judge.handle_next() or judge.tick(game.now) or judge.to_send(10))
        assert judge.next_due() > game.now
        judge.db.conn.set_progress_handler(None, 1)
        return len(counted)

    steps()
    one = steps()
    for number in range(5):
        game.begin(name=f"isle{number}")
    assert steps() == one
