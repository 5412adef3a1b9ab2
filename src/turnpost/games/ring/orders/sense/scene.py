"""What is known while one order is being given its meaning."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from lark import Token

from turnpost.games.ring.meaning import Area, Part, Pick, Step
from turnpost.games.ring.orders.refusal import Doubt
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.orders.syntax.parser import Term
from turnpost.games.ring.orders.syntax.vocabulary import ASIDE
from turnpost.games.ring.rules import SARUMAN, Rules
from turnpost.games.ring.view import View

Gait = Literal["march", "scout", "flee"]
Plan = list[Step]
Guesses = tuple[Sequence[int], list[int]]
T = TypeVar("T")


class Parts:
    """A rule's children, by the names that they have in the grammar.

    Each is a `Term`: a rule's stands for its words too, and has its meaning as its value.
    """

    def __init__(self, children: Sequence[Token | Term]) -> None:
        terms: list[Term] = [one.value if isinstance(one, Token) else one for one in children]
        self.terms, self.first, self.end = terms, terms[0], terms[-1].end
        self.items = [term[:2] for term in terms]
        self._firsts = dict(reversed(self.items))

    def __contains__(self, name: str) -> bool:
        return name in self._firsts

    def get(self, *names: str) -> Any:
        for name in names:
            if name in self._firsts:
                return self._firsts[name]
        return None

    def all(self, *names: str) -> list[Any]:
        return [value for key, value in self.items if key in names]

    @property
    def last(self) -> Any:
        return self.items[-1][1]


@dataclass
class Scene:
    roster: Roster
    terms: Sequence[Term]
    choices: Sequence[int] | None = None  # for a suggestion: which option each guess is to take
    options: list[int] = field(default_factory=list)  # how many each guess had

    who: Pick | None = None  # whom the order addresses
    part: Part | None = None
    is_class: bool = False
    is_policy: bool = False

    # What has been spoken of, for "them", "it" and "there".
    mentioned: list[Pick] = field(default_factory=list)
    subject: Pick | None = None  # of the last test, in the condition being read
    item: str = ""
    place: Area | None = None
    all_places: bool = False  # that was a list with "and", and not "or"
    there: Area | None = None  # the one place that the last condition named
    conditioned: bool = False

    # The plan being read.
    plan: Plan = field(default_factory=list)
    gait: Gait | None = None  # the mode last named
    goal: Area | None = None  # where the last journey ends

    # What the reading leaves behind, beside the meaning.
    charges: list[str] = field(default_factory=list)  # commands that have no word of their own
    spans: list[tuple[str, int, int]] = field(default_factory=list)  # each rule's words
    warnings: list[str] = field(default_factory=list)

    @property
    def rules(self) -> Rules:
        return self.roster.rules

    @property
    def view(self) -> View:
        return self.roster.view

    def has(self, *terminals: str) -> bool:
        """Whether the order has one of these anywhere."""
        return any(term.terminal in terminals for term in self.terms)

    def says(self, aside: str) -> bool:
        return any(term[:2] == (ASIDE, aside) for term in self.terms)

    def guess(self, doubt: str, *options: T) -> T:
        """One of the options, which come the likeliest first. Only a suggestion may guess."""
        if self.choices is None:
            raise Doubt(doubt)
        made = len(self.options)
        self.options.append(len(options))
        return options[self.choices[made] if made < len(self.choices) else 0]

    def whether(self, doubt: str, likelier: bool) -> bool:
        return self.guess(doubt, likelier, not likelier)

    def doubt(self, doubt: str) -> None:
        """What follows is a guess, with no other option."""
        self.guess(doubt, None)

    def charge(self, command: str, start: int, end: int) -> None:
        """These words are paid for in the command's price."""
        self.charges.append(command)
        self.spans.append(("verb", start, end))

    def warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def serves(self, name: str, doubt: bool) -> bool:
        """Whether a character or label is this side's. With no game running, `doubt` settles those
        who change sides: Gollum, and the Nazgul that Saruman may have borrowed."""
        view, rating = self.view, self.rules.characters.get(name)
        if rating is None or name in self.roster.recalled or name in self.roster.characters:
            return True
        if not view.blank:
            return name in view.dead and rating.side == view.side
        may = rating.race == "Nazgul" if view.side == SARUMAN else not rating.side
        return may and (doubt or (self.who is not None and name in self.who.names))


Rule = Callable[[Scene, Parts], Any]
RULES: dict[str, Rule] = {}
R = TypeVar("R", bound=Rule)


def rule(function: R) -> R:
    """Marks the function that gives its meaning to the grammar's rule of the same name."""
    RULES[function.__name__] = function
    return function
