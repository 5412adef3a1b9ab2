"""Whom an order addresses, wherever in the sentence it says so."""

from collections.abc import Iterator

from msgspec.structs import replace

from turnpost.games.ring.meaning import SELF, Area, Pick
from turnpost.games.ring.orders import races
from turnpost.games.ring.orders.refusal import Refusal, SeveralForces
from turnpost.games.ring.orders.sense.nouns import kinds, picks, places, pronouns
from turnpost.games.ring.orders.sense.scene import Scene
from turnpost.games.ring.orders.syntax.tree import Tree
from turnpost.games.ring.orders.unions import atoms, is_named, union
from turnpost.games.ring.prose import side_name, the
from turnpost.games.ring.rules import FELLOWSHIP
from turnpost.text import capital

_MOVES = ("move", "fly", "pursue", "ambush", "attack", "blockade", "hold", "convey")
_VAGUE = (
    "one",
    "some",
    "someone",
    "somebody",
    "nearest",
    "closest",
    "rest",
    "remainder",
    "others",
    "other",
)


def designate(scene: Scene, order: Tree) -> None:
    phrase = _parent(scene, order) or next(_addresses(scene, order), None) or _implied(scene, order)
    if phrase is None:
        _the_fellowship(scene, order)
        return
    first = next(scene.find(order, "step"), None)
    if first and phrase.name == "address" and phrase.start >= first.end and not scene.splits:
        raise SeveralForces(f'Begin with "{scene.typed(phrase)}", or give it a line of its own.')
    scene.designation = phrase
    if any(phrase.find('"there')):  # "if Edoras is attacked, the army there flees"
        named = [leaf.value for leaf in scene.find(order, "PLACE") if leaf.end <= phrase.start]
        scene.place = Area((named[0],)) if len(named) == 1 else None
    who = _addressed(scene, phrase)
    if any(atom.itself for atom in atoms(who)):
        raise Refusal(f'"{scene.typed(phrase)}" has nothing to stand for here. Name the force.')
    if phrase.name != "forces":
        if not order.get("relative"):
            _must_be_definite(scene, phrase)
        scene.charge("designation", phrase)
    scene.who, scene.place, scene.friend = who, who.area, None
    scene.who_pronouns = pronouns.pronouns_for(phrase.get("forces") or phrase, who)


def _the_fellowship(scene: Scene, order: Tree) -> None:
    """ "The Fellowship scouts to Moria" is the Ringbearer's party, and not the whole side."""
    address, ring = next(scene.find(order, "address"), None), scene.view.ring
    if not address or scene.view.side != FELLOWSHIP or not any(address.find("SIDE")):
        return
    if scene.article(address) == "the" and any(scene.find(order, "move", "hold", "convey")):
        scene.who = kinds.retinue(scene, (ring and ring.bearer) or "Frodo", "party", "own")
        scene.designation, scene.who_pronouns = address, frozenset(["it", "they"])
        scene.charge("designation", address)


def enlist(scene: Scene, others: Pick) -> None:
    """Friends who are taken along: "March to Edoras with Pippin"."""
    for atom in atoms(others):
        _must_be_ours(scene, atom, "That")
    if scene.conditioned or not scene.who:
        raise Refusal("Name all who are to go at the start of the order.")
    if others != SELF:
        scene.who = union([scene.who, others])


def is_class(scene: Scene, order: Tree) -> bool:
    """ "All Orcs" and "any Nazgul" are classes. "The hobbits" are these forces, this turn."""
    phrase, who = scene.designation, scene.who
    if not phrase or not who or phrase.name != "address" or is_named(who):
        return False
    if any(scene.find(order, "merge")) or who.led_by or (who.beside and not who.races):
        return False
    quantities = {leaf.value for leaf in phrase.find("QUANTITY")}
    return (
        order.get("relative") is not None
        or any(phrase.find('"anyone'))
        or bool({"all", "any"} & quantities)
    )


