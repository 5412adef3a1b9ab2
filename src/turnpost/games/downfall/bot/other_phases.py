"""Starting places, retreats, builds and removals."""

from turnpost.games.downfall.bot.plan import Plan
from turnpost.games.downfall.ids import ARAGORN, FORNOST, GANDALF
from turnpost.games.downfall.order import FigureOrder, Ref
from turnpost.games.downfall.rules import supply


def play(plan: Plan) -> None:
    {"start": _start, "retreat": _retreat, "adjust": _adjust}[plan.state.when.step](plan)


def _start(plan: Plan) -> None:
    for piece in plan.idle(GANDALF):
        plan.bid(piece, "start", plan.dice.choose(GANDALF, plan.hiding_places()))
    for piece in plan.idle(ARAGORN):
        plan.bid(piece, "start", FORNOST)


def _retreat(plan: Plan) -> None:
    taken = set[str]()
    for unit in plan.own.values():
        if places := [to for to in unit.retreats if to not in taken]:
            to = max(places, key=lambda at: (at in plan.state.centres) + plan.roll(at))
            taken.add(to)
            plan.give(FigureOrder("retreat", unit.ref, places=(to,)))
        elif unit.dislodged:
            plan.bid(unit, "disband")


def _adjust(plan: Plan) -> None:
    world, state, power = plan.world, plan.state, plan.power
    due = supply.due(world, state, power)
    for at in plan.dice.shuffle("sites", supply.sites(world, state, power))[: max(due, 0)]:
        plan.give(FigureOrder("build", Ref("", power, "army", at)))
    for unit in supply.least_needed(world, state, power)[: max(-due, 0)]:
        plan.bid(unit, "disband")
