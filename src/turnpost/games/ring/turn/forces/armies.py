"""Raising, splitting, merging and wearing down armies."""

from collections import Counter

from turnpost.games.ring.events import Event, Group
from turnpost.games.ring.meaning import Part
from turnpost.games.ring.state import Army
from turnpost.games.ring.turn.forces import prisoners
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.news import tell


def muster(turn: Turn, side: str, place: str, people: str, strength: int, horse: bool) -> bool:
    """New troops join an army of their kind, or make one. None come to a lost or besieged place."""
    hex = turn.rules.hex_of(place)
    held = turn.state.citadels.get(place)
    if held and (held.holder != side or held.besieged):
        return False
    kind = (side, [people], horse)
    alike = [one for one in turn.armies(hex) if (one.side, list(one.troops), one.horse) == kind]
    if alike:
        army = max(alike, key=lambda army: (army.strength, army.name))
        army.troops[people] += strength
        turn.stale = True
    else:
        army = turn.raise_army(side, hex, {people: strength}, horse)
    tell(turn, side, Event("mustered", hex, name=place, troops=((people, strength),)), [army])
    return True


def split(turn: Turn, parents: list[Army], part: Part) -> Army | None:
    """Take part of the strongest army that can spare it. All of an army is that army itself."""

    def spare(army: Army) -> dict[str, int]:
        peoples = turn.rules.peoples
        return {p: n for p, n in army.troops.items() if part.people in ("", p, peoples[p].race)}

    if not parents:
        return None
    parent = max(parents, key=lambda army: (sum(spare(army).values()), army.name))
    available = sum(spare(parent).values())
    wanted = part.strength or round(available * part.share)
    if not 0 < wanted <= available:
        tell(turn, parent.side, Event("too weak to split", parent.hex), [parent])
        return None
    army = parent
    if wanted < parent.strength:
        troops = shares(spare(parent), wanted)
        _subtract(parent, troops)
        army = turn.raise_army(parent.side, parent.hex, troops, parent.horse)
        # It has come as far as the rest, and through the same weather.
        army.track = list(parent.track)
        for points_of in (turn.moves.ahead, turn.effects.haste):
            points_of[army.name] = points_of[parent.name]
        event = Event("split", army.hex, whom=Group(armies=(army.name,)), number=wanted)
        tell(turn, army.side, event, [parent])
    leader = turn.state.characters.get(part.leader)
    if leader and (leader.side, leader.hex, leader.guard) == (army.side, army.hex, ""):
        leader.follows = army.name
    elif part.leader:
        tell(turn, army.side, Event("leader absent", army.hex, name=part.leader), [army])
    return army


def merge(turn: Turn, army: Army, into: Army) -> None:
    into.troops = dict(Counter(into.troops) + Counter(army.troops))
    into.horse &= army.horse
    into.hidden &= army.hidden
    turn.moves.ahead[into.name] = max(turn.moves.ahead[into.name], turn.moves.ahead[army.name])
    haste = turn.effects.haste
    haste[into.name] = min(haste[into.name], haste[army.name])
    parts = [label for label, whole in turn.moves.merged.items() if whole == army.name]
    turn.moves.merged.update(dict.fromkeys([army.name, *parts], into.name))
    for one in turn.leaders(army):
        one.follows = into.name
    for one in turn.prisoners(army):
        one.guard = into.name
    turn.remove(army)
    for unit in turn.party([into]):
        unit.hidden &= into.hidden
    tell(turn, into.side, Event("merged", into.hex, whom=Group(armies=(into.name,))), [army])


def lose(turn: Turn, stack: list[Army], losses: int) -> None:
    """Share losses over a stack. An army that would have nothing left is destroyed."""
    by_army = shares({army.name: army.strength for army in stack}, losses)
    for army in stack:
        lost = by_army.get(army.name, 0)
        turn.fights.losses[army.name] += lost
        if lost == army.strength:
            prisoners.lose_guard(turn, army)
            turn.remove(army)
        else:
            _subtract(army, shares(army.troops, lost))
    turn.stale = True


def shares(sizes: dict[str, int], total: int) -> dict[str, int]:
    """Divide a total in proportion to the sizes, by the largest remainders."""
    whole = sum(sizes.values())
    parts = {name: total * size // whole for name, size in sizes.items()}
    by_remainder = sorted(sizes, key=lambda name: (-(total * sizes[name] % whole), name))
    for name in by_remainder[: total - sum(parts.values())]:
        parts[name] += 1
    return {name: part for name, part in parts.items() if part}


def _subtract(army: Army, troops: dict[str, int]) -> None:
    army.troops = dict(Counter(army.troops) - Counter(troops))
