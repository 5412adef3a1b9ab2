"""Rulings on where a force is, whom it serves, and whether it is alive and free."""

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM
from turnpost.games.ring import ratings
from turnpost.games.ring.events import Event
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.meaning import RING, Ambush, Pick
from turnpost.games.ring.rules import GANDALF, GOLLUM, SIDES
from turnpost.games.ring.state import NOBODY, Army, Character, Servant, Unit, captive
from turnpost.games.ring.turn.combat import casualties
from turnpost.games.ring.turn.forces import prisoners, trades
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.news import announce, record, sides_of, tell, witness
from turnpost.games.ring.turn.rulings import lookup

_WHITE = "Gandalf the White"


def move(turn: Turn, name: str, where: str) -> None:
    unit = lookup.unit(turn, name)
    hex = lookup.hex(turn, where, for_army=isinstance(unit, Army))
    if isinstance(unit, Character) and unit.guard:
        _set_free(turn, unit, hex)
    elif hex != unit.hex:
        turn.move([unit], hex)
        for one in turn.party([unit]):
            one.track = [one.hex]  # it did not come by any way
    announce(turn, Event("ruled move"), [unit])


def free(turn: Turn, name: str) -> None:
    one = lookup.character(turn, name)
    if not one.guard:
        raise TurnpostError(f"{one.name} is not a prisoner.")
    move(turn, name, one.hex)


def _set_free(turn: Turn, one: Character, hex: Hex) -> None:
    """Its side does not learn where it was held, nor its captor where it has gone."""
    guard = turn.state.unit(one.guard)
    assert guard is not None
    announce(turn, Event("ruled free"), [one], also=[guard], blind=one.side)
    if guard.side in SIDES:
        witness(turn, "escape", [one], [guard], only=guard.side)
    turn.move([one], hex)
    prisoners.unbind(turn, [one])
    witness(turn, "escape", [one])


def capture(turn: Turn, name: str, by: str) -> None:
    """Its side does not learn who holds it, or where."""
    one, guard = lookup.character(turn, name), _free(lookup.unit(turn, by))
    if guard.side in (one.side, NOBODY):
        raise TurnpostError(f"{guard.name} does not serve a side that could hold {one.name}.")
    if not one.guard:
        tell_own_side(turn, one, Event("ruled captive", name=one.name))
        witness(turn, "capture", [], [one])
        prisoners.lose_guard(turn, one)
        turn.dismiss(one)
        one.taken_at = one.hex
    elif (captor := turn.state.master(one)) != guard.side:
        tell(turn, captor, Event("ruled lost"), [one])
    turn.move([one], guard.hex)
    prisoners.hand_over(turn, [one], guard)
    turn.state.worn &= RING not in one.items
    one.side, one.track = NOBODY if one.name == GOLLUM else one.side, [one.hex]
    tell(turn, guard.side, Event("ruled prisoner", one.hex, name=guard.name), [one])
    witness(turn, "capture", [guard], [one], only=guard.side)


def wound(turn: Turn, name: str, number: str | None) -> None:
    one = lookup.character(turn, name)
    wounds = one.wounds + 1 if number is None else int(number)
    if wounds >= ratings.endurance(turn.rules, one):
        raise TurnpostError(f"That would kill {one.name}. If you mean to: RULE kill {one.name}")
    one.wounds = wounds
    tell_own_side(turn, one, Event("ruled wounds", name=one.name, number=wounds))


def kill(turn: Turn, name: str) -> None:
    living = {unit.name: unit for unit in (*turn.units(), *turn.state.servants)}
    unit = living[lookup.named(turn, name, living, "living character or army")]
    guard = turn.state.unit(unit.guard) if isinstance(unit, Character) else None
    guards, blind = ([guard], unit.side) if guard else ([], "")
    announce(turn, Event("ruled dead"), [unit], also=guards, blind=blind)
    casualties.kill(turn, unit)


def revive(turn: Turn, text: str, where: str) -> None:
    """With nothing in hand. Any other side that knew of the death goes on believing in it."""
    state, printed, servants = turn.state, turn.rules.characters, turn.rules.forces.servants
    hex = lookup.hex(turn, where)
    found = lookup.named(turn, text, [*printed, *servants, _WHITE], "character")
    name = GANDALF if found == _WHITE else found
    if any(unit.name == name for unit in (*turn.units(), *state.servants)):
        raise TurnpostError(f"{name} is alive.")
    if name in servants:
        state.servants.append(servant := Servant(name=name, side=NOBODY, hex=hex))
        announce(turn, Event("ruled alive"), [servant])
        return
    turn.add(unit := Character(name=name, side=NOBODY, hex=hex, returned=found == _WHITE))
    trades.change_sides(turn, unit, printed[name].side)
    for side in sides_of(unit):
        state.sides[side].dead = [dead for dead in state.sides[side].dead if dead != name]
    if name == GANDALF:
        state.return_due = 0
    announce(turn, Event("ruled alive"), [unit])


def give(turn: Turn, name: str, to: str) -> None:
    """Neither side learns who the other is."""
    unit = _free(lookup.unit(turn, name))
    side = lookup.named(turn, to, [*SIDES, "nobody"] if name == GOLLUM else SIDES, "side")
    if side == unit.side:
        raise TurnpostError(f"{unit.name} already serves that side.")
    announce(turn, Event("ruled lost"), [unit])
    trades.change_sides(turn, unit, side if side in SIDES else NOBODY)
    if side in SIDES:
        tell(turn, side, Event("ruled gained", unit.hex), [unit])


def attach(turn: Turn, name: str, to: str) -> None:
    one, other = lookup.character(turn, name), lookup.unit(turn, to)
    if (_free(one).side, one.hex) != (_free(other).side, other.hex):
        raise TurnpostError(f"{one.name} and {other.name} must be of one side, and in one hex.")
    if other is one or (isinstance(other, Character) and other.follows):
        raise TurnpostError(f"{one.name} can go only with another, who goes with nobody.")
    turn.dismiss(one)
    one.follows = other.name
    announce(turn, Event("ruled with"), [one], [other])


def detach(turn: Turn, name: str) -> None:
    one = lookup.character(turn, name)
    if not one.follows:
        raise TurnpostError(f"{one.name} goes with nobody.")
    one.follows = ""
    announce(turn, Event("ruled alone"), [one])


def ambush(turn: Turn, name: str) -> None:
    """As if it had been ordered this turn, so it is hidden from the next."""
    unit = _free(lookup.unit(turn, name))
    turn.set_mode([unit], "ambush")
    unit.lasting, unit.urged, unit.exposed = (Ambush(Pick("enemy")),), False, False
    announce(turn, Event("ruled ambush"), [unit])


def halt(turn: Turn, name: str) -> None:
    """It ends an ambush, a pursuit, or special orders that were put off."""
    unit = _free(lookup.unit(turn, name))
    turn.set_mode([unit], "hold")
    unit.lasting, unit.urged = (), False
    announce(turn, Event("ruled halt"), [unit])


def tell_own_side(turn: Turn, one: Character, event: Event) -> None:
    """A captive's side hears nothing of it, and its captor has not asked."""
    record(turn, event, GM, *([] if one.guard else sides_of(one)))


def _free(unit: Unit) -> Unit:
    if captive(unit):
        raise TurnpostError(f"{unit.name} is a prisoner. First: RULE free {unit.name}")
    return unit


RULINGS = (move, free, capture, wound, kill, revive, attach, detach, ambush, halt)
