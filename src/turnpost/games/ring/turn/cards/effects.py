"""What each event card does. An effect returns what hinders it, or nothing once it has worked."""

from collections.abc import Callable
from dataclasses import dataclass

from turnpost.games.ring import prose, ratings
from turnpost.games.ring.board import journeys
from turnpost.games.ring.hexes import Hex, distance
from turnpost.games.ring.meaning import RING
from turnpost.games.ring.rules import FELLOWSHIP, SAURON, SIDES, EventCard
from turnpost.games.ring.state import Army, Character, Unit, captive
from turnpost.games.ring.turn.cards import deck
from turnpost.games.ring.turn.combat import sieges
from turnpost.games.ring.turn.forces import armies, nations, prisoners
from turnpost.games.ring.turn.intelligence import lookout, spotting
from turnpost.games.ring.turn.news import called, tell
from turnpost.games.ring.turn.world import Turn


@dataclass
class Casting:
    """A card being played, with its targets found."""

    turn: Turn
    side: str
    number: int
    card: EventCard
    units: list[Unit]  # what it is played on
    names: tuple[str, ...]  # as the order named them
    hexes: frozenset[Hex]  # where it is played

    @property
    def character(self) -> Character:
        assert isinstance(self.units[0], Character)
        return self.units[0]

    @property
    def citadel(self) -> str:
        return self.turn.citadel(min(self.hexes))

    def say(self, text: str) -> None:
        tell(self.turn, self.side, "card", f"{self.card.name}: {text}")

    def felt_by(self, side: str, text: str) -> None:
        if side in SIDES and side != self.side:
            self.turn.played[side].update(self.card.numbers)
            tell(self.turn, side, "card", f"{self.card.name}: {text}")


EFFECTS: dict[str, Callable[[Casting], str | None]] = {}


def effect(function: Callable[[Casting], str | None]) -> Callable[[Casting], str | None]:
    EFFECTS[function.__name__] = function
    return function


def _stack(cast: Casting) -> list[Unit]:
    """The target, and the side's others of its form in its hex."""
    first = cast.units[0]
    alike = (unit for unit in cast.turn.at[first.hex] if type(unit) is type(first))
    return [unit for unit in alike if unit.side == cast.side and not captive(unit)]


@effect
def item(cast: Casting) -> None:
    cast.character.items += cast.card.what
    text = (
        f"{prose.the(cast.character.name)} now has {prose.listed(map(prose.the, cast.card.what))}."
    )
    tell(cast.turn, cast.side, "card", text, cast.character.hex)


@effect
def muster(cast: Casting) -> str | None:
    card = cast.card
    came = armies.muster(cast.turn, cast.side, card.place, card.what[0], card.amount, card.horse)
    return None if came else f"{card.place} is lost or besieged"


@effect
def mobilize(cast: Casting) -> str | None:
    nation = cast.card.what[0]
    if nation in cast.turn.state.mobilized:
        return f"{nation} has already mobilized"
    return None if nations.mobilize(cast.turn, nation) else f"{nation} will not listen"


@effect
def bemuse(cast: Casting) -> str | None:
    state, nation = cast.turn.state, cast.card.what[0]
    if nation in state.mobilized or state.banished:
        return f"{nation} has already woken"
    state.bemused.append(nation)
    cast.felt_by(FELLOWSHIP, cast.card.text.split(". ")[0] + ".")
    return None


@effect
def heal(cast: Casting) -> None:
    for unit in _stack(cast):
        unit.wounds = 0


@effect
def eagles(cast: Casting) -> str | None:
    turn, one = cast.turn, cast.character
    hex = journeys.nearest(one.hex, cast.hexes)
    if turn.segment:
        return "the eagles come only before movement"
    if RING in one.items or turn.prisoners(one) or turn.stays(one):
        return "the eagles will not carry that one"
    far = distance(one.hex, hex) > cast.card.amount
    if far or not turn.board.cost(hex) or hex in turn.board.regions["Mordor"]:
        return "the eagles will not fly there"
    for other in turn.characters(one.hex):
        other.follows *= other.follows != one.name
    one.hidden = False
    if hex != one.hex:
        turn.move([one], hex)
    if (job := turn.jobs.get(one.name)) and job.units == [one]:
        job.route = None
    return None


