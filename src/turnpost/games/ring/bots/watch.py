"""Sauron's watch on Mordor. Wherever the Ring comes from, it must pass a lookout and then a door.

The doors are the open hexes beside the Crack of Doom. A lookout's sighting stops the turn, while
there is still time to fly the other Nazgul to the door that is threatened.
"""

from collections.abc import Iterator

from turnpost.games.ring.bots import hunting
from turnpost.games.ring.bots.situation import Situation, stacks
from turnpost.games.ring.hexes import Hex, distance
from turnpost.games.ring.rules import CRACK
from turnpost.games.ring.view import Character, Sighting
from turnpost.text import capital

MOUTH, TOWER = "Mouth of Sauron", "Barad-Dur"

_DOORS = {"Grishnakh": "4833", "Shagrat": "4835", "Ufthak": "4934", "Gorbag": "4935"}
_GATES = ("Black Gate", "Minas Morgul")
# A Nazgul for each, the most needed first, and the turn by which he must be there. With the Mouth
# in the tower, the last two see all of the open plain to the south and east.
_POSTS = (
    ("4833", 4), ("4835", 4), ("Black Gate", 6), ("Minas Morgul", 6),
    ("4833", 7), ("4835", 7), ("5136", 8), ("4938", 8),
)  # fmt: skip
_ALARMS = {"Mordor": "Mordor or 4536", CRACK: f"the {CRACK}"}  # 4536 is a day's run from the Crack
_FIRST_ALARM = 2  # the turn in which there are points to spare for them
_FREE_PEOPLES = "Hobbits, Men, Elves, Dwarves or Wizards"  # Saruman's Nazgul must not draw them off
_NEAR = 12  # points from the Crack of Doom, within which hobbits are met at the door
_MOST_FLOWN = 5  # that special orders pay for


def orders(now: Situation) -> Iterator[str]:
    if now.view.ring:
        return
    yield from _defend_the_crack(now)
    if now.view.turn >= _FIRST_ALARM:
        for place, words in _ALARMS.items():
            if not now.speak_of([s for s in now.view.standing if s.kind == "interrupt"], [place]):
                yield f"Interrupt if characters are spotted in {words}."
    yield from _fight(now)
    posts = [now.hex(post) for post, turn in _POSTS if turn <= now.view.turn]
    wanted = len(hunting.free_nazgul(now))
    if intruder := _intruder(now):
        door = _door(now, intruder.hex)
        kept = [post for post in posts if post in _DOORS.values()]
        if now.board.region[intruder.hex] != "Mordor":  # it may yet try the other gate
            kept = [post for post in posts if post in (*kept, *map(now.hex, _GATES))]
        elif _is_escorted(now, intruder):
            kept = kept[:2]
        posts = [door, door, *(post for post in kept if post != door), *[door] * wanted]
    yield from _man(now, posts, _nazgul(now, lord=bool(intruder) or wanted < 4))
    yield from _guard_the_doors(now)


def answer(now: Situation) -> Iterator[str]:
    yield from _defend_the_crack(now)
    intruder, prompt = _intruder(now), now.view.prompt
    if intruder and prompt:
        door = _door(now, intruder.hex)
        reserve = [one for one in _nazgul(now, lord=True) if one.name not in prompt.landed]
        reserve = [one for one in reserve if distance(one.hex, door) > 1]
        reserve.sort(key=lambda one: (one.hex in _DOORS.values(), one.wounds - one.endurance))
        if pack := reserve[: _MOST_FLOWN if _is_escorted(now, intruder) else 2]:
            yield now.order(pack, f"Fly to {door}")


def _nazgul(now: Situation, lord: bool) -> list[Character]:
    return hunting.free_nazgul(now, spare="" if lord else hunting.LORD)


def _strangers(now: Situation) -> list[Sighting]:
    """Characters who may be of the Fellowship, and were seen or found in the turn just played."""
    fresh = (seen for seen in now.seen if seen.form == "characters" and not now.age(seen))
    return [seen for seen in fresh if seen.race not in ("Orc", "Nazgul")]


