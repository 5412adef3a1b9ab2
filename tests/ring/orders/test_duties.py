"""Guards, patrols, followers and meetings go where the receipt's picture shows, on any ground."""

import random

import pytest

from tests.ring.chaos import GAME
from tests.ring.orders.test_forecasts import BOARD, LAND, RULES, play, receipt, said
from turnpost.games.ring.forecast import tracks

F = "fellowship"
CITADELS = {one.hex for one in GAME.blank_view(F).citadels}


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    ("sam", "orders"),
    [
        ("{start}", "Gimli: Follow Sam\nSam: Scout to {far}"),
        ("{start}", "Gimli: Escort Sam\nSam: March to {far}"),
        ("{near}", "Gimli: Patrol between {near} and {start}"),
        ("{near}", "Gimli: Guard {far}"),
        ("{near}", "Gimli, Sam: Meet at {near}, then March to {far}"),
    ],
)
def test_a_force_goes_the_way_that_was_foretold(seed, sam, orders):
    rng = random.Random(seed)
    while True:
        start = rng.choice(LAND)
        near, far = (
            rng.choice(sorted(BOARD.grid.within(start, n) - BOARD.grid.within(start, n - 1)))
            for n in (1, 5)
        )
        way = BOARD.cost(near) and BOARD.route(start, frozenset([far]))
        if way and CITADELS.isdisjoint([start, near, *way]):  # a forecast supposes a garrison
            break
    places = {"start": start, "near": near, "far": far}
    given = f"Gimli at {start}; Sam at {sam}".format(**places)
    state, made = receipt(given, F, orders.format(**places))
    foretold = tracks(RULES, GAME.view(state, F), made)["Gimli"]
    assert play(state, F, made).unit("Gimli").track == list(foretold)


@pytest.mark.parametrize(
    ("orders", "words"),
    [
        ("Gimli: Guard", "It guards that hex, turn after turn."),
        ("Gimli: Escort Legolas\nLegolas: March south", "ends the turn behind Legolas"),
        ("Gimli: Shadow Hobbits", "It sees Hobbits only in its own hex"),
        ("Gimli: Guard; if wounded, Flee", 'an "if" only after "Standing:"'),
        ("Gimli, Legolas: Meet at 4515", "The last of them gets to the meeting this turn."),
        ("Gimli, Legolas: Meet at 4521", "The last of them gets to the meeting in turn 2."),
    ],
)
def test_the_receipt_says_what_comes_of_a_duty(orders, words):
    assert words in said("Gimli at 4514; Legolas at 4516", F, orders)


@pytest.mark.parametrize(
    ("side", "text", "first"),
    [
        (F, "Aragorn: Guard Merry and Pippin", "Aragorn: Escort Merry and Pippin"),
        (F, "Frodo: Guard the ring", "Frodo: Do not give up the Ring"),
        (
            F,
            "Aragorn: follow the Orcs at a safe distance",
            "Aragorn: Shadow Orc characters at a distance of 1 hex",
        ),
        (
            "sauron",
            "M1, M3: Wait until both are at Osgiliath, then march on Minas Tirith.",
            "Army M1 and army M3: March to Osgiliath, then Wait for one another, "
            "then March to Minas Tirith",
        ),
        (
            "sauron",
            "Nazgul 1: Fly to Nazgul 2 and escort him",
            "Nazgul 1: Fly to Nazgul 2, then Escort Nazgul 2",
        ),
        ("saruman", "#68 at Edoras", "Play card 68 (Fire of Orthanc) at Edoras"),
        (F, "Cancel all", "Cancel all standing orders and interrupts"),
        (F, "cancel everything", "Cancel all standing orders and interrupts"),
    ],
)
def test_a_loose_use_is_held_with_its_likeliest_meaning(read, side, text, first):
    assert [(o.status, o.suggestions[0].text) for o in read(side, text)] == [("refused", first)]
