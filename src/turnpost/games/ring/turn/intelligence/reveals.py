"""Facts passed to another side under the judge's seal (7.0), drawn from the sender's own view."""

from collections.abc import Sequence

from turnpost.games.ring import figures, prose
from turnpost.games.ring.meaning import Reveal
from turnpost.games.ring.orders import explain
from turnpost.games.ring.report import briefing
from turnpost.games.ring.turn.command import conditions
from turnpost.games.ring.turn.intelligence import lookout
from turnpost.games.ring.turn.intelligence.knowledge import Knower
from turnpost.games.ring.turn.news import tell
from turnpost.games.ring.turn.world import Turn
from turnpost.games.ring.view import Sighting, View


def reveal(turn: Turn, side: str, order: Reveal) -> str:
    """Returns what makes it void, or nothing."""
    knower = Knower(turn, side)
    facts = _facts(knower, briefing.brief(turn.rules, turn.state, side), order)
    if not facts or order.to == side:
        return "your own reports do not bear it out"
    for fact in facts:
        tell(turn, order.to, "reveal", f"Under seal from {prose.side_name(side)}: {fact}.")
    tell(turn, side, "reveal", f"You revealed to {prose.side_name(order.to)}: {'; '.join(facts)}.")
    return ""


def _facts(knower: Knower, view: View, order: Reveal) -> list[str]:
    turn, describe = knower.turn, knower.turn.board.describe
    match order.subject:
        case "forces":
            return _forces(knower, view, order)
        case "sightings":
            return _sightings(knower, order, view.sightings, "the scouts see") or (
                [] if order.forces else ["no enemy is in sight"]
            )
        case "searches":
            found = turn.state.sides[knower.side].found
            return _sightings(knower, order, found, "a search found") or [
                "no search found anyone last turn"
            ]
        case "cards":
            shown = [card for card in view.cards if card.number in (order.cards or [card.number])]
            return [f"the hand holds card {card.number}, {card.name}" for card in shown]
        case "ring":
            if not view.ring:
                return []
            holder = f"{prose.the(view.ring.bearer)} has the Ring" if view.ring.bearer else ""
            return [f"{holder or 'the Ring lies'} at {describe(view.ring.hex)}"]
    true = order.claim and conditions.judge(knower, order.claim).true
    return [explain.condition_text(turn.rules, order.claim)] if order.claim and true else []


def _forces(knower: Knower, view: View, order: Reveal) -> list[str]:
    describe = knower.turn.board.describe
    chosen = {unit.name for unit in knower.units(order.forces)} if order.forces else None
    facts = []
    for one in view.characters:
        if chosen is None or one.name in chosen:
            state = "was taken prisoner" if one.captive else "is"
            wounds = f", with {prose.counted(one.wounds, 'wound')}" * order.strength
            facts.append(f"{prose.the(one.name)} {state} at {describe(one.hex)}{wounds}")
    for army in view.armies:
        if chosen is None or army.label in chosen:
            troops = (
                f"{n} {people}" if order.strength else people for people, n in army.troops.items()
            )
            led = f", led by {prose.listed(map(prose.the, army.leaders))}"
            fact = f"an army of {prose.listed(troops)} is at {describe(army.hex)}"
            facts.append(fact + led * (order.strength and bool(army.leaders)))
    return facts


def _sightings(
    knower: Knower, order: Reveal, sightings: Sequence[Sighting], verb: str
) -> list[str]:
    turn = knower.turn
    chosen = [
        seen
        for seen in sightings
        if not order.forces
        or knower.finder.select(order.forces, [figures.sighted_figure(turn.rules, seen)])
    ]
    lookout.remember(turn, order.to, chosen)
    return [f"{verb} {prose.sighting(seen)} at {turn.board.describe(seen.hex)}" for seen in chosen]
