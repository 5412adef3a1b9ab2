"""What becomes of those who are beaten in personal combat."""

from turnpost.games.ring import ratings
from turnpost.games.ring.events import Event
from turnpost.games.ring.meaning import RING, Capture
from turnpost.games.ring.rules import DARK, GANDALF, SAURON, SIDES
from turnpost.games.ring.state import Character, Servant, Unit, captive
from turnpost.games.ring.turn.forces import prisoners
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge import spotting
from turnpost.games.ring.turn.knowledge.side_knowledge import Knower
from turnpost.games.ring.turn.news import announce, record
from turnpost.games.ring.turn.position import Position


def beaten(turn: Position, unit: Unit) -> bool:
    return unit.wounds >= ratings.endurance(turn.rules, unit)


def fall(turn: Turn, blows: list[tuple[Unit, Unit]]) -> None:
    """The last blows of a round, which were struck together: each is a victor and its foe."""
    spared = [foe for victor, foe in blows if _spares(turn, victor, foe)]
    slain = [(victor, foe) for victor, foe in blows if foe not in spared]
    for victor, foe in slain:
        announce(turn, Event("slew"), [victor], [foe], turn.prisoners(foe), fact="kill")
    unbeaten = {victor for victor, _ in blows if not beaten(turn, victor)}
    for victor, foe in slain:
        _note_death(turn, victor, foe)
        spoils = [item for item in _items(foe) if item != RING]
        if spoils and isinstance(victor, Character) and victor in unbeaten:
            _loot(turn, foe, victor, spoils)
    for _, foe in slain:
        kill(turn, foe)
    for victor, foe in blows:
        if isinstance(foe, Character) and foe in spared:
            if victor in unbeaten and not turn.sheltered(foe):
                prisoners.capture(turn, [foe], victor)
            else:  # there is nobody to take it, or it is carried inside its citadel
                foe.wounds -= 1
                turn.dismiss(foe)


def kill(turn: Turn, unit: Unit) -> None:
    state = turn.state
    if isinstance(unit, Servant):
        state.servants.remove(unit)
        record(turn, Event("Servant dead", name=unit.name), SAURON)
        return
    prisoners.lose_guard(turn, unit)
    if isinstance(unit, Character):
        if unit.items:
            state.lying.setdefault(unit.hex, []).extend(unit.items)
        state.worn &= RING not in unit.items
        if unit.side in SIDES:
            state.sides[unit.side].dead.append(unit.name)
            lent = state.sides[unit.side].lent
            lent[:] = [name for name in lent if name != unit.name]
        if unit.name == GANDALF and not unit.returned:
            state.return_due = state.turn + 1
    turn.remove(unit)


def _spares(turn: Turn, victor: Unit, foe: Unit) -> bool:
    if not isinstance(foe, Character) or victor.side not in SIDES or captive(foe):
        return False
    if victor.side in DARK and ratings.race(turn.rules, foe) == "Hobbit":
        return True
    wanted = [one for one, _ in turn.orders.policies_of(victor) if isinstance(one, Capture)]
    return any(Knower(turn, victor.side).matches(policy.quarry, foe) for policy in wanted)


def _note_death(turn: Position, victor: Unit, foe: Unit) -> None:
    """The slayer's side knows who is dead, if it knew who it was fighting."""
    if isinstance(foe, Character) and victor.side in SIDES and spotting.recognised(turn, foe):
        known = turn.state.sides[victor.side]
        known.dead = sorted({*known.dead, foe.name})


def _items(unit: Unit) -> list[str]:
    return unit.items if isinstance(unit, Character) else []


def _loot(turn: Position, foe: Unit, victor: Character, spoils: list[str]) -> None:
    _items(foe)[:] = [item for item in _items(foe) if item == RING]
    victor.items += spoils
    announce(turn, Event("looted", items=tuple(sorted(spoils))), [victor])
