"""Whether a condition is true, as far as its side can know (10.0)."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from turnpost.games.ring import meaning as m
from turnpost.games.ring.figures import Figure
from turnpost.games.ring.hexes import Hex, distance
from turnpost.games.ring.rules import DARK, FELLOWSHIP, SAURON
from turnpost.games.ring.state import Character, Fact, Unit, captive
from turnpost.games.ring.turn.knowledge import measures
from turnpost.games.ring.turn.knowledge.side_knowledge import Knower

NEAR = 2  # hexes from an event that are its scene
OF_FIGHTING = ("attack", "combat", "duel", "battle", "wound", "kill", "capture", "retreat", "win")


class Verdict(NamedTuple):
    true: bool | None  # None where the side cannot know: then neither it nor its negation holds
    there: tuple[str, ...] = ()  # the hexes, or failing them the regions, where it is true


def judge(knower: Knower, condition: m.Condition) -> Verdict:
    match condition:
        case m.AllOf(parts):
            return _joined([judge(knower, part) for part in parts], decisive=False)
        case m.AnyOf(parts):
            return _joined([judge(knower, part) for part in parts], decisive=True)
        case m.Not(part):
            true = judge(knower, part).true
            return Verdict(None if true is None else not true)
        case m.Spotted():
            return _spotted(knower, condition)
        case m.Present(what, beside):
            shared = {figure.hex for figure in _placed(knower, beside)}
            return _where(f.hex for f in _placed(knower, what) if f.hex in shared)
        case m.At():
            return _at(knower, condition)
        case m.Happens():
            return _happens(knower, condition)
        case m.Is():
            return _is(knower, condition)
        case m.RingLies(beside):
            eyes = knower.companions(_free(knower, beside))
            hexes = {one.hex for one in eyes if isinstance(one, Character)}
            return _where(h for h in hexes if m.RING in knower.turn.state.lying.get(h, ()))
        case m.Carries(who, item):
            return _carries(knower, who, item)
        case m.Compare(measure, who=who):
            readings = measures.read(knower, measure, who)
            met = [hex for hex, reading in readings if condition.is_met_by(reading)]
            return _where(met, otherwise=False if readings else None)
        case _:
            return Verdict(_of_the_side(knower, condition))


def _of_the_side(
    knower: Knower, condition: m.Holds | m.Mobilized | m.HasCard | m.CardPlayed | m.Searchable
) -> bool | None:
    turn, side = knower.turn, knower.side
    match condition:
        case m.Holds(place):
            return place in turn.state.citadels and turn.state.citadels[place].holder == side
        case m.Mobilized(nation):
            if side != FELLOWSHIP:
                return _seen_mobilized(knower, nation)
            return nation in turn.state.mobilized
        case m.HasCard(cards):
            return not set(cards).isdisjoint(turn.state.sides[side].hand)
        case m.CardPlayed(cards):
            return not turn.effects.played[side].isdisjoint(cards)
        case m.Searchable(region):
            card = turn.rules.deck.searches[turn.state.search]
            return region in card.regions if side in DARK else None


def _seen_mobilized(knower: Knower, nation: str) -> bool | None:
    """A dark side can tell that a nation has mobilized only by seeing its troops abroad."""
    rules = knower.turn.rules
    troops = tuple(name for name, people in rules.peoples.items() if people.nation == nation)
    seen = knower.figures(m.Pick("enemy", "armies", races=troops))
    return any(army.hex not in rules.board.area(nation) for army in seen) or None


def _where(places: Iterable[str], otherwise: bool | None = False) -> Verdict:
    """True in these places, if there are any. An empty place is one that the side does not know."""
    found = set(places)
    return Verdict(True, tuple(sorted(found - {""}))) if found else Verdict(otherwise)


def _joined(verdicts: list[Verdict], decisive: bool) -> Verdict:
    truths = [verdict.true for verdict in verdicts]
    true = decisive if decisive in truths else None if None in truths else not decisive
    there = {place for verdict in verdicts if verdict.true for place in verdict.there}
    return Verdict(true, tuple(sorted(there)))


def _placed(knower: Knower, pick: m.Pick) -> list[Figure]:
    """The figures whose whereabouts the side knows, which leaves out its own captives."""
    captives = {name for name, one in knower.turn.state.characters.items() if one.guard}
    return [one for one in knower.figures(pick) if not (one.own and one.name in captives)]


def _free(knower: Knower, pick: m.Pick) -> list[Unit]:
    return [unit for unit in knower.units(pick) if not captive(unit)]


def _spotted(knower: Knower, condition: m.Spotted) -> Verdict:
    if not knower.in_sight:
        return Verdict(False)
    spotters = _free(knower, condition.by)
    if condition.by.itself:
        spotters = knower.companions(spotters)
    seen = knower.spotted(condition.what, spotters)
    if (reach := condition.within) is not None:
        hexes = {unit.hex for unit in spotters}
        seen = [f for f in seen if any(distance(f.hex, hex) <= reach for hex in hexes)]
    enough = sum(figure.number if figure.form == "characters" else 1 for figure in seen)
    return _where(figure.hex for figure in seen if enough >= condition.at_least)


def _at(knower: Knower, condition: m.At) -> Verdict:
    inside, placed = knower.hexes(condition.area, as_goal=True), _placed(knower, condition.who)
    accounted_for = placed and (condition.who.whose == "own" or condition.who.names)
    hexes = (figure.hex for figure in placed if figure.hex in inside)
    return _where(hexes, otherwise=False if accounted_for else None)


def _happens(knower: Knower, condition: m.Happens) -> Verdict:
    picks = [pick for pick in (condition.who, condition.whom) if pick]
    ours = any(pick.whose == "own" or pick.prisoner for pick in picks)
    if condition.event in ("enter", "leave"):
        return _where(_crossings(knower, condition), otherwise=False if ours else None)
    facts = knower.turn.state.sides[knower.side].facts
    places = [fact.where for fact in facts if _tells_of(knower, fact, condition)]
    if places and condition.event in OF_FIGHTING and not condition.area:
        way = (hex for unit in knower.at_the_scene(*picks) for hex in unit.track)
        scene = {near for hex in way for near in knower.turn.board.grid.within(hex, NEAR)}
        places = [place for place in places if place in scene or not scene]
    return _where(places, otherwise=False if ours or _would_hear(knower, condition) else None)


def _would_hear(knower: Knower, condition: m.Happens) -> bool:
    """Whether the side is sure to learn of such an event, though none of its forces is named."""
    turn, area = knower.turn, condition.area
    if condition.event == "find":
        return m.Search in turn.clock.too_late_for
    if condition.event == "wear":
        return knower.side == SAURON and not area and (not condition.who or condition.who.bearer)
    if not area or condition.event not in ("attack", "besiege", "fall"):
        return False
    return all(_is_ours(knower, hex) for hex in knower.hexes(area, as_goal=True))


def _is_ours(knower: Knower, hex: Hex) -> bool:
    held = knower.turn.state.citadels.get(knower.turn.citadel(hex))
    return held is not None and held.holder == knower.side


def _tells_of(knower: Knower, fact: Fact, condition: m.Happens) -> bool:
    events = ("duel", "battle") if condition.event == "combat" else (condition.event,)
    if fact.event not in events:
        return False
    for pick, figures in ((condition.who, fact.who), (condition.whom, fact.whom)):
        if pick and not knower.finder.select(pick, figures):
            return False
    if not condition.area:
        return True
    of_a_place = condition.event == "attack" and not (condition.who or condition.whom)
    if of_a_place and any(figure.own for figure in fact.who):  # only our assault on another's
        assault = fact.who[0].form == "armies" and not _is_ours(knower, fact.where)
        if not assault:
            return False
    return bool(fact.where) and knower.turn.board.area(fact.where) <= knower.hexes(condition.area)


def _crossings(knower: Knower, condition: m.Happens) -> list[Hex]:
    """Where those picked have been known to cross the area's edge this turn."""
    who, entering = condition.who or m.Pick(whose="any"), condition.event == "enter"
    own = _free(knower, who)
    if condition.area:
        inside = knower.hexes(condition.area, as_goal=who.whose == "own")
        steps = [step for unit in own for step in pairwise(unit.track)]
        hexes = [b for a, b in steps if (b in inside) == entering and (a in inside) != entering]
    else:  # "if it arrives", "if it leaves"
        inside = knower.hexes(m.Area(around=m.SELF))
        arrived = knower.turn.moves.arrived
        hexes = [u.hex for u in own if (u.name in arrived if entering else u.moved)]
    if who.whose == "own":
        return hexes
    # A stranger has no known identity: it crosses when more, or fewer, like it are seen inside.
    seen = knower.turn.last_look.seen[knower.side]
    looks = [knower.finder.select(who, look) for look in seen]
    for before, after in pairwise(looks):
        were = [figure.hex for figure in before if figure.hex in inside]
        are = [figure.hex for figure in after if figure.hex in inside]
        if entering and len(are) > len(were):
            hexes += [hex for hex in are if hex not in were] or are
        elif not entering and len(are) < len(were):
            outside = (figure.hex for figure in after if figure.hex not in inside)
            hexes += [hex for hex in outside if any(distance(hex, old) == 1 for old in were)]
            hexes += _walked_out(knower, who, set(were) - set(are)) if len(inside) == 1 else []
    return hexes


