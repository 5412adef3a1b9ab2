"""Carrying out the deeds and acts that are waiting."""

from turnpost.games.ring import meaning as m
from turnpost.games.ring.events import Event, Why
from turnpost.games.ring.rules import SIDES
from turnpost.games.ring.turn.cards import deck, playing
from turnpost.games.ring.turn.command import deeds, standing
from turnpost.games.ring.turn.forces import trades
from turnpost.games.ring.turn.intelligence import reveals, searches
from turnpost.games.ring.turn.news import tell
from turnpost.games.ring.turn.tasks import Errand, Trigger
from turnpost.games.ring.turn.world import Turn

Bargain = m.Cancel | m.GiveCards | m.Cede | m.Lend | m.Recall
"""Settled once, before anything else is done."""


def run(turn: Turn) -> bool:
    """Returns whether any was done. Where sides race for one thing, the dice say who is first."""
    if not turn.errands:
        return False
    sides = turn.dice.shuffle("initiative", SIDES)
    done = False
    for errand in sorted(turn.errands, key=lambda errand: sides.index(errand.side)):
        errand.why = attempt(turn, errand)
        if not errand.why:
            turn.errands.remove(errand)
            done = turn.stale = True
    return done


def attempt(turn: Turn, errand: Errand) -> Why | None:
    side, step = errand.side, errand.step
    if type(step) in turn.intents.settled:
        return errand.why or Why("too late")
    match step:
        case m.Play():
            return playing.play(turn, side, step, errand.names)
        case m.Discard():
            return deck.discard(turn, side, step)
        case m.Search():
            return _search(turn, side, step)
        case m.Reveal():
            return reveals.reveal(turn, side, step)
        case m.Rumor():
            turn.intents.rumors[side].append(step)
        case m.Interrupt():
            turn.triggers.append(Trigger(errand.order, errand.there))
        case m.Cancel() | m.GiveCards() | m.Cede() | m.Lend() | m.Recall():
            return _bargain(turn, side, step)
        case _:
            return deeds.do(turn, errand, step)
    return None


def give_up(turn: Turn, errand: Errand) -> None:
    """Say what was not done, unless it is a standing order that had no occasion this turn."""
    if not errand.order.directive:
        order = m.Meaning("standard", errand.order.meaning.who, (errand.step,))
        tell(turn, errand.side, Event("not done", orders=(order,), why=errand.why))


def _bargain(turn: Turn, side: str, step: Bargain) -> Why | None:
    match step:
        case m.Cancel():
            return standing.cancel(turn, side, step)
        case m.GiveCards():
            return trades.give_cards(turn, side, step)
        case m.Cede():
            return trades.cede(turn, side, step)
        case m.Lend():
            return trades.lend(turn, side, step)
        case m.Recall():
            return trades.recall(turn, side, step)


def _search(turn: Turn, side: str, order: m.Search) -> Why | None:
    if why := searches.why_not(turn, side):
        return why
    card = turn.rules.deck.searches[turn.state.search].regions
    wanted = [part for name in order.regions for part in turn.board.groups.get(name, (name,))]
    turn.intents.searches[side].update(region for region in card if region in (wanted or card))
    missing = [region for region in order.regions if region in wanted and region not in card]
    return Why("not on the search card", names=tuple(missing)) if missing else None
