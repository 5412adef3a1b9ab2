"""What a unit is worth, with what it carries."""

from turnpost.games.ring.meaning import RING
from turnpost.games.ring.rules import FELLOWSHIP, Item, Rating, Rules
from turnpost.games.ring.state import Army, Character, Servant, State, Unit


def rating(rules: Rules, one: Character) -> Rating:
    return rules.forces.returned if one.returned else rules.characters[one.name]


def race(rules: Rules, unit: Unit) -> str:
    """A character's race, or nothing."""
    return rules.characters[unit.name].race if isinstance(unit, Character) else ""


def gear(rules: Rules, one: Character) -> list[Item]:
    """The items in use: one of each kind, and none for a prisoner."""
    if one.guard or not one.items:
        return []
    return [rules.items[name] for name in dict.fromkeys(one.items) if name != RING]


def combat(rules: Rules, unit: Unit, against: Unit | None = None) -> int:
    if isinstance(unit, Servant):
        return rules.forces.servants[unit.name].combat
    if not isinstance(unit, Character):
        return rules.tables.guard.combat
    printed = rating(rules, unit)
    if not printed.combat:  # no weapon makes a fighter of Wormtongue
        return 0
    dread = against is not None and (
        isinstance(against, Servant) or race(rules, against) == "Nazgul"
    )
    arms = sum(item.combat + item.ward * dread for item in gear(rules, unit))
    return printed.combat + rules.tables.sorcery.get(printed.sorcery, 0) + arms


def endurance(rules: Rules, unit: Unit) -> int:
    if isinstance(unit, Servant):
        return rules.forces.servants[unit.name].endurance
    if not isinstance(unit, Character):
        return rules.tables.guard.endurance
    return rating(rules, unit).endurance + sum(item.endurance for item in gear(rules, unit))


def points(rules: Rules, unit: Unit) -> int:
    if isinstance(unit, Character):
        return max([rating(rules, unit).points, *(item.points for item in gear(rules, unit))])
    return rules.tables.horse if isinstance(unit, Army) and unit.horse else rules.tables.foot


def primary(troops: dict[str, int]) -> str:
    """The people with the most strength points."""
    return max(sorted(troops), key=troops.__getitem__)


def confined(rules: Rules, state: State, unit: Unit) -> str:
    """The nation that an army may not leave until that mobilizes."""
    if not isinstance(unit, Army) or unit.side != FELLOWSHIP:
        return ""
    nations = (rules.peoples[people].nation for people in sorted(unit.troops))
    return next((nation for nation in nations if nation and nation not in state.mobilized), "")
