"""What a view has to say about each hex, as symbols and words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Literal, NamedTuple

from turnpost.games.contract import GM
from turnpost.games.ring.board import Board
from turnpost.games.ring.hexes import Hex, distance
from turnpost.games.ring.picture import sightings, symbols
from turnpost.games.ring.prose import plural
from turnpost.games.ring.view import Army, Character, Citadel, Sighting, View

Tracks = Mapping[str, Sequence[Hex]]
Tone = Literal["heading", "fact", "stale", "hearsay"]

FIGHTS = ("combat", "siege")


class Mark(NamedTuple):
    symbol: str
    words: str
    key: str  # what the legend calls the symbol
    tone: Tone = "fact"


class Trail(NamedTuple):
    side: str
    hexes: tuple[Hex, ...]
    forecast: bool = False

    @property
    def flown(self) -> bool:
        return distance(*self.hexes[-2:]) > 1

    @property
    def hop(self) -> bool:
        """A forecast of one hex, which the markers at its ends would hide."""
        return self.forecast and len(self.hexes) == 2 and not self.flown

    @property
    def shown(self) -> tuple[Hex, ...]:
        """Of a flight only the landing is drawn, for its line would cross half the board."""
        return self.hexes[-1:] if self.flown else self.hexes


def marks(view: View, brief: bool) -> dict[Hex, list[Mark]]:
    """The marks in each hex, the most important first. `brief` cuts long lists of names."""
    found: defaultdict[Hex, list[Mark]] = defaultdict(list)
    every = _forces(view, brief), _sightings(view), _captives(view, brief), _events(view)
    for hex, mark in chain(*every):
        if mark not in found[hex]:
            found[hex].append(mark)
    return {hex: sorted(here, key=lambda mark: mark.tone == "stale") for hex, here in found.items()}


def headings(board: Board, citadels: Iterable[Citadel]) -> dict[Hex, Mark]:
    """What to call each place, with the holder and defence of each citadel that is known."""
    found = {
        hex: Mark(symbols.sign(place), place.name, "Place", "heading")
        for hex, place in board.place_at.items()
    }
    for held in citadels:
        words = f"{held.name} \N{MULTIPLICATION SIGN}{held.defence}"
        found[held.hex] = Mark(symbols.banner(held.holder), words, "Citadel", "heading")
    return found


def rumors(view: View) -> dict[str, Mark]:
    """By region. A rumor of a death has no place on a map."""
    names = defaultdict(list)
    for rumor in view.rumored:
        if rumor.region:
            names[rumor.region].append(rumor.name)
    return {
        region: Mark(
            symbols.RUMOR, f"{', '.join(dict.fromkeys(who))} in {region}?", "Rumor", "hearsay"
        )
        for region, who in names.items()
    }


def trails(view: View) -> list[Trail]:
    forces: list[Character | Army] = [*view.characters, *view.armies]
    walked = (Trail(force.side, _without_waits(force.track)) for force in forces)
    return [trail for trail in dict.fromkeys(walked) if len(trail.hexes) > 1]


def forecasts(view: View, tracks: Tracks) -> list[Trail]:
    """Each track begins where its force stands, whether or not it was given so."""
    stands = {army.label: army.hex for army in view.armies}
    stands |= {character.name: character.hex for character in view.characters}
    found = []
    for label, track in tracks.items():
        start = stands.get(label.split(",")[0])
        if track:
            found.append(Trail(view.side, _without_waits([start or track[0], *track]), True))
    return [trail for trail in dict.fromkeys(found) if len(trail.hexes) > 1]


def _without_waits(track: Sequence[Hex]) -> tuple[Hex, ...]:
    return tuple(hex for n, hex in enumerate(track) if n == 0 or distance(hex, track[n - 1]))


def _list(names: Iterable[str], brief: bool) -> str:
    listed = list(names)
    # "Nazgul 1, Nazgul 2" reads better as "Nazgul 1, 2".
    for n in range(len(listed) - 1, 0, -1):
        if listed[n].startswith("Nazgul ") and listed[n - 1].startswith("Nazgul "):
            listed[n - 1 : n + 1] = [f"{listed[n - 1]}, {listed[n].removeprefix('Nazgul ')}"]
    if brief and len(listed) > 3:
        return f"{', '.join(listed[:2])} and others"
    return ", ".join(listed)


def _forces(view: View, brief: bool) -> Iterator[tuple[Hex, Mark]]:
    def key(side: str, what: str) -> str:
        if side == view.side:
            return f"Your {what}"
        return f"{side.title()}'s {what}" if side in symbols.SIDES else "Nobody's"

    parties = defaultdict(list)
    for one in view.characters:
        if not one.captive:
            parties[one.hex, one.side, one.mode == "ambush"].append(one.name)
    for (hex, side, hidden), names in parties.items():
        words = _list(names, brief) + (" (ambush)" if hidden else "")
        yield hex, Mark(symbols.force(side, False), words, key(side, "characters"))
    hosts = defaultdict(list)
    for army in view.armies:
        hosts[army.hex, army.side, army.mode == "ambush"].append(army)
    for (hex, side, hidden), armies in hosts.items():
        words = ", ".join(f"{army.label}: {army.strength}" for army in armies)
        if brief and len(armies) > 3:
            words = f"{len(armies)} armies: {sum(army.strength for army in armies)}"
        words += " (ambush)" if hidden else ""
        yield hex, Mark(symbols.force(side, True), words, key(side, "armies"))
    held = defaultdict(list)
    for prisoner in view.prisoners:
        held[prisoner.hex].append(prisoner.name or prisoner.race)
    for hex, names in held.items():
        yield hex, Mark(symbols.CAPTIVE, f"Held: {_list(names, brief)}", "Captive")


def _sightings(view: View) -> Iterator[tuple[Hex, Mark]]:
    for seen in sightings.strangers(view):
        symbol = symbols.sighting(seen.form == "armies", True)
        yield seen.hex, Mark(symbol, _describe(seen), f"{seen.form.title()} in sight")
    for seen in sightings.still_news(view):
        symbol = symbols.sighting(seen.form == "armies", False)
        words = f"{_describe(seen)}, turn {seen.turn}"
        yield seen.hex, Mark(symbol, words, f"{seen.form.title()} seen earlier", "stale")


def _captives(view: View, brief: bool) -> Iterator[tuple[Hex, Mark]]:
    """The side's own, each once: where it is in sight, or else where it was taken."""
    if view.side == GM:  # who sees them among the prisoners
        return
    in_sight = {name: seen.hex for seen in view.sightings for name in seen.names}
    groups = defaultdict(list)
    for one in view.characters:
        if one.captive:
            groups[in_sight.get(one.name, one.hex), one.name in in_sight].append(one.name)
    for (hex, seen), names in groups.items():
        words = f"{_list(names, brief)} {'(captive)' if seen else 'taken'}"
        yield hex, Mark(symbols.CAPTIVE, words, "Captive", "fact" if seen else "stale")


def _describe(seen: Sighting) -> str:
    if len(seen.troops) > 1:
        greatest_first = sorted(seen.troops, key=lambda part: -part[1])
        return ", ".join(f"{people}: {strength}" for people, strength in greatest_first)
    if seen.form == "armies":
        amount = seen.count or seen.size.lower()
        return f"{seen.race or 'Army'}: {amount}" if amount else seen.race or "Army"
    if seen.names:
        return _list(seen.names, brief=False)
    race = seen.race or "Someone"
    if seen.count > 1:
        return f"{race} \N{MULTIPLICATION SIGN}{seen.count}"
    return f"Some {plural(race)}" if seen.several else race


def _events(view: View) -> Iterator[tuple[Hex, Mark]]:
    if ring := view.ring:
        words = f"{ring.bearer} {'wears' if ring.worn else 'has'} the Ring"
        yield (
            ring.hex,
            Mark(symbols.RING, words if ring.bearer else "The Ring lies here", "The Ring"),
        )
    for news in view.news:
        if news.hex and news.topic in FIGHTS:
            yield news.hex, Mark(symbols.FIGHT, "Fighting", "Fighting")
