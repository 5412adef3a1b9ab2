"""Personal combat. All the fights on the board go round by round together."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple

from turnpost.games.contract import GM
from turnpost.games.ring import ratings
from turnpost.games.ring.events import Event
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.meaning import FightOrder
from turnpost.games.ring.rules import FELLOWSHIP
from turnpost.games.ring.state import Character, Unit
from turnpost.games.ring.turn import hostility
from turnpost.games.ring.turn.combat import casualties, unfought
from turnpost.games.ring.turn.combat.retreats import break_off, remaining
from turnpost.games.ring.turn.hostility import can_strike
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge.side_knowledge import Knower
from turnpost.games.ring.turn.news import announce, group, record, sides_of, witness
from turnpost.games.ring.turn.position import Position


class Fight(NamedTuple):
    hex: Hex
    attackers: list[Unit]
    defenders: list[Unit]

    @property
    def key(self) -> tuple[str, ...]:
        return self.hex, *sorted((self.attackers[0].side, self.defenders[0].side))


def fight_out(turn: Turn, watch: Callable[[], None]) -> None:
    """`watch` lets every side react: when a fight begins, and after each round."""
    begun: dict[tuple[str, ...], Fight] = {}
    hurt: defaultdict[tuple[str, ...], Counter[Unit]] = defaultdict(Counter)
    rounds: Counter[tuple[str, ...]] = Counter()
    while fights := _fights(turn):
        for key in sorted(hurt.keys() - {fight.key for fight in fights}):
            _tell_wounds(turn, begun[key], hurt.pop(key))
        fresh = [fight for fight in fights if fight.key not in begun]
        for fight in fresh:
            begun[fight.key] = fight
            _begin(turn, fight)
        if not fresh:
            busy: set[Unit] = set()
            for fight in _in_turn(turn, fights):
                hurt[fight.key].update(_round(turn, fight, busy))
                rounds[fight.key] += 1
            turn.fights.rounds.update({fight.hex for fight in fights})
        watch()
        for fight in () if fresh else fights:
            break_off(turn, *fight)
        if turn.stale:
            watch()
    for key, fight in begun.items():
        _tell_wounds(turn, fight, hurt[key])
        _end(turn, fight, rounds[key])
    if begun:
        watch()


def _fights(turn: Turn) -> list[Fight]:
    lairs = {servant.hex: servant for servant in turn.state.servants}
    fights: dict[tuple[str, ...], Fight] = {}
    for hex, here in sorted(turn.at.items()):
        mixed = len(here) > 1 and len({unit.side for unit in here}) > 1
        if not (mixed or hex in lairs) or turn.fights.rounds[hex] >= turn.rules.tables.duel_rounds:
            continue
        free = sorted((c for c in turn.characters(hex) if not c.guard), key=lambda c: c.name)
        found = _attacks(turn, hex, free) if mixed else []
        if hex in lairs:
            found.append(Fight(hex, [lairs[hex]], [c for c in free if _trespasses(c)]))
        for fight in found:
            if _pairs(turn, fight, set()):
                other = fights.setdefault(fight.key, fight)
                if other is not fight:  # each attacks the other, so all of both are in it
                    other.attackers.extend(u for u in fight.defenders if u not in other.attackers)
    return list(fights.values())


def _in_turn(turn: Turn, fights: list[Fight]) -> list[Fight]:
    """Where three sides meet, the dice say each round which two are at each other first."""
    if len({fight.hex for fight in fights}) == len(fights):
        return fights
    lots, rounds = turn.dice.number, turn.fights.rounds
    return sorted(fights, key=lambda f: lots(f"melee/{rounds[f.hex]}/{'/'.join(f.key)}"))


def _trespasses(one: Character) -> bool:
    return one.side == FELLOWSHIP and one.moved


def _attacks(turn: Turn, hex: Hex, free: list[Character]) -> list[Fight]:
    """An attack on anyone in a side's power is met by all of its characters, and any lone guard."""
    attackers: dict[tuple[str, str], list[Unit]] = {}
    opponents: dict[str, list[Unit]] = {}
    for one in free:
        if one.mode in ("hold", "scout", "flee", "ambush"):
            continue
        if one.side not in opponents:
            opponents[one.side] = hostility.opponents(turn, one)
        targets = hostility.targets(turn, one, opponents[one.side])
        for side in {turn.state.master(target) for target in targets}:
            attackers.setdefault((one.side, side), []).append(one)
    if not attackers:
        return []
    guards = hostility.lone_guards(turn, hex)
    exposed = [u for u in (*free, *guards) if not u.hidden and not turn.sheltered(u)]
    return [
        Fight(hex, ours, [unit for unit in exposed if unit.side == side])
        for (_, side), ours in sorted(attackers.items(), key=lambda entry: entry[0])
    ]


