"""What an order means: the form that the reader makes and the turn carries out.

Sheets and standing orders are stored in this form, so a tag or field is never renamed.
Names are canonical: a character, an army's label, a hex, a place, a region, a river, a road or
an item.
"""

# msgspec hands `frozen` down to subclasses, which mypy does not know.
# mypy: disable-error-code="misc"

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from turnpost.games.ring.hexes import Direction, Hex

RING = "Ring"
"""The Ring's name among items."""

Kind = Literal["standard", "conditional", "standing", "interrupt", "other"]


class Node(Struct, frozen=True, omit_defaults=True, tag=True, tag_field="is"):
    pass


# Who and where


class Pick(Node):
    """The forces that meet every field that is set, among those that the side knows of."""

    whose: Literal["own", "enemy", "any"] = "own"
    form: Literal["characters", "armies", "any"] = "any"
    names: tuple[str, ...] = ()  # any of these; an enemy is known by name only in a shared hex
    races: tuple[str, ...] = ()  # any of these: races ("Orc") or peoples ("Eye Orcs")
    sizes: tuple[str, ...] = ()  # any of these; armies only
    area: Area | None = None
    beside: Pick | None = None  # in a hex with these: "Frodo's party"
    led_by: str = ""  # the army that this character leads, or else one in the same hex
    bearer: bool = False  # known to have the Ring
    prisoner: bool = False  # held by this side; no pick without this takes in its prisoners
    but: tuple[str, ...] = ()  # except these names
    itself: bool = False  # the force that is carrying out the order
    others: tuple[Pick, ...] = ()  # and also all of these: "Gandalf and the army at Edoras"


SELF = Pick(itself=True)


class Area(Node):
    """Hexes, places, regions, rivers and roads by name, or wherever some forces stand."""

    names: tuple[str, ...] = ()
    around: Pick | None = None
    radius: int = 0


# Conditions. Where `who` is SELF in an order that has no force, it is any force of the side.


class AllOf(Node):
    parts: tuple[Condition, ...]


class AnyOf(Node):
    parts: tuple[Condition, ...]


class Not(Node):
    part: Condition


class Spotted(Node):
    """`by` can see such an enemy now. `within` counts from the spotter."""

    what: Pick
    by: Pick = SELF
    within: int | None = None
    at_least: int = 1  # characters, as far as they can be counted


class Present(Node):
    """Such a force is known to share a hex with `beside`."""

    what: Pick
    beside: Pick = SELF


class At(Node):
    who: Pick
    area: Area


Event = Literal[
    "enter",  # who moves into the area from outside it
    "leave",  # who moves out of the area
    "attack",  # who attacks whom, in a duel or a battle
    "combat",  # who and whom fight, whichever began it
    "duel",  # the same, in personal combat only
    "battle",  # the same, between armies only
    "wound",  # who wounds whom
    "kill",  # who kills or destroys whom
    "capture",  # who takes whom prisoner
    "escape",  # who gets away or is freed, from whom
    "identify",  # whom, a prisoner, is named
    "retreat",  # who gives way before whom
    "win",  # who is left holding the field against whom
    "wear",  # who puts the Ring on
    "unwear",
    "drop",  # who drops the Ring
    "take",  # who gets the Ring, in any way
    "seize",  # who tries to seize the Ring from whom
    "besiege",  # who lays siege to whom
    "fall",  # a citadel in the area passes to who
    "find",  # a search finds whom
]


class Happens(Node):
    """The side has learned of such an event this turn. None stands for anyone."""

    event: Event
    who: Pick | None = None
    whom: Pick | None = None
    area: Area | None = None


Status = Literal[
    "wounded", "dead", "captive", "wearing", "bearing", "guarding", "besieged", "besieging", "alone"
]


class Is(Node):
    """True of any force in the pick. `bearing` is having the Ring; `guarding`, having prisoners."""

    who: Pick
    status: Status


class RingLies(Node):
    """The Ring has been dropped in a hex where one of these characters can see it."""

    beside: Pick = SELF


class Carries(Node):
    who: Pick
    item: str


Measure = Literal[
    "odds",  # own strength in the hex over the enemy's; else over the nearest army in sight
    "strength",
    "losses",  # strength points this turn
    "percent_lost",
    "wounds",
    "corruption",
    "turn",
]


