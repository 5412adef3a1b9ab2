"""What the rules work on: a phase that is being played, and one of a month's two moves."""

from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from turnpost.games.downfall.events import Event, Result, Why
from turnpost.games.downfall.ids import NAZGUL
from turnpost.games.downfall.order import FigureOrder, Verb
from turnpost.games.downfall.state import Figure, State
from turnpost.games.downfall.world_map import WorldMap


@dataclass
class Turn:
    """`state` is changed in place, and its last record is this phase's."""

    world: WorldMap
    state: State
    orders: list[FigureOrder]

    def given(self, *verbs: Verb) -> list[FigureOrder]:
        return [order for order in self.orders if order.verb in verbs]

    def tell(self, event: Event) -> None:
        if event not in self.state.log[-1].events:
            self.state.log[-1].events.append(event)

    def note(self, order: FigureOrder, why: Why | None = None, public: bool = True) -> None:
        self.state.log[-1].results.append(Result(order, why, public))

    def fail(self, order: FigureOrder, why: Why) -> None:
        """If this phase has not noted the order, only its owner is told."""
        results = self.state.log[-1].results
        if all(one.order != order for one in results):
            self.note(order, public=False)
        results[:] = [replace(one, why=why) if one.order == order else one for one in results]


class Advance(NamedTuple):
    """A move that has succeeded."""

    attackers: tuple[Figure, ...]
    to: str
    supporters: tuple[Figure, ...]
    losers: tuple[Figure, ...]


@dataclass
class Move:
    turn: Turn
    orders: dict[str, FigureOrder]  # by figure; one that has none holds
    failed: dict[str, Why] = field(default_factory=dict)
    earlier: "Move | None" = None  # the month's first move, if this is its second
    turned_back: set[str] = field(default_factory=set)  # pieces whose unit will not take them
    freed: set[str] = field(default_factory=set)  # prisoners whose jailer will be gone
    barred: set[str] = field(default_factory=set)  # those that failed for a secret reason
    cut: set[str] = field(default_factory=set)  # pieces that give no support, but still go along
    shown: set[str] = field(default_factory=set)  # pieces that have been in combat
    struck: set[str] = field(default_factory=set)  # dislodged, or hit by a supported attack
    advances: list[Advance] = field(default_factory=list)
    fights: dict[str, set[str]] = field(default_factory=dict)  # who fought, by space
    standoffs: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.world, self.state = self.turn.world, self.turn.state
        self.origins = {one.id: one.at for one in self.state.figures.values()}

    def rehearsal(self) -> "Move":
        """The same move, on a copy of the state."""
        return Move(
            Turn(self.world, self.state.copy(), self.turn.orders),
            orders=dict(self.orders),
            failed=dict(self.failed),
            earlier=self.earlier,
            turned_back=set(self.turned_back),
            freed=set(self.freed),
            barred=set(self.barred),
        )

    def live(self, *verbs: Verb) -> list[tuple[Figure, FigureOrder]]:
        """The orders of these kinds that have not yet failed."""
        return [
            (self.state.figures[id], order)
            for id, order in self.orders.items()
            if order.verb in verbs and id not in self.failed and id in self.state.figures
        ]

    def heading(self, figure: Figure) -> str:
        """Where a figure will be, as far as is known before the fighting."""
        return figure.at if figure.id in self.turned_back else self.making_for(figure)

    def making_for(self, figure: Figure) -> str:
        """Where it will be if all goes as ordered."""
        order = self.orders.get(figure.id)
        if order and (figure.id not in self.failed or figure.id in self.cut):
            if order.verb in ("move", "fly"):
                return order.to
            if order.verb == "follow" and (unit := self.state.figures.get(order.other.id)):
                return self.heading(unit)
            if order.verb == "support" and figure.kind == "piece" and figure.id != NAZGUL:
                return aim(order)
        return self.heading(self.state.figures[figure.aboard]) if figure.aboard else figure.at

    def caught(self, advance: Advance) -> list[Figure]:
        """The pieces that an attack would dislodge, if pieces could be."""
        helpers = {one.id for one in (*advance.attackers, *advance.supporters)}
        return [
            piece
            for piece in self.state.pieces()
            if piece.at == advance.to
            and piece.id not in helpers
            and (self.origins[piece.id] == piece.at or self._came_to_defend(piece))
        ]

    def _came_to_defend(self, piece: Figure) -> bool:
        order = self.orders.get(piece.id)
        return bool(order and order.verb == "support" and not order.to)


def aim(order: FigureOrder) -> str:
    """The space in which a move or a support counts."""
    return order.to or order.other.at
