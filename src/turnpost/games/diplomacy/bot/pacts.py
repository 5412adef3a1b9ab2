"""Joint attacks by powers that are too small to dislodge anyone alone, as in Chaos.

Bots exchange no letters. Each works out the same pacts from the position, and plays its own part.
"""

from hashlib import sha256

from turnpost.games.diplomacy.board import Board, space_of
from turnpost.games.diplomacy.order import UnitOrder
from turnpost.games.diplomacy.position import Position, Unit

SMALL = 2  # units


def is_crowded(board: Board) -> bool:
    """Whether its powers cannot grow past that size on neutral centres."""
    return len(board.centres) <= SMALL * len(board.powers)


def orders(board: Board, position: Position) -> dict[Unit, UnitOrder]:
    """For the units of every power that is in a pact."""

    common = f"{position.when.name} {sorted(position.units.values())}"

    def lot(space: str) -> bytes:
        return sha256(f"{common} {space}".encode()).digest()

    powers = [unit.power for unit in position.units.values()]
    spaces = sorted(position.units, key=lot)
    free = [position.units[at] for at in spaces if powers.count(position.units[at].power) <= SMALL]
    found: dict[Unit, UnitOrder] = {}
    for space in spaces:
        victim = position.units[space]
        # Half are spared, or each attacker's home would be left open to another's victim.
        if space not in board.centres or victim in found or lot(space)[-1] % 2:
            continue
        near = [
            unit
            for unit in free
            if unit.power != victim.power and space in board.reach(unit.kind, unit.at)
        ]
        leader = next((u for u in near if u.power != position.centres.get(space)), None)
        helper = next((u for u in near if leader and u.power != leader.power), None)
        if leader and helper:
            beside = (board.army if leader.kind == "A" else board.fleet)[leader.at]
            to = min(at for at in beside if space_of(at) == space)
            found[leader] = UnitOrder("move", leader.at, leader.kind, to)
            found[helper] = UnitOrder("support", helper.at, helper.kind, to, leader.at, leader.kind)
            free = [unit for unit in free if unit not in (leader, helper, victim)]
    return found
