"""Lines that stand where a quote or a signature could be. Each is held or listed, never obeyed."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from turnpost.errors import TurnpostError
from turnpost.games import remarks
from turnpost.games.contract import Amendment, Order, Sheet
from turnpost.games.lines import unmarked
from turnpost.host.commands import identity
from turnpost.host.commands.request import Request
from turnpost.host.commands.seat_request import SeatRequest
from turnpost.host.parsing.contents import Contents
from turnpost.host.store.seen import Seen
from turnpost.post.letter import Line
from turnpost.post.reading.rows import Place

_MOST_COMMANDS = 20
_MOST_READ = 4000  # characters; the rest is only listed
_MOST_UNREAD = 8  # lines of a quote
_SHORT_SIGNATURE = 2  # lines


class Doubted(NamedTuple):
    order: Order
    place: Place


def list_all(request: Request, asked: Contents) -> None:
    request.listed += [line for command, _ in asked.doubtful_commands for line in command.lines]
    request.listed += [line.text.strip() for line in asked.doubtful_lines]


def hold_commands(request: SeatRequest, asked: Contents) -> None:
    """A command is held once. CONFIRM never is, since its lines are still there to confirm."""
    seen, given = request.live.seen(request.seat), {command.gist for command in asked.commands}
    for at, (command, first) in enumerate(asked.doubtful_commands):
        text = "\n".join(command.lines).strip()
        known = command.gist in given or text in seen
        if known or command.name == "confirm" or at >= _MOST_COMMANDS:
            request.listed += filter(None, map(str.strip, command.lines))
        else:
            given.add(command.gist)
            request.hold(command, request.doubt or "place", first.doubt)
            _note_asked(request, text, first.doubt == "signature")
    _remember(request, ["\n".join(command.lines) for command in asked.commands])


def orders_in(request: SeatRequest, view: Any, asked: Contents) -> tuple[list[Doubted], set[str]]:
    """The orders to hold, and the sure lines that cannot be entered since they are part of one."""
    paragraphs, amendment = asked.doubtful_paragraphs, _read(request, view, asked)
    sure, quoted, signed = (_joined(paragraphs, doubt) for doubt in ("", "quote", "signature"))
    unread = [*(o.text for o in amendment.read if o.status == "refused"), *amendment.ignored]
    # So much prose is some letter that the judge does not know, and not orders typed in a quote.
    foreign = sum(remarks.contains(quoted, line) for line in unread[:100]) > _MOST_UNREAD
    # A letter that says something above its signature was not typed inside it by mistake.
    signed_off = bool(asked.texts or any(command.name != "ready" for command in asked.commands))
    seen, held, parts = request.live.seen(request.seat), [], set()
    for order in amendment.read:
        in_signature = remarks.contains(signed, order.text)
        if in_signature or remarks.contains(quoted, order.text):
            prose = signed_off if in_signature else foreign
            if _is_worth_asking(request, order, in_signature, prose) and order.text not in seen:
                held.append(Doubted(order, "signature" if in_signature else "quote"))
                _note_asked(request, order.text, in_signature)
        elif not remarks.contains(sure, order.text) or _is_qualified_by(order, quoted):
            held.append(Doubted(order, "quote"))
            parts.add(order.text)
    words = [[each.order.text, *(s.left_out for s in each.order.suggestions)] for each in held]
    shown = "\n".join(text for texts in words for text in texts)
    list_lines(request, [x for x in asked.doubtful_lines if not remarks.has_line(shown, x.text)])
    return held, parts


def _read(request: SeatRequest, view: Any, asked: Contents) -> Amendment:
    """Paragraphs with a sure line come first, so that no order is entered without its condition."""
    paragraphs = sorted(asked.doubtful_paragraphs, key=lambda lines: all(x.doubt for x in lines))
    text = "\n\n".join("\n".join(line.text for line in lines) for lines in paragraphs)
    if len(text) > _MOST_READ:
        text = text[:_MOST_READ].rpartition("\n")[0]
    if text:
        with suppress(TurnpostError):
            return remarks.read_orders(request.live.game, view, text, Sheet())
    return Amendment(Sheet())


def _is_worth_asking(request: SeatRequest, order: Order, in_signature: bool, prose: bool) -> bool:
    """A slip in a filled-in list must stop READY. A slogan in a signature must not."""
    if in_signature:
        return order.status != "refused" or bool(order.suggestions and not prose)
    if identity.answers_lost_letter(request.letter, request.token):
        return False
    return not prose or (order.status != "refused" and request.token is not None)


def list_lines(request: SeatRequest, lines: Sequence[Line]) -> None:
    """A long signature is listed in full only once, as it would bury what matters."""
    seen = request.live.seen(request.seat)
    lines = [line for line in lines if any(map(str.isalnum, line.text))]
    signature = [line for line in lines if line.doubt == "signature"]
    known = [line for line in signature if f"signature {line.text}" in seen]
    if len(known) > _SHORT_SIGNATURE:
        lines = [line for line in lines if line not in known]
        lines.append(Line(f"(the same {len(known)} lines of signature as in an earlier letter)"))
    request.listed += [line.text.strip() for line in lines]
    _remember(request, [f"signature {line.text}" for line in signature], for_good=True)


def note_own(request: SeatRequest, orders: Sequence[Order]) -> None:
    """A later letter may quote this one, or give its orders again."""
    _remember(request, [text for order in orders for text in (order.text, f"own {order.text}")])


def typed_again(seen: Seen, lines: Sequence[Line]) -> tuple[Line, ...]:
    """What the judge only repeated from the writer is sure. Any other echo is asked about anew."""
    own = [line for line in lines if line.echo and f"own {unmarked(line.text)}" in seen]
    seen.forget(unmarked(line.text) for line in lines if line.echo and line not in own)
    return tuple(Line(line.text) if line in own else line for line in lines)


def _is_qualified_by(order: Order, quoted: str) -> bool:
    return any(
        each.left_out and remarks.contains(quoted, each.left_out) for each in order.suggestions
    )


def _joined(paragraphs: list[list[Line]], doubt: str) -> str:
    return "\n".join(line.text for lines in paragraphs for line in lines if line.doubt == doubt)


def _note_asked(request: SeatRequest, text: str, in_signature: bool) -> None:
    if request.being_asked or in_signature:
        _remember(request, [text], for_good=in_signature)


def _remember(request: SeatRequest, texts: list[str], for_good: bool = False) -> None:
    """A forger must not be able to make the judge pass over the player's own lines."""
    if texts and request.doubt != "unproven" and not request.checking:
        request.live.seen(request.seat).add(texts, for_good)
