"""One match, loaded for the length of one transaction, and the letters written from it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

from msgspec import json

from turnpost.games import extras
from turnpost.games.contract import GM, Sheet
from turnpost.games.installed import AnyGame
from turnpost.host.play.waiting import Waiting
from turnpost.host.services import Kind, Services
from turnpost.host.store import matches, tokens
from turnpost.host.store.outbox import Filing
from turnpost.host.store.records import HeldLine, Match, Question, Turn
from turnpost.host.store.seen import Seen
from turnpost.host.templates import Context, Page, side
from turnpost.post.compose import Attachment
from turnpost.post.letter import Letter

_SECRET_KINDS = ("report", "map", "receipt", "interrupt", "draft", "press")


class LiveMatch(Waiting):
    def __init__(self, services: Services, match: Match) -> None:
        self.services = services
        self.match = match
        self.now = services.clock()
        self._turn: Turn | None = None

    @classmethod
    def load(cls, services: Services, name: str) -> Self | None:
        match = matches.load(services.db, name)
        return cls(services, match) if match else None

    def save(self) -> None:
        if self._turn:
            matches.save_turn(self.services.db, self.match.name, self._turn)
        matches.save(self.services.db, self.match, self.due())

    @cached_property
    def game(self) -> AnyGame:
        return self.services.games.open(self.match.game, self.match.data)

    @property
    def turn(self) -> Turn:
        self._turn = self._turn or self.stored_turn(self.match.turn)
        return self._turn

    @turn.setter
    def turn(self, turn: Turn) -> None:
        self._turn, self.match.turn = turn, turn.number

    def stored_turn(self, number: int) -> Turn:
        return matches.load_turn(self.services.db, self.match.name, number)

    def turn_numbered(self, number: int) -> Turn:
        return self.turn if number == self.match.turn else self.stored_turn(number)

    def state(self, turn: Turn | None = None) -> Any:
        return json.decode((turn or self.turn).state, type=self.game.state_type)

    def draft_state(self) -> Any:
        return json.decode(self.turn.draft, type=self.game.state_type)

    def view(self, seat: str) -> Any:
        return self.game.view(self.state(), seat)

    def writing_for(self, seat: str) -> tuple[Any, Sheet]:
        """The view for which the seat is writing orders or an answer, and what it has so far."""
        if question := self.question(seat):
            return json.decode(question.view, type=self.game.view_type), question.so_far
        return self.view(seat), self.turn.sheets.get(seat, Sheet())

    @cached_property
    def offered(self) -> extras.Offered:
        return extras.of(self.game)

    @property
    def rolls_dice(self) -> bool:
        """Whether a turn that is played again can fall otherwise."""
        return {"dice", "dice after setup"}.isdisjoint(self.offered.lacks)

    def seen(self, seat: str) -> Seen:
        return Seen(self.services.db, self.match.name, seat, self.match.letters_turn)

    def side(self, seat: str) -> str:
        return side(seat, self.offered.seat_names)

    def context(self, seat: str) -> Context:
        """What every template of a match is given. None of it is secret."""
        match = self.match
        return {
            "judge": self.services.config.address,
            "name": match.name,
            "game": match.game,
            "title": self.game.title,
            "secret": self.game.secret,
            "settings": match.settings,
            "has_dice": "dice" not in self.offered.lacks,
            "sides": self.game.seats,
            "lot": match.lot,
            "lot_result": match.lot_result if match.stage == "over" else {},
            "rolls_dice": self.rolls_dice,
            "has_short_turns": "short turns" not in self.offered.lacks,
            "takes_ahead": bool(self.offered.bring_forward),
            "has_interrupts": (self.game.templates / "prompt.txt").is_file(),
            "when": match.settings.schedule.show,
            "turn": match.turn,
            "deadline": match.deadline,
            "seat": seat,
            "seat_names": self.offered.seat_names,
        }

    def filing(self) -> Filing:
        """For a letter that carries no token, as to an address that has lost its seat."""
        return Filing(self.match.name, turn=self.match.turn)

    def part(self, name: str, **context: object) -> Page:
        templates = self.services.templates
        return templates.game_part(self.match.game, self.game.templates, name, context)

    def write(
        self,
        seat: str,
        kind: Kind,
        template: str,
        context: Context | None = None,
        files: Sequence[Attachment] = (),
        *,
        clock: str = "",
        held: Sequence[HeldLine] = (),
        stamp: str = "",
        turn: int = 0,
        answering: Letter | None = None,
    ) -> None:
        """Write to a seat's registered address, if it has one, under its current token.

        `held` are the lines that the letter shows, and that a CONFIRM in reply to it enters.
        """
        match, db = self.match, self.services.db
        if not (address := match.seats[seat].address):
            return
        turn = turn or match.turn
        stamp = stamp or self.stamp(seat)
        token = tokens.issue(db, match.name, seat, stamp, turn or match.letters_turn, shown=held)
        kept_back = self._is_kept_back(seat, kind, template)
        if clock := "" if kept_back else clock:
            match.unsent[clock] = self.now
        whole = {**self.context(seat), "held": held, **(context or {})}
        filing = Filing(match.name, seat, turn, token, clock, kept_back)
        self.services.send(address, kind, template, whole, filing, files, answering)

    def _is_kept_back(self, seat: str, kind: Kind, template: str) -> bool:
        """An address may be mistyped until it has joined, and out of date after a restore."""
        match = self.match
        if match.unchecked and seat != GM:
            return template not in ("invitation", "notices/restored", "notices/replaced")
        unsure = match.unchecked or not match.seats[seat].joined
        return unsure and kind in _SECRET_KINDS and (kind == "press" or match.turn > 0)

    def write_to_guest(
        self,
        seat: str,
        guest: str,
        template: str,
        answering: Letter | None = None,
        context: Context | None = None,
        plan: str = "",
    ) -> None:
        """Ask an address that does not hold the seat yet to confirm that it will."""
        db, match, turn = self.services.db, self.match, self.match.letters_turn
        token = tokens.issue(db, match.name, seat, self.turn_stamp, turn, guest=guest, plan=plan)
        filing = Filing(match.name, seat, match.turn, token)
        whole = {**self.context(seat), **(context or {})}
        self.services.send(guest, "confirm", template, whole, filing, (), answering)

    def remind(self, seat: str) -> None:
        """That its orders are due or late, or that some of them are held."""
        grace = self.match.stage == "grace"
        context = {"grace_ends": self.match.until, "joined": self.match.seats[seat].joined}
        context["carried"] = seat in self.turn.carried
        clock = self.turn.stamp if grace else ""
        self.write(seat, "reminder", "reminder", context, clock=clock, held=self.held(seat))

    def tell_answer_by(self, question: Question) -> None:
        self.write(question.seat, "notice", "notices/answer_by", {"answer_by": question.answer_by})

    def remind_gm(self) -> None:
        """That a draft, or an order marked for the GM, is waiting."""
        match = self.match
        context = {"stage": match.stage, "waiting": self.turn.for_gm, "approve_at": match.until}
        self.write(GM, "reminder", "reminder_gm", context)

    def tell_gm(self, notice: str, context: Context | None = None) -> None:
        self.write(GM, "notice", f"notices/{notice}", context)

    def tell_players(
        self, notice: str, context: Context | None = None, clock: str = "", but: str = ""
    ) -> None:
        for name in self.match.joined:
            if name != but:
                self.write(name, "notice", f"notices/{notice}", context, clock=clock)
