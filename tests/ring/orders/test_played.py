"""Readings that can be told right only by playing them."""

import pytest

from tests.ring.scenario import Table, read

CHOOSY = [
    "March to Pelargir; attack only at 2-1 or better",
    "March to Pelargir, attack if the odds are 2-1",
    "March to Pelargir, then attack if the odds are 2-1",
    "March to Pelargir and attack it unless outnumbered",
    "March to Pelargir; attack only at 2-1, otherwise flee south",
    "March to Pelargir and attack it; if outnumbered, do not attack",
]


def play(given, orders, then):
    Table(*read(f"== Played\ngiven  {given}\n{orders}\nthen  {then}")).play()


def march_on_pelargir(strength, order, then):
    given = f"M1 at 4139: {strength} Eye Orcs\n       F1 at Pelargir: 10 Men of Gondor"
    play(given, f"sauron  M1: {order}", then)


@pytest.mark.parametrize("order", CHOOSY)
def test_a_march_does_not_attack_below_the_odds_that_it_was_given(order):
    march_on_pelargir(8, order, "M1: through 4141, strength 8\n      F1: strength 10")


@pytest.mark.parametrize("order", CHOOSY)
def test_it_goes_all_the_way_and_attacks_when_it_has_them(order):
    march_on_pelargir(40, order, "M1 at Pelargir\n      F1: not strength 10")


@pytest.mark.parametrize("step", ["Attack", "Pursue Dwarves", "Ambush Dwarves"])
def test_a_condition_calls_off_its_own_orders_attack(step):
    given = "Gorbag at 4520\n       Gimli at 4520"
    order = f"sauron  Gorbag: {step}; if Dwarves are spotted, do not attack"
    play(given, order, 'sauron is not told "attacked"')


def test_a_siege_with_no_assault_costs_nobody_anything():
    order = "March to Pelargir and besiege it, but do not assault"
    march_on_pelargir(40, order, "M1 at Pelargir: strength 40\n      Pelargir: besieged")


@pytest.mark.parametrize(("state", "hex"), [("worn", "4522"), ("not worn", "4520")])
def test_the_fellowship_knows_that_the_ring_is_still_worn(state, hex):
    given = "Frodo at 4518: has the Ring, wearing the Ring\n       Sam at 4520"
    play(given, f"fellowship  Sam: If the Ring is {state}, March to 4522", f"Sam at {hex}")


def test_sauron_feels_a_ring_that_was_put_on_before_it_came_to_the_crack():
    given = "Frodo at 4833: has the Ring, wearing the Ring\n       Nazgul 1 at 4520"
    orders = (
        "fellowship  Frodo: March to the Crack of Doom\n"
        "sauron  Nazgul 1: If the Ring is worn at the Crack of Doom, Fly there"
    )
    play(given, orders, "Nazgul 1 at Crack of Doom")