def _intruder(now: Situation) -> Sighting | None:
    """The nearest to the Crack of Doom, if not yet in it."""
    crack, gates = now.hex(CRACK), [now.hex(gate) for gate in _GATES]
    near = [
        seen
        for seen in _strangers(now)
        if seen.hex != crack
        if now.board.region[seen.hex] == "Mordor"
        or any(distance(seen.hex, gate) <= 1 for gate in gates)
        or (seen.race == "Hobbit" and now.points(seen.hex, crack) <= _NEAR)
    ]
    return min(near, key=lambda s: (not _is_escorted(now, s), distance(s.hex, crack)), default=None)


def _is_escorted(now: Situation, intruder: Sighting) -> bool:
    return any(seen.hex == intruder.hex and seen.race != "Hobbit" for seen in _strangers(now))


def _door(now: Situation, start: Hex) -> Hex:
    return [start, *now.route(start, now.hex(CRACK))][-2] if now.board.cost(start) else "4833"


def _is_breached(now: Situation) -> bool:
    return any(seen.hex == now.hex(CRACK) for seen in _strangers(now))


def _defend_the_crack(now: Situation) -> Iterator[str]:
    """It is open to Orcs once anyone is seen there, and to Nazgul once the Ring is worn there."""
    crack = now.hex(CRACK)
    if not _is_breached(now):
        return
    if any(news.event and news.event.kind == "worn at the Crack" for news in now.view.news):
        landed = now.view.prompt.landed if now.view.prompt else ()
        if pack := [one for one in _nazgul(now, lord=True) if one.name not in landed][:3]:
            yield now.order(pack, f"Fly to the {CRACK}")
    for band in stacks(now.idle(lambda one: one.name in (*_DOORS, MOUTH))):
        yield now.order(band, "Attack" if band[0].hex == crack else f"March to the {CRACK}")


def _fight(now: Situation) -> Iterator[str]:
    """Nazgul in Mordor fall on any strangers in their own hex."""
    met = {seen.hex for seen in _strangers(now) if seen in now.view.sightings}
    for pack in stacks(one for one in _nazgul(now, lord=True) if one.hex in met):
        if now.board.region[pack[0].hex] == "Mordor":
            yield now.order(pack, "Pursue enemy characters")


def _man(now: Situation, posts: list[Hex], nazgul: list[Character]) -> Iterator[str]:
    """As many of the posts as there are Nazgul for, with as few flights as may be."""
    packs: dict[Hex, list[Character]] = {post: [] for post in posts[: len(nazgul)]}
    vacant, spare = posts[: len(nazgul)], []
    for one in nazgul:
        if one.hex in vacant:
            vacant.remove(one.hex)
            packs[one.hex].append(one)
        else:
            spare.append(one)
    for post, one in zip(vacant, spare, strict=False):
        packs[post].append(one)
    for post, pack in packs.items():
        duty = f"ambush {_FREE_PEOPLES if post in _DOORS.values() else 'Hobbits'}"
        if _is_breached(now):  # an ambush would spring at those whom it cannot reach
            duty = "guard"
        if restless := [one for one in pack if one.hex == post and one.mode != "ambush"]:
            yield now.order(restless, capital(duty))
        if coming := [one for one in pack if one.hex != post]:
            yield now.order(coming, f"Fly to {now.name(post)}, then {duty}", post)
        now.reserve(pack, post)


def _guard_the_doors(now: Situation) -> Iterator[str]:
    """A guard turns back whoever would slip past, as an ambush does not."""
    for orc in now.idle(lambda one: one.name in _DOORS):
        door = _DOORS[orc.name]
        if orc.hex == door and orc.carries_on:
            now.reserve([orc])
        else:
            arrives = now.points(orc.hex, door) < orc.points
            yield now.order([orc], f"Guard {door}" if arrives else f"March to {door}", door)
    for mouth in now.idle(lambda one: one.name == MOUTH):
        if mouth.hex != now.hex(TOWER):
            yield now.order([mouth], f"Scout to {TOWER}", now.hex(TOWER))
