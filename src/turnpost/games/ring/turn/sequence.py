"""A turn, from the sheets to the next reports."""

from collections.abc import Mapping

from turnpost.games.contract import Sheet
from turnpost.games.dice import Dice
from turnpost.games.ring.report import briefing
from turnpost.games.ring.rules import FELLOWSHIP, SARUMAN, SAURON, SIDES, Rules
from turnpost.games.ring.state import State
from turnpost.games.ring.turn import upkeep, victory
from turnpost.games.ring.turn.combat import battles, duels, sieges
from turnpost.games.ring.turn.command import (
    accounts,
    branches,
    errands,
    interrupts,
    issuing,
    standing,
)
from turnpost.games.ring.turn.forces import gollum, nations, prisoners, ring
from turnpost.games.ring.turn.intelligence import lookout, searches
from turnpost.games.ring.turn.movement import flights, progress, segments
from turnpost.games.ring.turn.world import Turn


class Sequence:
    """Changes the state that it is given. Raises `Unanswered` at an interrupt with no answer."""

    def __init__(
        self,
        rules: Rules,
        state: State,
        dice: Dice,
        read: interrupts.Read,
        answers: Mapping[str, Sheet],
    ) -> None:
        self.turn = Turn(rules, state, dice)
        self.read, self.answers = read, answers

    def play(self, sheets: Mapping[str, Sheet]) -> None:
        turn, state = self.turn, self.turn.state
        self._give_orders(sheets)
        self._move()
        battles.fight_out(turn, self.watch)
        turn.battles_over = True
        sieges.settle(turn)
        self.watch()

        # Nobody can move on what happens from here, so it is still news when next turn begins.
        stale = {name: len(side.facts) for name, side in state.sides.items()}
        searches.search(turn)
        self.watch()
        ring.cast_into_the_fire(turn)
        state.outcome = victory.judge(turn.rules, state)
        if not state.outcome:
            self._make_ready()
        accounts.render(turn)
        standing.carry_over(turn)
        for name, side in state.sides.items():
            del side.facts[: stale[name]]
        upkeep.close_turn(turn)

    def watch(self) -> None:
        """One instant: everyone looks about and acts on what they see, until all is still."""
        turn = self.turn
        while True:
            sieges.man_the_walls(turn)
            prisoners.identify(turn)
            lookout.look(turn)
            ring.notice(turn)
            nations.clear_the_hall(turn)
            stirred = branches.fire(turn)
            stirred |= errands.run(turn)
            lookout.look(turn)
            stirred |= progress.advance(turn)
            if stirred or turn.stale:
                continue
            if not interrupts.answer(turn, self.answers, self.read):
                return

    def _give_orders(self, sheets: Mapping[str, Sheet]) -> None:
        turn, tables = self.turn, self.turn.rules.tables
        views = {side: briefing.brief(turn.rules, turn.state, side) for side in SIDES}
        upkeep.open_turn(turn)
        orders = {}
        for side in (FELLOWSHIP, SARUMAN, SAURON):
            cut = side == SAURON and turn.spells.mind_battle
            allowance = tables.mind_battle_allowance if cut else tables.allowance
            orders[side] = self.read(views[side], sheets.get(side, Sheet()), allowance)
            issuing.mind_battle(turn, side, orders[side])
        issuing.issue(turn, orders)

    def _move(self) -> None:
        turn = self.turn
        self.watch()
        self._take_flight()
        duels.fight_out(turn, self.watch)
        for _ in range(segments.SEGMENTS):
            if segments.segment(turn):
                self._encounter()
                self._take_flight()
        turn.late = True
        while flights.fly(turn):
            self._encounter()
        turn.landed = True

    def _take_flight(self) -> None:
        while segments.head_start(self.turn):
            self._encounter()

    def _encounter(self) -> None:
        self.watch()
        duels.fight_out(self.turn, self.watch)

    def _make_ready(self) -> None:
        turn = self.turn
        upkeep.recover(turn)
        prisoners.escapes(turn)
        gollum.creep(turn)
        ring.ring_phase(turn, self.watch)
        self.watch()
        gollum.choose_master(turn)
        upkeep.deal(turn)
