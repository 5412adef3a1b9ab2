"""Sauron: attack Gondor, and watch the ways into Mordor with Nazgul and Orcs."""

from collections.abc import Iterator

from turnpost.games.ring import prose
from turnpost.games.ring.bots import cards, hunting, warfare
from turnpost.games.ring.bots.situation import Situation
from turnpost.games.ring.hexes import distance
from turnpost.games.ring.meaning import Interrupt

_HOME = "Barad-Dur"
_GENERALS = (hunting.LORD, "Mouth of Sauron")
# The three ways into Mordor, and the turn by which each must be watched.
_GATES = {"Black Gate": 6, "Minas Morgul": 7, _HOME: 9}
_PACK = 3  # Nazgul sent after one trail
_WATCH = 2  # Nazgul at each gate
_AMBUSH_SITES = {
    "Shagrat": ("Cirith Ungol", "4835"),
    "Gorbag": ("4536", "4835"),
    "Grishnakh": ("4530", "4731", "Durthang"),
    "Ufthak": ("5431", "5332", "4833"),
}
_LOANS = ("Nazgul 6", "Nazgul 7")
_LOANS_END = 8


def orders(now: Situation) -> list[list[str]]:
    loan = list(_lend_or_recall(now))
    hunt = [*hunting.bring_home(now, _HOME), *_attack_hobbits(now), *_watch(now)]
    hunt += [*hunting.meet_the_guards(now), *_head_off(now), *hunting.searches(now)]
    war = list(_war(now))
    return [hunt, list(cards.play(now)), war, [*loan, *_lay_ambushes(now)]]


def _attack_hobbits(now: Situation) -> Iterator[str]:
    """On hobbits in sight. If they are in Mordor, the gates no longer matter."""
    clue = hunting.trail(now)
    if clue is None or now.view.ring:
        return
    hex = clue.seen.hex
    if clue.seen in now.view.sightings:
        near = now.idle(lambda one: one.race in ("Nazgul", "Orc") and distance(one.hex, hex) <= 2)
        yield from hunting.chase(now, [one for one in near if not one.follows], clue, turns=1)
    if clue.seen.race and now.board.region[hex] == "Mordor":
        yield from _head_off(now)


def _watch(now: Situation) -> Iterator[str]:
    gates = [now.hex(name) for name, turn in _GATES.items() if turn <= now.view.turn]
    watches = {
        gate: [one for one in hunting.free_nazgul(now) if one.hex == gate][:_WATCH]
        for gate in gates
    }
    now.reserve(one for watch in watches.values() for one in watch)
    for gate, watch in watches.items():
        restless = [one for one in watch if one.mode != "ambush"]
        for pack in (restless, hunting.free_nazgul(now)[: _WATCH - len(watch)]):
            if pack:
                yield hunting.ambush_at(now, pack, gate)


def _head_off(now: Situation) -> Iterator[str]:
    clue = hunting.trail(now)
    if clue is None or now.view.ring:
        return
    post = clue.after(now, 1)
    if pack := hunting.free_nazgul(now)[:_PACK]:
        yield hunting.ambush_at(now, pack, post)
    if gollum := now.idle(lambda one: one.name == "Gollum" and one.hex != post):
        yield now.order(gollum, f"Scout to {now.name(post)}", post)  # a good spy, if no fighter


def _lay_ambushes(now: Situation) -> Iterator[str]:
    """Orcs see hobbits only in their own hex, so their captains wait where the road is narrow."""
    for orc in now.idle(lambda one: one.name in _AMBUSH_SITES):
        yield from hunting.station(now, [orc], _AMBUSH_SITES[orc.name], ", then ambush Hobbits")
    if now.view.turn > 6 and not now.view.ring and not now.has_standing(Interrupt):
        yield "Interrupt if Hobbits are spotted in Mordor."


def _war(now: Situation) -> Iterator[str]:
    """The Haradrim take the coast while Mordor takes Minas Tirith; then each helps the other."""
    yield from warfare.take_command(now, _GENERALS)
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


def _lend_or_recall(now: Situation) -> Iterator[str]:
    """With Nazgul, Saruman searches too. That is worth the risk until the gates need them."""
    if now.view.turn == 1:
        loans = now.idle(lambda one: one.name in _LOANS)[: now.dice.choose("loan", (1, 2, 2))]
        now.reserve(loans)
        if loans:
            yield f"Lend {prose.listed(one.name for one in loans)} to Saruman."
    elif now.view.lent and now.view.turn == _LOANS_END:
        yield f"Recall {prose.listed(now.view.lent)} from Saruman."
