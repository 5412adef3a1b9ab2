"""Plays the scenarios of fixtures/downfall, whose README gives their form."""

import re
from functools import cache

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM, Sheet
from turnpost.games.dice import Dice
from turnpost.games.downfall import ids
from turnpost.games.downfall.names import letters
from turnpost.games.downfall.orders import lookup
from turnpost.games.downfall.rules import ring
from turnpost.games.downfall.rules.turn import Turn
from turnpost.games.downfall.state import MONTHS, Figure, Record, Ring, When
from turnpost.games.installed import open_game
from turnpost.host.replay import skip_idle_phases
from turnpost.host.templates import Templates
from turnpost.text import fold

DICE = Dice(b"scenario")
opened = cache(open_game)


def cases(file):
    """Each case's title and lines."""
    for block in re.split(r"^== ", file.read_text("utf-8"), flags=re.M)[1:]:
        title, *lines = block.splitlines()
        yield title, [line for line in lines if line.strip() and not line.startswith("#")]


def report(game, state, seat):
    """The game's part of a letter, before its lines are wrapped."""
    name, context = "truth" if seat == GM else "report", {"view": game.view(state, seat)}
    return Templates(None).game_part("downfall", game.templates, name, context).text


class Scenario:
    def __init__(self):
        self.begin("downfall")

    def begin(self, name, placed=True):
        self.game, self.sheets = opened(name), {}
        self.world, self.state = self.game.world, self.game.start(DICE)
        self.state.ring = Ring("forlin")
        if placed:
            self.state.when = When(1418, 2, "move")

    def follow(self, line):
        label, _, rest = (part.strip() for part in line.partition(":"))
        if found := re.fullmatch(r"(.+?) (never reads|reads)", label):
            self.reads(found[1], rest, found[2] == "reads")
        elif label.startswith("In "):
            self.contents(label[3:], rest)
        elif label.endswith(" belongs to"):
            owner = self.state.centres.get(
                self.place(label.removesuffix(" belongs to")), "no centre"
            )
            assert (owner or "nobody") == (self.powers.get(fold(rest)) or rest)
        elif label == "GM" or fold(label) in self.powers:
            self.write(self.powers.get(fold(label), GM), rest)
        else:
            getattr(self, label.lower().replace(" ", "_"))(rest)

    @property
    def powers(self):
        return self.game.reader.lexicon.powers

    def place(self, name):
        return self.world.board.names[fold(name)]

    def said(self, text):
        return self.game.reader.order(f"{text} holds").who

    # Setting up

    def players(self, count):
        self.begin(f"downfall-{count}")

    def opening(self, _):
        self.begin("downfall", placed=False)

    def date(self, text):
        month, year = text.split()
        self.state.when = When(int(year), MONTHS.index(month) + 1, "move")

    def board(self, text):
        self.state.figures = {}
        self.also(text)

    def also(self, text):
        state, owners = self.state, {f.id: f for f in self.world.terrain.forces}
        for entry in text.split(", "):
            mark, name = re.fullmatch("(mounted |dispersed |)(.*)", entry).groups()
            who = self.said(name)
            if who.id == ids.DEAD:
                figure = Figure(who.id, ids.RANGER, "army", who.at, 3, True)
                state.dead_moves, state.paths = 8, "open"
            elif id := who.id or ids.GREAT_ARMY * ((who.power, who.strength) == (ids.SAURON, 3)):
                like = owners[id]
                figure = Figure(
                    id, like.power, like.kind, who.at, like.strength, like.strength == 3
                )
            else:
                figure = state.enlist(who.power, who.kind, who.at, who.strength or 1)
            figure.mounted, figure.dispersed = mark == "mounted ", mark == "dispersed "
            state.figures[figure.id] = figure

    def owners(self, text):
        for entry in text.split("; "):
            power, _, places = entry.partition(" has ")
            everything = places == "every centre"
            for at in self.state.centres if everything else map(self.place, places.split(", ")):
                self.state.centres[at] = "" if power == "nobody" else self.powers[fold(power)]

    def ring(self, text):
        how, _, name = text.partition(" ")
        if how == "in":
            self.state.ring = Ring(self.place(name))
        else:
            holder = lookup.find(self.world, self.state, self.said(name))
            self.state.ring = Ring(holder.at, holder.id)
        self.state.log = [Record(self.state.when)]
        ring.discover(Turn(self.world, self.state, []))
        self.state.log = []

    # Playing

    def write(self, seat, text):
        text, _, refusal = text.partition(" => refused: ")
        why = ""
        if seat == GM:
            try:
                self.state = self.game.rule(self.state, text)
            except TurnpostError as error:
                why = str(error)
        else:
            view = self.game.view(self.state, seat)
            amended = self.game.read_orders(view, text, self.sheets.get(seat, Sheet()))
            assert amended.read
            self.sheets[seat] = amended.sheet
            why = "".join(order.message for order in amended.read)
        assert refusal in why and bool(refusal) == bool(why), why

    def play(self, _):
        assert self.sheets.keys() <= {*self.game.phase(self.state).owing} or not any(
            sheet.orders for sheet in self.sheets.values()
        )
        after = self.game.resolve(self.state, self.sheets, {}, DICE).state
        self.state, self.sheets = skip_idle_phases(self.game, after, DICE), {}

    def play_until(self, date):
        for _ in range(40):
            if self.game.phase(self.state).name == date:
                return
            self.play("")
        raise AssertionError(f"{date} never came.")

    # Expecting

    def contents(self, place, text):
        def shown(figure):
            owner = self.world.power(figure.power).removeprefix("the ")
            name = ids.NAMES.get(figure.id, f"{owner} {letters(figure.ref)}").removeprefix("the ")
            marks = ("mounted", "captive", "dispersed", "dislodged", "aboard")
            return " ".join([*(mark for mark in marks if getattr(figure, mark)), name])

        there = [shown(f) for f in self.state.figures.values() if f.at == self.place(place)]
        assert sorted(there or ["nothing"]) == sorted(text.split(", "))

    def reads(self, reader, text, expected):
        seat = GM if reader == "GM" else self.powers[fold(reader)]
        assert seat in (GM, *self.game.seats), "That power has no report of its own."
        words = report(self.game, self.state, seat)
        assert text and (text in words) == expected, words
        assert expected or self.could_be_told(text), "No report has such words."

    def could_be_told(self, text):
        """The GM reads it now, or the templates have all that stands between its names."""
        names = self.world.names
        known = [*names.places.values(), *names.powers.values(), *names.figures.values(), "[DT]?A"]
        between = re.split(rf"\b(?:{'|'.join(known)}|is|are)\b", text)
        templates = "".join(file.read_text("utf-8") for file in self.game.templates.iterdir())
        worded = all(part.strip() in templates for part in between)
        return worded or text in report(self.game, self.state, GM)

    def the_ring_is(self, text):
        now = self.state.ring
        holder = self.state.figures.get(now.holder)
        fate = holder and f"{'worn by' if now.worn else 'with'} {self.world.name(holder.ref)}"
        assert (fate or f"lying in {self.world.place(now.at)}") == text

    def phase(self, text):
        assert self.game.phase(self.state).name == text

    def owing(self, text):
        assert ", ".join(self.game.phase(self.state).owing) == text

    def winners(self, text):
        phase = self.game.phase(self.state)
        assert (", ".join(phase.winners) or ("a draw" if phase.outcome else "none yet")) == text
