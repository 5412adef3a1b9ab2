"""Orders as people write them, each with what it means or why it must not be entered."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parents[3] / "fixtures" / "orders"


def rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def cases(name):
    text = (FIXTURES / name).read_text(encoding="utf-8")
    found = re.findall(r"^(\w+): (.*)\n((?:  [=!] .*\n)*)", text, re.MULTILINE)
    assert len(found) == len(re.findall(r"^\w", text, re.MULTILINE))
    return [(side, order, [one[4:] for one in below.splitlines()]) for side, order, below in found]


READINGS = cases("readings.txt")


def outcome(read, side, text, readings):
    orders = read(side, text)
    if orders and all(order.status != "refused" for order in orders):
        return "entered" if [order.reading for order in orders] == readings else "wrong"
    offers = (read(side, one.text) for order in orders for one in order.suggestions)
    return "suggested" if any([o.reading for o in one] == readings for one in offers) else "neither"


def test_no_order_is_entered_with_another_meaning(strictly):
    entered = [(text, strictly(side, text), readings) for side, text, readings in READINGS]
    assert [text for text, order, meant in entered if order and [order.reading] != meant] == []
    assert sum(order is not None for _, order, _ in entered) > 1000


def test_every_reading_is_in_the_language_and_is_read_as_itself(strictly):
    printed = {(side, reading) for side, _, readings in READINGS for reading in readings}
    again = ((reading, strictly(side, reading)) for side, reading in sorted(printed))
    assert [reading for reading, order in again if not order or order.reading != reading] == []


def test_a_reading_that_was_once_printed_still_has_its_meaning(strictly):
    for side, earlier, (today,) in cases("earlier-readings.txt"):
        assert strictly(side, earlier).meaning == strictly(side, today).meaning


def test_usual_orders_are_entered_or_have_the_right_suggestion(read):
    meant = {text: readings for _, text, readings in READINGS}
    usual = rows(FIXTURES / "orders.jsonl")
    tally = Counter(outcome(read, one["side"], one["text"], meant[one["text"]]) for one in usual)
    assert tally["wrong"] == 0
    assert tally["entered"] >= 0.7 * len(usual)
    assert tally["entered"] + tally["suggested"] >= 0.92 * len(usual)


def test_free_english_is_never_entered_wrongly_and_mostly_has_the_right_suggestion(read):
    """Only the very same reading counts, though several others would be played alike."""
    voices = [row for row in rows(FIXTURES / "voices.jsonl") if row["plain"]]
    found = {
        row["text"]: outcome(
            read, row["side"], row["text"], [one.reading for one in read(row["side"], row["plain"])]
        )
        for row in voices
    }
    assert [text for text, result in found.items() if result == "wrong"] == []
    assert Counter(found.values())["neither"] <= 0.25 * len(voices)


def test_a_reading_has_the_labelled_kind_names_and_modes(strictly):
    for row in rows(FIXTURES / "orders.jsonl"):
        if order := strictly(row["side"], row["text"]):
            wanted = (word.lower() for word in (*row["names"], *row["modes"]))
            missing = [word for word in wanted if word not in order.reading.lower()]
            assert (order.kind, missing) == (row["kind"], []), row["text"]


def test_what_is_listed_as_refused_is_not_entered(strictly):
    listed = [case[:2] for case in cases("refusals.txt")]
    listed += [(row["side"], row["text"]) for row in rows(FIXTURES / "orders-refused.jsonl")]
    assert [text for side, text in listed if strictly(side, text)] == []


def test_a_refusal_says_why(read):
    for side, text, messages in cases("refusals.txt"):
        if messages:
            assert [(order.cost, order.message) for order in read(side, text)] == [(0, *messages)]


def test_the_articles_orders_get_their_kind_and_price(read, shared):
    found = rows(shared / "ring" / "article-prices.jsonl")
    assert len(found) == 8
    for row in found:
        (order,) = read(row["side"], row["text"])
        assert (order.kind, order.cost) == (row["kind"], row["cost"]), row["text"]


@pytest.mark.parametrize("side", ["fellowship", "sauron", "saruman"])
def test_the_primers_orders_are_entered(game, read, opening, side):
    primer = (game.templates / "primer.txt").read_text(encoding="utf-8")
    examples = re.findall(r"set orders = (\[.*\])", primer)[game.seats.index(side)]
    assert [one.status for one in read(opening[side], "\n".join(json.loads(examples)))] == [
        "ok"
    ] * 3
