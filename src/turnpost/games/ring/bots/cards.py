"""Playing event cards. This comes after the moves are chosen, since many cards serve a move."""

from collections.abc import Iterator

from turnpost.games.ring.bots import card_targets, quest, warfare, way_in
from turnpost.games.ring.bots.situation import Situation
from turnpost.games.ring.rules import FELLOWSHIP, EventCard

# The best first.
_WORTH_KEEPING = ("haste", "ground", "heal", "slip", "veil", "breach", "muster", "valour", "repair")
_ROHAN_WAKES = 3  # the turn by which Saruman has attacked it


def play(now: Situation) -> Iterator[str]:
    """Each card whose moment has come. Then the least useful go, rather than one at random."""
    kept, played = [], set()
    for held in now.view.cards:
        card = now.rules.cards[held.number]
        order = _order(now, card) if held.playable and card.name not in played else ""
        if order:
            played.add(card.name)
            yield order
        else:
            kept.append((held.playable, _worth(card), held.number))
    for *_, number in sorted(kept, reverse=True)[now.rules.tables.hand :]:
        yield f"Discard card {number}."


def _worth(card: EventCard) -> int:
    kept = card.effect in _WORTH_KEEPING and card.on != "army"
    return len(_WORTH_KEEPING) - _WORTH_KEEPING.index(card.effect) if kept else 0


def _order(now: Situation, card: EventCard) -> str:
    if card.on or card.at:
        target = card_targets.choose(now, card)
        return target and f"Play {card.name} on {target}."
    return f"Play {card.name}." if _timely(now, card) else ""


def _timely(now: Situation, card: EventCard) -> bool:
    view = now.view
    match card.effect:
        case "muster":
            hex = now.hex(card.place)
            present = {one.name for one in now.free.values() if one.hex == hex}
            ours = now.holds(card.place) or bool(present.intersection(card.needs))
            return ours and not warfare.enemies_near(now, hex, 0)
        case "mobilize":
            return card.what[0] not in view.mobilized and (
                card.what[0] != "Rohan" or not _is_bemused(now)
            )
        case "bemuse":
            at_court = any(one.name in card.needs for one in now.idle_at(now.hex(card.place)))
            return at_court and view.turn < _ROHAN_WAKES
        case "valour":
            return now.storming or (view.side == FELLOWSHIP and _under_assault(now))
        case "cleanse":
            return bool(view.ring and view.ring.corruption)
        case "ground" if now.bearer and view.side == FELLOWSHIP:
            return way_in.is_entering(now, quest.party_of(now))
        case "veil" | "ground" | "mind_battle":
            return now.nearing_the_end() or (view.side != FELLOWSHIP and bool(view.prisoners))
        case "hunt":
            return bool(view.search and view.search.searchers == "Orcs" and view.turn > 1)
        case "burden":
            return view.turn > 5 and view.ring is None
    return True


def _is_bemused(now: Situation) -> bool:
    whys = (news.event.why for news in now.view.news if news.event)
    return any(why and why.reason == "nation bemused" for why in whys)


def _under_assault(now: Situation) -> bool:
    fought = {news.hex for news in now.view.news if news.topic == "combat"}
    return any(a.hex in fought and warfare.enemies_near(now, a.hex, 0) for a in now.view.armies)
