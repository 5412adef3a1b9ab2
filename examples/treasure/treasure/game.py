"""A whole game in one file, with secrets, prices, an interrupt, rulings and a bot."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import ClassVar

from msgspec import Struct, structs

from turnpost.errors import TurnpostError
from turnpost.games.contract import (
    GM,
    Amendment,
    Data,
    Order,
    Paused,
    Phase,
    Prompt,
    Resolved,
    Sheet,
)
from turnpost.games.dice import Dice

HERE = Path(__file__).parent
Holes = dict[str, list[int]]


class State(Struct, frozen=True):
    turn: int
    chest: int
    holes: Holes


class View(Struct, frozen=True):
    seat: str
    turn: int
    holes: Holes  # a crew knows only its own
    chest: int | None = None
    seen_at: int | None = None  # in a prompt, where the other crew was seen


class Treasure:
    title: ClassVar[str] = "Treasure"
    seats: ClassVar[tuple[str, ...]] = ("red", "blue")
    secret: ClassVar[bool] = True
    templates: ClassVar[Path] = HERE / "templates"
    state_type = State
    view_type = View

    def __init__(self, data: Data) -> None:
        self.island = tomllib.loads(data["island.toml"])
        self.plots = range(1, self.island["plots"] + 1)

    @staticmethod
    def shipped_data() -> Data:
        return {"island.toml": (HERE / "island.toml").read_text(encoding="utf-8")}

    def start(self, dice: Dice) -> State:
        chest = dice.choose("chest", self.plots[self.island["beach"] :])
        return State(1, chest, {seat: [] for seat in self.seats})

    def phase(self, state: State) -> Phase:
        finders = tuple(seat for seat in self.seats if state.chest in state.holes[seat])
        if len(finders) == 1:
            outcome = f"{finders[0].title()} has found the chest and wins."
            return Phase("The end", (), outcome=outcome, winners=finders, victory="chest")
        if finders:
            return Phase("The end", (), outcome="The crews share the chest.", victory="shared")
        return Phase(f"Day {state.turn}", self.seats)

    def view(self, state: State, seat: str) -> View:
        if seat == GM:
            return View(seat, state.turn, state.holes, state.chest)
        return View(seat, state.turn, {seat: state.holes[seat]})

    def blank_view(self, seat: str) -> View:
        return View(seat, 1, {seat: []})

    def read_orders(self, view: View, text: str, sheet: Sheet) -> Amendment:
        allowance = self.island["prices"]["dig"] if view.seen_at else self.island["allowance"]
        orders, read, ignored = list(sheet.orders), [], []
        for line in filter(None, map(str.strip, text.splitlines())):
            order = self._read(line)
            if order is None:
                ignored.append(line)
                continue
            if order.status == "ok" and all(order.meaning != old.meaning for old in orders):
                if sum(old.cost for old in orders) + order.cost <= allowance:
                    orders.append(order)
                else:
                    order = Order(line, status="refused", message="You have too few points left.")
            read.append(order)
        sheet = Sheet(tuple(orders), sum(order.cost for order in orders), allowance)
        return Amendment(sheet, tuple(read), ignored=tuple(ignored))

    def _read(self, line: str) -> Order | None:
        if line.upper().startswith("GM:"):
            reading = "This goes to the gamesmaster."
            return Order(line, cost=1, reading=reading, for_gm=True, meaning=line)
        verb, _, plot = line.lower().rstrip(".").partition(" ")
        if verb not in self.island["prices"]:
            return None
        if plot not in map(str, self.plots):
            return Order(line, status="refused", message=f"Name a plot, 1 to {self.plots[-1]}.")
        cost = self.island["prices"][verb]
        reading = f"Your crew will {verb} at plot {plot}."
        return Order(line, cost=cost, reading=reading, meaning=f"{verb} {plot}")

    def resolve(
        self, state: State, sheets: Mapping[str, Sheet], answers: Mapping[str, Sheet], dice: Dice
    ) -> Resolved[State] | Paused[View]:
        holes, prompts = {}, []
        for seat, other in (self.seats, self.seats[::-1]):
            seen = _plots(sheets, seat, "watch") & _plots(sheets, other, "dig")
            if seen and seat not in answers:
                view = structs.replace(self.view(state, seat), seen_at=min(seen))
                prompts.append(Prompt(seat, seat, view))
            dug = _plots(sheets, seat, "dig") | _plots(answers, seat, "dig")
            holes[seat] = sorted(dug.union(state.holes[seat]))
        if prompts:
            return Paused(tuple(prompts))
        return Resolved(State(state.turn + 1, state.chest, holes))

    def rule(self, state: State, text: str) -> State:
        moved = re.fullmatch(r"chest (\d+)\.?", text.lower())
        if not moved or int(moved[1]) not in self.plots:
            raise TurnpostError('The one edit is to move the chest, as in "RULE chest 12".')
        return structs.replace(state, chest=int(moved[1]))

    def pictures(self, view: View, sheet: Sheet | None = None) -> Mapping[str, str]:
        if sheet is not None:
            return {}
        dug = sorted({plot for plots in view.holes.values() for plot in plots})
        marks = "".join(f'<circle cx="{10 * plot}" cy="10" r="4"/>' for plot in dug)
        size = f'width="{10 * len(self.plots) + 10}" height="20"'
        return {"map": f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{marks}</svg>'}

    def bot(self, view: View, dice: Dice) -> str:
        inland = self.plots[self.island["beach"] :]
        plots = dice.shuffle(view.seat, set(inland).difference(view.holes[view.seat]))
        verbs = ["Dig"] if view.seen_at else ["Dig", *["Watch"] * 7]
        return "\n".join(f"{verb} {plot}" for verb, plot in zip(verbs, plots, strict=False))


def _plots(sheets: Mapping[str, Sheet], seat: str, verb: str) -> set[int]:
    meanings = (order.meaning.split() for order in sheets.get(seat, Sheet()).orders)
    return {int(words[1]) for words in meanings if words[0] == verb}
