"""Time zones, which go by their cities' names."""

import difflib
import re
from functools import cache
from zoneinfo import available_timezones

from turnpost.errors import TurnpostError

# These are only suggested: most of them mean something else in another country.
_USUALLY = {
    word: name
    for name, words in {
        "Europe/London": "uk british bst",
        "Europe/Paris": "cet cest central_european",
        "America/New_York": "est edt et eastern",
        "America/Chicago": "cst cdt ct central",
        "America/Denver": "mst mdt mt mountain",
        "America/Los_Angeles": "pst pdt pt pacific",
        "Australia/Sydney": "aest aedt",
    }.items()
    for word in words.split()
}


def named(word: str) -> str:
    if word.lower() not in _zones():
        raise TurnpostError(refusal(word))
    return _zones()[word.lower()]


def refusal(text: str) -> str:
    example = nearest(text) or "Europe/London or America/New_York"
    return f'"{text[:60]}" is not a time zone. Name one by its city, like {example}.'


def nearest(text: str) -> str:
    """The zone that words such as "New York time" may mean, if any."""
    words = re.findall(r"[a-z]+", text[:60].lower().rpartition("/")[2])
    place = "_".join(word for word in words if word not in ("in", "time", "zone", "us", "standard"))
    cities = {name.rpartition("/")[2]: real for name, real in _zones().items() if "/" in name}
    cities |= {**_USUALLY, "utc": "UTC", "gmt": "GMT"}
    close = difflib.get_close_matches(place, cities, n=1, cutoff=0.8)
    return cities[close[0]] if close else ""


@cache
def _zones() -> dict[str, str]:
    """Without EST and its like, which are an hour out for half the year."""
    names = {name for name in available_timezones() if "/" in name} | {"UTC", "GMT"}
    return {name.lower(): name for name in sorted(names)}
