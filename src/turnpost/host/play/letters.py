"""The letters that carry a game's own words and pictures. A player's are made from a view alone."""

import logging
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from msgspec import json

from turnpost.games.contract import GM
from turnpost.host import chronicle
from turnpost.host.play import ahead
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.raster import description, png
from turnpost.host.store import tokens
from turnpost.host.store.records import Question
from turnpost.host.templates import Context
from turnpost.post.compose import Attachment
from turnpost.post.letter import Letter

log = logging.getLogger(__name__)


def pictures(svgs: Mapping[str, str]) -> list[Attachment]:
    """Each shows in the HTML part. The map is listed as a file too, for scripts and printers."""
    drawn = [(name, png(svg), description(svg)) for name, svg in svgs.items()]
    return [
        Attachment(f"{name}.png", "image/png", data, _cid(name, data), name == "map", alt)
        for name, data, alt in drawn
    ]


def _cid(name: str, data: bytes) -> str:
    """Clients remember a picture by it, so two that differ must not share one."""
    return f"{sha256(name.encode() + data).hexdigest()[:20]}@picture"


def invitation(live: LiveMatch, seat: str) -> Context:
    if seat in live.match.entrants:
        return {"primer": None, "seed_hash": sha256(live.match.seed).hexdigest()}
    return {"primer": live.part("primer", seat=seat, game=live.game)}


def invite(live: LiveMatch, seat: str) -> None:
    live.write(seat, "invitation", "invitation", invitation(live, seat))


def send_report(
    live: LiveMatch, seat: str, number: int = 0, answering: Letter | None = None
) -> None:
    """The report that opens a turn. Only its first sending holds up the clock."""
    match = live.match
    turn = live.turn_numbered(number or match.turn)
    state = live.state(turn)
    view = live.game.view(state, seat)
    current = turn.number == match.turn and match.stage != "over"
    context = report_context(
        live, state, seat, view, turn.number, match.deadline if current else None
    )
    live.write(
        seat,
        "report",
        "report",
        context,
        files=view_files(live, view, "report.json"),
        clock=turn.stamp if current and not number else "",
        stamp=turn.stamp,
        turn=turn.number,
        answering=answering,
    )


def send_prompt(live: LiveMatch, question: Question) -> None:
    view = json.decode(question.view, type=live.game.view_type)
    files = view_files(live, view, "prompt.json")
    context = {
        "prompt": live.part("prompt", view=view),
        "asked": question.seat,
        "answer_by": question.answer_by,
    }
    live.write(question.seat, "interrupt", "interrupt", context, files=files, clock=question.stamp)
    if live.match.settings.has_gm:
        live.write(GM, "interrupt", "interrupt", context, files=files, stamp=question.stamp)


def send_truth(live: LiveMatch, number: int, answering: Letter) -> None:
    """For the GM, the whole position as a turn opened."""
    turn = live.turn_numbered(number)
    whole = live.game.view(live.state(turn), GM)
    context = {"truth": live.part("truth", view=whole), "turn": number}
    files = map_of(live, whole)
    live.write(
        GM, "report", "truth", context, files, stamp=turn.stamp, turn=number, answering=answering
    )


def send_chronicle(live: LiveMatch) -> None:
    """To everyone, once the game is over. A fault in it must not keep the game from ending."""
    match = live.match
    live.save()  # the chronicle is read from the store
    try:
        page = chronicle.write(live.services.db, live.services.templates, live.game, match)
    except Exception as error:
        log.error("%s: the chronicle could not be written (%s).", match.name, type(error).__name__)
        return
    file = Attachment(f"{match.name}-chronicle.html", "text/html", page.encode())
    context = {"outcome": match.outcome, "file": file.name}
    for name in (*match.joined, GM):
        live.write(name, "notice", "notices/chronicle", context, [file])


def map_of(live: LiveMatch, view: Any) -> list[Attachment]:
    return pictures({name: svg for name, svg in live.game.pictures(view).items() if name == "map"})


def report_context(
    live: LiveMatch, state: Any, seat: str, view: Any, number: int, deadline: float | None
) -> Context:
    phase, seed = live.game.phase(state), live.match.seed
    out, players = is_out(live, state, seat), live.match.players
    return {
        "report": live.part("report", view=view),
        "turn": number,
        "phase": phase.name,
        "owes": seat in phase.owing,
        "outcome": phase.outcome,
        "winners": phase.winners,
        "deadline": deadline,
        "seed_hash": sha256(seed).hexdigest() if number == 1 else "",
        "seed": seed.hex() if phase.outcome else "",
        "ahead": number > 1 and ahead.account(live, live.turn_numbered(number - 1), seat, state),
        "out": out,
        "bots_alone": out and all(players[s].bot or is_out(live, state, s) for s in players),
        **_miss(live, seat, number - 1),
    }


def is_out(live: LiveMatch, state: Any, seat: str) -> bool:
    """Whether the side has been eliminated, in a game that can tell."""
    survivors = live.offered.survivors
    return survivors is not None and seat not in survivors(state)


def _miss(live: LiveMatch, seat: str, number: int) -> Context:
    """Whether that turn was played without the seat's own orders, or without some of them."""
    if not number or live.match.seats[seat].bot:
        return {"missed": False, "stood_in": False, "unplayed": []}
    turn = live.turn_numbered(number)
    stood_in = seat in turn.by_bot
    missed = stood_in or (seat in turn.owing and seat not in turn.sheets)
    # The GM reads each report, and must not read held press in it.
    own = [line for line in turn.held if line.seat == seat]
    unplayed = [line.text if line.is_order else line.command.upper() for line in own]
    return {"missed": missed, "stood_in": stood_in, "unplayed": unplayed}


def view_files(live: LiveMatch, view: Any, name: str) -> list[Attachment]:
    data = tokens.scrub(json.encode(view).decode()).encode()
    return [*pictures(live.game.pictures(view)), Attachment(name, "application/json", data)]
