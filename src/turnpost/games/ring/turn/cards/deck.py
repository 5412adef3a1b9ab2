"""Drawing, holding, giving and discarding event cards (6.2)."""

from turnpost.games.ring.events import Event, Kind, Why
from turnpost.games.ring.meaning import Discard, GiveCards, Play
from turnpost.games.ring.turn.news import record, tell
from turnpost.games.ring.turn.position import Position


def draw(position: Position, side: str, purpose: str) -> None:
    """Each side has its own lots for the deck, so that its draw tells nothing of another's."""
    state = position.state
    if not state.deck:
        state.deck, state.discards = sorted(state.discards), []
    if state.deck:
        number = min(state.deck, key=lambda n: position.dice.number(f"{purpose}/{side}/{n}"))
        state.deck.remove(number)
        state.sides[side].hand.append(number)
        record(position, _event(position, "drew", number), side)


def held(position: Position, side: str, order: Play | Discard | GiveCards) -> list[int]:
    return [number for number in order.cards if number in position.state.sides[side].hand]


def one_of_each(position: Position, numbers: list[int]) -> list[int]:
    """One card may be named by all the numbers that it has in the deck."""
    return list(
        {position.rules.cards[number].name: number for number in reversed(numbers)}.values()
    )


def spend(position: Position, side: str, number: int) -> None:
    position.state.sides[side].hand.remove(number)
    position.state.discards.append(number)


def discard(position: Position, side: str, order: Discard) -> Why | None:
    numbers = held(position, side, order)
    for number in one_of_each(position, numbers):
        spend(position, side, number)
        tell(position, side, _event(position, "discarded", number))
    return None if numbers else Why("card not held")


def give(position: Position, side: str, gift: GiveCards) -> Why | None:
    numbers = held(position, side, gift)
    if not numbers or gift.to == side:
        return Why("own card" if numbers else "card not held")
    for number in one_of_each(position, numbers):
        position.state.sides[side].hand.remove(number)
        position.state.sides[gift.to].hand.append(number)
        tell(position, side, _event(position, "gave card", number, gift.to))
        record(position, _event(position, "got card", number, side), gift.to)
    return None


def trim(position: Position, side: str) -> None:
    hand = position.dice.shuffle(f"discard/{side}", position.state.sides[side].hand)
    for number in hand[position.rules.tables.hand :]:
        spend(position, side, number)
        tell(position, side, _event(position, "hand too full", number))


def _event(position: Position, kind: Kind, number: int, other: str = "") -> Event:
    return Event(kind, other=other, card=position.rules.cards[number].name, number=number)
