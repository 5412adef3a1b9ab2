"""Rulings on the Ring and other items. Any but the Ring is made when needed, as a card makes it."""

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM
from turnpost.games.ring import ratings
from turnpost.games.ring.events import Event
from turnpost.games.ring.meaning import RING
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.news import record
from turnpost.games.ring.turn.rulings import lookup
from turnpost.games.ring.turn.rulings.forces import tell_own_side


def give(turn: Turn, item: str, to: str) -> None:
    taker = lookup.character(turn, to)
    if item == RING:
        _lift_ring(turn, stays_with="" if taker.guard else taker.side)
    taker.items.append(item)
    tell_own_side(turn, taker, Event("ruled item", name=taker.name, items=(item,)))


def drop(turn: Turn, what: str, where: str) -> None:
    item, hex = lookup.named(turn, what, [RING, *turn.rules.items], "item"), lookup.hex(turn, where)
    if item == RING:
        _lift_ring(turn)
    turn.state.lying[hex] = sorted([*turn.state.lying.get(hex, ()), item])
    finders = {one.side for one in turn.characters(hex) if one.side and not one.guard}
    record(turn, Event("ruled lying", hex, items=(item,)), GM, *sorted(finders))


def take(turn: Turn, what: str, whence: str) -> None:
    """Out of the game, from a character or from the ground."""
    item = lookup.named(turn, what, [RING, *turn.rules.items], "item")
    if item == RING:
        raise TurnpostError("Say what becomes of the Ring: RULE give, drop or destroy it.")
    characters, holders = turn.state.characters, [*turn.state.characters, *turn.board.places]
    name = whence if whence.isdigit() else lookup.named(turn, whence, holders, "character or place")
    one = characters.get(name)
    held = one.items if one else turn.state.lying.get(lookup.hex(turn, name), [])
    if item not in held:
        raise TurnpostError(f"There is no {item} {'with' if one else 'at'} {name}.")
    held.remove(item)
    if one:
        one.wounds = min(one.wounds, ratings.endurance(turn.rules, one) - 1)
        tell_own_side(turn, one, Event("ruled item lost", name=name, items=(item,)))


def destroy(turn: Turn) -> None:
    _lift_ring(turn)


def wear(turn: Turn, worn: bool = True) -> None:
    """Sauron does not feel it, since nothing is replayed."""
    bearer = turn.state.bearer
    if bearer is None or bearer.guard:
        raise TurnpostError("No free character has the Ring.")
    turn.state.worn = worn
    tell_own_side(turn, bearer, Event("ruled worn" if worn else "ruled unworn", name=bearer.name))


def unwear(turn: Turn) -> None:
    wear(turn, worn=False)


def corruption(turn: Turn, name: str, number: str) -> None:
    one = lookup.character(turn, name)
    one.corruption = int(number)
    tell_own_side(turn, one, Event("ruled corruption", name=one.name, number=one.corruption))


def _lift_ring(turn: Turn, stays_with: str = "") -> None:
    """From wherever it is. Its bearer's side is told, unless it only passes to a friend."""
    state = turn.state
    if (bearer := state.bearer) and not (stays_with and bearer.side == stays_with):
        tell_own_side(turn, bearer, Event("ruled Ring lost", name=bearer.name))
    for items in (*state.lying.values(), *(one.items for one in state.characters.values())):
        items[:] = [other for other in items if other != RING]
    state.worn = False


RULINGS = (drop, take, destroy, wear, unwear, corruption)
