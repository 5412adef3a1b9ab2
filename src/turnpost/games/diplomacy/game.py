"""Diplomacy, as the host sees it. `variants` makes a subclass for each board."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import ClassVar

from msgspec.structs import replace

from turnpost.errors import TurnpostError
from turnpost.games.contract import Amendment, Data, Phase, Resolved, Sheet
from turnpost.games.dice import Dice
from turnpost.games.diplomacy import close_up, game_flow, report, report_map, rulings
from turnpost.games.diplomacy.adjudicate import answer, question
from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.board_file import MAP_FILE
from turnpost.games.diplomacy.bot import Bot
from turnpost.games.diplomacy.judging import phases
from turnpost.games.diplomacy.judging.editions import EDITIONS
from turnpost.games.diplomacy.names import NameReader
from turnpost.games.diplomacy.order import notation
from turnpost.games.diplomacy.orders import work_budget
from turnpost.games.diplomacy.orders.amending import amend
from turnpost.games.diplomacy.orders.checker import UnitOrderChecker, orders_of
from turnpost.games.diplomacy.orders.letter import Letter
from turnpost.games.diplomacy.orders.reader import Reader
from turnpost.games.diplomacy.orders.standard_dialect import StandardDialect
from turnpost.games.diplomacy.state import State
from turnpost.games.diplomacy.view import View
from turnpost.games.extras import EDITION
from turnpost.resources import DOCS, TEMPLATES


class Diplomacy:
    title: ClassVar[str]
    seats: ClassVar[tuple[str, ...]]
    secret: ClassVar[bool] = False
    templates: ClassVar[Path] = TEMPLATES / "diplomacy"
    state_type = State
    view_type = View

    lacks = ("dice",)
    rulebook = (DOCS / "diplomacy.md",)
    edits = rulings.FORMS
    editions = tuple(EDITIONS)
    quiet_years = game_flow.QUIET_YEARS
    most_years = game_flow.MOST_YEARS

    def __init__(self, data: Data) -> None:
        self.board = Board(data)
        self.edition = data.get(EDITION, self.board.edition)
        self.initials = {power.letter.lower(): seat for seat, power in self.board.powers.items()}
        self.reader = Reader(self.board)
        self.names = NameReader(self.reader)

    def start(self, dice: Dice) -> State:
        return State(phases.opening(self.board), self.edition, self.board.first_year - 1)

    def phase(self, state: State) -> Phase:
        return game_flow.phase(self.board, state)

    def view(self, state: State, seat: str) -> View:
        return report.view(self.board, state, seat)

    def blank_view(self, seat: str) -> View:
        return View(seat)

    def read_orders(self, view: View, text: str, sheet: Sheet) -> Amendment:
        position, edition = (view.state.position, view.state.edition) if view.state else (None, "")
        checker = UnitOrderChecker(self.board, position, view.seat, edition)
        dialect = StandardDialect(
            self.reader.counting(work_budget.Work(work_budget.READING)), checker
        )
        return amend(sheet, orders_of(sheet), Letter(dialect, text), checker)

    def resolve(
        self, state: State, sheets: Mapping[str, Sheet], answers: Mapping[str, Sheet], dice: Dice
    ) -> Resolved[State]:
        given = [(seat, o) for seat in sorted(sheets) for o in orders_of(sheets[seat])]
        return Resolved(game_flow.advance(self.board, state, given))

    def rule(self, state: State, text: str) -> State:
        return rulings.rule(self.names, state, text)

    def facts(self, state: State) -> State:
        """For `verify`, since rulings that were stored as sentences replay as data."""
        return replace(state, rulings=[], edits=[])

    def pictures(self, view: View, sheet: Sheet | None = None) -> Mapping[str, str]:
        if view.state and sheet is None and MAP_FILE in self.board.data:
            return {"map": report_map.draw(self.board, view.state)}
        return {}

    def close_up(self, view: View, place: str) -> str:
        if not (whole := self.pictures(view).get("map")):
            raise TurnpostError(f"{self.title} has no map.")
        return close_up.of(self.board, whole, place)

    def bot(self, view: View, dice: Dice) -> str:
        orders = self._bot.orders(view.state.position, view.seat, dice) if view.state else []
        return "\n".join(map(notation, orders))

    def adjudicate(self, line: str) -> str:
        """One line of `turnpost adjudicate`."""
        return answer.write(self.board, question.read(self.reader, self.names, line))

    @cached_property
    def _bot(self) -> Bot:
        return Bot(self.board)
