"""The phases to come, and which of them a heading means."""

from collections.abc import Iterator, Sequence

from turnpost.games.diplomacy.orders.headings import Heading
from turnpost.games.diplomacy.orders.standard_dialect import calendar
from turnpost.games.diplomacy.position import Season, Step, When

MOST_YEARS = 5

_YEAR: tuple[tuple[Season, Step], ...] = (
    ("S", "M"),
    ("S", "R"),
    ("F", "M"),
    ("F", "R"),
    ("W", "A"),
)
_WORDS = {(season, step): calendar(When(season, 0, step)).words for season, step in _YEAR}


def rank(when: When) -> tuple[int, int]:
    return when.year, "SFW".index(when.season) * 2 + (when.step == "R")


def after(now: When) -> Iterator[When]:
    years = range(now.year, now.year + MOST_YEARS + 1)
    phases = (When(season, year, step) for year in years for season, step in _YEAR)
    return (when for when in phases if rank(when) > rank(now))


def sequels(now: When) -> list[When]:
    """The retreats and the adjustments that may be sent with this phase's orders."""
    retreats = [When(now.season, now.year, "R")] * (now.step == "M")
    return [*retreats, *[When("W", now.year, "A")] * (now.season != "W")]


def named(heading: Heading, phases: Sequence[When]) -> list[When]:
    """The first phase of each kind that fits it: "Fall 1901" covers that year's builds too."""
    first: dict[Step, When] = {}
    for when in phases:
        words, years = _WORDS[when.season, when.step], (str(when.year), f"{when.year % 100:02}")
        if all(words.get(word) or word in years for word in heading.dates) and (
            not heading.steps or any(words[word] for word in heading.steps)
        ):
            first.setdefault(when.step, when)
    return [when for when in first.values() if heading.dates or heading.steps or when.step == "M"]
