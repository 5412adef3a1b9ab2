"""Downfall, as the host sees it. There is a class for each number of players."""

from collections.abc import Mapping
from pathlib import Path
from typing import ClassVar

from msgspec.structs import replace

from turnpost.games.contract import Amendment, Data, Phase, Resolved, Sheet
from turnpost.games.datafiles import folder_data
from turnpost.games.dice import Dice
from turnpost.games.diplomacy import close_up
from turnpost.games.diplomacy.orders.amending import amend
from turnpost.games.diplomacy.orders.letter import READING, Letter, check_length
from turnpost.games.downfall import bot, game_flow, knowledge, picture, rulings, seats
from turnpost.games.downfall.ids import POWERS
from turnpost.games.downfall.orders import filled_in
from turnpost.games.downfall.orders.checker import FigureOrderChecker, orders_of
from turnpost.games.downfall.orders.dialect import DownfallDialect
from turnpost.games.downfall.orders.reader import Reader
from turnpost.games.downfall.state import State
from turnpost.games.downfall.view import View
from turnpost.games.downfall.world_map import WorldMap
from turnpost.games.work_budget import Effort
from turnpost.resources import DOCS, TEMPLATES

SHIPPED = Path(__file__).parent / "data"


class Downfall:
    title: ClassVar[str] = "Downfall II"
    seats: ClassVar[tuple[str, ...]] = seats.seats(8)
    secret: ClassVar[bool] = True
    templates: ClassVar[Path] = TEMPLATES / "downfall"
    state_type = State
    view_type = View

    lacks = ("dice after setup",)
    rulebook = (DOCS / "downfall.md",)
    edits = rulings.FORMS

    def __init__(self, data: Data) -> None:
        self.world = WorldMap(data)
        self.reader = Reader(self.world)
        self.seat_names = {seat: self.world.power(seat) for seat in self.seats}
        self.mergers = [*seats.mergers(self.world, len(self.seats))]

    @staticmethod
    def shipped_data() -> Data:
        return folder_data(SHIPPED)

    def start(self, dice: Dice) -> State:
        return game_flow.opening(self.world, len(self.seats), dice)

    def phase(self, state: State) -> Phase:
        return game_flow.phase(self.world, state)

    def view(self, state: State, seat: str) -> View:
        return knowledge.view(self.world, state, seat)

    def public_view(self, state: State) -> View:
        return self.view(state, "")  # it plays no power, so it has no secret

    def standings(self, state: State) -> Mapping[str, int]:
        return {self.world.power(power): len(state.centres_of(power)) for power in POWERS}

    def blank_view(self, seat: str) -> View:
        return View(seat, seats.powers_of(self.start(Dice(b"")), seat), self.world.names)

    def read_orders(self, view: View, text: str, sheet: Sheet) -> Amendment:
        check_length(text)
        reader = self.reader.counting(Effort(READING))
        text, unfilled = filled_in.orders(reader.lexicon, view, text)
        checker = FigureOrderChecker(self.world, view.state, view.powers)
        letter = Letter(DownfallDialect(reader, checker), text)
        letter.ignored += unfilled
        return amend(sheet, orders_of(sheet), letter, checker)

    def resolve(
        self, state: State, sheets: Mapping[str, Sheet], answers: Mapping[str, Sheet], dice: Dice
    ) -> Resolved[State]:
        orders = [order for seat in sorted(sheets) for order in orders_of(sheets[seat])]
        return Resolved(game_flow.advance(self.world, state, orders))

    def rule(self, state: State, text: str) -> State:
        return rulings.rule(self.world, self.reader, state, text)

    def facts(self, state: State) -> State:
        """For `verify`: without news and memories, which the first release stored otherwise."""
        secrets = {power: replace(own, sighting=None) for power, own in state.secrets.items()}
        ents = replace(state.ents, appeals=[], answered=[])
        return replace(state, log=[], secrets=secrets, ents=ents)

    def pictures(self, view: View, sheet: Sheet | None = None) -> Mapping[str, str]:
        return {"map": picture.draw(self.world, view.state)} if view.state and not sheet else {}

    def close_up(self, view: View, place: str) -> str:
        return close_up.of(self.world.board, self.pictures(view)["map"], place)

    def bot(self, view: View, dice: Dice) -> str:
        orders = bot.orders(self.world, view.state, view.powers, dice) if view.state else []
        return "\n".join(map(view.written, orders))


class ForSeven(Downfall):
    title = "Downfall II for seven"
    seats = seats.seats(7)


class ForSix(Downfall):
    title = "Downfall II for six"
    seats = seats.seats(6)


class ForFive(Downfall):
    title = "Downfall II for five"
    seats = seats.seats(5)


class ForFour(Downfall):
    title = "Downfall II for four"
    seats = seats.seats(4)
