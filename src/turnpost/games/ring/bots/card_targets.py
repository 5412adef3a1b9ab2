"""Whom or where to play a card on. Nothing is chosen for a card that is better kept."""

from turnpost.games.ring import prose
from turnpost.games.ring.bots import duel_odds, hunting, quest, warfare, way_in
from turnpost.games.ring.bots.situation import Situation
from turnpost.games.ring.hexes import distance
from turnpost.games.ring.rules import CRACK, FELLOWSHIP, EventCard, Item
from turnpost.games.ring.view import Army, Character


def choose(now: Situation, card: EventCard) -> str:
    if card.effect == "eagles":
        return _flight(now, card)
    if card.on in ("character", "captive"):
        return next((one.name for one in _characters(now, card)), "")
    if card.on == "army":
        far = [army for army in now.view.armies if _to_go(now, army.label, army) > army.points + 2]
        return f"army {max(far, key=lambda army: army.strength).label}" if far else ""
    if card.on == "enemy":
        return "Saruman" if now.view.side == FELLOWSHIP else "Aragorn"
    return prose.the(_region(now, card)) if card.at == "region" else _place(now, card)


def _to_go(now: Situation, name: str, force: Army | Character) -> int:
    return distance(force.hex, now.goals.get(name, force.hex))


def _characters(now: Situation, card: EventCard) -> list[Character]:
    """Those whom the card would serve, the best first."""
    ones, party = [one for one in now.free.values() if one.name != "Gollum"], quest.party_of(now)
    match card.effect:
        case "slip":
            return [one for one in now.view.characters if one.captive and one.race == "Hobbit"]
        case "heal":
            if party:  # it is kept for them
                return party if sum(one.wounds for one in party) > 1 else []
            return [one for one in ones if one.wounds > 1]
        case "haste":
            spare = sum(held.name == card.name for held in now.view.cards) > 1
            moving = [one for one in party if _to_go(now, one.name, one)]
            early = spare and not now.nearing_the_end()
            return moving if moving and (early or way_in.needs_haste(now, party)) else []
    item = now.rules.items[card.what[0]]
    if item.cloak or item.rope:
        wanting = party
    elif party and (item.combat or item.ward or item.endurance):
        wanting = sorted(party, key=lambda one: _gain(now, one, item), reverse=True)
    elif item.points:
        slow = [one for one in ones if one.points < item.points and one not in party]
        wanting = [one for one in slow if _to_go(now, one.name, one) > one.points]
    elif item.morale and not item.combat:
        hosts = sorted(now.view.armies, key=lambda army: army.strength, reverse=True)
        wanting = [one for army in hosts for one in ones if one.name in army.leaders]
    else:
        abroad = party or [one for one in ones if not one.follows and one.combat]
        wanting = sorted(abroad, key=lambda one: one.combat, reverse=True)
    return [one for one in wanting if card.what[0] not in one.items]


def _gain(now: Situation, one: Character, item: Item) -> float:
    """In the wounds that he would deal to Nazgul."""
    nazgul = duel_odds.hunter(now, "Nazgul")
    armed = (one.combat + item.combat + item.ward, one.endurance + item.endurance)
    before = duel_odds.wounds_dealt(one.combat, one.endurance, nazgul)
    return duel_odds.wounds_dealt(*armed, nazgul) - before


def _flight(now: Situation, card: EventCard) -> str:
    for one in now.free.values():
        if (
            one.race != "Hobbit"
            and one not in quest.party_of(now)
            and _to_go(now, one.name, one) > 6
        ):
            route = now.route(one.hex, now.goals[one.name])
            landing = [hex for hex in route if distance(one.hex, hex) <= card.amount][-1]
            return f"{one.name} to {now.name(landing)}"
    return ""


def _region(now: Situation, card: EventCard) -> str:
    free_peoples = now.view.side == FELLOWSHIP
    match card.effect:
        case "fog" if now.bearer and now.nearing_the_end():
            return now.board.region[now.ahead(now.bearer.hex, now.hex(CRACK), 3)]
        case "storm" if free_peoples and now.view.turn < 4:
            return "Mordor"  # while the hosts are still on the road
        case "storm" if not free_peoples and (clue := hunting.trail(now)):
            return now.board.region[clue.after(now, 0)]
        case "scry":
            return "Ithilien" if free_peoples else "Westfold"
    return ""


def _place(now: Situation, card: EventCard) -> str:
    view = now.view
    if card.effect == "quarrel":
        hosts = [(warfare.guess(now, s), s.hex) for s in view.sightings if s.race in card.what]
        return now.name(max(hosts)[1]) if hosts and max(hosts)[0] > 30 else ""
    for citadel in view.citadels:
        if now.holds(citadel.name):
            worn = citadel.defence < now.board.places[citadel.name].citadel
            if card.effect == "repair" and worn:
                return citadel.name
        elif card.effect == "breach" and citadel.defence > 1:
            besiegers = any(army.hex == citadel.hex for army in view.armies)
            if besiegers and warfare.enemies_near(now, citadel.hex, 0):
                return citadel.name
    return ""
