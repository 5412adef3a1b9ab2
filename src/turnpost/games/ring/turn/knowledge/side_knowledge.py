"""Finding what an order speaks of, in what its side knows at this instant."""

from collections.abc import Sequence

from turnpost.games.ring.figures import Figure, Finder
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.meaning import SELF, Area, Pick
from turnpost.games.ring.state import Character, Unit, captive
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge import spotting
from turnpost.games.ring.turn.knowledge.spotting import appearance, own_figure
from turnpost.games.ring.view import Sighting


class Knower:
    """One side's knowledge as of the last look, used by an order for `itself` (or for nobody)."""

    def __init__(self, turn: Turn, side: str, itself: Sequence[str] = ()) -> None:
        self.turn, self.side, self.itself = turn, side, itself
        self.in_sight = turn.last_look.seen[side][-1]
        self.finder = Finder(turn.rules, turn.last_look.known[side], itself, turn.moves.merged)

    def figures(self, pick: Pick) -> list[Figure]:
        return self.finder.select(pick, self._candidates(pick))

    def units(self, pick: Pick) -> list[Unit]:
        """The side's own, its captives among them."""
        if self.itself and pick == SELF:  # the usual case, kept cheap
            named = map(self.turn.state.unit, self.itself)
            return [unit for unit in named if unit and unit.side == self.side]
        found = (self.turn.state.unit(figure.name) for figure in self.figures(pick) if figure.own)
        return [unit for unit in found if unit]

    def at_the_scene(self, *picks: Pick) -> list[Unit]:
        """The force, if these are no particular enemies: they then mean the ones that it meets."""
        vague = all(
            pick.whose == "enemy"
            and not (pick.names or pick.area or pick.beside or pick.bearer or pick.prisoner)
            for pick in picks
        )
        force = self.units(SELF) if vague and self.itself else []
        return [unit for unit in force if not captive(unit)]

    def prisoners(self, pick: Pick) -> list[Character]:
        if pick.whose == "own" and not pick.prisoner and not pick.others:
            return []
        state, captives = self.turn.state, self.turn.last_look.captives
        held = [one for one in captives if one.guard and state.master(one) == self.side]
        return [one for one in held if self.matches(pick, one)]

    def hexes(self, area: Area, as_goal: bool = False) -> frozenset[Hex]:
        return self.finder.hexes(area, as_goal)

    def matches(self, pick: Pick, unit: Unit) -> bool:
        """Whether a unit close at hand looks like what is picked."""
        return bool(self.finder.select(pick, appearance(self.turn, self.side, unit)))

    def spotted(self, pick: Pick, spotters: list[Unit]) -> list[Figure]:
        """What these spotters see with their own eyes."""
        turn, where_seen = self.turn, self.turn.last_look.where_seen
        key = (self.side, pick, *(self.itself if pick.area or pick.beside or pick.others else ()))
        if key not in where_seen:
            where_seen[key] = {figure.hex for figure in self.finder.select(pick, self.in_sight)}
        if not where_seen[key]:
            return []
        seen = spotting.sightings(turn, self.side, spotters, where_seen[key])
        return self.finder.select(pick, [spotting.figure(turn, one) for one in seen])

    def sightings(self, spotters: list[Unit]) -> list[Sighting]:
        """All that these spotters see."""
        hexes = set(self.turn.last_look.sights[self.side])
        return spotting.sightings(self.turn, self.side, spotters, hexes)

    def sighted_at(self, hex: Hex) -> list[Sighting]:
        """What the side as a whole sees in a hex."""
        return self.turn.last_look.sights[self.side].get(hex, [])

    def companions(self, units: Sequence[Unit]) -> list[Unit]:
        """Everyone of the side in these units' hexes: they see for one another."""
        turn = self.turn
        hexes = {unit.hex for unit in units if turn.state.master(unit) == self.side}
        return [
            u for hex in sorted(hexes) for u in turn.at[hex] if turn.state.master(u) == self.side
        ]

    def _candidates(self, pick: Pick) -> list[Figure] | None:
        """A short list that holds all that the pick can mean, where there is one."""
        if pick.others or pick.prisoner:
            return None
        if pick.whose == "enemy" and not pick.itself:
            return self.in_sight
        named = self.finder.names(pick) if pick.whose == "own" else ()
        names = self.itself if pick.itself else named
        units = (self.turn.state.unit(name) for name in dict.fromkeys(names))
        own = [own_figure(self.turn, unit) for unit in units if unit and unit.side == self.side]
        return own if names else None
