"""Codes, seats and abbreviations that a letter can use, with one meaning each."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from itertools import count
from typing import NamedTuple

from turnpost.games.diplomacy.board import COASTS
from turnpost.games.diplomacy.board_checks import NOT_SEATS
from turnpost.games.diplomacy.board_file import Power
from turnpost.games.diplomacy.importing.draft import Draft, Nation, Province
from turnpost.games.diplomacy.orders import grammar
from turnpost.text import fold, listed

_TAG = re.compile(r"(\w-\w\w\w)?")  # such as Chaos's "A-Ank", which an order would take for a unit


class SpaceName(NamedTuple):
    code: str
    name: str
    aliases: tuple[str, ...]


def of_spaces(draft: Draft, provinces: dict[str, Province]) -> dict[str, SpaceName]:
    """A space keeps its judge's code if it can. An abbreviation that fits two is left out."""
    claims = Counter(
        name for one in provinces.values() for name in {*map(fold, (one.name, *one.abbreviations))}
    )
    taken = {fold(key): key for key in provinces}
    names, lost = {}, []
    for key, province in provinces.items():
        name = _plain(province.name) or key
        if taken.setdefault(fold(name), key) != key or _is_order_word(name):
            name = f"{name} {'Sea' if province.sea else 'Province'}"
            name = next(each for each in _numbered(name) if fold(each) not in taken | claims)
            draft.notes.append(f"{province.name} is {name} here, as its name has another meaning.")
        own = [each for each in province.abbreviations if each == key or claims[fold(each)] == 1]
        usable = [each for each in own if each == _plain(each) and not _is_order_word(each)]
        lost += [each for each in province.abbreviations if each not in usable]
        code = next(filter(_is_code, usable), "") or _new_code(name, taken | claims)
        taken |= {code: key, fold(name): key}
        names[key] = SpaceName(code, name, _distinct(usable, {code, fold(name)}))
    if lost:
        words = listed(sorted(set(lost)))
        draft.notes.append(
            f"Left out, as abbreviations that would mean something else too: {words}."
        )
    return names


def of_powers(draft: Draft) -> dict[str, Power]:
    """By seat, in the order of the draft's nations. They have names, and nothing else yet."""
    titles = [_title(draft, nation) for nation in draft.nations]
    letters = _letters(draft.nations, titles)
    taken = {*map(fold, titles), *map(fold, letters)}
    names: dict[str, Power] = {}
    for nation, title, letter in zip(draft.nations, titles, letters, strict=True):
        seat = fold(title).replace(" ", "-")[:30].strip("-")
        if not re.fullmatch("[a-z][a-z0-9-]+", seat) or seat in NOT_SEATS:
            seat = f"power-{re.sub('[^a-z0-9]', '', seat)[:20] or len(names) + 1}"
        if seat in names:
            raise nation.line.fault(f"two powers are called {title}.")
        adjective = nation.adjective
        if _TAG.fullmatch(adjective) or fold(adjective) in taken:
            adjective = title
        taken.add(fold(adjective))
        aliases = _distinct(nation.aliases, taken)
        taken.update(map(fold, aliases))
        names[seat] = Power(title, adjective, (), letter, aliases=aliases)
    return names


def _title(draft: Draft, nation: Nation) -> str:
    """A power with no name of its own is called after its first centre."""
    centres = nation.homes or nation.owns
    if centres and _TAG.fullmatch(nation.name):
        return _plain(draft.provinces[centres[0]].name)
    return nation.name or f"Power {nation.letter}"


def _letters(nations: list[Nation], titles: list[str]) -> list[str]:
    """Its own, or else its initial, or else another of its name's. Many powers may get none."""
    letters = [""] * len(nations)
    for wishes in (
        [nation.letter for nation in nations],
        [nation.name[:1] for nation in nations],
        titles,
    ):
        for at, wish in enumerate(wishes):
            free = (c for c in re.findall("[A-LN-Z0-9]", wish.upper()) if c not in letters)
            letters[at] = letters[at] or next(free, "")
    return letters


def _plain(name: str) -> str:
    """Without the marks that mean something in an order."""
    return " ".join(re.sub(r"[^\w'.-]", " ", name.replace("\u2019", "'")).split())


def _is_order_word(name: str) -> bool:
    """The reader would take it for the space, and so could not read the orders that need it."""
    name = fold(name)
    return len(name) < 2 or name in COASTS.values() or grammar.terminal(name) is not None


def _is_code(text: str) -> bool:
    return re.fullmatch("[a-z][a-z0-9]{2,7}", text) is not None


def _new_code(name: str, taken: Container[str]) -> str:
    letters = re.sub("^[0-9]+|[^a-z0-9]", "", fold(name))
    tries = (*(letters[:length] for length in range(3, 9)), *(f"sp{n}" for n in range(1, 9999)))
    return next(c for c in tries if _is_code(c) and c not in taken and not _is_order_word(c))


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name} {number}" for number in count(2))


def _distinct(names: Iterable[str], taken: Container[str]) -> tuple[str, ...]:
    return tuple({fold(n): n for n in names if fold(n) and fold(n) not in taken}.values())
