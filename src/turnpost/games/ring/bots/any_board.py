"""A plain bot for a board or forces that the others were not written for.

It names nothing but what every game has. It is for trying data out, and for filling a seat.
"""

from collections.abc import Iterator

from turnpost.games.ring import prose
from turnpost.games.ring.bots import cards, hunting, warfare
from turnpost.games.ring.bots.situation import Situation, stacks
from turnpost.games.ring.rules import CRACK, FELLOWSHIP, SAURON


def orders(now: Situation) -> list[list[str]]:
    ring = _quest(now) if now.view.side == FELLOWSHIP else _hunt(now)
    return [list(ring), list(_war(now)), list(cards.play(now))]


def _quest(now: Situation) -> Iterator[str]:
    crack, ring = now.hex(CRACK), now.view.ring
    party = (
        [o for o in now.idle_at(ring.hex) if not now.rules.characters[o.name].stays] if ring else []
    )
    if party := [one for one in party if one is now.bearer or not one.follows]:
        take = "" if now.bearer else "Pick up the Ring, then "
        yield now.order(party, f"{take}Scout to the {CRACK}, then destroy the Ring", crack)
    yield from (f"{one.name}: Escape." for one in now.view.characters if one.captive)


def _hunt(now: Situation) -> Iterator[str]:
    yield from hunting.bring_home(now, "Barad-Dur" if now.view.side == SAURON else "Isengard")
    if clue := hunting.trail(now):
        hunters = now.idle(lambda one: not one.follows and one.combat > 0)
        yield from hunting.chase(now, hunters, clue, 3)
    if card := now.view.search:
        yield f"Search {prose.listed(map(prose.the, card.regions))}."


def _war(now: Situation) -> Iterator[str]:
    """Each stack makes for the nearest citadel of the other camp, if it could take it."""
    free = now.view.side == FELLOWSHIP
    targets = [one for one in now.view.citadels if (one.holder == FELLOWSHIP) != free]
    for stack in stacks(army for army in now.idle_armies() if not army.confined):
        here = stack[0].hex
        reached = [one for one in targets if one.hex == here or now.route(here, one.hex)]
        target = min(reached, key=lambda one: now.points(here, one.hex), default=None)
        if target and warfare.can_storm(now, stack, target.name, keep=0.3):
            yield from warfare.campaign(now, stack, target.name, keep=0.3)
