"""The `Dialect` of the standard game, and of any variant that differs only in its board."""

import re
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from turnpost.games.diplomacy import prose
from turnpost.games.diplomacy.board import space_of
from turnpost.games.diplomacy.judging import adjustments
from turnpost.games.diplomacy.judging.adjustments import buildable
from turnpost.games.diplomacy.order import UnitOrder
from turnpost.games.diplomacy.orders import joint_orders
from turnpost.games.diplomacy.orders.checker import UnitOrderChecker
from turnpost.games.diplomacy.orders.dialect import Calendar, Phrasebook
from turnpost.games.diplomacy.orders.reader import Reader, Reading
from turnpost.games.diplomacy.orders.suggest import cues
from turnpost.games.diplomacy.orders.words import Word
from turnpost.games.diplomacy.position import Position, When
from turnpost.text import fold

_HEADING = re.compile(r"(?:(build)|remov|disband)(?:e|al)?s?")
_SPEAKER = re.compile(r"(.{3,30}?) (?:- (?=[af]\b)|(?=build|remov|disband|retreat))", re.IGNORECASE)
_PHRASEBOOK = Phrasebook(
    forms=(
        ("_SUPPORT", "{a} S {b} - {x}"),
        ("_SUPPORT", "{a} S {b}"),
        ("_SUPPORT _HOLD", "{a} S {b}"),
        ("_SUPPORT _VIA", "{a} - {x}\n{b} S {a} - {x}"),
        ("_SUPPORT _WITH", "{a} - {x}\n{b} S {a} - {x}"),
        ("MUTUAL", "{a} S {b}\n{b} S {a}"),
        ("MUTUAL _SUPPORT", "{a} S {b}\n{b} S {a}"),
        ("_CONVOY", "{a} C {b} - {x}"),
        ("_CONVOY", "{a} - {x} by convoy"),
        ("_MOVE", "{a} - {x}"),
        ("_TO", "{a} - {x}"),
        ("_TO", "{a} - {x}\n{b} - {y}"),
        ("_HOLD", "{a} H"),
        ("NOT _MOVE", "{a} H"),
        ("ALL _HOLD", "{each} H"),
        ("_RETREAT", "{a} - {x}"),
        ("_DISBAND", "Disband {a}"),
        ("_OFF", "Disband {a}"),
        ("_BUILD ARMY", "Build A {x}"),
        ("_BUILD FLEET", "Build F {x}"),
        ("_BUILD", "Build {x}"),
        ("_WAIVE", "Waive"),
        ("NOT _BUILD", "Waive"),
        ("", "{a} - {x}"),
        ("", "{a} H"),
    ),
    hints=cues.hints(
        {
            "_CONVOY": "convoy carry ferry transport ship",
            "_SUPPORT": "sa sf sh sm",
            "_WITH": "with",
            "MUTUAL": "ms mutual mutually each",
        }
    ),
)


