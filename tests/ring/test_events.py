"""Events are data, and templates alone word them."""

import json
import re
import shutil
from pathlib import Path
from typing import get_args

import msgspec
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from tests.host.club import GM as GAMESMASTER
from tests.host.club import Club
from tests.ring import chaos
from tests.ring.chaos import GAME
from tests.ring.scenario import Table, read
from turnpost.cli import main
from turnpost.games import wording
from turnpost.games.contract import GM
from turnpost.games.ring import prose
from turnpost.games.ring.events import Event, Group, Kind, Reason, Why
from turnpost.games.ring.report.words import FOLDER, sentence
from turnpost.games.ring.rules import SIDES
from turnpost.games.ring.view import View
from turnpost.host.store import matches
from turnpost.host.templates import Templates

KEPT = Path(__file__).parents[2] / "fixtures" / "databases"
KINDS = [kind for topic in get_args(Kind) for kind in get_args(topic)]


def test_each_kind_of_event_and_each_reason_has_one_sentence():
    assert sorted(wording.macros(FOLDER / "events.txt").sentences) == sorted(KINDS)
    assert sorted(wording.macros(FOLDER / "reasons.txt").reasons) == sorted(get_args(Reason))


@pytest.mark.parametrize("seat", ["sauron", GM])
def test_every_sentence_can_be_filled_in_and_only_a_side_is_called_you(seat):
    view, sam = View(seat, 1, 0, places={"4520": "Here"}), Group(("Sam",))
    full = Event("draw", "4520", "sauron", "saruman", sam, sam, "Sam", number=2, losses=(1, 2))
    full = replace(full, left=(3, 4))
    events = [replace(full, kind=kind) for kind in KINDS]
    events += [replace(full, kind="halted", why=Why(reason)) for reason in get_args(Reason)]
    told = " ".join(sentence(event, view) for event in events)
    assert "{" not in told and bool(re.search(r"\b[Yy]ou", told)) == (seat != GM)


def test_reports_and_orders_give_a_name_the_same_article():
    rules, phrases = GAME.rules, wording.macros(FOLDER / "phrases.txt")
    for name in (*rules.characters, *rules.items, *rules.board.regions, *rules.board.places):
        assert phrases.the(name) == prose.the(name)


def untold(event, view):
    """The fields that the event's sentence would be the same without."""
    blank, whole = Event(event.kind), sentence(event, view)
    for field in msgspec.to_builtins(event).keys() - {"kind", "hex", "side", "losses"}:
        if sentence(replace(event, **{field: getattr(blank, field)}), view) == whole:
            yield event.kind, field


def test_an_event_holds_nothing_that_its_sentence_does_not_tell():
    """The whole view is mailed, so a field that no sentence uses could leak unseen."""
    views = [GAME.view(turn[-1], side) for turn in chaos.history(0) for side in SIDES]
    one_of_each = {item.event.kind: (item.event, view) for view in views for item in view.news}
    assert len(one_of_each) > 25
    assert [field for pair in one_of_each.values() for field in untold(*pair)] == []
    drew, view = one_of_each["drew"]
    assert list(untold(replace(drew, name="Frodo"), view)) == [("drew", "name")]


def reworded(folder):
    """A host's folder in which every sentence ends in a mark."""
    (folder / "ring").mkdir(parents=True)
    text = (FOLDER / "events.txt").read_text()
    (folder / "ring" / "events.txt").write_text(re.sub(r"(['\"]),\n", r" [ours]\1,\n", text))
    text = (FOLDER / "phrases.txt").read_text()
    text = text.replace(" is {{", " is said to be {{").replace("}} army of", "}} host of")
    (folder / "ring" / "phrases.txt").write_text(text)
    return str(folder)


def test_a_host_s_templates_reword_all_news_sightings_and_rumors(tmp_path):
    templates, state = Templates(reworded(tmp_path)), chaos.history(0)[5][-1]
    for name, seat in (("report", "fellowship"), ("truth", GM)):
        view = GAME.view(state, seat)
        text = templates.game_part("ring", GAME.templates, name, {"view": view}).text
        assert view.news and text.count("[ours]\n") >= len(view.news)
        assert not any(f"{said}\n" in text for said in (*view.rumors, *(n.text for n in view.news)))
        assert seat == GM or ("host of" in text and not re.search(r"(Small|Large) army of", text))


@pytest.fixture
def released(tmp_path):
    """A game that the first release left at an interrupt, with a judge whose host rewords it."""
    database = str(shutil.copy(KEPT / "version-1.db", tmp_path))
    club = Club(tmp_path / "club", database=database, templates=reworded(tmp_path / "own"))
    yield club
    club.judge.close()


def test_a_released_game_plays_on_in_new_words_and_still_verifies(released, monkeypatch):
    monkeypatch.setattr(type(GAME), "pictures", lambda *_: {})  # drawing is slow
    subject = json.loads((KEPT / "version-1.json").read_text())["interrupt"]
    released.write("fellowship@club.test", "CONTINUE", subject=subject)
    released.reply(GAMESMASTER, "APPROVE", "draft")
    report = released.last("fellowship@club.test", "report")
    assert report.says("Frodo gave the Ring to Sam. [ours]")
    news = json.loads(report.files["report.json"])["news"]
    assert "Frodo gave the Ring to Sam." in [item["text"] for item in news]
    result = CliRunner().invoke(main, ["verify", "moria", "--config", str(released.config_file)])
    assert result.exit_code == 0 and "with 2 turns played" in result.output


def test_a_released_state_and_prompt_keep_their_sentences(released):
    turn = matches.load_turn(released.judge.db, "moria", 2)
    state = msgspec.json.decode(turn.state, type=GAME.state_type)
    prompt = msgspec.json.decode(turn.questions[0].view, type=View)
    for name, view, said in (
        ("report", GAME.view(state, "sauron"), "- You drew card "),
        ("truth", GAME.view(state, GM), "- Sauron hears "),
        ("prompt", prompt, 'S1 fired on "Sam is carrying the Ring".\n'),
        ("prompt", prompt, "- Frodo gave the Ring to Sam.\n"),
    ):
        assert said in Templates(None).game_part("ring", GAME.templates, name, {"view": view}).text


def test_each_fight_is_told_whole():
    (scenario,) = read("""== Two battles
given   M1 at 4510: 30 Eye Orcs
        F1 at 4510: 30 Elves
        M2 at 4520: 30 Eye Orcs
        F2 at 4520: 30 Elves
sauron  M1, M2: Attack
then    M1: not strength 30
""")
    table = Table(scenario).play()
    for seat in ("sauron", "fellowship", GM):
        told = [item.hex for item in table.view(seat).news if item.topic == "combat"]
        lines = 5 if seat == GM else 4  # the opening, three rounds, and for the GM their sum
        assert told == ["4510"] * lines + ["4520"] * lines
