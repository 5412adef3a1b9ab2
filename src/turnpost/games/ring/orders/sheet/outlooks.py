"""Where a whole sheet, with the standing orders that go on beside it, takes each force."""

from collections.abc import Sequence
from functools import cached_property

from turnpost.games.ring import meaning as m
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.orders.position import battles
from turnpost.games.ring.orders.position.projection import Outlook, outlooks
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.orders.sheet import precedence
from turnpost.games.ring.view import Standing

_LONGEST_FILE = 4  # of forces that each follow the one before, whose ways are foretold


class SheetOutlook:
    """`meanings` has a place for each order, with None for one that is lost or is for the GM."""

    def __init__(self, roster: Roster, meanings: Sequence[m.Meaning | None]) -> None:
        self.roster, self.meanings = roster, meanings
        self.sheet = list(filter(None, meanings))
        self.governing = precedence.governing(roster, meanings)
        self.by_order = [self._of_order(place, one) for place, one in enumerate(meanings)]
        self._in_company()

    @cached_property
    def by_standing(self) -> dict[str, list[Outlook]]:
        """For armies that go on under a standing order. The latest governs."""
        roster, found = self.roster, {}
        free = roster.armies.keys() - self.governing.keys() - self.given.keys()
        for order in reversed(roster.standing_after(self.sheet) if not roster.view.prompt else ()):
            if precedence.sets_out(order.meaning) and (names := free.intersection(order.forces)):
                free -= names
                found[order.label] = self._resumed(order, sorted(names))
        return found

    @cached_property
    def every(self) -> list[Outlook]:
        return [one for found in (*self.by_order, *self.by_standing.values()) for one in found]

    @cached_property
    def contacts(self) -> dict[Outlook, list[battles.Contact]]:
        return {one: battles.contacts(one) for one in self.every}

    @cached_property
    def given(self) -> dict[str, str]:
        """The side to which each force is given or lent."""
        steps = (step for order in self.sheet for step in order.plan)
        trades = (step for step in steps if isinstance(step, m.Cede))
        return {name: one.to for one in trades for name in self.roster.names(one.forces)}

    def end_of(self, name: str) -> Hex:
        """Where an army, or a character with a move of its own, ends the turn."""
        moved = (one for one in self.every if name in one.names and not one.order.part)
        unit = self.roster.armies.get(name) or self.roster.characters[name]
        return next((one.track[-1] for one in moved), unit.hex)

    def _in_company(self) -> None:
        """Those who meet or follow others are worked out again, now that the others' ways are."""
        followers = sum(bool(one.friend) for found in self.by_order for one in found)
        for again in range(min(_LONGEST_FILE, max(1, followers))):
            others = [one for found in self.by_order for one in found]
            if followers:
                others += (one for found in self.by_standing.values() for one in found)
            for found in self.by_order:
                for n, one in enumerate(found):
                    if one.friend or (one.meeting and not again):
                        found[n] = Outlook(self.roster, one.names, one.order, self.sheet, others)

    def _of_order(self, place: int, meaning: m.Meaning | None) -> list[Outlook]:
        if not meaning or self.roster.view.blank:
            return []
        moved = precedence.moved(self.roster, self.governing, place, meaning)
        return outlooks(self.roster, meaning, set(moved) - self.given.keys(), self.sheet)

    def _resumed(self, order: Standing, names: list[str]) -> list[Outlook]:
        """A view does not say how far a journey of several legs has got, so that is left out."""
        first, *later = (step for step in order.meaning.plan if isinstance(step, m.Movement))
        legs = first.legs if isinstance(first, m.Move) else ()
        if [type(leg) for leg in legs] != [m.To] or any(isinstance(s, m.Move) for s in later):
            return []
        plan = tuple(step for step in order.meaning.plan if not isinstance(step, m.Deed))
        rest = m.Meaning("standing", m.Pick(names=tuple(names)), plan, order.meaning.branches)
        return outlooks(self.roster, rest, names, self.sheet)
