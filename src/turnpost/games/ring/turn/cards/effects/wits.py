"""Cards by which a side learns more, or leaves another the less wise."""

from turnpost.games.ring import prose
from turnpost.games.ring.hexes import Hex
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
    found = sorted((one.hex, prose.sighting(one)) for one in seen)
    for hex, what in found:
        cast.say(f"{what} is at {turn.board.describe(hex)}.")
    if not found:
        region = prose.the(turn.board.region[min(cast.hexes)])
        cast.say(f"no other side's army is to be seen in or about {region}.")


def tidings(cast: Casting) -> str | None:
    turn, name = cast.turn, "".join(cast.names[:1])
    if name not in turn.rules.characters or turn.rules.characters[name].race == "Hobbit":
        return "it must name a character who is not a hobbit"
    one = turn.state.characters.get(name)
    where = f"in {prose.the(turn.board.region[one.hex])}" if one else "dead"
    cast.say(f"{prose.the(name)} is {where}.")
    return None


def veil(cast: Casting) -> None:
    cast.turn.spells.veiled = True


def hunt(cast: Casting) -> None:
    cast.turn.spells.hunt[cast.side] += cast.card.amount


def draw(cast: Casting) -> None:
    for count in range(cast.card.amount):
        deck.draw(cast.turn, cast.side, f"card {cast.number}/{count}")


def mind_battle(cast: Casting) -> str | None:
    """It is played before Sauron's sheet is read, or not at all."""
    if not cast.turn.spells.mind_battle:
        return "it can only be played as the turn begins"
    allowance = cast.turn.rules.tables.mind_battle_allowance
    cast.felt_by(SAURON, f"your orders were cut at {allowance} command points.")
    return None
