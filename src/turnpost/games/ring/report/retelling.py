"""The GM's log as one account, in the third person.

The log holds much of the turn as each side was told it: "To Sauron: You gave…". It is part of the
state, which a replay must give again to the letter, so it is reworded here and not at its source.
"""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from turnpost.games.ring.view import News, Topic
from turnpost.text import capital

_OVERHEARD = re.compile(r"To (the Fellowship|Sauron|Saruman): (.*)")

# The other half of a dealing, or what the hands, the fights and the positions already show.
_TOLD_TWICE = re.compile(
    r"You drew |Under seal from |You handed over |One of your Servants"
    r"|[\w ]+ (gave you card|has returned to you|handed you (?!.*\barm(y|ies) |a prisoner))"
)
_WOUNDS = re.compile(r".+ took \d+ wounds? in the fight\.")
_PLAIN_WHOSE = ("muster", "movement", "trade")  # topics whose sentences need no side put to them
_CARD_TEXT = re.compile(r"(?<=^You played )(card \d+, [^.]+\.) .*")
_FIND = re.compile(r"(.+'s search) (?:found (.+)|of (.+) found nobody)\.")

_PRESENT = {
    "are": "is", "command": "commands", "do": "does", "give": "gives", "have": "has",
    "hold": "holds", "know": "knows", "no longer hold": "no longer holds", "see": "sees",
}  # fmt: skip
_SECOND_PERSON = re.compile(
    rf'(?P<quoted>"[^"]*")|\b(?P<whose>yours?)\b|\byou\b(?: (?P<verb>{"|".join(_PRESENT)})\b)?',
    re.IGNORECASE,
)


def retell(log: Iterable[News]) -> list[News]:
    told = []
    for item in log:
        heard = _OVERHEARD.fullmatch(item.text)
        if heard and not _TOLD_TWICE.match(heard[2]):
            told.append(replace(item, text=_about(heard[1], item.topic, heard[2])))
        elif not heard and not _WOUNDS.fullmatch(item.text):
            told.append(item)
    return _searches_joined(told)


def _about(side: str, topic: Topic, text: str) -> str:
    def reworded(found: re.Match[str]) -> str:
        if found["quoted"]:
            return found[0]
        name = capital(side) if found[0].startswith("Y") else side
        if found["whose"]:
            return f"{name}'s"
        return f"{name} {_PRESENT[found['verb']]}" if found["verb"] else name

    text = _CARD_TEXT.sub(r"\1", text)
    retold = _SECOND_PERSON.sub(reworded, text)
    if retold == text and topic not in _PLAIN_WHOSE:
        return f"{capital(side)}: {text}"
    return retold


def _searches_joined(news: list[News]) -> list[News]:
    """One sentence for all that a side's searches found."""
    others = []
    finds: dict[str, list[str]] = {}
    for item in news:
        if item.topic == "search" and (found := _FIND.fullmatch(item.text)):
            finds.setdefault(found[1], []).append(found[2] or f"nobody in {found[3]}")
        else:
            others.append(item)
    joined = (f"{search} found {'; '.join(what)}." for search, what in finds.items())
    return [*others, *(News("search", text) for text in joined)]
