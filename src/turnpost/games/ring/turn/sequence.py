"""A turn, from the sheets to the next reports."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass

from turnpost.games.contract import Sheet
from turnpost.games.ring.events import Event, Reason, Why
from turnpost.games.ring.meaning import Destroy, Escape, Meaning, Search, Seize, Unwear
from turnpost.games.ring.report import briefing
from turnpost.games.ring.rules import FELLOWSHIP, SARUMAN, SAURON, SIDES
from turnpost.games.ring.turn import upkeep, victory
from turnpost.games.ring.turn.combat import battles, duels, sieges
from turnpost.games.ring.turn.command import (
    actions,
    branches,
    carrying_over,
    classes,
    failures,
    interrupts,
    issuing,
    wormtongue,
)
from turnpost.games.ring.turn.forces import gollum, prisoners, ring
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.information import meetings, searches
from turnpost.games.ring.turn.knowledge import visibility
from turnpost.games.ring.turn.movement import flights, progress, segments
from turnpost.games.ring.turn.news import tell
from turnpost.games.ring.view import View


@dataclass
class Sequence:
    """Changes the turn's state. Raises `Unanswered` at an interrupt with no answer."""

    turn: Turn
    read: interrupts.Read
    answers: Mapping[str, Sheet]

    def play(self, sheets: Mapping[str, Sheet]) -> None:
        turn, state = self.turn, self.turn.state
        self._give_orders(sheets)
        self.move()
        battles.fight_out(turn, self.watch)
        turn.clock.battles_over = True
        failures.of_fighting(turn)
        actions.after_battles(turn)
        sieges.settle(turn, turn.fights.breaching)
        self.watch()

        # Nobody can move on what happens from here, so it is still news when next turn begins.
        stale = {name: len(side.facts) for name, side in state.sides.items()}
        turn.clock.too_late_for.add(Search)
        searches.search(turn)
        self.watch()
        turn.clock.too_late_for.add(Destroy)
        ring.destroy(turn, turn.intents.destroying)
        state.outcome = victory.judge(turn.rules, state)
        if not state.outcome:
            self._prepare_next_turn()
        failures.report(turn)
        meetings.report(turn)
        carrying_over.carry_over(turn)
        for name, side in state.sides.items():
            del side.facts[: stale[name]]
        upkeep.close_turn(turn)

    def watch(self) -> None:
        """Update what each side sees, and act on its orders, until nothing more changes."""
        turn = self.turn
        while True:
            classes.enlist(turn)
            sieges.note_sieges(turn)
            prisoners.identify(turn)
            visibility.look(turn)
            ring.note_whereabouts(turn)
            wormtongue.banish(turn)
            changed = branches.fire(turn)
            changed |= actions.try_all(turn)
            visibility.look(turn)
            changed |= progress.advance(turn)
            if changed or turn.stale:
                continue
            if not self.interrupt():
                return

    def interrupt(self) -> bool:
        return interrupts.answer(self.turn, self.answers, self.read)

    def duel(self) -> None:
        duels.fight_out(self.turn, self.watch)

    def _give_orders(self, sheets: Mapping[str, Sheet]) -> None:
        turn = self.turn
        views = {side: briefing.brief(turn.rules, turn.state, side) for side in SIDES}
        upkeep.open_turn(turn)
        orders = {}
        for side in (FELLOWSHIP, SARUMAN, SAURON):
            orders[side] = self._in_force(views[side], sheets.get(side, Sheet()))
            issuing.mind_battle(turn, side, orders[side])
        issuing.issue(turn, orders)

    def _in_force(self, view: View, sheet: Sheet) -> list[Meaning]:
        """The side is told of each order that its allowance does not wholly cover."""
        turn, tables = self.turn, self.turn.rules.tables
        limits: list[tuple[int, Reason]] = []
        if sum(order.cost for order in sheet.orders) > view.allowance:
            limits.append((tables.allowance, "beyond the allowance"))
        if view.side == SAURON and turn.effects.mind_battle:
            limits.append((tables.mind_battle_allowance, "points lost"))
        orders = self.read(view, sheet, sys.maxsize if limits else tables.allowance)
        for allowance, reason in limits:
            whole, orders = orders, self.read(view, sheet, allowance)
            for lost in (order for order in whole if order not in orders):
                tell(turn, view.side, Event("not done", orders=(lost,), why=Why(reason)))
        return orders

    def move(self) -> None:
        turn = self.turn
        self.watch()
        self._start_fleeing()
        self.duel()
        for _ in range(segments.SEGMENTS):
            if segments.segment(turn):
                self._encounter()
                self._start_fleeing()
        turn.clock.moving_over = True
        while flights.fly(turn):
            self._encounter()
        turn.clock.flying_over = True

    def _start_fleeing(self) -> None:
        while segments.head_start(self.turn):
            self._encounter()

    def _encounter(self) -> None:
        self.watch()
        self.duel()

    def _prepare_next_turn(self) -> None:
        turn, intents = self.turn, self.turn.intents
        upkeep.recover(turn, turn.fights.fought)
        turn.clock.too_late_for |= {Escape, Unwear}
        prisoners.escapes(turn, intents.escaping)
        gollum.move_alone(turn)
        ring.wear_on(turn, intents.unwearing)
        ring.seizures(turn, intents.seizing, self.watch)
        turn.clock.too_late_for.add(Seize)
        self.watch()
        gollum.choose_master(turn)
        upkeep.deal(turn, intents.rumors)
