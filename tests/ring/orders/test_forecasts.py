"""What a receipt says will come of an order, and that the turn then agrees."""

import random
import re

import pytest
from msgspec.structs import replace

from tests.ring.chaos import GAME, sheet
from tests.ring.scenario_position import position
from turnpost.games.contract import Paused
from turnpost.games.dice import Dice
from turnpost.games.ring import battle_table
from turnpost.games.ring.view import Sighting

RULES, BOARD = GAME.rules, GAME.rules.board
LAND = [hex for hex in BOARD.grid.hexes if BOARD.cost(hex)]


def receipt(given, side, text, **seen):
    state = position(RULES, given.replace("; ", "\n"))
    return state, sheet(replace(GAME.view(state, side), **seen), text)


def said(given, side, text, **seen):
    """All that is foretold or warned of."""
    _, made = receipt(given, side, text, **seen)
    assert len(made.orders) == len(text.splitlines())
    lines = [line for order in made.orders for line in (order.forecast, *order.warnings)]
    return " ".join([*lines, *made.notes])


def play(state, side, made, seed=0):
    result = GAME.resolve(state, {side: made}, {}, Dice(b"%d" % seed, state.turn))
    return result if isinstance(result, Paused) else result.state


@pytest.mark.parametrize("seed", range(25))
def test_a_force_arrives_in_the_turn_foretold(seed):
    rng = random.Random(seed)
    name, traits = rng.choice(
        [
            ("Gimli", "0 wounds"),
            ("Sam", "has Elven Rope"),
            ("F1", "9 Elves"),
            ("F1", "9 Elves, horse"),
        ]
    )
    while True:
        start = rng.choice(LAND)
        stops = rng.sample(sorted(BOARD.grid.within(start, 9).intersection(LAND)), 2)[
            : rng.randint(1, 2)
        ]
        order = f"Standing: {name}: March to {' then to '.join(stops)}"
        state, made = receipt(f"{name} at {start}: {traits}", "fellowship", order)
        if foretold := re.search(r"arrives in turn (\d+)\.", made.orders[0].forecast):
            break
    state = play(state, "fellowship", made)
    while state.sides["fellowship"].directives:
        state = play(state, "fellowship", replace(made, orders=()))
    assert (state.turn - 1, state.unit(name).hex) == (int(foretold[1]), stops[-1])


@pytest.mark.parametrize("seed", range(120))
def test_losses_are_within_the_range_foretold(seed):
    rng = random.Random(seed)
    goal, start = rng.choice([("4520", "4519"), ("4337", "4436"), ("4520", "4520")])
    ours, friend, theirs = rng.randint(1, 90), rng.randint(1, 30), rng.randint(1, 90)
    given = (
        f"M1 at {start}: {ours} Eye Orcs; M2 at {start}: {friend} Haradrim; "
        f"F1 at {goal}: {theirs} Elves; Gothmog at {start}: leading M1"
    ) + rng.choice(["", f"; Aragorn at {goal}: leading F1"])
    go = "Attack" if goal == start else f"March to {goal}"
    text = rng.choice([f"M1: {go}", f"M1: {go}\nM2: {go}", f"M2: Join M1\nM1: {go}"])
    state, made = receipt(given, "sauron", text)
    foretold = " ".join(order.forecast for order in made.orders)
    ranges = re.search(
        r"you lose (\d+)(?: to (\d+))?(?:, and they lose (\d+)(?: to (\d+))?)?", foretold
    )
    least, most, fewest, all_of = ranges.groups() if ranges else (0, 0, None, None)
    assert ranges or "you lose nothing" in foretold
    left = {"sauron": 0, "fellowship": 0}
    for army in play(state, "sauron", made, seed).armies.values():
        left[army.side] = left.get(army.side, 0) + army.strength
    assert int(least) <= ours + friend - left["sauron"] <= int(most or least)
    assert not fewest or int(fewest) <= theirs - left["fellowship"] <= int(all_of or fewest)


