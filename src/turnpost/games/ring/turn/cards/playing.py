"""Playing an event card: finding its targets, and spending it once it has worked."""

from collections.abc import Sequence

from turnpost.games.ring.meaning import SELF, Play, Search
from turnpost.games.ring.rules import EventCard
from turnpost.games.ring.state import Army, Unit, captive
from turnpost.games.ring.turn.cards import deck
from turnpost.games.ring.turn.cards.casting import Casting
from turnpost.games.ring.turn.cards.effects import EFFECTS
from turnpost.games.ring.turn.intelligence.knowledge import Knower
from turnpost.games.ring.turn.news import tell
from turnpost.games.ring.turn.world import Turn


def play(turn: Turn, side: str, order: Play, force: Sequence[str] = ()) -> str:
    """Returns what hinders it, or nothing once it is played."""
    numbers = deck.held(turn, side, order)
    if not numbers:
        early = (n for n in order.cards if turn.rules.cards[n].effect == "mind_battle")
        return "" if turn.played[side].intersection(early) else "you do not hold that card"
    card, knower = turn.rules.cards[numbers[0]], Knower(turn, side, force)
    if side not in card.sides:
        return "that card does not serve your side"
    if _too_late(turn, card):
        return "it is too late this turn"
    on = order.on or (SELF if force else None)
    units = [unit for unit in knower.units(on) if _suits(unit, card)] if on else []
    hexes = knower.hexes(order.at, as_goal=card.at != "region") if order.at else frozenset()
    if (card.on not in ("", "enemy") and not units) or (card.at and not hexes):
        return "it has nothing to be played on"
    if card.needs and not _attended(turn, side, card):
        return f"it needs {' or '.join(card.needs)} at {card.place}"
    casting = Casting(turn, side, numbers[0], card, units, on.names if on else (), hexes)
    news = turn.state.sides[side].news
    before = len(news)
    if hindrance := EFFECTS[card.effect](casting):
        return hindrance
    deck.spend(turn, side, casting.number)
    turn.played[side].update(card.numbers)
    tell(turn, side, "card", f"You played {deck.title(turn, casting.number)}. {card.text}")
    news.insert(before, news.pop())  # the playing goes before what came of it
    turn.stale = True
    return ""


def _too_late(turn: Turn, card: EventCard) -> bool:
    """Whether the step of the turn that the card bears on is over."""
    match card.effect:
        case "haste" | "storm" | "burden":
            return turn.late
        case "ground":
            return turn.landed
        case "valour":
            return turn.battles_over
        case "veil" | "hunt":
            return Search in turn.intents.settled
    return False


def _suits(unit: Unit, card: EventCard) -> bool:
    return card.on == (
        "army" if isinstance(unit, Army) else "captive" if captive(unit) else "character"
    )


def _attended(turn: Turn, side: str, card: EventCard) -> bool:
    present = turn.characters(turn.rules.hex_of(card.place))
    return any(one.name in card.needs and one.side == side and not one.guard for one in present)
