"""Who attacks whom: the same for characters and for armies (8.1)."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from turnpost.games.ring import provisos
from turnpost.games.ring.events import Why
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.meaning import Attack, Guard, Hold, Move, Pick, Pursue, Spare
from turnpost.games.ring.state import Army, Character, Unit, captive
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge import conditions, spotting, visibility
from turnpost.games.ring.turn.knowledge.side_knowledge import Knower
from turnpost.games.ring.turn.position import Position
from turnpost.games.ring.turn.tasks import Job, Precedence

U = TypeVar("U", bound=Unit)


def strangers(turn: Position, unit: U) -> list[U]:
    """Those of its own form in its hex that it can see, and that another side has in its power."""
    alike = (other for other in turn.at[unit.hex] if isinstance(other, type(unit)))
    return [other for other in alike if not other.hidden and turn.state.master(other) != unit.side]


def strength(stack: list[Army]) -> int:
    return sum(army.strength for army in stack)


def stacks(turn: Position, hex: Hex) -> dict[str, list[Army]]:
    """The armies of a hex that are not hidden, by side."""
    found: dict[str, list[Army]] = {}
    for army in sorted(turn.armies(hex), key=lambda army: army.name):
        if not army.hidden:
            found.setdefault(army.side, []).append(army)
    return found


def opponents(turn: Position, unit: Unit) -> list[Unit]:
    """The strangers, and for a character any other side's lone guard."""
    if isinstance(unit, Army):
        return [*strangers(turn, unit)]
    guards = (army for army in lone_guards(turn, unit.hex) if army.side != unit.side)
    return [*strangers(turn, unit), *guards]


def lone_guards(turn: Position, hex: Hex) -> list[Army]:
    """One strength point with prisoners, which characters may fight as one of themselves."""
    lone = (army for army in turn.armies(hex) if army.strength == 1 and not army.hidden)
    return [army for army in lone if turn.prisoners(army)]


def targets(turn: Turn, unit: Unit, others: Sequence[U]) -> list[U]:
    """Which of these the unit's orders have it attack."""
    job = turn.job_of(unit)
    if job is None or not others:
        return []
    job = job.guide or job
    wanted = sent_against(turn, job, unit, not_spared(turn, job, unit, others))
    return [] if not wanted or restraint(turn, job, unit) else wanted


def sent_against(turn: Turn, job: Job, unit: Unit, others: Sequence[U]) -> list[U]:
    """Those whom its job has it attack, if nothing holds it back."""
    if isinstance(job.step, Guard) and isinstance(unit, Army):  # it neither sallies nor assaults
        others = [o for o in others if not (turn.sheltered(unit) or turn.sheltered(o))]
    if isinstance(job.step, Pursue | Attack):
        knower = Knower(turn, job.side, job.names)
        if isinstance(job.step, Attack) and not _called_for(knower, job, job.step):
            return []
        if job.hex in job.lookalikes and job.hex != job.trail:
            return []
        quarry, wearing = _quarry(job.step), turn.state.wearing
        return [o for o in others if knower.matches(quarry, o) or (job.after_wearer and wearing(o))]
    if unit.mode != "march":
        return list(others) if unit.mode == "fly" and unit.name in turn.moves.flown else []
    under_way = isinstance(job.step, Move) and bool(job.route)
    if isinstance(unit, Army) and turn.sheltered(unit) and not under_way:
        return []  # it has marched in to defend the citadel
    return [other for other in others if _in_the_way(job, unit, other) or not under_way]


def restraint(turn: Turn, job: Job, unit: Unit) -> Why | None:
    """Why it may attack nobody. An order to attack overrides a lower-ranking "never attack"."""
    if isinstance(unit, Character) and turn.rules.characters[unit.name].peaceful:
        return Why("peaceful", unit.name)
    explicit = job.order if isinstance(job.step, Pursue | Attack) else None
    proviso, source = turn.orders.provisos.get(unit.name, (None, None))
    if turn.orders.forbid(unit, "attack", explicit or source):
        return Why("forbidden")
    own = provisos.on_attacks(job.order.meaning)
    if own and job.route == [] and job.plan[1:2] == (Hold(),):
        proviso = own  # "march there, and attack if": arriving is no attack
    elif source and job.order.rank > source.rank:
        proviso = None if own or job.order.rank[0] == Precedence.SPECIAL else proviso
    if proviso is None:
        return None
    if turn.stale:  # an overrun comes before anyone has looked about
        visibility.look(turn)
        turn.stale = True
    holds = conditions.judge(Knower(turn, job.side, job.names), proviso).true
    return None if holds else Why("proviso")


