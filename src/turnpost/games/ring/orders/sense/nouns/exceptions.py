"""Whom "except" leaves out: characters, armies, or a race of characters."""

from msgspec.structs import replace

from turnpost.games.ring.meaning import Pick
from turnpost.games.ring.orders import races
from turnpost.games.ring.orders.refusal import Refusal
from turnpost.games.ring.orders.sense.nouns import kinds
from turnpost.games.ring.orders.sense.scene import Scene
from turnpost.games.ring.orders.unions import changed, union
from turnpost.games.ring.rules import FELLOWSHIP

_BY_NAME = 'After "except", give characters by name or armies by label.'


def without(scene: Scene, picks: list[Pick], spared: list[Pick]) -> list[Pick]:
    of_armies = all(pick.form == "armies" for pick in picks)
    kin = [] if of_armies else [one for one in spared if _is_a_race(one)]
    if barred := {race for one in kin for race in one.races}:
        picks = [_other_races(scene, pick, barred) for pick in picks]
    but = tuple(name for one in spared if one not in kin for name in _names(scene, one))
    return [changed(pick, but=but) for pick in picks] if but else picks


def _is_a_race(pick: Pick) -> bool:
    plain = pick == Pick(pick.whose, pick.form, races=pick.races)
    return plain and bool(pick.races) and pick.form != "armies"


def _names(scene: Scene, pick: Pick) -> tuple[str, ...]:
    """ "Eomer's army" and "the army at Edoras" are those that are so now."""
    if pick.names and pick == Pick(pick.whose, names=pick.names):
        return pick.names
    if pick.whose == "own" and pick.form == "armies" and (labels := scene.roster.names(pick)):
        return tuple(labels)
    raise Refusal(_BY_NAME)


def _other_races(scene: Scene, pick: Pick, barred: set[str]) -> Pick:
    """ "Anyone but a Nazgul" is each of the other races."""
    rules, side = scene.rules, scene.view.side
    form: str = pick.form
    if form == "any" and scene.who and scene.hunts:
        form = kinds.form_of(scene, scene.who)
    in_armies = any(races.only_form(rules, race) != "characters" for race in barred)
    narrowed = pick != Pick(pick.whose, pick.form, area=pick.area, beside=pick.beside)
    if narrowed or form == "armies" or barred & {*rules.peoples}:
        raise Refusal(_BY_NAME)
    if form == "any" and in_armies:
        raise Refusal('That race has armies too. List those that you mean, as in "Elves or Men".')
    among: list[str] = [
        rating.race
        for name, rating in rules.characters.items()
        if pick.whose == "enemy" or rating.side == side or name in scene.roster.characters
    ]
    struck = not scene.hunts and any(word.text.startswith("attack") for word in scene.words)
    if pick.whose == "enemy" and side == FELLOWSHIP and struck:
        among.append(kinds.SERVANT)  # which is unseen until then
    left = [replace(pick, form="characters", races=(race,)) for race in among if race not in barred]
    if not left:
        raise Refusal('"Except" leaves nobody there.')
    return union([*left, *[replace(pick, form="armies")] * (form == "any")])
