"""Steps in English that the grammar reads back as the same."""

from msgspec.structs import replace

from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import RING, SELF, Step
from turnpost.games.ring.orders.explain.conditions import condition_text
from turnpost.games.ring.orders.explain.nouns import (
    area_text,
    cards_text,
    hexes_text,
    is_road,
    item_text,
    part_text,
    pick_text,
    place_name,
    where_text,
)
from turnpost.games.ring.prose import rumor, side_name, the
from turnpost.games.ring.rules import Rules
from turnpost.text import listed

_PLAIN: dict[Step, str] = {
    m.Wear(): "Put on the Ring",
    m.Unwear(): "Take off the Ring",
    m.Destroy(): "Destroy the Ring at the Crack of Doom",
    m.Seize(): "Seize the Ring",
    m.Release(): "Release the prisoners",
    m.Frisk(): "Search the prisoners for the Ring",
    m.Identify(): "Identify the prisoners",
    m.Escape(): "Escape",
    m.Separate(): "Separate",
    m.Never("attack"): "Do not attack",
    m.Never("wear"): "Do not put on the Ring",
    m.Never("give"): "Do not give up the Ring",
    m.Never("flee"): "Do not flee",
    m.Interrupt(): "Interrupt",
}
_TOPICS = {
    "searches": "my search results",
    "sightings": "my sightings",
    "cards": "my cards",
    "ring": "where the Ring is",
    "forces": "my forces",
}


def step_text(rules: Rules, step: Step) -> str:
    if isinstance(step, m.Movement):
        return _movement(rules, step)
    if step in _PLAIN:
        return _PLAIN[step]
    return _act(rules, step) if isinstance(step, m.Act) else _deed(rules, step)


def of_itself(rules: Rules, step: Step, who: m.Pick | None, before: Step | None) -> str:
    """The short form of a step that would otherwise name the force addressed again."""
    match step:
        case m.FightOrder(first, last, line) if who:
            if line and who == m.Pick(names=line):
                return "Fight in that order"
            if (first, last) in ((who, None), (None, who)):
                return f"Fight {'first' if first else 'last'}"
        case m.Join(other) if who and not isinstance(before, m.Move):
            labels = who.names[1:] and rules.characters.keys().isdisjoint(who.names)
            several = labels or (who.form == "armies" and not (who.names or who.led_by))
            if several and not who.others and other == (replace(who, area=None) if before else who):
                return "Merge"
    return ""


def _movement(rules: Rules, step: m.Movement) -> str:
    match step:
        case m.Guard(target, area):
            text = f"Guard {area_text(rules, area) if area else 'this hex'}"
            text += f" against {pick_text(rules, target, 'or')}" if target else ""
        case m.Patrol(_, legs, avoid):
            posts = (area_text(rules, leg.area) for leg in legs if isinstance(leg, m.To))
            text = f"Patrol between {listed(posts)}{_avoiding(rules, avoid)}"
        case m.Escort(_, (m.To(m.Area(around=m.Pick() as friend)),), avoid):
            text = f"Escort {pick_text(rules, friend)}{_avoiding(rules, avoid)}"
        case m.Shadow(quarry, gap):
            text = f"Shadow {pick_text(rules, quarry, 'or')} at a distance of {hexes_text(gap)}"
        case m.Meet():
            text = "Wait for one another"
        case m.Move(mode, legs, avoid):
            text = f"{mode.title()} {', then '.join(_leg(rules, leg) for leg in legs)}"
            if not legs:
                text = "Flee" if mode == "flee" else f"Enter {mode.title()} mode"
            text += _avoiding(rules, avoid)
        case m.Hold(points):
            text = f"Hold for {points} movement point{'s' * (points > 1)}" if points else "Hold"
        case m.Pursue(quarry) | m.Ambush(quarry):
            return f"{type(step).__name__} {pick_text(rules, quarry, 'or')}"
        case m.Fly(goal):
            return f"Fly {_leg(rules, goal)}"
        case m.Attack(target, area):
            if target:
                return f"Attack {pick_text(rules, target, 'or')}"
            return f"Attack {_shunned(rules, area)}" if area else "Attack"
    return text + (f" until {condition_text(rules, step.until)}" if step.until else "")


def _avoiding(rules: Rules, area: m.Area | None) -> str:
    return f", avoiding {_shunned(rules, area)}" if area else ""


def _shunned(rules: Rules, area: m.Area) -> str:
    foes = area.around
    if (
        foes
        and foes.races
        and area == m.Area(around=m.Pick("enemy", foes.form, races=foes.races))
        and foes.form != "armies"
    ):
        return pick_text(rules, foes, "or")
    return where_text(rules, area) if area.around or area.radius else area_text(rules, area)


