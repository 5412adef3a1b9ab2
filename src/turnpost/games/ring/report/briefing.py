"""What a seat may know of the state, as data. Every view is made here."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import get_args

from msgspec.structs import replace

from turnpost.games.contract import GM
from turnpost.games.ring import ratings, standing_searches, view
from turnpost.games.ring.events import Event, Topic
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.rules import DARK, FELLOWSHIP, SARUMAN, SAURON, SECOND_CITADELS, Rules
from turnpost.games.ring.state import Army, Character, Directive, Side, State
from turnpost.games.ring.view import Citadel, News, View

_TOPICS = get_args(Topic)
_OPENINGS = ("attacked", "met in battle", "overran")


def brief(rules: Rules, state: State, seat: str) -> View:
    known = _omniscient(rules, state) if seat == GM else state.sides[seat]
    own = [state.characters[name] for name in rules.characters if name in state.characters]
    own = [one for one in own if seat in (one.side, GM)]
    armies = [army for army in state.armies.values() if seat in (army.side, GM)]
    armies.sort(key=lambda army: (army.name[0], int(army.name[1:])))
    news = [item for item in known.news if item.topic != "victory"]
    news += [News(event.topic, "", event.hex, event) for event in _events(rules, state, seat)]
    if seat != GM:  # whose draft tells the turn in order of time
        news.sort(key=lambda item: _TOPICS.index(item.topic))
    for_good = state.bound if seat == SARUMAN else ()  # which Sauron does not know
    seen = View(
        side=seat,
        turn=state.turn,
        allowance=rules.tables.allowance,
        characters=tuple(_character(rules, one, seat) for one in own),
        armies=tuple(_army(rules, state, army, own) for army in armies),
        prisoners=_prisoners(rules, state, seat),
        dead=tuple(sorted(known.dead)),
        lent=tuple(sorted(name for name in known.lent if name not in for_good)),
        ring=_ring(state, seat),
        sightings=tuple(known.sightings),
        earlier=tuple(known.earlier),
        news=tuple(news),
        cards=tuple(_card(rules, number, seat) for number in sorted(known.hand)),
        search=rules.deck.searches[state.search] if seat in (*DARK, GM) else None,
        standing=tuple(map(_standing, known.directives)),
        citadels=tuple(known.citadels[name] for name in sorted(known.citadels)),
        mobilized=tuple(sorted(state.mobilized)) if seat in (FELLOWSHIP, GM) else (),
        rumored=tuple(known.rumors),
        crack=known.crack,
    )
    standing = standing_searches.charged(rules, seen, seen.standing)
    left = seen.allowance - standing_searches.total(standing)
    return replace(seen, standing=standing, allowance=left)


def ending(state: State) -> Event | None:
    if state.outcome is None:
        return None
    if state.outcome.victory != "military":
        return Event(state.outcome.victory)
    second = next(name for name in SECOND_CITADELS if state.citadels[name].holder == SAURON)
    return Event("military", name=second)


def _events(rules: Rules, state: State, seat: str) -> Iterator[Event]:
    yield from _fight_by_fight(record.event for record in state.events if seat in record.seats)
    if end := ending(state):
        yield end
    if seat != GM:
        return
    for name, side in state.sides.items():
        hand = (Event("card", card=rules.cards[n].name, number=n) for n in sorted(side.hand))
        if side.hand:
            yield Event("hand", side=name, parts=tuple(hand))
    if lairs := tuple(Event("lair", one.hex, name=one.name) for one in state.servants):
        yield Event("lurking", parts=lairs)


def _fight_by_fight(events: Iterable[Event]) -> Iterator[Event]:
    """Fights go on round by round together, but each is told whole, from where it began."""
    stories: list[list[Event]] = []
    fights: dict[Hex, list[Event]] = {}
    for event in events:
        if event.topic != "combat" or not event.hex:
            stories.append([event])
        elif event.hex in fights and event.kind not in _OPENINGS:
            fights[event.hex].append(event)
        else:
            fights[event.hex] = [event]
            stories.append(fights[event.hex])
    return chain.from_iterable(stories)


def _omniscient(rules: Rules, state: State) -> Side:
    """What the GM knows, in the shape of what a side knows."""
    held = state.citadels.items()
    citadels = (Citadel(name, rules.hex_of(name), one.holder, one.defence) for name, one in held)
    return Side(
        news=state.log,
        dead=[name for name in rules.characters if name not in state.characters],
        lent=state.sides[SAURON].lent,
        citadels={one.name: one for one in citadels},
    )


def _character(rules: Rules, one: Character, seat: str) -> view.Character:
    lost = bool(one.guard) and seat != GM  # its side hears no more of a captive
    return view.Character(
        name=one.name,
        side=one.side,
        race=ratings.race(rules, one),
        hex=one.taken_at if lost else one.hex,
        points=ratings.points(rules, one),
        combat=ratings.combat(rules, one),
        endurance=ratings.endurance(rules, one),
        wounds=0 if lost else one.wounds,
        items=() if lost else tuple(sorted(one.items)),
        mode="hold" if lost else one.mode,
        follows=one.follows,
        captive=bool(one.guard),
        carries_on=bool(one.lasting),
        track=tuple(one.track) if one.moved and not lost else (),
        lasting=() if lost else one.lasting,
    )


def _army(rules: Rules, state: State, army: Army, own: list[Character]) -> view.Army:
    return view.Army(
        label=army.name,
        side=army.side,
        hex=army.hex,
        points=ratings.points(rules, army),
        strength=army.strength,
        troops=dict(sorted(army.troops.items())),
        horse=army.horse,
        mode=army.mode,
        leaders=tuple(one.name for one in own if one.follows == army.name),
        carries_on=bool(army.lasting),
        confined=ratings.confined(rules, state, army),
        track=tuple(army.track) if army.moved else (),
        lasting=army.lasting,
    )


def _prisoners(rules: Rules, state: State, seat: str) -> tuple[view.Prisoner, ...]:
    held = []
    for one in state.characters.values():
        if one.guard and seat in (state.master(one), GM):
            named = seat in (*one.named_by, GM)
            name, items = (one.name, tuple(sorted(one.items))) if named else ("", ())
            held.append(view.Prisoner(ratings.race(rules, one), one.hex, one.guard, name, items))
    return tuple(sorted(held, key=lambda one: (one.hex, one.guard, one.race, one.name)))


def _ring(state: State, seat: str) -> view.Ring | None:
    if bearer := state.bearer:
        if seat == GM or state.has_ring(seat):
            return view.Ring(bearer.hex, bearer.name, state.worn, bearer.corruption)
        return None
    hex = state.ring_hex
    finders = (one for one in state.characters.values() if one.hex == hex and not one.guard)
    if hex and (seat == GM or any(one.side == seat for one in finders)):
        return view.Ring(hex)
    return None


def _card(rules: Rules, number: int, seat: str) -> view.Card:
    card = rules.cards[number]
    return view.Card(number, card.name, card.text, seat in card.sides)


def _standing(given: Directive) -> view.Standing:
    kind, forces = given.meaning.kind, tuple(given.forces)
    left = dict(sorted(given.left.items()))
    return view.Standing(given.label, kind, given.reading, forces, given.meaning, left=left)
