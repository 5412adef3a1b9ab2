"""Rulings that make an army, or change what it is made of."""

from turnpost.errors import TurnpostError
from turnpost.games.ring.events import Event
from turnpost.games.ring.rules import SIDES
from turnpost.games.ring.state import Army
from turnpost.games.ring.turn.forces import armies
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.news import announce
from turnpost.games.ring.turn.position import LETTERS
from turnpost.games.ring.turn.rulings import lookup


def strength(turn: Turn, name: str, number: str) -> None:
    army = lookup.army(turn, name)
    announce(turn, Event("ruled strength", number=int(number)), [army])
    if int(number):
        army.troops = armies.shares(army.troops, int(number))
    else:
        armies.lose(turn, [army], army.strength)


def troops(turn: Turn, name: str, number: str, people: str) -> None:
    """One people's share. The rest stay as they are."""
    army, people = lookup.army(turn, name), _people(turn, people)
    changed = {kind: n for kind, n in (army.troops | {people: int(number)}).items() if n}
    if not changed:
        raise TurnpostError(f"That would leave nothing. If you mean to: RULE kill {army.name}")
    army.troops = changed
    _announce(turn, army)


def mount(turn: Turn, name: str, horse: bool = True) -> None:
    army = lookup.army(turn, name)
    army.horse = horse
    announce(turn, Event("ruled horse" if horse else "ruled foot"), [army])


def dismount(turn: Turn, name: str) -> None:
    mount(turn, name, horse=False)


def raise_army(turn: Turn, number: str, people: str, owner: str, where: str) -> None:
    side = lookup.named(turn, owner, SIDES, "side")
    _place(turn, turn.next_label(side), side, number, people, where)


def restore(turn: Turn, name: str, number: str, people: str, where: str) -> None:
    """Under its old label, so that its player's orders find it."""
    gone = {
        label: side
        for side, known in turn.state.sides.items()
        for count in range(known.armies_raised)
        if (label := f"{LETTERS[side]}{count + 1}") not in turn.state.armies
    }
    label = lookup.named(turn, name, gone, "lost army")
    _place(turn, label, gone[label], number, people, where)


def _place(turn: Turn, label: str, side: str, number: str, people: str, where: str) -> None:
    if not int(number):
        raise TurnpostError("An army needs at least 1 strength point.")
    hex, made_of = lookup.hex(turn, where, for_army=True), {_people(turn, people): int(number)}
    turn.add(army := Army(name=label, side=side, hex=hex, troops=made_of))
    _announce(turn, army)


def _people(turn: Turn, text: str) -> str:
    return lookup.named(turn, text, turn.rules.peoples, "people")


def _announce(turn: Turn, army: Army) -> None:
    announce(turn, Event("ruled army", troops=tuple(sorted(army.troops.items()))), [army])


RULINGS = (strength, troops, mount, dismount, raise_army, restore)
