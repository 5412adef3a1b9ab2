"""Who: the phrases that name forces, and the force that an order addresses."""

from typing import Any

from msgspec.structs import replace

from turnpost.games.refusal import Refusal
from turnpost.games.ring.meaning import SELF, Area, Part, Pick
from turnpost.games.ring.orders import races as known
from turnpost.games.ring.orders.mixed_forces import atoms, changed, union
from turnpost.games.ring.orders.refusal import Nonsense
from turnpost.games.ring.orders.sense import owners
from turnpost.games.ring.orders.sense.owners import SERVANT, Noun
from turnpost.games.ring.orders.sense.scene import RULES, Parts, Scene, rule
from turnpost.games.ring.rules import FELLOWSHIP, SARUMAN
from turnpost.text import listed

_FORMS: dict[str | None, Any] = {
    **dict.fromkeys(["army", "armies"], "armies"),
    **dict.fromkeys(["character", "characters", "party"], "characters"),
}


@rule
def names(scene: Scene, parts: Parts) -> Noun:
    given, characters = [name for run in parts.all("NAME") for name in run], scene.rules.characters
    if unknown := [name for name in given if " " in name and name not in characters]:
        real = (name for name, one in characters.items() if one.race == "Nazgul")
        raise Refusal(f"There is no {unknown[0]}. The Nazgul are {listed(real)}.")
    joiner = parts.get("LAST") or "and" * bool(given[1:])
    return Noun(tuple(Pick("any", names=(name,)) for name in given), joiner)


def character(scene: Scene, parts: Parts) -> str:
    """The rule's NAME, where it must be one character's."""
    name, *others = parts.get("NAME")
    if others or name not in scene.rules.characters:
        raise Nonsense("Name one character there.")
    return str(name)


@rule
def retinue(scene: Scene, parts: Parts) -> Noun:
    """ "Eomer's army", "Frodo's party", "Ugluk's prisoners"."""
    name, form = character(scene, parts), parts.get("FORM")
    leader = owners.named(scene, name)
    if form is None:
        return Noun((Pick(prisoner=True, beside=leader),))
    if name == "Saruman" and leader.whose == "enemy" and form != "party":
        return Noun(tuple(owners.of_side(scene, SARUMAN, _FORMS.get(form, "any"))))
    army, party = (
        Pick(leader.whose, "armies", led_by=name),
        Pick(leader.whose, "characters", beside=leader),
    )
    if form in ("army", "party"):
        return Noun((army if form == "army" else party,))
    leads = any(name in one.leaders for one in scene.view.armies)
    options = [Pick(form=_FORMS.get(form, "any"))] * (name == "Saruman")
    options += [army, party] if leads or form == "armies" else [party]
    return Noun((scene.guess(f'Write "{name}\'s army" or "{name}\'s party".', *options),))


@rule
def races(scene: Scene, parts: Parts) -> tuple[list[str], str]:
    return parts.all("RACE"), parts.get("LAST") or ""


@rule
def sizes(scene: Scene, parts: Parts) -> tuple[str, ...]:
    scale = [size.name for size in scene.rules.tables.sizes]
    given = [scale.index(name) for name in parts.all("SIZE")]
    spans = {
        ">": scale[max(given) + 1 :],
        ">=": scale[min(given) :],
        "<": scale[: min(given)],
        "<=": scale[: max(given) + 1],
        "=": [scale[n] for n in sorted(set(given))],
    }
    if not (span := spans.get(parts.get("RELATION", "OR_MORE") or "=")):
        raise Refusal(f"No army is of that size. The sizes are {', '.join(scale)}.")
    return tuple(span)


