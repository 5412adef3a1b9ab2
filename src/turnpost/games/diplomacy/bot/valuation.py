"""What each space is worth to a power, and how hard it will be to win."""

from collections import Counter
from collections.abc import Iterable

from turnpost.games.dice import Dice
from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.judging.routes import distances
from turnpost.games.diplomacy.position import Position, Unit

FADE = 0.5  # of a centre's pull, with each move away from it
CROSSING = 2  # extra moves for an army that must be convoyed


class CentrePull:
    """How strongly each centre pulls on an army or a fleet in each location."""

    def __init__(self, board: Board) -> None:
        self.pull: dict[tuple[str, str], dict[str, float]] = {
            (kind, at): {}
            for kind, places in (("A", board.army), ("F", board.fleet))
            for at in places
        }
        for centre in sorted(board.centres):
            walk = distances(board.army, [centre] * (centre in board.army))
            for at, moves in distances(board.neighbours, [centre]).items():
                if at in board.army and walk:
                    self.pull["A", at][centre] = FADE ** walk.get(at, moves + CROSSING)
            ports = [at for at in board.coasts.get(centre, (centre,)) if at in board.fleet]
            for at, moves in distances(board.fleet, ports).items():
                self.pull["F", at][centre] = FADE**moves


class Valuation:
    def __init__(
        self, board: Board, centres: CentrePull, position: Position, power: str, dice: Dice
    ) -> None:
        self.board, self.centres, self.position, self.power = board, centres, position, power
        self.dice = dice
        self.units = sorted(unit for unit in position.units.values() if unit.power == power)
        near: Counter[tuple[str, str]] = Counter()
        for space, unit in position.units.items():
            if unit.power != power:
                near.update((at, unit.power) for at in (space, *self.reach(unit)))
        self.threat: Counter[str] = Counter()  # the most that any one rival could bring
        for (space, _), count in near.items():
            self.threat[space] = max(self.threat[space], count)
        sizes = Counter(position.centres.values())
        self.worth = {centre: self._worth(centre, sizes) for centre in sorted(board.centres)}
        self._later: dict[tuple[str, str], float] = {}

    def reach(self, unit: Unit) -> Iterable[str]:
        return self.board.reach(unit.kind, unit.at)

    def value_now(self, space: str) -> float:
        """For being there when the phase ends. Centres change hands only in the fall."""
        return self.worth.get(space, 0) * (0.5 if self.position.when.season == "S" else 1.2)

    def value_later(self, kind: str, at: str) -> float:
        """For what a unit could go on to do from there."""
        if (kind, at) not in self._later:
            pulls = [
                self.worth[centre] * pull for centre, pull in self.centres.pull[kind, at].items()
            ]
            value = 0.15 * sum(pulls) + 0.3 * max(pulls, default=0)
            self._later[kind, at] = value * self._noise(f"{kind} {at}", 0.15)
        return self._later[kind, at]

    def chance(self, space: str, strength: int) -> float:
        """Of ending the phase there. Rivals seldom bring all that they could."""
        occupant = self.position.units.get(space)
        margin = strength - self.threat[space]
        if occupant and occupant.power == self.power:
            return 1 if margin >= 0 else 0.65**-margin
        if margin > 0 or not self.threat[space]:
            return 1
        if occupant and strength <= 1:
            return 0.15 * strength
        return 0.6 ** (1 - margin)

    def _worth(self, centre: str, sizes: Counter[str]) -> float:
        owner, whim = self.position.centres.get(centre), self._noise(centre, 0.35)
        if owner is None:
            return 1.3 * whim
        if owner != self.power:
            ratio = (sizes[self.power] + 1) / (sizes[owner] + 1)
            return min(1.4, max(0.3, 0.9 * ratio)) * whim
        occupant = self.position.units.get(centre)
        if occupant and occupant.power != self.power:
            return 1.3 * whim
        return 0.6 * whim if self.threat[centre] else 0

    def _noise(self, about: str, spread: float) -> float:
        """Keeps two bots from meeting in the same way every year."""
        return 1 + spread * (self.dice.roll(f"{self.power} {about}", 201) - 101) / 100
