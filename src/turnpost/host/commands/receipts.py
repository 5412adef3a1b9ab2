"""Amending a sheet by a letter, and the receipt that shows the result."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec import json, structs

from turnpost.errors import TurnpostError
from turnpost.games import remarks
from turnpost.games.contract import Order, Sheet
from turnpost.host import replay
from turnpost.host.commands.request import Reply
from turnpost.host.commands.seat_request import SeatRequest
from turnpost.host.parsing import blocks, hints, values
from turnpost.host.parsing.contents import Contents
from turnpost.host.parsing.grammar import SHEET_EDITS, Command
from turnpost.host.play import held_lines, letters, resolving
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.store.records import HeldLine, Question
from turnpost.host.templates import Context

_REMOVALS = ("delete", "clear")
_NO_PRESS = "No press was open, so none was sent, and the lines above it were read as orders."
_NEVER_ORDERS = (*_REMOVALS, "ready", "resign", "status", "help", "absence", "confirm")


@dataclass
class Receipt:
    """A seat's sheet, or its answer to a prompt, as it would stand. Nothing here is stored."""

    live: LiveMatch
    seat: str
    view: Any
    sheet: Sheet
    question: Question | None
    read: list[Order] = field(default_factory=list)
    removed: list[Order] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    faults: list[Reply] = field(default_factory=list)
    would_hold: list[HeldLine] = field(default_factory=list)  # under CHECK
    changed: bool = False
    moved: bool = False  # it has changed the orders for this turn, and not just those for later
    standing: str = "shown"  # or "checked", "entered", "retry" or "answered"

    @property
    def answering(self) -> bool:
        return self.question is not None

    @property
    def may_ask_gm(self) -> bool:
        return self.live.match.settings.has_gm and not self.answering

    @property
    def refused(self) -> list[Order]:
        return [order for order in self.read if order.status == "refused"]

    def amend(self, asked: Contents, without: Collection[str] = ()) -> None:
        """Removals come first, so that their numbers are those of the last receipt."""
        removing: set[int] = set()
        for command in asked.named(*SHEET_EDITS):
            try:
                numbers = self._numbers(command)
                removing |= numbers
                self.changed = True
                present = any(not self.sheet.orders[at - 1].later for at in numbers)
                self.moved |= present or not (command.name == "delete" or command.has("later"))
            except TurnpostError as error:
                self.faults.append(Reply(command.line, str(error), done=False))
        self.remove([order for at, order in enumerate(self.sheet.orders, 1) if at in removing])
        for text in asked.texts:
            try:
                amendment = remarks.read_orders(
                    self.live.game, self.view, text, self.sheet, without
                )
            except TurnpostError as error:  # the letter as a whole, as when it is too long
                self.read.append(Order(f"{text[:60]}...", status="refused", message=str(error)))
                continue
            self.sheet = amendment.sheet
            self.read += map(_with_hint, amendment.read)
            self.removed += amendment.replaced
            for line in amendment.ignored:
                self._pass_over(line, asked)
        if not self.may_ask_gm:
            self._refuse_rulings()
        for remark in dict.fromkeys(one.left_out for each in self.read for one in each.suggestions):
            if hint := hints.among_words(remark, _REMOVALS):
                self.faults.append(Reply(remark, hint, done=False))
        self.changed = self.changed or len(self.refused) < len(self.read)
        self.moved |= any(order.status != "refused" and not order.later for order in self.read)

    def _pass_over(self, line: str, asked: Contents) -> None:
        """Some lines show that the sheet is not as meant, so READY must not rush it into play."""
        hint = "" if asked.named("delete", "clear") else hints.among_words(line, _REMOVALS)
        if hint or blocks.closes_message(line):
            self.faults.append(Reply(line, hint or _NO_PRESS, done=False))
        else:
            self.ignored.append(line)

    def remove(self, orders: list[Order]) -> None:
        self.removed += orders
        self._drop(orders)

    def _drop(self, orders: list[Order]) -> None:
        if orders:
            kept = tuple(each for each in self.sheet.orders if not any(each is o for o in orders))
            sheet = structs.replace(self.sheet, orders=kept)
            self.sheet = self.live.game.read_orders(self.view, "", sheet).sheet

    def _numbers(self, command: Command) -> set[int]:
        orders = dict(enumerate(self.sheet.orders, 1))
        if command.has("later"):
            return {at for at, order in orders.items() if order.later}
        if command.name == "clear" and command.under_phase:
            raise TurnpostError(
                "It stands under PHASE, so nothing was cleared. CLEAR AHEAD removes your orders "
                "for later phases, and CLEAR above the PHASE line removes all."
            )
        if command.name != "delete":
            every = command.name == "clear"
            voided = command.name == "void"
            return {at for at, order in orders.items() if every or (voided and order.for_gm)}
        numbers: set[int] = set()
        for part in command.tree.find_data("range"):
            ends = sorted(values.number(str(word)) for word in part.children)
            if missing := [end for end in ends if end not in orders]:
                raise TurnpostError(f"There is no order {missing[0]} on the sheet.")
            numbers.update(range(ends[0], ends[-1] + 1))
        return numbers

    def _refuse_rulings(self) -> None:
        why = "An answer cannot wait for a ruling." if self.answering else "This game has no GM."
        self._drop([order for order in self.sheet.orders if order.for_gm])
        self.read = [
            Order(order.text, status="refused", message=why) if order.for_gm else order
            for order in self.read
        ]

    def drop_held(self, also: Sequence[HeldLine]) -> bool:
        """Drop the held lines that these orders replace. True if any line was dropped."""
        live, orders = self.live, [order for order in self.read if order.status != "refused"]
        replaced = held_lines.superseded(live.game, self.view, live.held(self.seat), orders)
        if self.changed:  # a held DELETE or CLEAR was meant for the sheet as it was
            replaced += filter(held_lines.is_edit, live.held(self.seat))
        dropped = [*also, *(line for line in replaced if line not in also)]
        held_lines.settle(live, dropped)
        self.removed += [Order(f"{line.text} (which was held)") for line in dropped]
        return bool(dropped)

    def enter(self, go_on: bool, settled: bool = False) -> None:
        """Store the sheet. An answer is complete when nothing in it is refused or held."""
        live, turn = self.live, self.live.turn
        if self.question:
            given = self.read or (settled and self.sheet.orders)
            if go_on or (given and not (self.refused or self.faults or live.held(self.seat))):
                resolving.answer(live, self.question, self.sheet)
                self.standing = "answered"
            else:
                self.question.so_far, self.standing = self.sheet, "retry"
        elif self.changed:
            self._store()
            if live.match.stage == "ruling" and not turn.for_gm:
                live.enter("resolving")

    def _store(self) -> None:
        """Orders for later are no move in this turn, so they cost no reminder and no grace."""
        turn, orders, self.standing = self.live.turn, self.sheet.orders, "entered"
        turn.ahead.pop(self.seat, None)
        if later := tuple(order for order in orders if order.later):
            turn.ahead[self.seat] = later
        if self.moved and self.seat in turn.owing:
            present = tuple(order for order in orders if not order.later)
            turn.sheets[self.seat] = structs.replace(self.sheet, orders=present)
            turn.carried.pop(self.seat, None)
            if self.seat in turn.by_bot:
                turn.by_bot.remove(self.seat)

    def context(self) -> Context:
        return {
            "owner": self.seat,
            "sheet": self.sheet,
            "only_later": self.changed and not self.moved,
            "refused": self.refused,
            "removed": self.removed,
            "answering": self.answering,
            "standing": self.standing,
            "until": self.live.open_until(self.seat),
            "ready": self.live.match.turn and self.seat in self.live.turn.ready,
            "by_gm": False,
            "may_ask_gm": self.may_ask_gm and self.refused and self._game_asks_gm(),
            "mended": self.live.match.stage == "draft",
            "replies": [],
            "ignored": [],
        }

    def _game_asks_gm(self) -> bool:
        return held_lines.for_gm(self.live.game, self.view, "a question") is not None

    def send(self, request: SeatRequest) -> None:
        drawn = self.live.game.pictures(self.view, self.sheet) if not request.muted else {}
        context = {**self.context(), **request.take_replies()}
        files = [*letters.pictures(drawn), *request.files]
        if request.checking:
            request.answer("receipt", "receipt", {**context, "held": self.would_hold}, files)
        else:
            request.answer("receipt", "receipt", context, files, request.held_with_turn())


