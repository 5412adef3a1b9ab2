"""What holds in any game, shown on seeded games of random legal orders."""

import os
import subprocess
import sys
from collections import Counter
from hashlib import sha256

import pytest
from msgspec import json

from tests.ring import chaos
from tests.ring.chaos import GAME
from tests.ring.scenario import Table, read
from turnpost.games.contract import GM, Sheet
from turnpost.games.ring import ratings
from turnpost.games.ring.rules import SIDES
from turnpost.games.ring.state import Army, State
from turnpost.games.ring.turn.combat import casualties
from turnpost.games.ring.turn.forces import armies, prisoners

GAMES = range(6)


def strength(state):
    return sum(army.strength for army in state.armies.values())


def digest(number):
    return sha256(b"".join(json.encode(turn[-1]) for turn in chaos.history(number))).hexdigest()


def test_the_random_games_are_eventful():
    turns = [turn for number in GAMES for turn in chaos.history(number)]
    topics = Counter(record.event.topic for *_, after in turns for record in after.events)
    for topic in ("ring", "interrupt", "combat", "prisoners", "siege", "search", "trade", "reveal"):
        assert topics[topic], topic
    assert sum(len(sheet.orders) for _, sheets, *_ in turns for sheet in sheets.values()) > 1000


@pytest.mark.parametrize("number", GAMES)
def test_there_is_one_ring_and_one_of_each_card(number):
    for *_, state in chaos.history(number):
        piles = [*state.lying.values(), *(one.items for one in state.characters.values())]
        destroyed = state.outcome and state.outcome.victory == "Ring destroyed"
        assert sum(pile.count("Ring") for pile in piles) == (0 if destroyed else 1)
        hands = [number for side in state.sides.values() for number in side.hand]
        assert sorted(hands + state.deck + state.discards) == list(range(1, 97))


@pytest.mark.parametrize("number", GAMES)
def test_every_unit_is_somewhere_that_it_can_be(number):
    for *_, state in chaos.history(number):
        for army in state.armies.values():
            assert min(army.troops.values()) > 0 and army.hex in GAME.rules.board.region
        for one in state.characters.values():
            assert one.wounds < ratings.endurance(GAME.rules, one) or one.guard
            assert not one.guard or state.unit(one.guard).hex == one.hex
            assert not one.guard or state.master(one) != one.side
            assert not one.follows or state.unit(one.follows).hex == one.hex
            assert not one.follows or state.unit(one.follows).side == one.side


@pytest.mark.parametrize("number", GAMES[:3])
def test_strength_changes_only_by_musters_guards_and_losses(number, monkeypatch):
    """Splitting, joining, trading and sharing out losses must neither make nor lose a point."""
    played, ledger = chaos.history(number), []

    def is_new(guard):
        return isinstance(guard, Army) and guard.name not in before.armies

    def count(module, name, change):
        real = getattr(module, name)

        def counted(turn, *arguments, **options):
            result = real(turn, *arguments, **options)
            ledger.append(change(result, *arguments))
            return result

        monkeypatch.setattr(module, name, counted)

    count(armies, "muster", lambda came, side, place, people, points, horse: points * came)
    count(armies, "lose", lambda _, stack, losses: -losses)
    count(casualties, "kill", lambda _, unit: -isinstance(unit, Army))  # a guard, in a duel
    count(prisoners, "capture", lambda _, taken, by: is_new(by))  # a guard, placed by a search
    for before, sheets, answers, dice, after in played:
        ledger.clear()
        GAME.resolve(before, sheets, answers, dice)
        assert strength(after) == strength(before) + sum(ledger)


@pytest.mark.parametrize("number", GAMES[:3])
def test_the_order_of_seats_sheets_and_forces_changes_nothing(number):
    def backwards(mapping):
        return dict(reversed(mapping.items()))

    for before, sheets, answers, dice, after in chaos.history(number):
        stored = json.encode(before)
        turned = json.decode(stored, type=State)
        turned.sides, turned.armies = backwards(turned.sides), backwards(turned.armies)
        turned.characters = backwards(turned.characters)
        again = GAME.resolve(turned, backwards(sheets), backwards(answers), dice).state
        for side in SIDES:
            assert GAME.view(again, side) == GAME.view(after, side)
        assert json.encode(before) == stored  # and no argument was changed


def test_a_replay_in_another_process_gives_the_same_bytes():
    script = "from tests.ring.test_properties import digest; print(digest(0))"
    environment = {**os.environ, "PYTHONHASHSEED": "4711"}
    other = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True)
    assert other.stdout.decode().strip() == digest(0), other.stderr.decode()


@pytest.mark.parametrize("number", GAMES[:2])
def test_a_view_survives_being_mailed_as_json(number):
    for *_, state in chaos.history(number):
        for seat in (*SIDES, GM):
            view = GAME.view(state, seat)
            assert json.decode(json.encode(view), type=GAME.view_type) == view


@pytest.mark.parametrize("number", GAMES[:3])
def test_a_reports_example_orders_can_all_be_given(number):
    for state, *_ in chaos.history(number):
        for side in SIDES:
            view = GAME.view(state, side)
            for example in view.examples:
                (order,) = GAME.read_orders(view, example, Sheet()).read
                assert order.status == "ok", (example, order.message)


def test_a_prompt_survives_being_stored_when_a_force_has_only_its_one_sure_hex_left():
    (scenario,) = read("""== Late in movement
given       Gimli at 4515
            F1 at 4520: 9 Elves
fellowship  Gimli: March south
            Interrupt if Gimli reaches 4520
pause       for fellowship
""")
    view = Table(scenario).play().view("fellowship")
    stored = json.encode(view)
    assert b'"F1":1' in stored
    # The first release stored `true` here, and games may still be waiting on such a prompt.
    for text in (stored, stored.replace(b'"F1":1', b'"F1":true')):
        assert json.encode(json.decode(text, type=GAME.view_type)) == stored
