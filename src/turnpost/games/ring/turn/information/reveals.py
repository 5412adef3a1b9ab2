"""Facts from one side's own view, which the judge passes to another (7.0)."""

from collections.abc import Sequence

from turnpost.games.ring.events import Event, Group, Kind, Why
from turnpost.games.ring.meaning import Reveal
from turnpost.games.ring.report import briefing
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge import conditions, spotting, visibility
from turnpost.games.ring.turn.knowledge.side_knowledge import Knower
from turnpost.games.ring.turn.news import record, tell
from turnpost.games.ring.view import Sighting, View


def reveal(turn: Turn, side: str, order: Reveal) -> Why | None:
    knower = Knower(turn, side)
    facts = _facts(knower, briefing.brief(turn.rules, turn.state, side), order)
    if not facts or order.to == side:
        return Why("not borne out")
    for fact in facts:
        record(turn, Event("under seal", other=side, parts=(fact,)), order.to)
    tell(turn, side, Event("revealed", other=order.to, parts=tuple(facts)))
    return None


def _facts(knower: Knower, view: View, order: Reveal) -> list[Event]:
    match order.subject:
        case "forces":
            return _forces(knower, view, order)
        case "sightings":
            seen = _sightings(knower, order, view.sightings, "scouts see")
            if order.forces and not seen:
                seen = _sightings(knower, order, view.earlier, "scouts saw")
            return seen if seen or order.forces else [Event("scouts idle")]
        case "searches":
            found = knower.turn.state.sides[knower.side].found
            return _sightings(knower, order, found, "search found") or [Event("search empty")]
        case "cards":
            shown = [card for card in view.cards if card.number in (order.cards or [card.number])]
            return [Event("hand holds", card=card.name, number=card.number) for card in shown]
        case "ring":
            if not view.ring:
                return []
            kind: Kind = "Ring borne" if view.ring.bearer else "Ring lies"
            return [Event(kind, view.ring.hex, name=view.ring.bearer)]
    true = order.claim and conditions.judge(knower, order.claim).true
    return [Event("claim", orders=(order.claim,))] if order.claim and true else []


def _forces(knower: Knower, view: View, order: Reveal) -> list[Event]:
    chosen = {unit.name for unit in knower.units(order.forces)} if order.forces else None
    facts = []
    for one in view.characters:
        if chosen is None or one.name in chosen:
            kind: Kind = "captive at" if one.captive else "character at"
            wounds = one.wounds if order.strength else None
            facts.append(Event(kind, one.hex, name=one.name, number=wounds))
    for army in view.armies:
        if chosen is None or army.label in chosen:
            troops = tuple((people, n * order.strength) for people, n in army.troops.items())
            led = order.strength and army.leaders
            leaders = Group(tuple(sorted(army.leaders))) if led else None
            facts.append(Event("army at", army.hex, who=leaders, troops=troops))
    return facts


def _sightings(
    knower: Knower, order: Reveal, sightings: Sequence[Sighting], kind: Kind
) -> list[Event]:
    turn, pick, select = knower.turn, order.forces, knower.finder.select
    chosen = [seen for seen in sightings if not pick or select(pick, [spotting.figure(turn, seen)])]
    visibility.remember(turn, order.to, chosen)
    dated = kind == "scouts saw"
    return [Event(kind, seen=(seen,), number=seen.turn if dated else None) for seen in chosen]
