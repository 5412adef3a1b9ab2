"""One match, loaded for the length of one transaction, and the letters written from it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Self

from msgspec import json

from turnpost.games.contract import GM
from turnpost.games.extras import SeatNames, lacks
from turnpost.games.installed import AnyGame
from turnpost.host.office import Kind, Office
from turnpost.host.play.waiting import DESK, Waiting
from turnpost.host.store import matches, tokens
from turnpost.host.store.outbox import Filing
from turnpost.host.store.records import Match, Turn
from turnpost.host.templates import Context, Page, side
from turnpost.post.compose import Attachment
from turnpost.post.letter import Letter

__all__ = ["DESK", "Table"]


class Table(Waiting):
    def __init__(self, office: Office, match: Match) -> None:
        self.office = office
        self.match = match
        self.now = office.clock()
        self._turn: Turn | None = None

    @classmethod
    def load(cls, office: Office, name: str) -> Self | None:
        match = matches.load(office.db, name)
        return cls(office, match) if match else None

    def save(self) -> None:
        if self._turn:
            matches.save_turn(self.office.db, self.match.name, self._turn)
        matches.save(self.office.db, self.match, self.due())

    @cached_property
    def game(self) -> AnyGame:
        return self.office.shelf.open(self.match.game, self.match.data)

    @property
    def turn(self) -> Turn:
        self._turn = self._turn or self.stored_turn(self.match.turn)
        return self._turn

    @turn.setter
    def turn(self, turn: Turn) -> None:
        self._turn, self.match.turn = turn, turn.number

    def stored_turn(self, number: int) -> Turn:
        return matches.load_turn(self.office.db, self.match.name, number)

    def state(self, turn: Turn | None = None) -> Any:
        return json.decode((turn or self.turn).state, type=self.game.state_type)

    def view(self, seat: str) -> Any:
        return self.game.view(self.state(), seat)

    @property
    def seat_names(self) -> Mapping[str, str]:
        return self.game.seat_names if isinstance(self.game, SeatNames) else {}

    @property
    def rolls_dice(self) -> bool:
        """Whether a turn that is played again can fall otherwise."""
        return not (lacks(self.game, "dice") or lacks(self.game, "dice after setup"))

    def side(self, seat: str) -> str:
        return side(seat, self.seat_names)

    def context(self, seat: str) -> Context:
        """What every template of a match is given. None of it is secret."""
        match = self.match
        return {
            "judge": self.office.config.address,
            "name": match.name,
            "game": match.game,
            "title": self.game.title,
            "settings": match.settings,
            "has_dice": not lacks(self.game, "dice"),
            "rolls_dice": self.rolls_dice,
            "has_short_turns": not lacks(self.game, "short turns"),
            "has_interrupts": (self.game.templates / "prompt.txt").is_file(),
            "when": match.settings.schedule.show,
            "turn": match.turn,
            "deadline": match.deadline,
            "seat": seat,
            "seat_names": self.seat_names,
        }

    def filing(self) -> Filing:
        """For a letter that carries no token, as to an address that has lost its seat."""
        return Filing(self.match.name, turn=self.match.turn)

    def part(self, name: str, **context: object) -> Page:
        templates = self.office.templates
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
        held: str = "",
        stamp: str = "",
        turn: int = 0,
        answering: Letter | None = None,
    ) -> None:
        """Write to a seat's registered address, if it has one, under its current token."""
        match = self.match
        if not (address := match.seats[seat].address):
            return
        token = tokens.issue(self.office.db, match.name, seat, stamp or self.stamp(seat), held=held)
        if clock:
            match.unsent[clock] = self.now
        filing = Filing(match.name, seat, turn or match.turn, token, clock)
        whole = {**self.context(seat), **(context or {})}
        self.office.send(address, kind, template, whole, filing, files, answering)

    def tell_gm(self, notice: str, context: Context | None = None) -> None:
        self.write(GM, "notice", f"notices/{notice}", context)

    def tell_players(
        self, notice: str, context: Context | None = None, clock: str = "", but: str = ""
    ) -> None:
        for name, seat in self.match.players.items():
            if seat.joined and name != but:
                self.write(name, "notice", f"notices/{notice}", context, clock=clock)
