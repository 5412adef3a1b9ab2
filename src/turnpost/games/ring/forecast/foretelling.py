"""The forecasts, warnings and notes of a receipt."""

from collections.abc import Iterator, Sequence

from turnpost.games.ring import meaning as m
from turnpost.games.ring.forecast import battles, consequences
from turnpost.games.ring.forecast.outlooks import Outlook, SheetOutlook
from turnpost.games.ring.orders.explain import condition_text
from turnpost.games.ring.orders.roster import Roster, moves, steps_of
from turnpost.games.ring.orders.sentences import forecast, warning
from turnpost.games.ring.orders.sheet.receipt import Foretold


def foretell(roster: Roster, meanings: Sequence[m.Meaning | None]) -> Foretold:
    whole = SheetOutlook(roster, meanings)
    return Foretold(
        [list(_forecasts(found)) for found in whole.by_order],
        [list(consequences.warnings(whole, place)) for place in range(len(meanings))],
        [] if roster.view.prompt else [*_earlier_orders(whole), *_idle(whole)],
    )


def _forecasts(found: list[Outlook]) -> Iterator[str]:
    """A line for each force's way, and then one for each battle."""
    fought: dict[tuple[str, int | None, bool], str] = {}
    for outlook in found:
        names = outlook.names if found[1:] else []
        if way := _way(outlook):
            yield forecast("of_force", names, way)
        for battle in () if outlook.too_late else battles.of(outlook):
            key = (battle.contact.hex, battle.contact.turn, battle.ours > 0)
            fought.setdefault(key, forecast("of_force", names, _battle(outlook, battle)))
    yield from fought.values()


def _way(outlook: Outlook) -> str:
    cause = outlook.cause and condition_text(outlook.roster.rules, outlook.cause.condition)
    meets = any(isinstance(step, m.Meet) for step in outlook.order.plan)
    return forecast("way", outlook, cause, meets)


def _battle(outlook: Outlook, battle: battles.Battle) -> str:
    return forecast("battle", battle, outlook.now)


def _earlier_orders(whole: SheetOutlook) -> Iterator[str]:
    """No order on the sheet shows these, and there is still time to stop them."""
    for outlook in whole.earlier:
        if outlook.job and outlook.job.order.meaning is not outlook.order:
            continue  # another order has taken over
        fights = [one for one in battles.of(outlook) if one.ours]
        if outlook.goes or any(one.contact.turn == outlook.now for one in fights):
            said = [_way(outlook), *(_battle(outlook, one) for one in fights)]
            said += consequences.citadel_emptied(outlook)
            yield forecast("earlier_order", outlook.label, outlook.names, " ".join(said))


def _idle(whole: SheetOutlook) -> list[str]:
    roster, turn = whole.roster, whole.turn
    standing = roster.standing_after(whole.sheet)
    busy = {name for order in standing if moves(order.meaning) for name in order.forces}
    for meaning in (meaning for meaning in whole.sheet if not meaning.part):
        if moves(meaning) or any(isinstance(s, m.Join | m.Lead) for s in steps_of(meaning)):
            busy.update(roster.names(meaning.who))
    busy.update(turn.orders.jobs)
    busy.update(one.name for one in turn.state.characters.values() if one.follows or one.guard)
    units = filter(None, map(turn.state.unit, (*roster.characters, *roster.armies)))
    own = turn.serving(units, roster.view.side)
    idle = [one.name for one in own if one.name not in busy and not turn.stays(one)]
    return [warning("idle", idle)] if idle else []
