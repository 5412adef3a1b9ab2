"""Who gets the chronicle, what it holds, and `turnpost export`."""

import gzip
import json
import re
from base64 import b64decode

import pytest
from click.testing import CliRunner

from tests.host.club import BLUE, GM, RED
from turnpost.cli import main
from turnpost.host import chronicle

FILE = "isle-chronicle.html"
SEED = bytes(32).hex()


def story(page):
    packed = re.search(rb'<script id="data" type="text/plain">(.*?)</script>', page)[1]
    return json.loads(gzip.decompress(b64decode(packed)))


def said(told, chapter, seat):
    return " ".join(told["lines"][n] for n in told["chapters"][chapter]["angles"][seat]["words"])


def export(club, *words):
    return CliRunner().invoke(main, ["export", "--config", str(club.config_file), *words])


def test_a_victory_sends_everyone_the_same_whole_story(game):
    game.write(RED, "Dig 7", game.interrupt())
    game.reply(GM, "APPROVE", "draft")
    game.reply(RED, "Dig 3", "report")
    game.write(GM, "RULE chest 3", game.draft())
    game.reply(GM, "APPROVE", "draft")
    (page,) = {game.last(reader, "notice").files[FILE] for reader in (GM, RED, BLUE)}
    told = story(page)
    _, first, second = told["chapters"]
    assert [(each["heading"], [text for text, _ in each["given"]]) for each in first["orders"]] == [
        ("Red", ["Watch 5"]),
        ("Blue", ["Dig 5"]),
        ("Red, answering an interrupt", ["Dig 7"]),
    ]
    assert second["rulings"] == ["chest 3"]
    assert second["orders"][1]["heading"] == "Blue sent nothing"
    assert "The chest is at plot 3" in said(told, 2, "gm")
    assert "Your holes: 5" in said(told, 2, "blue") and "chest" not in said(told, 1, "blue")
    assert SEED.encode() in page and b"Red has found the chest" in page


def test_a_game_called_off_is_told_without_the_orders_that_were_never_played(game):
    game.play_turn()
    game.reply(RED, "Dig 29", "report")
    game.reply(GM, "END")
    told = story(game.last(BLUE).files[FILE])
    assert len(told["chapters"]) == 2 and "Dig 29" not in json.dumps(told)


def test_a_game_that_never_began_has_none(club):
    club.create().reply(GM, "END")
    assert club.match().stage == "over" and not club.last(GM).files


def test_it_holds_no_token_or_address_though_they_are_written_into_it(game):
    token = re.search(r"tp-\w+", game.last(RED).subject)[0]
    game.reply(RED, f"GM: ask {BLUE} about {token}", "report")
    turn = game.turn()
    assert BLUE in turn.sheets["red"].orders[0].text
    # No game would play such an order, so it is made an ordinary one in the store.
    query = "update turns set body = cast(replace(body, '\"for_gm\":true', '\"cost\":0') as blob)"
    game.judge.db.execute(query)
    game.play_turn()
    game.reply(GM, "END")
    page = game.last(BLUE).files[FILE]
    everything = page.decode() + json.dumps(story(page))
    assert "ask ... about ..." in everything
    assert token not in everything and "club.test" not in everything


def test_a_fault_in_it_does_not_keep_the_game_from_ending(game, monkeypatch, caplog):
    monkeypatch.setattr(chronicle, "write", lambda *_: 1 / 0)
    game.reply(GM, "END")
    assert game.last(RED).says("The game is over") and "could not be written" in caplog.text


def test_export_writes_what_was_mailed_and_overwrites_nothing(game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game.play_turn()
    game.reply(GM, "END")
    assert export(game, "Isle").exit_code == 0
    assert (tmp_path / FILE).read_bytes() == game.last(RED).files[FILE]
    assert "is there already" in export(game, "isle").output


def test_a_running_game_is_exported_only_on_demand_and_keeps_its_seed(game, tmp_path):
    game.play_turn()
    game.reply(RED, "Dig 29", "report")
    game.draft()
    out = tmp_path / "so-far.html"
    refused = export(game, "isle", "--out", str(out))
    assert refused.exit_code == 2 and "--unfinished" in refused.output and not out.exists()
    assert export(game, "isle", "--out", str(out), "--unfinished").exit_code == 0
    told = story(out.read_bytes())
    assert len(told["chapters"]) == 2 and "Dig 29" not in json.dumps(told)
    assert SEED not in out.read_text()


@pytest.mark.parametrize(
    ("name", "why"), [("atoll", "no game called"), ("isle", "nothing to tell")]
)
def test_export_says_why_there_is_no_chronicle(club, name, why):
    assert why in export(club.create(), name).output


def test_the_public_record_holds_only_what_was_played_and_said_to_all(club, tmp_path):
    club.write(GM, f"CREATE isle diplomacy\nPLAYER england {RED}\nPLAYER others bot")
    club.reply(GM, "CONFIRM")
    club.reply(RED, "JOIN")
    token = re.search(r"tp-\w+", club.last(RED, "report").subject)[0]
    press = f"PRESS TO all: <b>Peace</b> {RED} {token}\nPRESS TO france: Psst"
    club.reply(RED, f"F Lon-Nth\n{press}\nPHASE Fall 1901 Movement\nF Nth-Nwy", "report")
    club.play_turn()
    club.draft()
    out = tmp_path / "public.html"
    for _ in range(2):  # it replaces its own page
        assert export(club, "isle", "--public", "--out", str(out)).exit_code == 0
    told = story(out.read_bytes())
    assert "F London - North Sea" in said(told, chapter=1, seat="gm")
    assert told["chapters"][1]["press"] == [["From England", "<b>Peace</b> ... ..."]]
    assert len(told["chapters"]) == 2
    for secret in ("Psst", "North Sea - Norway", "Nth-Nwy", "@club.test", token, SEED):
        assert secret not in json.dumps(told) + out.read_text()
    out.write_text("<title>Our club</title>")
    assert "is there already" in export(club, "isle", "--public", "--out", str(out)).output
