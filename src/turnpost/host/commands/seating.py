"""The seats that the PLAYER lines under a CREATE describe."""

from collections.abc import Sequence

from turnpost.errors import TurnpostError
from turnpost.host.parsing import values
from turnpost.host.parsing.grammar import Command
from turnpost.host.play.lot import ANY
from turnpost.host.store.records import Seat, entrant


class Seating:
    def __init__(self, sides: Sequence[str]) -> None:
        self.by_lot = False  # for every side that no line names
        self._sides = sides
        self._named = {values.OTHERS: Seat(vacant=True)}
        self._entrants: list[Seat] = []

    def add(self, line: Command, holder: Seat) -> None:
        """A later line corrects an earlier one for the same side or entrant."""
        places = [entrant(at + 1) for at in range(len(self._entrants))]
        if " ".join(line.words("NAME")).lower() == ANY and ANY not in self._sides:
            if not (holder.address and any(each.has(holder.address) for each in self._entrants)):
                self._need_room()
                self._entrants.append(holder)
            self.by_lot = True
        elif (name := values.side_or_others(line, [*self._sides, *places])) in places:
            self._entrants[places.index(name)] = holder
        else:
            if name != values.OTHERS and name not in self._named:
                self._need_room()
            self._named[name] = holder

    @property
    def lot(self) -> list[str]:
        return self._unnamed if self.by_lot else []

    def seats(self) -> dict[str, Seat]:
        others, lot = self._named[values.OTHERS], self.lot
        names = [side for side in self._sides if side not in lot]
        names += [entrant(at + 1) for at in range(len(lot))]
        given = self._named | {entrant(at + 1): seat for at, seat in enumerate(self._entrants)}
        return {
            name: given.get(name) or Seat(bot=others.bot, vacant=others.vacant) for name in names
        }

    @property
    def _unnamed(self) -> list[str]:
        return [side for side in self._sides if side not in self._named]

    def _need_room(self) -> None:
        if len(self._entrants) >= len(self._unnamed):
            raise TurnpostError(f"This game has {len(self._sides)} sides, and each has its player.")
