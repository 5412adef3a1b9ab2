"""Which order a condition governs: it is entered as it was meant, or the judge asks."""

import re
from pathlib import Path

import pytest

from tests.diplomacy.asking import opened
from tests.diplomacy.test_game import DICE
from turnpost.games import remarks
from turnpost.games.contract import Sheet
from turnpost.games.diplomacy.ahead.plan import plans_of
from turnpost.games.diplomacy.order import notation
from turnpost.games.diplomacy.orders.checker import orders_of

FILE = Path(__file__).parents[2] / "fixtures/orders/diplomacy-conditions.txt"
CASES = re.findall(r"(?m)^---(.*)\n((?:(?!= ).*\n)+)((?:= .*\n)+)", FILE.read_text())


def read(text):
    game = opened("diplomacy")
    return remarks.read_orders(game, game.view(game.start(DICE), "germany"), text, Sheet())


def brief(test, within=False):
    text = f" {'&' if test.test == 'and' else '|'} ".join(brief(part, True) for part in test.parts)
    if test.parts:
        text = f"({text})" if within or test.negated else text
    elif test.test == "builds":
        text = "builds" if test.count is None else f"builds-{test.count}"
    elif test.test == "owns":
        text = f"{test.power}-own-{test.at}".removeprefix("germany-")
    else:
        text = "-".join(filter(None, (test.power, test.kind, test.at)))
    return "!" * test.negated + text


def meanings(sheet):
    found = [f"now {notation(order)}" for order in orders_of(sheet)]
    for plan in plans_of(order for order in sheet.orders if order.later):
        only_if = f"{brief(plan.only_if)} > " if plan.only_if else ""
        when = f"{plan.when.season}{plan.when.year}{plan.when.step}"
        found.append(f"{when} {only_if}{' / '.join(map(notation, plan.choices))}")
    return [" ".join(re.sub(r" [AF](?= )", "", each).split()) for each in found]


def outcome(letter, meant):
    meant = [line.removeprefix("= ") for line in meant.splitlines()]
    amendment = read(letter)
    entered = meanings(amendment.sheet)
    builds = [each for each in entered if each.startswith("W")]
    if not {*entered} <= {*meant} or builds != [each for each in meant if each in builds]:
        return "wrong"
    offers = [each for order in amendment.read for each in order.suggestions]
    offered = [one for each in offers for one in meanings(read(each.text).sheet)]
    if {*meant} <= {*entered, *offered}:
        return "right" if {*meant} == {*entered} else "held"
    return "refused" if any(order.status == "refused" for order in amendment.read) else "lost"


@pytest.mark.parametrize(("mark", "letter", "meant"), CASES, ids=[case[1] for case in CASES])
def test_a_condition_goes_to_its_own_order_or_the_judge_asks(mark, letter, meant):
    assert outcome(letter, meant) == (re.findall("held|refused", mark) or ["right"])[0]