def test_the_ends_of_a_size_bound_the_losses_against_any_army_of_it():
    for ours in (3, 12, 30, 55, 120):
        for walls in (1, 3):
            for least, most in ((1, 5), (6, 15), (16, 25), (26, 50)):
                left = {
                    theirs: [
                        n for n, _ in battle_table.survivors(RULES.tables, ours, theirs, walls)
                    ]
                    for theirs in range(least, most + 1)
                }
                assert min(map(min, left.values())) == min(left[most])
                assert max(map(max, left.values())) == max(left[least])


SIEGE = (
    "M1 at Osgiliath: 50 Eye Orcs; F1 at Minas Tirith: 68 Men of Gondor; Minas Tirith: defence 3"
)
FAR = SIEGE.replace("at Osgiliath", "at Barad-Dur")


@pytest.mark.parametrize(
    ("given", "text", "foretold"),
    [
        # 50 against 68 x 3 is the worst column: 50% three times leaves 6, and 25% leaves 21.
        (
            SIEGE.replace("at Osgiliath", "at Minas Tirith"),
            "M1: Attack",
            "ASSAULT on Minas Tirith (4337) this turn. Your 50 against 68 behind x3 walls: "
            "odds 1:4.1. In a turn's fighting you lose 29 to 44, and they",
        ),
        (
            SIEGE,
            "M1: March Minas Tirith",
            "against 51 or more behind x3 walls: odds 1:3.1 or worse",
        ),
        (
            SIEGE,
            "M1: March Minas Tirith, then hold",
            "Siege of Minas Tirith (4337), with no assault",
        ),
        (SIEGE, "M1: March Minas Tirith\nM1: Never attack", "with no assault"),
        # They are 51 or more, so 50 is never 2-1, and 150 may be.
        (SIEGE, "M1: March Minas Tirith; Attack only at 2-1", "with no assault"),
        (
            SIEGE.replace("50 Eye", "150 Eye"),
            "M1: March Minas Tirith; Attack only at 2-1",
            "if your conditions allow",
        ),
        (SIEGE, "20 points from M1: March Minas Tirith", "Your 20 against"),
        (SIEGE, "M1: Leave 5 points behind, then march to Minas Tirith", "Your 45 against"),
        (SIEGE, "M1: March to 4437, leave 5 points behind, then March to 4337", "Your 45 against"),
        (FAR, "M1: March Minas Tirith", "Nothing is known of its garrison now."),
        (FAR + "; Minas Tirith: held by saruman", "M1: March Minas Tirith", "even odds with 16"),
        ("M1 at 4518: 20 Eye Orcs; F1 at 4519: 9 Elves", "M1: March 4522", "stops it on its way"),
        ("M1 at 4518: 20 Eye Orcs; F1 at 4519: 9 Elves", "M1: March 4519", "odds 3.3:1 to 1.3:1"),
        ("M1 at 4518: 30 Eye Orcs; F1 at 4519: 4 Elves", "M1: March 4519", "Overrun at 4519"),
        ("M1 at 4518: 20 Eye Orcs; F1 at 4519: 9 Elves", "M1: Pursue Elves", "if it catches them"),
    ],
)
def test_the_battle_at_the_end_of_a_march_is_foretold(given, text, foretold):
    assert foretold in said(given, "sauron", text)


@pytest.mark.parametrize(
    ("given", "text"),
    [
        (SIEGE, "M1: Scout to Minas Tirith"),
        (SIEGE, "M1: Hold"),
        ("M1 at Osgiliath: 50 Eye Orcs", "M1: March Minas Tirith"),  # it is seen to be empty
        ("M1 at Osgiliath: 50 Eye Orcs; F1 at Minas Morgul: 9 Elves", "M1: March Minas Morgul"),
        (SIEGE + "; Gorbag at Osgiliath", "Gorbag: March Minas Tirith"),
    ],
)
def test_no_battle_is_foretold_where_none_is_fought(given, text):
    assert not re.search("ASSAULT|BATTLE", said(given, "sauron", text))
    state, made = receipt(given, "sauron", text)
    assert play(state, "sauron", made).armies["M1"].strength == 50


def test_an_old_sighting_is_used_and_dated():
    seen = (Sighting("4337", "armies", "Men of Gondor", 1, "Medium"),)
    foretold = said(FAR, "sauron", "M1: March Minas Tirith", earlier=seen, turn=3)
    assert "against 16 to 25 behind x3 walls, as seen in turn 1" in foretold


