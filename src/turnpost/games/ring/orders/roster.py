"""The forces that an order binds, as its own side knows them."""

from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from turnpost.games.ring.figures import Figure, Finder, figures_in, names_in
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.meaning import Cancel, Meaning, Movement, Pick, Step
from turnpost.games.ring.orders.explain.nouns import pick_text
from turnpost.games.ring.orders.mixed_forces import atoms
from turnpost.games.ring.rules import Rules
from turnpost.games.ring.view import Standing, View


def steps_of(meaning: Meaning) -> list[Step]:
    return [*meaning.plan, *(step for branch in meaning.branches for step in branch.plan)]


def moves(meaning: Meaning) -> bool:
    return any(isinstance(step, Movement) for step in steps_of(meaning))


class Roster:
    def __init__(self, rules: Rules, view: View, recalled: frozenset[str] = frozenset()) -> None:
        self.rules = rules
        self.view = view
        self.recalled = recalled  # lent Nazgul that the sheet calls back in time to move
        self.characters = {character.name: character for character in view.characters}
        self.armies = {army.label: army for army in view.armies}
        self.citadels = {citadel.hex: citadel for citadel in view.citadels}
        self._selected: dict[Pick, list[Figure]] = {}

    @cached_property
    def finder(self) -> Finder:
        return Finder(self.rules, figures_in(self.rules, self.view))

    @cached_property
    def lookouts(self) -> set[Hex]:
        """The hexes that the side sees from."""
        free = (one.hex for one in self.view.characters if not one.captive)
        return {*free, *(army.hex for army in self.view.armies)}

    def select(self, pick: Pick | None) -> list[Figure]:
        if pick is None:
            return []
        if pick not in self._selected:
            self._selected[pick] = self.finder.select(pick)
        return self._selected[pick]

    def names(self, pick: Pick | None) -> list[str]:
        return [figure.name for figure in self.select(pick) if figure.own]

    def bound(self, pick: Pick | None) -> list[str]:
        """The same, but with no game running a force need not be in the opening position."""
        names = self.names(pick)
        if pick and self.view.blank:
            given = (name for atom in atoms(pick) for name in atom.names if name not in atom.but)
            return list(dict.fromkeys([*names, *given])) or [pick_text(self.rules, pick)]
        named = (name for atom in atoms(pick) for name in atom.names) if pick else ()
        return [*names, *sorted(self.recalled.intersection(named))]

    def cancels(self, step: Cancel, order: Standing) -> bool:
        """Whether it ends the order, or frees some of its forces."""
        named = set(names_in(self.rules, order.meaning))
        bound = set(order.forces) if order.meaning.who else named
        return (
            order.label in (step.labels or [order.label])
            and step.kind in ("any", order.kind)
            and not (step.about and named.isdisjoint(step.about))
            and not (step.forces and bound.isdisjoint(self.names(step.forces)))
        )

    def standing_after(self, sheet: Sequence[Meaning]) -> list[Standing]:
        """The standing orders, each with the forces that the sheet's cancellations leave it."""
        cancels = [step for order in sheet for step in order.plan if isinstance(step, Cancel)]
        kept = []
        for order in self.view.standing:
            fitting = [step for step in cancels if self.cancels(step, order)]
            freed = {
                n for c in fitting for n in (self.names(c.forces) if c.forces else order.forces)
            }
            if not fitting:
                kept.append(order)
            elif forces := tuple(name for name in order.forces if name not in freed):
                kept.append(replace(order, forces=forces))
        return kept

    def has_rope(self, names: list[str]) -> bool:
        """The rope serves a party of characters, and never an army."""
        party = [self.characters.get(name) for name in names]
        items = (self.rules.items.get(item) for one in party if one for item in one.items)
        return all(party) and any(item and item.rope for item in items)

    def stacks(self, pick: Pick | None) -> list[list[Figure]]:
        """A force is the characters, or the armies, of one hex. Leaders count with their army."""
        figures = self.select(pick)
        leaders = {leader for figure in figures for leader in figure.leaders}
        stacks: dict[tuple[str, str], list[Figure]] = {}
        for figure in figures:
            form = "armies" if figure.names and figure.name in leaders else figure.form
            stacks.setdefault((figure.hex, form), []).append(figure)
        return list(stacks.values())
