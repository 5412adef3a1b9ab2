"""What both dark sides do about the Ring: search, follow a trail, and bring prisoners home."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from turnpost.games.ring import prose
from turnpost.games.ring.bots.situation import Situation, stacks
from turnpost.games.ring.hexes import Hex, distance
from turnpost.games.ring.meaning import RING
from turnpost.games.ring.rules import CRACK
from turnpost.games.ring.view import Character, Sighting

LORD = "Lord of the Nazgul"

_HOBBIT_PACE = 5
_ESCORTS = ("Man", "Elf", "Dwarf", "Wizard", "")  # as a search or a spotter tells of them
_DARK_WIZARDS = frozenset(["Saruman", "Radagast", LORD])
_STALE = 2  # turns after which a trail is not worth following


class Trail(NamedTuple):
    """Hobbits, or others in the wild, who may be taking the Ring to Mordor."""

    seen: Sighting
    age: int
    promise: int  # 1 for a stranger, 2 or 3 for hobbits alone, and more with an escort

    def after(self, now: Situation, turns: int, beyond: int = 0) -> Hex:
        """Where they should be that many turns from now, short of the Crack of Doom."""
        crack = now.hex(CRACK)
        points = _HOBBIT_PACE * (self.age + turns) + beyond
        return now.ahead(self.seen.hex, crack, min(points, now.points(self.seen.hex, crack) - 2))


def trail(now: Situation) -> Trail | None:
    """The most promising, the freshest and the nearest Mordor."""
    crack = now.hex(CRACK)
    # Strangers in a citadel or with an army are most likely its captains.
    camps = {*(one.hex for one in now.view.citadels), *(s.hex for s in now.seen if s.size)}
    camps.update(now.hex(levy.place) for levy in now.rules.forces.armies)
    clues = [
        seen
        for seen in now.seen
        if seen.form == "characters" and now.age(seen) <= _STALE and seen.hex != crack
        if seen.race == "Hobbit" or (seen.race in _ESCORTS and seen.hex not in camps)
        if not _DARK_WIZARDS.intersection(seen.names)
    ]
    trails = [
        Trail(seen, now.age(seen), _promise([o for o in clues if distance(o.hex, seen.hex) <= 1]))
        for seen in clues
    ]

    def doubt(one: Trail) -> tuple[int, bool]:
        remoteness = distance(one.seen.hex, crack) // 2 + 4 * one.age
        return remoteness - 6 * one.promise, one.seen.race != "Hobbit"

    return min(trails, key=doubt, default=None)


def _promise(party: list[Sighting]) -> int:
    """A hobbit alone may be only Gollum, and two may be decoys. The Ring has the best escort."""
    races = {seen.race for seen in party}
    hobbits = max((2 + seen.several for seen in party if seen.race == "Hobbit"), default=0)
    return max(1, hobbits + bool(races & {"Man", "Elf", "Dwarf"}) + 3 * ("Wizard" in races))


def searches(now: Situation) -> Iterator[str]:
    """Every region on the card that the Ring could have reached."""
    card, has_nazgul = now.view.search, any(one.race == "Nazgul" for one in now.free.values())
    if card is None or now.view.ring or (card.searchers == "Nazgul" and not has_nazgul):
        return
    start, reach = now.hex("Rivendell"), (_HOBBIT_PACE + 1) * now.view.turn
    regions = [
        prose.the(region)
        for region in card.regions
        if any(distance(start, hex) <= reach for hex in now.board.regions[region])
    ]
    if regions:
        yield f"Search {prose.listed(regions)}."


def chase(now: Situation, hunters: list[Character], clue: Trail, turns: int) -> Iterator[str]:
    """Run down a quarry in sight, or head it off if that can be done within these turns."""
    hex = clue.seen.hex
    in_sight = clue.seen.race == "Hobbit" and clue.seen in now.view.sightings
    for pack in stacks(hunters):
        here, pace = pack[0].hex, min(one.points for one in pack)
        posts = ((turn, clue.after(now, turn)) for turn in range(1, turns + 1))
        if in_sight and here == hex:
            yield now.order(pack, "Pursue the Hobbits")
        elif in_sight and distance(here, hex) <= 2:  # a pursuit would start a segment late
            yield now.order(pack, f"March to {now.name(hex)}, then pursue the Hobbits")
        elif post := next(
            (there for turn, there in posts if distance(here, there) < pace * turn), ""
        ):
            yield ambush_at(now, pack, post)


def ambush_at(now: Situation, pack: list[Character], post: Hex) -> str:
    if all(one.hex == post for one in pack):
        return now.order(pack, "Ambush Hobbits")
    going = f"to {now.name(post)}, then ambush Hobbits"
    if all(one.race == "Nazgul" for one in pack):
        return now.order(pack, f"Fly {going}", post)
    if now.points(pack[0].hex, post) > min(one.points for one in pack):
        going = f"to {now.name(post)}"
    return now.order(pack, f"Scout {going}; if Hobbits are spotted, pursue them", post)


def station(
    now: Situation, pack: list[Character], posts: Sequence[str], duty: str
) -> Iterator[str]:
    """Send them to one of the posts by a standing order, unless one already does so."""
    now.reserve(pack)
    old = now.journeys(pack[0].name)
    if now.speak_of(old, posts):
        return
    if old:
        yield f"Cancel {prose.listed(given.label for given in old)}."
    post = now.hex(now.dice.choose(f"post/{pack[0].name}", posts))
    yield "Standing: " + now.order(pack, f"Scout to {now.name(post)}{duty}", post)


def bring_home(now: Situation, home: str) -> Iterator[str]:
    """The Ring, and any hobbit who may have it, goes home with the best guard at hand."""
    goal, ring = now.hex(home), now.view.ring
    if ring and not ring.bearer and (finders := now.idle_at(ring.hex)):
        yield now.order(finders, f"Pick up the Ring, then scout to {home}", goal)
    for one in now.view.prisoners:
        if RING in one.items and (takers := now.idle_at(one.hex)):  # before he can escape with it
            yield f"{max(takers, key=lambda taker: taker.combat).name}: Search the prisoners."
    guards = {one.guard for one in now.view.prisoners if not one.name or RING in one.items}
    for army in now.idle_armies():
        if army.label not in guards or army.hex == goal:
            continue
        if escort := now.idle_at(army.hex):
            rider = max(escort, key=lambda one: one.combat)
            yield now.order([army], f"Hand the prisoners to {rider.name}")
            guards.add(rider.name)
        else:
            yield now.order([army], f"Scout to {home}", goal)
    if now.bearer:
        guards.add(now.bearer.name)
    for band in stacks(now.idle(lambda one: one.name in guards or not one.follows)):
        keepers = [one for one in band if one.name in guards]
        if not keepers:
            continue
        if now.board.region[band[0].hex] == "Mordor" and not ring:
            band = keepers  # the road is safe, and the gates must not be left open
        if band[0].hex == goal:
            now.reserve(band)
        else:
            yield now.order(band, f"Scout to {home}", goal)


def free_nazgul(now: Situation, spare: str = LORD) -> list[Character]:
    """The Nazgul who can fly, the freshest first. Their lord is mostly wanted for the war."""
    busy = {spare, *(one.guard for one in now.view.prisoners)}
    nazgul = now.idle(lambda one: one.race == "Nazgul" and one.name not in busy)
    return sorted(nazgul, key=lambda one: one.wounds)


def meet_the_guards(now: Situation) -> Iterator[str]:
    """Orcs on foot are slow and easily robbed, so Nazgul come for their prisoners."""
    guards = {one.guard for one in now.view.prisoners if one.race == "Hobbit"}
    for army in now.view.armies:
        marching = now.goals.get(army.label, army.hex) != army.hex
        if army.label in guards and marching and (pair := free_nazgul(now)[:2]):
            yield now.order(pair, f"Fly to army {army.label}")


def answer(now: Situation) -> Iterator[str]:
    """To an interrupt: those near by give chase, and Nazgul come down on the road ahead."""
    if (clue := trail(now)) is None:
        return
    hunters = now.idle(lambda one: not one.follows and one.race in ("Nazgul", "Orc"))
    yield from chase(now, [o for o in hunters if distance(o.hex, clue.seen.hex) <= 2], clue, 1)
    if pack := [one for one in hunters if one.race == "Nazgul" and now.can_order(one.name)]:
        yield ambush_at(now, pack[:2], clue.after(now, 1))