def _pairs(turn: Turn, fight: Fight, busy: set[Unit]) -> list[tuple[Unit, Unit]]:
    """The two lines, strongest against strongest. Those left over wait their turn."""
    defenders = _line(turn, [d for d in fight.defenders if _reachable(turn, d, fight.attackers)])
    pairs = []
    for attacker in _line(turn, fight.attackers):
        foe = next((d for d in defenders if d not in busy and can_strike(turn, attacker, d)), None)
        if foe and attacker not in busy:
            busy.update((attacker, foe))
            pairs.append((attacker, foe))
    return pairs


def _line(turn: Turn, units: list[Unit]) -> list[Unit]:
    """In the order that they fight. Whoever is to fight last stays out while any other stands."""
    places: Counter[str] = Counter()
    for unit in units:
        for policy, order in turn.orders.policies_of(unit):
            if isinstance(policy, FightOrder):
                knower = Knower(turn, unit.side, order.names)
                for pick, place in ((policy.first, -1), (policy.last, 1)):
                    for figure in knower.figures(pick) if pick else ():
                        places[figure.name] = max(place, places.get(figure.name, place))
                for place, name in enumerate(policy.line, -len(policy.line) - 1):
                    places[name] = places[name] or place
    front = [unit for unit in units if places[unit.name] < 1] or units
    rules = turn.rules
    return sorted(
        front, key=lambda u: (places[u.name], -ratings.combat(rules, u), u.wounds, u.name)
    )


def _reachable(turn: Position, unit: Unit, attackers: list[Unit]) -> bool:
    return any(can_strike(turn, attacker, unit) for attacker in attackers)


def _begin(turn: Turn, fight: Fight) -> None:
    _, attackers, defenders = fight
    announce(turn, Event("attacked"), attackers, defenders, fact="attack")
    if any(hostility.targets(turn, unit, attackers) for unit in defenders):
        witness(turn, "attack", defenders, attackers)
    witness(turn, "duel", attackers, defenders)
    witness(turn, "duel", defenders, attackers)


def _round(turn: Turn, fight: Fight, busy: set[Unit]) -> list[Unit]:
    """Returns the wounded."""
    hex, round = fight.hex, turn.fights.rounds[fight.hex]
    fight = Fight(hex, remaining(turn, hex, fight.attackers), remaining(turn, hex, fight.defenders))
    hostility.engage(turn, fight.attackers, fight.defenders)
    hostility.engage(turn, fight.defenders, fight.attackers)
    blows = []
    for number, pair in enumerate(_pairs(turn, fight, busy)):
        turn.fights.fought.update(unit.name for unit in pair)
        for unit, foe in (pair, pair[::-1]):
            roll = turn.dice.roll(f"duel/{hex}/{round}/{unit.side}/{foe.side}/{number}")
            if _wounds(turn, unit, foe, roll):
                blows.append((unit, foe))
    for unit, foe in blows:
        foe.wounds += 1
        witness(turn, "wound", [unit], [foe])
    beaten = [(unit, foe) for unit, foe in blows if casualties.beaten(turn, foe)]
    casualties.fall(turn, beaten)
    return [foe for _, foe in blows]


def _wounds(turn: Position, unit: Unit, foe: Unit, roll: int) -> bool:
    skill = ratings.combat(turn.rules, unit, foe)
    if not skill or not can_strike(turn, unit, foe):
        return False
    return roll == 6 or (roll > 1 and roll + skill - ratings.combat(turn.rules, foe, unit) >= 5)


def _end(turn: Turn, fight: Fight, rounds: int) -> None:
    hex, attackers, defenders = fight
    still = [remaining(turn, hex, units) for units in (attackers, defenders)]
    if all(still) and turn.fights.rounds[hex] >= turn.rules.tables.duel_rounds:
        announce(turn, Event("duel over", number=rounds), still[0], still[1])
    elif all(still):
        unfought.tell_why_ceased(turn, *still)
    for ours, theirs in ((attackers, defenders), (defenders, attackers)):
        if (left := remaining(turn, hex, ours)) and not remaining(turn, hex, theirs):
            witness(turn, "win", left)


def _tell_wounds(turn: Position, fight: Fight, hurt: Counter[Unit]) -> None:
    """Of all who live, captives too."""
    about = {*turn.units(), *turn.state.servants} if hurt else set()
    living = [unit for unit in hurt if unit in about]
    living.sort(key=lambda u: (u.side, -hurt[u], ratings.race(turn.rules, u), u.name))
    for unit in living:
        for seat in (*sides_of(*fight.attackers, *fight.defenders), GM):
            who = group(turn, seat, [unit])
            record(turn, Event("wounded", fight.hex, who=who, number=hurt[unit]), seat)
