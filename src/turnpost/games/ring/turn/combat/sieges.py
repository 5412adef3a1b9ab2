"""Citadels: besieged, breached and taken."""

from turnpost.games.contract import GM
from turnpost.games.ring.events import Event
from turnpost.games.ring.figures import Figure
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.state import Army, Fact
from turnpost.games.ring.turn.forces import nations
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.news import announce, record, witness
from turnpost.games.ring.turn.position import Position


def note_sieges(turn: Turn) -> None:
    """An army in ambush in a citadel's hex shows itself when another side's army comes."""
    for name, held in turn.state.citadels.items():
        armies = turn.armies(turn.rules.hex_of(name))
        if len(armies) < 2 or len({army.side for army in armies}) < 2:
            held.besieged = False
            continue
        garrison = [army for army in armies if army.side == held.holder]
        besiegers = [army for army in armies if army.side != held.holder]
        for unit in turn.party([army for army in armies if army.hidden]):
            unit.hidden, turn.stale = False, True
        if garrison and besiegers and not held.besieged:
            announce(turn, Event("besieged"), besiegers, also=garrison, fact="besiege")
        held.besieged = bool(garrison and besiegers)


def settle(turn: Position, breaching: dict[Hex, str]) -> None:
    for name, held in turn.state.citadels.items():
        hex = turn.rules.hex_of(name)
        here = turn.armies(hex)
        stacks = {one.side: [army for army in here if army.side == one.side] for one in here}
        if stacks and held.holder not in stacks:
            lots = turn.dice.shuffle(f"citadel/{name}", stacks)
            victor = max(lots, key=lambda side: sum(army.strength for army in stacks[side]))
            _fall(turn, name, stacks[victor])
        elif hex in breaching:
            chance = turn.rules.tables.chances["breach"]
            if turn.dice.roll(f"breach/{name}") <= chance:
                breach(turn, name, breaching[hex], 1)


def breach(turn: Position, name: str, besieger: str, amount: int) -> bool:
    held = turn.state.citadels[name]
    if held.defence == 1:
        return False
    held.defence = max(1, held.defence - amount)
    turn.stale = True
    event = Event("breached", turn.rules.hex_of(name), name=name, number=held.defence)
    record(turn, event, held.holder, besieger, GM)
    return True


def _fall(turn: Position, name: str, victors: list[Army]) -> None:
    held, hex = turn.state.citadels[name], victors[0].hex
    loser, held.holder = held.holder, victors[0].side
    turn.stale = True
    record(turn, Event("fallen", hex, other=held.holder, name=name), loser, held.holder, GM)
    witness(turn, "fall", victors)
    turn.state.sides[loser].facts.append(Fact("fall", hex, (Figure(hex, "armies", ()),)))
    for nation in turn.rules.forces.nations:
        if hex in turn.board.regions[nation]:
            nations.mobilize(turn, nation)
