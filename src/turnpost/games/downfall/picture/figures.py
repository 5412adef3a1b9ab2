"""Units in their stacks, the pieces that a seat knows of, and the Ring."""

from collections import defaultdict
from collections.abc import Iterator
from math import dist

from turnpost.games.diplomacy.picture import counters
from turnpost.games.diplomacy.picture.counters import PLAIN, PowerStyle
from turnpost.games.diplomacy.picture.geometry import Geometry
from turnpost.games.diplomacy.picture.inks import INK, text
from turnpost.games.downfall.ids import (
    ARAGORN,
    DEAD,
    ENTS,
    GANDALF,
    LAMEDON,
    NAMES,
    PIECES,
    RANGERS,
)
from turnpost.games.downfall.order import Ref
from turnpost.games.downfall.state import Figure, State
from turnpost.games.downfall.world_map import WorldMap
from turnpost.games.drawing import BOLD, MIDDLE, Point, line, put, stamp

ENTISH = PowerStyle("#4d6b2f", "En")
UNIT_GAP, PIECE_GAP, PIECE_DROP = 27, 25, 30  # pixels

_DEAD = PowerStyle("#dfe8e4", "De")
_RAYS = "M0 -13v-5M0 13v5M-13 0h-5M13 0h5M10 10l3 3M-10 10l-3 3M10 -10l3 -3M-10 -10l-3 -3"
_GLINT = line(_RAYS, INK, 2)
_LETTERS = dict(zip(PIECES, ("Ga", "Er", "Gl", "Ar", "FS", "MP", "Nz"), strict=True))
_RING = (
    f'<circle r="8.5" fill="none" stroke="{INK}" stroke-width="7"/>'
    '<circle r="8.5" fill="none" stroke="#ffc91f" stroke-width="4.5"/>'
)


def _strength(number: int) -> str:
    disc = f'<circle r="7.5" fill="#fff" stroke="{INK}" stroke-width="1.2"/>'
    return put(disc + text((0, 4.5), str(number), 14, INK, f"{BOLD} {MIDDLE}"), (11, -13))


def _faint(body: str) -> str:
    return f'<g opacity=".55">{body}</g>'


def _piece(letters: str, style: PowerStyle, glimpsed: bool = False) -> str:
    fill, ink = ("#fff", INK) if glimpsed else (style.colour, style.lettering)
    dashes = 'stroke-dasharray="3 2"' * glimpsed
    disc = f'<circle r="12" fill="{fill}" stroke="{INK}" stroke-width="1.4" {dashes}/>'
    return disc + text((0, 4.5), letters, 14, ink, f"{BOLD} {MIDDLE}")


KEY = (
    (put(counters.unit("A", PLAIN) + _strength(2), (4, 2), 0.85), "Strength"),
    (put(counters.unit("A", ENTISH), (8, 0), 0.85), "Ents"),
    (put(counters.unit("A", PowerStyle(PLAIN.colour, "RA")), (8, 0), 0.85), "Ranger Army"),
    (put(counters.unit("A", _DEAD), (8, 0), 0.85), "The Dead"),
    (put(_faint(counters.unit("A", PLAIN)), (8, 0), 0.85), "Dispersed or asleep"),
    (put(_RING, (8, 0)), "The Ring"),
    (put(_GLINT + _RING, (8, 0), 0.8), "Lying free"),
    (put(_piece("", PLAIN, glimpsed=True), (8, 0)), "Piece seen in combat"),
    *((put(_piece(_LETTERS[id], PLAIN), (8, 0)), NAMES[id].removeprefix("the ")) for id in PIECES),
)


def marks(world: WorldMap, shapes: Geometry, state: State) -> Iterator[str]:
    styles = {**counters.styles(world.board), ENTS: ENTISH}
    units, tokens = defaultdict(list), defaultdict(list)
    for unit in sorted(
        state.units(), key=lambda unit: (unit.dislodged, bool(unit.aboard), unit.id)
    ):
        units[unit.at].append(_unit(unit, styles[unit.power]))
    unplaced = (GANDALF, ARAGORN) if state.when.step == "start" else ()
    for piece in sorted(state.pieces(), key=lambda piece: piece.id):
        if piece.id not in unplaced:
            tokens[piece.at].append(_piece(_LETTERS[piece.id], styles[piece.power]))
    for who in _glimpsed(state):
        tokens[who.at].append(_piece(_LETTERS[who.id], PLAIN, glimpsed=True))
    if state.ring.at:
        tokens[state.ring.at].append(_RING if state.ring.holder else _GLINT + _RING)
    if state.dead_moves is None:
        units[LAMEDON].append(_faint(counters.unit("A", _DEAD)))
    for at in sorted({*units, *tokens}):
        stand = shapes.stand(at)
        yield from _row(units[at], stand, UNIT_GAP)
        yield from _row(tokens[at], _aside(shapes, at) if units[at] else stand, PIECE_GAP)


def _row(bodies: list[str], middle: Point, gap: int) -> Iterator[str]:
    x, y = middle
    for number, body in reversed([*enumerate(bodies)]):  # so that each strength shows
        yield stamp(body, (x + gap * (number - (len(bodies) - 1) / 2), y), 24)


def _aside(shapes: Geometry, at: str) -> Point:
    """Where pieces go beside a unit: on the side away from the name, and clear of the centre."""
    shape, (x, y) = shapes.spaces[at], shapes.stand(at)
    y += PIECE_DROP * (-1 if shape.label[1] > y else 1)
    covers = shape.centre and dist(shape.centre, (x, y)) < PIECE_GAP
    return (x - PIECE_DROP, y) if covers else (x, y)


def _unit(unit: Figure, style: PowerStyle) -> str:
    kind = "F" if unit.kind == "fleet" else "A"
    style = {DEAD: _DEAD, RANGERS: PowerStyle(style.colour, "RA")}.get(unit.id, style)
    body = (counters.dislodged if unit.dislodged else counters.unit)(kind, style)
    body += _strength(unit.strength) if unit.strength > 1 else ""
    if unit.dispersed:
        return _faint(body)
    return put(body, (0, -6), 0.7) if unit.aboard else body


def _glimpsed(state: State) -> Iterator[Ref]:
    """Other players' pieces, where they stood when they last came into combat."""
    last = {
        result.order.who.id: result.order.who for record in state.log for result in record.results
    }
    unseen = (id for id in PIECES if id not in state.figures and id not in state.fallen)
    return (last[id] for id in unseen if id in last)
