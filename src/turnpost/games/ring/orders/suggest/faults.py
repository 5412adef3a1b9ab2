"""Naming the words of a line that could not be read."""

import re

from turnpost.games.ring.orders.order_reader import OrderReader
from turnpost.games.ring.prose import the
from turnpost.games.ring.rules import SARUMAN
from turnpost.text import listed

_EXAMPLES = {
    "GAIT": '"Gandalf: March to Edoras", "Scout 2510-2511" or "Flee north"',
    "fly": '"Nazgul 3: Fly to Moria"',
    "pursue": '"Ugluk: Pursue the Hobbits in 2815"',
    "ambush": '"Faramir: Ambush any Orcs"',
    "give": '"Give the Ring to Sam" or "Give card 18 to Saruman"',
    "lend": '"Lend Nazgul 3 to Saruman"',
    "play": '"Play card 7 on Sam"',
    "search": '"Search Ithilien and Dagorlad"',
    "reveal": '"Reveal to {other} the location of {own}"',
    "cancel": '"Cancel S2" or "Cancel standing orders for Frodo"',
    "IF": '"Sam: Scout to Lorien; if Orcs are spotted, Flee west"',
    "rumor": '"Rumor: Gandalf is in Hollin" or "Rumor: Gandalf is dead"',
    "interrupt": '"Interrupt if Frodo is attacked"',
}
_NEVER_ALLOWED = {
    r"\b(next turn|(same as|repeat) last turn)\b": (
        'An order is for this turn. For later ones, write "Standing: ... on turn 6".'
    ),
    r"\b(keep (going|moving|marching)|carry on|continue)( as before)?\W*$": (
        "A plain order lasts one turn, so name the goal again. "
        'To go on from turn to turn, begin it with "Standing:".'
    ),
    r"\b(form (an? )?(line|cordon|net)|(spread|fan) out)\b": (
        'A force has one hex. Give each its own order, as in "Shagrat: Ambush Hobbits at 4833".'
    ),
    r"\b(trade|swap|exchange)\b.*\bfor\b|\bin (return|exchange)\b": (
        "A trade is two gifts, and neither may be conditional on the other. Order only your half, "
        'as in "Give card 18 to Saruman", and agree the other half with that player by PRESS.'
    ),
}


def never_allowed(text: str) -> str:
    """Why no mending would help, if it asks for what the rules do not have."""
    found = (why for asked, why in _NEVER_ALLOWED.items() if re.search(asked, text, re.IGNORECASE))
    return next(found, "")


def fault(reader: OrderReader, text: str) -> str:
    row, terms, _, reached = reader.parsed(text)
    known = {at for term in terms for at in range(term.start, term.end)}
    strange = [
        text[w.start : w.end] for at, w in enumerate(row) if at not in known and not w.is_mark
    ]
    if hexes := [word.text for word in row if word.text.isdigit() and len(word.text) in (3, 5)]:
        return f"{hexes[0]} is not a hex. A hex has four digits, column and row, such as 2510."
    if strange := [f'"{word[:40]}"' for word in dict.fromkeys(strange) if word][:4]:
        return f"{listed(strange)} {'are' if strange[1:] else 'is'} not in the order language."
    if reached >= len(row):
        return "The order stops short."
    rest = text[row[reached].start :].strip()
    return f'I could not read from "{rest if len(rest) < 44 else rest[:40] + "..."}" on.'


def example(reader: OrderReader, text: str) -> str:
    """For the kind of order that it began as, or else the last verb that was read."""
    _, terms, _, reached = reader.parsed(text)
    verbs = [t.terminal for t in terms if t.terminal in _EXAMPLES and t.start <= reached] or [
        "GAIT"
    ]
    verb = verbs[0] if verbs[0] in ("rumor", "interrupt") else verbs[-1]
    side = reader.roster.view.side
    other = "Sauron" if side == SARUMAN else "Saruman"
    own = next(name for name, one in reader.roster.rules.characters.items() if one.side == side)
    return f"Write it like {_EXAMPLES[verb].format(other=other, own=the(own))}."