def _with_hint(order: Order) -> Order:
    """Words such as "wait" and "join" get no hint here, as they may well be part of an order."""
    hint = hints.among_words(order.text, _NEVER_ORDERS) if order.status == "refused" else ""
    if not hint:
        return order
    return structs.replace(order, message=f"{hint} If it is an order: {order.message}")


def open_sheet(live: LiveMatch, seat: str) -> Receipt:
    """What the seat is being asked for now."""
    game = live.game
    question = live.question(seat)
    if live.match.turn:
        view, sheet = live.writing_for(seat)
        if not question and (later := live.turn.ahead.get(seat)):
            sheet = game.read_orders(view, "", Sheet(sheet.orders + later)).sheet
    else:
        side = live.match.lot[0] if seat in live.match.entrants else seat
        view, sheet = game.blank_view(side), Sheet()
    if not sheet.orders:
        sheet = game.read_orders(view, "", sheet).sheet  # for its allowance and notes
    return Receipt(live, seat, view, sheet, question)


def reopen_answer(live: LiveMatch, stamp: str) -> Receipt:
    """An answer that has been given, so that the GM can add to it."""
    met = replay.prompts_met(live.game, live.match.seed, live.turn)
    for question in live.turn.questions:
        if question.stamp == stamp and question.key in met:
            view = json.decode(met[question.key], type=live.game.view_type)
            return Receipt(live, question.seat, view, question.answer or Sheet(), question)
    raise TurnpostError("The interrupt that this answered no longer arises.")
