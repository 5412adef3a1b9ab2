"""Sauron: attack Gondor, and watch the ways into Mordor with Nazgul and Orcs."""

from collections.abc import Iterator

from turnpost.games.ring import prose
from turnpost.games.ring.bots import cards, hunting, warfare, watch
from turnpost.games.ring.bots.situation import Situation

_PACK = 2  # Nazgul sent after one trail
_LOANS = ("Nazgul 6", "Nazgul 7")
_LOANS_END = range(6, 10)  # turns


def orders(now: Situation) -> list[list[str]]:
    loan = list(_lend_or_recall(now))
    hunt = [*hunting.bring_home(now, watch.TOWER), *_jail(now), *hunting.searches(now)]
    hunt += [*watch.orders(now), *hunting.meet_the_guards(now), *_head_off(now)]
    war = list(_war(now))
    return [loan, hunt, list(cards.play(now)), war]


def _jail(now: Situation) -> Iterator[str]:
    """A Nazgul cannot fly with a prisoner, so the Mouth keeps those that have not the Ring."""
    guards = {one.guard for one in now.view.prisoners}
    for keeper in now.idle(lambda one: one.name in guards and one.race == "Nazgul"):
        mouth = now.free.get(watch.MOUTH)
        if mouth and mouth.hex == keeper.hex:
            yield now.order([keeper], f"Hand the prisoners to the {watch.MOUTH}")
        elif keeper.hex != now.hex(watch.TOWER):
            yield now.order([keeper], f"Scout to {watch.TOWER}", now.hex(watch.TOWER))


def _head_off(now: Situation) -> Iterator[str]:
    """With the Nazgul that the watch can spare."""
    clue = hunting.trail(now)
    if clue is None or now.view.ring:
        return
    post = clue.after(now, 1)
    if pack := hunting.free_nazgul(now)[:_PACK]:
        yield hunting.ambush_at(now, pack, post)
    if gollum := now.idle(lambda one: one.name == "Gollum" and one.hex != post):
        yield now.order(gollum, f"Scout to {now.name(post)}", post)  # a good spy, if no fighter


def _war(now: Situation) -> Iterator[str]:
    """The Haradrim take the coast while Mordor takes Minas Tirith; then each helps the other."""
    yield from warfare.take_command(now, [hunting.LORD])
    host = max(now.view.armies, key=lambda army: army.strength, default=None)
    for lord in hunting.free_nazgul(now, spare=""):
        if lord.name == hunting.LORD and not lord.follows and host and host.hex != lord.hex:
            yield now.order([lord], f"Fly to army {host.label}", host.hex)
    for citadel, wanted in (("Minas Tirith", 20), ("Dol Amroth", 6)):
        if now.holds(citadel):
            yield from warfare.keep_garrison(now, citadel, wanted)
    tower = now.hex("Cirith Ungol")
    armies = [a for a in now.idle_armies() if a.strength > (10 if a.hex == tower else 1)]
    if now.holds("Minas Tirith") or now.holds("Dol Amroth"):
        last = "Dol Amroth" if now.holds("Minas Tirith") else "Minas Tirith"
        yield from warfare.campaign(now, armies, last, keep=0.1)
        return
    south = [army for army in armies if "Haradrim" in army.troops]
    north = [army for army in armies if army not in south]
    yield from warfare.campaign(now, north, "Minas Tirith", keep=0.3)
    coast = "Dol Amroth" if now.holds("Pelargir") else "Pelargir"
    yield from warfare.campaign(now, south, coast, keep=0.3)


def _loan_is_due(now: Situation) -> bool:
    """Not while Saruman has a search to make with them, unless the watch can wait no longer."""
    in_use = now.view.search is not None and now.view.search.searchers == "Nazgul"
    return now.view.turn == _LOANS_END[-1] or (now.view.turn in _LOANS_END and not in_use)


def _lend_or_recall(now: Situation) -> Iterator[str]:
    """With Nazgul, Saruman searches too. That is worth the risk until the gates need them."""
    if now.view.turn == 1:
        loans = now.idle(lambda one: one.name in _LOANS)[: now.dice.choose("loan", (1, 2, 2))]
        now.reserve(loans)
        if loans:
            yield f"Lend {prose.listed(one.name for one in loans)} to Saruman."
    elif now.view.lent and _loan_is_due(now):
        yield f"Recall {prose.listed(now.view.lent)} from Saruman."
