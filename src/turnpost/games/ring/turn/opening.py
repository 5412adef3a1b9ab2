"""The position before the first turn."""

from turnpost.games.contract import GM
from turnpost.games.dice import Dice
from turnpost.games.ring.meaning import RING
from turnpost.games.ring.rules import SIDES, Rules
from turnpost.games.ring.state import NOBODY, Character, Servant, Side, State, Stronghold
from turnpost.games.ring.turn import upkeep
from turnpost.games.ring.turn.cards import deck
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.view import Citadel


def position(rules: Rules, dice: Dice) -> Turn:
    """Everyone in place, and nothing yet dealt."""
    state = State(0, {side: Side() for side in SIDES}, {}, deck=sorted(rules.cards))
    turn = Turn(rules, state, dice)
    for name, printed in rules.characters.items():
        turn.add(Character(name=name, side=printed.side, hex=rules.hex_of(printed.start)))
    state.characters["Frodo"].items.append(RING)
    for levy in rules.forces.armies:
        troops = {levy.people: levy.strength}
        army = turn.raise_army(levy.side, rules.hex_of(levy.place), troops, levy.horse)
        for name in levy.leaders:
            state.characters[name].follows = army.name
    for holder, names in rules.forces.citadels.items():
        for name in names:
            place = rules.board.places[name]
            state.citadels[name] = Stronghold(holder, place.citadel)
            for side in state.sides.values():
                side.citadels[name] = Citadel(name, place.hex, holder, place.citadel)
    return turn


def start(rules: Rules, dice: Dice) -> State:
    turn = position(rules, dice)
    sites = iter(dice.shuffle("lairs", rules.forces.sites))
    for name, servant in rules.forces.servants.items():
        lair = rules.hex_of(servant.site or next(sites))
        turn.state.servants.append(Servant(name=name, side=NOBODY, hex=lair))
    for count in range(rules.tables.hand):
        for side in SIDES:
            deck.draw(turn, side, f"hand/{count}")
    upkeep.deal(turn, turn.intents.rumors)
    upkeep.close_turn(turn)
    turn.state.events = [each for each in turn.state.events if each.seats == (GM,)]
    return turn.state