def same_subject(scene: Scene, address: Tree) -> None:
    """A later step may name the force again, or call it "he"."""
    if scene.designation and address.start == scene.designation.start:
        return
    if scene.leader and [leaf.value for leaf in address.leaves()] == [scene.leader]:
        return
    if _is_pronoun(address):
        pronoun = next(address.find("PRONOUN")).value
        doubt = scene.friend and scene.conditioned and pronoun in scene.friend.pronouns
        if not (scene.who and doubt):
            return
    elif not _is_force(scene, address):
        return
    if _addressed(scene, address) not in (scene.who, SELF):
        raise SeveralForces(
            f'An order is for one force. Give "{scene.typed(address)}" an order on its own line.'
        )


def _addresses(scene: Scene, order: Tree) -> Iterator[Tree]:
    found = order.all("address", "station")
    for step in scene.find(order, "step"):
        found += step.all("address")
        for action in step.children:
            found += spoken_of(scene, action)
        for action in step.all("convey"):
            found += [address for address in action.all("address") if not is_load(scene, address)]
        for action in step.all("appoint"):
            found += [
                name._replace(name="address", children=(name,)) for name in action.all("NAME")
            ]
    return (address for address in found if _is_force(scene, address))


def _parent(scene: Scene, order: Tree) -> Tree | None:
    """In "Lugdush takes 10 points from Ugluk's army", the order is for the part that he leads."""
    found = list(_addresses(scene, order))
    detach = next(scene.find(order, "detach"), None)
    if not detach or not (armies := spoken_of(scene, detach)) or found[0].end > detach.start:
        return None
    leaves = list(found[0].leaves())
    if [leaf.name for leaf in leaves] != ["NAME"] or scene.words[detach.start].text[:4] != "take":
        return None
    scene.leader = leaves[0].value
    return armies[0]


def _implied(scene: Scene, order: Tree) -> Tree | None:
    """ "If a Nazgul spots Hobbits, he pursues them"."""
    steps = list(scene.find(order, "step"))
    subjects = [a for step in steps for a in step.all("address") if _is_pronoun(a)]
    called = any(leaf.value != "we" for a in subjects for leaf in a.leaves())
    if not (called or any(scene.find(order, '"he')) or any(step.get(*_MOVES) for step in steps)):
        return None
    first = next(scene.find(order, "statement"), None)
    subject = first.get("forces") if first and not first.get("sighted") else None
    if not first or not subject or any(subject.find("PRONOUN")):
        return None
    spots = any(verb.value == "spot" for verb in first.find("DO", "DOES"))
    suffers = any(verb.value in ("attack", "wound") for verb in first.find("DONE"))
    suffers = suffers or any(status.value == "attacked" for status in first.find("STATUS"))
    found = picks.each(scene, subject, "own" if spots else "victim" if suffers else "actor")
    ours = union(found).whose == "own"
    return subject if ours else None


def _addressed(scene: Scene, phrase: Tree) -> Pick:
    if station := phrase if phrase.name == "station" else phrase.get("station"):
        return _stationed(scene, station)
    forces = phrase.get("forces") or phrase
    if forces.name == "address":
        pick = kinds.named(scene, phrase.values("NAME"), "own")
    else:
        pick = picks.forces(scene, forces, "own")
    for atom in atoms(pick):
        _must_be_ours(scene, atom, f'"{scene.typed(forces)}"')
    general = any(forces.find("QUANTITY", "FORM"))
    return union(atom if general else _as_army(scene, atom) for atom in atoms(pick))


def _stationed(scene: Scene, station: Tree) -> Pick:
    """A bare hex or place is the army there, or if there is none, the characters."""
    area = places.area(scene, station)
    inside = scene.rules.board.area(area.names[0])
    manned = scene.view.blank or any(army.hex in inside for army in scene.view.armies)
    if not places.is_spot(scene, area):
        raise Refusal(f'Say who in {area.names[0]}, as in "All armies in {area.names[0]}".')
    return Pick(form="armies" if manned else "characters", area=area)


