"""What happened in a turn, as data. mail_templates/ring/events.txt has a sentence for each kind.

Events are stored, so a kind, a reason or a field is never renamed. They are also mailed whole, so
an event holds only what its sentence tells.
"""

from typing import Literal, get_args

from msgspec import Struct

from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.meaning import RING, Condition, Meaning, Rumor

Topic = Literal[
    "victory", "ring", "interrupt", "combat", "prisoners", "siege", "search", "reveal", "trade",
    "card", "muster", "ruling", "orders", "movement", "rumor",
]  # fmt: skip
"""What a piece of news is about, the most important first."""

# fmt: off
Victory = Literal[
    "Ring destroyed", "Ring to Barad-Dur", "Ring to Isengard", "military", "lord of Rohan", "draw",
]
_Ring = Literal[
    "put on", "felt put on", "worn at the Crack", "took off", "could not take off", "corrupted",
    "mastered", "wearer gained", "Nazgul bound", "found the Ring", "cast in", "could not cast in",
    "tried to seize", "no chance to seize", "failed to seize", "seized",
]
_Interrupt = Literal["fired", "fired on", "special orders", "no special orders", "still fleeing"]
_Combat = Literal[
    "attacked", "met in battle", "round", "destroyed", "overran", "slew", "Servant dead", "looted",
    "wounded", "duel over", "broke away", "battle", "fight ceased",
]
_Prisoners = Literal[
    "captured", "identified", "carries", "identified carrying", "changed guard", "found nothing",
    "failed to escape", "escaped", "released", "went free", "guard gone", "ruled free",
]
_Siege = Literal["besieged", "breached", "fallen"]
_Search = Literal["found", "found nobody", "searches"]
_Reveal = Literal[
    "revealed", "under seal", "character at", "captive at", "army at", "scouts see", "scouts idle",
    "search found", "search empty", "hand holds", "Ring borne", "Ring lies", "claim", "scouts saw",
]
_Trade = Literal[
    "gave", "dropped", "took", "lying", "gave card", "got card", "gave forces", "got forces",
    "gave prisoner", "got prisoner", "recall unanswered", "recalled", "Nazgul back", "Gollum left",
    "Gollum serves",
]
_Card = Literal[
    "drew", "discarded", "hand too full", "played", "equipped", "slowed", "bemused", "quarrelled",
    "scried", "scried nothing", "tidings", "orders cut", "hand", "card",
]
_Muster = Literal[
    "mustered", "split", "merged", "leads", "goes with", "mobilized", "Theoden freed",
    "Gandalf returned", "parted",
]
_Ruling = Literal[
    "ruled move", "ruled strength", "ruled wounds", "ruled card", "ruled card lost", "ruled item",
    "ruled Ring lost", "ruled dead", "ruled alive", "ruled captive", "ruled prisoner", "ruled lost",
    "ruled gained", "ruled with", "ruled alone", "ruled ambush", "ruled halt", "ruled army",
    "ruled horse", "ruled foot", "ruled lying", "ruled item lost", "ruled worn", "ruled unworn",
    "ruled corruption", "ruled cancelled", "ruled holder", "ruled defence", "ruled mobilized",
    "ruled demobilized", "ruled bemused", "ruled banished", "ruled welcome",
]
_Orders = Literal[
    "not done", "no force", "too weak to split", "leader absent", "came true", "outranked",
    "came true too late", "did not come true", "unknowable", "unbound", "cancelled", "fulfilled",
    "no force left", "lurking", "lair", "gave way", "came to nothing", "came true for next turn",
    "merged away",
]
_Movement = Literal[
    "halted", "blocked", "postponed", "lost the quarry", "no quarry", "nobody to attack",
    "could not fly", "sprang", "Wormtongue banished", "Wormtongue compelled", "met", "no attack",
    "not caught", "on duty", "waited for", "fell behind", "fell short", "turned back",
]
_Rumor = Literal["true rumor", "planted rumor", "invented rumor"]

Kind = (
    Victory | _Ring | _Interrupt | _Combat | _Prisoners | _Siege | _Search | _Reveal | _Trade
    | _Card | _Muster | _Ruling | _Orders | _Movement | _Rumor
)
_TOPIC_OF: dict[Kind, Topic] = {  # `Kind` lists its parts in the order of `Topic`
    kind: topic
    for topic, kinds in zip(get_args(Topic), get_args(Kind), strict=True)
    for kind in get_args(kinds)
}

