"""Small pieces of English for orders, their readings and the map."""

from collections.abc import Iterable

from turnpost import text
from turnpost.games.ring.meaning import RING, Rumor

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


def rumor(said: Rumor) -> str:
    claim = f"in {the(said.region)}" if said.region else "dead"
    return text.capital(f"{the(said.name)} is {claim}.")
