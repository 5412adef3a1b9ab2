"""A DPjudge map's BEGIN and FLOW lines, which may give it a year of any shape."""

import re
from collections.abc import Iterator
from itertools import cycle, dropwhile, islice

from turnpost.games.diplomacy.importing.draft import Draft, Line

USUAL = ["SPRING:MOVEMENT,RETREATS", "FALL:MOVEMENT,RETREATS", "WINTER:ADJUSTMENTS"]

_YEAR = ("MOVEMENT", "RETREATS", "MOVEMENT", "RETREATS", "ADJUSTMENTS")
_COMPARED = 200  # phases


def add(draft: Draft, begin: Line | None, flow_lines: list[Line]) -> None:
    """Any calendar will do in which two moves are followed by builds."""
    line = begin or next(iter(flow_lines), Line("", 0))
    words = begin.text.upper().split()[1:] if begin else ["SPRING", "1901", "MOVEMENT"]
    if len(words) != 3 or not re.fullmatch(r"-?\d{1,4}", words[1]):
        raise line.fault('the first phase is written like "BEGIN SPRING 1901 MOVEMENT".')
    season, year, step = words[0], int(words[1]), words[2]
    flow = [item for each in flow_lines for item in each.text.upper().split()[1:]] or USUAL
    backward = any(item.startswith("NEWYEAR:-") for item in flow)
    try:
        steps = list(islice(_steps(flow, season, year, step), _COMPARED))
    except (ValueError, ZeroDivisionError):
        raise flow_lines[0].fault("NEWYEAR and IFYEARDIV need numbers other than 0.") from None
    if not steps:
        raise line.fault(f"a year has no phase {season} {step}.")
    expected = dropwhile(lambda each: each != step, cycle(_YEAR)) if step in _YEAR else ()
    if steps == list(islice(expected, _COMPARED)):
        draft.begin(line, -year if backward else year, "S", step[0])
    elif flow == USUAL:
        draft.begin(line, year, season[0], step[0])
    else:
        draft.refuse("a year that is not two moves and then builds", flow_lines[0])
    if flow != USUAL:
        draft.notes.append("It has a calendar of its own. Here its moves are a spring and a fall.")


def _steps(flow: list[str], season: str, year: int, step: str) -> Iterator[str]:
    """The kinds of phase, from the first on."""
    if not any(item.startswith("NEWYEAR") for item in flow):
        flow = ["NEWYEAR", *flow]
    begun = False
    for _round in range(_COMPARED):
        for name, _, given in (item.partition(":") for item in flow):
            if name == "NEWYEAR":
                year += int(given or 1) * begun
            elif name == "IFYEARDIV":
                divisor, _, remainder = given.partition("=")
                if begun and year % int(divisor) != int(remainder or 0):
                    break
            else:
                for each in given.split(","):
                    begun = begun or (name, each) == (season, step)
                    yield from [each] * begun
