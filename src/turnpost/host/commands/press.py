"""Letters between the people in a game, which go through the judge: PRESS and NOTE."""

import re

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM, Sheet
from turnpost.host.commands.seat_request import SeatRequest
from turnpost.host.parsing import blocks, values
from turnpost.host.parsing.grammar import Command
from turnpost.host.play import observing
from turnpost.host.store import caps
from turnpost.text import listed

LONGEST = 20_000
_MANNER = re.compile(r"\(?(?:(anonymous(?:ly)?|gr[ae]y)|signed|white)\b\)?\s*", re.IGNORECASE)
_FAKE = re.compile(r"\W*fake\b", re.IGNORECASE)
_NO_FAKE = "This judge has no fake press: each message says truly to whom it went. It was not sent."
_ALL_BUT = re.compile(r"(?:all|everyone) (?:but|except) ", re.IGNORECASE)


def press(request: SeatRequest, command: Command) -> str:
    match = request.live.match
    if request.sees_all:
        runs_into_more = any(blocks.opens_block(line, match.players) for line in command.body)
        if runs_into_more and command.closer != "ENDPRESS":
            raise TurnpostError(f"It has no ENDPRESS line, so {_lost(command)}")
        return note(request, command)
    if _FAKE.match(command.text) and not command.has("broadcast"):
        raise TurnpostError(_NO_FAKE)
    named, rest = _addressees(request, command)
    anonymous = command.has("anonymously")
    if mark := _MANNER.match(rest):
        anonymous, rest = anonymous or bool(mark[1]), rest[mark.end() :]
    if _FAKE.match(rest):
        raise TurnpostError(_NO_FAKE)
    if rest.strip(". ") and not rest.startswith(":"):
        raise TurnpostError(f'"{rest}" is not understood. Put commas between sides.')
    if _unclosed(request, command):
        why = "So that no order of yours can go out as press"
        raise TurnpostError(f"It has no ENDPRESS line. {why}, {_lost(command)}")
    mode = "signed" if named == [GM] else match.settings.press
    if mode == "none":
        raise TurnpostError("This game has no press.")
    if anonymous and mode == "signed":
        to_gm = " to the gamesmaster" * (named == [GM])
        raise TurnpostError(f"This game allows no anonymous press{to_gm}, so it was not sent.")
    anonymous = anonymous or mode == "anonymous"
    to = _deliver(request, named, rest, command, "" if anonymous else request.seat)
    return f"Your press has gone to {to}, {'unsigned' if anonymous else 'signed'}."


def note(request: SeatRequest, command: Command) -> str:
    named, rest = _addressees(request, command)
    return f"Your note has gone to {_deliver(request, named, rest, command, GM)}."


def _unclosed(request: SeatRequest, command: Command) -> bool:
    """What SIGNOFF or END ORDERS closes, or seems the tail of one line, must hold no order."""
    if not command.body or command.closer == "ENDPRESS":
        return False
    if not (command.closer or blocks.on_one_line(command)):
        return True
    if request.seat == GM:
        return False
    game, text = request.live.game, "\n".join(command.body)
    return bool(game.read_orders(game.blank_view(request.seat), text, Sheet()).sheet.orders)


def _lost(command: Command) -> str:
    to_the_end = command.closer in ("", "SIGNOFF") and not blocks.on_one_line(command)
    lost = "nothing below it" if to_the_end else f'neither it nor "{" ".join(command.body)[:200]}"'
    return f"{lost} was sent or read. Please send all that again."


def _addressees(request: SeatRequest, command: Command) -> tuple[list[str], str]:
    if command.has("broadcast"):
        return ["all"], f": {command.text}"
    players, but = request.live.match.players, _ALL_BUT.match(command.text)
    text = command.text[but.end() if but else 0 :]
    offered = request.live.offered
    try:
        named, rest = values.addressees(text, players, offered.initials)
    except TurnpostError as error:
        raise TurnpostError(" ".join([str(error), *offered.mergers])) from None
    if but:
        named = [] if "all" in named else [s for s in players if s not in (*named, request.seat)]
    if not named:
        raise TurnpostError("That leaves nobody to send it to.")
    return named, rest


def _deliver(
    request: SeatRequest, named: list[str], first: str, command: Command, writer: str
) -> str:
    live = request.live
    wrapped = command.name == "press" and not command.closer and blocks.on_one_line(command)
    text = (" " if wrapped else "\n").join([first.lstrip(":. "), *command.body]).strip("\n")
    if not text.strip():
        raise TurnpostError("There is no message under it.")
    if len(text) > LONGEST:
        raise TurnpostError(f"A message may have {LONGEST:,} characters at most.")
    to = "everyone" if "all" in named else listed(map(live.side, named))
    readers = {*named, *live.match.players} - {"all", request.seat} if "all" in named else named
    db, share = request.services.db, f"press {live.match.name} {request.seat}"
    most = request.services.config.limits.letters_per_seat
    if caps.so_far(db, share, live.now) + len(readers) > most:
        raise TurnpostError("You have sent as many letters as one day allows.")
    context = {"writer": writer, "to": to, "lines": text.split("\n")}
    if live.match.settings.gm_reads_press and GM not in (request.seat, *readers):
        live.write(GM, "press", "press", context)
    if "all" in named:
        observing.broadcast(live, writer, text)
    for reader in sorted(readers):
        caps.count(db, share, live.now)
        live.write(reader, "notice" if writer == GM else "press", "press", context)
    return to
