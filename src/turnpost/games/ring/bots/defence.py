"""The armies of the West: gather behind the best walls, and strike only at a weakened foe."""

from collections.abc import Iterator

from turnpost.games.ring.bots import warfare
from turnpost.games.ring.bots.situation import Situation, stacks
from turnpost.games.ring.view import Army

KEYS = ("Minas Tirith", "Helm's Deep", "Dol Amroth")  # the citadels that decide the war

_TARGETS = (*KEYS, "Edoras", "Isengard")
_OUTPOSTS = ("Edoras", "Pelargir")
_LATE = 14
_LONG_MARCH = 3  # turns, beyond which a standing order is cheaper


def orders(now: Situation) -> Iterator[str]:
    armies = [army for army in now.idle_armies() if now.place(army.hex) != "Rivendell"]
    for stack in sorted(stacks(armies), key=warfare.strength, reverse=True):
        here, place = stack[0].hex, now.place(stack[0].hex)
        besiegers = warfare.enemies_near(now, here, 0) if now.holds(place) else 0
        if besiegers > 1:
            if warfare.strength(stack) >= 1.25 * besiegers:
                yield now.order(stack, "Sally out if the odds are 3-2 or better")
        elif target := _weak_point(now, stack):
            yield from warfare.campaign(now, stack, target, keep=0.4)
        elif not _stays(now, stack):
            yield from _withdraw(now, stack)


def _weak_point(now: Situation, stack: list[Army]) -> str:
    """An enemy citadel close by that these could take, with no relief in sight."""
    here, pace = stack[0].hex, min(army.points for army in stack)
    for name in _TARGETS:
        hex = now.hex(name)
        if now.holds(name) or now.points(here, hex) > 2 * pace or any(a.confined for a in stack):
            continue
        relief = warfare.enemies_near(now, hex, 4) - warfare.enemies_near(now, hex, 0)
        # Its own walls are left only when time runs short.
        free = now.place(here) not in KEYS or now.view.turn >= _LATE
        if (
            free
            and 2 * relief < warfare.strength(stack)
            and warfare.can_storm(now, stack, name, 0.4)
        ):
            return name
    return ""


def _stays(now: Situation, stack: list[Army]) -> bool:
    here, place = stack[0].hex, now.place(stack[0].hex)
    if not now.holds(place):
        return False
    if place in _OUTPOSTS:
        if now.view.turn == 1:  # to make the enemy pay for it, or to save the men
            return now.dice.roll(f"hold {place}") > 2
        return warfare.enemies_near(now, here, 3) < 3 * warfare.strength(stack)
    return place in KEYS


def _withdraw(now: Situation, stack: list[Army]) -> Iterator[str]:
    here, first = stack[0].hex, stack[0]
    if now.speak_of(now.journeys(first.label), filter(now.holds, KEYS)):
        return
    borders = [now.board.regions[army.confined] for army in stack if army.confined]
    refuges = [
        hex
        for hex in (now.hex(name) for name in (*KEYS, "Edoras") if now.holds(name))
        if all(hex in border for border in borders)
    ]
    if not refuges:
        return
    refuges.sort(key=lambda hex: (now.place(hex) not in KEYS, now.points(here, hex)))
    far = now.points(here, refuges[0]) > _LONG_MARCH * first.points
    # From far off, Gondor's need is as good a call as the nearest.
    if far and now.holds(KEYS[0]) and not borders and now.dice.roll(f"refuge/{here}") > 3:
        refuges.insert(0, now.hex(KEYS[0]))
    if refuges[0] != here:
        yield "Standing: " * far + now.order(stack, f"Scout to {now.name(refuges[0])}", refuges[0])
