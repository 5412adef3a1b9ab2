"""Units with no other order: take what can be taken, hold what is threatened, and march."""

from turnpost.games.downfall.bot.plan import Plan
from turnpost.games.downfall.order import FigureOrder
from turnpost.games.downfall.rules import relations, supply
from turnpost.games.downfall.state import Figure


class War:
    def __init__(self, plan: Plan) -> None:
        self.plan, state = plan, plan.state
        units = [unit for unit in plan.idle(*plan.own) if unit.kind != "piece" and not unit.aboard]
        self.free = sorted(units, key=lambda unit: (-unit.strength, plan.roll(unit.id)))
        self.exits = {unit.id: plan.exits(unit, unit.at) for unit in units}
        self.claimed = {
            order.to or order.who.at for order in plan.orders if order.who.kind == "army"
        }
        self.claimed |= plan.shunned
        captures = not supply.needs_no_supply(state, plan.power)
        self.prizes = {
            at
            for at, owner in state.centres.items()
            if (owner in plan.foes or (captures and not owner))
            and not relations.truce(state, plan.power, owner)
            and (at not in plan.units or plan.units[at].power in (*plan.foes, plan.power))
        }
        friends = {at for at, owner in state.centres.items() if owner not in ("", plan.power)}
        self.trespass = friends - self.prizes if captures else set()
        enemies = [unit for unit in state.standing() if unit.power in plan.foes]
        self.threatened = {to for unit in enemies for to in plan.world.board.neighbours[unit.at]}

    def play(self) -> None:
        for unit in self.free:
            if unit.id not in self.plan.busy and not self._garrisons(unit):
                self._attack(unit) or self._march(unit)
        for unit in self.free:
            if unit.id not in self.plan.busy:
                self._stand(unit)

    def _garrisons(self, unit: Figure) -> bool:
        """It stays to take a centre, and only now and then leaves one that is threatened."""
        plan, at = self.plan, unit.at
        near = {at, *plan.world.land.get(at, ())} if at in plan.world.walled else {at}
        guarding = plan.state.centres.get(at) == plan.power and near & self.threatened
        keeps = at in self.prizes or (guarding and plan.roll(f"{unit.id} sallies") < 0.8)
        if keeps and at not in plan.shunned:
            self.claimed.add(at)
        return at in self.claimed and bool(keeps)

    def _attack(self, unit: Figure) -> bool:
        plan, options = self.plan, []
        for to in self.exits[unit.id]:
            enemy = plan.units.get(to)
            if to in self.claimed | self.trespass or (enemy and enemy.power not in plan.foes):
                continue
            helpers = [one for one in self._helpers(to) if one is not unit] if enemy else []
            force = sum(self._strength(one, to) for one in (unit, *helpers))
            walls = to in plan.world.walled
            if (to in self.prizes or enemy) and force > (enemy.strength + walls if enemy else 0):
                options.append(((to in self.prizes) + plan.roll(f"{unit.id} {to}"), to, helpers))
        if not options:
            return False
        _, to, helpers = max(options, key=lambda option: option[:2])
        self._move(unit, to, slay=unit.slays and to in plan.units)
        for helper in helpers:
            plan.give(FigureOrder("support", helper.ref, unit.ref, to))
        return True

    def _march(self, unit: Figure) -> bool:
        plan = self.plan

        def extra_cost(at: str) -> float:
            there = plan.units.get(at)
            filled = there.strength * (0.5 if there.power == plan.power else 1) if there else 0
            return filled + 3 * (at in self.trespass)

        way = plan.route(unit, self.prizes - self.claimed, extra_cost)
        steps = [*way[:1], *sorted(self.exits[unit.id], key=lambda to: plan.roll(to))]
        for to in steps if unit.at in plan.shunned else way[:1]:
            blocker = plan.units.get(to)
            leaving = blocker and any(
                o.verb == "move" and o.who.id == blocker.id for o in plan.orders
            )
            taking = to in self.trespass and plan.state.when.month % 3 == 0
            if to not in self.claimed and not taking and (not blocker or leaving):
                self._move(unit, to)
                return True
        return False

    def _stand(self, unit: Figure) -> None:
        """A unit that stays may as well support a neighbour."""
        plan = self.plan
        moves = [o for o in plan.orders if o.verb == "move" and o.who.kind != "piece"]
        for order in moves:
            if order.to in self.exits[unit.id] and order.to in self.threatened | plan.units.keys():
                plan.give(FigureOrder("support", unit.ref, order.who, order.to))
                return
        for at in self.exits[unit.id]:
            friend = plan.units.get(at)
            if not friend or friend.power in plan.foes or at not in self.threatened:
                continue
            leaves = any(order.who.at == at for order in moves)
            if not leaves and not relations.kept_apart(plan.state, plan.power, friend.power):
                plan.give(FigureOrder("support", unit.ref, friend.ref))
                return
        plan.bid(unit, "hold")

    def _helpers(self, to: str) -> list[Figure]:
        return [
            one for one in self.free if one.id not in self.plan.busy and to in self.exits[one.id]
        ]

    def _strength(self, unit: Figure, to: str) -> int:
        return 1 if (unit.at, to) in self.plan.world.passes else unit.strength

    def _move(self, unit: Figure, to: str, slay: bool = False) -> None:
        self.claimed.add(to)
        self.plan.give(FigureOrder("move", unit.ref, to=to, slay=slay))
