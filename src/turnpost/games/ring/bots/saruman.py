"""Saruman: take Rohan with everything he has, and find the Ringbearer before Sauron does."""

from collections.abc import Iterator

from turnpost.games.ring import prose
from turnpost.games.ring.bots import cards, hunting, warfare
from turnpost.games.ring.bots.situation import Situation, stacks
from turnpost.games.ring.hexes import distance
from turnpost.games.ring.meaning import RING
from turnpost.games.ring.rules import CRACK
from turnpost.games.ring.view import Character

_PostsByTurn = dict[int, tuple[str, ...]]

_HOME = "Isengard"
_PRIZES = (_HOME, "Helm's Deep", "Edoras")
_PACK = ("Saruman", "Ugluk", "Lugdush")
# Posts on the roads to Mordor, by the last turn in which the Ring is likely to pass them.
_POSTS: _PostsByTurn = {7: ("3422",), 11: ("3528", "3533", "3630")}
_SPY_POSTS: _PostsByTurn = {6: ("Gap of Rohan", "2228"), 11: ("3232", "3227")}
_WORTH_HIS_WHILE = 3  # the promise of a trail
_SAURONS_GROUND = 7  # hexes from the Crack of Doom


def orders(now: Situation) -> list[list[str]]:
    hunt = [*_claim(now), *hunting.bring_home(now, _HOME), *hunting.meet_the_guards(now)]
    hunt += [*_hunt(now), *hunting.searches(now)]
    war = list(_war(now))
    return [hunt, list(cards.play(now)), war, list(_pay_for_nazgul(now))]


def _claim(now: Situation) -> Iterator[str]:
    """Only Saruman can tell one hobbit from another, and he must be at home with the Ring."""
    wizard, ring = now.free.get("Saruman"), now.view.ring
    held = [one for one in now.view.prisoners if RING in one.items or not one.name]
    keepers = [(one.hex, one.guard) for one in held if one.race == "Hobbit" or one.name]
    if now.bearer:
        keepers = [(now.bearer.hex, now.bearer.name)]
    if wizard is None or not keepers or (ring and ring.hex == wizard.hex):
        return
    _, keeper = min(keepers, key=lambda keeper: distance(keeper[0], wizard.hex))
    band = [one for one in now.idle_at(wizard.hex) if one.name in _PACK]
    yield now.order(band, f"Scout to {keeper if keeper in now.free else f'army {keeper}'}")


def _hunt(now: Situation) -> Iterator[str]:
    if now.view.ring:
        return
    clue, wizard = hunting.trail(now), now.free.get("Saruman")
    pack = now.idle(lambda one: one.name in _PACK)
    if wizard and wizard in pack and _is_spent(wizard, clue):
        yield now.order(pack, "Rest")
    elif clue and distance(clue.after(now, 1), now.hex(CRACK)) > _SAURONS_GROUND:
        borrowed = hunting.free_nazgul(now)
        if clue.promise >= _WORTH_HIS_WHILE:
            yield from hunting.chase(now, [o for o in pack if not o.follows], clue, turns=3)
        if borrowed:
            yield hunting.ambush_at(now, borrowed, clue.after(now, 1, beyond=2))
    for band in stacks(now.idle(lambda one: one.name in _PACK)):
        if posts := _posts_now(now, _POSTS):
            yield from hunting.station(now, band, posts, ", then ambush Hobbits")
    for spy in now.idle(lambda one: one.name == "Radagast"):
        posts = _posts_now(now, _SPY_POSTS) or (_HOME,)  # and there he questions prisoners
        if clue and clue.promise > _WORTH_HIS_WHILE and now.strangers(spy.hex, 2, "Hobbit"):
            yield now.order([spy], "Shadow Hobbits 2 hexes behind")
        elif spy.hex not in map(now.hex, posts):
            yield from hunting.station(now, [spy], posts, "")


def _is_spent(wizard: Character, clue: hunting.Trail | None) -> bool:
    """He presses on for as long as he can while the hobbits are fresh in mind."""
    hot = clue is not None and clue.promise >= _WORTH_HIS_WHILE and not clue.age
    return wizard.endurance - wizard.wounds <= (1 if hot else 3)


def _posts_now(now: Situation, posts: _PostsByTurn) -> tuple[str, ...]:
    return next((posts[last] for last in posts if now.view.turn <= last), ())


def _war(now: Situation) -> Iterator[str]:
    yield from warfare.take_command(now, ["Saruman"])
    wanted = [citadel for citadel in _PRIZES if not now.holds(citadel)]
    for citadel in _PRIZES:
        if citadel not in wanted and now.view.turn > 1:
            threat = warfare.enemies_near(now, now.hex(citadel), 4) // 3
            yield from warfare.keep_garrison(now, citadel, max(6, threat) if wanted else 25)
    armies = [army for army in now.idle_armies() if army.strength > 1]
    if wanted:
        # A costly victory is worth having only if it is the last that he needs.
        keep = 0.35 if len(wanted) > 1 else 0.05
        ripe = [name for name in wanted if warfare.can_storm(now, armies, name, keep)]
        yield from warfare.campaign(now, armies, (ripe or wanted)[0], keep)
    else:
        weakest = now.hex("Edoras")
        for stack in stacks(army for army in armies if army.hex != weakest):
            yield now.order(stack, "March to Edoras", weakest)
    host = max(now.view.armies, key=lambda army: army.strength, default=None)
    for wizard in now.idle(lambda one: one.name == "Saruman" and not one.follows):
        if old := now.journeys(wizard.name):
            yield f"Cancel {prose.listed(given.label for given in old)}."
        if host and wizard.hex != host.hex:
            yield now.order([wizard], f"Scout to army {host.label}", host.hex)


def _pay_for_nazgul(now: Situation) -> Iterator[str]:
    """Sauron is paid for his Nazgul in news, though never in news of hobbits."""
    searched = any(news.topic == "search" and news.hex for news in now.view.news)
    if now.view.lent and searched and not any(seen.race == "Hobbit" for seen in now.seen):
        yield "Reveal my search results to Sauron."
