"""Turns the board's borders into triangles that lie flat, leaving out as few borders as it can."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import networkx as nx

from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.mapmaking.sources.drawing import CLOSED
from turnpost.games.diplomacy.mapmaking.spread import Places, borders

Border = tuple[str, str]


class Mesh(NamedTuple):
    labels: list[str]  # of each vertex: first the spaces, and then what fills the holes
    triangles: list[tuple[int, int, int]]  # all wound the same way
    rim: list[int]  # wound the other way


def mesh(board: Board, places: Places) -> Mesh:
    labels = sorted(board.spaces)
    flat = nx.relabel_nodes(_flat(board, places), {code: n for n, code in enumerate(labels)})
    made, faces = Mesh(labels, [], []), []
    for part in sorted(nx.connected_components(flat), key=min):
        *inner, outer = _faces(nx.Graph(sorted(flat.edges(sorted(part)))))
        faces += inner
        if made.rim:  # closed land joins this part to the last
            between = len(labels)
            labels.append(CLOSED)
            outer = [made.rim[0], between, *outer, outer[0], between]
        made.rim.extend(outer)
    _cut_repeats(made, made.rim, CLOSED)
    for face in faces:
        if len(face) == 3:
            made.triangles.append((face[0], face[1], face[2]))
            continue
        filler = _filler(board, [labels[vertex] for vertex in face])
        _cut_repeats(made, face, filler)
        made.triangles.extend((a, b, len(labels)) for a, b in pairwise([*face, face[0]]))
        labels.append(filler)
    return made


def _faces(part: nx.Graph) -> list[list[int]]:
    """The longest comes last."""
    embedding, seen = nx.check_planarity(part)[1], set[tuple[int, int]]()
    edges = (edge for edge in sorted(embedding.edges) if edge not in seen)
    return sorted(
        (embedding.traverse_face(*edge, seen) for edge in edges), key=lambda face: len(set(face))
    )


def _filler(board: Board, round_hole: list[str]) -> str:
    """A space that borders all the others round a hole can fill it, as a sea rounds an island."""
    fit = (code for code in round_hole if {code, *board.neighbours[code]}.issuperset(round_hole))
    return max(
        fit, key=lambda code: (code in board.seas, len(board.neighbours[code])), default=CLOSED
    )


def _cut_repeats(made: Mesh, face: list[int], filler: str) -> None:
    """Where a face passes a vertex twice, puts a new vertex in the way."""
    counts = Counter(face)
    for number, vertex in enumerate(face):
        if counts[vertex] > 1:
            counts[vertex] -= 1
            before, after, new = face[number - 1], face[(number + 1) % len(face)], len(made.labels)
            made.triangles.extend([(before, vertex, new), (vertex, after, new)])
            made.labels.append(filler)
            face[number] = new


def _flat(board: Board, places: Places) -> nx.Graph:
    def doubt(border: Border) -> float:
        """A long border, or one that no third space meets, is the first to be left out."""
        one, other = border
        met = len(board.neighbours[one] & board.neighbours[other])
        strait = met > 2 and not board.seas & {one, other}
        return abs(places[one] - places[other]) + (2, 0.7, 0)[min(met, 2)] + strait

    graph = nx.Graph()
    graph.add_nodes_from(sorted(board.spaces))
    _add(graph, sorted(borders(board), key=doubt))
    lone = [(a, b) for a, b in borders(board) if not board.neighbours[a] & board.neighbours[b]]
    kept = [border for border in lone if graph.has_edge(*border)]
    if 3 * len(kept) < len(lone):  # they join layers, which the few that fit would only twist
        graph.remove_edges_from(kept)
        graph.add_edges_from(
            [border for border in kept if 0 in dict(graph.degree(border)).values()]
        )
    return graph


def _add(graph: nx.Graph, wanted: list[Border]) -> None:
    """Adds each border in turn, unless it would have to cross another."""
    graph.add_edges_from(wanted)
    if not nx.is_planar(graph):
        graph.remove_edges_from(wanted)
        if half := len(wanted) // 2:
            _add(graph, wanted[:half])
            _add(graph, wanted[half:])
