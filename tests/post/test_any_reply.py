"""An order at any place in any reply is sure or doubtful, and the judge's own words never are."""

import html
import random
import re
import textwrap

import pytest

from tests.post.letters import JUDGES, all_lines, letter, reply, shapes
from turnpost.host.templates import as_html
from turnpost.post.letter import read_letter
from turnpost.text import fold

ORDERS = ["Boromir: March to Helm's Deep", "A Bel - Ruh", "Pippin: Hide", "DELETE 2"]
# The others hold words of the judge's outside the quote, or no quote.
SHAPES = [
    shape
    for shape in shapes().values()
    if "QUOTE" in shape[1] and "NEW" in shape[1] and "Isengard" not in shape[1]
]


def whole(lines, dice):
    return lines


def trimmed(lines, dice):
    """From some sentence of the letter on, and with a stretch cut out below it."""
    prose = [at for at, line in enumerate(lines) if re.fullmatch(r"[A-Z][^:]{30,}[.:]", line)]
    lines = lines[dice.choice(prose) :]
    edges = [at for at, line in enumerate([*lines, ""]) if not line]
    start, stop = sorted(dice.choices(edges, k=2))
    return lines[:start] + lines[stop:]


def rewrapped(lines, dice):
    width = dice.randint(30, 66)
    return [piece for line in lines for piece in textwrap.wrap(line, width) or [""]]


def mangled(lines, dice):
    return [html.escape(line).encode("ascii", "replace").decode() for line in lines]


def answer(dice, text, order):
    """A reply with the order in it, and the lines that its writer may have made."""
    kind, template = dice.choice(SHAPES)
    lines = dice.choice([whole, trimmed, rewrapped, mangled])(text.split("\n"), dice)
    at, typed, edited = dice.randrange(len(lines)), "", ""
    match dice.choice(["apart", "inside", "edited"]):
        case "apart":
            typed = order
        case "inside":
            lines.insert(at, order)
        case "edited":
            lines[at] += f" {order}"
            edited = " ".join(lines[max(0, at - 8) : at + 9])
    quote = "\n".join(lines)
    if kind == "html" and dice.random() < 0.5:
        return letter(
            template.replace("NEW", typed)
            .replace("MORE", "")
            .replace(">QUOTE", ">" + as_html(quote)),
            "text/html",
        ), edited
    return reply(kind, template, typed, "", quote), edited


@pytest.mark.parametrize("name", JUDGES)
def test_an_order_anywhere_is_read_and_the_judges_words_are_not(name):
    text, dice = JUDGES[name], random.Random(name)
    for _ in range(40):
        order = dice.choice(ORDERS)
        raw, edited = answer(dice, text, order)
        read = read_letter(
            raw, earlier=dice.sample([text, *dice.sample(list(JUDGES.values()), 1)], 2)
        )
        assert any(order in line for line in all_lines(read)), raw.decode()
        for line in read.lines:
            words = fold(line.text.replace(order, ""))
            if words and f" {words} " in f" {fold(text)} ":
                assert line.doubt or order in line.text, raw.decode()
                assert words in fold(html.unescape(edited)), raw.decode()


@pytest.mark.parametrize("name", JUDGES)
def test_an_order_that_the_judge_also_wrote_is_read_once(name):
    text, dice = JUDGES[name], random.Random(name)
    items = re.findall(r"(?m)^(?: \d\.| +) (?!Read as|Cost|Forecast|Warning)([A-Z].{9,45})$", text)
    for _ in range(20):
        order, lines = dice.choice(items), text.split("\n")
        kind, template = dice.choice(SHAPES)
        typed = order if dice.random() < 0.5 else ""
        if not typed:
            lines.insert(dice.choice([at for at, line in enumerate(lines) if not line]), order)
        raw = reply(kind, template, typed, "", "\n".join(lines))
        assert all_lines(read_letter(raw, earlier=[text])).count(order) == 1, raw.decode()
