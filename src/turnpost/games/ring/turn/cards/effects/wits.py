"""Cards by which a side learns more, or leaves another the less wise."""

from turnpost.games.ring.events import Event, Why
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.meaning import Rumor
from turnpost.games.ring.rules import SAURON
from turnpost.games.ring.state import Army
from turnpost.games.ring.turn.cards import deck
from turnpost.games.ring.turn.cards.casting import Casting
from turnpost.games.ring.turn.intelligence import lookout, spotting


def scry(cast: Casting) -> None:
    turn = cast.turn
    stacks: dict[tuple[Hex, str], list[Army]] = {}
    for army in turn.state.armies.values():
        if army.hex in cast.hexes and army.side != cast.side and not army.hidden:
            stacks.setdefault((army.hex, army.side), []).append(army)
    seen = [spotting.army_sighting(turn, stack, exact=False) for stack in stacks.values()]
    lookout.remember(turn, cast.side, seen)
    for one in sorted(seen, key=lambda one: (one.hex, one.size, one.race)):
        cast.tell(Event("scried", seen=(one,)))
    if not seen:
        cast.tell(Event("scried nothing", name=turn.board.region[min(cast.hexes)]))


def tidings(cast: Casting) -> Why | None:
    turn, name = cast.turn, "".join(cast.names[:1])
    if name not in turn.rules.characters or turn.rules.characters[name].race == "Hobbit":
        return Why("needs a name")
    one = turn.state.characters.get(name)
    cast.tell(Event("tidings", rumor=Rumor(name, turn.board.region[one.hex] if one else "")))
    return None


def veil(cast: Casting) -> None:
    cast.turn.spells.veiled = True


def hunt(cast: Casting) -> None:
    cast.turn.spells.hunt[cast.side] += cast.card.amount


def draw(cast: Casting) -> None:
    for count in range(cast.card.amount):
        deck.draw(cast.turn, cast.side, f"card {cast.number}/{count}")


def mind_battle(cast: Casting) -> Why | None:
    """It is played before Sauron's sheet is read, or not at all."""
    if not cast.turn.spells.mind_battle:
        return Why("only at the start")
    allowance = cast.turn.rules.tables.mind_battle_allowance
    cast.felt_by(SAURON, Event("orders cut", number=allowance))
    return None
