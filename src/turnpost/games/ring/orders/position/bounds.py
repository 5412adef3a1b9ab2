"""Where a side can tell that one of its forces may not go."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.meaning import Avoid, Confine, Meaning
from turnpost.games.ring.orders.explain.nouns import area_text, where_text
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.rules import CRACK, DARK


class Bound(NamedTuple):
    hexes: frozenset[Hex]
    why: str
    yields: bool = False  # to an order that sends the force there


def bounds(
    roster: Roster, names: list[str], start: Hex, orders: Iterable[Meaning]
) -> Iterator[Bound]:
    view, board = roster.view, roster.rules.board
    for army in filter(None, map(roster.armies.get, names)):
        if army.confined:
            why = f"{army.label} cannot leave {army.confined} until it mobilizes."
            yield Bound(board.grid.outside(board.area(army.confined)), why)
    crack = board.goal(CRACK)
    nazgul = any(one.race == "Nazgul" and one.name in names for one in view.characters)
    if nazgul and view.crack != "open to Nazgul":
        yield Bound(crack, f"A Nazgul cannot enter the {CRACK} until the Ring is worn there.")
    elif view.side in DARK and view.crack == "closed":
        yield Bound(crack, f"The {CRACK} is closed until you spot or find someone there.")
    for meaning in orders:
        for step in meaning.plan:
            if isinstance(step, Avoid) and start not in roster.finder.hexes(step.area):
                why = f"Your orders keep it out of {area_text(roster.rules, step.area)}."
                yield Bound(roster.finder.hexes(step.area), why, meaning.kind == "standing")
            if isinstance(step, Confine) and start in (inside := roster.finder.hexes(step.area)):
                why = f"Your orders keep it {where_text(roster.rules, step.area)}."
                yield Bound(board.grid.outside(inside), why, meaning.kind == "standing")
