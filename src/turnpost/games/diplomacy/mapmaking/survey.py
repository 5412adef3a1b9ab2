"""Reads the borders off a finished map.toml, to compare them with the variant's."""

from collections import defaultdict
from collections.abc import Container, Iterator
from itertools import combinations, groupby, pairwise
from math import dist

from turnpost.games.diplomacy.picture.geometry import Corner, Geometry, rings

SHORTEST = 9  # pixels; a reader cannot tell a shorter border from a corner

Moves = dict[str, dict[str, frozenset[str]]]


class Survey:
    def __init__(self, geometry: Geometry, seas: Container[str]) -> None:
        self.geometry, self.seas = geometry, seas
        self.sides: dict[frozenset[Corner], set[str]] = defaultdict(set)
        for code, shape in geometry.spaces.items():
            for ring in rings(shape.outline):
                for edge in pairwise(ring):
                    self.sides[frozenset(edge)].add(code)
        self.lengths: dict[tuple[str, ...], float] = defaultdict(float)
        for ends, codes in self.sides.items():
            if len(codes) == 2:
                self.lengths[tuple(sorted(codes))] += dist(*ends)

    def moves(self) -> Moves:
        """Where armies and fleets can go, in the form of `board_file.borders`."""
        ashore = (code for code in self.geometry.spaces if code not in self.seas)
        army: dict[str, set[str]] = {code: set() for code in ashore}
        fleet = defaultdict(set)
        links = [pair for pair in self.lengths if all(code in self.seas for code in pair)]
        for one, other in self.lengths:
            if one in army and other in army:
                army[one].add(other)
                army[other].add(one)
        meeting = defaultdict(set)
        for code in army:
            for shore in self.shores(code):
                at = self._location(code, shore)
                links += [(at, sea) for edge in pairwise(shore) for sea in self._seas(edge)]
                meeting[shore[0]].add(at)
                meeting[shore[-1]].add(at)
        links += [pair for met in meeting.values() for pair in combinations(met, 2)]
        for one, other in links:
            fleet[one].add(other)
            fleet[other].add(one)
        return {
            unit: {at: frozenset(ends) for at, ends in moves.items()}
            for unit, moves in (("army", army), ("fleet", fleet))
        }

    def shores(self, code: str) -> Iterator[list[Corner]]:
        """Each unbroken stretch of a space's coast."""
        for ring in rings(self.geometry.spaces[code].outline):
            edges = list(pairwise(ring))
            inland = next((n for n, edge in enumerate(edges) if not self._seas(edge)), 0)
            for wet, run in groupby(edges[inland:] + edges[:inland], lambda e: bool(self._seas(e))):
                if wet:
                    starts, ends = zip(*run, strict=True)
                    yield [*starts, ends[-1]]

    def faults(self, stated: Moves) -> Iterator[str]:
        for unit, drawn in self.moves().items():
            for at in sorted(drawn.keys() | stated[unit].keys()):
                seen, said = drawn.get(at, frozenset()), stated[unit].get(at, frozenset())
                for end in sorted(seen ^ said):
                    if at < end:
                        where = "on the map" if end in seen else "in variant.toml"
                        yield f"The {unit} border {at}-{end} is only {where}."
        for (one, other), length in sorted(self.lengths.items()):
            if length < SHORTEST:
                yield f"The border {one}-{other} is too short to see: {length:.0f} pixels."

    def _seas(self, edge: tuple[Corner, Corner]) -> list[str]:
        return [code for code in self.sides[frozenset(edge)] if code in self.seas]

    def _location(self, code: str, shore: list[Corner]) -> str:
        stands = self.geometry.spaces[code].coasts
        if not stands:
            return code
        return f"{code}/{min(stands, key=lambda name: min(dist(stands[name], at) for at in shore))}"
