"""Words that a line may have in another order than the language has them."""

from collections.abc import Iterator, Sequence

from turnpost.games.ring.orders import races
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.orders.suggest import dropping
from turnpost.games.ring.orders.suggest.inserting import put_in
from turnpost.games.ring.orders.syntax.parser import END, Edge
from turnpost.games.ring.orders.syntax.words import Word

_ADDRESSED_LATE, _ANOTHER_ORDER, _REORDERED, _FOR_HIS_ARMY, _AS_A_LABEL = 0.8, 0.4, 0.3, 0.7, 0.5
_TROOPS, _OWNERS = ("RACE", "FORM"), ("'s", "his", "her", "their", "your", "thy")
_APART = ("without", "leave", "leaves", "leaving")
_ACTS = ("play", "discard", "give", "lend", "recall", "reveal", "search", "cancel", "split")
_LEADS = ("lead", "tak", "bring", "march", "mov", "send")
_OBJECTS = ("SIDE", "NAME", "PLACE", "ITEM", "CARD_NAME", "ORDER", "RACE", "prisoners", "NUMBER")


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


def armies_of_leaders(roster: Roster, row: Sequence[Word], said: list[Edge]) -> list[Edge]:
    """ "Eomer's horsemen" and "Eomer leads his riders" are his army, and "Eomer" may be."""
    leaders = {name for army in roster.view.armies for name in army.leaders}
    troops = {
        edge.terms[0].start: edge.end
        for edge in sorted(said, key=lambda edge: edge.end)
        if edge.terms[0].terminal in _TROOPS
    }
    found = []
    for (name, *more), end, weight in said:
        if name.terminal != "NAME" or more or name.value[0] not in leaders:
            continue
        army = (name, *put_in("'s FORM", end))
        owned = (
            at
            for at, word in enumerate(row)
            if at >= end and word.text in _OWNERS and row[at - 1].text not in _APART
        )
        ends = [(at, troops[n]) for at in owned for n in range(at + 1, at + 4) if n in troops]
        if not ends:
            found.append(Edge(army, end, weight + _FOR_HIS_ARMY))
        elif ends[0][0] <= end + 3:
            leads = ends[0][0] > end and row[ends[0][0] - 1].text.startswith(_LEADS)
            found.append(Edge(army, ends[0][1], weight + _REORDERED + leads))
            found += [
                Edge((*army, *put_in(": GAIT", end)), ends[0][1], weight + _REORDERED)
            ] * leads
        else:  # "Eomer rides to Edoras with his men", where the last words are then dropped
            found.append(Edge(army, end, weight - _REORDERED))
    return found


def brought_forward(said: list[Edge], forces: list[Edge]) -> Iterator[list[Edge]]:
    """For a force or a side's act in mid-line: an edge that puts it first, and one that passes it by."""
    acts = [edge for edge in said if edge.terms[0].terminal in _ACTS and not edge.terms[1:]]
    for terms, end, weight in sorted(acts, key=lambda edge: (edge.weight, -edge.end))[:1]:
        if start := terms[0].start:  # "card 7 shall be played on Sam"
            opening = Edge(terms, 0, weight + _ADDRESSED_LATE)
            yield [opening, dropping.dropped(start, end, _REORDERED, reported=False)]
    if any(edge.terms[0][:3:2] in (("interrupt", 0), ("rumor", 0)) for edge in said):
        return
    for terms, end, weight in forces[:2]:
        if start := terms[0].start:
            opening = Edge((*terms, *put_in(":", 0)), 0, weight + _ADDRESSED_LATE)
            yield [opening, dropping.dropped(start, end, _REORDERED, reported=False)]


def edges(said: list[Edge], forces: list[Edge], following: list[Edge]) -> Iterator[Edge]:
    for terms, end, weight in forces:
        before = [edge for edge in said if edge.end == terms[0].start]
        if any(edge.terms[0].terminal in ("JOINT", "THEN") for edge in before):
            yield Edge((*put_in(END, terms[0].start), *terms), end, weight + _ANOTHER_ORDER)
        for verb in before:  # "Fly Nazgul 3 to Bree"
            if verb.terms[0].terminal in ("GAIT", "fly", "hold", "join"):
                turned = (*terms, *put_in(":", end), *verb.terms)
                yield Edge(turned, end, weight + verb.weight + _REORDERED)
    for (term, *more), end, weight in said:
        if term.terminal == "NUMBER" and not more:  # "Cancel standing order 3"
            yield Edge((term._replace(terminal="ORDER", value=f"S{term.value}"),), end, _AS_A_LABEL)
        for verb in following if term.terminal in _OBJECTS and not more else ():
            if verb.terms[0].start == end:  # "Saruman can have card 12"
                yield Edge((*verb.terms, term), verb.end, weight + verb.weight)
