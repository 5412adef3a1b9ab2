"""What is stored of a match, which is one game being played. A new field needs a default."""

from typing import Literal

from msgspec import Raw, Struct, field

from turnpost.games.contract import GM, Order, Sheet
from turnpost.host.schedule import Schedule
from turnpost.post.addresses import untagged
from turnpost.post.reading.rows import Place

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
Doubt = Literal[
    "unproven",  # nothing shows that the seat wrote it
    "automatic",  # its letter has the marks of a machine
    "tokenless",  # its letter answers none that the judge knows
    "restored",  # its letter may have been obeyed before the database was restored
    "stale",  # it was written for another turn, prompt or draft
    "overtaken",  # a letter that was written later has been obeyed
    "place",  # it stands where a quote or a signature could be
    "meaning",  # the game can only suggest what it means
    "weighty",  # it cannot be undone
    "proposed",  # the judge itself asks whether to do it
]


def entrant(number: int) -> str:
    return f"entrant-{number}"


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
    victory: int = 0  # these three are the game's own, unless the GM chose them
    last_year: int = 0
    stalemate: int = 0
    dias: bool = True  # draws include all survivors
    moved_in: bool = False  # it began from the GM's POSITION
    observers: int = 0  # how many there may be; with none, the game is private
    gm_reads_press: bool = False
    preferences: bool = True  # whether a lot heeds them
    on_time: int = 0  # SIGNON needs this percentage of deadlines kept,
    on_time_of: int = 0  # out of at least so many

    @property
    def is_public(self) -> bool:
        return self.observers > 0


class Choice(Struct, frozen=True, omit_defaults=True):
    """What a held line may be taken as."""

    text: str
    orders: tuple[Order, ...] = ()  # as the game reads the text; none in a command
    left_out: str = ""


class HeldLine(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An order or a command that is stored, and does nothing until a person accepts it."""

    seat: str
    text: str  # as written
    doubt: Doubt
    choices: tuple[Choice, ...]  # the likeliest first
    command: str = ""  # its name, if it is one
    place: Place = ""
    message: str = ""  # the game's own reason
    label: str = ""  # "A", "B", ...
    stamp: str = ""  # the turn, prompt or draft on which it would act
    turn: int = 0  # the number of that turn
    written_for: int = 0  # the turn of the letter that it answered, where that is known
    kept: bool = False  # with the turn; any other line is known only to the letter that shows it
    proposed: bool = False  # by the judge, and so for no turn; it stays so if it is held again
    declined: bool = False  # by the GM, so no later draft offers it
    written: float = 0
    arrived: float = 0
    letter: int = 0  # in the journal; the orders of one letter are entered together

    @property
    def is_order(self) -> bool:
        return bool(self.choices[0].orders)


class Seat(Struct):
    address: str = ""  # where its letters go; none for a bot or an open seat
    aliases: list[str] = []  # other addresses that it may write from
    joined: bool = False
    bot: bool = False
    vacant: bool = False  # anyone may sign on, though its player may yet come back
    missed: list[int] = []  # the turns missed since it last moved
    absence: tuple[float, float] | None = None
    moving_to: str = ""  # an address that has yet to answer
    dated: dict[str, float] = {}  # by topic, the Date of the last letter that was obeyed
    prefers: list[list[str]] = []  # sides by rank, until the lot is drawn
    came_in: int = 0  # the turn in which its player took it over

    @property
    def addresses(self) -> list[str]:
        return [self.address, *self.aliases] if self.address else []

    def has(self, address: str) -> bool:
        return untagged(address) in map(untagged, self.addresses)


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
    published: str = ""  # the stamp of the draft that opened this turn
    first_attempt: int = 0  # for turns to come; a restore changes it, as their dice may be known
    restored_at: float = 0
    unchecked: bool = False  # since a restore, the GM has not said that the seats are right
    overdue: bool = False  # the players have been told that the GM is long silent
    lot: list[str] = []  # the sides that go by lot
    lot_result: dict[str, str] = {}  # each entrant's side, in the order of the lot
    by_stranger: bool = False  # its creator was none of the host's gamesmasters

    @property
    def letters_turn(self) -> int:
        """The turn to which a letter sent now belongs: turn 1, until the game has begun."""
        return max(self.turn, 1)

    @property
    def is_full(self) -> bool:
        """Whether it is waiting for nobody, and has yet to begin."""
        return self.stage == "forming" and all(s.joined or s.bot for s in self.players.values())

    @property
    def entrants(self) -> list[str]:
        """The seats that wait for the lot to give them a side."""
        return [] if self.lot_result else [entrant(at + 1) for at in range(len(self.lot))]

    @property
    def players(self) -> dict[str, Seat]:
        return {name: seat for name, seat in self.seats.items() if name != GM}

    @property
    def joined(self) -> list[str]:
        return [name for name, seat in self.players.items() if seat.joined]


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


class Sequel(Struct):
    """A short phase that was played at once, in the turn of the phase before it."""

    phase: str
    sheets: dict[str, Sheet]
    by_bot: list[str]
    spent: dict[str, tuple[Order, ...]]  # by seat, the orders ahead that were played or lapsed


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
    draw_lists: dict[str, list[str]] = {}  # the sides that a vote names, if it names any
    concessions: dict[str, str] = {}  # by seat, the side that it would let win
    ahead: dict[str, tuple[Order, ...]] = {}  # by seat, its orders for later phases
    carried: dict[str, bool] = {}  # seats whose sheets were sent ahead, and whether each is whole
    sequels: list[Sequel] = []
    questions: list[Question] = []
    rulings: list[str] = []
    draft: Raw = field(default_factory=lambda: Raw(b"null"))  # the state that APPROVE would publish
    draft_stamp: str = ""
    held: list[HeldLine] = []  # from proven senders only
    ready_if_settled: set[str] = set()  # seats whose READY waits for their held lines
    mended: bool = False  # the GM has changed a sheet since the draft was made
    replayed: bool = False
    unused: list[Question] = []  # answered, but after a replay the prompt no longer arises
    unfit_rulings: list[str] = []  # after a replay they no longer apply

    @property
    def phases(self) -> str:
        return ", ".join([self.phase, *(sequel.phase for sequel in self.sequels)])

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
