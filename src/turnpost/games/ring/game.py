"""The War of the Ring, as the host sees it."""

from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from turnpost.games.contract import GM, Amendment, Data, Paused, Phase, Resolved, Sheet
from turnpost.games.dice import Dice
from turnpost.games.ring import forecast
from turnpost.games.ring.orders.sheet_reader import SheetReader
from turnpost.games.ring.report import briefing, words
from turnpost.games.ring.rules import SIDES, Rules, shipped_data
from turnpost.games.ring.state import State
from turnpost.games.ring.turn import opening, rulings, upkeep
from turnpost.games.ring.turn.command.interrupts import Unanswered
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.sequence import Sequence
from turnpost.games.ring.view import View
from turnpost.resources import DOCS


class Ring:
    title = "The War of the Ring"
    seats = SIDES
    secret = True
    lacks = ("short turns",)
    templates = words.FOLDER
    rulebook = (DOCS / "ring-rules.md", DOCS / "ring-orders.md")
    edits = rulings.USAGE
    state_type = State
    view_type = View
    shipped_data = staticmethod(shipped_data)

    def __init__(self, data: Data) -> None:
        self.rules = Rules(data)
        self.reader = SheetReader(self.rules, forecast.foretell)

    def start(self, dice: Dice) -> State:
        return opening.start(self.rules, dice)

    def phase(self, state: State) -> Phase:
        name, ended, event = f"Turn {state.turn}", state.outcome, briefing.ending(state)
        if ended is None or event is None:
            return Phase(name, SIDES)
        winners = (ended.winner,) if ended.winner else ()
        text = words.sentence(event, View(GM, state.turn, 0))
        return Phase(name, (), outcome=text, winners=winners, victory=ended.victory)

    def view(self, state: State, seat: str) -> View:
        return words.complete(self.rules, briefing.brief(self.rules, state, seat))

    def blank_view(self, seat: str) -> View:
        turn = opening.position(self.rules, Dice(b""))
        upkeep.close_turn(turn)
        return replace(briefing.brief(self.rules, turn.state, seat), blank=True, search=None)

    def read_orders(self, view: View, text: str, sheet: Sheet) -> Amendment:
        return self.reader.amend(view, text, sheet)

    def resolve(
        self, state: State, sheets: Mapping[str, Sheet], answers: Mapping[str, Sheet], dice: Dice
    ) -> Resolved[State] | Paused[View]:
        state = _copy(state)
        try:
            Sequence(Turn(self.rules, state, dice), self.reader.in_force, answers).play(sheets)
        except Unanswered as stop:
            worded = (replace(p, view=words.complete(self.rules, p.view)) for p in stop.prompts)
            return Paused(tuple(worded))
        return Resolved(state)

    def rule(self, state: State, text: str) -> State:
        state = _copy(state)
        rulings.rule(self.rules, state, text)
        return state

    def facts(self, state: State) -> State:
        """Without its news, so that `verify` can check turns that stored sentences for events."""
        state = _copy(state)
        state.forget_news()
        for given in (given for side in state.sides.values() for given in side.directives):
            given.excused = given.excused or None  # the first release kept no such list
        return state

    def pictures(self, view: View, sheet: Sheet | None = None) -> Mapping[str, str]:
        # Drawing and the bots are loaded when first needed, so that `check` starts quickly.
        from turnpost.games.ring import picture

        tracks = None if sheet is None else forecast.tracks(self.rules, view, sheet)
        return picture.pictures(self.rules.board, view, tracks)

    def whole_map(self, view: View) -> str:
        from turnpost.games.ring import picture

        return picture.whole_map(self.rules.board, view)

    def close_up(self, view: View, place: str) -> str:
        from turnpost.games.ring import picture

        return picture.close_up(self.rules.board, view, place)

    def planner(self, view: View, sheet: Sheet) -> str:
        from turnpost.games.ring import planner

        return planner.page(self.rules, view, sheet)

    def bot(self, view: View, dice: Dice) -> str:
        from turnpost.games.ring import bots

        return bots.write(self.rules, view, dice)


def _copy(state: State) -> State:
    return msgspec.json.decode(msgspec.json.encode(state), type=State)
