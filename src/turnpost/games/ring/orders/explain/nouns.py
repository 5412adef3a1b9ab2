"""Forces and places in English that the grammar reads back as the same."""

from fractions import Fraction

from msgspec.structs import replace

from turnpost.games.ring.meaning import RING, SELF, Area, Part, Pick
from turnpost.games.ring.orders import races
from turnpost.games.ring.orders.mixed_forces import atoms
from turnpost.games.ring.prose import counted, plural, the
from turnpost.games.ring.rules import Rules
from turnpost.text import listed

_WITH_THE = ("Black Gate", "Crack of Doom", "Gap of", "Fords of", "Paths of", "Dead Marshes")
_SHARES = {"1/2": "half", "1/3": "a third", "2/3": "two thirds", "1/4": "a quarter"} | {
    "3/4": "three quarters"
}


def pick_text(rules: Rules, pick: Pick, last: str = "and") -> str:
    """`last` joins a list: "and" for forces that are all meant, "or" for any of them."""
    parts: list[str] = []
    earlier: Pick | None = None
    for atom in atoms(pick):
        if earlier and _are_among(rules, atom, earlier):
            parts[-1] += f" (such as {listed(map(the, atom.names), 'or')})"
        else:
            parts.append(_atom(rules, replace(atom, but=()), last))
        earlier = atom
    spared = f" except {listed(_name(rules, name) for name in pick.but)}" if pick.but else ""
    return f" {last} ".join(parts) + spared


def designation_text(rules: Rules, pick: Pick, standing: bool) -> str:
    """ "All" would make any order a standing one."""
    text = pick_text(rules, pick).replace("any of my ", "all my " if standing else "my ")
    if not standing and pick.form == "any" and pick.races and pick.area:
        text = text.replace(_races(rules, pick), f"forces of {_races(rules, pick)}", 1)
    return text.removeprefix("my ") if text.startswith("my army") else text


def is_plural(pick: Pick) -> bool:
    if pick.names or pick.bearer or pick.led_by:
        return False
    return pick.prisoner or (
        pick.whose == "enemy" and not (pick.beside and pick.beside.names and not pick.races)
    )


def place_name(rules: Rules, name: str) -> str:
    course = name in rules.board.courses and "'s" not in name
    return f"the {name}" if course or name.startswith(_WITH_THE) else the(name)


def area_text(rules: Rules, area: Area) -> str:
    """As an object: "Moria or Lorien"."""
    if area.around:
        return pick_text(rules, area.around, "or")
    return listed((place_name(rules, name) for name in area.names), "or")


def where_text(rules: Rules, area: Area, at: str = "at") -> str:
    """With its preposition: "at Moria", "within 2 hexes of Gandalf"."""
    if area.radius:
        of = "" if area.around == SELF else f" of {area_text(rules, area)}"
        return f"within {hexes_text(area.radius)}{of}"
    if area.around:
        return "here" if area.around == SELF else f"in the hex containing {area_text(rules, area)}"
    first = area.names[0]
    word = at if first in rules.board.places else "on" if is_road(rules, first) else "in"
    return f"{word} {area_text(rules, area)}"


def is_road(rules: Rules, name: str) -> bool:
    return name in rules.board.courses and name not in rules.board.rivers


def hexes_text(number: int) -> str:
    return "1 hex" if number == 1 else f"{number} hexes"


def item_text(item: str) -> str:
    return f"the {item}" if " " in item or item in (RING, "Phial", "Palantir", "Warg") else item


def part_text(part: Part) -> str:
    share = _SHARES.get(str(Fraction(part.share).limit_denominator(4)), "")
    text = counted(part.strength, "strength point") if part.strength else share
    text += f" of {part.people}" if part.people else ""
    return text + (f" led by {the(part.leader)}" if part.leader else "")


def cards_text(rules: Rules, numbers: tuple[int, ...]) -> str:
    name = rules.cards[numbers[0]].name
    return f"card {numbers[0]} ({name})" if len(numbers) == 1 else f"the card {name}"


def _name(rules: Rules, name: str) -> str:
    return the(name) if name in rules.characters else f"army {name}"


def _possessive(name: str) -> str:
    return f"{the(name)}'s".replace("ings's", "ings'")


def _are_among(rules: Rules, named: Pick, kind: Pick) -> bool:
    alike = Pick("enemy", names=named.names, area=kind.area, beside=kind.beside, but=kind.but)
    if named != alike or not named.names or (kind.whose, kind.form) != ("enemy", "characters"):
        return False
    return all(races.seen_as(rules, name) in kind.races for name in named.names)


def _atom(rules: Rules, pick: Pick, last: str) -> str:
    beside = pick.beside
    if beside and len(beside.names) == 1 and beside.names[0] in rules.characters:
        one = Pick(beside.whose, names=beside.names)
        if pick == Pick(beside.whose, "characters", beside=one):
            return f"{_possessive(beside.names[0])} party"
        if pick == Pick(prisoner=True, beside=one):
            return f"{_possessive(beside.names[0])} prisoners"
    at = "in" if pick.whose == "enemy" else "at"  # to ambush "at" a place is to lie there
    areas = filter(None, (pick.area, Area(around=beside) if beside else None))
    return " ".join([_head(rules, pick, last), *(where_text(rules, area, at) for area in areas)])


def _head(rules: Rules, pick: Pick, last: str) -> str:
    if pick.itself:
        return "this force"
    if pick.prisoner and pick.names:
        return f"the prisoner {listed(map(the, pick.names))}"
    if pick.names:
        return listed((_name(rules, name) for name in pick.names), last)
    if pick.prisoner:
        return " ".join(filter(None, ["the", " or ".join(pick.races), "prisoners"]))
    if pick.bearer and pick.form == "any" and not pick.races:
        return "my Ringbearer" if pick.whose == "own" else "the enemy Ringbearer"
    if pick.led_by and not (
        pick.races or pick.sizes or (pick.led_by, pick.whose) == ("Saruman", "enemy")
    ):
        return f"{_possessive(pick.led_by)} army"
    led = f" led by {the(pick.led_by)}" if pick.led_by else ""
    return _kind(rules, pick) + led + " carrying the Ring" * pick.bearer


def _races(rules: Rules, pick: Pick) -> str:
    return listed((race if race in rules.peoples else plural(race) for race in pick.races), "or")


def _kind(rules: Rules, pick: Pick) -> str:
    noun: str = "forces" if pick.form == "any" else pick.form
    if pick.form == "armies" and pick.whose == "own" and pick.area and pick.area.names:
        name, *others = pick.area.names
        spot = not (others or pick.area.radius) and (name.isdigit() or name in rules.board.places)
        noun = "army" if spot else noun
    never_armies = all(races.only_form(rules, race) == "characters" for race in pick.races)
    if pick.races and pick.form == "armies":
        noun += f" of {_races(rules, pick)}"
    elif pick.races and (pick.form == "any" or never_armies):
        noun = _races(rules, pick)
    elif pick.races:
        noun = f"{listed((race.removesuffix('s') for race in pick.races), 'or')} characters"
    sizes = f"{listed(pick.sizes, 'or')} " if pick.sizes else ""
    if pick.whose == "enemy":
        return f"any {sizes}enemy {noun}"
    return f"my {sizes}{noun}" if noun.startswith("army") else f"any of my {sizes}{noun}"
