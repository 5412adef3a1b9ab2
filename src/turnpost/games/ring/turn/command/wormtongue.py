"""Gandalf at Edoras ends the effect of card 83, and Wormtongue must leave Rohan (9.0)."""

from turnpost.games.ring import meaning as m
from turnpost.games.ring.events import Event
from turnpost.games.ring.rules import FELLOWSHIP, GANDALF, WORMTONGUE
from turnpost.games.ring.turn import plans
from turnpost.games.ring.turn.forces import nations
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.news import tell
from turnpost.games.ring.turn.tasks import ActiveOrder, Precedence


def banish(turn: Turn) -> None:
    state, was_welcome = turn.state, not turn.state.banished
    if nations.is_at(turn, GANDALF, "Edoras"):
        if state.bemused:
            state.bemused.clear()
            tell(turn, FELLOWSHIP, Event("Theoden freed"))
        state.banished = True
    worm = state.characters.get(WORMTONGUE)
    rohan = turn.board.regions["Rohan"]
    if not (state.banished and worm and not worm.guard and worm.hex in rohan):
        return
    job = turn.orders.jobs.get(WORMTONGUE)
    if job is None or job.order.rank[0] != Precedence.COMPELLED:
        way = turn.board.route(worm.hex, turn.board.grid.outside(rohan)) or ()
        plan = (m.Move("scout", (m.Path(way),)),)
        order = ActiveOrder(worm.side, m.Meaning("other"), (Precedence.COMPELLED, 0), [worm])
        fleeing = plans.take_up(turn, order, plan)
        if was_welcome:
            tell(turn, worm.side, Event("Wormtongue banished", worm.hex))
        elif job and not fleeing:
            tell(turn, worm.side, Event("Wormtongue compelled"))
