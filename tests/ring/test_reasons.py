"""No order vanishes: it is seen to be carried out, or the report gives a reason that is true.

Both are judged from outside the turn, by the states before and after it and the side's own news.
"""

from collections import Counter
from functools import cache

import pytest
from msgspec.structs import replace

from tests.ring import chaos
from tests.ring.chaos import GAME
from turnpost.games.dice import Dice
from turnpost.games.ring import meaning as m
from turnpost.games.ring.events import Why
from turnpost.games.ring.figures import Finder, figures_in
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.report.briefing import brief
from turnpost.games.ring.rules import CRACK, SIDES
from turnpost.games.ring.state import Army, captive

RULES = GAME.rules
NEWS_OF = {
    m.Wear: ["put on"], m.Unwear: ["took off", "could not take off"], m.Drop: ["dropped"],
    m.Destroy: ["cast in", "could not cast in"], m.Take: ["took"], m.Give: ["gave"],
    m.Escape: ["escaped", "failed to escape", "released", "went free", "guard gone"],
    m.Release: ["released"], m.HandOver: ["changed guard"], m.Frisk: ["took", "found nothing"],
    m.Join: ["merged", "leads", "goes with"], m.Lead: ["leads", "merged"], m.Garrison: ["split"],
    m.Play: ["played"], m.Discard: ["discarded"], m.Search: ["found", "found nobody"],
    m.GiveCards: ["gave card"], m.Cede: ["gave forces", "gave prisoner", "went free"],
    m.Lend: ["gave forces"], m.Recall: ["Nazgul back", "recall unanswered"],
    m.Reveal: ["revealed"], m.Cancel: ["cancelled", "unbound"],
    m.Seize: ["tried to seize", "no chance to seize"],
}  # fmt: skip
EXPLAINS_A_FORCE = {
    "halted", "blocked", "lost the quarry", "no quarry", "not caught", "nobody to attack",
    "no attack", "could not fly", "came true", "came true too late", "sprang", "too weak to split",
    "attacked", "met in battle", "overran", "broke away", "captured", "slew", "merged",
    "gave forces", "mastered", "on duty", "waited for", "fell behind",
}  # fmt: skip


