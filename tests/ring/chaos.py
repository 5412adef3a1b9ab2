"""Random legal orders, and the games that they make. Forces are sent where they will collide."""

import random
from functools import cache
from unittest.mock import patch

from turnpost.games.contract import Paused, Sheet
from turnpost.games.dice import Dice
from turnpost.games.ring.game import Ring
from turnpost.games.ring.hexes import DIRECTIONS
from turnpost.games.ring.rules import SIDES

GAME = Ring(Ring.shipped_data())

PLACES = ["Moria", "Lorien", "Fangorn", "Edoras", "Helm's Deep", "Rauros", "Minas Tirith"]
RACES = ["Hobbits", "Hobbits", "Men", "Orcs", "Nazgul", "Wizards", "Elves"]
ONE_CHARACTER = """
March to {place}
March to {near}
Scout to {place}
Scout to {near}, then Ambush any {race}
Scout {way}
Scout south along the Anduin
March 2 hexes {way}, then to {place}
Flee {way}
Pursue the characters in {near}
Ambush any characters
Attack
Fly to {near}
Fly to the hex containing {friend}
Put on the Ring
Take off the Ring
Drop the Ring
Take the Ring
Give the Ring to {friend}
Destroy the Ring
Escape
Release all prisoners
Lead {army}
Guard {near}
Guard this hex against {race}
Patrol between {near} and {place}
Shadow {race} 2 hexes behind
Shadow any army
Follow {friend}
Escort {friend}
Meet at {near}, then Scout to {place}
""".strip().splitlines()
ONE_ARMY = """
March to {place}
March to {near}
Scout to {place}
Flee {way}
Attack
Ambush any army
Pursue the army in {near}
Join {army}
Guard {near}
Patrol between {near} and {place}
Shadow any army
Follow {army} 1 hex behind
Escort {friend}
Split off 3 strength points
""".strip().splitlines()
CONDITIONS = """
{race} are spotted
{race} are present
{race} are not spotted
a Large army is spotted
attacked
wounded
outnumbered
{friend} is captured
{friend} is attacked
{friend} enters {place}
the Ring is worn
""".strip().splitlines()
THE_SIDE = """
Search {region}
Search {region}
Play card {card}
Play card {card} on {friend}
Play card {card} on {army}
Play card {card} at {place}
Give card {card} to {other}
Give {army} to {other}
{army}, {army}: Meet at {near} and merge, then March to {place}
Lend Nazgul {digit} to Saruman
Recall Nazgul {digit}
Reveal my sightings to {other}
Rumor: {friend} is in Hollin
Interrupt if {friend} is attacked
Interrupt if {friend} spots {race}
Cancel all standing orders for {friend}
""".strip().splitlines()


def orders(view, rng, lines=22):
    """Some of these are refused, which leaves the legal ones."""
    names = [one.name for one in view.characters] or ["Frodo"]
    labels = [army.label for army in view.armies] or ["F1"]

    def fill(pattern):
        return pattern.format(
            place=rng.choice(PLACES),
            near=rng.choice([seen.hex for seen in (*view.sightings, *view.earlier)] or ["2618"]),
            way=rng.choice(DIRECTIONS),
            race=rng.choice(RACES),
            friend=rng.choice(names),
            army=rng.choice(labels),
            region=rng.choice(view.search.regions) if view.search else "Hollin",
            card=rng.choice([card.number for card in view.cards] or [1]),
            other=rng.choice([side for side in SIDES if side != view.side]),
            digit=rng.randint(1, 7),
        )

    def order():
        if rng.random() < 0.3:
            return rng.choice(THE_SIDE)
        if rng.random() < 0.35:
            who, deeds = "{army}", ONE_ARMY
        else:
            who = rng.choice(["{friend}", "{friend}, {friend}", "{friend}'s party"])
            who, deeds = rng.choice([who, view.ring.bearer if view.ring else who]), ONE_CHARACTER
        text = f"{who or '{friend}'}: {rng.choice(deeds[:4] * 3 + deeds)}"
        if rng.random() < 0.3:
            text += f"; if {rng.choice(CONDITIONS)}, {rng.choice(deeds)}"
        return f"Standing: {text}" if rng.random() < 0.08 else text

    return "\n".join(fill(order()) for _ in range(lines))


def sheet(view, text):
    """No suggestion reaches a sheet, and they are most of the work of reading random lines."""
    with patch("turnpost.games.ring.orders.letter.advised", return_value=None):
        return GAME.read_orders(view, text, Sheet()).sheet


def resolve(state, sheets, dice, answer=None):
    """Play a turn through its interrupts. Returns the new state, the prompts and their answers."""
    answer = answer or (lambda view: orders(view, random.Random(dice.number(view.side)), 6))
    prompts, answers = [], {}
    while isinstance(result := GAME.resolve(state, sheets, answers, dice), Paused):
        for prompt in result.prompts:
            prompts.append(prompt)
            answers[prompt.key] = sheet(prompt.view, answer(prompt.view))
    return result.state, prompts, answers


@cache
def history(number, turns=10):
    """Each turn of one seeded game, as (state before, sheets, answers, dice, state after)."""
    seed, rng = bytes([number]), random.Random(number)
    state, played = GAME.start(Dice(seed)), []
    while len(played) < turns and not state.outcome:
        views = {side: GAME.view(state, side) for side in SIDES}
        sheets = {side: sheet(view, orders(view, rng)) for side, view in views.items()}
        dice = Dice(seed, state.turn)
        after, _, answers = resolve(state, sheets, dice)
        played.append((state, sheets, answers, dice, after))
        state = after
    return played