def _leg(rules: Rules, leg: m.Leg) -> str:
    match leg:
        case m.To(area) if area.names[1:] and not area.radius:
            return f"to the nearest of {area_text(rules, area)}"
        case m.To(area):
            return f"to {where_text(rules, area) if area.radius else area_text(rules, area)}"
        case m.Toward(area, hexes):
            return f"{hexes_text(hexes)} toward {area_text(rules, area)}"
        case m.Path(hexes):
            return "-".join(hexes)
        case m.Heading(direction, hexes):
            return f"{hexes_text(hexes)} {direction}" if hexes else direction
        case m.Along(river, way, to):
            text = f"along {place_name(rules, river)}" + (
                f" to {area_text(rules, to)}" if to else ""
            )
            return text if way == "downstream" and is_road(rules, river) else f"{way} {text}"
        case m.Away(area):
            return f"away from {area_text(rules, area) if area else 'any enemy'}"
    return "there" if leg == m.There() else "back"


def _deed(rules: Rules, step: Step) -> str:
    match step:
        case m.Drop(items):
            return f"Drop {listed(map(item_text, items))}"
        case m.Take(items):
            return f"Take up {listed(map(item_text, items))}"
        case m.Give(items, to):
            return f"Give {listed(map(item_text, items))} to {the(to)}"
        case m.HandOver(to, only):
            held = pick_text(rules, only or m.Pick(prisoner=True))
            return f"Hand {held} over to {pick_text(rules, to)}"
        case m.Release(only) if only:
            return f"Release {pick_text(rules, only)}"
        case m.Join(other) | m.Lead(other):
            return f"{type(step).__name__} {pick_text(rules, other)}"
        case m.Avoid(area):
            verb = "Avoid" if area.around or area.radius else "Keep out of"
            return f"{verb} {_shunned(rules, area)}"
        case m.Confine(area):
            if area.radius:
                return f"Keep {where_text(rules, area)}"
            return f"Do not leave {area_text(rules, area)}"
        case m.Garrison(part):
            return f"Leave {part_text(part)} behind"
        case m.Spare(quarry):
            return f"Do not attack {pick_text(rules, quarry, 'or')}"
        case m.Capture(quarry):
            return f"Take {pick_text(rules, quarry, 'or')} alive"
    assert isinstance(step, m.FightOrder)
    if step.line:
        return f"{listed(map(the, step.line))} will fight in that order"
    first, last = (pick_text(rules, pick) if pick else "" for pick in (step.first, step.last))
    place = f"before {last}" if first and last else "first" if first else "last"
    return f"{first or last} will fight {place}"


def _act(rules: Rules, step: m.Act) -> str:
    match step:
        case m.Play(cards, on, at):
            text = f"Play {cards_text(rules, cards)}" + (
                f" on {pick_text(rules, on)}" if on else ""
            )
            return text + (f" {where_text(rules, at)}" if at else "")
        case m.Discard(cards):
            return f"Discard {_cards(rules, cards)}"
        case m.Search(regions):
            return f"Search {listed(map(the, regions)) or 'all regions on the search card'}"
        case m.GiveCards(cards, to):
            return f"Give {_cards(rules, cards)} to {side_name(to)}"
        case m.Cede(forces, to):
            return f"Give {pick_text(rules, forces)} to {side_name(to)}"
        case m.Lend(nazgul):
            return f"Lend {pick_text(rules, nazgul).replace('any of', 'all')} to Saruman"
        case m.Recall(names):
            return f"Recall {listed(map(the, names)) or 'all Nazgul'} from Saruman"
        case m.Reveal():
            return f"Reveal to {side_name(step.to)} {_secret(rules, step)}"
        case m.Cancel(labels, forces, kind, about):
            kinds = {"standing": "standing orders", "interrupt": "interrupts"}
            what = listed(labels) or f"all {kinds.get(kind, 'standing orders and interrupts')}"
            topics = (
                item_text(n) if n in (RING, *rules.items) else place_name(rules, n) for n in about
            )
            what += f" about {listed(topics, 'or')}" if about else ""
            return f"Cancel {what}" + (f" for {pick_text(rules, forces)}" if forces else "")
    assert isinstance(step, m.Rumor)
    return f"Rumor: {rumor(step).removesuffix('.')}"


def _cards(rules: Rules, cards: tuple[int, ...]) -> str:
    return listed(cards_text(rules, (number,)) for number in cards)


def _secret(rules: Rules, step: m.Reveal) -> str:
    if step.claim:
        return f"that {condition_text(rules, step.claim)}"
    if step.cards:
        return _cards(rules, step.cards)
    if not step.forces or step.forces == SELF:
        return _TOPICS[step.subject]
    whose = pick_text(rules, step.forces).replace("any of", "all")
    if step.subject == "sightings":
        return f"my sightings of {whose}"
    return f"the location {'and strength ' * step.strength}of {whose}"
