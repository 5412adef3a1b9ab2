"""Reads and plays the scenarios in fixtures/scenarios, whose README gives the format."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from tests.ring.scenario_checks import check
from tests.ring.scenario_position import arrange, position
from tests.ring.scenario_rules import LoadedDice, plain_game
from turnpost.games.contract import Paused, Sheet
from turnpost.games.ring.rules import SIDES

FOLDER = Path(__file__).parents[2] / "fixtures" / "scenarios"
_NOTE = re.compile(r"(.*?)(?:  +\((void|cut|costs \d+)\))?")


@dataclass
class Scenario:
    source: str
    title: str
    blocks: list = field(default_factory=list)  # each a keyword and its lines


def read(text, source=""):
    scenarios = []
    for line in text.splitlines():
        if line.startswith("== "):
            scenarios.append(Scenario(source, line[3:]))
        elif line.strip() and not line.lstrip().startswith("#"):
            keyword, _, rest = line.partition(" ")
            if keyword:
                scenarios[-1].blocks.append((keyword, []))
            scenarios[-1].blocks[-1][1].extend([rest.strip()] if rest.strip() else [])
    return scenarios


def every_scenario():
    files = sorted(FOLDER.rglob("*.txt"))
    return [
        scenario
        for file in files
        for scenario in read(file.read_text("utf-8"), f"{file.parent.name}/{file.stem}")
    ]


class Table:
    """A scenario being played. Each keyword of the format is a method."""

    def __init__(self, scenario):
        self.scenario = scenario
        numbers = [line for word, lines in scenario.blocks if word == "numbers" for line in lines]
        self.game = plain_game(numbers)
        self.state = None
        self.receipts, self.views = [], []  # all that the sides have been sent
        self.turns = []  # each as the state before, the sheets and the state after
        self._clear()

    def play(self):
        for keyword, lines in self.scenario.blocks:
            if keyword in SIDES:
                self._write(keyword, lines)
            elif keyword != "numbers":
                getattr(self, keyword)(lines)
        return self

    def view(self, seat):
        return self.prompts[seat].view if self.prompts else self.game.view(self.state, seat)

    def given(self, lines):
        if self.state is None:
            self.state = position(self.game.rules, "\n".join(lines))
        else:
            arrange(self.game.rules, self.state, lines)

    def dice(self, lines):
        self.loaded += tuple(lines)

    def gm(self, lines):
        for line in lines:
            self.state = self.game.rule(self.state, line)

    def now(self, lines):
        self.views += map(self.view, self.prompts or SIDES)
        faults = [(line, check(self.game, self.state, self.view, line)) for line in lines]
        if wrong := [f"expected  {line}\nfound     {found}" for line, found in faults if found]:
            self._fail("\n".join(wrong))

    def pause(self, lines):
        result = self._resolve()
        if not isinstance(result, Paused):
            self.state, self.prompts = result.state, {}
            self._fail("expected an interrupt, but the turn ran to its end")
        self.prompts = {prompt.seat: prompt for prompt in result.prompts}
        if (asked := f"for {', '.join(self.prompts)}") != lines[0]:
            self._fail(f"expected a pause {lines[0]}, but it was {asked}")
        self.now(lines[1:])

    def then(self, lines):
        result = self._resolve()
        if isinstance(result, Paused):
            self._fail(f"the turn stopped: {[one.view.prompt.reasons for one in result.prompts]}")
        self.turns.append((self.state, self.sheets, result.state))
        self.state = result.state
        self._clear()
        self.now(lines)

    def _clear(self):
        self.sheets, self.answers, self.prompts, self.loaded = {}, {}, {}, ()

    def _write(self, side, lines):
        """Orders for the turn or, in a pause, the answer."""
        pile, key = (self.answers, self.prompts[side].key) if self.prompts else (self.sheets, side)
        notes = dict(_NOTE.fullmatch(line).groups() for line in lines)
        text = "\n".join(_NOTE.fullmatch(line)[1] for line in lines)
        view, sheet = self.view(side), pile.get(key, Sheet())
        receipt = self.game.read_orders(view, text, sheet)
        held = [one for one in receipt.read if one.suggestions and notes.get(one.text) != "void"]
        for order in held:  # as if its writer had replied CONFIRM
            text = text.replace(order.text, order.suggestions[0].text)
            notes[order.suggestions[0].text] = notes.get(order.text)
        if held:
            receipt = self.game.read_orders(view, text, sheet)
        self.receipts.append((side, receipt))
        pile[key] = receipt.sheet
        if receipt.ignored:
            self._fail(f"not read as orders: {receipt.ignored}")
        for order in receipt.read:
            note = next((note for text, note in notes.items() if order.text in text), None) or ""
            status = "cut" if note == "cut" else "ok"
            if note != "void" and order.status != status:
                self._fail(f'"{order.text}" is {order.status}. {order.message}')
            if note.startswith("costs") and note != f"costs {order.cost}":
                self._fail(f'"{order.text}" costs {order.cost}: {order.price}')

    def _resolve(self):
        for prompt in self.prompts.values():
            self.answers.setdefault(prompt.key, Sheet())
        dice = LoadedDice(b"scenario", self.state.turn, lines=self.loaded)
        return self.game.resolve(self.state, self.sheets, self.answers, dice)

    def _fail(self, what):
        read = [
            f"  {side}: {order.reading}"
            for side, one in self.receipts
            for order in one.sheet.orders
        ]
        told = [
            f"  {side}: {news.text}"
            for side in self.prompts or SIDES
            for news in self.view(side).news
            if not news.text.startswith("You drew")
        ]
        heading = f"{self.scenario.source}: {self.scenario.title} (before turn {self.state.turn})"
        raise AssertionError("\n".join([heading, what, "orders:", *read, "news:", *told]))
