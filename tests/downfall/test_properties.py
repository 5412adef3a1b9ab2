"""What holds after any orders at all."""

import os
import random
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import pytest
from msgspec import json
from msgspec.structs import replace

from tests.downfall import chaos
from tests.downfall.chaos import GAME, WORLD
from tests.downfall.scenario import report
from turnpost.games import selfplay
from turnpost.games.contract import GM, Sheet
from turnpost.games.dice import Dice
from turnpost.games.downfall import ids, prose
from turnpost.games.downfall.orders.checker import orders_of
from turnpost.games.downfall.rules import relations
from turnpost.games.downfall.state import State

SEEDS = range(32)


def check_position(state):
    ring, figures = state.ring, state.figures
    assert ring.at in WORLD.land, "The Ring is always somewhere, and never at sea."
    assert not ring.holder or figures[ring.holder].at == ring.at
    assert not ring.worn or (figures[ring.holder].kind, figures[ring.holder].power) == (
        "army",
        state.lord,
    )
    for figure in figures.values():
        if figure.aboard:
            assert (figures[figure.aboard].kind, figures[figure.aboard].at) == ("fleet", figure.at)
        elif figure.kind != "piece":
            assert figure.at in (WORLD.water if figure.kind == "fleet" else WORLD.land)
        assert not figure.follows or figures[figure.follows].dislodged
        assert figure.id != ids.NAZGUL or figure.at in WORLD.land
        assert figure.dislodged == bool(figure.retreats)
        assert not figure.dislodged or state.when.step == "retreat" or state.ending
    for one, other in combinations(state.standing(), 2):
        apart = one.at != other.at or one.at == ids.MINAS_TIRITH
        assert apart or relations.stack(state, one, other) or state.log[-1].when.step != "move"
    assert {*state.fallen, *(piece.id for piece in state.pieces())} == {*ids.PIECES}


@pytest.mark.parametrize("seed", SEEDS)
def test_random_orders_leave_a_lawful_position_with_one_ring(seed):
    game = chaos.history(seed)[0][0]
    for *_, after in chaos.history(seed):
        check_position(after)
        assert json.decode(json.encode(after), type=State) == after
        assert b"." not in json.encode(after), "A state holds no sentence."
    assert "THE SECRETS" in report(game, after, GM)
    assert game.pictures(game.view(after, GM))["map"]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_order_of_orders_changes_nothing(seed):
    chance = random.Random(seed)
    for game, state, sheets, after in chaos.history(seed):
        before = json.encode(state)
        shuffled = {
            seat: replace(sheet, orders=tuple(chance.sample(sheet.orders, len(sheet.orders))))
            for seat, sheet in reversed(sheets.items())
        }
        assert json.encode(game.resolve(state, shuffled, {}, Dice(b"x")).state) == json.encode(
            after
        )
        assert json.encode(state) == before


@pytest.mark.parametrize("seed", SEEDS[:6])
def test_an_order_as_a_report_prints_it_reads_back_as_itself(seed):
    for game, state, sheets, _ in chaos.history(seed):
        for seat, sheet in sheets.items():
            text = "\n".join(prose.notation(WORLD.names, order) for order in orders_of(sheet))
            assert orders_of(chaos.sheet(game, state, seat, text)) == orders_of(sheet)


def test_random_games_reach_the_rare_rules():
    states = (after for seed in SEEDS for *_, after in chaos.history(seed))
    news = {event.kind for state in states for event in state.log[-1].events}
    rare = {"ring-worn", "lost-to-balrog", "fleet-captured", "killed", "imprisoned"}
    assert {*rare, "ring-knocked-loose"} - news == set()


def test_an_event_places_another_player_s_piece_only_where_it_dies():
    told = [
        (ref, view)
        for seed in SEEDS
        for game, _, _, after in chaos.history(seed)
        for view in (game.view(after, seat) for seat in game.seats if not after.ending)
        for event in view.state.log[-1].events
        for ref in (event.who, *event.by)
        if ref and ref.id in ids.PIECES and ref.at and ref.power not in view.powers
    ]
    assert told and all(ref.id in view.state.fallen for ref, view in told)


def test_bots_write_only_legal_orders_and_win_by_the_ring_on_both_sides():
    winners = set()
    for seed in range(8):
        for played in selfplay.turns(GAME, bytes([seed])):
            check_position(played.state)
            for _, view, text in played.letters:
                read = GAME.read_orders(view, text, Sheet())
                assert not read.ignored
                assert [order.message for order in read.read if order.status != "ok"] == []
        winners.add(played.state.ending.victory)
        if winners >= {"Ring worn", "Ring destroyed"}:
            return
    pytest.fail(f"The bots' games ended only by {winners}.")


def test_a_game_is_the_same_in_any_process():
    script = (
        "import hashlib, msgspec; from tests.downfall import chaos\n"
        "turns = [t for seed in (1, 2) for t in chaos.history(seed)]\n"
        "print(hashlib.sha256(msgspec.json.encode([(t[2], t[0].view(t[3], 'gm')) for t in turns]))"
        ".hexdigest())"
    )

    def digest(hash_seed):
        settings = {**os.environ, "PYTHONHASHSEED": hash_seed}
        root = Path(__file__).parents[2]
        return subprocess.check_output([sys.executable, "-c", script], env=settings, cwd=root)

    assert digest("1") == digest("2")
