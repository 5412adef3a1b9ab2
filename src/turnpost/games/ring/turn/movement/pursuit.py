"""Keeping track of a quarry, in sight and out of it (8.1.3)."""

from msgspec.structs import replace

from turnpost.games.ring import figures
from turnpost.games.ring.board import journeys
from turnpost.games.ring.figures import Figure
from turnpost.games.ring.hexes import Hex, bearing, distance
from turnpost.games.ring.meaning import Area, Pick, Pursue, Shadow
from turnpost.games.ring.state import captive
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge.side_knowledge import Knower
from turnpost.games.ring.turn.movement import closed_hexes
from turnpost.games.ring.turn.tasks import Job

_WEARER = Pick("enemy", races=("Wizard",))  # as he is seen


def in_sight(turn: Turn, job: Job, quarry: Pick) -> list[Hex]:
    """Where the force itself sees such a quarry, or for a shadow, where its side does."""
    knower = Knower(turn, job.side, job.names)
    if isinstance(job.step, Shadow):
        return _hunted(job, quarry, knower.figures(quarry))
    return _hunted(job, quarry, knower.spotted(quarry, turn.party(job.units)))


def _hunted(job: Job, quarry: Pick, seen: list[Figure]) -> list[Hex]:
    """Characters hunt characters, and armies armies, but anyone may shadow an army."""
    crosses = isinstance(job.step, Shadow) and quarry.form == "armies"
    form = "armies" if crosses else job.units[0].form
    return [figure.hex for figure in seen if figure.form == form and not figure.own]


def track_quarry(turn: Turn, job: Job, quarry: Pick) -> None:
    setting_out = not job.trail
    job.trail = job.trail or _reported(turn, job, quarry)
    if not job.trail:
        return
    hexes = in_sight(turn, job, _WEARER if job.after_wearer else replace(quarry, area=None))
    if setting_out and quarry.area and isinstance(job.step, Pursue):
        job.lookalikes = _elsewhere(turn, job, quarry.area, hexes)
    if job.lookalikes:
        job.lookalikes = _moved_on(job, hexes)
        hexes = [hex for hex in hexes if hex not in job.lookalikes]
    if distance(job.hex, job.trail) > 1:
        # It can tell its quarry from others like it only by where the quarry could have got to.
        hexes = [hex for hex in hexes if distance(hex, job.trail) <= turn.clock.segment + 1]
    job.sighted = bool(hexes)
    if hexes:
        job.trail, job.glimpsed = journeys.nearest(job.trail, hexes), True


def _elsewhere(turn: Turn, job: Job, area: Area, seen: list[Hex]) -> set[Hex]:
    """Those outside the place named. If that is empty, one next to it may be the quarry."""
    outside = set(seen) - Knower(turn, job.side, job.names).hexes(area)
    if outside != set(seen):
        return outside
    return {hex for hex in outside if hex == job.hex or distance(hex, job.trail) > 1}


def _moved_on(job: Job, seen: list[Hex]) -> set[Hex]:
    """Where the lookalikes are now. One that joins the quarry can no longer be told from it."""
    stayed, gone = job.lookalikes.intersection(seen), job.lookalikes.difference(seen)
    new = set(seen) - stayed
    if job.sighted and not new:
        return {hex for hex in stayed if distance(hex, job.trail) > 1 or hex == job.hex}
    if job.sighted:
        new.remove(journeys.nearest(job.trail, new))
    came = {hex for hex in new if any(distance(hex, old) == 1 for old in gone)}
    return (stayed | came) - {job.trail}


def route(turn: Turn, job: Job) -> list[Hex]:
    """To where the quarry was last seen, and then on in the same direction."""
    if job.trail == job.hex and job.heading and not job.sighted:
        job.trail = turn.board.grid.step(job.hex, job.heading) or job.hex
    if job.trail in ("", job.hex):
        return []
    job.heading = bearing(job.hex, job.trail)
    return journeys.beeline(turn.board, job.hex, job.trail, closed_hexes.roped(turn, job.units))


def shadow_route(turn: Turn, job: Job, gap: int) -> list[Hex]:
    """As a pursuer's until it is that near, and a step back if the quarry comes nearer."""
    if not job.sighted or (away := distance(job.hex, job.trail)) > gap:
        return route(turn, job)
    job.heading = bearing(job.hex, job.trail) if away else job.heading
    closed = closed_hexes.enemy_hexes(turn, job) | closed_hexes.barred(turn, job)
    back = [
        hex for hex in turn.board.grid.neighbours(job.hex) if away < distance(hex, job.trail) <= gap
    ]
    costs = {hex: cost for hex in back if hex not in closed and (cost := turn.board.cost(hex))}
    behind = job.units[0].track[-2:-1]
    return sorted(costs, key=lambda hex: (costs[hex], hex not in behind, hex))[:1]


def _reported(turn: Turn, job: Job, quarry: Pick) -> Hex:
    """A pursuer sets out for where its side last knew the quarry to be."""
    knower = Knower(turn, job.side, job.names)
    found = (figures.sighted_figure(turn.rules, one) for one in turn.state.sides[job.side].found)
    known = knower.figures(quarry) or knower.finder.select(quarry, found)
    hexes = set(_hunted(job, quarry, known))
    if quarry.area and not hexes and (quarry.area.names or _is_captive(knower, quarry.area.around)):
        hexes = set(
            knower.hexes(replace(quarry.area, radius=0) if quarry.area.around else quarry.area)
        )
    return journeys.nearest(job.hex, hexes.intersection(job.there) or hexes) if hexes else ""


def _is_captive(knower: Knower, friend: Pick | None) -> bool:
    """The trail of his captors then begins where he was taken."""
    return friend is not None and any(map(captive, knower.units(friend)))
