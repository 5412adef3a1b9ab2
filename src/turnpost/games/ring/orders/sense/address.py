"""The force that an order addresses."""

from msgspec.structs import replace

from turnpost.games.refusal import Refusal
from turnpost.games.ring.meaning import SELF, Part, Pick
from turnpost.games.ring.orders import races
from turnpost.games.ring.orders.mixed_forces import atoms, is_named, union
from turnpost.games.ring.orders.refusal import Nonsense
from turnpost.games.ring.orders.sense import nouns, owners, places
from turnpost.games.ring.orders.sense.owners import Noun
from turnpost.games.ring.orders.sense.scene import Parts, Scene, rule
from turnpost.games.ring.prose import side_name, the
from turnpost.games.ring.rules import SARUMAN
from turnpost.text import capital


@rule
def address(scene: Scene, parts: Parts) -> None:
    """A later sentence may name the same force again."""
    noun: Noun = parts.get("roll")
    if noun.pronoun and not scene.who:  # it may yet be the condition's subject
        return
    earlier = scene.mentioned[:]
    picks = owners.each(scene, noun, "own")
    scene.mentioned = earlier
    who = union(_of_one_form(scene, pick) if noun.is_bare else pick for pick in picks)
    if scene.who:
        if who not in (scene.who, SELF) or _part(scene, parts) not in (None, scene.part):
            raise Nonsense("An order is for one force. Give each its own line.")
        return
    for atom in atoms(who):
        _must_be_ours(scene, atom)
    general = noun.quantity in ("all", "any")
    owners.must_be_definite(noun._replace(joiner="") if who.races and not noun.is_bare else noun)
    if noun.quantity == "no" or any(atom.itself for atom in atoms(who)):
        raise Nonsense('Begin with the force, as in "Gandalf: March to Edoras".')
    scene.who, scene.place, scene.part = who, None, _part(scene, parts)
    for name in who.but if owners.addresses_armies(scene) else ():
        if name in scene.rules.characters:
            scene.warn(f'A leader stays behind only by an order of his own: "{name}: Hold".')
    scene.is_class = general and not is_named(who)


def _part(scene: Scene, parts: Parts) -> Part | None:
    part: Part | None = parts.get("part")
    if part and "under" in parts:
        if part.leader:
            raise Nonsense("The new army can have one leader.")
        return replace(part, leader=nouns.leader(scene, parts))
    return part


def _of_one_form(scene: Scene, pick: Pick) -> Pick:
    """ "Orcs at 2729" is the army there. "The Dwarves" may or may not take in Gimli."""
    if pick.form != "any":
        return pick
    forms = [replace(pick, form="armies"), replace(pick, form="characters")]
    there = [one for one in forms if scene.roster.select(one)]
    if pick.area and places.is_spot(scene, pick.area):
        return forms[0] if scene.view.blank else (there or forms)[0]
    if there[1:]:
        return scene.guess('Add "armies" or "characters", or "my" for both.', *forms, pick)
    return pick


def _must_be_ours(scene: Scene, atom: Pick) -> None:
    view = scene.view
    if atom.prisoner:
        raise Nonsense("Prisoners take no orders from you. They go where their guard goes.")
    name = atom.led_by or next(iter((atom.beside or atom).names), "")
    if atom.whose == "enemy" and name in view.dead:
        raise Refusal(capital(f"{the(name)} is dead."))
    if atom.whose == "enemy" and name in view.lent:
        raise Refusal(capital(f"{the(name)} is lent to Saruman. Recall him first."))
    borrowed = {"Nazgul"} if view.side == SARUMAN else set()
    foreign = any(
        view.side not in races.sides_with(scene.rules, r) for r in {*atom.races} - borrowed
    )
    if atom.whose == "enemy" or (foreign and view.blank):
        whom = capital(the(name)) if name else "That force"
        raise Refusal(f"{whom} is not yours to command: you are {side_name(view.side)}.")
