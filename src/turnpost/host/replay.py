"""Playing a stored turn. The judge and `verify` both do it here, so they cannot differ."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Raw, json
from sqlite_utils import Database

from turnpost.errors import TurnpostError
from turnpost.games import extras
from turnpost.games.contract import Paused, Resolved, Sheet
from turnpost.games.dice import Dice
from turnpost.games.installed import AnyGame
from turnpost.host.store import matches
from turnpost.host.store.records import Match, Sequel, Turn

_MOST_SKIPPED = 100


def pack(value: object) -> Raw:
    """A state or a view as JSON."""
    return Raw(json.encode(value))


def opening(game: AnyGame, seed: bytes) -> Any:
    dice = Dice(seed)
    return skip_idle_phases(game, game.start(dice), dice)


def dice_of(seed: bytes, turn: Turn) -> Dice:
    return Dice(seed, turn.number, turn.attempt)


def play(game: AnyGame, seed: bytes, turn: Turn) -> Resolved[Any] | Paused[Any]:
    """The turn from its start, with the answers and rulings that it has so far."""
    dice = dice_of(seed, turn)
    result = resolve(game, turn, turn.answers, dice)
    if isinstance(result, Paused):
        return result
    state = skip_idle_phases(game, result.state, dice)
    for sequel in turn.sequels:
        state = play_sequel(game, state, sequel, dice)
    for ruling in turn.rulings:
        state = ruled(game, state, ruling, dice)
    return Resolved(state)


def play_sequel(game: AnyGame, state: Any, sequel: Sequel, dice: Dice) -> Any:
    play_on = extras.of(game).play_on
    assert play_on
    return skip_idle_phases(game, play_on(state, sequel.sheets), dice)


def ruled(game: AnyGame, state: Any, ruling: str, dice: Dice) -> Any:
    return skip_idle_phases(game, game.rule(state, ruling), dice)


def resolve(
    game: AnyGame, turn: Turn, answers: Mapping[str, Sheet], dice: Dice
) -> Resolved[Any] | Paused[Any]:
    state = json.decode(turn.state, type=game.state_type)
    return game.resolve(state, dict(sorted(turn.sheets.items())), answers, dice)


def prompts_met(game: AnyGame, seed: bytes, turn: Turn) -> dict[str, Raw]:
    """The view at each prompt that the turn stops for by today's rules, if it has been answered."""
    answers, met = turn.answers, dict[str, Raw]()
    while len(met) < len(answers):
        result = resolve(game, turn, {key: answers[key] for key in met}, dice_of(seed, turn))
        prompts = result.prompts if isinstance(result, Paused) else ()
        fresh = [each for each in prompts if each.key in answers and each.key not in met]
        if not fresh:
            break
        first_by_seat = {each.seat: each for each in reversed(fresh)}  # as they were asked
        met |= {each.key: pack(each.view) for each in first_by_seat.values()}
    return met


def skip_idle_phases(game: AnyGame, state: Any, dice: Dice) -> Any:
    """Play on while nobody owes orders. Each such phase adds 1000 to the attempt, for new dice."""
    for step in range(1, _MOST_SKIPPED):
        phase = game.phase(state)
        if phase.owing or phase.outcome:
            return state
        result = game.resolve(state, {}, {}, Dice(dice.seed, dice.turn, dice.attempt + 1000 * step))
        if isinstance(result, Paused):
            raise TurnpostError(f"{game.title} prompted in a phase where nobody owes orders.")
        state = result.state
    raise TurnpostError(f"In {game.title}, nobody has owed orders for {_MOST_SKIPPED} phases.")


def bot_sheet(game: AnyGame, seed: bytes, turn: Turn, seat: str, view: Any) -> Sheet:
    """A bot's dice count no prompts but its own."""
    asked = sum(question.seat == seat for question in turn.questions)
    text = game.bot(view, dice_of(seed, turn).for_bot(seat, asked))
    return game.read_orders(view, text, Sheet()).sheet


def differences(db: Database, game: AnyGame, match: Match) -> Iterator[int]:
    """The turns whose stored opening state is not what the seed and the orders give."""
    before: Turn | None = None
    for number in range(1, match.turn + 1):
        turn = matches.load_turn(db, match.name, number)
        if not _leads_to(game, match.seed, before, turn):
            yield number
        before = turn


def _leads_to(game: AnyGame, seed: bytes, before: Turn | None, turn: Turn) -> bool:
    try:
        result = play(game, seed, before) if before else Resolved(opening(game, seed))
        stored = _comparable(game, turn.state)
    except Exception:  # today's rules may refuse what was played, such as a ruling
        return False
    return isinstance(result, Resolved) and _comparable(game, pack(result.state)) == stored


def _comparable(game: AnyGame, state: Raw) -> bytes:
    """Not the structs themselves, which a game may compare by identity."""
    whole, facts = json.decode(state, type=game.state_type), extras.of(game).facts
    return json.encode(facts(whole) if facts else whole, order="deterministic")