@rule
def kind(scene: Scene, parts: Parts) -> Noun:
    word, side = parts.get("FORM"), parts.get("OF_SIDE")
    whose: set[Any] = {*parts.all("WHOSE"), *["enemy"] * ("foe" in parts)}
    whose |= {"own" if side == scene.view.side else "enemy"} if side else set()
    if len(whose) > 1 or any(parts.all(name)[1:] for name in ("QUANTITY", "sizes", "OF_SIDE")):
        raise Nonsense("That says two things of one force. Keep one of them.")
    kinds, joiner = parts.get("races") or ([], "")
    form: Any = "armies" if "sizes" in parts else _FORMS.get(word, "any")
    pick = Pick(whose.pop() if whose else "any", form, sizes=parts.get("sizes") or ())
    if site := parts.get("site"):  # "the Isengard army", "Gondor armies"
        kinds = [name for name, one in scene.rules.peoples.items() if site.names == (one.nation,)]
        pick = pick if kinds else replace(pick, area=site)
    if "led by" in parts:
        leader = character(scene, parts)
        pick = replace(pick, whose=owners.named(scene, leader).whose, form="armies", led_by=leader)
    pick = replace(pick, bearer="ringbearer" in parts or "with the Ring" in parts)
    if "prisoners" in parts:
        held = parts.get("names") or Noun()
        picks = [
            Pick(
                prisoner=True,
                races=tuple(kinds),
                names=union(held.picks).names if held.picks else (),
            )
        ]
    elif side and pick.whose == "enemy" and not kinds:
        picks = [replace(one, sizes=pick.sizes) for one in owners.of_side(scene, side, form)]
    else:
        picks = [_of_race(scene, pick, race) for race in kinds] or [pick]
    if pick.sizes in (("Large",), ("Small",)) and "WHOSE" not in parts:
        # The reading then says what the size takes in.
        both = tuple(one.name for one in scene.rules.tables.sizes if one.name.endswith(pick.sizes))
        picks = [replace(one, sizes=both) for one in picks]
    if "sizes" in parts and _FORMS.get(word, "armies") != "armies":
        raise Refusal("Only an army has a size.")
    quantity = parts.get("QUANTITY") or "a" * (parts.first.article in ("a", "an"))
    bare = [key for key, _ in parts.items] == ["races"]
    return Noun(
        tuple(picks), joiner * ("prisoners" not in parts), quantity, is_bare=bare, form=word or ""
    )


def _of_race(scene: Scene, pick: Pick, race: str) -> Pick:
    if race == SERVANT:
        if scene.view.side != FELLOWSHIP:
            raise Refusal("Servants take no orders, and attack only the Fellowship's characters.")
        scene.warn("A Servant is unseen until it strikes, and any Servant will do.")
        return Pick("enemy", "characters", races=(SERVANT,))
    only: Any = known.only_form(scene.rules, race)
    if "any" not in (only, pick.form) and only != pick.form:
        raise Nonsense(f"No {race} {pick.form} are in this game.")
    return replace(pick, races=(race,), form=pick.form if only == "any" else only)


@rule
def force(scene: Scene, parts: Parts) -> Noun:
    if pronoun := parts.get("PRONOUN"):
        return Noun(pronoun=pronoun)
    noun: Noun = parts.items[0][1]
    picks = noun.picks
    for area in parts.all("area", "near"):
        picks = tuple(placed(pick, area) for pick in picks)
    if (
        noun.form in ("army", "character", "party")
        and not noun.quantity
        and picks[0] in (Pick("any", picks[0].form), Pick(form=picks[0].form))
    ):
        return Noun((_spoken_of(scene, picks[0].form),))
    return noun._replace(picks=picks, is_at=parts.get("AT") == "at")


def _spoken_of(scene: Scene, form: Any) -> Pick:
    """ "The army", with nothing to say which."""
    doubt, who = "That does not say which. Give a name or a place.", scene.who
    if not who:
        raise Nonsense(doubt)
    options = [
        pick for pick in scene.mentioned[::-1] if pick.form in (form, "any") and not pick.names
    ]
    if form == "armies" and owners.addresses_armies(scene):
        options.append(SELF)
    elif form == "armies" and len(who.names) == 1:
        options.append(Pick(form="armies", led_by=who.names[0]))
    return scene.guess(doubt, *options, Pick("any", form, beside=SELF))


def placed(pick: Pick, area: Area) -> Pick:
    beside = area.around if not area.radius else None
    if any(
        (one.beside if beside else one.area) not in (None, beside or area) for one in atoms(pick)
    ):
        raise Nonsense("That gives two places for one force. Keep one of them.")
    return changed(pick, beside=beside) if beside else changed(pick, area=area)


