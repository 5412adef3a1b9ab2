"""What the chronicle shows, gathered from a match's stored turns."""

import re
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct, json
from sqlite_utils import Database

from turnpost.games import extras
from turnpost.games.contract import GM, Sheet
from turnpost.games.dice import Dice
from turnpost.games.installed import AnyGame
from turnpost.host import replay
from turnpost.host.store import matches, tokens
from turnpost.host.store.records import Match, Turn
from turnpost.host.templates import Templates, as_html, side
from turnpost.text import capital

_ADDRESS = re.compile(r"[^\s<>@]{1,64}@[^\s<>@,;()]{0,254}\w")

Roll = tuple[str, int, int]  # what it was for, the die's sides, and what it showed


class Angle(Struct):
    """One seat's picture and words, each as indexes into the story's `lines`."""

    map: list[int]
    words: list[int]


class Orders(Struct):
    seat: str
    heading: str
    given: list[tuple[str, str]]  # as written, and as read where that differs


class Chapter(Struct):
    """A turn that was played, and how things stood after it. The first is the opening."""

    title: str
    angles: dict[str, Angle]
    orders: list[Orders] = []
    rulings: list[str] = []
    dice_prefix: str = ""
    rolls: list[Roll] = []
    press: list[tuple[str, str]] = []  # each message's heading and text


class Story(Struct):
    seats: dict[str, str]  # each angle's name
    chapters: list[Chapter]
    lines: list[str]  # each once, so the land is kept once however many maps show it
    opens_at: int = 0  # the chapter that is shown first


class Lines(dict[str, int]):
    def pooled(self, text: str) -> list[int]:
        return [self.setdefault(line, len(self)) for line in text.split("\n")]


@dataclass(frozen=True)
class _WatchedDice(Dice):
    rolls: dict[Roll, None] = field(default_factory=dict, compare=False)

    def roll(self, purpose: str, sides: int = 6) -> int:
        result = super().roll(purpose, sides)
        self.rolls[purpose, sides, result] = None
        return result


def public(text: str) -> str:
    """People paste addresses and whole letters into orders, and a chronicle is passed round."""
    text = tokens.scrub(text)
    return _ADDRESS.sub("...", text) if "@" in text else text


def gather(db: Database, templates: Templates, game: AnyGame, match: Match) -> Story:
    own_names = extras.of(game).seat_names
    names = {seat: capital(side(seat, own_names)) for seat in game.seats}
    seats = {GM: "The truth"} | (names if game.secret else {})
    lines = Lines()

    def angle(state: Any, seat: str) -> Angle:
        view, name = game.view(state, seat), "truth" if seat == GM else "report"
        part = templates.game_part(match.game, game.templates, name, {"view": view})
        return Angle(lines.pooled(map_of(game, view)), lines.pooled(as_html(public(part.text))))

    # Dice are listed only where today's rules play the turn as it was played then.
    over = match.stage == "over"
    unlike = set(replay.differences(db, game, match)) if over else set()
    chapters: list[Chapter] = []
    played: Turn | None = None
    for number in range(1, match.turn + 1):
        turn = matches.load_turn(db, match.name, number)
        state = json.decode(turn.state, type=game.state_type)
        chapter = Chapter("The opening", {seat: angle(state, seat) for seat in seats})
        if played:
            chapter.title, chapter.orders = f"After {played.phases}", _orders(played, names)
            chapter.rulings = [public(ruling) for ruling in played.rulings]
            chapter.dice_prefix = f"{played.number}/{played.attempt}/"
            chapter.rolls = (
                _rolls(game, match.seed, played) if over and number not in unlike else []
            )
        chapters.append(chapter)
        played = turn
    return Story(seats, chapters, [public(line) for line in lines])


def map_of(game: AnyGame, view: Any) -> str:
    whole_map = extras.of(game).whole_map
    return whole_map(view) if whole_map else game.pictures(view).get("map", "")


def _orders(turn: Turn, names: dict[str, str]) -> list[Orders]:
    def listed(seat: str, note: str, sheet: Sheet) -> Orders:
        given = [
            (
                public(order.text) + (" (cut)" if order.status == "cut" else ""),
                public(order.reading) if _words(order.reading) != _words(order.text) else "",
            )
            for order in sheet.orders
        ]
        return Orders(seat, names[seat] + note, given)

    sheets = [
        listed(seat, ", played by a bot" if seat in turn.by_bot else "", turn.sheets[seat])
        if seat in turn.sheets
        else Orders(seat, f"{names[seat]} sent nothing", [])
        for seat in turn.owing
    ]
    sheets += [
        listed(seat, f", for {sequel.phase}", sheet)
        for sequel in turn.sequels
        for seat, sheet in sequel.sheets.items()
    ]
    return sheets + [
        listed(asked.seat, ", answering an interrupt", asked.answer or Sheet())
        for asked in turn.questions
    ]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def _rolls(game: AnyGame, seed: bytes, turn: Turn) -> list[Roll]:
    dice = _WatchedDice(seed, turn.number, turn.attempt)
    replay.resolve(game, turn, turn.answers, dice)
    return list(dice.rolls)
