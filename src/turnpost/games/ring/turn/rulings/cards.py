"""Rulings on the cards, and on standing orders."""

from turnpost.errors import TurnpostError
from turnpost.games.ring.events import Event
from turnpost.games.ring.rules import SIDES
from turnpost.games.ring.turn.news import tell
from turnpost.games.ring.turn.position import Position
from turnpost.games.ring.turn.rulings import lookup


def give_card(turn: Position, digits: str, to: str) -> None:
    side = lookup.named(turn, to, SIDES, "side")
    number = _lift(turn, digits, stays_with=side)
    turn.state.sides[side].hand.append(number)
    tell(turn, side, Event("ruled card", number=number))


def discard(turn: Position, digits: str) -> None:
    turn.state.discards.append(_lift(turn, digits))


def _lift(turn: Position, digits: str, stays_with: str = "") -> int:
    state, number = turn.state, int(digits)
    if number not in turn.rules.cards:
        raise TurnpostError(f"There is no card {number}.")
    for name, holder in state.sides.items():
        if number in holder.hand and name != stays_with:
            tell(turn, name, Event("ruled card lost", number=number))
    for pile in (state.deck, state.discards, *(holder.hand for holder in state.sides.values())):
        pile[:] = [other for other in pile if other != number]
    return number


def search_card(turn: Position, digits: str) -> None:
    """By its place in the rulebook's table."""
    count = len(turn.rules.deck.searches)
    if not 1 <= int(digits) <= count:
        raise TurnpostError(f"The search cards are numbered from 1 to {count}.")
    turn.state.search = int(digits) - 1


def cancel(turn: Position, label: str, owner: str) -> None:
    side = lookup.named(turn, owner, SIDES, "side")
    known = turn.state.sides[side]
    label = lookup.named(turn, label, (one.label for one in known.directives), "standing order")
    known.directives = [one for one in known.directives if one.label != label]
    tell(turn, side, Event("ruled cancelled", label=label))


RULINGS = (give_card, discard, search_card, cancel)
