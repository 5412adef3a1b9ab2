"""Several units' orders that share their words, as in "A Gal & A Boh S Sil"."""

from collections.abc import Container

from turnpost.games.diplomacy.orders.words import Word

_AND = ("and", "&", "+")
JOINING = frozenset({*_AND, "with", "ms", "each", "other"})  # the grammar knows none of them

_S, _TO, _VIA = Word("_SUPPORT", "", "s"), Word("_TO", "", "-"), Word("_VIA", "", "via")
_OF_A_UNIT = ("POWER", "ARMY", "FLEET", "PLACE", "SIDE")


def apart(words: list[Word], own: Container[str]) -> list[list[Word]]:
    """The words of each order, or nothing if these are no such orders."""
    at = next((at for at, word in enumerate(words) if _is_shared(word)), 0)
    if not at:
        return []
    before, verb, after = words[:at], words[at], words[at + 1 :]
    if verb.text == "ms":
        return _mutual(_units(before + after))
    if verb.terminal == "_SUPPORT" and [word.text for word in after] == ["each", "other"]:
        return _mutual(_units(before))
    if after and after[0].terminal in ("_VIA", "_FROM") and (helpers := _units(after[1:])):
        return _helped(before[:-1] if before[-1].text == "with" else before, verb, helpers, own)
    # With only commas, a bare unit may be an order that was left unfinished.
    joined = any(word.text in _AND for word in before)
    return [[*unit, verb, *after] for unit in _units(before)] if joined else []


def _is_shared(word: Word) -> bool:
    return word.terminal in ("_SUPPORT", "_CONVOY", "_HOLD") or word.text == "ms"


def _mutual(pair: list[list[Word]]) -> list[list[Word]]:
    return [[*one, _S, *other] for one, other in (pair, pair[::-1])] if len(pair) == 2 else []


def _helped(
    order: list[Word], verb: Word, helpers: list[list[Word]], own: Container[str]
) -> list[list[Word]]:
    """As in "A Par-Bur S by A Mar". Another power's fleet only says which way an army goes."""
    if verb.terminal == "_SUPPORT":
        return [order, *([*unit, verb, *order] for unit in helpers)]
    if verb.terminal != "_CONVOY":
        return []
    seas = [word for unit in helpers for word in unit if word.terminal == "PLACE"]
    route = [word for sea in seas for word in (_TO, sea)][1:]
    return [[*order, _VIA, *route], *([sea, verb, *order] for sea in seas if sea.value in own)]


def _units(words: list[Word]) -> list[list[Word]]:
    """Each in a list of units, or nothing if it is no such list. Commas are not words."""
    units: list[list[Word]] = [[]]
    for word in words:
        if word.terminal != "SIDE" and any(had.terminal == "PLACE" for had in units[-1]):
            units.append([])
        if word.terminal in _OF_A_UNIT:
            units[-1].append(word)
        elif word.text not in _AND or units[-1] or len(units) == 1:
            return []
    return units if all(units) else []
