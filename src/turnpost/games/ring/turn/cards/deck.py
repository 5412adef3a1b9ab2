"""Drawing, holding, giving and discarding event cards (6.2)."""

from turnpost.games.ring.events import Event, Kind, Why
from turnpost.games.ring.meaning import Discard, GiveCards, Play
from turnpost.games.ring.turn.news import record, tell
from turnpost.games.ring.turn.position import Position


def draw(turn: Position, side: str, purpose: str) -> None:
    """Each side has its own lots for the deck, so that its draw tells nothing of another's."""
    state = turn.state
    if not state.deck:
        state.deck, state.discards = sorted(state.discards), []
    if state.deck:
        number = min(state.deck, key=lambda n: turn.dice.number(f"{purpose}/{side}/{n}"))
        state.deck.remove(number)
        state.sides[side].hand.append(number)
        record(turn, _event(turn, "drew", number), side)


def held(turn: Position, side: str, order: Play | Discard | GiveCards) -> list[int]:
    return [number for number in order.cards if number in turn.state.sides[side].hand]


def one_of_each(turn: Position, numbers: list[int]) -> list[int]:
    """One card may be named by all the numbers that it has in the deck."""
    return list({turn.rules.cards[number].name: number for number in reversed(numbers)}.values())


def spend(turn: Position, side: str, number: int) -> None:
    turn.state.sides[side].hand.remove(number)
    turn.state.discards.append(number)


def discard(turn: Position, side: str, order: Discard) -> Why | None:
    numbers = held(turn, side, order)
    for number in one_of_each(turn, numbers):
        spend(turn, side, number)
        tell(turn, side, _event(turn, "discarded", number))
    return None if numbers else Why("card not held")


def give(turn: Position, side: str, gift: GiveCards) -> Why | None:
    numbers = held(turn, side, gift)
    if not numbers or gift.to == side:
        return Why("own card" if numbers else "card not held")
    for number in one_of_each(turn, numbers):
        turn.state.sides[side].hand.remove(number)
        turn.state.sides[gift.to].hand.append(number)
        tell(turn, side, _event(turn, "gave card", number, gift.to))
        record(turn, _event(turn, "got card", number, side), gift.to)
    return None


def trim(turn: Position, side: str) -> None:
    hand = turn.dice.shuffle(f"discard/{side}", turn.state.sides[side].hand)
    for number in hand[turn.rules.tables.hand :]:
        spend(turn, side, number)
        tell(turn, side, _event(turn, "hand too full", number))


def _event(turn: Position, kind: Kind, number: int, other: str = "") -> Event:
    return Event(kind, other=other, card=turn.rules.cards[number].name, number=number)