def test_an_assault_under_a_standing_order_is_foretold_in_its_turn():
    given = SIEGE.replace("at Osgiliath", "at 4331")
    state, made = receipt(given, "sauron", "Standing: M1: March to Minas Tirith")
    assert "ASSAULT on Minas Tirith (4337) in turn 2" in made.orders[0].forecast
    view = GAME.view(play(state, "sauron", made), "sauron")
    assert re.match("Under standing order S1, M1: .* ASSAULT on Minas", sheet(view, "").notes[0])
    assert not any("ASSAULT" in note for note in sheet(view, "Cancel S1").notes)


HOME = "H1 at Isengard: 20 Hand Orcs; Ugluk at Isengard: leading H1"
TWO = HOME + "; H2 at Isengard: 9 Hand Orcs"


@pytest.mark.parametrize(
    ("given", "text", "warned"),
    [
        (HOME, "H1: March south", True),
        (HOME, "H1: Leave 2 points behind, then march south", False),
        (HOME, "5 points from H1: March south", False),
        (HOME, "H1: Hold", False),
        (TWO, "H1: March south", False),
        (TWO, "H1: March south\nH2: Scout south", True),
        (TWO, "H2: Join H1\nH1: March south", True),
        (HOME + "; H2 at 2428: 9 Hand Orcs", "H1: March south\nH2: March Isengard", False),
        (HOME, "Give H1 to the Fellowship", True),
        (TWO, "Give H1 to the Fellowship", False),
        (TWO, "Give H1 to Sauron\nH2: March south", True),
    ],
)
def test_a_citadel_left_empty_or_given_away_is_warned_of(given, text, warned):
    words = "That hands Isengard to" if "Give" in text else "leaves Isengard with no garrison"
    assert (words in said(given, "saruman", text)) == warned
    state, made = receipt(given, "saruman", text)
    after = play(state, "saruman", made)
    here = {one.side for one in after.armies.values() if one.hex == RULES.hex_of("Isengard")}
    assert ("saruman" not in here) == warned
    assert (after.citadels["Isengard"].holder != "saruman") == (warned and "Give" in text)


LED = "M1 at 4520: 20 Eye Orcs; Gothmog at 4520: leading M1; Gimli at 4522"


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Gothmog: March north", "Gothmog goes without army M1. To move both, write \"Gothmog's"),
        ("Gothmog: Pursue Dwarves", "Gothmog goes without army M1"),
        ("All Nazgul: Fly to Moria\nM1: March north", 'add "except Gothmog"'),
        ("All Nazgul: Hold\nM1: March north", "Army M1 goes without Gothmog"),
        ("Give M1 to Saruman", "Gothmog will no longer lead army M1"),
        ("M1: March north", None),
        ("M1, Gothmog: March north", None),
    ],
)
def test_a_leader_parted_from_his_army_is_warned_of(text, warning):
    words = said(LED, "sauron", text)
    assert warning in words if warning else "Gothmog" not in words
    state, made = receipt(LED, "sauron", text)
    armies = GAME.view(play(state, "sauron", made), "sauron").armies
    assert any(army.leaders for army in armies) != bool(warning)


WATCH = (
    "Frodo at 4520: has Ring, 2 wounds; Legolas at 4510; Gorbag at 4522; Nazgul 1 at 4513; "
    "F1 at Minas Tirith: 9 Elves; M1 at Minas Tirith: 30 Eye Orcs; Sam at 4522: prisoner of Gorbag"
)


@pytest.mark.parametrize(
    ("condition", "true"),
    [
        ("Frodo spots Orcs", True),
        ("Legolas spots Orcs", False),
        ("Legolas spots Nazgul", False),
        ("Frodo spots Orcs within 1 hex", False),
        ("F1 spots a Large enemy army", True),
        ("Frodo is wounded", True),
        ("Legolas is wounded", False),
        ("Frodo is wounded and Legolas is wounded", False),
        ("Frodo is wounded or Legolas is wounded", True),
        ("Frodo is at 4520", True),
        ("Frodo is not at Bree", True),
        ("Frodo enters Mordor", False),
        ("Frodo has the Ring", True),
        ("Minas Tirith is besieged", True),
        ("Edoras is besieged", False),
        ("Sam is a prisoner", True),
    ],
)
def test_an_interrupt_that_is_true_already_is_warned_of(condition, true):
    state, made = receipt(WATCH, "fellowship", f"Interrupt if {condition}")
    assert ("true already" in " ".join(made.orders[0].warnings)) == true
    (given,) = play(state, "fellowship", made).sides["fellowship"].directives
    assert given.armed != true


