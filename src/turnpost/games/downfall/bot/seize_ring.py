"""The powers that could wear the Ring: seize it if they can, and keep it from Orodruin."""

from turnpost.games.downfall.bot.plan import Plan
from turnpost.games.downfall.ids import (
    BALROG,
    FREE,
    MORIA,
    NAZGUL,
    ORODRUIN,
    ROHAN,
    SARUMAN,
    SAURON,
)
from turnpost.games.downfall.order import FigureOrder, Ref
from turnpost.games.downfall.state import Figure

TEMPTATION = 0.15  # the chance each month that a free people takes up the Ring


def play(plan: Plan) -> None:
    if plan.power == ROHAN and "horse" not in plan.secrets.allows:
        plan.declare("allow", "horse")
    _seize(plan)
    if plan.power == SAURON and not plan.state.ring.worn:
        _guard_orodruin(plan)
        for nazgul in plan.idle(NAZGUL):
            plan.search(nazgul, rest=ORODRUIN)
        _shut_a_pass(plan)
    unguarded = MORIA not in plan.units or plan.units[MORIA].power != SARUMAN
    if plan.power == SARUMAN and plan.state.balrog != "dead" and unguarded:
        plan.give(FigureOrder("wake", Ref(BALROG, SARUMAN, "piece")))
        plan.shunned.add(MORIA)


def _seize(plan: Plan) -> None:
    """The Ring is brought to the strongest army, which alone can put it on."""
    ring, bearer = plan.state.ring, plan.own.get(plan.state.ring.holder)
    armies = [unit for unit in plan.own.values() if unit.kind == "army" and not unit.aboard]
    if not armies or not ring.at:
        return
    champion = max(armies, key=lambda army: (army.strength, army.at == ring.at, army is bearer))
    if not ring.holder:
        finders = [one for one in (*plan.idle(NAZGUL), champion, *armies) if one.at == ring.at]
        if finders and (plan.power not in FREE or plan.roll("tempted") < TEMPTATION):
            plan.reach_for_the_ring(finders[0])
    elif bearer and ring.worn:
        plan.bid(bearer, "hold")
    elif bearer is champion:
        plan.bid(champion, "wear")
    elif bearer:
        _hand_on(plan, bearer, champion)


def _hand_on(plan: Plan, bearer: Figure, champion: Figure) -> None:
    if bearer.at == champion.at:
        plan.bid(bearer, "drop")
        plan.bid(bearer, "hold")
        plan.bid(champion, "take")
    elif bearer.kind == "piece":
        plan.send(bearer, {champion.at})
        plan.bid(champion, "hold")
    else:  # two armies cannot meet, so one leaves it for the other to walk to
        way = plan.route(champion, {bearer.at}, lambda at: 2 * (at in plan.units))
        spare = [to for to in plan.exits(bearer, bearer.at) if to not in plan.units]
        if way:
            plan.bid(champion, "move", way[0])
        if len(way) == 1:
            plan.bid(bearer, "drop")
            plan.bid(bearer, "move", (spare or [champion.at])[0])
        else:
            plan.bid(bearer, "hold")


def _guard_orodruin(plan: Plan) -> None:
    """Two armies wait beside Orodruin, to knock the Ring from whoever is seen there."""
    state, posts = plan.state, plan.world.land[ORODRUIN]
    armies = [unit for unit in plan.idle(*plan.own) if unit.kind == "army" and not unit.aboard]
    guards = [army for army in armies if army.at in posts]
    guards.sort(key=lambda army: army.strength)
    if state.ring.at == ORODRUIN and state.ring.holder not in ("", *plan.own) and guards:
        leader, helpers = guards[-1], guards[:-1]
        plan.give(FigureOrder("move", leader.ref, to=ORODRUIN, slay=leader.slays))
        for helper in helpers:
            plan.give(FigureOrder("support", helper.ref, leader.ref, ORODRUIN))
        return
    for guard in guards[:2]:
        plan.bid(guard, "hold")
    inside = [army for army in armies if army.at in plan.world.terrain.mordor - posts]
    for army in sorted(inside, key=lambda army: army.strength)[: max(0, 2 - len(guards))]:
        if way := plan.route(army, posts - plan.units.keys(), lambda at: 9 * (at in plan.units)):
            plan.bid(army, "move", way[0])
    plan.shunned.add(ORODRUIN)


def _shut_a_pass(plan: Plan) -> None:
    """One that none of his own armies stands beside."""
    own = {
        unit.at for unit in plan.own.values() if unit.kind == "army" and unit.id not in plan.busy
    }
    passes = plan.world.terrain.passes
    spare = [key for key, way in passes.items() if key.isdigit() and own.isdisjoint(way.between)]
    if spare:
        plan.declare("shut", plan.dice.choose("pass", spare))
