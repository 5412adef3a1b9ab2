"""An order that was typed onto a quoted line, before or after the judge's own words."""

from collections.abc import Sequence

from turnpost.games.contract import GM
from turnpost.games.installed import AnyGame
from turnpost.games.lines import unmarked
from turnpost.host.parsing.grammar import parse
from turnpost.host.play import held_lines
from turnpost.post.letter import Line
from turnpost.text import fold

_MOST_LINES = 10
_LONGEST = 200  # characters
_MOST_READ = 12  # texts, since each may cost the game a search for suggestions
_FEWEST_WORDS = 3  # of the judge's after an order; fewer may be the order's own ending
_TRIES = 2  # the order may begin with the very word that the judge wrote next


def without_judges_words(
    game: AnyGame, seat: str, lines: Sequence[Line], earlier: Sequence[str]
) -> list[Line]:
    """Only where the rest is a whole order or command. "A Paris - Bur" needs the judge's part."""
    quoted = [line for line in lines if line.doubt == "quote" and len(line.text) <= _LONGEST]
    quoted = quoted[:_MOST_LINES]
    if not quoted:
        return list(lines)
    written = f" {fold(' '.join(earlier))} "
    added = {line: _added(line.text, written) for line in quoted}
    texts = [text for line in quoted if added[line] for text in (line.text, *added[line])]
    orders = _orders(game, seat, texts) if texts and seat != GM else set()
    whole = {
        line: text
        for line in quoted
        if fold(unmarked(line.text)) not in orders and not parse(line.text)
        for text in reversed(added[line])
        if fold(text) in orders or parse(text)
    }
    return [Line(whole[line], line.doubt) if line in whole else line for line in lines]


def _added(text: str, written: str) -> list[str]:
    """What may follow the judge's words, or stand before them, the shortest first."""
    words = text.split()
    halves = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words))]
    after = [rest for start, rest in reversed(halves) if _is_in(written, start)]
    before = [start for start, rest in halves[: 1 - _FEWEST_WORDS] if _is_in(written, rest)]
    return [*after[:_TRIES], *before[:_TRIES]]


def _is_in(written: str, text: str) -> bool:
    return bool(words := fold(text)) and f" {words} " in written


def _orders(game: AnyGame, seat: str, texts: list[str]) -> set[str]:
    read = held_lines.orders_in(game, game.blank_view(seat), "\n\n".join(texts[:_MOST_READ]))
    return {fold(order.text) for order in read if order.status != "refused"}
