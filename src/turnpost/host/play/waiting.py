"""What a match is waiting for: who is being asked what, and until when."""

from abc import ABC, abstractmethod

from turnpost.games.contract import GM
from turnpost.host.schedule import DAY
from turnpost.host.store.records import HeldLine, Match, Question, Stage, Turn

FIRST_TURN = "turn/1"  # its stamp, which letters have from before the game begins
LONGEST_WAIT_FOR_GM = 14 * DAY


class Waiting(ABC):
    """The part of a LiveMatch that needs neither the database nor the game."""

    match: Match
    now: float

    @property
    @abstractmethod
    def turn(self) -> Turn: ...

    def enter(self, stage: Stage) -> None:
        match = self.match
        match.stage, match.since = stage, self.now
        match.until = match.remind_at = match.process_at = None
        match.overdue = False

    def new_stamp(self, purpose: str) -> str:
        self.match.serial += 1
        return f"{purpose}/{self.match.serial}"

    @property
    def turn_stamp(self) -> str:
        return self.turn.stamp if self.match.turn else FIRST_TURN

    def stamp(self, seat: str) -> str:
        """What the seat's current token is for. Another player's prompt never changes it."""
        return self._stamps(seat)[-1]

    def is_current(self, seat: str, stamp: str) -> bool:
        return stamp in self._stamps(seat)

    def _stamps(self, seat: str) -> list[str]:
        sees_all = seat == GM and self.match.settings.has_gm
        if self.match.stage == "draft" and sees_all:
            return [self.turn.draft_stamp]
        prompts = self.turn.unanswered if self.match.stage == "interrupted" else []
        own = [each.stamp for each in prompts if sees_all or each.seat == seat]
        return own or [self.turn_stamp]

    def held(self, seat: str) -> list[HeldLine]:
        """The seat's held lines for what it is being asked now."""
        lines, stamp = self.turn.held if self.match.turn else [], self.stamp(seat)
        return [line for line in lines if line.seat == seat and line.stamp == stamp]

    def question(self, seat: str) -> Question | None:
        if self.match.stage != "interrupted":
            return None
        return next((each for each in self.turn.unanswered if each.seat == seat), None)

    @property
    def awaited(self) -> list[str]:
        """The people who owe orders this turn, whether they have sent them or not."""
        seats = self.match.seats
        return [name for name in self.turn.owing if not (seats[name].bot or seats[name].vacant)]

    @property
    def missing(self) -> list[str]:
        return [seat for seat in self.awaited if seat not in self.turn.sheets]

    @property
    def unheard(self) -> list[str]:
        """As the other players may know it: orders that were sent ahead are no news of theirs."""
        return [seat for seat in self.awaited if seat in self.missing or seat in self.turn.carried]

    @property
    def unsettled(self) -> list[str]:
        """Those with no orders, or not ready and with lines held or only some sent ahead."""
        turn = self.turn
        doubted = [s for s in self.awaited if self.held(s) or not turn.carried.get(s, True)]
        return [s for s in self.awaited if s in self.missing or s in {*doubted} - turn.ready]

    def in_time(self, at: float, limit: float, stamp: str) -> bool:
        """A clock does not run while its letter is unsent or the game is paused."""
        paused_at = self.match.paused_at
        return min(at, paused_at or at) <= limit or stamp in self.match.unsent

    def before_deadline(self, at: float) -> bool:
        match = self.match
        return match.stage == "collecting" and self.in_time(at, match.deadline, self.turn.stamp)

    def is_open(self, seat: str, at: float) -> bool:
        """Whether orders that arrived then are in time."""
        match = self.match
        if self.before_deadline(at):
            return True
        if match.stage == "collecting":  # grace is about to begin
            return match.settings.grace > 0 and seat in self.unsettled + self.turn.late
        if match.stage == "grace" and match.until:
            return seat in self.turn.late and self.in_time(at, match.until, self.turn.stamp)
        return False

    def open_until(self, seat: str) -> float | None:
        """When the seat's time to write runs out, if it has any left."""
        if question := self.question(seat):
            return question.answer_by
        if self.before_deadline(self.now):
            return self.match.deadline
        in_grace = self.match.stage == "grace" and self.is_open(seat, self.now)
        return self.match.until if in_grace else None

    def note_late(self, seat: str, done: bool) -> None:
        """Grace lasts until each late seat has sent a letter with no fault in it."""
        if seat not in self.turn.late:  # its letter is here before the tick that begins grace
            self.turn.late.append(seat)
        if done:
            self.turn.ready.add(seat)

    def due(self) -> float | None:
        """When `tick` next has work here."""
        match = self.match
        if match.stage in ("forming", "over") or match.fault or match.paused_at:
            return None
        if match.stage == "resolving":
            return 0
        times = [match.process_at, match.remind_at, self.limit(), self.overdue_at()]
        return min((time for time in times if time is not None), default=None)

    def overdue_at(self) -> float | None:
        """When the players are to be told that their GM is silent."""
        waiting = self.match.stage in ("draft", "ruling") and not self.match.overdue
        return self.match.since + LONGEST_WAIT_FOR_GM if waiting else None

    def limit(self) -> float | None:
        """When the judge stops waiting in this stage, if its clock is running."""
        match, turn = self.match, self.turn
        if match.stage == "interrupted":
            running = (each for each in turn.unanswered if each.stamp not in match.unsent)
            return min((each.answer_by for each in running), default=None)
        if match.stage == "draft":
            return None if turn.draft_stamp in match.unsent else match.until
        if match.stage not in ("collecting", "grace"):
            return None
        if self._all_ready():
            return 0
        return None if turn.stamp in match.unsent else match.until or match.deadline

    def _all_ready(self) -> bool:
        awaited, turn = set(self.awaited), self.turn
        if self.match.stage == "grace":
            return awaited.intersection(turn.late) <= turn.ready
        only_bots = all(self.match.seats[seat].bot for seat in turn.owing)
        return only_bots or (bool(awaited) and awaited <= turn.ready)
