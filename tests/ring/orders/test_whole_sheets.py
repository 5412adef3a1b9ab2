"""Forecasts of several forces at once, beside standing orders and conditions."""

import random
import re

import pytest

from tests.ring.chaos import GAME, sheet
from tests.ring.orders.test_forecasts import BOARD, RULES, play, receipt, said
from tests.ring.scenario_position import position
from turnpost.games.ring.forecast import tracks
from turnpost.games.ring.hexes import DIRECTIONS

S, F = "sauron", "fellowship"
CITY = RULES.hex_of("Minas Tirith")
NEAR = sorted(hex for hex in BOARD.grid.within(CITY, 3) - {CITY, "4636"} if BOARD.cost(hex))
ARMIES, WALKERS = ["M1", "M2", "M3", "M4"], ["Gorbag", "Shagrat", "Gothmog"]
ORDERS = """
{army}: March to Minas Tirith
{army}: March to Minas Tirith, then Hold
{army}: March to {hex}, then to Minas Tirith
{army}: Attack
{army}: March to {other}, then Join {other}
{army}: March to Minas Tirith and join {other}
{army}: Join {other}
{army}, {other}: Meet at Minas Tirith and merge, then attack
{army}, {other}: Meet at {hex}, then March to Minas Tirith
{army}: Escort {other}
{army}: Follow {other} 1 hex behind
{army}: Patrol between {hex} and {post}
{army}: Guard {hex}
{army}: Scout to {hex}
{army}: Flee {way}
{army}: March to Minas Tirith; Attack only at 1-1
{army}: March to Minas Tirith; if outnumbered, Flee east
{army}: If a Large army is spotted, March to {hex}
{army}: Leave 2 points behind, then March to Minas Tirith
3 points from {army}: March to Minas Tirith
{one}: March {way} 2 then to {hex}
{one}: Scout to {two}
{one}: Follow {two} 1 hex behind
{one}: Escort {army}
{one}: Patrol between {hex} and {post}
{one}, {two}: Meet at {hex}, then Scout {way}
{one}: March to {hex}; if an army is spotted, Scout to {post}
{one}: Hold until {two} is present, then March {way}
Gothmog: Fly to {army}
""".strip().splitlines()


def some_orders(rng, standing):
    def one():
        (army, other), (first, second) = rng.sample(ARMIES, 2), rng.sample(WALKERS, 2)
        hex, post = rng.sample(NEAR, 2)
        way, lead = rng.choice(DIRECTIONS), "Standing: " * (rng.random() < standing)
        words = {"army": army, "other": other, "one": first, "two": second}
        return lead + rng.choice(ORDERS).format(**words, hex=hex, post=post, way=way)

    return "\n".join(one() for _ in range(5))


def siege(rng):
    def place():
        return rng.choice([CITY, *rng.sample(NEAR, 3)])

    lines = [f"{army} at {place()}: {rng.randint(8, 90)} Eye Orcs" for army in ARMIES]
    lines += [f"{name} at {place()}" for name in WALKERS]
    lines += [f"F1 at {CITY}: {rng.randint(20, 90)} Elves"]
    lines += [f"F2 at {rng.choice(NEAR)}: {rng.randint(1, 30)} Dwarves"]
    # Every citadel within reach has the garrison that a forecast supposes.
    return position(RULES, "\n".join([*lines, "F3 at Pelargir: 12 Elves"]))


def assaults(state):
    """The strength that attacked in each hex: what is left of it, and what it lost."""
    rounds = [one.event for one in state.events if one.seats == (S,) and one.event.kind == "round"]
    found = {}
    for hex in {event.hex for event in rounds}:
        here = [event for event in rounds if event.hex == hex]
        labels = {label for event in here for label in event.who.armies}
        left = sum(state.armies[label].strength for label in labels & state.armies.keys())
        # An army may come in on a condition, once the first round has changed the odds.
        same = labels == {*here[0].who.armies}
        found[hex] = left + sum(event.losses[0] for event in here) if same else None
    return found