class Account:
    """One side's turn."""

    def __init__(self, side, before, sheets, answers, after):
        self.side, self.before, self.after = side, before, after
        view = brief(RULES, before, side)
        self.roster = Roster(RULES, view)
        self.finder = Finder(RULES, figures_in(RULES, brief(RULES, after, side)))
        self.orders = GAME.reader.in_force(view, sheets[side], RULES.tables.allowance)
        self.overspent = sum(order.cost for order in sheets[side].orders) > view.allowance
        self.news = [record.event for record in after.events if side in record.seats]
        self.special = [o for e in self.news if e.kind == "special orders" for o in e.orders]
        self.standing = [given.meaning for given in before.sides[side].directives]

    def told(self, *kinds):
        return [event for event in self.news if event.kind in kinds]

    def units(self, pick):
        found = (self.after.unit(f.name) for f in self.finder.select(pick or m.Pick()) if f.own)
        return [unit for unit in found if unit]

    def vanished(self):
        for order in self.orders:
            unsent = any(order in event.orders for event in self.told("no force", "not done"))
            if order.kind in ("standing", "interrupt") or unsent or self.after.outcome:
                continue
            for branch in order.branches:
                if not (branch.otherwise or any(branch.condition in e.orders for e in self.news)):
                    yield order, branch
            for step in order.plan:
                if not self._accounted_for(order, step):
                    yield order, step

    def _accounted_for(self, order, step):
        undone = [e.orders[0] for e in self.told("not done") if step in e.orders[0].plan]
        names = [] if order.part else self.roster.names(order.who)
        if type(step) in NEWS_OF:
            ended = names and all(self._is_lost(name) for name in names)
            worn = isinstance(step, m.Wear) and self.before.worn
            return bool(undone or self.told(*NEWS_OF[type(step)]) or ended or worn)
        if step is not next((s for s in order.plan if isinstance(s, m.Movement)), None):
            return True
        excused = {name for one in undone for name in one.who.names}
        return all(name in excused or self._obeyed(name, step, names) for name in names)

    def _is_lost(self, name):
        unit = self.after.unit(name)
        return unit is None or unit.side != self.side or captive(unit)

    def _obeyed(self, name, step, party):
        was, unit = self.before.unit(name), self.after.unit(name)
        if (self._is_lost(name) and not captive(was)) or getattr(was, "follows", "") in party:
            return True
        if any(name in self.roster.names(order.who) for order in self.special):
            return True
        if name == "Wormtongue" and self.told("Wormtongue banished", "Wormtongue compelled"):
            return True
        groups = (g for e in self.told(*EXPLAINS_A_FORCE) for g in (e.who, e.whom) if g)
        if any(name in (*group.names, *group.armies) for group in groups):
            return True
        match step:
            case m.Move(legs=(m.To(area), *_)) if not unit.moved:
                return unit.hex in self.finder.hexes(area)
            case m.Move():
                return unit.moved or not step.legs or step.until is not None
            case m.Fly(m.To(area)):
                return unit.moved or unit.hex in self.finder.hexes(area)
            case m.Hold():
                return not unit.moved or step != m.Hold()
            case m.Pursue(quarry) if quarry.whose == "own":
                return True
        return unit.mode == type(step).__name__.lower()

    def reasons(self):
        """Each reason that can be checked from outside, with whether it is true."""
        for event in self.news:
            if event.why and (true := self._is_true(event, event.why)) is not None:
                yield event, true
            elif event.kind == "nobody to attack":
                yield event, not self._foes(self._doers(event), ever=False)

    def _doers(self, event):
        names = (*event.who.names, *event.who.armies) if event.who else ()
        return self.units(m.Pick(names=names) if names else event.orders[0].who)

    def _foes(self, doers, ever=True):
        """Gollum may have come since, and a prisoner may have got free."""
        everyone = (*self.after.characters.values(), *self.after.armies.values())
        scenes = {(unit.hex, unit.form) for unit in doers}
        there = (u for u in everyone if (u.hex, u.form) in scenes and not u.hidden)
        foes = [unit for unit in there if self.after.master(unit) != self.side]
        return [unit for unit in foes if ever or unit.name != "Gollum"]

    def _is_true(self, event, why):
        doers = self._doers(event)
        if event.who and not doers:  # they have since been lost
            return None
        true = self._of_a_force(event, why, doers)
        return self._of_a_deed(event, why, doers) if true is None and event.orders else true

    def _of_a_force(self, event, why, doers):
        state = self.after
        match why.reason:
            case "outranked":
                rivals = [*self.orders, *self.special, *self.standing]
                meant = {unit.name for unit in doers}
                bound = [one for one in rivals if meant & {*self.roster.names(one.who)}]
                raised = not meant <= {*self.roster.names(m.Pick())}
                return len(bound) > 1 or "Wormtongue" in meant or raised or not meant
            case "beyond the allowance":
                return self.overspent
            case "overtaken":
                return any(order.branches for order in (*self.orders, *self.standing))
            case "captive":
                taken = {name for one in self.told("captured") for name in one.whom.names}
                return all(u.name in taken or captive(self.before.unit(u.name)) for u in doers)
            case "not mobilized":
                return why.name not in self.before.mobilized
            case "stays home":
                return RULES.characters[why.name].stays
            case "sheltered":
                walls = {RULES.hex_of(name): held.holder for name, held in state.citadels.items()}
                fell = any(one.hex == event.hex for one in self.told("fallen"))
                return event.hex in walls and (walls[event.hex] != self.side or fell)
            case "army in the way":
                fought = any(one.hex == event.hex for one in self.told("round"))
                return all(isinstance(u, Army) for u in doers) and bool(fought or self._foes(doers))
            case "other form":
                return not self._foes(doers, ever=False)
        return None

    def _of_a_deed(self, event, why, doers):
        state, step = self.after, next(iter(event.orders[0].plan), None)
        free = [unit for unit in doers if not captive(unit)]
        match why.reason:
            case "apart" if isinstance(step, m.Join | m.Lead):
                hosts = self.units(step.other if isinstance(step, m.Join) else step.army)
                return not any(a.hex == b.hex and a is not b for a in free for b in hosts)
            case "not the bearer" | "item not held" if why.name in ("", m.RING):
                return state.bearer not in free or state.bearer is not self.before.bearer
            case "taker absent" if (taker := state.unit(why.name)) and taker.side == self.side:
                return captive(taker) or all(u.hex != taker.hex for u in free if u is not taker)
            case "not at the Crack":
                return state.ring_hex != RULES.hex_of(CRACK)
            case "not a prisoner":
                return free == doers
            case "no prisoners":
                return not {one.guard for one in state.characters.values()} & {u.name for u in free}
            case "card not held":
                played = self.told("played", "gave card", "discarded")
                hand = {*self.before.sides[self.side].hand} - {one.number for one in played}
                return hand.isdisjoint(step.cards)
        return None


@cache
def bot_history(number, turns=8):
    seed = bytes([number])
    state, played = GAME.start(Dice(seed)), []
    while len(played) < turns and not state.outcome:
        dice = Dice(seed, state.turn)
        views = {side: GAME.view(state, side) for side in SIDES}
        sheets = {side: chaos.sheet(view, GAME.bot(view, dice)) for side, view in views.items()}
        after, _, answers = chaos.resolve(state, sheets, dice, lambda v, d=dice: GAME.bot(v, d))
        played.append((state, sheets, answers, dice, after))
        state = after
    return played


@cache
def accounts(history, number):
    turns = history(number)
    return [
        Account(side, before, sheets, answers, after)
        for before, sheets, answers, _, after in turns
        for side in SIDES
    ]


GAMES = [(chaos.history, number) for number in range(6)] + [(bot_history, 0)]


@pytest.mark.parametrize(("history", "number"), GAMES)
def test_every_order_is_carried_out_or_has_a_reason(history, number):
    assert [lost for account in accounts(history, number) for lost in account.vanished()] == []


@pytest.mark.parametrize(("history", "number"), GAMES)
def test_the_reasons_are_true(history, number):
    checked = (pair for account in accounts(history, number) for pair in account.reasons())
    assert [event for event, true in checked if not true] == []


def test_the_games_try_many_reasons_and_the_checks_can_fail():
    every = [account for game in GAMES for account in accounts(*game)]
    tried = Counter(e.why.reason for account in every for e, _ in account.reasons() if e.why)
    assert len(tried) >= 10

    def doctored(change):
        for before, sheets, answers, _, after in chaos.history(0):
            events = [replace(r, event=change(r.event)) for r in after.events]
            yield Account("fellowship", before, sheets, answers, replace(after, events=events))

    silent = doctored(lambda event: replace(event, kind="drew") if event.why else event)
    assert any(list(account.vanished()) for account in silent)
    lying = doctored(lambda event: replace(event, why=Why("captive")) if event.why else event)
    assert any(not true for account in lying for _, true in account.reasons())
