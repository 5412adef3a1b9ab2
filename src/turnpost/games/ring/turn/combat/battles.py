"""Battles between armies, once movement is over."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from turnpost.games.contract import GM
from turnpost.games.ring import battle_table, ratings
from turnpost.games.ring.events import Event
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.state import Army, Character
from turnpost.games.ring.turn import hostility
from turnpost.games.ring.turn.combat import unfought
from turnpost.games.ring.turn.combat.retreats import break_off, remaining
from turnpost.games.ring.turn.forces import armies, leaders, nations
from turnpost.games.ring.turn.hostility import strength
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge import visibility
from turnpost.games.ring.turn.news import announce, group, record, witness
from turnpost.games.ring.turn.position import Position


class Battle(NamedTuple):
    hex: Hex
    attackers: list[Army]
    defenders: list[Army]
    mutual: bool = False  # the defenders attack too, and so leave any walls

    @property
    def key(self) -> tuple[str, ...]:
        return self.hex, *sorted((self.attackers[0].side, self.defenders[0].side))


@dataclass
class _Toll:
    """Who has fought in a battle so far, and what each side has lost."""

    attacker: str
    armies: dict[Army, None] = field(default_factory=dict)
    losses: Counter[str] = field(default_factory=Counter)


def fight_out(turn: Turn, watch: Callable[[], None]) -> None:
    """`watch` lets every side react: when a battle begins, and after each round."""
    begun: dict[tuple[str, ...], Battle] = {}
    rounds: Counter[Hex] = Counter()
    tolls: dict[tuple[str, ...], _Toll] = {}
    leaders.rejoin(turn)
    visibility.look(turn)
    while battles := [b for b in _battles(turn) if rounds[b.hex] < turn.rules.tables.battle_rounds]:
        fresh = [battle for battle in battles if battle.key not in begun]
        for battle in fresh:
            begun[battle.key] = battle
            _begin(turn, battle)
        if not fresh:
            # Where three sides meet, all strike before any loss is taken.
            results = [_losses(turn, battle, rounds[battle.hex] + 1) for battle in battles]
            for battle, losses in zip(battles, results, strict=True):
                toll = tolls.setdefault(battle.key, _Toll(battle.attackers[0].side))
                _round(turn, battle, rounds[battle.hex] + 1, toll, *losses)
            rounds.update({battle.hex for battle in battles})
            watch()
            for battle in battles:
                _break_off(turn, battle)
        watch()
    for hex, attackers, defenders, _ in begun.values():
        still = [remaining(turn, hex, stack) for stack in (attackers, defenders)]
        if all(still) and rounds[hex] < turn.rules.tables.battle_rounds:
            unfought.tell_why_ceased(turn, *still)
    for (hex, *_), toll in tolls.items():
        _sum_up(turn, hex, toll)


def _battles(turn: Turn) -> list[Battle]:
    """A side attacks one enemy in a hex: the citadel's holder, or else the strongest."""
    battles: dict[tuple[str, ...], Battle] = {}
    for hex in sorted({army.hex for army in turn.state.armies.values()}):
        if len({unit.side for unit in turn.at[hex]}) < 2:
            continue
        stacks = hostility.stacks(turn, hex)
        for side in sorted(stacks, key=lambda side: _rank(turn, stacks[side]), reverse=True):
            foes = sorted(
                (stack for other, stack in stacks.items() if other != side),
                key=lambda stack: (turn.sheltered(stack[0]), _rank(turn, stack)),
            )
            for theirs in reversed(foes):
                if ours := [army for army in stacks[side] if hostility.targets(turn, army, theirs)]:
                    battle = Battle(hex, ours, theirs)
                    if battle.key in battles:
                        battle = Battle(hex, theirs, stacks[side], mutual=True)
                    battles[battle.key] = battle
                    break
    return list(battles.values())


def _rank(turn: Position, stack: list[Army]) -> tuple[int, int]:
    return strength(stack), turn.dice.number(f"might/{stack[0].hex}/{stack[0].side}")


