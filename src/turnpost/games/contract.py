"""All that the host knows of a game.

A game is pure: the same arguments give the same result in any process, and no argument is changed.
Its state and its view are msgspec structs, which the host stores and mails as JSON.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import ClassVar, Generic, Literal, Protocol, TypeVar

from msgspec import Struct

from turnpost.games.dice import Dice

State = TypeVar("State")
View = TypeVar("View")

GM = "gm"
"""The seat whose view is the whole truth."""

Data = Mapping[str, str]
"""A game's data files, as text by name. A running game keeps the ones it began with."""


class Phase(Struct, frozen=True):
    """The turn that a state is waiting to play, or how the game ended."""

    name: str
    owing: tuple[str, ...]  # seats that owe orders; the host skips a phase with none
    short: bool = False  # takes the game's short deadline
    outcome: str = ""  # a sentence for everyone, once the game is over
    winners: tuple[str, ...] = ()  # none in a draw
    victory: str = ""  # a short name for the way it ended, for statistics


class Suggestion(Struct, frozen=True, omit_defaults=True):
    """What a refused order may have meant. The host enters it only if a person accepts it."""

    text: str  # `read_orders` takes it as it stands; several orders go on several lines
    left_out: str = ""  # the writer's words that it does not account for


class Order(Struct, frozen=True, omit_defaults=True):
    """One order as the receipt shows it."""

    text: str
    kind: str = "other"
    cost: int = 0  # its whole price, cut or not; nothing if refused
    status: Literal["ok", "cut", "refused"] = "ok"
    reading: str = ""  # in plain English, made from the parsed order
    message: str = ""  # why it was refused, or what is left of it after a cut
    price: tuple[tuple[str, int], ...] = ()  # the cost, item by item
    forecast: str = ""
    warnings: tuple[str, ...] = ()
    for_gm: bool = False  # marked `GM:`; the turn waits until the GM replaces or voids it
    meaning: str = ""  # the game's own parsed form, so that an upgrade never rereads an order
    suggestions: tuple[Suggestion, ...] = ()  # if it is refused: three at most, the likeliest first
    later: str = ""  # the phase that it is for, if that is not the present one; see extras.py


class Sheet(Struct, frozen=True, omit_defaults=True):
    """A seat's orders for a turn, or its answer to a prompt. It holds no refused order."""

    orders: tuple[Order, ...] = ()
    total: int = 0
    allowance: int | None = None  # None in a game whose orders are free
    notes: tuple[str, ...] = ()  # warnings about the sheet as a whole


class Amendment(Struct, frozen=True):
    """What one letter did to a sheet."""

    sheet: Sheet
    read: tuple[Order, ...] = ()  # the letter's orders as written, refused ones among them
    replaced: tuple[Order, ...] = ()  # earlier orders that gave way to these
    ignored: tuple[str, ...] = ()  # greetings, sign-offs and other lines that are no orders


class Prompt(Struct, Generic[View], frozen=True):
    """A question to one seat in mid-turn. `read_orders` reads the answer against its view."""

    key: str  # the same on every replay of the turn; it may tell secrets, so it is never mailed
    seat: str
    view: View


class Paused(Struct, Generic[View], frozen=True):
    """The turn needs these answers. The host collects them and resolves it again from the start."""

    prompts: tuple[Prompt[View], ...]


class Resolved(Struct, Generic[State], frozen=True):
    state: State


class Game(Protocol[State, View]):
    """A class in the entry-point group `turnpost.games`. Bad input raises `TurnpostError`."""

    title: ClassVar[str]
    seats: ClassVar[tuple[str, ...]]
    secret: ClassVar[bool]  # if so, the host never tells a player who is awaited

    templates: ClassVar[Path]
    """A folder of the game's parts of letters. `report.txt`, `prompt.txt` and `truth.txt` (for the
    GM) get `view`; `primer.txt` (for the invitation) `game` and `seat`; `rules.txt` `game`."""

    state_type: type[State]
    view_type: type[View]  # a view, as JSON, is the report.json that a player receives

    def __init__(self, data: Data) -> None: ...

    @staticmethod
    def shipped_data() -> Data:
        """The data that a new game starts with."""

    def start(self, dice: Dice) -> State: ...

    def phase(self, state: State) -> Phase: ...

    def view(self, state: State, seat: str) -> View:
        """All that the seat knows and has seen. Nothing else ever reaches a player."""

    def blank_view(self, seat: str) -> View:
        """A view for reading orders with no game running: no position or hand is checked."""

    def read_orders(self, view: View, text: str, sheet: Sheet) -> Amendment:
        """Amend the sheet by one letter's text. With no text it is only priced again."""

    def resolve(
        self, state: State, sheets: Mapping[str, Sheet], answers: Mapping[str, Sheet], dice: Dice
    ) -> Resolved[State] | Paused[View]:
        """Play a turn. Sheets go by seat and may be missing; answers go by prompt key."""

    def rule(self, state: State, text: str) -> State:
        """Apply one of the GM's edits to a draft."""

    def pictures(self, view: View, sheet: Sheet | None = None) -> Mapping[str, str]:
        """SVG by name: `map` and any close-ups, or with a sheet, only what its receipt shows."""

    def bot(self, view: View, dice: Dice) -> str:
        """Orders, or the answer to a prompt, as a player would write them."""
