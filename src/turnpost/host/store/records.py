"""What is stored of a match, which is one game being played. A new field needs a default."""

from typing import Literal

from msgspec import Raw, Struct, field

from turnpost.games.contract import GM, Order, Sheet
from turnpost.host.schedule import Schedule

Stage = Literal[
    "forming",  # seats are being filled
    "collecting",
    "grace",  # the deadline has passed with sheets missing
    "resolving",
    "ruling",  # orders marked for the GM are waiting
    "interrupted",
    "draft",
    "over",
]
Press = Literal["signed", "anonymous", "both", "none"]


class Settings(Struct, frozen=True):
    """The lines under CREATE. Lengths of time are in seconds."""

    schedule: Schedule
    short: int
    grace: int
    interrupt: int
    has_gm: bool
    approve_after: int | None  # None: only by hand
    press: Press
    vacate_after: int | None  # turns missed in a row
    stand_in: bool
    edition: str = ""  # of the rules, if the GM chose one


class Seat(Struct):
    address: str = ""  # where its letters go; none for a bot or an open seat
    aliases: list[str] = []  # other addresses that it may write from
    joined: bool = False
    bot: bool = False
    vacant: bool = False  # anyone may sign on, though its player may yet come back
    missed: list[int] = []  # the turns missed since it last moved
    absence: tuple[float, float] | None = None

    @property
    def addresses(self) -> list[str]:
        return [self.address, *self.aliases] if self.address else []


class Match(Struct):
    name: str
    game: str
    data: str  # the digest of the game's data files
    seed: bytes
    settings: Settings
    seats: dict[str, Seat]  # the GM's among them
    stage: Stage = "forming"
    since: float = 0  # when the stage began
    turn: int = 0
    serial: int = 0  # numbers the stamps, so none is ever used twice
    deadline: float = 0
    until: float | None = None  # when grace ends, or a draft approves itself
    remind_at: float | None = None
    process_at: float | None = None  # when the GM, or every seat, asked to go on
    paused_at: float | None = None
    fault: str = ""  # why the turn raised; only the GM is told
    unsent: dict[str, float] = {}  # clocks that wait for their letters: when queued, by stamp
    attempts: dict[int, int] = {}  # by turn, where it is no longer 0
    voters: list[str] = []  # seats still in the game, whose votes a draw needs
    outcome: str = ""

    @property
    def players(self) -> dict[str, Seat]:
        return {name: seat for name, seat in self.seats.items() if name != GM}


class Question(Struct):
    """A prompt that was put to a seat."""

    key: str
    seat: str
    stamp: str
    view: Raw
    asked_at: float
    answer_by: float
    so_far: Sheet = field(default_factory=Sheet)  # what was readable in a faulty answer
    answer: Sheet | None = None
    shown: str = ""  # the digest of the view, which is not kept once it is answered
    altered: bool = False  # since then, an upgrade has changed what the prompt would show


class Turn(Struct):
    """All that is needed to play a turn again."""

    number: int
    stamp: str
    state: Raw  # as the turn opened
    phase: str
    owing: tuple[str, ...]
    short: bool
    attempt: int = 0
    sheets: dict[str, Sheet] = {}  # a seat that is here has moved, even with no orders
    by_bot: list[str] = []
    ready: set[str] = set()
    late: list[str] = []  # the seats that had not moved at the deadline
    draw_votes: set[str] = set()
    questions: list[Question] = []
    rulings: list[str] = []
    draft: Raw = field(default_factory=lambda: Raw(b"null"))  # the state that APPROVE would publish
    draft_stamp: str = ""

    @property
    def answers(self) -> dict[str, Sheet]:
        return {each.key: each.answer for each in self.questions if each.answer is not None}

    @property
    def unanswered(self) -> list[Question]:
        return [each for each in self.questions if each.answer is None]

    @property
    def for_gm(self) -> dict[str, list[tuple[int, Order]]]:
        """The orders that wait for a ruling, with their numbers, by seat."""
        waiting = {
            seat: [(number, order) for number, order in enumerate(sheet.orders, 1) if order.for_gm]
            for seat, sheet in self.sheets.items()
        }
        return {seat: orders for seat, orders in waiting.items() if orders}
