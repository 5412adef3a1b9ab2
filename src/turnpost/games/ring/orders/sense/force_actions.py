"""What forces do with the Ring and other items, with prisoners, and with one another."""

from typing import NamedTuple

from turnpost.games.refusal import Refusal
from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import RING, SELF, Area, Pick
from turnpost.games.ring.orders.mixed_forces import atoms, changed
from turnpost.games.ring.orders.refusal import Nonsense
from turnpost.games.ring.orders.sense import owners, places, travel_first
from turnpost.games.ring.orders.sense.owners import Noun
from turnpost.games.ring.orders.sense.scene import Parts, Scene, rule
from turnpost.games.ring.rules import CRACK, FELLOWSHIP

_PRISONERS = Pick(prisoner=True)


class Things(NamedTuple):
    names: tuple[str, ...]
    either: bool


@rule
def thing(scene: Scene, parts: Parts) -> str:
    if not (item := parts.get("ITEM") or scene.item):
        raise Nonsense('Name the item or card: "it" could be anything.')
    scene.item = item
    return str(item)


@rule
def things(scene: Scene, parts: Parts) -> Things:
    return Things(tuple(dict.fromkeys(parts.all("thing"))), "or" in parts.all("LAST"))


def _items(parts: Parts) -> tuple[str, ...]:
    found: Things = parts.get("things")
    owners.must_be_definite(Noun(joiner="or" * found.either))
    return found.names


def must_be_the_ring(parts: Parts, doing: str) -> None:
    if (item := parts.get("thing")) != RING:
        raise Nonsense(f"Only the Ring can be {doing}. The {item} works for whoever carries it.")


@rule
def wear(scene: Scene, parts: Parts) -> None:
    must_be_the_ring(parts, "put on")
    scene.plan.append(m.Wear())


@rule
def unwear(scene: Scene, parts: Parts) -> None:
    must_be_the_ring(parts, "taken off")
    scene.plan.append(m.Unwear())


@rule
def destroy(scene: Scene, parts: Parts) -> None:
    must_be_the_ring(parts, "destroyed")
    if parts.get("site") not in (None, Area((CRACK,))):
        raise Refusal(f'The Ring can be destroyed only at the {CRACK}. Elsewhere, "Drop the Ring".')
    if scene.view.side != FELLOWSHIP:
        scene.warn("Whoever destroys the Ring, it is the Fellowship that wins.")
    scene.plan.append(m.Destroy())


@rule
def seize(scene: Scene, parts: Parts) -> None:
    """Only those who covet the Ring take it by force. The rest pick it up."""
    item = parts.get("thing")
    _must_have(scene, parts, (item,))
    scene.plan.append(m.Seize() if item == RING and _covets(scene) else m.Take((item,)))


@rule
def take(scene: Scene, parts: Parts) -> None:
    step: m.Step = m.Take(_items(parts))
    _must_have(scene, parts, _items(parts))
    if step == m.Take((RING,)) and _covets(scene) and not ("up" in parts or "take up" in parts):
        step = m.Seize() if scene.whether('Write "Seize" or "Pick up".', True) else step
    scene.plan.append(step)


def _must_have(scene: Scene, parts: Parts, items: tuple[str, ...]) -> None:
    """It is taken from whoever has it, so "from Frodo" may only say what is so."""
    names = owners.whole(scene, parts.last, "near").names if "force" in parts else ()
    for one in filter(None, map(scene.roster.characters.get, names)):
        if not (scene.view.blank or scene.has("IF") or set(items) <= set(one.items)):
            raise Refusal(f"{one.name} does not have that.")


def _covets(scene: Scene) -> bool:
    ratings, names = scene.rules.characters, scene.who.names if scene.who else ()
    return any(name in ratings and ratings[name].covets for name in names)


@rule
def drop(scene: Scene, parts: Parts) -> None:
    cards, items = _cards_and_items(scene, _items(parts))
    scene.plan += [m.Discard(cards)] * bool(cards) + [m.Drop(items)] * bool(items)


@rule
def give(scene: Scene, parts: Parts) -> None:
    items, to = _items(parts), owners.friend(scene, parts.get("force"), "give it to")
    name = "".join(to.names)
    if to != Pick(names=(name,)) or name not in scene.rules.characters:
        raise Nonsense("An item is given to one character, by name.")
    cards, items = _cards_and_items(scene, items)
    scene.plan += [m.Play((number,), to) for number in cards]
    scene.plan += [m.Give(items, name)] * bool(items)


def _cards_and_items(
    scene: Scene, names: tuple[str, ...]
) -> tuple[tuple[int, ...], tuple[str, ...]]:
    """An item's name means its card, if the side has that in hand and nobody carries one."""
    view, cards, items = scene.view, list[int](), list[str]()
    for name in names:
        hand = [card.number for card in view.cards if card.name == name and not view.blank]
        is_card = bool(hand) and not any(name in one.items for one in view.characters)
        if hand and not (is_card or scene.who):
            doubt = f"Do you mean the card in your hand? If not, begin with who has the {name}."
            is_card = scene.whether(doubt, True)
        elif is_card and (scene.who or scene.has("IF", "standing") or scene.says("standing")):
            # It may be meant for when the card has been played.
            doubt = f"Nobody has the {name} yet: it is a card in your hand."
            is_card = scene.whether(doubt, True)
        if is_card:
            cards.append(hand[0])
        else:
            items.append(name)
    return tuple(cards), tuple(items)


