"""The modes and conditions that the page offers. The judge's own reader checks and prices each."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from turnpost.games.refusal import Refusal
from turnpost.games.ring import hexes
from turnpost.games.ring.board import journeys
from turnpost.games.ring.figures import Figure
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.orders.order_reader import OrderReader
from turnpost.games.ring.orders.position import pace
from turnpost.games.ring.prose import plural
from turnpost.games.ring.rules import DARK

Aim = Literal["route", "landing", "patrol", "choice"]

_MODES: dict[str, tuple[Aim, str]] = {
    "March": ("route", "Marchers fight what they meet."),
    "Scout": ("route", "Scouts avoid the enemies that you have spotted."),
    "Fly": ("landing", "It lands this turn, however far away."),
    "Flee": ("choice", "Flight goes dead straight."),
    "Pursue": ("choice", "Its way depends on where the quarry goes."),
    "Ambush": ("choice", "It lies in wait here, from turn to turn."),
    "Attack": ("choice", "It attacks in its own hex."),
    "Hold": ("choice", "It stands and defends itself."),
    "Guard": ("choice", "It attacks whoever is here or comes, from turn to turn."),
    "Patrol": ("patrol", "It marches there and back, from turn to turn."),
}
_FOR_ARMIES = (
    "if outnumbered, Flee",
    "if outnumbered, Hold",
    "if attacked, Flee",
    "if losses exceed 5, Flee",
    "if an army is spotted, Hold",
    "Attack only at 2-1",
)
_FOR_ANYONE = ("if attacked, Flee", "if wounded, Flee")
_FOR_HUNTERS = ("if Hobbits are spotted, Pursue Hobbits", "if Wizards are spotted, Flee")
_FOR_HUNTED = (
    "if Nazgul are spotted, Flee",
    "if Orcs are spotted, Flee",
    "if enemies are spotted, Flee",
    "if Orcs are spotted, Pursue Orcs",
)
_FURTHEST_QUARRY = 10  # hexes
_FLIGHT_SHOWN = 12


class Choice(Struct):
    """What may follow a mode's name."""

    words: str
    cost: int  # of the whole order
    route: list[Hex] = []
    roped: list[Hex] = []  # the route for a party with a rope


class Mode(Struct):
    name: str
    aim: Aim
    advice: str
    able: list[str]  # the units that may take it
    cost: int  # for one of them, with a goal of one word if it needs a goal
    each: int  # for each further one
    choices: list[Choice]
    conditions: dict[str, int]  # what each adds to the price


class Offers:
    def __init__(self, reader: OrderReader) -> None:
        self.reader, self.roster = reader, reader.roster
        self._conditions: dict[tuple[str, str], dict[str, int]] = {}

    def modes(self, stack: list[Figure]) -> Iterator[Mode]:
        """Those that any of these units, which share a hex and a form, can take."""
        for name, (aim, advice) in _MODES.items():
            options = self._options(name, stack[0])
            able = [one.name for one in stack if options and self._may(one.name, name, options[0])]
            if not able:
                continue
            costs = {words: self.cost(able[0], name, words) for words in options}
            first = costs[options[0]] or 0
            both = self.cost(", ".join(able[:2]), name, options[0]) or first
            choices = [
                self._choice(name, stack[0].hex, words, cost)
                for words, cost in costs.items()
                if cost is not None and aim == "choice"
            ]
            conditions = self._added(stack[0].form, able[0], name, options[0], first)
            yield Mode(name, aim, advice, able, first, both - first, choices, conditions)

    def cost(self, who: str, mode: str, words: str) -> int | None:
        """None for an order that would not be entered."""
        try:
            return self.reader.read(f"{who}: {mode} {words}").cost
        except Refusal:
            return None

    def _may(self, name: str, mode: str, words: str) -> bool:
        alarm = self.roster.view.prompt
        grounded = pace.must_ride(self.roster, [name]) or (alarm and name in alarm.landed)
        return not (mode == "Fly" and grounded) and self.cost(name, mode, words) is not None

    def _options(self, mode: str, one: Figure) -> list[str]:
        """What may follow the mode's name. Where that is a goal, one stands for all."""
        away = {
            seen: hexes.distance(seen.hex, one.hex)
            for seen in self.roster.view.sightings
            if seen.form == one.form
        }
        near = sorted(
            (seen for seen in away if away[seen] <= _FURTHEST_QUARRY), key=away.__getitem__
        )
        prey = ["Hobbits" if self.roster.view.side in DARK else "Orcs"] * (one.form == "characters")
        match mode:
            case "March" | "Scout" | "Fly":
                return [one.hex]
            case "Patrol":
                beside = self.roster.rules.board.grid.neighbours(one.hex)
                return [f"between {one.hex} and {hex}" for hex in beside[:1]]
            case "Flee":
                return list(hexes.DIRECTIONS)
            case "Pursue":
                kinds = (("army" if s.form == "armies" else plural(s.race), s.hex) for s in near)
                return [*dict.fromkeys(f"{kind} in {hex}" for kind, hex in kinds), *prey]
            case "Ambush":
                return prey or ["armies"]
            case "Attack":
                return [""] * (0 in away.values())
        return [""]

    def _choice(self, mode: str, start: Hex, words: str, cost: int) -> Choice:
        board = self.roster.rules.board
        for direction in hexes.DIRECTIONS:
            if (mode, words) == ("Flee", direction):
                lines = (journeys.line(board, start, direction, rope) for rope in (False, True))
                return Choice(words, cost, *(line[:_FLIGHT_SHOWN] for line in lines))
        return Choice(words, cost)

    def _added(self, form: str, who: str, mode: str, words: str, bare: int) -> dict[str, int]:
        """A condition costs the same for any force, so each is read once for a form and a mode."""
        if (form, mode) not in self._conditions:
            own = _FOR_HUNTERS if self.roster.view.side in DARK else _FOR_HUNTED
            common = _FOR_ARMIES if form == "armies" else (*own, *_FOR_ANYONE)
            costs = {text: self.cost(who, mode, f"{words}; {text}") for text in common}
            self._conditions[form, mode] = {
                text: cost - bare for text, cost in costs.items() if cost and mode not in text
            }
        return self._conditions[form, mode]
