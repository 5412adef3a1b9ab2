"""Weighing up a fight between characters, with average luck."""

from collections.abc import Iterable
from typing import NamedTuple

from turnpost.games.ring.bots.situation import Situation
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.rules import DARK
from turnpost.games.ring.view import Character

_HUNTERS = ("Orc", "Nazgul", "Wizard")


class Fighter(NamedTuple):
    combat: int
    endurance: int


def hunter(now: Situation, race: str) -> Fighter:
    """The middling one of that race who fights for a dark side."""
    kind = [
        Fighter(one.combat + now.rules.tables.sorcery.get(one.sorcery, 0), one.endurance)
        for one in now.rules.characters.values()
        if one.race == race and one.side in DARK and not one.peaceful
    ]
    return sorted(kind)[len(kind) // 2] if kind else _guard(now)


def _guard(now: Situation) -> Fighter:
    return Fighter(now.rules.tables.guard.combat, now.rules.tables.guard.endurance)


def wounds_dealt(combat: int, endurance: int, foe: Fighter) -> float:
    """Before it is beaten."""
    dealt, taken = (min(5, max(1, 2 + edge)) for edge in (combat - foe.combat, foe.combat - combat))
    return endurance * dealt / taken


def toll(band: Iterable[Character], foes: Iterable[Fighter]) -> float:
    """The share of the band's strength that these foes would cost it. At 1, it loses."""
    left = [(one.combat, one.endurance - one.wounds) for one in band]
    return sum(foe.endurance / sum(wounds_dealt(*one, foe) for one in left) for foe in foes)


def hunters_near(now: Situation, hex: Hex, radius: int) -> list[Fighter]:
    return [
        hunter(now, seen.race)
        for seen in now.strangers(hex, radius, *_HUNTERS)
        if "Radagast" not in seen.names
        for _ in range(seen.count or (3 if seen.several else 1))
    ]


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
    foes = hunters_near(now, here, 0)
    if any((s.form, s.hex, s.count) == ("armies", here, 1) for s in now.view.sightings):
        return "Orc" if toll(band, [*foes, _guard(now)]) < 1 else ""
    # With the Ring gone there is nothing left to lose.
    worth_it = foes and toll(band, foes) < (1 if now.view.ring else 2)
    return now.strangers(here, 0, *_HUNTERS)[0].race if worth_it else ""
