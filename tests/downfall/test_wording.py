"""In Downfall and Diplomacy, a state holds facts and the templates hold the words."""

import shutil
from pathlib import Path
from typing import get_args

import pytest
from click.testing import CliRunner
from msgspec import json

from tests.host.club import GM, Club
from turnpost.cli import main
from turnpost.games import wording
from turnpost.games.diplomacy.judging.results import Failed
from turnpost.games.downfall.events import EventKind, Reason
from turnpost.games.downfall.state import Victory
from turnpost.games.downfall.view import TaskKind
from turnpost.resources import TEMPLATES

KEPT = Path(__file__).parents[2] / "fixtures" / "databases" / "version-1-later.db"
PLAYER = "ranger@club.test"


pytestmark = pytest.mark.usefixtures("no_pictures")


def verify(club, *names):
    return CliRunner().invoke(main, ["verify", *names, "--config", str(club.config_file)])


@pytest.mark.parametrize(
    ("file", "table", "kinds"),
    [
        ("downfall/news.txt", "events", EventKind),
        ("downfall/news.txt", "failures", Reason),
        ("downfall/news.txt", "endings", Victory),
        ("downfall/tasks.txt", "tasks", TaskKind),
        ("diplomacy/news.txt", "failures", Failed),
    ],
)
def test_each_kind_has_one_sentence(file, table, kinds):
    assert sorted(getattr(wording.macros(TEMPLATES / file), table)) == sorted(get_args(kinds))


@pytest.mark.parametrize(
    ("game", "seat", "order", "ruling", "rewordings"),
    [
        (
            "downfall-4",
            "ranger",
            "Aragorn starts in Bree",
            "give Dale to Sauron",
            {"The gamesmaster gives {place} to {power}.": "Dale is now Sauron's."},
        ),
        (
            "diplomacy",
            "france",
            "A Par - Bur, A Mar - Bur",
            "remove Bre",
            {"Stood off by the unit from": "Bounced with", "is removed.": "is sunk."},
        ),
    ],
)
def test_a_host_rewords_a_turn_that_was_played(tmp_path, game, seat, order, ruling, rewordings):
    club = Club(tmp_path / "club")
    club.write(GM, f"CREATE isle {game}\nPLAYER {seat} {PLAYER}\nPLAYER others bot")
    club.reply(GM, "CONFIRM")
    club.reply(PLAYER, "JOIN", "invitation")
    club.reply(PLAYER, order, "report")
    club.write(GM, f"RULE {ruling}", club.draft())
    club.reply(GM, "APPROVE", "draft")
    assert not any(map(club.last(PLAYER, "report").says, rewordings.values()))

    news = (TEMPLATES / game.removesuffix("-4") / "news.txt").read_text("utf-8")
    for old, new in rewordings.items():
        news = news.replace(old, new)
    (tmp_path / "own" / game).mkdir(parents=True)
    (tmp_path / "own" / game / "news.txt").write_text(news, "utf-8")
    club.config_file.write_text(f'templates = "../own"\n{club.config_file.read_text()}')
    club.judge.close()
    club.open()
    assert all(map(club.reply(PLAYER, "REPORT", "report").says, rewordings.values()))
    assert verify(club).output == "isle: the replay agrees, with 1 turn played.\n"
    club.judge.close()


def test_news_that_was_stored_as_sentences_is_still_told_and_verified(tmp_path):
    club = Club(tmp_path / "club", database=str(shutil.copy(KEPT, tmp_path)))
    subjects = json.decode(KEPT.with_suffix(".json").read_bytes())
    report = club.write(PLAYER, "REPORT 4", subject=subjects["ranger"])
    assert report.says("Umbar passes to Gondor.") and report.says(
        "FAILS: It is stood off, 1 against 2."
    )
    assert verify(club, "shire", "iberia").exit_code == 0
    club.judge.close()
