"""Stopping the turn for a side's special orders (8.3.4)."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from turnpost.games.contract import Prompt, Sheet
from turnpost.games.ring import meaning as m
from turnpost.games.ring import ratings
from turnpost.games.ring.events import Event, Kind
from turnpost.games.ring.figures import names_in
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.report import briefing
from turnpost.games.ring.rules import SIDES
from turnpost.games.ring.state import Unit, captive
from turnpost.games.ring.turn.command import issuing, standing
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge import conditions, visibility
from turnpost.games.ring.turn.knowledge.side_knowledge import Knower
from turnpost.games.ring.turn.news import tell
from turnpost.games.ring.turn.tasks import ActiveOrder, Trigger
from turnpost.games.ring.view import Alarm, View

Read = Callable[[View, Sheet, int], list[m.Meaning]]
"""The orders of a sheet that are in force at an allowance."""


class Unanswered(Exception):
    def __init__(self, prompts: list[Prompt[View]]) -> None:
        self.prompts = tuple(prompts)


def answer(turn: Turn, answers: Mapping[str, Sheet], read: Read) -> bool:
    """Give out the answers to this instant's interrupts, or stop for them. Says if any fired."""
    if not turn.orders.triggers:
        return False
    visibility.look(turn)
    triggers, turn.orders.triggers = turn.orders.triggers, []
    by_side = {side: [one for one in triggers if one.order.side == side] for side in SIDES}
    prompts = [_prompt(turn, side, fired) for side, fired in by_side.items() if fired]
    if missing := [prompt for prompt in prompts if prompt.key not in answers]:
        raise Unanswered(missing)
    for prompt in prompts:
        side, view = prompt.seat, prompt.view
        assert view.prompt is not None
        for trigger in by_side[side]:
            if given := trigger.order.directive:
                standing.retire(turn, side, given)
        meanings = read(view, answers[prompt.key], view.allowance)
        kind: Kind = "special orders" if meanings else "no special orders"
        tell(turn, side, Event(kind, parts=view.prompt.events, orders=tuple(meanings)))
        issuing.issue_special(turn, side, meanings, view.prompt.forces)
    return True


def _prompt(turn: Turn, side: str, triggers: list[Trigger]) -> Prompt[View]:
    places = {place for trigger in triggers for place in _places(turn, trigger)}
    scene = frozenset().union(*map(turn.board.area, places))
    near = frozenset().union(*(turn.board.grid.within(hex, conditions.NEAR) for hex in scene))
    forces = [
        unit
        for unit in turn.serving(turn.units(), side)
        if not places
        or ratings.race(turn.rules, unit) == "Nazgul"
        or turn.last_look.figures[unit.name].hex in near
    ]
    reasons = dict.fromkeys(_reason(trigger.order) for trigger in triggers)
    hexes = sorted(place for place in places if place in turn.board.grid)
    alarm = _alarm(turn, list(reasons), hexes, forces)
    view = briefing.brief(turn.rules, turn.state, side)
    if places:
        view = _only_local(turn, view, near)
    view = replace(view, prompt=alarm, allowance=turn.rules.tables.special_allowance)
    turn.orders.prompts[side] += 1
    return Prompt(f"{side}/{turn.orders.prompts[side]}", side, view)


def _alarm(turn: Turn, reasons: list[Event], hexes: list[Hex], forces: list[Unit]) -> Alarm:
    forces = sorted(forces, key=lambda unit: unit.name)
    free = [unit for unit in forces if not captive(unit)]
    nazgul = [unit.name for unit in free if ratings.race(turn.rules, unit) == "Nazgul"]
    return Alarm(
        (),
        tuple(hexes),
        tuple(unit.name for unit in forces),
        points={unit.name: turn.points_left([unit]) for unit in free},
        landed=tuple(name for name in nazgul if turn.clock.flying_over or name in turn.moves.flown),
        fleeing=tuple(unit.name for unit in free if turn.in_full_flight(unit)),
        events=tuple(reasons),
        past_fighting=tuple(unit.name for unit in free if turn.clock.fighting_over(unit)),
        duties={unit.name: duty for unit in free if (duty := _duty(turn, unit))},
    )


def _duty(turn: Turn, unit: Unit) -> str:
    """That of a standing order is only broken off, and is taken up again."""
    job = turn.orders.jobs.get(unit.name)
    if job and not job.order.directive and isinstance(job.step, m.Duty | m.Ambush):
        return type(job.step).__name__.lower()
    return ""


def _places(turn: Turn, trigger: Trigger) -> list[Hex]:
    """Where it happened, or else where the force addressed is."""
    own = turn.serving(trigger.order.units, trigger.order.side)
    order = trigger.order
    knower = Knower(turn, order.side, order.names)
    causes = tuple(order.meaning.branches[index].condition for index in order.fired)
    spotters = [hex for cause in causes for hex in _spotter_hexes(knower, cause)]
    addressed = [unit.hex for unit in own if not captive(unit)]
    return [*trigger.there, *spotters] or _spoken_of(knower, causes) or addressed


def _spoken_of(knower: Knower, causes: tuple[m.Condition, ...]) -> list[Hex]:
    """What is not so has no place of its own: it is where the forces or citadels named are."""
    turn, names = knower.turn, set(names_in(knower.turn.rules, causes))
    own = (figure for figure in turn.last_look.known[knower.side] if figure.own)
    forces = [one.hex for one in own if one.name in names or (one.bearer and m.RING in names)]
    return forces or [turn.rules.hex_of(name) for name in turn.state.citadels if name in names]


def _spotter_hexes(knower: Knower, cause: m.Condition) -> list[Hex]:
    """A sighting happens where the spotter is, as well as where the enemy is."""
    if isinstance(cause, m.AllOf | m.AnyOf):
        return [hex for part in cause.parts for hex in _spotter_hexes(knower, part)]
    if not isinstance(cause, m.Spotted):
        return []
    alone = replace(cause, by=m.SELF)
    return [
        unit.hex
        for unit in knower.units(cause.by)
        if conditions.judge(Knower(knower.turn, knower.side, [unit.name]), alone).true
    ]


def _only_local(turn: Turn, view: View, near: frozenset[Hex]) -> View:
    """Without what forces elsewhere have seen or done this turn."""
    there = [u for u in turn.units() if u.hex in near and turn.state.master(u) == view.side]
    seen = {(one.hex, one.form, one.race) for one in Knower(turn, view.side).sightings(there)}
    return replace(
        view,
        sightings=tuple(
            s for s in view.sightings if s.hex in near or (s.hex, s.form, s.race) in seen
        ),
        earlier=tuple(s for s in view.earlier if s.hex in near or s.turn < view.turn),
        news=tuple(news for news in view.news if news.hex in near or not news.hex),
    )


def _reason(order: ActiveOrder) -> Event:
    causes = tuple(order.meaning.branches[index].condition for index in sorted(order.fired))
    if not causes:
        return Event("fired", side=order.side)
    return Event("fired on", side=order.side, label=order.label, orders=causes)
