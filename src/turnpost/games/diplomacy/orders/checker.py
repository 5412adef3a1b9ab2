"""Checks one power's orders before the deadline, from the position alone."""

from collections.abc import Container, Iterable, Iterator

from msgspec import json

from turnpost.games.contract import Order as Entry
from turnpost.games.contract import Sheet
from turnpost.games.diplomacy import prose
from turnpost.games.diplomacy.board import COASTS, Board, space_of
from turnpost.games.diplomacy.judging import adjustments, movement, placement, retreats
from turnpost.games.diplomacy.judging.editions import EDITIONS
from turnpost.games.diplomacy.judging.legality import MoveChecker
from turnpost.games.diplomacy.judging.results import Checked
from turnpost.games.diplomacy.order import UnitOrder
from turnpost.games.diplomacy.orders.map_limits import impossible
from turnpost.games.diplomacy.position import Position, Unit
from turnpost.games.refusal import Refusal, SheetFull
from turnpost.text import counted, listed

_HOW_TO_SWAP = "To change your mind, DELETE an order on the sheet, or CLEAR it, in the same letter."


def orders_of(sheet: Sheet) -> list[UnitOrder]:
    """Those for the present phase."""
    return [json.decode(entry.meaning, type=UnitOrder) for entry in sheet.orders if not entry.later]


class UnitOrderChecker:
    def __init__(
        self, board: Board, position: Position | None, power: str, edition: str = ""
    ) -> None:
        self.board = board.given(position.units, position.when.season) if position else board
        self.position, self.power, self.edition = position, power, edition
        self.placing = position is not None and position.when.step == "P"

    def identify(self, written: UnitOrder) -> UnitOrder:
        return written  # its space is enough

    def admit(self, written: UnitOrder, others: list[UnitOrder]) -> tuple[UnitOrder, Entry]:
        order, why = self.check(written, others)
        if why:
            message = prose.refusal(self.board, order, why)
            full = others and why.reason in ("no-builds", "no-removals")
            raise SheetFull(f"{message} {_HOW_TO_SWAP}") if full else Refusal(message)
        reading = prose.reading(self.board, order, self.placing)
        warnings = tuple(self._corrections(written, order))
        return order, Entry("", "standard", reading=reading, warnings=warnings)

    def check(self, order: UnitOrder, earlier: list[UnitOrder]) -> Checked:
        board, position, power = self.board, self.position, self.power
        if position is None:
            return order, impossible(board, order)
        match position.when.step:
            case "M":
                return MoveChecker(board, position.units).check(power, order)
            case "R":
                return retreats.check(board, position, power, order)
            case "A":
                return self._winter(position, earlier).take(power, order)
            case "P":
                return placement.check(board, power, order, earlier)

    def displaces(self, new: UnitOrder, had: UnitOrder, from_earlier_letter: bool) -> bool:
        if new.verb == "waive":
            return had.verb == "waive" and from_earlier_letter
        if space_of(new.at) == space_of(had.at):
            return True
        rechosen = self.placing and from_earlier_letter
        return rechosen and placement.check(self.board, self.power, new, [had])[1] is not None

    def notes(self, orders: list[UnitOrder]) -> list[str]:
        board, position = self.board, self.position
        if position is None:
            return []
        by_space = {space_of(order.at): order for order in orders}
        match position.when.step:
            case "M":
                idle = self._unordered(position.units.values(), by_space)
                notes = [f"Unordered, and so holding: {idle}."] if idle else []
                return notes + self._clashes(position, by_space)
            case "R":
                idle = self._unordered((d.unit for d in position.dislodged.values()), by_space)
                notes = [f"Unordered, and so to be disbanded: {idle}."] if idle else []
                return notes + self._crowds(orders)
            case "A":
                winter = self._winter(position, orders)
                if doomed := self._unordered(winter.forfeits(self.power, EDITIONS[self.edition])):
                    return [f"You must remove more. As it stands, the judge will remove {doomed}."]
                spare = adjustments.due(board, position).get(self.power, 0) - len(orders)
                return [f"You have {counted(spare, 'build')} unused."] if spare > 0 else []
            case "P":
                chosen = placement.choice(board, self.power, orders) or ()
                units = [Unit(self.power, *unit.split()) for unit in chosen]
                rest = self._unordered(units, by_space)
                return [f"Unordered, and so placed for you: {rest}."] if rest else []

    def _corrections(self, written: UnitOrder, order: UnitOrder) -> Iterator[str]:
        """Where a unit is not as the player wrote it."""
        for said, said_at, kind, at in (
            (written.kind, written.at, order.kind, order.at),
            (written.other_kind, written.other, order.other_kind, order.other),
        ):
            name = self.board.labels[space_of(at)]
            if said and said != kind:
                yield f"The unit in {name} is {'an army' if kind == 'A' else 'a fleet'}."
            elif "/" in at and "/" in said_at and said_at != at:
                yield f"The fleet in {name} is on the {COASTS[at[-2:]]}."

    def _winter(self, position: Position, orders: list[UnitOrder]) -> adjustments.Adjustments:
        winter = adjustments.Adjustments(self.board, position)
        for order in orders:
            winter.take(self.power, order)
        return winter

    def _unordered(self, units: Iterable[Unit], orders: Container[str] = ()) -> str:
        return listed(
            f"{unit.kind} {self.board.labels[unit.at]}"
            for unit in sorted(units)
            if unit.power == self.power and space_of(unit.at) not in orders
        )

    def _clashes(self, position: Position, orders: dict[str, UnitOrder]) -> list[str]:
        board, notes = self.board, self._crowds(list(orders.values()))
        own = {space for space, unit in position.units.items() if unit.power == self.power}
        for space, order in orders.items():
            says, other, to = (
                prose.written(board.labels, order),
                space_of(order.other),
                space_of(order.to),
            )
            if other in own and not movement.matches(order, orders.get(other)):
                notes.append(f'"{says}" will fail: your unit there is not ordered to do that.')
            if order.verb != "move":
                continue
            if to in own and (to not in orders or orders[to].verb != "move"):
                notes.append(f'"{says}" is blocked by your own unit, which is not leaving.')
            convoyed = any(
                each.verb == "convoy" and each.other == space for each in orders.values()
            )
            if order.kind == "A" and to not in board.army[space] and not convoyed:
                notes.append(f'"{says}" needs a convoy, and none of your fleets gives it.')
        return notes

    def _crowds(self, orders: list[UnitOrder]) -> list[str]:
        aims = [space_of(order.to) for order in orders if order.verb in ("move", "retreat")]
        return [
            f"More than one of your units is ordered to {self.board.labels[aim]}."
            for aim in sorted(set(aims))
            if aims.count(aim) > 1
        ]
