"""The scenarios in fixtures/scenarios, and that they leave nothing out."""

import json
from functools import cache
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.ring.scenario import Table, every_scenario, read
from tests.ring.scenario_rules import shipped
from turnpost.games.ring import forecast, meaning
from turnpost.games.ring.hexes import DIRECTIONS

SCENARIOS = every_scenario()
CASES = """2.0 5.0 6.1 6.1.1 6.1.2 6.1.2.1 6.1.2.2 6.1.2.3 6.1.3 6.2 6.3 7.0 8.0 8.1 8.1.1 8.1.2
    8.1.3 8.1.4 8.1.5 8.1.6 8.2 8.2.1 8.3.1 8.3.2 8.3.3 8.3.4 8.4 8.5 9.0 10.0 11.0 crack"""


@cache
def play(number):
    """Play a scenario once, and give the stored form of its orders."""
    table = Table(SCENARIOS[number]).play()
    return [order.meaning for _, receipt in table.receipts for order in receipt.sheet.orders]


@pytest.fixture(scope="module")
def orders_given():
    return [json.loads(stored) for number in range(len(SCENARIOS)) for stored in play(number)]


def nodes(stored):
    if isinstance(stored, dict):
        yield stored
        stored = list(stored.values())
    for part in stored if isinstance(stored, list) else ():
        yield from nodes(part)


def named(folder):
    sources = (scenario.source.split("/") for scenario in SCENARIOS)
    return {name.split("-")[0] for parent, name in sources if parent == folder}


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda one: f"{one.source}: {one.title}")
def test_scenario(scenario):
    assert scenario.blocks[-1][0] in ("then", "now", "pause")
    play(SCENARIOS.index(scenario))


def test_every_case_of_the_article_has_a_scenario():
    assert named("article") == set(CASES.split())


def test_every_card_effect_has_a_scenario(orders_given):
    cards = shipped().rules.cards
    plays = (node for node in nodes(orders_given) if node["is"] == "Play")
    played = {cards[number].effect for play in plays for number in play["cards"]}
    assert named("cards") == played == {card.effect for card in cards.values()}


def test_every_kind_of_order_and_condition_has_a_scenario(orders_given):
    used = {word for node in nodes(orders_given) for word in node.values() if isinstance(word, str)}
    kinds = (
        kind for union in (meaning.Step, meaning.Leg, meaning.Condition) for kind in get_args(union)
    )
    words = (get_args(literal) for literal in (meaning.Event, meaning.Status, meaning.Measure))
    assert {kind.__name__ for kind in kinds}.union(*words) - used == set()


@pytest.mark.parametrize(
    "wrong",
    [
        "then  Gimli at 4521",
        "then  Gimli: not at 4520",
        "then  Gimli: 1 wound",
        'then  fellowship is told "victory"',
        'then  fellowship is not told "drew"',
        'then  fellowship knows nothing of "Gimli"',
        "then  fellowship sees: an Orc at 4520",
        "pause  for fellowship",
        "fellowship  Gimli: Dance",
        "fellowship  Gimli: March north  (costs 9)",
    ],
)
def test_a_wrong_expectation_fails(wrong):
    with pytest.raises(AssertionError, match="Wrong"):
        Table(*read(f"== Wrong\ngiven  Gimli at 4520\n{wrong}")).play()


BOARD = shipped().rules.board
LAND = st.sampled_from([hex for hex in BOARD.grid.hexes if BOARD.cost(hex)])
PLACES = st.sampled_from(sorted(BOARD.places))
LEGS = st.one_of(
    st.sampled_from(DIRECTIONS),
    st.builds("{} hexes {}".format, st.integers(2, 4), st.sampled_from(DIRECTIONS)),
    st.builds("to {}".format, LAND | PLACES | st.sampled_from(sorted(BOARD.regions))),
    st.builds("to {} avoiding {}".format, LAND, PLACES),
    st.builds("along the {}".format, st.sampled_from(sorted(BOARD.rivers))),
)
FORCES = st.sampled_from(
    [
        ("fellowship", "Gimli", "0 wounds"),
        ("fellowship", "Gimli", "has Elven Rope"),
        ("fellowship", "F1", "9 Men of Gondor"),
        ("sauron", "M1", "9 Easterlings, horse"),
        ("sauron", "Gorbag", "0 wounds"),
    ]
)


@settings(max_examples=300)
@given(
    FORCES,
    LAND | PLACES,
    st.sampled_from(["March", "Scout", "Flee"]),
    st.lists(LEGS, min_size=1, max_size=2),
)
def test_a_force_ends_where_its_receipt_said(force, start, mode, legs):
    side, name, traits = force
    order = f"{name}: {mode} {' then '.join(legs)}"
    text = f"== Forecast\ngiven  {name} at {start}: {traits}\n{side}  {order}  (void)"
    table = Table(*read(text)).play()
    began = table.state.unit(name).hex
    foretold = forecast.tracks(table.game.rules, table.view(side), table.sheets[side])
    table.then([f"{name} at {foretold.get(name, [began])[-1]}"])


def test_a_class_order_of_version_1_stays_cancelled_for_those_it_had_let_go():
    text = """== Cancelled for one
given       M1 at 4514: 10 Eye Orcs
            M2 at 4515: 10 Eye Orcs
sauron      Standing: All armies: March to 4527
then        M2 at 4519
sauron      Cancel all standing orders for M2
then        M2 at 4519
"""
    table = Table(*read(text)).play()
    table.state.sides["sauron"].directives[0].excused = None  # as version 1 stored it
    table.then(["M1 at 4526", "M2 at 4519"])
