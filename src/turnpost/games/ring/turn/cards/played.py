"""A card being played, as its effect is given it."""

from dataclasses import dataclass

from msgspec.structs import replace

from turnpost.games.ring.events import Event
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.rules import SIDES, EventCard
from turnpost.games.ring.state import Character, Unit, captive
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.news import tell


@dataclass
class PlayedCard:
    """Its targets have been found."""

    turn: Turn
    side: str
    number: int
    card: EventCard
    units: list[Unit]  # what it is played on
    names: tuple[str, ...]  # as the order named them
    hexes: frozenset[Hex]  # where it is played

    @property
    def character(self) -> Character:
        assert isinstance(self.units[0], Character)
        return self.units[0]

    @property
    def citadel(self) -> str:
        return self.turn.citadel(min(self.hexes))

    @property
    def stack(self) -> list[Unit]:
        """The target, and the side's others of its form in its hex."""
        first = self.units[0]
        alike = (unit for unit in self.turn.at[first.hex] if unit.form == first.form)
        return [unit for unit in alike if unit.side == self.side and not captive(unit)]

    def tell(self, event: Event) -> None:
        tell(self.turn, self.side, replace(event, card=self.card.name))

    def felt_by(self, side: str, event: Event) -> None:
        if side in SIDES and side != self.side:
            self.turn.effects.played[side].update(self.card.numbers)
            tell(self.turn, side, replace(event, card=self.card.name))
