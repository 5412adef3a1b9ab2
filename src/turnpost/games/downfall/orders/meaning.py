"""From the tree of an order's words to the order."""

from collections import defaultdict
from typing import Any

from lark import Token, Tree
from msgspec.structs import replace

from turnpost.games.diplomacy.orders.words import Word
from turnpost.games.downfall.ids import EAGLES, GANDALF, HARAD, PIECES, RANGER, RANGERS
from turnpost.games.downfall.order import EVERYONE, FigureOrder, Kind, Ref
from turnpost.games.refusal import need

ONE_EACH = "Each unit or piece needs an order of its own, which says what it is to do."

_WHERE_IT_ENDS = "A unit frees the centre where it ends the month, so name no other place."
_TWO_PLACES = {
    "move": "That names two places for it to start from.",
    "hold": "It can hold only where it is.",
    "neutralise": _WHERE_IT_ENDS,
    "restore": _WHERE_IT_ENDS,
}
_KINDS: dict[str, tuple[Kind, int]] = {
    "ARMY": ("army", 0),
    "FLEET": ("fleet", 0),
    "DOUBLE": ("army", 2),
    "TRIPLE": ("army", 3),
}


def parts(tree: Tree[Token], words: list[Word]) -> defaultdict[str, list[Word]]:
    """Each rule's own words."""
    held = defaultdict[str, list[Word]](list)
    for part in tree.iter_subtrees_topdown():  # type: ignore[no-untyped-call]
        tokens = (child for child in part.children if isinstance(child, Token))
        held[str(part.data)] += (words[token.start_pos or 0] for token in tokens)
    return held


def of(tree: Tree[Token], words: list[Word]) -> FigureOrder:
    held = parts(tree, words)

    def place(rule: str) -> str:
        return "".join(word.value for word in held[rule])

    verb: Any = str(tree.data)
    own = held[verb]  # a power that speaks for itself, a pass, or the kind of army that lands
    who = _ref(held["who"] or own)
    if verb in ("build", "disband") and not who.power:
        who = replace(who, power=_ref(own).power)
    if origin := place("origin"):
        need(who.at in ("", origin), _TWO_PLACES.get(verb, _TWO_PLACES["move"]))
        defends = any(word.text.startswith("defend") for word in words)
        need(not (defends and who.id), "Say whether it holds, or supports a unit.")
        who = replace(who, at=origin)
    if verb == "start" and not place("to"):
        need(who.id and who.at, ONE_EACH)
        return FigureOrder(verb, Ref(who.id, who.power), to=who.at)
    names = [word.value for word in (*own, *held["by"], *held["way"]) if word.terminal == "WAY"]
    if steed := _ref(held["by"]).id:
        need(steed == EAGLES and place("to"), 'Write "Gandalf flies to Edoras".')
        verb = "fly"
    if verb in ("allow", "forbid"):
        names = [_leave(held["leave"])]
    elif verb in ("oppose", "flood"):
        names = sorted({_named(word) for word in held["names"]})
    return FigureOrder(
        verb,
        who,
        _ref(held["other"] or held["cargo"]),
        place("to"),
        slay="slay" in held,
        then=place("then"),
        otherwise=place("otherwise"),
        places=tuple(word.value for word in held["place"]),
        names=tuple(names),
    )


def _ref(words: list[Word]) -> Ref:
    said = {word.terminal: word.value for word in words}
    kind, strength = next((_KINDS[w.terminal] for w in words if w.terminal in _KINDS), (None, 0))
    if kind and said.get("NAME") == RANGERS:  # "Ranger's", without its apostrophe
        return Ref("", RANGER, kind, said["PLACE"], strength)
    need(not kind or said.get("NAME") not in PIECES, ONE_EACH)
    return Ref(said.get("NAME", ""), said.get("POWER", ""), kind, said.get("PLACE", ""), strength)


def _leave(words: list[Word]) -> str:
    named = {word.value for word in words if word.terminal == "NAME"}
    horse = any(word.terminal == "HORSE" for word in words)
    need(named <= {GANDALF if horse else RANGERS}, 'Write "Allow horse" or "Allow Rangers".')
    return "horse" if horse else "rangers"


def _named(word: Word) -> str:
    if word.terminal == "PLACE":
        need(word.value == "harad", f'"{word.text}" is a place, and a power is wanted here.')
        return HARAD
    return EVERYONE if word.terminal == "ALL" else word.value
