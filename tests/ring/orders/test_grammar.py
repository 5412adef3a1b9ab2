"""The grammar, its words and the functions that give it meaning fit one another."""

import logging
import re

from lark import Lark, logger

from turnpost.games.ring.orders.sense.scene import RULES
from turnpost.games.ring.orders.suggest import inserting, phrasebook, rewording
from turnpost.games.ring.orders.syntax import lexicon, parser, vocabulary
from turnpost.resources import GRAMMARS

PATTERNS = [
    pattern
    for table in ("likely", "possible")
    for alike in rewording.patterns(table).entries.values()
    for pattern in alike
]

TEXT = (GRAMMARS / "ring.lark").read_text(encoding="utf-8")
DECLARED = set(" ".join(re.findall(r"%declare (.*)", TEXT)).split())


def test_it_is_lalr_with_no_conflicts(caplog):
    """Lark refuses two reductions, and only logs a shift against a reduction."""
    with caplog.at_level(logging.WARNING, logger.name):
        Lark(TEXT, start="order", parser="lalr", lexer="basic", debug=True)
        assert caplog.messages == []
        Lark('start: "if" start ["else" start] | "x"', parser="lalr", debug=True)
    assert "Shift/Reduce conflict" in caplog.text


def test_lark_names_no_quoted_word_as_a_declared_terminal():
    assert DECLARED.isdisjoint(parser.quoted_words().values())


def test_every_rule_has_a_function_and_every_function_a_rule():
    names = {str(rule.alias or rule.origin.name) for rule in parser.lark().rules}
    assert {name for name in names if not name.startswith("_")} - {"order"} == RULES.keys()


def test_every_synonym_is_of_a_quoted_word_and_every_terminal_has_words(game):
    tables = vocabulary.tables()
    assert (tables["words"].keys() | tables["verbs"].keys()) <= parser.quoted_words().keys()
    named = {terminal for _, terminal, _ in vocabulary.names(game.rules)}
    assert set(filter(str.isupper, tables)) | named | {"HEX", "PATH", "ORDER"} == DECLARED


def test_every_loose_phrase_stands_for_words_of_the_language(game):
    words, tables = lexicon.lexicon_for(game.rules), phrasebook.tables()
    meanings = [text for name in ("likely", "possible") for text in tables[name]]
    for _, meant in PATTERNS:
        meanings += re.split(r"[A-Z][A-Z_]+\d?", meant)
    assert [text for text in meanings if not inserting.runs_of(words, text)] == []


def test_a_pattern_fills_every_slot_of_its_meaning_and_drops_no_name_or_number():
    telling = re.compile(r"(?!(AT|GAIT|FORM|RACE|KIND|NEVER|MEASURE|FALLS)$)[A-Z_]+\d?")
    for phrase, meant in PATTERNS:
        used = {word for word in meant.split() if word.isupper()} - {"END"}
        assert set(filter(telling.fullmatch, phrase)) <= used <= set(phrase), (phrase, meant)
