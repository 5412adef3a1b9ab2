"""A position, from lines such as `Frodo, Sam at 4020: 1 wound` (fixtures/scenarios/README.md)."""

import re

from turnpost.games.dice import Dice
from turnpost.games.ring.meaning import RING
from turnpost.games.ring.rules import SIDES
from turnpost.games.ring.state import NOBODY, Army, Character, Servant
from turnpost.games.ring.turn import opening, upkeep
from turnpost.games.ring.turn.combat import sieges
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.view import Citadel

OPENING = "the opening position"
FAR_AWAY = "5601"  # where the Ring lies unless a position places it
ARMY_SIDES = dict(zip("FMH", SIDES, strict=True))


def position(rules, text):
    """The state that these lines describe. Only what they name is on the board."""
    lines = [line.strip() for line in text.strip().splitlines() if line.strip()]
    state = opening.position(rules, Dice(b"")).state
    state.turn = 1
    if OPENING not in lines:
        state.characters, state.armies, state.lying = {}, {}, {FAR_AWAY: [RING]}
        for side in state.sides.values():
            side.armies_raised = 0
    arrange(rules, state, [line for line in lines if line != OPENING])
    return state


def arrange(rules, state, lines):
    """Change a state by these lines, and let every side look about."""
    for line in lines:
        names, hex, traits = parse(rules, line)
        for name in names:
            subject = _place(rules, state, name, hex)
            for trait in traits:
                _apply(rules, state, subject, trait)
    state.turn -= 1
    turn = Turn(rules, state, Dice(b""))
    sieges.note_sieges(turn)
    upkeep.close_turn(turn)
    state.events = []
    for side in state.sides.values():
        side.facts = []


def parse(rules, line):
    """The names, the hex (or nothing) and the traits of a line."""
    head, _, tail = line.partition(": ")
    names, _, place = head.partition(" at ")
    hex = place if place in rules.board.grid or not place else rules.hex_of(place)
    return names.split(", "), hex, tail.split(", ") if tail else []


def _place(rules, state, name, hex):
    """A unit, put where it is wanted. Anything else stands for itself."""
    if name in rules.forces.servants:
        state.servants.append(Servant(name=name, side=NOBODY, hex=hex))
    elif name in rules.characters and name not in state.characters:
        state.characters[name] = Character(name=name, side=rules.characters[name].side, hex=hex)
    elif re.fullmatch(r"[FMH]\d+", name) and name not in state.armies:
        side = ARMY_SIDES[name[0]]
        state.armies[name] = Army(name=name, side=side, hex=hex, troops={})
        state.sides[side].armies_raised = max(state.sides[side].armies_raised, int(name[1:]))
    elif (item := name.removeprefix("the ")) in (RING, *rules.items):
        _put(state, item, state.lying.setdefault(hex, []))
    unit = state.unit(name)
    if unit and hex:
        unit.hex, unit.track = hex, [hex]
    return unit or name


def _put(state, item, where):
    if item == RING:
        for items in (*state.lying.values(), *(one.items for one in state.characters.values())):
            items[:] = [other for other in items if other != RING]
    where.append(item)


def _apply(rules, state, subject, trait):
    if isinstance(subject, str):
        _of_the_game(rules, state, subject, trait)
    else:
        _of_a_unit(rules, state, subject, trait)


def _of_a_unit(rules, state, unit, trait):
    match trait.split(" ", 2):
        case [number, "wound" | "wounds"]:
            unit.wounds = int(number)
        case [number, *people] if " ".join(people) in rules.peoples:
            unit.troops[" ".join(people)] = int(number)
        case ["horse"]:
            unit.horse = True
        case ["leading" | "with", *other]:
            unit.follows = " ".join(other)
        case ["has" | "wearing" as how, *item]:
            _put(state, " ".join(item).removeprefix("the "), unit.items)
            state.worn |= how == "wearing"
        case ["corruption", number]:
            unit.corruption = int(number)
        case ["prisoner", "of", guard]:
            unit.guard, unit.taken_at = guard, unit.hex
        case ["taken", "at", hex]:
            unit.taken_at = hex
        case ["identified"]:
            unit.named_by.append(state.master(unit))
        case ["serving", side]:
            unit.side = side
        case ["lent"]:
            unit.side = "saruman"
            for side in ("sauron", "saruman"):
                state.sides[side].lent.append(unit.name)
        case ["hidden"]:
            unit.mode, unit.hidden = "ambush", True
        case _:
            raise ValueError(f'{unit.name} cannot be given "{trait}".')


def _of_the_game(rules, state, name, trait):
    match trait.split(" ", 1):
        case ["turn", number]:
            state.turn = int(number)
        case ["mobilized"]:
            state.mobilized.append(name)
        case ["holds", card]:
            number = next(n for n in state.deck if card in (str(n), rules.cards[n].name))
            state.deck.remove(number)
            state.sides[name].hand.append(number)
        case ["held", by]:
            state.citadels[name].holder = by.removeprefix("by ")
        case ["defence", number]:
            state.citadels[name].defence = int(number)
        case _:
            raise ValueError(f'{name} cannot be given "{trait}".')
    if held := state.citadels.get(name):
        for side in state.sides.values():
            side.citadels[name] = Citadel(name, rules.hex_of(name), held.holder, held.defence)
