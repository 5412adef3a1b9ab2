"""No order vanishes: it is seen to be carried out, or the report gives a reason that is true.

Both are judged from outside the turn, by the states before and after it and the side's own news.
"""

import sys
from collections import Counter
from functools import cache

import pytest
from msgspec.structs import replace

from tests.ring import chaos
from tests.ring.chaos import GAME
from tests.ring.scenario import Table, every_scenario
from turnpost.games.contract import Sheet
from turnpost.games.dice import Dice
from turnpost.games.ring import meaning as m
from turnpost.games.ring.events import Why
from turnpost.games.ring.figures import Finder, figures_in
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.report.briefing import brief
from turnpost.games.ring.rules import CRACK, SIDES
from turnpost.games.ring.state import Army, captive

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
FIGHTS = ("attacked", "met in battle", "overran")
ENDS_A_FORCE_S_ORDERS = ("captured", "merged", "gave forces", "mastered", "too weak to split")
# Only these say why a step of each sort came to nothing. That a condition came true does not.
EXPLAINS = {
    m.Attack: (*FIGHTS, "nobody to attack", "no attack", "on duty", "halted"),
    m.Pursue | m.Shadow: (
        *FIGHTS, "lost the quarry", "no quarry", "not caught", "no attack", "halted", "blocked",
        "on duty",
    ),
    m.Ambush: ("sprang",),
    m.Move | m.Fly: (
        *FIGHTS, "halted", "blocked", "could not fly", "fell behind", "fell short", "on duty",
    ),
    m.Hold: ("waited for", "broke away"),
}  # fmt: skip
TOO_LATE = ("came true too late", "came true for next turn")


def named(event):
    groups = filter(None, (event.who, event.whom))
    return {event.name, *(name for group in groups for name in (*group.names, *group.armies))}


