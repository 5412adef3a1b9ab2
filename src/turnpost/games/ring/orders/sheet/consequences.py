"""What an order brings about that its writer may not have seen."""

from collections.abc import Iterator

from turnpost.games.ring import meaning as m
from turnpost.games.ring import standing_searches
from turnpost.games.ring.hexes import distance
from turnpost.games.ring.orders.position import already_true
from turnpost.games.ring.orders.position.projection import Outlook
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.orders.sentences import warning
from turnpost.games.ring.orders.sheet import precedence
from turnpost.games.ring.orders.sheet.outlooks import SheetOutlook
from turnpost.games.ring.view import Citadel

_NEAR_SHELTER = 4  # hexes from a citadel, at which a quarry may well get inside first


def warnings(whole: SheetOutlook, place: int) -> Iterator[str]:
    """For the order at this place on the sheet."""
    roster, order, found = whole.roster, whole.meanings[place], whole.by_order[place]
    if not order:
        return
    yield from _overridden(whole, order, place)
    if order.kind == "standing" and roster.rules.tables.standing_searches_pay:
        yield from (warning("search_goes_on") for _ in standing_searches.searches_in(order))
    if roster.view.blank:
        return
    for outlook in found:
        yield from outlook.warnings
        yield from _leaders_parted(whole, outlook)
        yield from _sheltered_quarry(roster, outlook)
    yield from _citadels_emptied(whole, found)
    yield from _gifts(whole, order)
    if order.kind == "interrupt":
        report = already_true.Report(roster, roster.names(order.who))
        if any(report.shows(branch.condition) for branch in order.branches):
            yield warning("already_true")


def _overridden(whole: SheetOutlook, order: m.Meaning, place: int) -> Iterator[str]:
    if order.part or not precedence.may_yield(order):
        return
    bound, governing = whole.roster.bound(order.who), whole.governing
    for winner in sorted({governing.get(name, place) for name in bound} - {place}):
        other, names = whole.meanings[winner], [n for n in bound if governing.get(n) == winner]
        if other and (precedence.rank(other), winner) > (precedence.rank(order), place):
            yield warning("overridden", winner + 1, names)
    for standing in whole.roster.view.standing if order.kind != "standing" else ():
        names = [name for name in standing.forces if governing.get(name) == place]
        if names and precedence.may_yield(standing.meaning):
            yield warning("overrides", standing.label, names)


def _leaders_parted(whole: SheetOutlook, outlook: Outlook) -> Iterator[str]:
    """A leader's name alone is easily written for his army's, and a class may take him in."""
    roster, who = whole.roster, outlook.order.who
    for one in roster.view.characters:
        army, rating = one.follows, roster.rules.characters[one.name]
        if rating.stays:
            if army in outlook.names and outlook.goes and not outlook.order.part:
                yield warning("stays_home", one.name, rating.start)
        elif one.name in outlook.names and army in roster.armies and army not in outlook.names:
            named = who is not None and one.name in who.names
            leaves = outlook.goes or isinstance(outlook.then, m.Pursue | m.Fly)
            if named and army in whole.governing:
                continue  # each was given an order of its own
            if whole.end_of(army) != outlook.track[-1] or (leaves and not outlook.goes):
                yield warning("goes_without" if leaves else "left_behind", one.name, army, named)


def _sheltered_quarry(roster: Roster, outlook: Outlook) -> Iterator[str]:
    """Characters in their own side's citadel cannot be attacked."""
    step, end = outlook.then, outlook.route[-1]
    if outlook.strength or not isinstance(step, m.Pursue | m.Attack) or isinstance(step, m.Guard):
        return
    pursues = isinstance(step, m.Pursue)
    quarry = step.quarry if isinstance(step, m.Pursue) else step.target or m.Pick("enemy")
    seen = [one for one in roster.select(quarry) if not one.own and one.form == "characters"]
    named = roster.finder.hexes(quarry.area, as_goal=True) if quarry.area else frozenset()
    hexes = {one.hex for one in seen} or (named if len(named) == 1 else set()) if pursues else {end}
    if not hexes or quarry.whose == "own":
        return
    hex = min(hexes, key=lambda hex: (distance(end, hex), hex))
    races = {race for one in seen if one.hex == hex for race in one.races} or {*quarry.races}
    shelters = (one for one in roster.view.citadels if _may_shelter(roster, one, races))
    nearest = min(shelters, key=lambda one: distance(one.hex, hex), default=None)
    if nearest and (away := distance(nearest.hex, hex)) <= _NEAR_SHELTER * pursues:
        yield warning("sheltered", nearest, away)


def _may_shelter(roster: Roster, citadel: Citadel, races: set[str]) -> bool:
    """Whether its holder began with any character that looks like the quarry."""
    served = [one for one in roster.rules.characters.values() if one.side == citadel.holder]
    looks = {"Wizard" if one.wizard else one.race for one in served} | {one.race for one in served}
    return citadel.holder != roster.view.side and (not races or not looks.isdisjoint(races))


def _citadels_emptied(whole: SheetOutlook, found: list[Outlook]) -> Iterator[str]:
    for outlook in found:
        citadel = whole.roster.citadels.get(outlook.route[0])
        if citadel and outlook.strength and _leaves(outlook) and _is_emptied(whole, citadel):
            besieged = outlook.faces_an_enemy
            yield warning("no_garrison", citadel.name, besieged)


def _gifts(whole: SheetOutlook, order: m.Meaning) -> Iterator[str]:
    roster = whole.roster
    for gift in (step for step in order.plan if isinstance(step, m.Cede)):
        names = roster.names(gift.forces)
        for army in filter(None, map(roster.armies.get, names)):
            citadel = roster.citadels.get(army.hex)
            if citadel and _is_emptied(whole, citadel):
                yield warning("hands_over", citadel.name, gift.to)
        for one in roster.view.characters:
            parted = whole.given.get(one.name) != whole.given.get(one.follows)
            if one.follows in roster.armies and parted and {one.name, one.follows} & {*names}:
                yield warning("given_apart", one.name, one.follows, one.name in names)


def _is_emptied(whole: SheetOutlook, citadel: Citadel) -> bool:
    """It is the side's own, and no army of the side will end the turn in it."""
    view, hex = whole.roster.view, citadel.hex
    left = sum(a.strength for a in view.armies if a.hex == hex and a.label not in whole.given)
    for one in whole.every:
        if one.route[0] == hex:
            left -= one.strength * _leaves(one)
        elif one.track[-1] == hex and not one.deferred:
            left += one.strength
    return citadel.holder == view.side and left <= 0


def _leaves(outlook: Outlook) -> bool:
    if outlook.deferred:
        return outlook.breaks_off
    return outlook.track[-1] != outlook.route[0]
