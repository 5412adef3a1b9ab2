"""Whoever shares a hex with a force is reported, however briefly they were there (6.1.1)."""

from collections import defaultdict

from turnpost.games.ring.events import Event
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.turn.news import record
from turnpost.games.ring.turn.position import Position
from turnpost.games.ring.view import Sighting


def report(turn: Position) -> None:
    """Those who are still there are in sight, and those who were fought are in the fight's news."""
    for name, side in turn.state.sides.items():
        met = turn.last_look.met[name]
        attacks = (fact for fact in side.facts if fact.event == "attack")
        fought = {(fact.where, figure.form) for fact in attacks for figure in fact.whom}
        told = [*turn.last_look.met_before[name], *side.sightings]
        by_hex: defaultdict[Hex, list[Sighting]] = defaultdict(list)
        for seen in met:
            fuller = (other for other in met if other.count > seen.count)
            known = any(_takes_in(other, seen) for other in (*told, *fuller))
            if not known and (seen.hex, seen.form) not in fought:
                by_hex[seen.hex].append(seen)
        for hex, strangers in by_hex.items():
            record(turn, Event("met", hex, seen=tuple(strangers)), name)


def _takes_in(whole: Sighting, part: Sighting) -> bool:
    alike = (whole.hex, whole.form, whole.race) == (part.hex, part.form, part.race)
    return alike and whole.count >= part.count and set(whole.names) >= set(part.names)
