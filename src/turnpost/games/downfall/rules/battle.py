"""The fighting, which Diplomacy's resolver decides once it is told each side's strength.

Rules 6, 9, 13, 23, 27, 31 and 32.
"""

from dataclasses import dataclass
from typing import cast

from turnpost.games.diplomacy.judging import results
from turnpost.games.diplomacy.judging.editions import EDITIONS
from turnpost.games.diplomacy.judging.forces import Force, Resolution, Ties
from turnpost.games.diplomacy.judging.resolver import resolve
from turnpost.games.downfall.cast import (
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
from turnpost.games.downfall.events import Reason, Why
from turnpost.games.downfall.order import Order
from turnpost.games.downfall.rules import ranger, ties
from turnpost.games.downfall.rules.turn import Advance, Move, aim
from turnpost.games.downfall.state import Figure, State

IRRESISTIBLE = 99


@dataclass(slots=True, eq=False)
class Band(Force):
    """Figures that fight as one. One that fills no space is `at` its own name."""

    figures: tuple[Figure, ...] = ()
    watch: bool = False  # it only defends: Galadriel, or the dispersed Rangers next door


class _Ties(Ties):
    def __init__(self, state: State) -> None:
        self.state = state

    def share(self, one: Force, other: Force) -> bool:
        assert isinstance(one, Band) and isinstance(other, Band)
        if _admitted(one, other) or _admitted(other, one):
            return True
        watched = one.watch or other.watch
        return all(self._mingle(a, b, watched) for a in one.figures for b in other.figures)

    def spare(self, one: Force, other: Force) -> bool:
        assert isinstance(one, Band) and isinstance(other, Band)
        pairs = ((a.power, b.power) for a in one.figures for b in other.figures)
        return any(ties.truce(self.state, *pair) for pair in pairs)

    def _mingle(self, one: Figure, other: Figure, watched: bool) -> bool:
        if GALADRIEL in (one.id, other.id):
            return not {one.power, other.power} & {*self.state.counsel[ELVES].foes}
        if one.power == other.power and (watched or EAGLES in (one.id, other.id)):
            return True
        return ties.stack(self.state, one, other)


def _admitted(dead: Band, other: Band) -> bool:
    """Gondor does not bar Minas Tirith to the Dead (rule 33)."""
    if not any(one.id == DEAD for one in dead.figures):
        return False
    there = all(MINAS_TIRITH in (band.at, band.to) for band in (dead, other))
    both_leave = dead.at == other.at and dead.to and other.to
    return there and not both_leave and all(one.power == GONDOR for one in other.figures)


def fight(move: Move) -> None:
    """Move the winners and dislodge the losers."""
    bands = _bands(move)
    of = {figure.id: band for band in bands if not band.watch for figure in band.figures}
    for figure, order in move.live("support"):
        of[figure.id].helps = of[order.other.id]
        if figure.kind == "piece":
            move.shown.add(figure.id)
    bonds = _Ties(move.state)
    done = resolve(bands, EDITIONS[move.realm.board.edition], bonds)
    for band in bands:
        for other in bands if band.to else ():
            if other is not band and not bonds.share(band, other) and _meets(band, other, done):
                fought = {figure.id for figure in (*band.figures, *other.figures)}
                move.fights.setdefault(band.to, set()).update(fought)
                move.shown |= fought
    _apply(move, bands, done)


def _meets(band: Band, other: Band, done: Resolution) -> bool:
    stays = not other.to or other in done.failed or other.to == band.at
    return other.to == band.to or (other.at == band.to and stays)


def _bands(move: Move) -> list[Band]:
    """Units that make the same move from the same space go as one."""
    state, bands = move.state, dict[object, Band]()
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
        going = bands.get((at, to))
        joins = to and (not going or all(ties.stack(state, figure, f) for f in going.figures))
        band = bands.setdefault((at, to) if joins else figure.id, Band(figure.power, at, to))
        if not band.figures:
            band.strength = band.defence = 0
        band.figures += (figure,)
        idle = figure.kind == "fleet" and figure.at in armies
        band.defence += 0 if idle else figure.strength
        band.strength += _strength(move, figure, order, idle)
        band.cover = max(band.cover, _cover(move, figure))
    return [*bands.values(), *filter(None, [_galadriel(move)]), *_rangers(move)]


def _strength(move: Move, figure: Figure, order: Order | None, stacked: bool) -> int:
    """In attack or in support."""
    if order is None:
        return 0 if stacked else figure.strength
    if stacked:  # a fleet counts again once it sails away from the army
        armies = (one for one in move.state.standing(figure.at) if one.kind == "army")
        return int(order.verb == "move" and all(move.heading(one) != order.to for one in armies))
    if figure.id == RANGERS and ranger.summons(move):
        return IRRESISTIBLE
    return 1 if figure.aboard or (figure.at, aim(order)) in move.realm.passes else figure.strength


def _cover(move: Move, figure: Figure) -> int:
    terrain, order = move.realm.terrain, move.orders.get(figure.id)
    if figure.at in terrain.havens:
        return int(figure.power == ELVES or figure.id == RANGERS)
    if figure.at == LAMEDON and move.state.dead_moves is None and figure.kind != "piece":
        return int(not order or order.verb != "move" or figure.id in move.barred)
    return int(figure.at in terrain.fortresses)


def _galadriel(move: Move) -> Band | None:
    state, lady = move.state, move.state.figures.get(GALADRIEL)
    if not lady or lady.captive or move.heading(lady) != lady.at:
        return None
    if any(unit.power in state.counsel[ELVES].foes for unit in state.standing(lady.at)):
        return None
    return Band(ELVES, lady.at, defence=2, cover=_cover(move, lady), figures=(lady,), watch=True)


def _rangers(move: Move) -> list[Band]:
    state, army = move.state, move.state.figures.get(RANGERS)
    if not army or not army.dispersed or army.dislodged or army.aboard:
        return []
    near = sorted(move.realm.land[army.at] & state.centres.keys())
    return [
        Band(army.power, at, figures=(army,), watch=True) for at in near if not state.standing(at)
    ]


def _apply(move: Move, bands: list[Band], done: Resolution) -> None:
    move.standoffs |= done.contested
    for band in bands:
        if why := done.failed.get(band):
            move.failed |= {figure.id: _failure(why) for figure in band.figures}
        elif band.to:
            helpers = (b for b in bands if b.helps is band and b.strength and b not in done.failed)
            beaten = (one for one in bands if one in done.dislodged and one.at == band.to)
            supporters = tuple(figure for one in helpers for figure in one.figures)
            losers = tuple(figure for one in beaten if not one.watch for figure in one.figures)
            attackers = tuple(sorted(band.figures, key=lambda one: (one.kind, -one.strength)))
            move.advances.append(Advance(attackers, band.to, supporters, losers))
    for advance in move.advances:
        for loser in advance.losers:
            loser.dislodged = True
        for unit in advance.attackers:
            if unit.id != EAGLES:
                unit.at, unit.aboard = advance.to, ""
    for unit in move.state.units():
        if unit.aboard:
            unit.at = move.state.figures[unit.aboard].at


def _failure(why: results.Why) -> Why:
    """Without the other force's place, which may be a piece's."""
    reason = cast(Reason, why.reason)  # only its convoys have reasons that Downfall lacks
    told = reason != "own-unit" and 0 < why.against < IRRESISTIBLE
    return Why(reason, why.strength, why.against) if told else Why(reason)
