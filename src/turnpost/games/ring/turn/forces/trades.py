"""Cards, forces and Nazgul change hands (7.0). Each returns what hinders it, or nothing."""

from turnpost.games.ring import meaning as m
from turnpost.games.ring import prose, ratings
from turnpost.games.ring.rules import FELLOWSHIP, SARUMAN, SAURON
from turnpost.games.ring.state import Army, Character, Unit, captive
from turnpost.games.ring.turn.cards import deck
from turnpost.games.ring.turn.forces import prisoners
from turnpost.games.ring.turn.intelligence.knowledge import Knower
from turnpost.games.ring.turn.news import called, tell
from turnpost.games.ring.turn.world import Turn


def change_sides(turn: Turn, unit: Unit, side: str) -> None:
    """Its new side learns nothing of its past, and its old side nothing of its future."""
    held = turn.prisoners(unit)
    turn.dismiss(unit)
    for one in held:
        one.track = [one.hex]
    if rejoining := [one for one in held if one.side == side]:
        prisoners.free(turn, rejoining, "{who} went free at {where}.")
    if isinstance(unit, Army):
        del turn.state.armies[unit.name]
        unit.name = turn.next_label(side)
        turn.state.armies[unit.name] = unit
        for one in held:
            if one.guard:
                one.guard = unit.name
    unit.side, unit.track = side, [unit.hex]
    turn.policies.pop(unit.name, None)
    turn.intents.withdraw(unit.name)
    if ratings.race(turn.rules, unit) == "Nazgul":
        _note_loan(turn, unit)


def give_cards(turn: Turn, side: str, gift: m.GiveCards) -> str:
    held = deck.held(turn, side, gift)
    if not held or gift.to == side:
        return "you do not hold that card" if not held else "the card is yours already"
    for number in deck.one_of_each(turn, held):
        turn.state.sides[side].hand.remove(number)
        turn.state.sides[gift.to].hand.append(number)
        card = deck.title(turn, number)
        tell(turn, side, "trade", f"You gave {prose.side_name(gift.to)} {card}.")
        tell(turn, gift.to, "trade", f"{prose.side_name(side)} gave you {card}.")
    return ""


def cede(turn: Turn, side: str, trade: m.Cede) -> str:
    knower = Knower(turn, side)
    if trade.forces.prisoner and trade.to != side:
        return _cede_prisoners(turn, side, knower.prisoners(trade.forces), trade.to)
    if {side, trade.to} == {FELLOWSHIP, SAURON} or trade.to == side:
        return "the Fellowship and Sauron cannot trade forces with each other"
    units = [unit for unit in knower.units(trade.forces) if not captive(unit)]
    nazgul = [unit for unit in units if ratings.race(turn.rules, unit) == "Nazgul"]
    if nazgul and trade.to == FELLOWSHIP:
        return "no Nazgul will serve the Fellowship"
    return _transfer(turn, side, units, trade.to) if units else "you have no such force"


def lend(turn: Turn, side: str, loan: m.Lend) -> str:
    units = [unit for unit in Knower(turn, side).units(loan.nazgul) if not captive(unit)]
    nazgul = [unit for unit in units if ratings.race(turn.rules, unit) == "Nazgul"]
    if side != SAURON or not nazgul:
        return "only Sauron can lend Nazgul, and only those that he has"
    return _transfer(turn, side, nazgul, SARUMAN)


def recall(turn: Turn, side: str, summons: m.Recall) -> str:
    state = turn.state
    names = [name for name in state.sides[side].lent if name in (summons.names or [name])]
    if side != SAURON or not names:
        return "you have lent no such Nazgul"
    for name in names:
        one = state.characters.get(name)
        if one is None or one.guard or one.side != SARUMAN or name in state.bound:
            # Dead, captive or bound by the Ring: Sauron cannot tell which.
            tell(turn, SAURON, "trade", f"{prose.the(name)} does not answer your call.")
        else:
            tell(turn, SARUMAN, "trade", f"Sauron has recalled {prose.the(name)}.")
            change_sides(turn, one, SAURON)
            tell(turn, SAURON, "trade", f"{prose.the(name)} has returned to you.", one.hex)
    return ""


def _transfer(turn: Turn, side: str, units: list[Unit], to: str) -> str:
    tell(turn, side, "trade", f"You handed {called(turn, side, units)} to {prose.side_name(to)}.")
    leading = [(one, army) for army in units for one in turn.leaders(army) if one in units]
    for unit in units:
        change_sides(turn, unit, to)
    for one, army in leading:
        one.follows = army.name
    for hex in sorted({unit.hex for unit in units}):
        gift = called(turn, to, [unit for unit in units if unit.hex == hex])
        text = f"{prose.side_name(side)} handed you {gift}, at {turn.board.describe(hex)}."
        tell(turn, to, "trade", text, hex)
    return ""


def _note_loan(turn: Turn, nazgul: Unit) -> None:
    """A Nazgul with Saruman is only ever lent."""
    for side in (SAURON, SARUMAN):
        lent = turn.state.sides[side].lent
        lent[:] = sorted(
            {*lent, nazgul.name} if nazgul.side == SARUMAN else {*lent} - {nazgul.name}
        )
    turn.state.bound = [name for name in turn.state.bound if name != nazgul.name]


def _cede_prisoners(turn: Turn, side: str, held: list[Character], to: str) -> str:
    if not held:
        return "you hold no such prisoner"
    for one in held:
        takers = [u for u in turn.at[one.hex] if u.side == to and not u.hidden and not captive(u)]
        if one.side == to:
            prisoners.free(turn, [one], "{who} went free at {where}.")
        elif takers:
            tell(turn, side, "trade", f"You handed over {called(turn, side, [one])}.", one.hex)
            prisoners.hand_over(turn, [one], min(takers, key=lambda unit: unit.name))
            text = f"{prose.side_name(side)} handed you a prisoner: {called(turn, to, [one])}."
            tell(turn, to, "trade", text, one.hex)
        else:
            return f"{prose.side_name(to)} has nobody in the hex to take the prisoner"
    return ""
