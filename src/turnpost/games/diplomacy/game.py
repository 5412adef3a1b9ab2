"""Diplomacy, as the host sees it. `variants` makes a subclass for each board."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import ClassVar

from msgspec import json
from msgspec.structs import replace

from turnpost.errors import TurnpostError
from turnpost.games import extras
from turnpost.games.contract import Amendment, Data, Order, Phase, Resolved, Sheet
from turnpost.games.dice import Dice
from turnpost.games.diplomacy import (
    close_up,
    endings,
    game_flow,
    moving_in,
    report,
    report_map,
    rulings,
)
from turnpost.games.diplomacy.adjudicate import answer, question
from turnpost.games.diplomacy.ahead import due
from turnpost.games.diplomacy.ahead.sheet import amend
from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.board_file import MAP_FILE
from turnpost.games.diplomacy.bot import Bot
from turnpost.games.diplomacy.judging import phases
from turnpost.games.diplomacy.judging.editions import EDITIONS
from turnpost.games.diplomacy.judging.results import Given
from turnpost.games.diplomacy.name_reader import NameReader
from turnpost.games.diplomacy.order import notation
from turnpost.games.diplomacy.orders.checker import UnitOrderChecker, orders_of
from turnpost.games.diplomacy.orders.reader import Reader
from turnpost.games.diplomacy.position import Position
from turnpost.games.diplomacy.state import State
from turnpost.games.diplomacy.view import View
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
    options = (extras.VICTORY, extras.LAST_YEAR, extras.STALEMATE, extras.POSITION)

    def __init__(self, data: Data) -> None:
        self.board = Board(data)
        self.edition = data.get(extras.EDITION, self.board.edition)
        self.initials = {
            p.letter.lower(): seat for seat, p in self.board.powers.items() if p.letter
        }
        self.reader = Reader(self.board)
        self.names = NameReader(self.reader)
        self.board.victory = int(data.get(extras.VICTORY, self.board.victory))
        moved = data.get(extras.POSITION)
        self.moved_in = json.decode(moved, type=Position) if moved else None
        first_year = self.moved_in.when.year if self.moved_in else self.board.first_year
        self.limits = endings.limits(data, first_year)
        if {extras.VICTORY, extras.LAST_YEAR, extras.POSITION} & data.keys():
            endings.check(self.board, self.moved_in or phases.opening(self.board), self.limits)

    def start(self, dice: Dice) -> State:
        position = self.moved_in or phases.opening(self.board)
        return State(position, self.edition, self.limits.first_year - 1)

    def read_position(self, text: str) -> tuple[str, list[str]]:
        position, ignored = moving_in.read(self.names, text)
        return json.encode(position, order="sorted").decode(), ignored

    def phase(self, state: State) -> Phase:
        return game_flow.phase(self.board, state, self.limits)

    def survivors(self, state: State) -> tuple[str, ...]:
        return game_flow.survivors(self.board, state.position)

    def stalled(self, state: State) -> str:
        end = endings.reached(self.board, state, endings.Limits(self.limits.first_year))
        return end.outcome if end else ""

    def view(self, state: State, seat: str) -> View:
        return report.view(self.board, state, seat, self.limits)

    def public_view(self, state: State) -> View:
        return self.view(state, "")

    def standings(self, state: State) -> Mapping[str, int]:
        powers = self.board.powers.items()
        return {power.name: len(state.position.centres_of(seat)) for seat, power in powers}

    def blank_view(self, seat: str) -> View:
        return View(seat)

    def read_orders(self, view: View, text: str, sheet: Sheet) -> Amendment:
        return amend(self.reader, self._checker(view), text, sheet)

    def bring_forward(self, view: View, orders: Sequence[Order]) -> extras.Due:
        assert view.state
        return due.bring_forward(self._checker(view), view.state.position, orders)

    def play_on(self, state: State, sheets: Mapping[str, Sheet]) -> State:
        return game_flow.advance(self.board, state, _given(sheets), reported=False)

    def resolve(
        self, state: State, sheets: Mapping[str, Sheet], answers: Mapping[str, Sheet], dice: Dice
    ) -> Resolved[State]:
        return Resolved(game_flow.advance(self.board, state, _given(sheets)))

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

    def _checker(self, view: View) -> UnitOrderChecker:
        position, edition = (view.state.position, view.state.edition) if view.state else (None, "")
        return UnitOrderChecker(self.board, position, view.seat, edition)

    @cached_property
    def _bot(self) -> Bot:
        return Bot(self.board)


def _given(sheets: Mapping[str, Sheet]) -> Given:
    return [(seat, order) for seat in sorted(sheets) for order in orders_of(sheets[seat])]
