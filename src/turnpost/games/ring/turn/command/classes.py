"""An order to a class, such as "All Orcs", binds whoever is in the class now (8.3.3)."""

from collections.abc import Collection

from turnpost.games.ring import meaning as m
from turnpost.games.ring.orders.mixed_forces import atoms, union
from turnpost.games.ring.rules import Rules
from turnpost.games.ring.state import Directive, Unit
from turnpost.games.ring.turn import plans
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge import visibility
from turnpost.games.ring.turn.knowledge.side_knowledge import Knower
from turnpost.games.ring.turn.tasks import ActiveOrder, Precedence


def class_of(rules: Rules, meaning: m.Meaning) -> m.Pick | None:
    """A name, a leader, a party or one place designates particular forces instead."""

    def is_general(pick: m.Pick) -> bool:
        names = pick.area.names if pick.area else ()
        spots = (n in rules.board.grid or (n in rules.board.places) for n in names)
        return not (pick.names or pick.led_by or pick.beside or pick.bearer or any(spots))

    general = list(filter(is_general, atoms(meaning.who))) if meaning.who else []
    return union(general) if general and not meaning.part else None


def rebind(turn: Turn, side: str, given: Directive, gifts: Collection[Unit] = ()) -> None:
    """One that has left the class still ends the journey that it began in it."""
    who = given.meaning.who
    if who is None or (general := class_of(turn.rules, given.meaning)) is None:
        return
    knower = Knower(turn, side)
    members = [unit.name for unit in knower.units(general) if unit not in gifts]
    if given.excused is None:  # version 1 kept no list, so any that it does not bind may be on it
        given.excused = [name for name in members if name not in given.forces]
    if who != general:  # it also designates particular forces, which stay bound
        kept = given.forces
    else:
        kept = [n for n in given.forces if n in members or plans.moves(given.left.get(n, ()))]
    given.forces = [n for n in dict.fromkeys([*kept, *members]) if n not in given.excused]


def enlist(turn: Turn) -> None:
    """An army raised in mid-turn takes its class's policies and conditions, but no journey yet."""
    while turn.raised:
        army = turn.raised.pop(0)
        visibility.look(turn)
        known = turn.state.sides[army.side]
        given = [(one.meaning, (Precedence.STANDING, one.number), one) for one in known.directives]
        own = (order for order in turn.orders.given if order.side == army.side)
        sheet = dict.fromkeys((o.meaning, o.rank, None) for o in own if not o.directive)
        for meaning, rank, directive in (*given, *sheet):
            general = class_of(turn.rules, meaning)
            if general and army in Knower(turn, army.side).units(general):
                _bind(turn, ActiveOrder(army.side, meaning, rank, [army], directive))


def _bind(turn: Turn, order: ActiveOrder) -> None:
    policies = tuple(step for step in order.meaning.plan if isinstance(step, m.Policy))
    if policies or order.meaning.branches:
        turn.orders.given.append(order)
        plans.take_up(turn, order, policies)