Reason = Literal[
    "too late", "forbidden", "apart", "no such order", "not borne out",
    "outranked", "overtaken", "not reached", "captive", "gone", "beyond the allowance",
    "unfinished",
    # Fighting
    "sheltered", "wearer", "peaceful", "proviso", "other form", "not the quarry", "fighting over",
    "released", "no foe", "quarry beaten", "not sent against",
    # The Ring and other items
    "not the bearer", "not worn", "still worn", "not at the Crack", "does not covet",
    "taker absent", "item not held", "item absent", "item held",
    # Prisoners and armies
    "not a prisoner", "no prisoners", "no such prisoners", "no prisoners here", "cannot name",
    "none identified", "too weak", "no army", "same force",
    # Trades and searches
    "own card", "enemies cannot trade", "Nazgul will not serve", "no such force", "cannot lend",
    "not lent", "prisoner not held", "nobody to guard", "only the dark search", "needs a Nazgul",
    "not on the search card",
    # Cards
    "card not held", "wrong side", "no target", "needs a character", "nobody wounded",
    "eagles too late", "eagles refuse rider", "eagles refuse goal", "no corruption", "place lost",
    "already mobilized", "nation bemused", "nation awake", "not besieging", "walls down",
    "citadel not held", "walls whole", "needs a name", "only at the start", "points lost",
    # Movement
    "impassable", "no way", "goal unknown", "not mobilized", "Crack closed", "banished", "avoided",
    "grounded", "no friend there", "cannot land", "stays home", "army in the way", "guarded",
    "stopped to fight",
]
# fmt: on


class Why(Struct, frozen=True, omit_defaults=True):
    """Why an order failed. What carries out an order returns one, or None once it is done."""

    reason: Reason
    name: str = ""
    names: tuple[str, ...] = ()
    hex: Hex = ""


class Group(Struct, frozen=True, omit_defaults=True):
    """Some units, as far as one seat can tell them. Each field is sorted, to tell no more."""

    names: tuple[str, ...] = ()
    races: tuple[str, ...] = ()  # one for each character whose name is not known
    wearer: bool = False  # a stranger who is wearing the Ring
    armies: tuple[str, ...] = ()  # the seat's own, by label
    peoples: tuple[str, ...] = ()  # of strangers' armies, which are not counted
    band: bool = False  # those are only one strength point


class Sighting(Struct, frozen=True):
    """Another side's stack of armies, or its characters of one race. More shows in a shared hex."""

    hex: Hex
    form: Literal["characters", "armies"]
    race: str  # an army's primary people; empty if a search found only that someone is there
    turn: int = 0
    size: str = ""  # of an army
    several: bool = False  # more than one character
    count: int = 0  # exact strength or number, in a shared hex
    names: tuple[str, ...] = ()  # in a shared hex; never hobbits
    troops: tuple[tuple[str, int], ...] = ()  # in a shared hex
    text: str = ""  # all this in words


class Event(Struct, frozen=True, omit_defaults=True):
    kind: Kind
    hex: Hex = ""
    side: str = ""  # the one that its sentence calls "you"
    other: str = ""  # another side
    who: Group | None = None
    whom: Group | None = None
    name: str = ""  # of a character, a place, a region or a nation
    items: tuple[str, ...] = ()
    card: str = ""
    label: str = ""  # of a standing order
    number: int | None = None
    losses: tuple[int, ...] = ()  # of `who`, and of `whom`
    left: tuple[int, ...] = ()  # their strengths afterwards
    troops: tuple[tuple[str, int], ...] = ()
    seen: tuple[Sighting, ...] = ()
    rumor: Rumor | None = None
    why: Why | None = None
    parts: tuple["Event", ...] = ()  # told within its sentence
    orders: tuple[Meaning | Condition, ...] = ()  # a view has their readings in `quotes` instead
    quotes: tuple[str, ...] = ()  # orders as a receipt reads them, or the text of a card

    @property
    def topic(self) -> Topic:
        usual = _TOPIC_OF[self.kind]
        return "ring" if RING in self.items and usual != "ruling" else usual
