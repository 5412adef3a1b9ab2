"""Keeping a leader with his army, and saying when he has left it."""

from turnpost.games.ring.events import Event
from turnpost.games.ring.meaning import Move
from turnpost.games.ring.state import Army, Character
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.news import group, tell
from turnpost.games.ring.turn.records import Dropped
from turnpost.games.ring.turn.tasks import Job


def keep_with_armies(turn: Turn) -> None:
    """A move for "Theoden's army" takes him along, unless an equal order sends him elsewhere."""
    for army in turn.state.armies.values():
        march = turn.orders.jobs.get(army.name)
        name = march.order.meaning.who.led_by if march and march.order.meaning.who else ""
        leader, own = turn.state.characters.get(name), turn.orders.jobs.get(name)
        if not (march and leader and own) or leader.follows != army.name:
            continue
        if _same_journey(own, march):
            turn.relieve(leader)
        elif own.order.rank[0] < march.order.rank[0] and isinstance(march.step, Move):
            turn.orders.dropped.append(Dropped(own.order, [leader], own.plan, "outranked"))
            turn.relieve(leader)


def rejoin(turn: Turn) -> None:
    """One who has moved by himself, and is beside his army again, still leads it."""
    for leader, army in _parted(turn):
        if leader.hex == army.hex:
            leader.follows, turn.stale = army.name, True


def report_partings(turn: Turn) -> None:
    rejoin(turn)
    for leader, army in _parted(turn):
        tell(turn, army.side, Event("parted", whom=group(turn, army.side, [army])), [leader])


def _same_journey(own: Job, march: Job) -> bool:
    if own.plan[1:] or own.order.directive:
        return False
    his, theirs = own.step, march.step
    return type(his) is Move and isinstance(theirs, Move) and his.legs == theirs.legs


def _parted(turn: Turn) -> list[tuple[Character, Army]]:
    """Those who are still free, and go with nobody else."""
    pairs = []
    for name, label in sorted(turn.moves.parted.items()):
        leader = turn.state.characters.get(name)
        army = turn.state.armies.get(turn.moves.merged.get(label, label))
        if leader and army and leader.side == army.side and not (leader.follows or leader.guard):
            pairs.append((leader, army))
    return pairs
