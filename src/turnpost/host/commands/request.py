"""One letter being dealt with, and the answer that is being gathered for it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from turnpost.host.services import Kind, Services
from turnpost.host.store import caps
from turnpost.host.store.outbox import Filing
from turnpost.host.templates import Context
from turnpost.post.compose import Attachment
from turnpost.post.letter import Letter


class Reply(NamedTuple):
    """What came of one command."""

    line: str
    text: str
    done: bool = True


class Cap(NamedTuple):
    """How many letters may be sent in a day under that name."""

    name: str
    most: int


@dataclass(kw_only=True)
class Request:
    """A letter from anyone."""

    services: Services
    letter: Letter
    caps: Sequence[Cap]  # each answer counts against them all
    proven: bool = False  # of a guest's or an observer's reply: it is their own, and no robot's
    answered: bool = False
    seated: bool = False  # this letter has just given its writer a seat
    filing: Filing = field(default_factory=Filing)  # with a token, a reply to the answer has it too
    replies: list[Reply] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)  # the writer's own lines
    listed: list[str] = field(default_factory=list)  # attachments, and lines that were in doubt
    files: list[Attachment] = field(default_factory=list)  # they go with the replies

    @property
    def reader(self) -> str:
        """The address to which answers go."""
        return self.letter.sender

    @property
    def is_observers(self) -> bool:
        """Whether it answers a letter that a game sent to someone with no seat in it."""
        return bool(self.filing.token) and not self.filing.seat

    @property
    def muted(self) -> bool:
        """Whether its writer has had the day's share of answers."""
        db, now = self.services.db, self.services.clock()
        return any(caps.so_far(db, cap.name, now) >= cap.most for cap in self.caps)

    def may_answer(self) -> bool:
        """Count one answer, unless it is one too many."""
        self.answered = True
        if self.muted:
            return False
        for cap in self.caps:
            caps.count(self.services.db, cap.name, self.services.clock())
        return True

    @property
    def failed(self) -> bool:
        return not all(reply.done for reply in self.replies)

    def render(self, template: str, context: Context) -> str:
        """A longer part of the answer."""
        whole = {"judge": self.services.config.address, **context}
        return self.services.templates.letter(f"parts/{template}", whole).text.rstrip()

    def answer(
        self, kind: Kind, template: str, context: Context, files: Sequence[Attachment] = ()
    ) -> None:
        if self.may_answer():
            to = self.letter.sender
            self.services.send(to, kind, template, context, self.filing, files, self.letter)

    def finish(self) -> None:
        """Send whatever has not been said in another letter."""
        if self.replies or not self.answered:
            kind: Kind = "error" if self.failed or not self.replies else "notice"
            self.answer(kind, "answer", self.take_replies(), self.files)

    def take_replies(self) -> Context:
        context = {"replies": self.replies, "ignored": [*self.ignored, *self.listed]}
        self.replies, self.ignored, self.listed = [], [], []
        return context
