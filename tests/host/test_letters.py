"""Help, and a host's own templates."""

import re

import pytest

from tests.host.club import GM, RED, STRANGER
from turnpost.errors import TurnpostError
from turnpost.games.contract import Order, Sheet
from turnpost.host.commands.public_questions import TOPICS
from turnpost.host.parsing.grammar import parse
from turnpost.resources import GRAMMARS


def test_every_command_has_help_and_its_examples_can_be_read(club):
    start = re.search(r"\?start:(.*?)\n\n", (GRAMMARS / "commands.lark").read_text(), re.S)[1]
    for rule in re.findall(r"\w+", start):
        word = rule.replace("_", " ").upper()
        answer = club.write(GM, f"help {word}")
        assert answer.kind == "notice" and not answer.says("There is no command"), word
        assert answer.says(word.split()[0])
    for topic in TOPICS:
        text = " ".join(club.write(GM, f"HELP {topic}").text.split())
        for example in re.findall(r'"([A-Z]{4,} [a-z\d][^"]*)"', text):
            assert parse(example), example


def test_anyone_can_ask_for_help_and_rules(club):
    assert club.write(STRANGER, "", subject="Help").says("For a gamesmaster")
    assert club.write(STRANGER, "rules Treasure").says("The island has 30 plots")
    assert club.write(STRANGER, "RULES chess").says('no game "chess"')
    assert club.write(STRANGER, "STATUS").says("belongs to a game")


def test_a_slip_in_a_command_is_pointed_out(game):
    assert game.reply(GM, "PROCES").says("This looks like PROCESS")
    assert game.reply(RED, "DELETE two").says("HELP DELETE")


def test_a_host_s_templates_replace_ours_and_html_is_escaped(new_club, tmp_path):
    own = tmp_path / "own"
    (own / "treasure").mkdir(parents=True)
    (own / "treasure" / "report.txt").write_text("Día {{ view.turn }}", encoding="utf-16")
    (own / "press.html").write_text("<p>{{ lines | join }}</p>")
    (own / "receipt.txt").write_text("{{ no_such_thing }}")
    club = new_club(templates=str(own)).begin()
    assert club.last(RED).says("Día 1")
    assert club.reply(RED, "Dig 1").says("Total: 3 of 10 points")
    club.reply(GM, "NOTE TO red: <b>hi</b>")
    assert "<p>&lt;b&gt;hi" in club.last(RED).message.get_body(("html",)).get_content()


def test_a_template_with_bad_syntax_is_named_at_the_start(new_club, tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "report.txt").write_text("Hello\n{% if %}")
    with pytest.raises(TurnpostError, match=r"report\.txt, line 2"):
        new_club(templates=str(tmp_path / "own"))


def test_a_price_says_nothing_twice(club):
    price = (("Fly x 3", 12), ("March", 2), ("5 words", 5))
    sheet = Sheet((Order("Go", cost=19, price=price, warnings=("Note: Mind.",)),), 19, 100)
    text = club.judge.services.templates.letter("parts/sheet", {"sheet": sheet}).text
    assert "Cost: 19 (Fly x 3 for 12, March 2, 5 words)\n    Warning: Mind.\n" in text
