"""The map of a position, as one seat knows it: Diplomacy's picture, with terrain and figures."""

from collections.abc import Iterator

from turnpost.games import drawing
from turnpost.games.diplomacy import picture
from turnpost.games.diplomacy.picture import Arrow
from turnpost.games.diplomacy.picture.additions import Additions
from turnpost.games.downfall.ids import ENTS
from turnpost.games.downfall.picture import figures, terrain
from turnpost.games.downfall.state import State
from turnpost.games.downfall.world_map import WorldMap


def draw(world: WorldMap, state: State) -> str:
    shapes, scenery, gates = terrain.scenery(world)
    additions = Additions(
        scenery=[scenery],
        marks=[*gates, *figures.marks(world, shapes, state)],
        key=[*terrain.KEY, *figures.KEY],
        unused=("Convoy", "Hold"),
        aim="The Ring or every centre wins",
        styles={ENTS: figures.ENTISH},
    )
    owners = {at: owner for at, owner in state.centres.items() if owner}
    drawn = picture.draw(world.board, state.when.name, owners, (), [*_arrows(state)], additions)
    words = f"The map for {state.when.name}, with the pieces and the owners that are known."
    return drawing.described(drawn, words)


def _arrows(state: State) -> Iterator[Arrow]:
    for result in (result for record in state.log for result in record.results):
        order, failed = result.order, result.failed
        who, other = order.who, order.other
        if order.verb in ("move", "fly") and who.at not in ("", order.to):
            yield Arrow(who.power, "move", who.at, order.to, failed=failed)
        elif order.verb == "support" and who.at and other.at and who.at != (order.to or other.at):
            yield Arrow(who.power, "support", who.at, order.to, other.at, failed)
        elif order.verb == "retreat":
            yield Arrow(who.power, "retreat", who.at, order.places[0], failed=failed)
        elif order.verb in ("build", "disband"):
            yield Arrow(who.power, order.verb, who.at)
