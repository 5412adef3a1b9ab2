"""What an order brings about that its writer may not have seen."""

from collections.abc import Iterator

from turnpost.games.ring import meaning as m
from turnpost.games.ring.forecast import timing
from turnpost.games.ring.forecast.outlooks import Outlook, SheetOutlook
from turnpost.games.ring.forecast.routes import Route
from turnpost.games.ring.hexes import distance
from turnpost.games.ring.orders.roster import Roster, moves
from turnpost.games.ring.orders.sentences import warning
from turnpost.games.ring.turn import plans
from turnpost.games.ring.view import Citadel

_NEAR_SHELTER = 4  # hexes from a citadel, at which a quarry may well get inside first


def warnings(whole: SheetOutlook, place: int) -> Iterator[str]:
    """For the order at this place on the sheet."""
    roster, order, found = whole.roster, whole.meanings[place], whole.by_order[place]
    if not order:
        return
    for outlook in found:
        yield from _at_an_interrupt(outlook)
        if outlook.names[0] in {*roster.characters, *roster.armies}:
            points = whole.strong.usual_points(outlook.units)
            route = Route(roster, outlook.names, order.plan, whole.binding(outlook.names), points)
            yield from route.warnings
            yield from _sheltered_quarry(outlook, route)
        yield from _leaders_parted(whole, outlook)
        yield from citadel_emptied(outlook)
    yield from _gifts(whole, order)
    yield from _never_joins(whole, order)
    yield from timing.warnings(roster, order)
    if order in whole.strong.unarmed:
        yield warning("already_true")


def _at_an_interrupt(outlook: Outlook) -> Iterator[str]:
    alarm = outlook.roster.view.prompt
    if outlook.in_full_flight:
        yield warning("in_full_flight")
    elif alarm:
        if outlook.too_late:
            yield warning("fighting_over")
        step = type(plans.first_move(outlook.order.plan)).__name__.lower()
        for name in outlook.names:
            if alarm.duties.get(name, step) != step:
                yield warning("ends_duty", name, alarm.duties[name])


def _leaders_parted(whole: SheetOutlook, outlook: Outlook) -> Iterator[str]:
    """A leader's name alone is easily written for his army's, and a class may take him in."""
    roster, who, state = whole.roster, outlook.order.who, whole.turn.state
    for one in roster.view.characters:
        army, rating = one.follows, roster.rules.characters[one.name]
        if rating.stays:
            if army in outlook.names and outlook.goes and not outlook.order.part:
                yield warning("stays_home", one.name, rating.start)
        elif one.name in outlook.names and army in roster.armies:
            named = who is not None and one.name in who.names
            leaves = outlook.goes or outlook.unsure
            if state.characters[one.name].follows and not outlook.unsure:
                continue
            if named and any(army in other.names and other.goes for other in whole.every):
                yield warning("parted", one.name, army)
            else:
                yield warning("goes_without" if leaves else "left_behind", one.name, army, named)


def _never_joins(whole: SheetOutlook, order: m.Meaning) -> Iterator[str]:
    """A standing order is not checked against the position as it is read."""
    if order.kind == "standing" and not moves(order):
        for action in whole.turn.orders.actions:
            apart = action.why and action.why.reason == "apart"
            if action.order.meaning is order and apart and isinstance(action.step, m.Join | m.Lead):
                yield warning("joins_nobody", action.names)


def _sheltered_quarry(outlook: Outlook, route: Route) -> Iterator[str]:
    """Characters in their own side's citadel cannot be attacked."""
    roster, step, end = outlook.roster, route.then, route.route[-1]
    if outlook.is_army or not isinstance(step, m.Pursue | m.Attack) or isinstance(step, m.Guard):
        return
    pursues = isinstance(step, m.Pursue)
    quarry = step.quarry if isinstance(step, m.Pursue) else step.target or m.Pick("enemy")
    seen = [one for one in roster.select(quarry) if not one.own and one.form == "characters"]
    named = roster.finder.hexes(quarry.area, as_goal=True) if quarry.area else frozenset()
    hexes = {one.hex for one in seen} or (named if len(named) == 1 else set()) if pursues else {end}
    here = (one for one in roster.view.sightings if one.hex == end and one.count == 1)
    lone_guard = pursues and not quarry.area and any(one.form == "armies" for one in here)
    if not hexes or lone_guard or quarry.whose == "own":
        return
    hex = min(hexes, key=lambda hex: (distance(end, hex), hex))
    races = {race for one in seen if one.hex == hex for race in one.races} or {*quarry.races}
    peoples = {*quarry.races} & roster.rules.peoples.keys()
    shelters = (one for one in roster.view.citadels if _may_shelter(roster, one, peoples or races))
    nearest = min(shelters, key=lambda one: distance(one.hex, hex), default=None)
    if nearest and (away := distance(nearest.hex, hex)) <= _NEAR_SHELTER * pursues:
        yield warning("sheltered", nearest, away)


def _may_shelter(roster: Roster, citadel: Citadel, races: set[str]) -> bool:
    """Whether its holder began with any character that looks like the quarry."""
    served = [one for one in roster.rules.characters.values() if one.side == citadel.holder]
    looks = {word for one in served for word in (one.race, one.people, "Wizard" * one.wizard)}
    return citadel.holder != roster.view.side and (not races or not looks.isdisjoint(races))


def citadel_emptied(outlook: Outlook) -> Iterator[str]:
    citadel = outlook.roster.citadels.get(outlook.track[0])
    leaves = outlook.goes or outlook.unsure
    in_time = outlook.breaks_off or not outlook.deferred
    if citadel and outlook.is_army and leaves and in_time and _is_emptied(outlook.whole, citadel):
        yield warning("no_garrison", citadel.name, outlook.faces_an_enemy)


def _gifts(whole: SheetOutlook, order: m.Meaning) -> Iterator[str]:
    roster = whole.roster
    kept = {unit.name for unit in whole.turn.units() if unit.side == roster.view.side}
    for gift in (step for step in order.plan if isinstance(step, m.Cede)):
        names = roster.names(gift.forces)
        for army in filter(None, map(roster.armies.get, names)):
            citadel = roster.citadels.get(army.hex)
            if citadel and _is_emptied(whole, citadel):
                yield warning("hands_over", citadel.name, gift.to)
        for one in roster.view.characters:
            parted = (one.name in kept) != (one.follows in kept)
            if one.follows in roster.armies and parted and {one.name, one.follows} & {*names}:
                yield warning("given_apart", one.name, one.follows, one.name in names)


def _is_emptied(whole: SheetOutlook, citadel: Citadel) -> bool:
    """It is the side's own, and no army of the side will end the turn in it."""
    side = whole.roster.view.side
    return citadel.holder == side and all(a.side != side for a in whole.turn.armies(citadel.hex))
