"""The fighting, which Diplomacy's resolver decides once it is told each side's strength.

Rules 6, 9, 13, 23, 27, 31 and 32.
"""

from dataclasses import dataclass
from typing import cast

from turnpost.games.diplomacy.judging.editions import EDITIONS
from turnpost.games.diplomacy.judging.forces import Force, Relations, Resolution
from turnpost.games.diplomacy.judging.resolver import resolve
from turnpost.games.diplomacy.judging.results import Why as ForceFailure
from turnpost.games.downfall.events import Reason, Why
from turnpost.games.downfall.ids import (
    DEAD,
    EAGLES,
    ELVES,
    GALADRIEL,
    GONDOR,
    LAMEDON,
    MINAS_TIRITH,
    PIECES,
    RANGERS,
)
from turnpost.games.downfall.order import FigureOrder
from turnpost.games.downfall.rules import ranger, relations
from turnpost.games.downfall.rules.turn import Advance, Move, aim
from turnpost.games.downfall.state import Figure, State

IRRESISTIBLE = 99


@dataclass(slots=True, eq=False)
class Group(Force):
    """Figures that fight as one. One that fills no space is `at` its own name."""

    figures: tuple[Figure, ...] = ()
    watch: bool = False  # it only defends: Galadriel, or the dispersed Rangers next door


class _Relations(Relations):
    def __init__(self, state: State) -> None:
        self.state = state

    def share(self, one: Force, other: Force) -> bool:
        assert isinstance(one, Group) and isinstance(other, Group)
        if _admitted(one, other) or _admitted(other, one):
            return True
        watched = one.watch or other.watch
        return all(self._mingle(a, b, watched) for a in one.figures for b in other.figures)

    def spare(self, one: Force, other: Force) -> bool:
        assert isinstance(one, Group) and isinstance(other, Group)
        pairs = ((a.power, b.power) for a in one.figures for b in other.figures)
        return any(relations.truce(self.state, *pair) for pair in pairs)

    def _mingle(self, one: Figure, other: Figure, watched: bool) -> bool:
        if GALADRIEL in (one.id, other.id):
            return not {one.power, other.power} & {*self.state.secrets[ELVES].foes}
        if one.power == other.power and (watched or EAGLES in (one.id, other.id)):
            return True
        return relations.stack(self.state, one, other)


def _admitted(dead: Group, other: Group) -> bool:
    """Gondor does not bar Minas Tirith to the Dead (rule 33)."""
    if not any(one.id == DEAD for one in dead.figures):
        return False
    there = all(MINAS_TIRITH in (group.at, group.to) for group in (dead, other))
    both_leave = dead.at == other.at and dead.to and other.to
    return there and not both_leave and all(one.power == GONDOR for one in other.figures)


def fight(move: Move) -> None:
    """Move the winners and dislodge the losers."""
    groups = _groups(move)
    of = {figure.id: group for group in groups if not group.watch for figure in group.figures}
    for figure, order in move.live("support"):
        of[figure.id].helps = of[order.other.id]
        if figure.kind == "piece":
            move.shown.add(figure.id)
    terms = _Relations(move.state)
    done = resolve(groups, EDITIONS[move.world.board.edition], terms)
    for group in groups:
        for other in groups if group.to else ():
            if other is not group and not terms.share(group, other) and _meets(group, other, done):
                fought = {figure.id for figure in (*group.figures, *other.figures)}
                move.fights.setdefault(group.to, set()).update(fought)
                move.shown |= fought
    _apply(move, groups, done)


def _meets(group: Group, other: Group, done: Resolution) -> bool:
    stays = not other.to or other in done.failed or other.to == group.at
    return other.to == group.to or (other.at == group.to and stays)


