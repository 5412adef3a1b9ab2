"""Guarding, patrolling and shadowing, and keeping company with friends."""

from msgspec.structs import replace

from turnpost.games.refusal import Refusal
from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import SELF, Area, Pick
from turnpost.games.ring.orders.explain.nouns import hexes_text
from turnpost.games.ring.orders.mixed_forces import atoms, changed, union
from turnpost.games.ring.orders.refusal import Nonsense
from turnpost.games.ring.orders.sense import facing_enemies, owners, places, travel_first
from turnpost.games.ring.orders.sense.owners import Noun
from turnpost.games.ring.orders.sense.scene import Gait, Parts, Scene, rule
from turnpost.games.ring.prose import plural

_FARTHEST = 6  # that anyone sees


def how_long(scene: Scene, plan: tuple[m.Step, ...], has_branches: bool) -> tuple[m.Step, ...]:
    """A duty outlasts the turn, which the rest of an order that is not a standing one does not."""
    duty = next((step for step in plan if isinstance(step, m.Duty)), None)
    if duty and scene.says("this_turn") and not duty.until:
        ended = replace(duty, until=m.Compare("turn", ">", max(1, scene.view.turn)))
        return tuple(ended if step is duty else step for step in plan)
    if duty and has_branches:
        scene.warn(f'{type(duty).__name__} goes on next turn, but an "if" only after "Standing:".')
    return plan


@rule
def sentry(scene: Scene, parts: Parts) -> None:
    site, noun = parts.get("site"), parts.get("forces")
    if "it" in parts or "there" in parts:
        site = scene.goal or scene.there or scene.place
        if not site or site.around or ("it" in parts and (scene.item or scene.mentioned)):
            raise Nonsense("Name the hex or place to guard.")
    if site and not places.is_spot(scene, site):
        raise Nonsense('A guard holds one hex. Name it, or write "Patrol between" two places.')
    if scene.plan[-1:] == [m.Hold()]:  # "stay at Bree and guard it"
        scene.plan.pop()
    if site:
        travel_first.bring(scene, site)
    target = facing_enemies.quarry(scene, noun, "attack", from_afar=False) if noun else None
    scene.plan.append(m.Guard(target, site))


@rule
def patrol(scene: Scene, parts: Parts) -> None:
    """A path is walked to its end and back."""
    posts: list[Area] = parts.all("site")
    if path := tuple(places.checked(scene, hex) for hex in parts.get("PATH") or ()):
        posts = [Area((hex,)) for hex in (*path, *path[-2:0:-1])]
    owners.must_be_definite(Noun(joiner="or" * ("or" in parts.all("LAST"))))
    if all(places.same(scene, post, posts[0]) for post in posts):
        raise Refusal('A patrol goes between two places or more. For one, write "Guard".')
    scene.goal = None
    scene.plan.append(m.Patrol("march", tuple(map(m.To, posts)), parts.get("shunned")))


@rule
def shadow(scene: Scene, parts: Parts) -> None:
    """It starts no fight, so a character may shadow an army. An army sees no characters."""
    noun: Noun = parts.get("forces")
    gap = _gap(parts) or 1
    if noun.picks and all(pick.form == "armies" and pick.whose != "own" for pick in noun.picks):
        quarry = owners.veiled(scene, owners.whole(scene, noun, "enemy"), from_afar=True)
        unsaid = noun.picks == (Pick("any", "armies", area=quarry.area),) and quarry.area
        ours = unsaid and not scene.view.blank and scene.roster.select(replace(quarry, whose="own"))
        if quarry.whose == "own" or (ours and not scene.roster.select(quarry)):
            raise Nonsense('You can shadow only an enemy. For a friend, write "Follow".')
    else:
        quarry = facing_enemies.quarry(scene, noun, "shadow")
    _warn_if_blind(scene, quarry, gap)
    scene.goal = None
    scene.plan.append(m.Shadow(quarry, gap))


def _warn_if_blind(scene: Scene, quarry: Pick, gap: int) -> None:
    """A quarry gets a hex farther off each time that it moves."""
    ratings, table = scene.rules.characters, scene.rules.tables.spotting
    ours = [ratings[name] for name in scene.roster.names(scene.who) if name in ratings]
    races = {race for atom in atoms(quarry) if atom.form == "characters" for race in atom.races}
    for race in (race for race in table if race in races) if ours else ():
        sight = max(table["Wizard" if one.wizard else one.race][race] + one.sight for one in ours)
        if sight <= gap:
            reach = f"within {hexes_text(sight)}" if sight else "in its own hex"
            scene.warn(f"It sees {plural(race)} only {reach}, so it may soon lose them.")