def _walked_out(knower: Knower, who: m.Pick, hexes: set[Hex]) -> list[Hex]:
    """A name is known only in a shared hex, so whoever stays there sees its owner go."""
    if not who.names or _dead(knower, who).true:
        return []
    stayed = {u.hex for u in _free(knower, m.Pick(form="characters")) if not u.moved}
    return sorted(hexes & stayed)


def _is(knower: Knower, condition: m.Is) -> Verdict:
    who, status = condition.who, condition.status
    if status == "bearing":
        return _carries(knower, who, m.RING)
    if status == "dead":
        return _dead(knower, who)
    if status == "captive":
        own = knower.units(who)
        hexes = [one.taken_at for one in own if isinstance(one, Character) and one.guard]
        hexes += [one.hex for one in knower.prisoners(who)]
        return _where(hexes, otherwise=False if own else None)
    own = _free(knower, who)
    hexes = [unit.hex for unit in own if measures.has_status(knower.turn, unit, status)]
    if who.whose != "own" and status in ("wounded", "wearing"):  # known only by seeing it happen
        event = m.Happens("wound", whom=who) if status == "wounded" else m.Happens("wear", who)
        seen = _happens(knower, event)
        hexes += seen.there or [""] * bool(seen.true)
    return _where(hexes, otherwise=False if own and who.whose == "own" else None)


def _dead(knower: Knower, who: m.Pick) -> Verdict:
    killed = _happens(knower, m.Happens("kill", whom=who))
    if killed.true:
        return killed
    if not set(who.names).isdisjoint(knower.turn.state.sides[knower.side].dead):
        return Verdict(True)
    return Verdict(False if knower.figures(who) else None)


def _carries(knower: Knower, who: m.Pick, item: str) -> Verdict:
    named = [one for one in knower.prisoners(who) if knower.side in one.named_by]
    known = [*_free(knower, who), *named]
    hexes = [one.hex for one in known if isinstance(one, Character) and item in one.items]
    return _where(hexes, otherwise=False if known and who.whose == "own" else None)
