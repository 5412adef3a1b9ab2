"""One power's orders as they are made up, and how its figures find their way."""

from collections.abc import Callable, Container
from heapq import heappop, heappush

from turnpost.games.dice import Dice
from turnpost.games.downfall.ids import (
    CIRITH_UNGOL,
    DARK,
    FREE,
    MORIA,
    NAZGUL,
    PATHS,
    SARUMAN,
    SAURON,
)
from turnpost.games.downfall.order import ACTIONS, FigureOrder, Ref, Verb
from turnpost.games.downfall.rules import routes, second_move
from turnpost.games.downfall.state import Figure, State
from turnpost.games.downfall.world_map import WorldMap


class Plan:
    def __init__(self, world: WorldMap, state: State, power: str, dice: Dice) -> None:
        self.world, self.state, self.power, self.dice = world, state, power, dice
        self.secrets = state.secrets[power]
        self.orders: list[FigureOrder] = []
        self.busy: set[str] = set()
        self.shunned: set[str] = set()  # spaces that its armies keep out of
        self.units = {unit.at: unit for unit in state.standing()}  # one for each space
        self.own = {id: figure for id, figure in state.figures.items() if figure.power == power}
        foes = {*(DARK if power in FREE else FREE)}
        if state.ring.worn:  # and then it is the wearer against Sauron, too
            foes |= {state.lord if power == SAURON else SAURON if power == state.lord else ""}
        self.foes = foes - {power}

    def give(self, order: FigureOrder) -> None:
        self.orders.append(order)
        if order.verb in ACTIONS:
            self.busy.add(order.who.id)

    def bid(self, figure: Figure, verb: Verb, to: str = "") -> None:
        self.give(FigureOrder(verb, figure.ref, to=to))

    def reach_for_the_ring(self, figure: Figure) -> None:
        """Not every time, or two who had found it together would block each other for ever."""
        self.bid(figure, "take" if self.roll("reaches") < 0.85 else "hold")

    def declare(self, verb: Verb, name: str) -> None:
        self.give(FigureOrder(verb, Ref(power=self.power), names=(name,)))

    def idle(self, *ids: str) -> list[Figure]:
        return [self.own[id] for id in ids if id in self.own and id not in self.busy]

    def roll(self, purpose: str) -> float:
        return self.dice.roll(f"{self.power} {purpose}", 1000) / 1000

    def exits(self, figure: Figure, at: str) -> list[str]:
        """Where it could go from there, as far as this power knows."""
        state, world = self.state, self.world
        shut = {CIRITH_UNGOL: state.ring.holder != figure.id, PATHS: state.paths == "shut"}
        near = routes.steps(world, Ref(figure.id, figure.power, figure.kind, at))
        return [
            to
            for to in sorted(near)
            if figure.id == NAZGUL
            or not (
                shut.get(world.passes.get((at, to), "")) or routes.morgul_shut(state, figure, to)
            )
        ]

    def route(
        self, figure: Figure, goals: Container[str], extra_cost: Callable[[str], float]
    ) -> list[str]:
        """The cheapest way to any goal but its own space. Each step costs 1, and any extra."""
        queue: list[tuple[float, list[str]]] = [(0, [figure.at])]
        done = set()
        while queue:
            cost, way = heappop(queue)
            if len(way) > 1 and way[-1] in goals:
                return way[1:]
            if way[-1] not in done:
                done.add(way[-1])
                for to in self.exits(figure, way[-1]):
                    if to not in done:
                        heappush(queue, (cost + 1 + extra_cost(to), [*way, to]))
        return []

    def danger(self, at: str) -> float:
        """The extra cost of a space to a piece."""
        watched = at in self.units and self.units[at].power in self.foes
        deadly = at == MORIA and self.state.balrog != "dead" and self.power != SARUMAN
        return watched * (9 if at in self.world.terrain.prisons else 0.8) + 3 * deadly

    def send(self, piece: Figure, goals: Container[str]) -> None:
        way = self.route(piece, goals, self.danger)[: 1 + second_move.moves_twice(piece)]
        if way:
            self.give(FigureOrder("move", piece.ref, to=way[0], then="".join(way[1:])))

    def hiding_places(self) -> set[str]:
        """Where the Ring may still be lying."""
        terrain, seen = self.world.terrain, self.secrets.sighting
        if seen:
            return set() if seen.carried or seen.gone else {seen.at}
        filled = {start.at for start in terrain.forces}
        return {*terrain.west} - terrain.wilds - filled - {*self.secrets.searched}

    def search(self, piece: Figure, rest: str) -> None:
        """It looks where no other is going. With nowhere left, it makes for `rest`."""
        places = self.hiding_places() - {to for o in self.orders for to in (o.to, o.then)}
        tried = {at for at in places if self.roll(f"{piece.id} tries {at}") < 0.7}
        if places or piece.at != rest:
            self.send(piece, tried or places or {rest})
