"""Gives each space an outline. Everything here needs the `maps` extra."""

from collections.abc import Sequence

from turnpost.games.diplomacy.board import Board
from turnpost.games.diplomacy.mapmaking.shaping import chart, foam, regions, swelling, tracing
from turnpost.games.diplomacy.mapmaking.sources.drawing import Drawing
from turnpost.games.diplomacy.mapmaking.spread import Places, borders, neighbours, spread
from turnpost.games.diplomacy.picture.geometry import Geometry

FAIR = 0.85  # below this score, a map that is laid out afresh is the clearer


def traced(board: Board, drawings: Sequence[Drawing]) -> Geometry | None:
    """The map from the drawing that best agrees with the board, if any agrees well enough."""
    wanted, best, best_score = set(borders(board)), None, FAIR
    for drawing in drawings:
        drawn = drawing.seeds.keys() | {mark.label for mark in drawing.marks}
        if drawing.marks and len(drawn & board.spaces.keys()) > FAIR * len(board.spaces):
            found = regions.of(board, drawing)
            touching = found.touching()
            score = 1 - (len(wanted - touching) + 3 * len(touching - wanted)) / len(wanted)
            if score > best_score and found.has_every_space():
                best, best_score = found, score + 0.02  # a later one must be clearly better
            if best_score >= 1:
                break
    if best is None:
        return None
    return chart.chart(board, *tracing.shapes(board, swelling.swollen(best), invented=False))


def laid_out(board: Board, known: Places) -> Geometry | None:
    """A map made from the borders alone, if every space finds room on it."""
    if len(board.spaces) < 3 or not all(neighbours(board).values()):
        return None
    found = regions.of(board, foam.drawing(board, spread(board, known), known), regions.COARSE)
    if not found.has_every_space():
        return None
    if len(found.touching()) < 0.75 * len(borders(board)):  # the diagram is then the clearer
        return None
    return chart.chart(board, *tracing.shapes(board, found, invented=True))
