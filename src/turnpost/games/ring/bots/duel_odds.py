"""Weighing up a fight between characters, in wounds that an Orc would take to win it."""

from collections.abc import Iterable

from turnpost.games.ring.bots.situation import Situation
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.view import Character

ORC = 3.0
STRONG = 4 * ORC  # a match for the watch at a gate of Mordor

_WOUNDS_DEALT = (0.2, 0.25, 0.35, 1.0, 2.5, 4.0)  # to an Orc for each one taken, by combat
_HUNTERS = {"Orc": ORC, "Nazgul": ORC, "Wizard": 6 * ORC}


def might(band: Iterable[Character]) -> float:
    return sum(_WOUNDS_DEALT[min(5, one.combat)] * (one.endurance - one.wounds) for one in band)


def danger(now: Situation, hex: Hex, radius: int) -> float:
    """The might of the hunters in sight."""
    return sum(
        _HUNTERS[seen.race] * (seen.count or (3 if seen.several else 1))
        for seen in now.strangers(hex, radius, *_HUNTERS)
        if "Radagast" not in seen.names
    )


def beatable_guards(now: Situation, band: list[Character]) -> str:
    """The race of those who hold a friend in this hex, if the band can beat them."""
    here = band[0].hex
    captives = [one for one in now.view.characters if one.captive]
    if not any(
        one.name in seen.names or one.race == seen.race == "Hobbit"
        for one in captives
        for seen in now.strangers(here, 0, one.race)
    ):
        return ""
    if any((s.form, s.hex, s.count) == ("armies", here, 1) for s in now.view.sightings):
        return "Orc" if might(band) > ORC + danger(now, here, 0) else ""
    hunters = now.strangers(here, 0, *_HUNTERS)
    return hunters[0].race if hunters and might(band) > danger(now, here, 0) else ""
