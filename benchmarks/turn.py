"""How long a mid-game turn of the Ring takes, as shipped and with ten times the order of battle.

    .venv/bin/python benchmarks/turn.py

The turns are those of bot games, without the bots' time. Each is played on a newly built game, so
no route is remembered from the receipts or from an earlier turn. The times are CPU time.
"""

import random
import re
import statistics
import time

from msgspec import json
from msgspec.structs import replace

from turnpost.games import selfplay
from turnpost.games.contract import Paused, Sheet
from turnpost.games.dice import Dice
from turnpost.games.ring.game import Ring
from turnpost.games.ring.rules import SIDES
from turnpost.games.ring.state import State
from turnpost.games.ring.turn.command.classes import class_of

GAMES, MID_GAME, TIMES = 10, range(5, 11), 10
DATA = Ring.shipped_data()


def mid_game_turns():
    game = Ring(DATA)
    for number in range(GAMES):
        seed, before = bytes([number]), None
        for turn, played in enumerate(selfplay.turns(game, seed), 1):
            if turn in MID_GAME:
                sheets = {
                    one.seat: game.read_orders(one.view, one.text, Sheet()).sheet
                    for one in played.letters[: len(SIDES)]
                }
                yield before, sheets, Dice(seed, turn)
            before = played.state


def new_game():
    game = Ring(DATA)
    for rope in (False, True):  # the board's own tables are built once a process
        game.rules.board.route("2510", frozenset(["2511"]), rope=rope)
    return game


def seconds(game, state, sheets, dice):
    """The time of the run that finishes the turn; every interrupt is answered with CONTINUE."""
    answers = {}
    while True:
        began = time.process_time()
        result = game.resolve(state, sheets, answers, dice)
        if not isinstance(result, Paused):
            return time.process_time() - began
        answers |= {prompt.key: Sheet() for prompt in result.prompts}
        game.rules.board = new_game().rules.board


def multiplied(game, state, sheets):
    """Every force gets nine doubles within three hexes, each with a double of its orders.

    An order to a class binds the doubles as it is.
    """
    rules, rng = game.rules, random.Random(0)
    state, original = json.decode(json.encode(state), type=State), state
    names = [*original.characters, *original.armies]
    quoted = re.compile("|".join(re.escape(f'"{name}"') for name in names))
    orders = {side: list(sheet.orders) for side, sheet in sheets.items()}
    for copy in range(1, TIMES):

        def doubled(text, copy=copy):
            return quoted.sub(lambda found: f'{found[0][:-1]}{copy:03}"', text)

        twin = json.decode(doubled(json.encode(original).decode()), type=State)
        land = {
            unit.hex: [
                hex for hex in sorted(rules.board.grid.within(unit.hex, 3)) if rules.board.cost(hex)
            ]
            for unit in (*twin.characters.values(), *twin.armies.values())
        }
        moved = {hex: rng.choice(near or [hex]) for hex, near in land.items()}
        for unit in (*twin.characters.values(), *twin.armies.values()):
            unit.hex = moved[unit.hex]
        for name, one in twin.characters.items():
            one.items = [item for item in one.items if item != "Ring"]
            rules.characters[name] = rules.characters[name[:-3]]
        state.characters |= twin.characters
        state.armies |= twin.armies
        for side in SIDES:
            state.sides[side].directives += [
                replace(given, number=given.number + 1000 * copy)
                for given in twin.sides[side].directives
                if given.meaning.kind == "standing" and not class_of(rules, given.meaning)
            ]
            orders[side] += [
                replace(order, meaning=doubled(order.meaning))
                for order in sheets[side].orders
                if order.kind != "interrupt" and doubled(order.meaning) != order.meaning
            ]
    rules.tables = replace(rules.tables, allowance=10**4, mind_battle_allowance=10**4)
    return state, {side: Sheet(tuple(given)) for side, given in orders.items()}


def main():
    plain, large = [], []
    for state, sheets, dice in mid_game_turns():
        plain.append(seconds(new_game(), state, sheets, dice))
        game = new_game()
        large.append(seconds(game, *multiplied(game, state, sheets), dice))
    one, ten = statistics.median(plain), statistics.median(large)
    print(f"{len(plain)} turns: median {one * 1000:.0f} ms, slowest {max(plain) * 1000:.0f} ms")
    print(f"{TIMES} times the forces and orders: median {ten * 1000:.0f} ms, {ten / one:.1f} times")


if __name__ == "__main__":
    main()
