"""What a receipt says of a whole sheet: the cut, the forecasts, and what overrides what."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from turnpost.games.contract import Order, Sheet
from turnpost.games.ring import meaning as m
from turnpost.games.ring import standing_searches
from turnpost.games.ring.meaning import Meaning
from turnpost.games.ring.orders.order_reader import meaning_of
from turnpost.games.ring.orders.position import projection
from turnpost.games.ring.orders.roster import Roster, moves, steps_of
from turnpost.games.ring.orders.sentences import warning
from turnpost.games.ring.orders.sheet import cutting, precedence
from turnpost.games.ring.orders.sheet.allowance import searches_due
from turnpost.games.ring.rules import SAURON
from turnpost.text import listed

# Marks a warning that depends on the other orders, and so is made anew with each letter. Stored
# sheets hold it, and mail_templates/parts/sheet.txt takes it off.
_OF_THE_SHEET = "Note: "


def priced(roster: Roster, orders: Sequence[Order], allowance: int) -> Sheet:
    view, searches = roster.view, searches_due(roster, orders)
    taken = standing_searches.total(searches)
    allowance -= taken
    parts = cutting.cut(roster, orders, allowance)
    meanings = [meaning_of(part) if part else None for part in parts]
    governing = precedence.governing(roster, meanings)
    shown = []
    for n, (order, part, meaning) in enumerate(zip(orders, parts, meanings, strict=True)):
        found: list[projection.Outlook] = []
        if meaning and not view.blank:
            moved = precedence.moved(roster, governing, n, meaning)
            found = projection.outlooks(roster, meaning, moved, list(filter(None, meanings)))
        notes = _overridden(roster, meanings, governing, n)
        notes += [text for one in found for text in one.warnings]
        notes += _deserted(roster, found, governing)
        notes += [*_homebound(roster, found), *_unmanned(roster, found)]
        if meaning and meaning.kind == "standing" and roster.rules.tables.standing_searches_pay:
            notes += [warning("search_goes_on") for _ in standing_searches.searches_in(meaning)]
        own = [text for text in order.warnings if not text.startswith(_OF_THE_SHEET)]
        shown.append(
            replace(
                order,
                status="ok" if part is order else "cut",
                message="" if part is order else cutting.message(part, allowance),
                forecast=projection.summary(found),
                warnings=(*own, *(_OF_THE_SHEET + note for note in dict.fromkeys(notes))),
            )
        )
    total = sum(order.cost for order in orders)
    notes = [warning("searches_take", searches, allowance)] if searches else []
    notes += [*_cuts(roster, orders, total, allowance, taken), *_idle(roster, meanings)]
    return Sheet(tuple(shown), total, allowance, tuple(notes))


def _cuts(
    roster: Roster, orders: Sequence[Order], total: int, allowance: int, taken: int
) -> list[str]:
    view, least = roster.view, roster.rules.tables.mind_battle_allowance - taken
    notes = []
    if total > allowance:
        notes.append(f"The sheet costs {total}, so it is cut at your allowance of {allowance}.")
    if view.side == SAURON and total > least and allowance > least:
        parts = cutting.cut(roster, orders, least)
        n, part = next((n, part) for n, part in enumerate(parts) if part is not orders[n])
        what = f'is cut to "{part.text}"' if part else "is lost"
        later = any(order.cost for order in orders[n + 1 :])
        notes.append(
            f"If Mind Battle is played you have only {least} points: order {n + 1} {what}"
            f"{', and those after it are lost' * later}."
        )
    return notes


def _overridden(
    roster: Roster, meanings: Sequence[Meaning | None], governing: dict[str, int], place: int
) -> list[str]:
    meaning = meanings[place]
    if not meaning or meaning.part or not precedence.sets_out(meaning):
        return []
    beaten: dict[int, list[str]] = {}
    for name in roster.bound(meaning.who):
        winner = governing.get(name, place)
        other = meanings[winner]
        if other and (precedence.rank(other), winner) > (precedence.rank(meaning), place):
            beaten.setdefault(winner, []).append(name)
    notes = [f"Order {n + 1} overrides this for {listed(names)}." for n, names in beaten.items()]
    for standing in roster.view.standing:
        names = [name for name in standing.forces if governing.get(name) == place]
        if names and precedence.sets_out(standing.meaning) and meaning.kind != "standing":
            notes.append(
                f"This overrides standing order {standing.label} for {listed(names)} this turn."
            )
    return notes


def _deserted(
    roster: Roster, found: list[projection.Outlook], governing: dict[str, int]
) -> list[str]:
    """A leader's name alone is easily written for his army's."""
    leaders = (roster.characters.get(name) for one in found if one.goes for name in one.names)
    return [
        f'{one.name} goes without army {one.follows}. To move both, write "{one.name}\'s army".'
        for one in leaders
        if one and one.follows in roster.armies and one.follows not in governing
    ]


def _homebound(roster: Roster, found: list[projection.Outlook]) -> Iterator[str]:
    going = {name for one in found if one.goes for name in one.names}
    for one in roster.view.characters:
        if one.follows in going and (rating := roster.rules.characters[one.name]).stays:
            yield f"{one.name} never leaves {rating.start}, and stays behind."


def _unmanned(roster: Roster, found: list[projection.Outlook]) -> Iterator[str]:
    """A garrison that flees in mid-battle gives up its walls."""
    fled = {name for one in found if one.breaks_off for name in one.names}
    for citadel in roster.view.citadels if fled else ():
        garrison = {army.label for army in roster.view.armies if army.hex == citadel.hex}
        if citadel.holder == roster.view.side and garrison and garrison <= fled:
            yield f"That leaves {citadel.name} with no garrison, so it may fall this turn."


def _idle(roster: Roster, meanings: Sequence[Meaning | None]) -> list[str]:
    view = roster.view
    if view.blank or view.prompt:
        return []
    busy = {
        name for standing in view.standing if moves(standing.meaning) for name in standing.forces
    }
    for meaning in filter(None, meanings):
        if moves(meaning) or any(isinstance(s, m.Join | m.Lead) for s in steps_of(meaning)):
            busy.update(roster.names(meaning.who))
    free = [
        c
        for c in view.characters
        if not (c.follows or c.captive or roster.rules.characters[c.name].stays)
    ]
    idle = [c.name for c in free if not c.carries_on]
    idle += [army.label for army in view.armies if not army.carries_on]
    idle = [name for name in idle if name not in busy]
    if not idle:
        return []
    return [f"With no orders to move, these stand and defend themselves: {listed(idle)}."]
