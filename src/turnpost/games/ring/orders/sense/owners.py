"""Whose forces a phrase names. That may depend on its place in the order."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from turnpost.games.refusal import Refusal
from turnpost.games.ring.meaning import SELF, Pick
from turnpost.games.ring.orders import races
from turnpost.games.ring.orders.mixed_forces import atoms, changed, union
from turnpost.games.ring.orders.refusal import Nonsense
from turnpost.games.ring.orders.sense.scene import Scene
from turnpost.games.ring.prose import plural, side_name
from turnpost.games.ring.rules import FELLOWSHIP

SERVANT = "Servant"
_WHOSE = 'Those could be yours or the enemy\'s. Put "my" or "enemy" before them.'

Lean = Literal["own", "enemy", "near", "either"]
"""Whose forces are meant by a phrase that does not say. The last two go by who has that race. Where
both have it, those `near` are the enemy's, and `either` is a guess."""


class Noun(NamedTuple):
    """A phrase that names forces."""

    picks: tuple[Pick, ...] = ()  # one for each of a list; whose="any" where it does not say
    joiner: str = ""  # "and" or "or"
    quantity: str = ""  # "all", "any", "one" or "no"; "a" for the article; "" with none
    pronoun: str = ""
    spared: tuple[Pick, ...] = ()
    is_bare: bool = False  # only a race, such as "the Dwarves"
    form: str = ""  # its word: "army", "armies", "party"
    is_at: bool = False  # placed with "at", and not "in"
    at_least: int = 1


def whole(scene: Scene, noun: Noun, lean: Lean) -> Pick:
    """For any place in an order but the subject of a test, where "no" has a meaning."""
    if noun.quantity == "no":
        raise Nonsense('"No" cannot be followed there. Say just which you mean.')
    return union(each(scene, noun, lean))


def each(scene: Scene, noun: Noun, lean: Lean) -> list[Pick]:
    if noun.pronoun:
        return [_antecedent(scene, noun.pronoun, lean)]
    picks = _without(scene, [_owned(scene, pick, noun, lean) for pick in noun.picks], noun.spared)
    if (pick := union(picks)) not in (scene.who, SELF, *scene.mentioned):
        scene.mentioned.append(pick)
    return picks


def friend(scene: Scene, noun: Noun, verb: str) -> Pick:
    pick = whole(scene, noun, "own")
    if any(atom.whose != "own" or atom.prisoner for atom in atoms(pick)):
        raise Nonsense(f"Name a force of your own to {verb}.")
    if SELF in atoms(pick):
        raise Nonsense(f"That is the force addressed. Name another to {verb}.")
    return pick


def must_be_definite(noun: Noun) -> None:
    """For what is addressed or parted with: "a Hobbit" would be all of them."""
    if noun.joiner == "or":
        raise Refusal('"Or" leaves a choice, and the judge makes none. Say which, or write "and".')
    if noun.quantity in ("a", "one"):
        raise Refusal('That does not say which. Give a name or a place, or say "all".')


def named(scene: Scene, name: str, lean: Lean = "own") -> Pick:
    return Pick("own" if scene.serves(name, lean == "own") else "enemy", names=(name,))


def _owned(scene: Scene, pick: Pick, noun: Noun, lean: Lean) -> Pick:
    if pick.whose != "any":
        return pick
    if pick.names:
        return replace(pick, whose=named(scene, pick.names[0], lean).whose)
    if pick.bearer:
        ours = lean == "own" or scene.view.side == FELLOWSHIP or bool(scene.view.ring)
        return replace(pick, whose="own" if ours else "enemy")
    own, enemy = replace(pick, whose="own"), replace(pick, whose="enemy")
    if lean in ("own", "enemy"):
        never = pick.races == ("Nazgul",) and scene.view.side == FELLOWSHIP
        return enemy if lean == "enemy" or never else own
    if lean == "near" and own in scene.mentioned:
        return scene.guess(_WHOSE, own, enemy)
    sides = {side for race in pick.races for side in races.sides_with(scene.rules, race)}
    if pick.races and (sides == {scene.view.side} or scene.view.side not in sides):
        return own if scene.view.side in sides else enemy
    if noun.form == "party" and pick.beside and pick.beside.whose == "own" and pick.beside.names:
        return own  # "any stack containing Frodo"
    particular = not noun.quantity and (pick.area or pick.beside) and not pick.sizes
    if particular and not pick.races and scene.roster.select(own):  # "the army at Edoras"
        return scene.guess(_WHOSE, enemy, own) if _is_besieging(scene, own) else own
    if lean == "near" and (pick.races or noun.quantity or pick.sizes):
        return enemy
    return scene.guess(_WHOSE, *((own, enemy) if lean == "either" else (enemy, own)))


def _is_besieging(scene: Scene, own: Pick) -> bool:
    """Then "the army at Dol Amroth" may as well be its garrison."""
    citadels = (scene.roster.citadels.get(one.hex) for one in scene.roster.select(own))
    return any(held and held.holder != scene.view.side for held in citadels)


