"""Cards that give a side information or cards, or hinder another's searches or orders."""

from turnpost.games.ring.events import Event, Why
from turnpost.games.ring.meaning import Rumor
from turnpost.games.ring.rules import SAURON
from turnpost.games.ring.turn.cards import deck
from turnpost.games.ring.turn.cards.played import PlayedCard
from turnpost.games.ring.turn.hostility import stacks
from turnpost.games.ring.turn.knowledge import spotting, visibility


def scry(played: PlayedCard) -> None:
    turn = played.turn
    hexes = sorted(played.hexes & turn.at.keys())
    theirs = [s for hex in hexes for s in stacks(turn, hex).values() if s[0].side != played.side]
    seen = [spotting.army_sighting(turn, stack, exact=False) for stack in theirs]
    visibility.remember(turn, played.side, seen)
    for one in sorted(seen, key=lambda one: (one.hex, one.size, one.race)):
        played.tell(Event("scried", seen=(one,)))
    if not seen:
        played.tell(Event("scried nothing", name=turn.board.region[min(played.hexes)]))


def tidings(played: PlayedCard) -> Why | None:
    turn, name = played.turn, "".join(played.names[:1])
    if name not in turn.rules.characters or turn.rules.characters[name].race == "Hobbit":
        return Why("needs a name")
    one = turn.state.characters.get(name)
    played.tell(Event("tidings", rumor=Rumor(name, turn.board.region[one.hex] if one else "")))
    return None


def veil(played: PlayedCard) -> None:
    played.turn.effects.veiled = True


def hunt(played: PlayedCard) -> None:
    played.turn.effects.hunt[played.side] += played.card.amount


def draw(played: PlayedCard) -> None:
    for count in range(played.card.amount):
        deck.draw(played.turn, played.side, f"card {played.number}/{count}")


def mind_battle(played: PlayedCard) -> Why | None:
    """It is played before Sauron's sheet is read, or not at all."""
    if not played.turn.effects.mind_battle:
        return Why("only at the start")
    allowance = played.turn.rules.tables.mind_battle_allowance
    played.felt_by(SAURON, Event("orders cut", number=allowance))
    return None
