"""`turnpost check`: read and price a sheet with no game running."""

import json
import re
from pathlib import Path

import click
import msgspec

from turnpost.cli._input import file_argument, opened
from turnpost.errors import TurnpostError
from turnpost.games import remarks
from turnpost.games.contract import Amendment, Order, Sheet
from turnpost.games.installed import AnyGame, open_game
from turnpost.post.limits import MAX_LINES
from turnpost.text import decode, decode_verbatim, fold

MOST_BYTES = 32 * 2**20

_HEADER = re.compile(
    rb"^(from|to|subject|date|message-id|mime-version|received|return-path):", re.I | re.M
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
# Commands that take the lines below them, or that a game could read as an order.
_COMMAND = re.compile(r"\b(press|broadcast|sign.?off|wait|clear|delete|continue)\b", re.IGNORECASE)


@click.command("check")
@click.argument("game")
@click.argument("side")
@file_argument
@click.option("--json", "as_json", is_flag=True, help="Print the receipt as JSON.")
@click.option(
    "--report",
    type=click.Path(path_type=Path),
    help="The report.json of your latest report: check against that position, with forecasts.",
)
def command(game: str, side: str, file: Path, as_json: bool, report: Path | None) -> None:
    """Read and price orders with no game running.

    FILE is text or a saved letter (.eml); without it, standard input is read. Language, names and
    prices are checked, but positions and hands only with --report. Mail commands, such as READY
    and press, are listed as ignored. Exits 1 if an order was refused.

    \b
    echo "Gandalf: March to Edoras" | turnpost check ring fellowship
    turnpost check ring sauron orders.txt --report report.json
    turnpost check diplomacy france reply.eml
    """
    rules = open_game(game)
    seat = next((seat for seat in rules.seats if fold(seat) == fold(side)), None)
    if seat is None:
        raise TurnpostError(f'There is no side "{side}". Choose from: {", ".join(rules.seats)}.')
    data = _bytes(file)
    ignored: tuple[str, ...] = ()
    automatic = None
    if _is_letter(file, data):
        from turnpost.post.letter import read_letter  # slow to import, and seldom wanted

        letter = read_letter(data)
        if letter.refusal and not letter.automatic:
            raise TurnpostError(letter.refusal)
        # With no earlier letter to compare, a quote cannot be told from the judge's own words.
        doubtful = [line.text.strip() for line in letter.lines if line.doubt and line.text.strip()]
        automatic = letter.automatic
        text, ignored = ("", ()) if automatic else (letter.text, (*doubtful, *letter.ignored))
    else:
        text = _text(data)
    view = _view(rules, seat, report) if report else rules.blank_view(seat)
    amendment, commands = _read(rules, seat, view, text)
    left_out = [*amendment.ignored, *commands, *ignored]
    if as_json:
        click.echo(json.dumps(_summary(amendment, left_out, automatic), indent=2))
    else:
        click.echo(
            f"A machine sent this letter ({automatic}), so it is not read."
            if automatic
            else _receipt(amendment, left_out)
        )
    if any(order.status == "refused" for order in amendment.read):
        raise click.exceptions.Exit(1)


def _view(rules: AnyGame, seat: str, report: Path) -> object:
    try:
        view = msgspec.json.decode(decode_verbatim(_bytes(report)), type=rules.view_type)
    except (msgspec.DecodeError, RecursionError) as error:
        raise TurnpostError(f"{report} is not a report.json of this game: {error}.") from None
    if (owner := getattr(view, "side", None) or getattr(view, "seat", seat)) != seat:
        raise TurnpostError(f"{report} is the report of {owner}, not of {seat}.")
    return view


def _read(rules: AnyGame, seat: str, view: object, text: str) -> tuple[Amendment, list[str]]:
    """The orders, and the lines that a judge would take as commands and keep from the game."""
    whole = remarks.read_orders(rules, view, text, Sheet())
    # The commands' grammar is slow to load, so it waits until one could be in the way.
    doubtful = _COMMAND.search(text) or any(one.status == "refused" for one in whole.read)
    if not doubtful or text.count("\n") > MAX_LINES:
        return whole, []
    from turnpost.host.parsing import contents

    asked = contents.read(text, seat, rules.seats)
    commands = [line.strip() for each in asked.commands for line in each.lines if line.strip()]
    if not (commands or asked.unread):
        return whole, []
    orders = remarks.read_orders(rules, view, "".join(asked.texts), Sheet())
    return orders, [*commands, *asked.unread]


def _bytes(file: Path) -> bytes:
    with opened(file, "orders, one to a line") as stream:
        data = stream.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise TurnpostError(f"That is more than {MOST_BYTES >> 20} MB, so none of it was read.")
    return data


def _text(data: bytes) -> str:
    opening = decode_verbatim(data[:2000])
    if opening.startswith(("{\\rtf", "%PDF")) or len(_CONTROL.findall(opening)) > 5:
        raise TurnpostError("That is not plain text. Save orders as .txt, or a letter as .eml.")
    return decode(data)


def _is_letter(file: Path, data: bytes) -> bool:
    head = re.split(rb"\r?\n\r?\n", data[:65536], maxsplit=1)[0]
    headers = {name.lower() for name in _HEADER.findall(head)}
    return file.suffix.lower() == ".eml" or (b"from" in headers and len(headers) > 1)


def _summary(amendment: Amendment, ignored: list[str], automatic: str | None) -> dict[str, object]:
    fields = ("text", "kind", "cost", "status", "reading", "message", "warnings")
    return {
        "letter": "automatic" if automatic else "orders",
        "total": amendment.sheet.total,
        "ignored": ignored,
        "orders": [
            {name: getattr(order, name) for name in fields}
            | ({"forecast": order.forecast} if order.forecast else {})
            | {"suggestions": [each.text for each in order.suggestions]}
            for order in amendment.read
        ],
    }


def _receipt(amendment: Amendment, ignored: list[str]) -> str:
    sheet = amendment.sheet
    places = {order: f"{number}." for number, order in enumerate(sheet.orders, 1)}
    blocks = [_order(places.get(order, "--"), order) for order in amendment.read]
    if ignored:
        blocks.append("\n".join(["Ignored:", *(f"    {line}" for line in ignored)]))
    total = (
        [] if sheet.allowance is None else [f"Total: {sheet.total} of {sheet.allowance} points."]
    )
    blocks.append("\n".join([*total, *sheet.notes]))
    return "\n\n".join(
        filter(None, blocks if amendment.read else ["No orders were found.", *blocks])
    )


def _order(number: str, order: Order) -> str:
    items = " + ".join(f"{points} ({item})" for item, points in order.price)
    lines = [
        f"Refused: {order.message}" if order.status == "refused" else f"Means: {order.reading}",
        *([f"Costs {order.cost}: {items}"] if items else []),
        *([order.message] if order.status == "cut" else []),
        *order.forecast.splitlines(),
        *order.warnings,
        *(
            f"Perhaps: {each.text}" + f' (without "{each.left_out}")' * bool(each.left_out)
            for each in order.suggestions
        ),
    ]
    return "\n    ".join([f"{number:>3} {order.text}", *lines])