def _in_the_way(job: Job, unit: Unit, other: Unit) -> bool:
    """A march that is only setting out attacks nobody who was already in its hex."""
    return unit.moved or other.moved or job.resumed


def has_foes(turn: Turn, job: Job) -> bool:
    """Whether there is anyone in its hex that the force both would and could fight."""
    first = job.units[0]
    others = opponents(turn, first)
    if isinstance(first, Character):
        if turn.fights.rounds[job.hex] >= turn.rules.tables.duel_rounds and not job.engaged:
            return False
        others = [other for other in others if not turn.sheltered(other)]
        # A prisoner is fought for only through its captors, and a wearer not by everyone.
        ours = [unit for unit in turn.party(job.units) if not captive(unit)]
        free = (other for other in others if not captive(other))
        within_reach = {o.side for o in free if any(can_strike(turn, unit, o) for unit in ours)}
        others = [other for other in others if turn.state.master(other) in within_reach]
    return any(targets(turn, unit, others) for unit in job.units)


def can_strike(turn: Position, unit: Unit, foe: Unit) -> bool:
    if not turn.state.wearing(foe):
        return True
    race = spotting.apparent_race(turn, unit) if isinstance(unit, Character) else ""
    return race in ("Nazgul", "Wizard")


def engage(turn: Turn, units: Sequence[Unit], foes: Sequence[Unit]) -> None:
    """Note who has fought what it was sent against."""
    for unit in units:
        job = turn.job_of(unit)
        if job and isinstance(job.step, Pursue | Attack) and (quarry := targets(turn, unit, foes)):
            job.engaged, job.trail = True, job.hex
            turn.fights.quarries[unit.name] = quarry


def keep_after(turn: Turn, bearer: Character) -> None:
    """Whoever is after him in his hex as he puts on the Ring is not deceived by it."""
    for one in turn.characters(bearer.hex):
        job = turn.job_of(one)
        if job and bearer in strangers(turn, one) and sent_against(turn, job, one, [bearer]):
            job.after_wearer = True


def not_spared(turn: Turn, job: Job, unit: Unit, others: Sequence[U]) -> Sequence[U]:
    """An order to attack overrides a policy of sparing, if it is of higher rank."""
    others = [other for other in others if not has_safe_conduct(turn, job, other)]
    for policy, order in turn.orders.policies_of(unit):
        overridden = isinstance(job.step, Pursue | Attack) and job.order.rank > order.rank
        if isinstance(policy, Spare) and not overridden:
            knower = Knower(turn, job.side, job.names)
            others = [other for other in others if not knower.matches(policy.quarry, other)]
    return others


def has_safe_conduct(turn: Turn, job: Job, other: Unit) -> bool:
    """Only a later turn's order to attack or pursue goes back on a release."""
    if not isinstance(other, Character) or other.released_by != job.side:
        return False
    sent = type(job.step) in (Attack, Pursue) and job.order.rank[0] >= Precedence.CONDITIONAL
    return not sent or other.name in turn.fights.released


def _quarry(step: Pursue | Attack) -> Pick:
    """Where it was first reported no longer matters, nor whether a guard counts as an army."""
    pick = step.quarry if isinstance(step, Pursue) else step.target or Pick(whose="enemy")
    return replace(pick, form="any", area=None if isinstance(step, Pursue) else pick.area)


def _called_for(knower: Knower, job: Job, attack: Attack) -> bool:
    """An attack on a condition is kept up only while that holds."""
    if attack.area and job.hex not in knower.hexes(attack.area):
        return False
    if not job.cause or isinstance(attack, Guard):
        return True
    return conditions.judge(knower, job.cause).true is not False