def _antecedent(scene: Scene, pronoun: str, lean: Lean) -> Pick:
    """A pronoun is read only where the order has spoken of one force that it could be."""
    if pronoun == "self":
        return SELF
    found = [
        pick
        for pick in reversed(scene.mentioned)
        if lean not in ("own", "enemy")
        or (pick.whose == "own" and not pick.prisoner) == (lean == "own")
    ]
    if lean != "enemy" and scene.who:
        found.insert(bool(found) and (pronoun != "he" or found[0].whose == "own"), SELF)
    if not found:
        if pronoun == "it" or lean != "enemy":
            raise Nonsense(f'"{pronoun.title()}" has nothing to stand for here. Name the force.')
        return scene.guess("A pronoun has nothing to stand for here. Name whom.", Pick("enemy"))
    is_one = (
        scene.who is not None
        and len(scene.who.names) == 1
        and form_of(scene, scene.who) != "armies"
    )
    if found[1:] or (found == [SELF] and pronoun == "they" and (is_one or addresses_armies(scene))):
        others = [Pick("enemy")] if found == [SELF] else []
        return scene.guess(
            "A pronoun could mean more than one force here. Name it.", *found, *others
        )
    return found[0]


def _without(scene: Scene, picks: list[Pick], spared: tuple[Pick, ...]) -> list[Pick]:
    """ "Except" leaves out characters, armies as they are now, or a race of characters."""
    if picks == [Pick("enemy")] and any(
        scene.serves(n, False) for one in spared for n in one.names
    ):
        picks = scene.guess(_WHOSE, [Pick(form="characters"), *picks])  # "anyone except Frodo"
    if barred := {race for one in spared for race in one.races}:
        picks = [_other_races(scene, pick, barred) for pick in picks]
    but = tuple(
        name for one in spared if not one.races for name in one.names or scene.roster.names(one)
    )
    if any(one.led_by and not scene.roster.names(one) for one in spared):
        raise Refusal('After "except", give characters by name or armies by label.')
    return [changed(pick, but=but) for pick in picks] if but else picks


def _other_races(scene: Scene, pick: Pick, barred: set[str]) -> Pick:
    rules = scene.rules
    narrowed = pick != Pick(pick.whose, pick.form, area=pick.area, beside=pick.beside)
    if narrowed or pick.form == "armies" or barred & {*rules.peoples}:
        raise Refusal('After "except", give characters by name or armies by label.')
    if pick.form == "any":
        scene.doubt('After "except", a race is left out only of "characters". Say so.')
    among = [
        rating.race
        for name, rating in rules.characters.items()
        if pick.whose == "enemy"
        or rating.side == scene.view.side
        or name in scene.roster.characters
    ]
    left = [replace(pick, form="characters", races=(race,)) for race in among if race not in barred]
    if not left:
        raise Refusal('"Except" leaves nobody there.')
    return union(left)


def of_side(scene: Scene, side: str, form: str) -> list[Pick]:
    """Another side's forces, which can be told only by their races."""
    scene.warn(f"Nobody's side can be seen, so {side_name(side)}'s forces are known by race.")
    armies = Pick("enemy", "armies", races=races.peoples_of(scene.rules, side))
    characters = Pick("enemy", "characters", races=races.characters_of(scene.rules, side))
    return [pick for pick in (characters, armies) if form in (pick.form, "any")]


def veiled(scene: Scene, pick: Pick, from_afar: bool) -> Pick:
    """A named enemy becomes any of its race: hobbits always, and others when seen from afar."""
    return union(found for atom in atoms(pick) for found in _veiled(scene, atom, from_afar))


def _veiled(scene: Scene, atom: Pick, from_afar: bool) -> Iterator[Pick]:
    if atom.whose == "enemy" and atom.led_by and from_afar:
        (army,) = of_side(scene, scene.rules.characters[atom.led_by].side, "armies")
        atom = replace(army, area=atom.area, sizes=atom.sizes)
    if atom.whose == "enemy" and not atom.races and atom.beside and atom.beside.whose == "enemy":
        atom = changed(atom.beside, area=atom.area) if atom.beside.names else atom
    for name in atom.names if atom.whose == "enemy" else ():
        race = races.seen_as(scene.rules, name)
        if from_afar or race == "Hobbit":
            yield Pick("enemy", "characters", races=(race,), area=atom.area, beside=atom.beside)
            scene.warn(f"{name} cannot be told from other {plural(race)}, so any will do.")
        elif not any(name in seen.names for seen in scene.view.sightings):
            scene.warn(f"{name} is known by name only to a character in the same hex.")
    if atom.whose == "enemy" and atom.bearer:
        scene.warn("A Ring that is carried is not seen, so you may never know its bearer.")
    yield atom


def form_of(scene: Scene, pick: Pick) -> Any:
    forms: set[str] = set()
    for atom in atoms(pick):
        forms |= {"characters" if n in scene.rules.characters else "armies" for n in atom.names}
        if not atom.names:
            forms.add("characters" if atom.bearer else atom.form)
    return forms.pop() if len(forms) == 1 else "any"


def is_nazgul(scene: Scene, pick: Pick | None) -> bool:
    characters = scene.rules.characters
    return pick is not None and all(
        all(n in characters and characters[n].race == "Nazgul" for n in atom.names)
        if atom.names
        else atom.races == ("Nazgul",)
        for atom in atoms(pick)
    )


def addresses_armies(scene: Scene) -> bool:
    return scene.who is not None and form_of(scene, scene.who) == "armies"