class StandardDialect:
    phrasebook = _PHRASEBOOK

    def __init__(self, reader: Reader, checker: UnitOrderChecker) -> None:
        self.reader, self.lexicon, self.checker = reader, reader.lexicon, checker
        position = checker.position
        self.calendar = calendar(position.when if position else None)
        self.own: Mapping[str, str] | None = _own(position, checker.power) if position else None

    def line(self, text: str) -> list[Reading]:
        """A line may open with its power's name: "France: A Par-Bur", "France builds A Par"."""
        label, colon, rest = text.partition(":")
        if colon and rest.strip():
            if fold(label) in (*self.lexicon.powers, "orders", "moves", "retreats"):
                text = rest.strip()
            elif _HEADING.fullmatch(fold(label)):
                text = self.under(label, rest.strip()) or text
        elif (named := _SPEAKER.match(text)) and self._is_the_writer(named[1]):
            text = text[named.end() :]
        return self.reader.line(text)

    def _is_the_writer(self, name: str) -> bool:
        seat = self.lexicon.powers.get(fold(name))
        return seat is not None and (seat == self.checker.power or self.own is None)

    def under(self, heading: str, text: str) -> str | None:
        found = _HEADING.fullmatch(fold(heading))
        readings = self.reader.line(text) if found else []
        if found and all(isinstance(o, UnitOrder) and o.verb == "name" for _, o in readings):
            return "; ".join(f"{'Build' if found[1] else 'Remove'} {unit}" for unit, _ in readings)
        return None

    def parse(self, words: list[Word]) -> tuple[UnitOrder, ...]:
        if order := self.reader.parse(words):
            return () if self._misnames_a_power(words, order) else (order,)
        orders = [self.reader.parse(each) for each in joint_orders.apart(words, self.own or ())]
        whole = tuple(order for order in orders if order and order.verb != "name")
        return whole if len(whole) == len(orders) else ()

    def _misnames_a_power(self, words: list[Word], order: UnitOrder) -> bool:
        """In "F Bel S Eng F Nth-Hol", Eng is a power only if that is a foreign unit, and its."""
        spaces = self.reader.board.names
        short = {w.value for w in words[1:] if w.terminal == "POWER" and w.text in spaces}
        position = self.checker.position
        unit = position.units.get(space_of(order.other)) if position else None
        return any(seat == self.checker.power or (unit and unit.power != seat) for seat in short)

    def lacks_a_verb(self, order: UnitOrder) -> bool:
        return order.verb == "name"

    def mended(self, written: tuple[UnitOrder, ...]) -> tuple[UnitOrder, ...]:
        return tuple(
            UnitOrder("hold", order.at, order.kind)
            if order.verb == "move" and order.to == order.at
            else replace(order, to="")
            if order.verb == "support" and order.to == order.other
            else order
            for order in written
        )

    def meanings(self, written: tuple[UnitOrder, ...]) -> list[tuple[UnitOrder, ...]]:
        found: list[tuple[UnitOrder, ...]] = [()]
        for order in written:
            found = [(*had, legal) for had in found for legal in self._legal(order, had)]
        return found

    def far_fetched(self, order: UnitOrder) -> bool:
        if order.verb == "build" and not self.checker.position:
            board, power = self.checker.board, self.checker.power
            sites = adjustments.allowed(board, power) if power in board.powers else board.centres
            return space_of(order.at) not in sites
        start, kind = (order.other, order.other_kind) if order.other else (order.at, order.kind)
        if self.checker.position or not order.to or kind == "F":
            return False
        return space_of(order.to) not in self.checker.board.neighbours[space_of(start)]

    def write(self, order: UnitOrder) -> str:
        return prose.written(self.checker.board.labels, order)

    def _legal(self, written: UnitOrder, earlier: tuple[UnitOrder, ...]) -> Iterator[UnitOrder]:
        """A unit of another kind than was written is not taken to be the one meant."""
        by_sea = written.verb == "convoy" or self.far_fetched(written)
        self.lexicon.spend(600 if by_sea else 60)
        if written.at and any(space_of(had.at) == space_of(written.at) for had in earlier):
            return
        board, (order, why) = self.checker.board, self.checker.check(written, [*earlier])
        if not why:
            if written.kind in ("", order.kind) and written.other_kind in ("", order.other_kind):
                yield replace(order, through=())
        elif why.reason in ("which-coast", "which-kind"):
            if written.to:
                fuller = [replace(written, to=coast) for coast in board.coasts[why.place]]
            else:
                units = (u for u in buildable(board, why.place) if written.kind in ("", u[0]))
                fuller = [replace(written, kind=kind, at=at) for kind, at in units]
            yield from (o for each in fuller if each != written for o in self._legal(each, earlier))


def _own(position: Position, power: str) -> dict[str, str]:
    fleeing = [each.unit for each in position.dislodged.values()]
    return {
        space_of(unit.at): "ARMY" if unit.kind == "A" else "FLEET"
        for unit in sorted(fleeing or position.units.values())
        if unit.power == power
    }


def calendar(when: When | None) -> Calendar:
    season, step = (when.season, when.step) if when else ("", "")
    times = {
        "spring": season == "S" or step == "P",
        "summer": (season, step) == ("S", "R"),
        "fall autumn": season in ("F", "W"),  # njudge's winter is "Fall 1901 Adjustment"
        "winter": season == "W",
        "movement": step == "M",
        "retreat retreats": step == "R",
        "adjustment adjustments build builds removals placement": season == "W",
    }
    words = {word: true for words, true in times.items() for word in words.split()}
    return Calendar(when.name if when else "", when.year if when else 0, words)