@pytest.mark.parametrize(
    ("given", "text", "warning"),
    [
        ("Saruman at Isengard", "Pursue the Wizard", "cannot be attacked inside Isengard"),
        ("Saruman at 2727", "Pursue the Wizard in 2727", "3 hexes from Isengard"),
        ("Saruman at Isengard", "March to Isengard, then attack", "inside Isengard"),
        ("Saruman at 3028", "Pursue the Wizard", None),
        ("Gollum at Isengard", "Pursue Hobbits", None),
    ],
)
def test_a_pursuit_into_a_citadel_is_warned_of(given, text, warning):
    words = said(f"Gandalf at 2828; {given}", "fellowship", f"Gandalf: {text}")
    assert warning in words if warning else "cannot be attacked" not in words


def test_the_flight_of_wormtongue_is_no_part_of_the_fellowship_s_forecast():
    given = "Gandalf at 2530; Theoden, Wormtongue at Edoras"
    words = said(given, "fellowship", "Gandalf: March to Edoras")
    assert "Edoras" in words
    assert "Wormtongue" not in words


@pytest.mark.parametrize("course", sorted(BOARD.courses))
def test_a_standing_journey_along_a_road_or_river_ends_when_foretold(course):
    rng = random.Random(course)
    near = {hex for on in BOARD.courses[course] for hex in BOARD.grid.within(on, 5)}
    while True:
        start, goal = rng.sample(sorted(near.intersection(LAND)), 2)
        order = f"Standing: F1: March along {course} to {goal}"
        state, made = receipt(f"F1 at {start}: 9 Elves, horse", "fellowship", order)
        if foretold := re.search(r"arrives in turn ([2-5])\.", made.orders[0].forecast):
            break
    for _ in range(int(foretold[1])):
        assert made.orders or state.sides["fellowship"].directives
        state, made = play(state, "fellowship", made), replace(made, orders=())
    assert (state.unit("F1").hex, state.sides["fellowship"].directives) == (goal, [])


def test_the_distance_left_is_not_counted_by_way_of_a_road_that_has_been_left():
    order = "M1: March along the South Road to Linhir"
    assert "3 hexes short of Linhir" in said("M1 at Pelargir: 9 Haradrim", "sauron", order)


def test_an_army_is_told_that_it_cannot_march_after_its_battle():
    given, order = "M1 at 4520: 30 Eye Orcs; F1 at {}: 9 Elves", "M1: Attack, then march to 4524"
    assert "goes no further this turn" in said(given.format(4520), "sauron", order)
    assert "goes no further this turn" not in said(given.format(2010), "sauron", order)


@pytest.mark.parametrize(("when", "late"), [("M1 is at 4521", False), ("M1 is attacked", True)])
def test_an_answer_is_warned_of_a_late_attack_and_of_the_duty_that_it_ends(when, late):
    given = "Gorbag at 4520; Shagrat at 4520; M1 at 4520: 30 Eye Orcs; F1 at 4523: 30 Elves"
    text = f"Gorbag: Escort Shagrat\nM1: March to 4521, then hold\nInterrupt if {when}"
    state, made = receipt(given, "sauron", text)
    theirs = sheet(GAME.view(state, "fellowship"), "F1: March to 4521")
    paused = GAME.resolve(state, {"sauron": made, "fellowship": theirs}, {}, Dice(b"", 1))
    (order,) = sheet(paused.prompts[0].view, "Gorbag, Shagrat: Attack").orders
    warned = " ".join(order.warnings)
    assert ("no attack will be made" in warned) == late
    assert "ends Gorbag's order to escort" in warned and "Shagrat's" not in warned
