"""Bots play one whole game, through the contract alone."""

import time
from collections.abc import Iterator
from typing import Any, NamedTuple

from turnpost.errors import TurnpostError
from turnpost.games.contract import Paused, Phase, Sheet
from turnpost.games.dice import Dice
from turnpost.games.installed import AnyGame

MOST_TURNS = 1000  # a game that is still going is stopped, and counts as a draw


class Letter(NamedTuple):
    """What a bot saw, and what it wrote."""

    seat: str
    view: Any
    text: str


class Played(NamedTuple):
    """One turn."""

    letters: list[Letter]  # orders, and then the answers to any prompts
    state: Any  # as the turn left it
    seconds: float  # spent in resolving it, replays included


class Result(NamedTuple):
    winners: tuple[str, ...]
    victory: str
    turns: int
    seconds: float


def play(game: AnyGame, seed: bytes) -> Result:
    count, seconds, end = 0, 0.0, Phase("", ())
    for played in turns(game, seed):
        count, seconds, end = count + 1, seconds + played.seconds, game.phase(played.state)
    return Result(end.winners, end.victory if end.outcome else "unfinished", count, seconds)


def turns(game: AnyGame, seed: bytes) -> Iterator[Played]:
    state = game.start(Dice(seed))
    for number in range(1, MOST_TURNS + 1):
        if game.phase(state).outcome:
            return
        played = _turn(game, state, Dice(seed, number))
        state = played.state
        yield played


def _turn(game: AnyGame, state: Any, dice: Dice) -> Played:
    letters: list[Letter] = []

    def ask(seat: str, view: Any) -> Sheet:
        asked = sum(letter.seat == seat for letter in letters)
        letters.append(Letter(seat, view, game.bot(view, dice.for_bot(seat, asked))))
        return game.read_orders(view, letters[-1].text, Sheet()).sheet

    sheets = {seat: ask(seat, game.view(state, seat)) for seat in game.phase(state).owing}
    answers: dict[str, Sheet] = {}
    seconds = 0.0
    while True:
        began = time.process_time()
        result = game.resolve(state, sheets, answers, dice)
        seconds += time.process_time() - began
        if not isinstance(result, Paused):
            return Played(letters, result.state, seconds)
        if all(prompt.key in answers for prompt in result.prompts):
            raise TurnpostError(f"{game.title} stopped in turn {dice.turn} with nothing to ask.")
        answers |= {prompt.key: ask(prompt.seat, prompt.view) for prompt in result.prompts}
