"""A turn's held lines: their labels, their choices, and what takes their place."""

from collections.abc import Collection, Iterator, Sequence
from itertools import product
from string import ascii_uppercase
from typing import Any

from msgspec.structs import replace

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM, Order, Sheet, Suggestion
from turnpost.games.installed import AnyGame
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.store.records import Choice, HeldLine

MOST_HELD = 150  # for one seat in one turn

_FOR_GM = "GM: "


def labelled(lines: Sequence[HeldLine], after: Sequence[HeldLine] = ()) -> list[HeldLine]:
    """A, B, ... Z, AA, AB, going on from those that have their labels already."""
    last = max(((len(line.label), line.label) for line in after), default=(0, ""))
    free = (label for label in _labels() if (len(label), label) > last)
    return [replace(line, label=label) for line, label in zip(lines, free, strict=False)]


def _labels() -> Iterator[str]:
    for length in (1, 2, 3):
        yield from map("".join, product(ascii_uppercase, repeat=length))


def choices(game: AnyGame, view: Any, order: Order, ask_gm: bool) -> tuple[Choice, ...]:
    """The order itself if it can be read, or else those of its suggestions that can."""
    if order.status != "refused":
        return (Choice(order.text, (order,)),)
    found = [choice for each in order.suggestions[:3] if (choice := _read(game, view, each))]
    remarks = [each.left_out for each in found if each.text == order.text]
    if found and ask_gm and (ruling := for_gm(game, view, " ".join([order.text, *remarks]))):
        found.append(ruling)
    return tuple(found)


def for_gm(game: AnyGame, view: Any, text: str) -> Choice | None:
    """The line as a question for the GM, in a game that takes such questions."""
    choice = _read(game, view, Suggestion(_FOR_GM + " ".join(text.split())))
    return choice if choice and choice.orders[0].for_gm else None


def orders_in(game: AnyGame, view: Any, text: str) -> tuple[Order, ...]:
    """As they would be read onto an empty sheet. None, if the text is refused whole."""
    try:
        return game.read_orders(view, text, Sheet()).read
    except TurnpostError:
        return ()


def _read(game: AnyGame, view: Any, suggestion: Suggestion) -> Choice | None:
    orders = orders_in(game, view, suggestion.text)
    sound = orders and all(order.status != "refused" for order in orders)
    return Choice(suggestion.text, orders, suggestion.left_out) if sound else None


def superseded(
    game: AnyGame, view: Any, held: Sequence[HeldLine], later: Sequence[Order]
) -> list[HeldLine]:
    """The lines that the later orders repeat, or would replace if they were on the sheet."""
    held = [line for line in held if line.is_order]
    if not (held and later):
        return []
    sheet = Sheet(tuple(order for line in held for order in line.choices[0].orders))
    amendment = game.read_orders(view, "\n\n".join(order.text for order in later), sheet)
    replaced = {order.text for order in amendment.replaced}
    repeated = {order.meaning or order.text for order in later}
    return [
        line
        for line in held
        if any(order.text in replaced for order in line.choices[0].orders)
        or any((o.meaning or o.text) in repeated for choice in line.choices for o in choice.orders)
    ]


def is_edit(line: HeldLine) -> bool:
    return line.command in ("delete", "clear")


def is_among(line: HeldLine, lines: Collection[HeldLine]) -> bool:
    """Whatever its label and choices, which differ between a player's letters and the GM's."""
    return (line.seat, line.stamp, line.text) in ((x.seat, x.stamp, x.text) for x in lines)


def keep(live: LiveMatch, seat: str, lines: Sequence[HeldLine]) -> list[HeldLine]:
    """Label them and store them with the turn. One that is there already keeps its label."""
    before, once = live.held(seat), {line.text: line for line in lines}.values()
    new = [replace(line, kept=True) for line in once if not is_among(line, before)]
    live.turn.held += labelled(new, after=before)
    return [line for line in live.held(seat) if is_among(line, lines)]


def settle(live: LiveMatch, lines: Collection[HeldLine]) -> None:
    if live.match.turn:
        live.turn.held = [line for line in live.turn.held if not is_among(line, lines)]


def decline(live: LiveMatch, lines: Collection[HeldLine]) -> None:
    """The GM drops them. They stay with the turn, so that their writers' reports list them."""
    live.turn.held = [
        replace(x, declined=True) if is_among(x, lines) else x for x in live.turn.held
    ]


def proposal(live: LiveMatch, command: str) -> HeldLine:
    """A command for the GM to confirm."""
    return HeldLine(
        seat=GM,
        text=command,
        doubt="proposed",
        proposed=True,
        choices=(Choice(command),),
        label="A",
        stamp=live.turn_stamp,
        turn=live.match.letters_turn,
    )


def for_draft(live: LiveMatch) -> tuple[list[HeldLine], list[HeldLine]]:
    """The held orders that the GM may enter, and those that stay void.

    Only in a game whose GM reads free English may the GM choose between meanings. In any other,
    that would be to give an order after seeing everybody else's. Nor may an earlier turn's line
    replace this turn's orders, or a line be entered without its letter's DELETE or CLEAR.
    """
    game, offered, void = live.game, [], []
    for line in [line for line in live.turn.held if line.is_order and not line.declined]:
        own = tuple(choice for choice in line.choices if not choice.orders[0].for_gm)
        plain = len(own) == 1 or for_gm(game, game.blank_view(line.seat), line.text)
        sheet = live.turn.sheets.get(line.seat)
        outdated = line.doubt == "stale" and sheet and sheet.orders
        half = any(is_edit(other) and other.letter == line.letter for other in live.turn.held)
        if own and plain and not (outdated or half):
            offered.append(replace(line, choices=own))
        else:
            void.append(line)
    return labelled(sorted(offered, key=lambda line: line.seat)), void
