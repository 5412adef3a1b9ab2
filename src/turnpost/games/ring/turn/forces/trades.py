"""Forces, prisoners and Nazgul change hands (7.0)."""

from turnpost.games.ring import meaning as m
from turnpost.games.ring import ratings
from turnpost.games.ring.events import Event, Why
from turnpost.games.ring.rules import FELLOWSHIP, SARUMAN, SAURON
from turnpost.games.ring.state import Army, Character, Unit, captive
from turnpost.games.ring.turn.forces import prisoners
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge.side_knowledge import Knower
from turnpost.games.ring.turn.news import group, record, tell
from turnpost.games.ring.turn.position import Position


def change_sides(turn: Turn, unit: Unit, side: str) -> None:
    """Its new side learns nothing of its past, and its old side nothing of its future."""
    held = turn.prisoners(unit)
    turn.dismiss(unit)
    for one in held:
        one.track = [one.hex]
    if rejoining := [one for one in held if one.side == side]:
        prisoners.free(turn, rejoining, "went free")
    if isinstance(unit, Army):
        del turn.state.armies[unit.name]
        unit.name = turn.next_label(side)
        turn.state.armies[unit.name] = unit
        for one in held:
            if one.guard:
                one.guard = unit.name
    unit.side, unit.track = side, [unit.hex]
    turn.orders.policies.pop(unit.name, None)
    turn.orders.provisos.pop(unit.name, None)
    turn.intents.withdraw(unit.name)
    if ratings.race(turn.rules, unit) == "Nazgul":
        _note_loan(turn, unit)


def cede(turn: Turn, side: str, trade: m.Cede) -> Why | None:
    knower = Knower(turn, side)
    if trade.forces.prisoner and trade.to != side:
        return _cede_prisoners(turn, side, knower.prisoners(trade.forces), trade.to)
    if {side, trade.to} == {FELLOWSHIP, SAURON} or trade.to == side:
        return Why("enemies cannot trade")
    units = [unit for unit in knower.units(trade.forces) if not captive(unit)]
    nazgul = [unit for unit in units if ratings.race(turn.rules, unit) == "Nazgul"]
    if nazgul and trade.to == FELLOWSHIP:
        return Why("Nazgul will not serve")
    return _transfer(turn, side, units, trade.to) if units else Why("no such force")


def lend(turn: Turn, side: str, loan: m.Lend) -> Why | None:
    units = [unit for unit in Knower(turn, side).units(loan.nazgul) if not captive(unit)]
    nazgul = [unit for unit in units if ratings.race(turn.rules, unit) == "Nazgul"]
    if side != SAURON or not nazgul:
        return Why("cannot lend")
    return _transfer(turn, side, nazgul, SARUMAN)


def recall(turn: Turn, side: str, summons: m.Recall) -> Why | None:
    state = turn.state
    names = [name for name in state.sides[side].lent if name in (summons.names or [name])]
    if side != SAURON or not names:
        return Why("not lent")
    for name in names:
        one = state.characters.get(name)
        if one is None or one.guard or one.side != SARUMAN or name in state.bound:
            # Dead, captive or bound by the Ring: Sauron cannot tell which.
            tell(turn, SAURON, Event("recall unanswered", name=name))
        else:
            tell(turn, SARUMAN, Event("recalled", name=name))
            change_sides(turn, one, SAURON)
            record(turn, Event("Nazgul back", one.hex, name=name), SAURON)
    return None


def _transfer(turn: Turn, side: str, units: list[Unit], to: str) -> Why | None:
    tell(turn, side, Event("gave forces", other=to), units)
    leading = [(one, army) for army in units for one in turn.leaders(army) if one in units]
    for unit in units:
        change_sides(turn, unit, to)
    for one, army in leading:
        one.follows = army.name
    for hex in sorted({unit.hex for unit in units}):
        tell(turn, to, Event("got forces", hex, other=side), [u for u in units if u.hex == hex])
    return None


def _note_loan(turn: Position, nazgul: Unit) -> None:
    """A Nazgul with Saruman is only ever lent."""
    for side in (SAURON, SARUMAN):
        lent = turn.state.sides[side].lent
        lent[:] = sorted(
            {*lent, nazgul.name} if nazgul.side == SARUMAN else {*lent} - {nazgul.name}
        )
    turn.state.bound = [name for name in turn.state.bound if name != nazgul.name]


def _cede_prisoners(turn: Turn, side: str, held: list[Character], to: str) -> Why | None:
    if not held:
        return Why("prisoner not held")
    for one in held:
        takers = [u for u in turn.at[one.hex] if u.side == to and not u.hidden and not captive(u)]
        if one.side == to:
            prisoners.release(turn, [one], "went free")
        elif takers:
            record(turn, Event("gave prisoner", one.hex, who=group(turn, side, [one])), side)
            prisoners.hand_over(turn, [one], min(takers, key=lambda unit: unit.name))
            tell(turn, to, Event("got prisoner", one.hex, other=side), [one])
        else:
            return Why("nobody to guard", to)
    return None
