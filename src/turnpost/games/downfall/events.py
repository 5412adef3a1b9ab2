"""What a phase records, as data. mail_templates/downfall/news.txt has a sentence for each kind."""

from typing import Literal

from msgspec import Struct

from turnpost.games.downfall.order import FigureOrder, Ref

Reason = Literal[
    "bounced", "held", "head-on", "own-unit", "own-support", "cut", "chasing", "out-of-reach",
    "unmatched", "lord-supports", "dead-cut-support", "retreat-closed", "collided",
    "morgul-empty", "vetoed", "flooded", "pass-shut", "paths-shut", "ungol-shut",
    "not-agreed", "fleet-full", "no-cargo", "cannot-stack", "cannot-land", "fleet-attacked",
    "nazgul-stood-off", "nazgul-in-way", "nazgul-driven-off", "nazgul-on-water", "imprisoned",
    "dislodged", "aboard", "no-leave", "no-centre", "attacked", "prisoner",
    "ring-afloat", "ring-lost", "ring-absent", "ring-contested", "cannot-wear", "cannot-throw",
]  # fmt: skip

EventKind = Literal[
    "dislodged", "dislodged-from-fleet", "crowded-out", "fleet-captured", "removed-by-judge",
    "centre-taken", "centre-neutral", "disorder", "great-army-lost",
    "killed", "lost-to-balrog", "lost-with-fleet", "lost-with-aragorn", "lost-to-lord",
    "lost-uncapturable", "lost-cornered", "lost-unordered", "lost-in-collision",
    "piece-met", "imprisoned", "prisoner-held", "washed-ashore", "sent-to-safety",
    "horse-given", "gandalf-back", "nazgul-driven-off", "balrog-destroyed", "moria-returned",
    "rangers-dispersed", "paths-open", "dead-woken", "dead-fought", "dead-served", "crowned",
    "ring-found", "ring-taken", "ring-worn", "ring-off", "ring-destroyed",
    "ring-put-down", "ring-left-ashore", "ring-left-behind", "ring-falls", "ring-dropped",
    "ring-knocked-loose", "ring-falls-from-nazgul",
    "new-lord", "sauron-lord-again", "sauron-weakened", "saruman-strengthened", "harad-passes",
    "ents-woken", "ents-rested", "ents-refused",
    "gm-puts", "gm-adds", "gm-removes", "gm-gives", "gm-takes-ring",
    "text",
]  # fmt: skip


class Why(Struct, frozen=True, omit_defaults=True):
    reason: Reason
    strength: int = 0  # in a fight whose odds are told, this figure's
    against: int = 0  # and its opponent's
    way: str = ""  # the pass that is shut


class Result(Struct, frozen=True, omit_defaults=True):
    """An order that has been played."""

    order: FigureOrder
    why: Why | None = None  # None if it succeeded
    public: bool = True
    second: bool = False
    barred: bool = False  # by something secret, so others see it hold
    failure: str = ""  # in place of `why`, in a state that was stored as sentences

    @property
    def failed(self) -> bool:
        return bool(self.why or self.failure)

    @property
    def only_held(self) -> bool:
        """Whether it is a unit's plain hold."""
        order = self.order
        return (
            order.verb == "hold"
            and order.who.kind != "piece"
            and not (order.then or order.otherwise)
        )


class Event(Struct, frozen=True, omit_defaults=True):
    """Whoever is told of it gets every field, so fill in only what they may know."""

    kind: EventKind = "text"
    who: Ref | None = None
    at: str = ""
    power: str = ""
    by: tuple[Ref, ...] = ()
    only: str = ""  # the one power that is told, or "" for everyone
    text: str = ""  # all that there is, in a state that was stored as sentences