@effect
def haste(cast: Casting) -> None:
    for unit in cast.turn.party(_stack(cast)):
        cast.turn.spells.haste[unit.name] += cast.card.amount


@effect
def storm(cast: Casting) -> None:
    caught = [unit for unit in cast.turn.units() if unit.hex in cast.hexes]
    for unit in caught:
        cast.turn.spells.haste[unit.name] -= cast.card.amount
    for side in SIDES:
        if slowed := [unit for unit in caught if unit.side == side and not captive(unit)]:
            cast.felt_by(side, f"it slowed {called(cast.turn, side, slowed)}.")


@effect
def fog(cast: Casting) -> None:
    cast.turn.spells.fog |= cast.hexes


@effect
def valour(cast: Casting) -> None:
    for people in cast.card.what:
        cast.turn.spells.valour[cast.side, people] += cast.card.amount


@effect
def breach(cast: Casting) -> str | None:
    turn = cast.turn
    held = turn.state.citadels.get(cast.citadel)
    there = any(army.side == cast.side for army in turn.armies(min(cast.hexes)))
    if not held or not there or not held.besieged or held.holder == cast.side:
        return "you are not besieging it"
    breached = sieges.breach(turn, cast.citadel, cast.side, cast.card.amount)
    return None if breached else "its walls are down already"


@effect
def repair(cast: Casting) -> str | None:
    held = cast.turn.state.citadels.get(cast.citadel)
    if not held or held.holder != cast.side:
        return "you do not hold it"
    held.defence = cast.turn.board.places[cast.citadel].citadel
    return None


@effect
def quarrel(cast: Casting) -> None:
    """It is spent whether or not any Orcs are there, so that it cannot be used to look for them."""
    turn = cast.turn
    for army in turn.armies(min(cast.hexes)):
        if army.side != cast.side and ratings.primary(army.troops) in cast.card.what:
            lost = army.strength * cast.card.amount // 100
            if lost:
                cast.felt_by(army.side, f"army {army.name} lost {lost} to its own knives.")
            armies.lose(turn, [army], lost)


@effect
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


@effect
def tidings(cast: Casting) -> str | None:
    turn, name = cast.turn, "".join(cast.names[:1])
    if name not in turn.rules.characters or turn.rules.characters[name].race == "Hobbit":
        return "it must name a character who is not a hobbit"
    one = turn.state.characters.get(name)
    where = f"in {prose.the(turn.board.region[one.hex])}" if one else "dead"
    cast.say(f"{prose.the(name)} is {where}.")
    return None


@effect
def cleanse(cast: Casting) -> str | None:
    bearer = cast.turn.state.bearer
    if not bearer or bearer.side != cast.side or bearer.guard or not bearer.corruption:
        return "you have no Ringbearer with any corruption"
    bearer.corruption = max(0, bearer.corruption - cast.card.amount)
    return None


@effect
def burden(cast: Casting) -> None:
    bearer = cast.turn.state.bearer
    if bearer and not bearer.guard:
        cast.turn.spells.haste[bearer.name] -= cast.card.amount
        cast.felt_by(bearer.side, f"it slowed {prose.the(bearer.name)}.")


@effect
def slip(cast: Casting) -> None:
    prisoners.free(cast.turn, [cast.character], "{who} escaped at {where}.")


@effect
def ground(cast: Casting) -> None:
    cast.turn.spells.grounded = True


@effect
def veil(cast: Casting) -> None:
    cast.turn.spells.veiled = True


@effect
def hunt(cast: Casting) -> None:
    cast.turn.spells.hunt[cast.side] += cast.card.amount


@effect
def tame(cast: Casting) -> None:
    cast.turn.spells.tamers.add(cast.side)


@effect
def draw(cast: Casting) -> None:
    for count in range(cast.card.amount):
        deck.draw(cast.turn, cast.side, f"card {cast.number}/{count}")


@effect
def mind_battle(cast: Casting) -> str | None:
    """It is played before Sauron's sheet is read, or not at all."""
    if not cast.turn.spells.mind_battle:
        return "it can only be played as the turn begins"
    allowance = cast.turn.rules.tables.mind_battle_allowance
    cast.felt_by(SAURON, f"your orders were cut at {allowance} command points.")
    return None
