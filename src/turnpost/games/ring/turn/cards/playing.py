"""Playing an event card: finding its targets, and spending it once it has worked."""

from collections.abc import Sequence

from turnpost.games.ring.events import Event, Why
from turnpost.games.ring.meaning import SELF, Play, Search
from turnpost.games.ring.rules import EventCard
from turnpost.games.ring.state import Army, Unit, captive
from turnpost.games.ring.turn.cards import deck
from turnpost.games.ring.turn.cards.effects import EFFECTS
from turnpost.games.ring.turn.cards.played import PlayedCard
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge.side_knowledge import Knower
from turnpost.games.ring.turn.news import tell
from turnpost.games.ring.turn.position import Position
from turnpost.games.ring.turn.records import Clock


def play(turn: Turn, side: str, order: Play, force: Sequence[str] = ()) -> Why | None:
    numbers = deck.held(turn, side, order)
    if not numbers:
        early = (n for n in order.cards if turn.rules.cards[n].effect == "mind_battle")
        return None if turn.effects.played[side].intersection(early) else Why("card not held")
    card, knower = turn.rules.cards[numbers[0]], Knower(turn, side, force)
    if side not in card.sides:
        return Why("wrong side")
    if _too_late(turn.clock, card):
        return Why("too late")
    on = order.on or (SELF if force else None)
    units = [unit for unit in knower.units(on) if _suits(unit, card)] if on else []
    hexes = knower.hexes(order.at, as_goal=card.at != "region") if order.at else frozenset()
    if (card.on not in ("", "enemy") and not units) or (card.at and not hexes):
        return Why("no target")
    if card.needs and not _attended(turn, side, card):
        return Why("needs a character", names=card.needs, hex=turn.rules.hex_of(card.place))
    played = PlayedCard(turn, side, numbers[0], card, units, on.names if on else (), hexes)
    events = turn.state.events
    before = len(events)
    if why := EFFECTS[card.effect](played):
        return why
    deck.spend(turn, side, played.number)
    turn.effects.played[side].update(card.numbers)
    tell(turn, side, Event("played", card=card.name, number=numbers[0], quotes=(card.text,)))
    events.insert(before, events.pop())  # the playing goes before what came of it
    turn.stale = True
    return None


def _too_late(clock: Clock, card: EventCard) -> bool:
    """Whether the step of the turn that the card bears on is over."""
    over = {"ground": clock.flying_over, "valour": clock.battles_over}
    over |= dict.fromkeys(("haste", "storm", "burden"), clock.moving_over)
    over |= dict.fromkeys(("veil", "hunt"), Search in clock.too_late_for)
    return over.get(card.effect, False)


def _suits(unit: Unit, card: EventCard) -> bool:
    return card.on == (
        "army" if isinstance(unit, Army) else "captive" if captive(unit) else "character"
    )


def _attended(turn: Position, side: str, card: EventCard) -> bool:
    present = turn.characters(turn.rules.hex_of(card.place))
    return any(one.name in card.needs and one.side == side and not one.guard for one in present)
