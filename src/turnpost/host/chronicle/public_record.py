"""What anyone may know of a match. Observers' reports, HISTORY and the public page come from here.

It reads a turn's opening state only through the game's `public_view`, and never reads a sheet.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec import json
from sqlite_utils import Database

from turnpost.games import extras
from turnpost.games.installed import AnyGame
from turnpost.host.chronicle.story import public
from turnpost.host.store import broadcasts
from turnpost.host.store.broadcasts import Broadcast
from turnpost.host.store.records import Match, Turn
from turnpost.host.templates import Templates

MOST_PRESS = 40_000  # characters of one turn's, in a letter


class Opening(NamedTuple):
    """How things stood as a turn opened."""

    phase: str
    view: Any  # None in a game that makes nothing public


class Press(NamedTuple):
    messages: list[Broadcast]
    left_out: int


@dataclass
class PublicRecord:
    db: Database
    templates: Templates
    game: AnyGame
    match: Match
    turn_numbered: Callable[[int], Turn]
    may_read: Callable[[Broadcast], bool] = lambda broadcast: broadcast.public

    def opening(self, number: int) -> Opening:
        turn, state = self._stored(number)
        public_view = extras.of(self.game).public_view
        return Opening(turn.phase, public_view(state) if public_view else None)

    def words(self, opening: Opening, position: bool = True) -> str:
        """The results that led to it and, if wanted, the position."""
        if opening.view is None:
            return ""
        context = {"view": opening.view, "position": position}
        part = self.templates.game_part(self.match.game, self.game.templates, "public", context)
        return public(part.text)

    def press(self, number: int, most: float = MOST_PRESS) -> Press:
        """What was written to everyone during that turn."""
        readable = list(filter(self.may_read, broadcasts.in_turn(self.db, self.match.name, number)))
        shown: list[Broadcast] = []
        for each in readable:
            if (most := most - len(each.text) - 40 * each.text.count("\n")) < 0 and shown:
                break
            shown.append(each._replace(text=public(each.text)))
        return Press(shown, len(readable) - len(shown))

    def standings(self) -> list[tuple[str, dict[str, int]]]:
        """Each side's score at the start, and after each phase that changed one."""
        rows: list[tuple[str, dict[str, int]]] = []
        played = ""
        if score := extras.of(self.game).standings:
            for number in range(1, self.match.turn + 1):
                turn, state = self._stored(number)
                if (scores := dict(score(state))) != (rows[-1][1] if rows else None):
                    rows.append((played, scores))
                played = turn.phases
        return rows

    def _stored(self, number: int) -> tuple[Turn, Any]:
        turn = self.turn_numbered(number)
        return turn, json.decode(turn.state, type=self.game.state_type)
