"""What every side's armies do: weigh the odds, gather, besiege, assault, and leave a garrison."""

from collections.abc import Collection, Iterable, Iterator
from statistics import fmean

from turnpost.games.ring.bots.situation import Situation, stacks
from turnpost.games.ring.hexes import Hex, distance
from turnpost.games.ring.view import Army, Sighting

_PATIENCE = 4  # turns of assault that a citadel is worth


def strength(armies: Iterable[Army]) -> int:
    return sum(army.strength for army in armies)


def guess(now: Situation, seen: Sighting) -> int:
    """An army's strength: as counted, or else well up the range of its size."""
    least = next(size.least for size in now.rules.tables.sizes if size.name == seen.size)
    return seen.count or least * 3 // 2


def enemies_near(now: Situation, hex: Hex, radius: int) -> int:
    armies = (seen for seen in now.view.sightings if seen.form == "armies")
    return sum(guess(now, seen) for seen in armies if distance(seen.hex, hex) <= radius)


def garrison(now: Situation, citadel: str) -> int:
    """As last seen, or failing that, as the rulebook says that it began."""
    hex = now.hex(citadel)
    if any(distance(army.hex, hex) <= 1 for army in now.view.armies):
        return enemies_near(now, hex, 0)
    sighted = (guess(now, seen) for seen in now.seen if (seen.form, seen.hex) == ("armies", hex))
    levies = (levy.strength for levy in now.rules.forces.armies if levy.place == citadel)
    return next(sighted, sum(levies))


def can_storm(now: Situation, armies: list[Army], citadel: str, keep: float) -> bool:
    """Whether, with average luck, it would fall and leave this share of the armies standing."""
    tables, hex = now.rules.tables, now.hex(citadel)
    ours, theirs = float(strength(armies)), float(garrison(now, citadel))
    walls = float(now.citadels[citadel].defence)
    captains = [name for seen in now.view.sightings if seen.hex == hex for name in seen.names]
    edge = _morale(now, [name for army in armies for name in army.leaders])
    edge -= _morale(now, captains) if captains else 1 + min(2, now.view.turn // 3)
    cards = (now.rules.cards[held.number] for held in now.view.cards if held.playable)
    valour = max((card.amount for card in cards if card.effect == "valour"), default=0)
    for _ in range(min(_PATIENCE, tables.last_turn + 1 - now.view.turn)):
        rows = [min(5, max(0, die + edge + valour)) for die in range(6)]
        for _ in range(tables.battle_rounds):
            if ours <= keep * strength(armies):
                return False
            if theirs <= 0:
                return True
            column = next(c for c in reversed(tables.battle) if ours >= c.odds * theirs * walls)
            ours -= min(ours * fmean(column.attacker[row] for row in rows) / 100, theirs * walls)
            theirs -= max(1, theirs * fmean(column.defender[row] for row in rows) / 100)
        walls, valour = max(1, walls - tables.chances["breach"] / 6), 0
    return theirs <= 0


def campaign(now: Situation, armies: list[Army], citadel: str, keep: float) -> Iterator[str]:
    """Close on a citadel, sit before it until strong enough, and then storm it."""
    hex, name = now.hex(citadel), now.name(now.hex(citadel))
    arriving = [army for army in armies if now.points(army.hex, hex) <= army.points]
    storm = can_storm(now, arriving, citadel, keep)
    # Too few before the walls would be cut up by a sally.
    safe = storm or strength(arriving) >= garrison(now, citadel)
    now.storming |= storm
    for stack in sorted(stacks(armies), key=strength, reverse=True):
        near = all(army in arriving for army in stack)
        if stack[0].hex == hex and storm:
            yield now.order(stack, f"Storm {name}")
        elif stack[0].hex == hex or (near and not safe):
            now.reserve(stack)
        elif near and not storm:
            yield now.order(stack, f"March to {name}, then hold", hex)
        else:
            yield now.order(stack, f"March to {name}", hex)


def keep_garrison(now: Situation, citadel: str, wanted: int) -> Iterator[str]:
    """Hold back about this many of the troops in a citadel."""
    here = [army for army in now.idle_armies() if army.hex == now.hex(citadel)]
    for army in sorted(here, key=lambda army: (bool(army.leaders), army.strength)):
        if wanted <= 2:
            return
        if army.strength > 2 * wanted:
            yield f"Army {army.label}: Split off {wanted} strength points."
            return
        now.reserve([army])
        wanted -= army.strength


def take_command(now: Situation, names: Collection[str]) -> Iterator[str]:
    """Each of these leads the largest army in his hex, if no leader there is as good."""
    for one in now.idle(lambda one: one.name in names and not one.follows):
        here = [army for army in now.view.armies if army.hex == one.hex]
        leaders = [name for army in here for name in army.leaders]
        if here and _morale(now, leaders) < _morale(now, [one.name]):
            yield now.order([one], f"Lead army {max(here, key=lambda a: a.strength).label}")


def _morale(now: Situation, leaders: Iterable[str]) -> int:
    return max((now.rules.characters[name].morale for name in leaders), default=0)
