"""A match's public record, in the shape that the chronicle's page shows."""

import math

from turnpost.games import extras
from turnpost.games.contract import GM
from turnpost.host.chronicle.public_record import PublicRecord
from turnpost.host.chronicle.story import Angle, Chapter, Lines, Story, map_of, public
from turnpost.host.templates import as_html, side


def gather(record: PublicRecord) -> Story:
    """A chapter for each turn's opening, with the press that led up to it."""
    game, match, lines = record.game, record.match, Lines()
    chapters = []
    for number in range(1, match.turn + 1):
        opening = record.opening(number)
        picture = map_of(game, opening.view) if opening.view else ""
        words = (
            record.words(opening) or f"What happens in {game.title} is known only to its players."
        )
        angle = Angle(lines.pooled(picture), lines.pooled(as_html(words)))
        played = record.turn_numbered(number - 1) if number > 1 else None
        title = f"After {played.phases}" if played else "The opening"
        chapters.append(Chapter(title, {GM: angle}, press=_press(record, number - 1)))
    chapters[-1].press += _press(record, match.turn, ", since then")
    return Story({GM: "Everyone"}, chapters, [public(line) for line in lines], len(chapters) - 1)


def _press(record: PublicRecord, number: int, when: str = "") -> list[tuple[str, str]]:
    names = extras.of(record.game).seat_names
    return [
        ((f"From {side(each.writer, names)}" if each.writer else "Unsigned") + when, each.text)
        for each in record.press(number, most=math.inf).messages
    ]