class Compare(Node):
    measure: Measure
    relation: Literal["<", "<=", "=", ">=", ">"]
    value: float
    who: Pick = SELF

    def is_met_by(self, number: float) -> bool:
        side = "<" if number < self.value else ">" if number > self.value else "="
        return side in self.relation


class Holds(Node):
    """This side holds the citadel."""

    place: str


class Mobilized(Node):
    nation: str


class HasCard(Node):
    cards: tuple[int, ...]  # any of these


class CardPlayed(Node):
    """The side played one of these this turn, or felt it played."""

    cards: tuple[int, ...]


class Searchable(Node):
    """The region is on this turn's search card."""

    region: str


Condition = (
    AllOf | AnyOf | Not | Spotted | Present | At | Happens | Is | Carries | Compare | Holds
    | Mobilized | HasCard | CardPlayed | Searchable | RingLies
)  # fmt: skip


# The legs of a journey


class To(Node):
    """The cheapest way to the nearest hex of the area. A force as the goal is followed."""

    area: Area


class Toward(Node):
    """The first few hexes of the way to the area."""

    area: Area
    hexes: int


class Path(Node):
    hexes: tuple[Hex, ...]


class Heading(Node):
    direction: Direction
    hexes: int | None = None  # None for as far as it can go


class Along(Node):
    """To the river and along it: downstream, upstream, or whichever is nearer the direction."""

    river: str  # or a road, which needs a direction or a goal
    way: Direction | Literal["upstream", "downstream"] = "downstream"
    to: Area | None = None  # as far as the river comes nearest this, and then to it
    ahead: tuple[Hex, ...] = ()  # what is left of its way, once it has set out


class Away(Node):
    """Straight away from the nearest hex of the area; with none, from the nearest enemy."""

    area: Area | None = None


class There(Node):
    """To where the order's condition came true: "that force", "there"."""


class Back(Node):
    """To the hex where the force began the turn."""


Leg = To | Toward | Path | Heading | Along | Away | There | Back


# Ways of moving. A force follows one order of these at a time.


class Move(Node):
    mode: Literal["march", "scout", "flee"]
    legs: tuple[Leg, ...] = ()  # with none, it goes on as it was in this mode (or flees Away)
    avoid: Area | None = None
    until: Condition | None = None  # ends this step early


class Pursue(Node):
    quarry: Pick


class Ambush(Node):
    quarry: Pick


class Attack(Node):
    """Stand and attack in the force's own hex, if that is in the area and holds such an enemy."""

    target: Pick | None = None
    area: Area | None = None


class Hold(Node):
    points: int | None = None  # wait this long, and then go on to the next step
    until: Condition | None = None


class Fly(Node):
    goal: To | There | Back


class Guard(Attack):
    """Go to the area, and attack whoever is there or comes, except from or against walls."""

    until: Condition | None = None


class Patrol(Move):
    """Each leg is `To` a post, and after the last comes the first again."""


class Escort(Move):
    """Its one leg is `To` a friend. It does as he does, and fights before him."""


class Shadow(Node):
    """Keep this many hexes from an enemy, as a scout."""

    quarry: Pick
    gap: int = 1
    until: Condition | None = None


class Meet(Hold):
    """Wait for the order's other forces, and then go on with them as one force."""


Duty = Guard | Patrol | Escort | Shadow
"""These have no end of their own, and last from turn to turn as an ambush does."""

Stoppable = Move | Hold | Guard | Shadow
"""These have an `until`."""

Movement = Move | Pursue | Ambush | Attack | Hold | Fly | Guard | Patrol | Escort | Shadow | Meet


# Deeds. One that cannot be done yet is tried again until the turn ends, and holds up no movement.
# In an order that has no force, a deed falls to whoever has the thing or the prisoners.


class Wear(Node):
    pass


class Unwear(Node):
    pass


class Destroy(Node):
    pass


class Seize(Node):
    """Try to take the Ring by force: Boromir or Gollum, in the Ring phase."""


class Drop(Node):
    items: tuple[str, ...]


