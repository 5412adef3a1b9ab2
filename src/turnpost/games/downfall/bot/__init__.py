"""A bot. It is given only what its seat knows, and remembers nothing else."""

from collections.abc import Sequence

from turnpost.games.dice import Dice
from turnpost.games.downfall import game_flow
from turnpost.games.downfall.bot import destroy_ring, other_phases, seize_ring, war
from turnpost.games.downfall.bot.plan import Plan
from turnpost.games.downfall.ids import ELVES, ENTS, RANGER
from turnpost.games.downfall.order import FigureOrder
from turnpost.games.downfall.state import State
from turnpost.games.downfall.world_map import WorldMap


def orders(world: WorldMap, state: State, powers: Sequence[str], dice: Dice) -> list[FigureOrder]:
    given = []
    for power in powers:
        if power != ENTS and game_flow.owes(world, state, power):
            plan = Plan(world, state, power, dice)
            if state.when.step == "move":
                (destroy_ring if power in (ELVES, RANGER) else seize_ring).play(plan)
                war.War(plan).play()
            else:
                other_phases.play(plan)
            given += plan.orders
    return given
