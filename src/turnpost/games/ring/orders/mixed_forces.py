"""Picks of several kinds of force, kept in one form however they were written."""

from collections.abc import Iterable

from msgspec.structs import replace

from turnpost.games.ring.meaning import Pick


def atoms(pick: Pick) -> list[Pick]:
    return [replace(pick, others=()), *pick.others] if pick.others else [pick]


def union(picks: Iterable[Pick]) -> Pick:
    merged: list[Pick] = []
    for atom in (atom for pick in picks for atom in atoms(pick)):
        for n, earlier in enumerate(merged):
            if both := _merged(earlier, atom):
                merged[n] = both
                break
        else:
            merged.append(atom)
    return replace(merged[0], others=tuple(merged[1:])) if merged[1:] else merged[0]


def changed(pick: Pick, **fields: object) -> Pick:
    return union(replace(atom, **fields) for atom in atoms(pick))


def is_named(pick: Pick) -> bool:
    """Particular forces, as against any of a kind."""
    return all(atom.names or atom.itself for atom in atoms(pick))


def _merged(a: Pick, b: Pick) -> Pick | None:
    if a.names and b.names and replace(a, names=b.names) == b:
        return replace(a, names=tuple(dict.fromkeys(a.names + b.names)))
    if a.races and b.races and replace(a, races=b.races) == b:
        return replace(a, races=tuple(dict.fromkeys(a.races + b.races)))
    return a if a == b else None