def _begin(turn: Position, battle: Battle) -> None:
    _, attackers, defenders, mutual = battle
    event = Event("met in battle" if mutual else "attacked")
    announce(turn, event, attackers, defenders, fact="attack")
    witness(turn, "battle", attackers, defenders)
    witness(turn, "battle", defenders, attackers)
    nations.mobilize_attacked(turn, defenders)
    if mutual:
        witness(turn, "attack", defenders, attackers)
        nations.mobilize_attacked(turn, attackers)


def _losses(turn: Turn, battle: Battle, round: int) -> tuple[int, int]:
    hex, attackers, defenders, mutual = battle
    walls = 1
    if turn.sheltered(defenders[0]) and not mutual:
        walls = turn.state.citadels[turn.citadel(hex)].defence
        if strength(attackers) >= strength(defenders):
            turn.fights.breaching[hex] = attackers[0].side
    roll = turn.dice.roll(f"battle/{hex}/{round}/{attackers[0].side}/{defenders[0].side}")
    roll += _morale_bonus(turn, attackers) - _morale_bonus(turn, defenders)
    ours, theirs = strength(attackers), strength(defenders)
    return battle_table.losses(turn.rules.tables, ours, theirs, walls, roll)


def _morale_bonus(turn: Turn, stack: list[Army]) -> int:
    """The best leader's morale, unless an Orc leads Orcs: then his own, changed by a die (9.0)."""
    morales, rolled = [0], []
    troops = sum((Counter(army.troops) for army in stack), Counter[str]())
    for army in stack:
        orcs = turn.rules.peoples[ratings.primary(army.troops)].race == "Orc"
        for leader in turn.leaders(army):
            if orcs and ratings.race(turn.rules, leader) == "Orc":
                rolled.append(_morale(turn, leader) + turn.dice.roll(f"whim/{leader.name}") - 3)
            else:
                morales.append(_morale(turn, leader))
    return max(rolled or morales) + turn.effects.valour[stack[0].side, ratings.primary(troops)]


def _morale(turn: Position, leader: Character) -> int:
    banners = sum(item.morale for item in ratings.gear(turn.rules, leader))
    return ratings.rating(turn.rules, leader).morale + banners


def _round(turn: Turn, battle: Battle, round: int, toll: _Toll, lost: int, slain: int) -> None:
    hex, attackers, defenders, _ = battle
    ours, theirs = remaining(turn, hex, attackers), remaining(turn, hex, defenders)
    if not ours or not theirs:
        return
    lost, slain = min(lost, strength(ours)), min(slain, strength(theirs))
    announce(turn, Event("round", number=round, losses=(lost, slain)), ours, theirs)
    for victors, beaten, losses in ((ours, theirs, slain), (theirs, ours, lost)):
        turn.fights.fought.update(unit.name for unit in turn.party(list(beaten)))
        toll.armies.update(dict.fromkeys(beaten))
        toll.losses[beaten[0].side] += losses
        if losses == strength(beaten):
            announce(turn, Event("destroyed"), victors, beaten, fact="kill")
            visibility.forget_destroyed(turn, victors[0].side, beaten)
    hostility.engage(turn, ours, theirs)
    hostility.engage(turn, theirs, ours)
    armies.lose(turn, ours, lost)
    armies.lose(turn, theirs, slain)


def _sum_up(turn: Position, hex: Hex, toll: _Toll) -> None:
    """The whole battle in one event, for the GM."""
    sides = sorted(toll.losses, key=lambda side: side != toll.attacker)
    stacks = [[army for army in toll.armies if army.side == side] for side in sides]
    if len(stacks) == 2:
        who, whom = (group(turn, GM, stack) for stack in stacks)
        losses = tuple(toll.losses[side] for side in sides)
        left = tuple(sum(a.strength for a in stack if turn.state.unit(a.name)) for stack in stacks)
        record(turn, Event("battle", hex, who=who, whom=whom, losses=losses, left=left), GM)


def _break_off(turn: Turn, battle: Battle) -> None:
    hex, attackers, defenders, _ = battle
    break_off(turn, hex, attackers, defenders)
    for victors, beaten in ((attackers, defenders), (defenders, attackers)):
        if (left := remaining(turn, hex, victors)) and not remaining(turn, hex, beaten):
            witness(turn, "win", left, beaten)