def _groups(move: Move) -> list[Group]:
    """Units that make the same move from the same space go as one."""
    state, groups = move.state, dict[object, Group]()
    live = {figure.id: order for figure, order in move.live("move", "support")}
    standing = state.standing()
    armies = {unit.at for unit in standing if unit.kind == "army"}
    placeless = [
        figure
        for figure in state.figures.values()
        if (order := live.get(figure.id))
        and (figure.aboard or figure.kind == "piece")
        and (figure.id not in PIECES or order.verb == "support")
    ]
    for figure in (*standing, *placeless):
        order = live.get(figure.id)
        at = figure.id if figure.aboard or figure.kind == "piece" else figure.at
        to = order.to if order and order.verb == "move" else ""
        going = groups.get((at, to))
        joins = to and (not going or all(relations.stack(state, figure, f) for f in going.figures))
        empty = Group(figure.power, at, to, strength=0, defence=0)
        group = groups.setdefault((at, to) if joins else figure.id, empty)
        group.figures += (figure,)
        idle = figure.kind == "fleet" and figure.at in armies
        group.defence += 0 if idle else figure.strength
        group.strength += _strength(move, figure, order, idle)
        group.cover = max(group.cover, _cover(move, figure))
    return [*groups.values(), *filter(None, [_galadriel(move)]), *_rangers(move)]


def _strength(move: Move, figure: Figure, order: FigureOrder | None, stacked: bool) -> int:
    """In attack or in support."""
    if order is None:
        return 0 if stacked else figure.strength
    if stacked:  # a fleet counts again once it sails away from the army
        armies = (one for one in move.state.standing(figure.at) if one.kind == "army")
        return int(order.verb == "move" and all(move.heading(one) != order.to for one in armies))
    if figure.id == RANGERS and ranger.summons(move):
        return IRRESISTIBLE
    return 1 if figure.aboard or (figure.at, aim(order)) in move.world.passes else figure.strength


def _cover(move: Move, figure: Figure) -> int:
    terrain, order = move.world.terrain, move.orders.get(figure.id)
    if figure.at in terrain.havens:
        return int(figure.power == ELVES or figure.id == RANGERS)
    if figure.at == LAMEDON and move.state.dead_moves is None and figure.kind != "piece":
        return int(not order or order.verb != "move" or figure.id in move.barred)
    return int(figure.at in terrain.fortresses)


def _galadriel(move: Move) -> Group | None:
    state, galadriel = move.state, move.state.figures.get(GALADRIEL)
    if not galadriel or galadriel.captive or move.heading(galadriel) != galadriel.at:
        return None
    if any(unit.power in state.secrets[ELVES].foes for unit in state.standing(galadriel.at)):
        return None
    return Group(
        ELVES,
        galadriel.at,
        defence=2,
        cover=_cover(move, galadriel),
        figures=(galadriel,),
        watch=True,
    )


def _rangers(move: Move) -> list[Group]:
    state, army = move.state, move.state.figures.get(RANGERS)
    if not army or not army.dispersed or army.dislodged or army.aboard:
        return []
    near = sorted(move.world.land[army.at] & state.centres.keys())
    return [
        Group(army.power, at, figures=(army,), watch=True) for at in near if not state.standing(at)
    ]


def _apply(move: Move, groups: list[Group], done: Resolution) -> None:
    move.standoffs |= done.contested
    for group in groups:
        if why := done.failed.get(group):
            move.failed |= {figure.id: _failure(why) for figure in group.figures}
        elif group.to:
            helpers = (
                b for b in groups if b.helps is group and b.strength and b not in done.failed
            )
            beaten = (one for one in groups if one in done.dislodged and one.at == group.to)
            supporters = tuple(figure for one in helpers for figure in one.figures)
            losers = tuple(figure for one in beaten if not one.watch for figure in one.figures)
            attackers = tuple(sorted(group.figures, key=lambda one: (one.kind, -one.strength)))
            move.advances.append(Advance(attackers, group.to, supporters, losers))
    for advance in move.advances:
        for loser in advance.losers:
            loser.dislodged = True
        for unit in advance.attackers:
            if unit.id != EAGLES:
                unit.at, unit.aboard = advance.to, ""
    for unit in move.state.units():
        if unit.aboard:
            unit.at = move.state.figures[unit.aboard].at


def _failure(why: ForceFailure) -> Why:
    """Without the other force's place, which may be a piece's."""
    reason = cast(Reason, why.reason)  # only its convoys have reasons that Downfall lacks
    told = reason != "own-unit" and 0 < why.against < IRRESISTIBLE
    return Why(reason, why.strength, why.against) if told else Why(reason)
