"""Words that a line may have in another order than the language has them."""

from turnpost.games.ring.orders import races
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.orders.suggest.inserting import put_in
from turnpost.games.ring.orders.syntax.parser import END, Edge

_ADDRESSED_LATE, _ANOTHER_ORDER, _VERB_FIRST, _FOR_HIS_ARMY, _AS_A_LABEL = 0.9, 0.4, 0.3, 0.7, 0.5
_OBJECTS = ("SIDE", "NAME", "PLACE", "ITEM", "CARD_NAME", "ORDER", "RACE", "prisoners")


def own_forces(roster: Roster, said: list[Edge]) -> list[Edge]:
    """The plainest phrases for forces of the side: "Frodo and Sam", "the army at Edoras"."""
    starting: dict[tuple[int, str], Edge] = {}
    for edge in sorted(said, key=lambda edge: (-edge.weight, edge.end)):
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
        elif terminal == "NUMBER":  # "20 points from M1"
            force = grown(edge, "points", "from", "NAME")
        if force and (not found or start >= found[-1].end):
            found.append(force)
    return found


def openings(forces: list[Edge]) -> list[Edge]:
    """The force addressed may be named only in the middle of the line."""
    late = (force for force in forces[:2] if force.terms[0].start)
    return [Edge((), 1, 0.0)] + [
        Edge((*force.terms, *put_in(":", 0)), 1, force.weight + _ADDRESSED_LATE) for force in late
    ]


def edges(
    roster: Roster, said: list[Edge], forces: list[Edge], following: list[Edge]
) -> list[Edge]:
    found, leaders = [], {name for army in roster.view.armies for name in army.leaders}
    for terms, end, weight in forces:
        if len(terms) == 1 and terms[0].value[0] in leaders:
            found.append(Edge((*terms, *put_in("'s FORM", end)), end, weight + _FOR_HIS_ARMY))
        if any(
            one.end == terms[0].start and one.terms[0].terminal in ("JOINT", "THEN") for one in said
        ):
            found.append(Edge((*put_in(END, terms[0].start), *terms), end, weight + _ANOTHER_ORDER))
        found += [  # "Fly Nazgul 3 to Bree"
            Edge((*terms, *put_in(":", end), *verb.terms), end, weight + verb.weight + _VERB_FIRST)
            for verb in said
            if verb.end == terms[0].start
            and verb.terms[0].terminal in ("GAIT", "fly", "hold", "join")
        ]
    for (term, *more), end, weight in said:
        if term.terminal == "NUMBER" and not more:  # "Cancel standing order 3"
            found.append(
                Edge((term._replace(terminal="ORDER", value=f"S{term.value}"),), end, _AS_A_LABEL)
            )
        if term.terminal in (*_OBJECTS, "NUMBER") and not more:  # "Saruman can have card 12"
            found += [
                Edge((*verb.terms, term), verb.end, weight + verb.weight)
                for verb in following
                if verb.terms[0].start == end
            ]
    return found