def _as_army(scene: Scene, atom: Pick) -> Pick:
    """ "Orcs at 2729" is an army, and "all Orcs" is every force of Orcs."""
    spot = atom.area and places.is_spot(scene, atom.area)
    return replace(atom, form="armies") if atom.form == "any" and atom.races and spot else atom


def _is_pronoun(address: Tree) -> bool:
    return [leaf.name for leaf in address.leaves()] == ["PRONOUN"]


def _is_force(scene: Scene, address: Tree) -> bool:
    """Not "he", nor the side itself, nor only "10 strength points", nor what a garrison leaves."""
    if "garrison" in scene.outline and scene.typed(address).lower() in ("rest", "remainder"):
        return False
    leaves = [(leaf.name, leaf.value) for leaf in address.leaves()]
    only_part = [child.name for child in address.children] == ["part"]
    return not (_is_pronoun(address) or only_part or leaves == [("SIDE", scene.view.side)])


def is_load(scene: Scene, address: Tree) -> bool:
    """ "March the prisoners to Isengard" is said to their guard."""
    strangers = [
        scene.view.side not in races.sides_with(scene.rules, leaf.value.name)
        for leaf in address.find("RACE")
        if leaf.value.name != "Nazgul"
    ]
    return any(address.find('"prisoners')) or any(strangers)


def spoken_of(scene: Scene, action: Tree) -> list[Tree]:
    """The force that is named inside a step, as in "Send Gandalf to Edoras"."""
    if action.name == "detach":
        return [node._replace(name="address", children=(node,)) for node in action.all("forces")]
    if action.name == "give" and not action.one("receiver").get("SIDE"):
        return [address for address in action.all("address") if address.get("part")]
    found = action.all("address") if action.name in ("dispatch", "keep", "merge", "never") else []
    return [a for a in found if not (action.name == "dispatch" and scene.who and is_load(scene, a))]


def _must_be_ours(scene: Scene, atom: Pick, typed: str) -> None:
    view = scene.view
    if atom.prisoner:
        raise Refusal("Prisoners take no orders from you. They go where their guard goes.")
    name = atom.led_by or next(iter((atom.beside or atom).names), "")
    if atom.whose == "enemy" and name in view.dead:
        raise Refusal(capital(f"{the(name)} is dead."))
    if atom.whose == "enemy" and name in view.lent:
        raise Refusal(capital(f"{the(name)} is lent to Saruman. Recall him first."))
    borrowed = {"Nazgul"} if view.side == "saruman" else set()
    foreign = any(
        view.side not in races.sides_with(scene.rules, r) for r in set(atom.races) - borrowed
    )
    if atom.whose == "enemy" or (foreign and view.blank):
        whom = capital(the(name)) if name else typed
        raise Refusal(f"{whom} is not yours to command: you are {side_name(view.side)}.")


def _must_be_definite(scene: Scene, phrase: Tree) -> None:
    forces = phrase.get("forces")
    for n, force in enumerate(forces.all("force") if forces else ()):
        if n and picks.is_his(scene, force):
            continue
        if force.get("NAME", "nazgul", "LABEL", "called", "laden") or force.word("ringbearer"):
            continue
        words = [word.text for word in scene.words[force.start : force.end]]
        vague = scene.article(force) in ("a", "an") or any(word in _VAGUE for word in words)
        some = force.get("count") and scene.article(force) != "the"
        counted = some or force.value_of("QUANTITY") == "no" or force.word("nobody")
        lone = force.value_of("FORM") in ("army", "character", "party", "force")
        placed = force.get("where", "near", "with", "aside", "HEX", "PLACE", "RACE", "QUANTITY")
        race = force.value_of("RACE")
        singular = race and not race.plural and len(force.children) == 1
        if singular and (race.name != "Nazgul" or (scene.flies and scene.article(force) != "the")):
            vague = True
        if vague or counted or (lone and not placed):
            raise Refusal(
                f'"{scene.typed(force)}" does not say which. Give a name or a place, or say "All".'
            )
