"""Rohan and Gondor go to war, and Wormtongue is turned out of doors."""

from turnpost.games.ring import meaning as m
from turnpost.games.ring import ratings
from turnpost.games.ring.events import Event
from turnpost.games.ring.rules import FELLOWSHIP, GANDALF, WORMTONGUE
from turnpost.games.ring.state import Army
from turnpost.games.ring.turn.command import plans
from turnpost.games.ring.turn.movement.bounds import outside
from turnpost.games.ring.turn.news import tell
from turnpost.games.ring.turn.tasks import Order, Precedence
from turnpost.games.ring.turn.world import Turn

_ROUSERS = (GANDALF, "Aragorn")


def mobilize(turn: Turn, nation: str) -> bool:
    state = turn.state
    if nation in state.mobilized or nation in state.bemused:
        return False
    state.mobilized.append(nation)
    tell(turn, FELLOWSHIP, Event("mobilized", name=nation))
    return True


def provoke(turn: Turn, attacked: list[Army]) -> None:
    for army in attacked:
        if nation := ratings.confined(turn.rules, turn.state, army):
            mobilize(turn, nation)


def rouse(turn: Turn) -> None:
    for nation, its in turn.rules.forces.nations.items():
        if any(_at(turn, name, its.capital) for name in _ROUSERS):
            mobilize(turn, nation)


def clear_the_hall(turn: Turn) -> None:
    """Gandalf at Edoras breaks the spell of card 83, and Wormtongue must leave Rohan (9.0)."""
    state, was_welcome = turn.state, not turn.state.banished
    if _at(turn, GANDALF, "Edoras"):
        if state.bemused:
            state.bemused.clear()
            tell(turn, FELLOWSHIP, Event("Theoden freed"))
        state.banished = True
    worm = state.characters.get(WORMTONGUE)
    rohan = turn.board.regions["Rohan"]
    if not (state.banished and worm and not worm.guard and worm.hex in rohan):
        return
    job = turn.jobs.get(WORMTONGUE)
    if job is None or job.order.rank[0] != Precedence.COMPELLED:
        way = turn.board.route(worm.hex, outside(rohan)) or ()
        plan = (m.Move("scout", (m.Path(way),)),)
        order = Order(worm.side, m.Meaning("other"), (Precedence.COMPELLED, 0), [worm])
        fleeing = plans.take_up(turn, order, plan)
        if was_welcome:
            tell(turn, worm.side, Event("Wormtongue banished", worm.hex))
        elif job and not fleeing:
            tell(turn, worm.side, Event("Wormtongue compelled"))


def _at(turn: Turn, name: str, place: str) -> bool:
    one = turn.state.characters.get(name)
    if one is None or one.side != FELLOWSHIP or one.guard:
        return False
    return one.hex == turn.rules.hex_of(place)
