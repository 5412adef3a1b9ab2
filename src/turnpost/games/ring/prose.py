"""Small pieces of English for news and reports."""

from collections import Counter
from collections.abc import Iterable

from turnpost import text
from turnpost.games.ring.meaning import RING, Rumor
from turnpost.games.ring.view import Sighting

_PLURALS = {"Elf": "Elves", "Dwarf": "Dwarves", "Man": "Men", "Nazgul": "Nazgul"}
_TITLES = ("Lord of", "Mouth of", "Chief of", "Vales of")
_WITH_THE = ("Shire", "Wold", "Mountains", "Lands", "lands", "Emyn Muil")
_ITEMS = (RING, "Phial", "Palantir", "Warg", "Coat", "Cloak", "Rope", "Blade", "Banner")


def the(name: str) -> str:
    """A name with the article that English gives it."""
    return f"the {name}" if name.startswith(_TITLES) or name.endswith(_WITH_THE + _ITEMS) else name


def side_name(side: str) -> str:
    return "the Fellowship" if side == "fellowship" else side.title()


def listed(names: Iterable[str]) -> str:
    return text.listed(list(names) or ["nobody"])


def plural(noun: str) -> str:
    return _PLURALS.get(noun, f"{noun}s")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun if number == 1 else plural(noun)}"


def one(noun: str) -> str:
    return f"{'an' if noun[0] in 'AEIOUaeiou' else 'a'} {noun}"


def gathered(names: Iterable[str]) -> str:
    """A list whose order tells nothing, with "2 Hobbits" for "a Hobbit" twice."""
    tally = sorted(Counter(names).items())
    return listed(name if n == 1 else counted(n, name.split()[-1]) for name, n in tally)


def troops(people: str, number: int) -> str:
    return f"{number} of {people}" if people.startswith("the ") else f"{number} {people}"


def sighting(seen: Sighting) -> str:
    if seen.troops:
        return "an army of " + listed(troops(*part) for part in seen.troops)
    if seen.form == "armies":
        return f"a {seen.size} army of {seen.race}"
    if not seen.race:
        return "someone"
    if seen.count:
        unnamed = [one(seen.race)] * (seen.count - len(seen.names))
        return gathered([*map(the, seen.names), *unnamed])
    return f"some {plural(seen.race)}" if seen.several else one(seen.race)


def rumor(said: Rumor) -> str:
    claim = f"in {the(said.region)}" if said.region else "dead"
    return text.capital(f"{the(said.name)} is {claim}.")
