"""Doing the steps of orders that are not movement, as soon as each can be done.

Each returns why it cannot be done yet, or None once it is.
"""

from turnpost.games.ring import meaning as m
from turnpost.games.ring.events import Event, Reason, Why
from turnpost.games.ring.turn import plans
from turnpost.games.ring.turn.cards import deck, playing
from turnpost.games.ring.turn.command import force_actions, standing
from turnpost.games.ring.turn.forces import trades
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.information import reveals, searches
from turnpost.games.ring.turn.news import tell_once
from turnpost.games.ring.turn.position import Position
from turnpost.games.ring.turn.tasks import Action, Trigger

# What a standing deed, such as "Escape" or "Search Mordor", meets in most turns.
_NO_OCCASION: tuple[Reason, ...] = (
    "not a prisoner", "no prisoners", "no such prisoners", "no prisoners here", "none identified",
    "not the bearer", "not worn", "not at the Crack", "item absent", "item held", "card not held",
    "not on the search card", "needs a Nazgul", "captive",
)  # fmt: skip


def try_all(turn: Turn) -> bool:
    """Returns whether any was done. Where sides race for one thing, the dice say who is first."""
    if not turn.orders.actions:
        return False
    done = False
    for action in sorted(turn.orders.actions, key=lambda one: turn.initiative.index(one.side)):
        why = attempt(turn, action)
        # What kept it from being done is not that the card, or the doer, has since been lost.
        if not (action.why and why in (Why("card not held"), Why("captive"))):
            action.why = why
        if not why:
            turn.orders.actions.remove(action)
            done = turn.stale = True
    return done


def after_battles(turn: Turn) -> None:
    """This turn's attacks are over, whoever is left, so the deeds that follow them are due."""
    for job in dict.fromkeys(turn.orders.jobs.values()):
        arrived = isinstance(job.step, m.Move) and job.route == [] and not job.step.legs[1:]
        plan = job.plan[arrived:]  # a march that ends among enemies is fought as a march
        if plan and type(plan[0]) is m.Attack and not job.order.directive:
            rest = plans.from_first_move(plan[1:])
            for step in plan[1 : len(plan) - len(rest)]:
                plans.queue(turn, job.order, step, job.units, job.there)
            job.plan = (plan[0], *rest)


def attempt(turn: Turn, action: Action) -> Why | None:
    side, step = action.side, action.step
    if type(step) in turn.clock.too_late_for:
        return action.why or Why("too late")
    match step:
        case m.Play():
            return playing.play(turn, side, step, action.names)
        case m.Discard():
            return deck.discard(turn, side, step)
        case m.Search():
            return _search(turn, side, step)
        case m.Reveal():
            return reveals.reveal(turn, side, step)
        case m.Rumor():
            turn.intents.rumors[side].append(step)
        case m.Interrupt():
            turn.orders.triggers.append(Trigger(action.order, action.there))
        case m.Cancel():
            return standing.cancel(turn, side, step)
        case m.GiveCards():
            return deck.give(turn, side, step)
        case m.Cede():
            return trades.cede(turn, side, step)
        case m.Lend():
            return trades.lend(turn, side, step)
        case m.Recall():
            return trades.recall(turn, side, step)
        case _:
            return force_actions.do(turn, action, step)
    return None


def report_undone(turn: Position, action: Action) -> None:
    """Say what was not done, unless it is a standing order that had no occasion this turn."""
    order, why = action.order, action.why
    routine = order.directive and action.step in order.meaning.plan
    if not (routine and why and why.reason in _NO_OCCASION):
        some = order.directive and action.units  # of all whom a standing order binds
        who = m.Pick(names=tuple(action.names)) if some else order.meaning.who
        undone = m.Meaning("standard", who, (action.step,))
        tell_once(turn, action.side, Event("not done", orders=(undone,), why=why))


def _search(turn: Turn, side: str, order: m.Search) -> Why | None:
    if why := searches.why_not(turn, side):
        return why
    card = turn.rules.deck.searches[turn.state.search].regions
    wanted = [part for name in order.regions for part in turn.board.groups.get(name, (name,))]
    turn.intents.searches[side].update(region for region in card if region in (wanted or card))
    missing = [region for region in order.regions if region in wanted and region not in card]
    return Why("not on the search card", names=tuple(missing)) if missing else None
