"""Words that a line may have in another order than the language has them."""

import re
from collections.abc import Iterator, Sequence

from turnpost.games.ring.orders import races
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.orders.suggest import dropping
from turnpost.games.ring.orders.suggest.inserting import ACTS, put_in
from turnpost.games.ring.orders.syntax.parser import END, Edge
from turnpost.games.ring.orders.syntax.words import Word

_ADDRESSED_LATE, _ANOTHER_ORDER, _REORDERED, _FOR_HIS_ARMY, _AS_A_LABEL = 0.8, 0.4, 0.3, 0.7, 0.5
_RECALLED = 0.5
_PLACES = ("PLACE", "HEX", "COURSE")
_OWNERS = ("'s", "his", "her", "their", "your", "thy")
_WITH_HIS = re.compile(r"(, )?(and|with|&|\+)?( all)?")
_LEADS_HIS = re.compile(r"([:,] |\w+ )?(lead|take|bring|march|move|send)s?( all)?")
_ACTS = (*ACTS, "split", "rumor")


def own_forces(roster: Roster, said: list[Edge]) -> list[Edge]:
    """The plainest phrases for forces of the side: "Frodo and Sam", "the army at Edoras"."""
    starting: dict[tuple[int, str], Edge] = {}
    for edge in sorted(said, key=lambda edge: (edge.end, -edge.weight)):
        starting[edge.terms[0].start, edge.terms[0].terminal] = edge

    def grown(edge: Edge, *terminals: str) -> Edge | None:
        for terminal in terminals:
            if not (more := starting.get((edge.end, terminal))):
                return None
            edge = Edge(edge.terms + more.terms, more.end, edge.weight + more.weight)
        return edge

    found: list[Edge] = []
    for (start, terminal), edge in sorted(starting.items()):
        force, value = None, edge.terms[0].value
        placed = grown(edge, "AT", "PLACE") or grown(edge, "AT", "HEX")
        if (there := grown(edge, "AT")) and there.terms[-1].terminal in _PLACES:
            placed = there
        if terminal == "NAME" and value[0] in (*roster.characters, *roster.armies):
            force = edge
            while more := grown(force, "NEXT_FORCE", "NAME") or grown(force, "LAST_FORCE", "NAME"):
                force = more
            force = grown(force, "'s", "FORM") or force
        elif terminal == "RACE" and roster.view.side in races.sides_with(roster.rules, value):
            force = placed or edge
        elif terminal == "FORM":
            force = placed
        elif terminal == "QUANTITY":  # "all my Nazgul"
            ours = grown(edge, "WHOSE") or edge
            force = grown(ours, "RACE") or grown(ours, "FORM") if value == "all" else None
        elif terminal == "NUMBER":  # "20 points from M1"
            force = grown(edge, "points", "from", "NAME")
        if force and (not found or start >= found[-1].end):
            found.append(force)
    return found


def armies_of_leaders(roster: Roster, row: Sequence[Word], said: list[Edge]) -> Iterator[Edge]:
    """ "Eomer's horsemen" and "Eomer leads his riders" are his army, and "Eomer" may be."""
    leaders = {name for army in roster.view.armies for name in army.leaders}
    by_length = sorted(said, key=lambda edge: edge.end)
    troops = {e.terms[0].start: e.end for e in by_length if e.terms[0].terminal in ("RACE", "FORM")}
    for (name, *more), end, weight in by_length:
        if name.terminal != "NAME" or more or name.value[0] not in leaders:
            continue
        army = (name, *put_in("'s FORM", end))
        yield Edge(army, end, weight + _FOR_HIS_ARMY)
        for at in range(end, len(row)):
            last = next((troops[n] for n in (at + 1, at + 2) if n in troops), 0)
            between = " ".join(word.text for word in row[end:at])
            if not last or row[at].text not in _OWNERS:
                continue
            if _WITH_HIS.fullmatch(between):
                yield Edge(army, last, weight + _REORDERED)
            elif _LEADS_HIS.fullmatch(between):
                yield Edge((*army, *put_in(": GAIT", end)), last, weight + _REORDERED)
            elif between.endswith(("with", "with all")):  # those last words are then dropped
                yield Edge(army, end, weight - _REORDERED)


def places_recalled(said: list[Edge]) -> Iterator[Edge]:
    """ "The army there" and "follow it" may be of the place last named."""
    named = [e.terms[0] for e in said if e.terms[0].terminal in _PLACES and e.weight < _AS_A_LABEL]
    for (term, *more), end, weight in said:
        earlier = [place for place in named if place.end <= term.start]
        if term.terminal in ("there", "it") and earlier and not more:
            place = max(earlier, key=lambda one: one.end)._replace(start=term.start, end=end)
            at = put_in("AT" * (term.terminal == "there"), term.start)
            yield Edge((*at, place), end, weight + _RECALLED)


def brought_forward(said: list[Edge], forces: list[Edge]) -> Iterator[list[Edge]]:
    """For a force or an act in mid-line: an edge that puts it first, and one that passes it by."""
    acts = [edge for edge in said if edge.terms[0].terminal in _ACTS and not edge.terms[1:]]
    for terms, end, weight in sorted(acts, key=lambda edge: (edge.weight, -edge.end))[:1]:
        if start := terms[0].start:  # "card 7 shall be played on Sam"
            opening = Edge(terms, 0, weight + _ADDRESSED_LATE)
            yield [opening, dropping.dropped(start, end, _REORDERED, reported=False)]
    openers = {edge.terms[0].terminal for edge in said if edge.terms[0].start == 0}
    if openers & {"interrupt", "rumor"}:
        return
    for terms, end, weight in forces[:2]:
        if start := terms[0].start:
            opening = Edge((*terms, *put_in(":", 0)), 0, weight + _ADDRESSED_LATE)
            yield [opening, dropping.dropped(start, end, _REORDERED, reported=False)]


def edges(said: list[Edge], forces: list[Edge]) -> Iterator[Edge]:
    for terms, end, weight in forces:
        before = [edge for edge in said if edge.end == terms[0].start]
        if any(edge.terms[0].terminal in ("JOINT", "THEN") for edge in before):
            yield Edge((*put_in(END, terms[0].start), *terms), end, weight + _ANOTHER_ORDER)
        for verb in before:  # "Fly Nazgul 3 to Bree"
            if verb.terms[0].terminal in ("GAIT", "fly", "hold", "join"):
                turned = (*terms, *put_in(":", end), *verb.terms)
                yield Edge(turned, end, weight + verb.weight + _REORDERED)
            if verb.terms[0][:2] == ("GAIT", "go") and verb.weight > _REORDERED:  # "takes Sam to"
                both = (
                    *put_in("LAST_FORCE", terms[0].start),
                    *terms,
                    *put_in(":", end),
                    *verb.terms,
                )
                yield Edge(both, end, weight + verb.weight + _REORDERED)
    for (term, *more), end, _ in said:
        if term.terminal == "NUMBER" and not more:  # "Cancel standing order 3"
            yield Edge((term._replace(terminal="ORDER", value=f"S{term.value}"),), end, _AS_A_LABEL)