def ways_foretold(view, made, after):
    fought = {name for one in after.events if one.event.losses for name in one.event.who.armies}
    ways = tracks(RULES, view, made)
    for names, way in ways.items():
        unit = after.unit(names.split(", ")[0])
        parts = unit and unit.form == "armies" and "points from" in str(made.orders)
        if unit and not parts and not (fought and (unit.name in fought or unit.form != "armies")):
            whole = re.search(f"{'-'.join(way)}, ending", str(made))
            assert tuple(unit.track[: None if whole else len(way)]) == way, names
            yield way


def battles_foretold(made, after):
    fought = assaults(after)
    lines = [*(line for order in made.orders for line in order.forecast.splitlines()), *made.notes]
    pattern = r"(?:ASSAULT on|BATTLE at) \D*(\d{4})[^.]* this turn[^.]*\. [^:]*?Your (\d+)"
    told = [(found, line) for line in lines for found in re.findall(pattern, line)]
    for (hex, ours), line in told:
        if not re.search("unless they are|your conditions|true strength", line):
            assert fought[hex] in (int(ours), None), line
            yield ours
    if "true strength" not in " ".join(lines):
        assert fought.keys() <= {hex for (hex, _), _ in told}


def test_the_turn_does_what_was_foretold_of_a_whole_sheet():
    ways, battles = [], []
    for seed in range(25):
        rng = random.Random(seed)
        state = siege(rng)
        for standing in (0.6, 0.2):
            view = GAME.view(state, S)
            seen = {one.hex for one in view.sightings} | {one.hex for one in view.citadels}
            state.armies = {  # what it has not seen, no forecast can allow for
                label: army
                for label, army in state.armies.items()
                if army.side == S or army.hex in seen
            }
            made = sheet(view, some_orders(rng, standing))
            state = play(state, S, made, seed)
            ways += ways_foretold(view, made, state)
            battles += battles_foretold(made, state)
    assert min(len(ways), len(battles)) > 30


BESIEGED = (
    "M2 at 4337: 146 Eye Orcs; F1 at 4337: 50 Elves; "
    "M4 at 4335: 26 Eye Orcs; M7 at 4436: 16 Haradrim"
)


@pytest.mark.parametrize(
    ("text", "strengths"),
    [
        ("M4: March to M2, then Join M2", []),
        ("M2: Attack\nM4: March to 4337 and join M2\nM7: March to 4337 and join M2", [188] * 3),
        ("M2, M7: Meet at Minas Tirith and merge, then attack", [162]),
        ("M4: March to Minas Tirith\nM7: March to Minas Tirith", [42, 42]),
        ("M2: Attack\nM7: Escort M2", [162, 162]),
    ],
)
def test_a_battle_has_one_strength_which_counts_all_who_fight(text, strengths):
    assert [int(n) for n in re.findall(r"Your (\d+)", said(BESIEGED, S, text))] == strengths


@pytest.mark.parametrize(
    ("beside", "strengths"),
    [
        ("M2: Escort M1", [62]),
        ("M2: March to Minas Tirith", [62, 62]),
        ("M2: Hold", [50]),
        ("M2: Follow M1", []),  # for this turn only
        ("M2: March to Minas Tirith, then Join M1", []),
    ],
)
def test_a_later_assault_counts_all_who_will_arrive_or_gives_no_strength(beside, strengths):
    given = "M1 at 4331: 50 Eye Orcs; M2 at 4331: 12 Haradrim"
    words = said(given, S, f"M1: March to Minas Tirith\n{beside}")
    assert "ASSAULT on Minas Tirith (4337) in turn 2" in words
    assert [int(n) for n in re.findall(r"Your (\d+)", words)] == strengths


def next_turn(given, side, first, second):
    state, made = receipt(given, side, first)
    made = sheet(GAME.view(play(state, side, made), side), second)
    lines = (line for order in made.orders for line in (order.forecast, *order.warnings))
    return " ".join([*lines, *made.notes])


