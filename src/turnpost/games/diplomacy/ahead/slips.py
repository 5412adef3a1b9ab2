"""Refused lines that were probably meant for a later phase, and what to tell their writers."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from turnpost.games.contract import Order as Entry
from turnpost.games.contract import Suggestion
from turnpost.games.diplomacy import prose
from turnpost.games.diplomacy.ahead import timetable
from turnpost.games.diplomacy.position import When

_SEASON = re.compile(
    r"\b(?:(?:in|for|this|next) (?:the )?)(?:next )?"
    r"(?P<time>(?:spring|fall|autumn|winter)\b(?: [0-9]{4}\b)?),?",
    re.IGNORECASE,
)


def pointed_ahead(entry: Entry, now: When, read: Callable[[str], Sequence[Entry]]) -> Entry:
    """`read` gives the orders for later phases that a text holds."""
    moves = next(when for when in timetable.after(now) if when.step == "M")
    how = f'Orders for a later phase go under a line such as "PHASE {moves.name}".'
    if named := _SEASON.search(entry.text):
        season = named["time"].lower().replace("autumn", "fall")
        if now.name.lower().startswith(season):
            return entry
        rest = f"{entry.text[: named.start()]} {entry.text[named.end() :]}".strip(" ,.")
        found = read(f"[{named['time']}] {rest}")
        sound = found and all(each.status != "refused" for each in found)
        offers = [Suggestion("\n".join(each.text for each in found))] if sound else []
        offers += [each for each in entry.suggestions if each.left_out == named["time"].lower()][:2]
        message = f"{how} There they can have conditions." if not sound else how
        later = found[0].later if sound else ""
        return replace(entry, message=message, suggestions=tuple(offers), later=later)
    early = now.step != "M" and entry.message == prose.WRONG_PHASE
    return replace(entry, message=f"{entry.message} {how}") if early else entry