def _gap(parts: Parts) -> int:
    gap: int | None = parts.get("NUMBER")
    if gap is not None and not 1 <= gap <= _FARTHEST:
        raise Refusal(f"Give a distance of 1 to {_FARTHEST} hexes.")
    return gap or int("at a distance" in parts)


@rule
def follow(scene: Scene, parts: Parts) -> None:
    """To follow a friend is to march to him. An enemy may be followed to fight or to watch."""
    noun, gap = parts.get("forces"), _gap(parts)
    pick = owners.whole(scene, noun, "near")
    if all(atom.whose == "enemy" for atom in atoms(pick)):
        doubt = 'To catch an enemy write "Pursue", and only to watch him, "Shadow".'
        if scene.whether(doubt, not gap):
            return facing_enemies.pursue(scene, Parts(parts.terms[:2]))
        return shadow(scene, parts)
    gait: Gait = "scout" if scene.gait == "scout" else "march"
    scene.charge(gait, parts.first.end - 1, parts.first.end)
    scene.gait, scene.goal = gait, Area(around=_one_friend(scene, pick, "follow"), radius=gap)
    return scene.plan.append(m.Move(gait, (m.To(scene.goal),)))


@rule
def escort(scene: Scene, parts: Parts) -> None:
    ward = _one_friend(scene, owners.whole(scene, parts.get("forces"), "own"), "escort")
    if owners.is_nazgul(scene, ward):
        scene.warn("An escort goes by land, even after a Nazgul that flies.")
    scene.goal = None
    scene.plan.append(m.Escort("march", (m.To(Area(around=ward)),), parts.get("shunned")))


def _one_friend(scene: Scene, pick: Pick, verb: str) -> Pick:
    if any(atom.whose != "own" or atom.prisoner or atom.itself for atom in atoms(pick)):
        raise Nonsense(f"Name another force of your own to {verb}.")
    if pick == scene.who or set(pick.names) & set(scene.who.names if scene.who else ()):
        raise Nonsense(f"That is the force addressed. Name another to {verb}.")
    if len({one.hex for one in scene.roster.select(pick)}) > 1 and not scene.view.blank:
        scene.warn("Those are in more than one hex, so it keeps to the nearest.")
    return pick


@rule
def meet(scene: Scene, parts: Parts) -> None:
    """ "Meet Frodo at Bree" does not say whether Frodo is sent too."""
    if site := parts.get("site"):
        return _gather(scene, site)
    other = owners.friend(scene, parts.last, "meet")
    site, friend = other.area, changed(other, area=None)
    doubt = 'Name all who are to meet, and where: "Aragorn, Frodo: Meet at Bree".'
    if not site or not scene.who or scene.plan or scene.conditioned:
        raise Nonsense(doubt)
    if scene.whether(doubt, True):
        scene.who = union([scene.who, friend])
        return _gather(scene, site)
    travel_first.bring(scene, site)
    return scene.plan.append(m.Hold(until=m.Present(friend, SELF)))


@rule
def muster(scene: Scene, parts: Parts) -> None:
    _gather(scene, parts.get("site"))


@rule
def merge(scene: Scene, parts: Parts) -> None:
    """Armies that are sent somewhere to merge wait there for one another."""
    who = scene.who
    if not who or not owners.addresses_armies(scene) or len(who.names) == 1 or who.led_by:
        raise Nonsense(
            'Name the armies, as in "F1: Join F2" or "F1, F2: Meet at Edoras and merge".'
        )
    if scene.plan and isinstance(scene.plan[-1], m.Move):
        _gather(scene, None)
    elif len({army.hex for army in scene.roster.select(who)}) > 1 and not scene.plan:
        scene.warn('Only those in one hex can merge. To bring them together, write "Meet at".')
    scene.plan.append(m.Join(changed(who, area=None) if scene.plan else who))


def _gather(scene: Scene, site: Area | None) -> None:
    who = scene.who
    if who and len(who.names) == 1 and who == replace(Pick(names=who.names), area=who.area):
        raise Nonsense('Name all who are to meet, as in "M1, M3: Meet at Osgiliath".')
    if not (spot := site or scene.goal) or not places.is_spot(scene, spot):
        raise Nonsense('Name one hex or place to meet in, as in "Meet at Osgiliath".')
    if not (scene.goal and places.same(scene, scene.goal, spot)):
        if owners.is_nazgul(scene, who) and not scene.gait:
            scene.doubt('A Nazgul can fly or go by land. Write "Fly" or "March" there.')
        gait: Gait = "scout" if scene.gait == "scout" else "march"
        scene.charges.append(gait)
        scene.gait, scene.goal = gait, spot
        scene.plan.append(m.Move(gait, (m.To(spot),)))
    scene.plan.append(m.Meet())
