"""What is known while one order is being given its meaning."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from turnpost.games.ring.meaning import Area, Condition, Pick, Step
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.orders.syntax.tree import Tree
from turnpost.games.ring.orders.syntax.words import Word
from turnpost.games.ring.rules import SARUMAN, Rules
from turnpost.games.ring.view import View

Gait = Literal["march", "scout", "flee"]
Plan = list[Step]


class Mention(NamedTuple):
    pick: Pick
    pronouns: frozenset[str]  # those that could stand for it
    doubtful: bool = False  # others were spoken of in the same breath


class Charge(NamedTuple):
    """Words that are priced as a command, and so not as words."""

    command: str  # a key of the price table, "designation", or "free"
    start: int
    end: int


@dataclass
class Scene:
    roster: Roster
    text: str
    words: list[Word]

    # Whom the order addresses.
    who: Pick | None = None
    who_pronouns: frozenset[str] = frozenset()
    designation: Tree | None = None
    only_if: Condition | None = None  # from a designation such as "any Orc holding prisoners"
    load: Condition | None = None  # that it has what it is told to carry somewhere
    leader: str = ""  # who takes the part that is split off
    lasting: bool = False  # it is a policy, and so a standing order

    # What was last spoken of, for "them", "it" and "there".
    foe: Mention | None = None
    friend: Mention | None = None
    spotter: Pick | None = None  # a friend who is to see the foe from afar
    item: str = ""
    place: Area | None = None
    there: Area | None = None  # the one place that the last condition named
    cards: tuple[int, ...] = ()

    # How far the reading has got.
    gait: Gait | None = None  # the mode last named
    goal: Area | None = None  # where the last journey ends
    errand: Area | None = None  # where it is to go if the condition now being read holds
    conditioned: bool = False  # a condition has been read, so "there" may be where it came true

    # What the whole order does, which is known before its first word is given a meaning.
    outline: set[str] = field(default_factory=set)  # every rule and terminal in its tree
    asides: frozenset[str] = frozenset()  # the kinds of floating word in it, as in vocabulary.toml
    flies: bool = False
    strikes_them: bool = False  # it says "attack them", so those that it speaks of are enemies
    hunts: bool = False  # it has a step that seeks a fight
    splits: bool = False
    riders: list[Condition] = field(default_factory=list)  # "a stronger army" adds to its test

    # What the reading leaves behind, beside the meaning.
    heeded: set[Tree] = field(default_factory=set)  # each "no" and number that has had its effect
    charges: list[Charge] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def rules(self) -> Rules:
        return self.roster.rules

    @property
    def view(self) -> View:
        return self.roster.view

    def find(self, order: Tree, *names: str) -> Iterator[Tree]:
        """`Tree.find`, but quick when the order has none of them, as is usual."""
        return iter(()) if self.outline.isdisjoint(names) else order.find(*names)

    def typed(self, node: Tree) -> str:
        return self.text[self.words[node.start].start : self.words[node.end - 1].end]

    def article(self, node: Tree) -> str:
        return self.words[node.start].article

    def speaks_as_player(self, predicate: Tree) -> bool:
        """In "if I hold Sting" and "if we take Edoras", the subject is the whole side."""
        return self.words[predicate.start - 1].text in ("i", "we")

    def charge(self, command: str, node: Tree) -> None:
        self.charges.append(Charge(command, node.start, node.end))

    def charge_word(self, command: str, node: Tree) -> None:
        """One word of a phrase such as "lie in ambush" is the command. The rest are words."""
        self.charges.append(Charge(command, node.start, node.start + 1))

    def warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def serves(self, name: str, doubt: bool) -> bool:
        """Whether a character is this side's. With no game running, `doubt` settles those who
        change sides: Gollum, and the Nazgul that Saruman may have borrowed."""
        view, rating = self.view, self.rules.characters[name]
        if name in self.roster.recalled or name in self.roster.characters:
            return True
        if not view.blank:
            return name in view.dead and rating.side == view.side
        may = rating.race == "Nazgul" if view.side == SARUMAN else not rating.side
        return may and (doubt or (self.who is not None and name in self.who.names))