@rule
def hand_over(scene: Scene, parts: Parts) -> None:
    only = _some_held(scene, parts.get("roll"))
    scene.plan.append(m.HandOver(owners.friend(scene, parts.last, "hand them to"), only))


@rule
def release(scene: Scene, parts: Parts) -> None:
    scene.plan.append(m.Release(_some_held(scene, parts.last)))


@rule
def frisk(scene: Scene, parts: Parts) -> None:
    noun: Noun = parts.get("forces")
    if not ("ITEM" in parts or noun.pronoun or noun.picks[0].prisoner):
        raise Nonsense('Search a region, as in "Search Ithilien", or write "Search the prisoners".')
    _all_held(scene, noun)
    scene.plan.append(m.Frisk())


@rule
def identify(scene: Scene, parts: Parts) -> None:
    _all_held(scene, parts.last)
    scene.warn("A hobbit can be identified only by Saruman, or at Barad-Dur.")
    scene.plan.append(m.Identify())


def _all_held(scene: Scene, noun: Noun) -> None:
    held = prisoners(scene, noun)
    if held.area or held.names:
        scene.doubt("This is done to all the prisoners in the force's hex.")


def _some_held(scene: Scene, noun: Noun) -> Pick | None:
    """Which of a guard's prisoners are meant, if not all."""
    owners.must_be_definite(noun._replace(joiner=""))
    meant = changed(prisoners(scene, noun), beside=None, area=None)
    if meant.others or meant.but:
        raise Refusal('Give the prisoners by name or by race, or write "the prisoners".')
    if set(meant.names) - {prisoner.name for prisoner in scene.view.prisoners}:
        scene.warn("A prisoner answers to his name only once he is identified.")
    return None if meant == _PRISONERS else meant


def prisoners(scene: Scene, noun: Noun) -> Pick:
    """Enemies whom an order speaks of as being in its hands."""
    if noun.pronoun == "it":
        raise Nonsense('Name the item or card: "it" could be anything.')
    pick = owners.whole(scene, noun, "enemy")
    if any(atom.form == "armies" or (atom.whose == "own") > atom.prisoner for atom in atoms(pick)):
        raise Nonsense("That is no prisoner of yours.")
    return _PRISONERS if noun.pronoun else changed(pick, whose="own", form="any", prisoner=True)


@rule
def escape(scene: Scene, parts: Parts) -> None:
    scene.plan.append(m.Escape())


@rule
def join(scene: Scene, parts: Parts) -> None:
    """Forces must be in one hex to join, and an army that joins a leader joins his army."""
    if parts.last.pronoun == "self" and scene.who and owners.addresses_armies(scene):
        return scene.plan.append(scene.guess("Name the army to join.", m.Join(scene.who)))
    other, roster = owners.friend(scene, parts.last, "join"), scene.roster
    if owners.addresses_armies(scene) and owners.form_of(scene, other) == "characters":
        if len(other.names) != 1:
            raise Nonsense('An army joins an army. Write it like "F1: Join F2".')
        other = Pick(form="armies", led_by=other.names[0])
    here, there = ({force.hex for force in roster.select(one)} for one in (scene.who, other))
    moved = scene.gait or scene.plan or scene.conditioned or scene.has("IF", "standing")
    if here and there and here.isdisjoint(there) and not (moved or scene.view.blank):
        goal = m.To(Area(around=other))
        go = m.Fly(goal) if owners.is_nazgul(scene, scene.who) else m.Move("march", (goal,))
        doubt = "They are in different hexes, and Join moves nobody."
        scene.plan.append(scene.guess(doubt, go, m.Hold(until=m.Present(other, SELF))))
    return scene.plan.append(m.Join(other))


@rule
def lead(scene: Scene, parts: Parts) -> None:
    ours = (pick for pick in scene.mentioned if pick.whose == "own")
    armies = [pick for pick in ours if owners.form_of(scene, pick) == "armies"]
    sure = parts.last.pronoun == "it" and len(armies) == 1
    army = armies[0] if sure else owners.friend(scene, parts.last, "lead")
    army = changed(army, form="armies") if not army.names and army.form == "any" else army
    leader = scene.who and owners.form_of(scene, scene.who) == "characters"
    if not leader or owners.form_of(scene, army) != "armies":
        raise Nonsense("It is a character that leads, and an army that is led.")
    scene.plan.append(m.Lead(army))


@rule
def separate(scene: Scene, parts: Parts) -> None:
    scene.plan.append(m.Separate())


@rule
def garrison(scene: Scene, parts: Parts) -> None:
    if not scene.who or owners.form_of(scene, scene.who) == "characters":
        raise Nonsense('Only an army is split by strength, as in "F1: Leave 10 points behind".')
    step, site = m.Garrison(parts.get("part")), parts.get("site")
    if site and scene.plan and not (scene.goal and places.same(scene, site, scene.goal)):
        scene.doubt('Put "Leave" before the march.')
        return scene.plan.insert(0, step)
    if site:
        travel_first.take(scene, site)
    doubt = 'Put "Leave" before the march, or "then" before "leave".'
    unsaid = scene.plan and not (site or any(term[:2] == ("THEN", "then") for term in scene.terms))
    return scene.plan.insert(0 if unsaid and scene.whether(doubt, True) else len(scene.plan), step)