@rule
def member(scene: Scene, parts: Parts) -> Noun:
    """ "Any Hobbits (such as Frodo)" is how a reading gives an enemy who cannot be told by name."""
    noun: Noun = parts.get("force")
    given = [pick.names[0] for pick in parts.get("names").picks]
    kinds = {race for pick in noun.picks for race in pick.races}
    if not all(
        n in scene.rules.characters and known.seen_as(scene.rules, n) in kinds for n in given
    ):
        raise Nonsense('"Such as" names an enemy of a race: "any Hobbits such as Frodo".')
    like = Pick("enemy", names=tuple(given), area=noun.picks[0].area, beside=noun.picks[0].beside)
    return noun._replace(picks=(*noun.picks, like))


@rule
def forces(scene: Scene, parts: Parts) -> Noun:
    """Also for `roll`, which may have only commas."""
    nouns: list[Noun] = parts.all("force", "member", "forces")
    noun, spared = nouns[0], parts.get("spared")
    if nouns[1:]:
        joiners = {*(parts.all("LAST_FORCE") or ["and"]), *(one.joiner for one in nouns)} - {""}
        if len(joiners) > 1 or any(one.quantity == "no" for one in nouns[1:]):
            raise Nonsense('That list could be read in two ways. Use only "and", or only "or".')
        picks = (owners.each(scene, one, "near") if one.pronoun else one.picks for one in nouns)
        if any(one.pronoun for one in nouns):
            scene.doubt("Name each force in the list.")
        vague = next((one.quantity for one in nouns if one.quantity in ("a", "one")), "")
        noun = Noun(tuple(p for some in picks for p in some), joiners.pop(), noun.quantity or vague)
    if spared and noun.pronoun:
        raise Nonsense('Name the force before "except".')
    return noun._replace(spared=spared) if spared else noun


RULES["roll"] = forces


@rule
def spared(scene: Scene, parts: Parts) -> tuple[Pick, ...]:
    return tuple(parts.all("exception"))


@rule
def exception(scene: Scene, parts: Parts) -> Pick:
    if "'s" not in parts:
        return Pick(names=parts.get("NAME") or (), races=tuple(parts.all("RACE")))
    if parts.get("FORM") not in (None, "army"):
        raise Refusal('After "except", give characters by name or armies by label.')
    return Pick(form="armies", led_by=character(scene, parts))


@rule
def counted(scene: Scene, parts: Parts) -> Noun:
    noun: Noun = parts.last
    if "NUMBER" not in parts:
        return noun._replace(quantity="no") if "neither" in parts else noun
    said = parts.all("RELATION", "OR_MORE")
    least = parts.get("NUMBER") + (said in ([">"], ["<="]))
    if said[1:] or said in (["="], ["worse"]) or least < 1 or noun.joiner == "and":
        raise Nonsense('Enemies can be counted only as "2 or more", and one kind at a time.')
    if fewer := said in (["<"], ["<="]):
        scene.doubt("That is true with none at all. Say what is done if there are more.")
    if least > 2:
        scene.warn("From afar you can tell only one character from several.")
    return noun._replace(at_least=least, quantity="no" if fewer else "any")


@rule
def part(scene: Scene, parts: Parts) -> Part:
    strength, race = parts.get("NUMBER"), parts.get("RACE")
    if strength == 0:
        raise Refusal("A part that is split off needs at least 1 strength point.")
    share = 1.0 if strength else float(parts.get("SHARE"))
    return Part(strength or 0, share, _people(scene, race) if race else "", leader(scene, parts))


def leader(scene: Scene, parts: Parts) -> str:
    name = character(scene, parts) if "NAME" in parts else ""
    if name and not scene.serves(name, doubt=True):
        raise Refusal("The new army can have one leader, who must be yours.")
    return name


def _people(scene: Scene, race: str) -> str:
    """Orcs are Hand Orcs to Saruman. Men may be of any of a side's peoples."""
    peoples, ours = scene.rules.peoples, known.peoples_of(scene.rules, scene.view.side)
    if race in peoples:
        return race
    kin = [name for name in peoples if peoples[name].race == race and {name, race} & set(ours)]
    if not kin:
        raise Refusal(f"You have no {race} armies to split.")
    return "" if kin[1:] else kin[0]
