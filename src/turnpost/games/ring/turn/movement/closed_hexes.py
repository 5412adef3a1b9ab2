"""Where a force may not go, and where it would rather not."""

from turnpost.games.ring import ratings
from turnpost.games.ring.events import Why
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.meaning import Avoid, Confine, Move
from turnpost.games.ring.rules import CRACK, DARK, WORMTONGUE
from turnpost.games.ring.state import Character, Unit, captive
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge.side_knowledge import Knower
from turnpost.games.ring.turn.position import Position
from turnpost.games.ring.turn.tasks import Job


def roped(turn: Turn, units: list[Unit]) -> bool:
    party = [unit for unit in turn.party(units) if isinstance(unit, Character)]
    rope = any(item.rope for one in party for item in ratings.gear(turn.rules, one))
    return rope and isinstance(units[0], Character)


def barred(turn: Turn, job: Job) -> frozenset[Hex]:
    """Closed to this force by the rules, or by its own side's orders."""
    parts = [forbidden(turn, unit) for unit in turn.party(job.units) if unit.side == job.side]
    if isinstance(job.step, Move) and job.step.avoid:
        parts.append(Knower(turn, job.side, job.names).hexes(job.step.avoid))
    for unit in job.units:
        for policy, order in turn.orders.policies_of(unit):
            if isinstance(policy, Avoid | Confine):
                hexes = Knower(turn, job.side, job.names).hexes(policy.area)
                hexes = turn.board.grid.outside(hexes) if isinstance(policy, Confine) else hexes
                sent_there = job.goals and job.goals <= hexes and job.order.rank > order.rank
                if not sent_there and job.hex not in hexes:
                    parts.append(hexes)
    parts = [part for part in parts if part]
    return parts[0] if len(parts) == 1 else frozenset().union(*parts)


def forbidden(turn: Position, unit: Unit) -> frozenset[Hex]:
    """Closed by the rules."""
    if nation := ratings.confined(turn.rules, turn.state, unit):
        return turn.board.grid.outside(turn.board.regions[nation])
    hexes: frozenset[Hex] = frozenset()
    if unit.side in DARK:
        crack = turn.state.sides[unit.side].crack
        nazgul = ratings.race(turn.rules, unit) == "Nazgul"
        if crack == "closed" or (nazgul and crack == "open"):
            hexes = turn.board.goal(CRACK)
    rohan = turn.board.regions["Rohan"]
    if unit.name == WORMTONGUE and turn.state.banished and unit.hex not in rohan:
        hexes |= rohan
    return hexes


def why_barred(turn: Turn, job: Job, hex: Hex) -> Why:
    for unit in turn.party(job.units):
        if unit.side == job.side and hex in forbidden(turn, unit):
            if nation := ratings.confined(turn.rules, turn.state, unit):
                return Why("not mobilized", nation)
            return Why("Crack closed" if hex == turn.rules.hex_of(CRACK) else "banished")
    return Why("avoided", hex=hex)


def enemy_hexes(turn: Turn, job: Job) -> set[Hex]:
    """Where the side knows of enemies, and has no citadel or force of its own."""
    side, form = job.side, job.units[0].form
    if (side, form) not in turn.last_look.enemy_hexes:
        known = turn.state.sides[side]
        hexes = {seen.hex for seen in known.sightings if form == "characters" or seen.form == form}
        hexes -= {held.hex for held in known.citadels.values() if held.holder == side}
        turn.last_look.enemy_hexes[side, form] = hexes - {
            unit.hex
            for hex in hexes
            for unit in turn.at.get(hex, ())
            if unit.side == side and unit.form == form and not captive(unit)
        }
    attacked_at = turn.moves.attacked_at[side, form] | turn.moves.attacked_at[side, "armies"]
    return turn.last_look.enemy_hexes[side, form] | attacked_at
