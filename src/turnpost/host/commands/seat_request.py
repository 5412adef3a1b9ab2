"""A letter from one of a seat's addresses, with the lines that are being held from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM
from turnpost.host.commands.request import Request
from turnpost.host.parsing.grammar import Command
from turnpost.host.play import held_lines
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.services import Kind
from turnpost.host.store.journal import Entry
from turnpost.host.store.records import Choice, Doubt, HeldLine
from turnpost.host.store.tokens import Token
from turnpost.host.templates import Context
from turnpost.post.compose import Attachment
from turnpost.post.reading.rows import Place

NOT_JOINED = "You have not joined yet. To play, reply JOIN, on a line by itself."


@dataclass(kw_only=True)
class SeatRequest(Request):
    live: LiveMatch
    seat: str
    entry: Entry
    token: Token | None
    written_for: int  # the turn of the letter that it answers, or 0 if that is not known
    doubt: Doubt | None  # why nothing in it may be done at once
    speaks_for: float = 0  # the date of the unproven letter that it confirms
    checking: bool  # it says CHECK, so nothing in it is stored
    held: list[HeldLine] = field(default_factory=list)  # from this letter, and not yet shown
    kept: bool = False  # some of its lines are held with the turn
    settled: bool = False  # it accepted or dropped some such lines
    sheet_trouble: bool = False  # some of its orders were refused
    command_trouble: bool = False  # its press, vote, absence or CONFIRM was refused
    told_to_join: bool = False
    redraft: bool = False  # it has changed the draft
    settings: list[str] = field(default_factory=list)  # its lines that changed one

    @property
    def reader(self) -> str:
        return self.live.match.seats[self.seat].address or self.letter.sender

    @property
    def arrived(self) -> float:
        return self.entry.arrived

    @property
    def stamp(self) -> str:
        return self.token.stamp if self.token else ""

    @property
    def current(self) -> bool:
        return self.live.is_current(self.seat, self.stamp)

    @property
    def being_asked(self) -> bool:
        """Whether orders, or an answer to a prompt, would be in time."""
        live = self.live
        if question := live.question(self.seat):
            return live.in_time(self.arrived, question.answer_by, question.stamp)
        return self.seat != GM and live.is_open(self.seat, self.arrived)

    def is_overtaken(self, topic: str) -> bool:
        """Whether a letter that was written after this one has been obeyed."""
        # However slow its writer's clock, it was written after the lines that it answers came.
        answered = self.token.shown if self.token and not self.speaks_for else ()
        written = max([self._written, *(line.arrived for line in answered)])
        return written < self.live.match.seats[self.seat].dated.get(topic, 0)

    def note_obeyed(self, topic: str) -> None:
        dated = self.live.match.seats[self.seat].dated
        dated[topic] = max(self._written, dated.get(topic, 0))

    @property
    def _written(self) -> float:
        """It cannot have been written after it arrived, whatever its writer's clock says."""
        return self.speaks_for or int(min(self.letter.date or self.arrived, self.arrived))

    def line(self, text: str, doubt: Doubt, choices: Sequence[Choice] = ()) -> HeldLine:
        """A line of this letter, to be held for what the seat is being asked now."""
        return HeldLine(
            seat=self.seat,
            text=text,
            doubt=doubt,
            choices=tuple(choices) or (Choice(text),),
            stamp=self.live.stamp(self.seat),
            turn=self.live.match.letters_turn,
            written_for=self.written_for,
            written=self._written,
            arrived=self.arrived,
            letter=self.entry.id,
        )

    def hold(self, command: Command, doubt: Doubt, place: Place = "") -> None:
        line = self.line("\n".join(command.lines).strip(), doubt)
        line = replace(line, command=command.name, place=place)
        if earlier := command.accepted:
            written_for = earlier.written_for or earlier.turn
            line = replace(line, written_for=written_for, proposed=earlier.proposed)
        if command.name == "approve":  # no CONFIRM may approve a draft that was not seen
            line = replace(line, stamp=self.stamp_of(command))
        self.held.append(line)

    def stamp_of(self, command: Command) -> str:
        return command.accepted.stamp if command.accepted else self.stamp

    @property
    def sees_all(self) -> bool:
        """The creator of a game with no GM sees no more than a player does."""
        return self.seat == GM and self.live.match.settings.has_gm

    def need_joined(self) -> None:
        if not self.live.match.seats[self.seat].joined:
            self.told_to_join = True
            raise TurnpostError(NOT_JOINED)

    def need_running(self) -> None:
        if self.live.match.stage == "forming":
            raise TurnpostError("The game has not begun: it is still waiting for players.")
        self.need_unfinished()

    def need_unfinished(self) -> None:
        if self.live.match.stage == "over":
            raise TurnpostError("The game is over.")

    def need_open(self) -> None:
        self.need_running()
        if not self.live.is_open(self.seat, self.arrived):
            raise TurnpostError(self.too_late)

    @property
    def too_late(self) -> str:
        """The words are the same at every stage from the deadline on, and true during grace."""
        match = self.live.match
        if self.arrived > match.deadline:
            return f"It came too late: the deadline for turn {match.turn} has passed."
        return f"It came too late: turn {match.turn} is closed and is being resolved."

    def answer(
        self,
        kind: Kind,
        template: str,
        context: Context,
        files: Sequence[Attachment] = (),
        held: Sequence[HeldLine] = (),
    ) -> None:
        if not self.may_answer():
            return
        live, seat = self.live, self.seat
        if not live.match.seats[seat].address:  # its writer has just resigned
            whole = {**live.context(seat), **context}
            to = self.letter.sender
            self.services.send(to, kind, template, whole, live.filing(), files, self.letter)
            return
        # Only a letter that shows the GM a draft may hand over the power to approve it.
        unseen = live.match.stage == "draft" and not self.current
        stamp = live.turn_stamp if unseen else ""
        live.write(
            seat, kind, template, context, files, held=held, stamp=stamp, answering=self.letter
        )

    def held_with_turn(self) -> list[HeldLine]:
        """The lines that the seat can still settle."""
        return self.live.held(self.seat) if self.being_asked else []

    def finish(self) -> None:
        asked = bool(self.held)
        if asked:
            self._ask_to_confirm()
        if self.replies or not self.answered:
            kind: Kind = "error" if self.failed or not self.replies else "notice"
            held = [] if asked else self.held_with_turn()
            self.answer(kind, "answer", self.take_replies(), self.files, held)

    def _ask_to_confirm(self) -> None:
        """Unproven lines have a letter to themselves, so no CONFIRM of others can enter them."""
        apart = [line for line in self.held if line.doubt == "unproven"]
        kept = [line for line in self.held if line.label and line not in apart]
        others = [line for line in self.held if line not in (*apart, *kept)]
        for lines in (
            held_lines.labelled(apart),
            [*kept, *held_lines.labelled(others, after=self.held_with_turn())],
        ):
            if lines:
                until = any(line.is_order for line in lines) and self.live.open_until(self.seat)
                context = {"until": until, "ignored": [*self.ignored, *self.listed]}
                self.ignored, self.listed = [], []
                self.answer("confirm", "confirm", context, held=lines)
