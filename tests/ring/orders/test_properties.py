"""Seeded random orders: nothing but refusals is raised, and a reading means what its order did."""

import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from turnpost.games.ring.orders.syntax import parser, vocabulary

EXAMPLES = Path(__file__).parents[3] / "fixtures" / "orders" / "readings.txt"
ORDERS = [
    line.split(": ", 1)
    for line in EXAMPLES.read_text(encoding="utf-8").splitlines()
    if line[:1].isalpha()
]

# Parts that make sense for Sauron, and that are put together in every way.
WHO = [
    "Shagrat", "Gorbag and Ufthak", "Nazgul 1-3", "Shagrat's party", "Gothmog's army", "M1",
    "the army at Umbar", "Orcs in 4430", "All Orcs", "All Nazgul except Gothmog", "the Haradrim",
    "all armies in Mordor", "10 points from M2", "half the army at Umbar",
]  # fmt: skip
FOES = [
    "Hobbits", "a Wizard", "Elves or Dwarves", "Frodo", "Aragorn", "any enemy", "the Man in 4029",
    "a Large or larger army", "an army of Elves", "Rohirrim", "any characters in Ithilien",
]  # fmt: skip
WHERE = ["Moria", "the Black Gate", "Ithilien", "3122", "Helm's Deep", "Rohan"]
STEPS = [
    "march to {where}", "scout {where} via {where}", "scout north 2 then east", "flee west",
    "march 4530-4430 avoiding {where}", "scout south along the Anduin to {where}",
    "flee from {foe}", "pursue {foe}", "ambush {foe}", "attack", "attack {foe}", "attack {where}",
    "hold", "fly {where}", "wait until {test}", "march west until {test}", "take the Ring",
    "give the Ring to Gorbag", "release the prisoners", "join M3", "take {foe} alive",
    "keep out of {where}", "play 14 on Ufthak", "search Mordor", "fight before Gorbag",
    "march back", "never attack", "put the Ring on", "guard {where}", "guard here against {foe}",
    "patrol between {where} and {where}", "shadow {foe} 2 hexes behind", "escort Grishnakh",
    "follow M3 one hex behind", "meet at {where}", "guard until {test}", "merge",
]  # fmt: skip
TESTS = [
    "{foe} is spotted", "no {foe} is spotted", "{foe} is within 2 hexes", "{foe} is not present",
    "Gorbag spots {foe}", "{foe} enters {where}", "{foe} is killed", "{foe} is captured",
    "attacked", "attacked by {foe}", "wounded", "outnumbered 3-1", "the odds are 3-2 or better",
    "losses reach 5", "{where} is reached", "{where} is attacked", "Minas Tirith falls",
    "Gothmog is not in {where}", "the Ring is worn in {where}", "holding prisoners",
    "combat is obtained", "it is turn 5 or later", "M1 loses half its strength",
    "Ufthak or Gorbag is wounded", "I hold card 12", "besieged",
]  # fmt: skip
SHAPES = [
    "{who}: {step}", "{who}: {step} then {step}", "{who}: {step}; if {test}, {step}",
    "{who}: {step} unless {test} or {test}",
    "{who}: if {test} and {test}, {step}; otherwise {step}",
    "Standing: {who}: if {test} or {test}, {step} and {step}", "Interrupt if {test} and {test}",
]  # fmt: skip


def composed(chance, shape):
    parts = {"who": WHO, "foe": FOES, "where": WHERE, "step": STEPS, "test": TESTS}
    while "{" in shape:
        before, _, rest = shape.partition("{")
        name, _, after = rest.partition("}")
        shape = before + chance.choice(parts[name]) + after
    return shape


def test_a_reading_sent_back_as_an_order_means_the_same(strictly):
    chance, taken = random.Random(1), 0
    for _ in range(1000):
        text = composed(chance, chance.choice(SHAPES))
        if order := strictly("sauron", text):
            taken += 1
            again = strictly("sauron", order.reading)
            assert again and again.meaning == order.meaning, (text, order.reading)
    assert taken > 300


def derived(chance, bodies, phrases, symbol, depth=0):
    """A random sentence of the grammar, which is nonsense more often than not."""
    if symbol in phrases:
        return chance.choice(phrases[symbol])
    lightness = [1 / (1 + depth * len(body) ** 2) for body in bodies[symbol]]
    (body,) = chance.choices(bodies[symbol], lightness)
    return " ".join(derived(chance, bodies, phrases, part, depth + 1) for part in body)


@pytest.mark.parametrize("side", ["fellowship", "sauron", "saruman"])
def test_any_sentence_of_the_grammar_is_read_or_refused(game, read, opening, side):
    phrases = {"HEX": ["2510", "4337", "9999"], "PATH": ["2510-2511"], "ORDER": ["S1"]}
    for phrase, terminal, _ in vocabulary.common(parser.quoted_words()):
        phrases.setdefault(parser.quoted_words().get(terminal, terminal), []).append(
            " ".join(phrase)
        )
    for name, terminal, _ in vocabulary.names(game.rules):
        phrases.setdefault(terminal, []).append(name)
    phrases["NAME"] += [
        *(one.name for one in opening[side].characters),
        opening[side].armies[0].label,
    ] * 6
    bodies = {}
    for rule in parser.lark().rules:
        bodies.setdefault(rule.origin.name, []).append([part.name for part in rule.expansion])
    chance, statuses = random.Random(2), set()
    for n in range(60):
        text = derived(chance, bodies, phrases, "_sentence" if n % 2 else "order")
        text = f"{opening[side].characters[0].name}: " * (n % 2) + text
        for order in read(opening[side] if n % 3 else side, text):
            statuses.add(order.status)
            assert order.message if order.status == "refused" else order.reading, text
    assert {"ok", "refused"} <= statuses


def test_a_strange_word_is_never_dropped_to_make_an_order_read(strictly):
    chance = random.Random(3)
    for side, text in ORDERS[::3]:
        words = text.split()
        words.insert(chance.randrange(1, len(words) + 1), "zorp")
        assert strictly(side, " ".join(words)) is None, words


def test_whatever_is_suggested_is_entered_as_it_stands(read, opening):
    chance, suggested = random.Random(4), 0
    for side, text in ORDERS[::25]:
        words = text.split() + chance.choice(ORDERS)[1].split()[1:3]
        a, b = chance.randrange(len(words)), chance.randrange(len(words))
        words[a], words[b] = words[b], words[a]
        for order in read(opening[side], " ".join(words)):
            assert order.message if order.status == "refused" else order.reading
            assert len(order.suggestions) <= 3 * (order.status == "refused")
            for one in order.suggestions:
                suggested += 1
                statuses = [again.status for again in read(opening[side], one.text)]
                assert statuses == ["ok"] * len(one.text.splitlines()), one
    assert suggested > 30


@settings(max_examples=80)
@given(st.lists(st.text(max_size=6) | st.sampled_from(ORDERS[0][1].split() + list("\n:;,.-'#?("))))
def test_any_text_at_all_is_read_refused_or_ignored(post, blank, pieces):
    done = post(blank["fellowship"], " ".join(pieces))
    assert done.read or done.ignored or not "".join(pieces).strip()