def test_earlier_orders_that_move_a_force_are_told_and_followed():
    # Merry makes five hexes a turn, so he is at 4519 after one, and gets to 4522 in the next.
    given, first = "Merry at 4514; Sam at 4523", "Standing: Merry: March to 4522"
    words = next_turn(given, F, first, "Sam: Scout to Merry")
    assert "Under standing order S1, Merry: 4519-4520-4521-4522, ending at 4522" in words
    assert re.search(r"^4523-[\d-]*4522, ending at 4522[^.]*\. It keeps with Merry", words)
    assert "S1" not in next_turn(given, F, first, "Cancel S1\nMerry: March north")
    patrol = next_turn("Sam at 4512", F, "Sam: Patrol between 4512 and 4513", "")
    assert "Under an earlier order, Sam: 4513-4512-4513" in patrol


@pytest.mark.parametrize(
    ("given", "side", "text", "words"),
    [
        (
            "Frodo at 4520; Gorbag at 4521",
            F,
            "Frodo: March to 4515; if Orcs are spotted, Scout to 4520",
            "is true already, so that is acted on at once. Stays at 4520",
        ),
        ("Sam at 4520: 1 wound", F, "Sam: March north until wounded", "is true already"),
        (
            "Gorbag at 4520; Sam at 4521; M1 at 4521: 1 Eye Orcs",
            S,
            "Gorbag: Pursue Hobbits in 4521\nM1: Follow Gorbag",
            "Its way depends on where Gorbag goes.",
        ),
        ("Nazgul 7 at 4830", S, "Nazgul 7: Fly 4834", "until the Ring is worn there"),
        ("Nazgul 7 at 4833", S, "Nazgul 7: Pursue Hobbits in 4834", "until the Ring is worn"),
        (BESIEGED, S, "Standing: M7: Join M2", "That moves nobody"),
        (BESIEGED, S, "M4: If Minas Tirith falls, march north", "too late to move"),
        (BESIEGED, S, "Standing: M4: If Umbar is attacked, march south", "only in the turn after"),
        (BESIEGED, S, "M2: Attack; if losses exceed 5, march east", "too late to move"),
        (BESIEGED + "; Gorbag at 4337", S, "Gorbag: If Minas Tirith falls, attack", "to attack"),
        ("Nazgul 1 at 4520", S, "Nazgul 1: If a search finds a Hobbit, fly there", "Searches come"),
        (
            "M1 at 4520: 9 Eye Orcs; Gorbag at 4520: leading M1",
            S,
            "Gorbag: March to 4522\nM1: March to 4522",
            "Gorbag stops leading army M1",
        ),
    ],
)
def test_what_a_player_would_not_expect_is_said(given, side, text, words):
    assert words in said(given, side, text)


@pytest.mark.parametrize(
    ("given", "side", "text", "words"),
    [
        (BESIEGED, S, "M2: Attack; if losses exceed 5, flee east", "too late"),
        (BESIEGED + "; Gorbag at 4337", S, "Gorbag: If attacked, march east", "too late"),
        (
            "M1 at 4520: 20 Eye Orcs; Gorbag at 4520",
            S,
            "12 strength points led by Gorbag from army M1: March north",
            "Gorbag",
        ),
        (
            "Sam at 4536; Gorbag at 4537; H1 at 4536: 1 Hand Orcs",
            F,
            "Sam: Pursue Hand Orcs",
            "Minas Morgul",
        ),
    ],
)
def test_nothing_false_is_warned_of(given, side, text, words):
    assert words not in said(given, side, text)


def test_a_move_for_a_leaders_army_replaces_his_own(post, opening):
    done = post(opening[F], "Imrahil: March to Linhir", "Imrahil's army: March to Linhir")
    assert [order.text for order in done.sheet.orders] == ["Imrahil's army: March to Linhir"]
    assert [order.text for order in done.replaced] == ["Imrahil: March to Linhir"]
