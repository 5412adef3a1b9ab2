"""One letter being dealt with, and the answer that is being gathered for it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM
from turnpost.host.office import Kind, Office
from turnpost.host.play.table import DESK, Table
from turnpost.host.store.outbox import Filing
from turnpost.host.templates import Context
from turnpost.post.compose import Attachment
from turnpost.post.letter import Letter

NOT_JOINED = "You have not joined yet. To play, reply JOIN, on a line by itself."


class Reply(NamedTuple):
    """What came of one command."""

    line: str
    text: str
    done: bool = True


@dataclass(kw_only=True)
class Call:
    """A letter from anyone."""

    office: Office
    letter: Letter
    muted: bool = False  # its writer has had the day's share of answers
    answered: bool = False
    filing: Filing = field(default_factory=Filing)  # with a token, a reply to the answer has it too
    replies: list[Reply] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    files: list[Attachment] = field(default_factory=list)  # they go with the replies

    @property
    def failed(self) -> bool:
        return not all(reply.done for reply in self.replies)

    def render(self, template: str, context: Context) -> str:
        """A longer part of the answer."""
        whole = {"judge": self.office.config.address, **context}
        return self.office.templates.letter(f"parts/{template}", whole).text.rstrip()

    def answer(
        self, kind: Kind, template: str, context: Context, files: Sequence[Attachment] = ()
    ) -> None:
        self.answered = True
        if not self.muted:
            to = self.letter.sender
            self.office.send(to, kind, template, context, self.filing, files, self.letter)

    def finish(self) -> None:
        """Send whatever has not been said in another letter."""
        if self.replies or not self.answered:
            kind: Kind = "error" if self.failed or not self.replies else "notice"
            self.answer(kind, "answer", self.take_replies(), self.files)

    def take_replies(self) -> Context:
        context = {"replies": self.replies, "ignored": self.ignored}
        self.replies, self.ignored = [], []
        return context


@dataclass(kw_only=True)
class Visit(Call):
    """A letter from one of a seat's addresses."""

    table: Table
    seat: str
    arrived: float
    stamp: str  # that of its token, if it has one
    proven: bool  # it has a token, and its From can be believed
    held: list[str] = field(default_factory=list)
    sheet_trouble: bool = False  # some of its orders were refused or held
    slipped: bool = False  # its press, vote or absence was refused
    redraft: bool = False  # it has changed the draft
    settings: list[str] = field(default_factory=list)  # its lines that changed one

    @property
    def current(self) -> bool:
        return self.stamp == self.table.stamp(self.seat)

    @property
    def sees_all(self) -> bool:
        """The creator of a game with no GM sees no more than a player does."""
        return self.seat == GM and self.table.match.settings.has_gm

    def need_joined(self) -> None:
        if not self.table.match.seats[self.seat].joined:
            raise TurnpostError(NOT_JOINED)

    def need_running(self) -> None:
        if self.table.match.stage == "forming":
            raise TurnpostError("The game has not begun: it is still waiting for players.")
        self.need_unfinished()

    def need_unfinished(self) -> None:
        if self.table.match.stage == "over":
            raise TurnpostError("The game is over.")

    def need_open(self) -> None:
        self.need_running()
        if not self.table.is_open(self.seat, self.arrived):
            raise TurnpostError(self.too_late)

    @property
    def too_late(self) -> str:
        """The words are the same at every stage from the deadline on, and true during grace."""
        match = self.table.match
        if self.arrived > match.deadline:
            return f"It came too late: the deadline for turn {match.turn} has passed."
        return f"It came too late: turn {match.turn} is closed and is being resolved."

    def answer(
        self,
        kind: Kind,
        template: str,
        context: Context,
        files: Sequence[Attachment] = (),
        held: str = "",
    ) -> None:
        self.answered = True
        if self.muted:
            return
        table, seat = self.table, self.seat
        if not table.match.seats[seat].address:  # its writer has just resigned
            whole = {**table.context(seat), **context}
            to = self.letter.sender
            self.office.send(to, kind, template, whole, table.filing(), files, self.letter)
            return
        # Only a letter that shows the GM a draft may hand over the power to approve it.
        stamp = DESK if seat == GM and not self.current else ""
        table.write(
            seat, kind, template, context, files, held=held, stamp=stamp, answering=self.letter
        )

    def finish(self) -> None:
        if self.held:
            why = "sure" if self.proven and not self.sheet_trouble else "old"
            if not self.proven:
                why = "unvouched" if self.stamp else "tokenless"
            until = self.table.open_until(self.seat) if self.sheet_trouble else None
            context = {"held": self.held, "why": why, "until": until}
            self.answer("confirm", "confirm", context, held="\n".join(self.held))
        super().finish()