class Account:
    """One side's turn."""

    def __init__(self, side, before, sheets, after, game=GAME):
        self.side, self.before, self.after, self.rules = side, before, after, game.rules
        view, sheet = brief(self.rules, before, side), sheets.get(side, Sheet())
        self.roster = Roster(self.rules, view)
        self.finder = Finder(self.rules, figures_in(self.rules, brief(self.rules, after, side)))
        self.orders = game.reader.in_force(view, sheet, self.rules.tables.allowance)
        self.written = game.reader.in_force(view, sheet, sys.maxsize)
        self.overspent = sum(order.cost for order in sheet.orders) > view.allowance
        self.news = [record.event for record in after.events if side in record.seats]
        self.special = [o for e in self.news if e.kind == "special orders" for o in e.orders]
        self.standing = [given.meaning for given in before.sides[side].directives]

    def told(self, *kinds, of=None):
        found = (event for event in self.news if event.kind in kinds)
        return [event for event in found if of is None or of in named(event)]

    def units(self, pick):
        found = (self.after.unit(f.name) for f in self.finder.select(pick or m.Pick()) if f.own)
        return [unit for unit in found if unit]

    def vanished(self):
        if self.after.outcome:
            return
        unsent = [order for event in self.told("no force", "not done") for order in event.orders]
        yield from (order for order in self.written if order not in (*self.orders, *unsent))
        for order in self.orders:
            if order.kind not in ("standing", "interrupt") and order not in unsent:
                yield from self._of_an_order(order)
        for order in (*self.orders, *self.standing):
            yield from self._of_what_came_true(order)
        for order in self.special:
            if order.who and order not in unsent and tuple(map(type, order.plan)) == (m.Attack,):
                yield from self._of_a_plan(order, order.plan, self.roster.names(order.who))
        yield from self._leaders_lost()
        yield from self._standing_joins()

    def _of_an_order(self, order):
        for branch in order.branches:
            if not (branch.otherwise or any(branch.condition in e.orders for e in self.news)):
                yield order, branch
        names = [] if order.part or not order.who else self.roster.names(order.who)
        yield from self._of_a_plan(order, order.plan, names)

    def _of_what_came_true(self, order):
        bound = {*self.roster.names(order.who)} if order.who and not order.part else set()
        for branch in order.branches:
            for event in self.told("came true"):
                alike = event.orders == (branch.condition,) and bound & named(event)
                if alike and bool(event.label) == (order.kind == "standing"):
                    names = sorted(bound & named(event))
                    yield from self._of_a_plan(order, branch.plan, names, branch)

    def _leaders_lost(self):
        """A leader who has left his army, though nothing says so."""
        separating = any(m.Separate() in order.plan for order in (*self.orders, *self.special))
        for name, was in self.before.characters.items():
            led = was.follows in self.before.armies and not self._is_lost(was.follows)
            if led and was.side == self.side and not (separating or self._is_lost(name)):
                said = self.told("parted", "captured", "Gollum left", of=name)
                if not (self.after.unit(name).follows or said):
                    yield name, "has left his army"

    def _standing_joins(self):
        """An army that has reached the one that it is to join, and has not."""
        for given in self.after.sides[self.side].directives:
            match given.meaning.plan:
                case (m.Move(legs=(m.To(area),)), m.Join(other), *_) if not given.meaning.branches:
                    there = {unit.hex for unit in self.units(other)} & self.finder.hexes(area)
                    for army in filter(None, map(self.after.armies.get, given.forces)):
                        free = not self.told("gave way", of=army.name)
                        if free and army.hex in there and army not in self.units(other):
                            yield given.meaning, "has not joined"

    def _of_a_plan(self, order, plan, names, branch=None):
        first_move = next((step for step in plan if isinstance(step, m.Movement)), None)
        for step in plan:
            undone = [e.orders[0] for e in self.told("not done") if step in e.orders[0].plan]
            if type(step) in NEWS_OF:
                if not (undone or self._done(step, names) or order.kind == "standing"):
                    yield order, step
            elif step is first_move:
                excused = {name for one in undone if one.who for name in one.who.names}
                for name in set(names) - excused:
                    free = not self._excused(name, names, order, branch)
                    fought = any(self.told(*FIGHTS, of=one) for one in names)
                    stopped = branch and isinstance(step, m.Hold)
                    if free and not (fought or stopped or self._obeyed(name, step)):
                        yield order, step, name

    def _done(self, deed, names):
        news = self.told(*NEWS_OF[type(deed)])
        if names and isinstance(deed, m.Deed):  # and by these, not by others of the side
            news = [event for event in news if named(event) & {*names, *self._hosts(names)}]
        ended = names and all(self._is_lost(name) for name in names)
        return bool(news or ended or (isinstance(deed, m.Wear) and self.after.worn))

    def _hosts(self, names):
        return [e.whom.armies[0] for name in names for e in self.told("merged", of=name)]

    def _is_lost(self, name):
        unit = self.after.unit(name)
        return unit is None or unit.side != self.side or captive(unit)

    def _excused(self, name, party, order, branch):
        """Whether the side is told of something that took the force off this plan."""
        was = self.before.unit(name)
        if (self._is_lost(name) and not captive(was)) or getattr(was, "follows", "") in party:
            return True
        if captive(was) and order.kind == "standing":  # it waits until he is free
            return True
        if branch and any(e.orders == (branch.condition,) for e in self.told("outranked", of=name)):
            return True
        others = (one for one in self.special if one is not order and one.who)
        if any(name in self.roster.names(one.who) for one in others):
            return True
        if name == "Wormtongue" and self.told("Wormtongue banished", "Wormtongue compelled"):
            return True
        moving = [
            other.condition
            for one in (*self.orders, *self.standing, *self.special)
            for other in one.branches
            if other is not branch and any(isinstance(step, m.Movement) for step in other.plan)
        ]
        fired = self.told("came true", *TOO_LATE, of=name)
        return bool(self.told(*ENDS_A_FORCE_S_ORDERS, of=name)) or any(
            event.orders[0] in moving for event in fired
        )

    def _obeyed(self, name, step):
        unit = self.after.unit(name)
        kinds = next(kinds for sort, kinds in EXPLAINS.items() if isinstance(step, sort))
        army = getattr(unit, "follows", "") or name
        if self.told(*kinds, of=name) or self.told(*kinds, of=army):
            return True
        match step:
            case m.Guard(area=area):
                return unit.mode == "guard" or (area is not None and unit.moved)
            case m.Move(legs=(m.To(area),), until=None) if area.around and step.mode != "flee":
                return unit.hex in self.finder.hexes(area) or self._all_moved(area.around)
            case m.Move(legs=(m.To(area), *_)) if not unit.moved:
                return unit.hex in self.finder.hexes(area) or step.until is not None
            case m.Move():
                return unit.moved or not step.legs or step.until is not None
            case m.Fly(goal):
                return unit.moved or unit.mode == "fly" or unit.hex in self.finder.hexes(goal.area)
            case m.Shadow():  # a standing one goes on unannounced
                return unit.mode == "scout"
            case m.Hold():
                return not unit.moved or step != m.Hold()
            case m.Pursue(quarry) if quarry.whose == "own":
                return True
        return isinstance(step, m.Ambush) and unit.mode == "ambush"

    def _all_moved(self, pick):
        """An enemy, or a friend who was carried or flew off, need not be where the march ended."""
        friends = self.units(pick) if pick.whose == "own" else []
        return all(captive(one) or one.mode == "fly" for one in friends)

    def reasons(self):
        """Each reason that can be checked from outside, with whether it is true."""
        for event in self.news:
            if event.why and (true := self._is_true(event, event.why)) is not None:
                yield event, true
            elif event.kind == "nobody to attack":
                free = [unit for unit in self._doers(event) if not captive(unit)]
                yield event, not self._foes(free, ever=False)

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
            case "unfinished":
                return all(unit.hex == why.hex or captive(unit) for unit in doers)
            case "captive":
                taken = {name for one in self.told("captured") for name in one.whom.names}
                return all(u.name in taken or captive(self.before.unit(u.name)) for u in doers)
            case "not mobilized":
                return why.name not in self.before.mobilized
            case "stays home":
                return self.rules.characters[why.name].stays
            case "sheltered":
                walls = {
                    self.rules.hex_of(name): held.holder for name, held in state.citadels.items()
                }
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
                return state.ring_hex != self.rules.hex_of(CRACK)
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
        Account(side, before, sheets, after)
        for before, sheets, _, _, after in turns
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


def scenario_accounts(scenario):
    table = Table(scenario).play()
    return [Account(side, *turn, table.game) for turn in table.turns for side in SIDES]


def test_nothing_vanishes_in_the_positions_from_whole_games():
    """Random orders seldom make a siege, a capture or a closed Crack at just the wrong moment."""
    played = (one for one in every_scenario() if one.source == "meant/whole-games")
    every = [account for one in played for account in scenario_accounts(one)]
    assert every and [lost for account in every for lost in account.vanished()] == []


def test_the_games_try_many_reasons_and_the_checks_can_fail():
    every = [account for game in GAMES for account in accounts(*game)]
    tried = Counter(e.why.reason for account in every for e, _ in account.reasons() if e.why)
    assert len(tried) >= 10

    def doctored(change):
        for before, sheets, _, _, after in chaos.history(0):
            events = [replace(r, event=change(r.event)) for r in after.events]
            yield Account("fellowship", before, sheets, replace(after, events=events))

    silent = doctored(lambda event: replace(event, kind="drew") if event.why else event)
    assert any(list(account.vanished()) for account in silent)
    lying = doctored(lambda event: replace(event, why=Why("captive")) if event.why else event)
    assert any(not true for account in lying for _, true in account.reasons())