class Take(Node):
    """Pick up what lies in the hex, or take it from a companion or an identified prisoner."""

    items: tuple[str, ...]


class Give(Node):
    items: tuple[str, ...]
    to: str


class HandOver(Node):
    """Pass the prisoners to another of the side's forces in the hex."""

    to: Pick
    only: Pick | None = None  # with none, all of them


class Release(Node):
    only: Pick | None = None


class Frisk(Node):
    """Search the prisoners, which finds something only on those who are identified."""


class Identify(Node):
    """Learn who the prisoners in the hex are, as far as these characters can tell."""


class Escape(Node):
    pass


class Join(Node):
    """An army merges into the other. A character goes with the other from then on."""

    other: Pick


class Lead(Node):
    army: Pick


class Separate(Node):
    """Leave the army or the party."""


class Garrison(Node):
    """Split off an army that stays where it is. The rest keeps its label, leaders and orders."""

    part: Part


Deed = (
    Wear | Unwear | Destroy | Seize | Drop | Take | Give | HandOver | Release | Frisk | Escape
    | Join | Lead | Separate | Identify | Garrison
)  # fmt: skip


# Policies, which shape what other orders do


class Avoid(Node):
    area: Area


class Confine(Node):
    """Once inside the area, stay inside it."""

    area: Area


class FightOrder(Node):
    """`first` take their duels before the rest of the stack, and `last` after it."""

    first: Pick | None = None
    last: Pick | None = None
    line: tuple[str, ...] = ()  # these go before even the first, in this order


class Capture(Node):
    """Take such beaten enemies alive."""

    quarry: Pick


class Spare(Node):
    """Start no fight with such enemies."""

    quarry: Pick


class Never(Node):
    what: Literal["attack", "wear", "give", "flee"]


Policy = Avoid | Confine | FightOrder | Capture | Spare | Never


# What a side does, with no force addressed


class Play(Node):
    cards: tuple[int, ...]  # one of these, when the card is named and the deck has several
    on: Pick | None = None
    at: Area | None = None


class Discard(Node):
    cards: tuple[int, ...]


class Search(Node):
    regions: tuple[str, ...] = ()  # with none, all that are on the card


class GiveCards(Node):
    cards: tuple[int, ...]
    to: str


class Cede(Node):
    """Trade characters, armies or prisoners to another side."""

    forces: Pick
    to: str


class Lend(Node):
    nazgul: Pick


class Recall(Node):
    names: tuple[str, ...] = ()  # with none, all that are lent


class Reveal(Node):
    """Pass on, under seal, what the sender's report says. A claim that it belies is void."""

    to: str
    subject: Literal["forces", "sightings", "searches", "cards", "ring", "claim"]
    forces: Pick | None = None  # which forces or sightings; None for all
    strength: bool = False  # of forces: their strength, wounds and leaders as well as their hex
    cards: tuple[int, ...] = ()  # with none, the whole hand
    claim: At | Is | None = None


class Cancel(Node):
    """Standing orders and interrupts that meet every field that is set."""

    labels: tuple[str, ...] = ()
    forces: Pick | None = None
    kind: Literal["standing", "interrupt", "any"] = "any"
    about: tuple[str, ...] = ()  # places or items, any of which its reading names


class Rumor(Node):
    name: str
    region: str = ""  # with none, the character is said to be dead


class Interrupt(Node):
    pass


Act = (
    Play | Discard | Search | GiveCards | Cede | Lend | Recall | Reveal | Cancel | Rumor | Interrupt
)

Step = Movement | Deed | Policy | Act


class Branch(Node):
    """When the condition comes true, this plan takes over from the order's own."""

    condition: Condition
    plan: tuple[Step, ...]
    otherwise: bool = False  # it is a second choice to the branch before, and only one is taken


class Part(Node):
    """Strength to split off the army addressed. The order is then for the new army."""

    strength: int = 0  # with none, the share below
    share: float = 1.0
    people: str = ""
    leader: str = ""


class Meaning(Node):
    """One order. `plan` is what is done until a branch fires, so "otherwise" goes there too."""

    kind: Kind
    who: Pick | None = None
    plan: tuple[Step, ...] = ()
    branches: tuple[Branch, ...] = ()
    part: Part | None = None
