"""The letters that carry a game's own words and pictures. A player's are made from a view alone."""

import logging
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from msgspec import json

from turnpost.games.contract import GM
from turnpost.host import chronicle
from turnpost.host.play import clocks, holding
from turnpost.host.play.table import Table
from turnpost.host.raster import png
from turnpost.host.store import tokens
from turnpost.host.store.records import Question
from turnpost.host.templates import Context
from turnpost.post.compose import Attachment
from turnpost.post.letter import Letter

log = logging.getLogger(__name__)


def pictures(svgs: Mapping[str, str]) -> list[Attachment]:
    """Each shows in the HTML part. The map is listed as a file too, for scripts and printers."""
    drawn = {name: png(svg) for name, svg in svgs.items()}
    return [
        Attachment(f"{name}.png", "image/png", data, _cid(name, data), listed=name == "map")
        for name, data in drawn.items()
    ]


def _cid(name: str, data: bytes) -> str:
    """Clients remember a picture by it, so two that differ must not share one."""
    return f"{sha256(name.encode() + data).hexdigest()[:20]}@picture"


def invitation(table: Table, seat: str) -> Context:
    return {"primer": table.part("primer", seat=seat, game=table.game)}


def invite(table: Table, seat: str) -> None:
    table.write(seat, "invitation", "invitation", invitation(table, seat))


def send_report(table: Table, seat: str, number: int = 0, answering: Letter | None = None) -> None:
    """The report that opens a turn. Only its first sending holds up the clock."""
    match = table.match
    turn = table.turn_numbered(number or match.turn)
    state = table.state(turn)
    view = table.game.view(state, seat)
    current = turn.number == match.turn and match.stage != "over"
    context = _report(table, state, seat, view, turn.number, match.deadline if current else None)
    table.write(
        seat,
        "report",
        "report",
        context,
        files=_view_files(table, view, "report.json"),
        clock=turn.stamp if current and not number else "",
        stamp=turn.stamp,
        turn=turn.number,
        answering=answering,
    )


def send_prompt(table: Table, question: Question) -> None:
    view = json.decode(question.view, type=table.game.view_type)
    files = _view_files(table, view, "prompt.json")
    context = {
        "prompt": table.part("prompt", view=view),
        "asked": question.seat,
        "answer_by": question.answer_by,
    }
    table.write(question.seat, "interrupt", "interrupt", context, files=files, clock=question.stamp)
    if table.match.settings.has_gm:
        table.write(GM, "interrupt", "interrupt", context, files=files, stamp=question.stamp)


def send_draft(table: Table, state: Any, answering: Letter | None = None) -> None:
    game, turn = table.game, table.turn
    deadline = clocks.next_deadline(table, game.phase(state).short)
    whole = game.view(state, GM)
    truth = table.part("truth", view=whole)
    held, void = holding.for_draft(table)
    reports = {}
    for seat in table.match.players:
        context = _report(table, state, seat, game.view(state, seat), turn.number + 1, deadline)
        context = {**table.context(seat), **context, "seed": ""}  # the game may yet go on
        reports[seat] = table.office.templates.letter("report", context)
    context = {
        "truth": truth,
        "reports": reports,
        "sheets": {seat: turn.sheets.get(seat) for seat in turn.owing},
        "by_bot": turn.by_bot,
        "bots": [name for name, seat in table.match.players.items() if seat.bot],
        "answers": [(each.seat, each.answer) for each in turn.questions],
        "altered": sorted({each.seat for each in turn.questions if each.altered}),
        "replayed": turn.replayed,
        "unused": [(each.seat, each.answer) for each in turn.unused],
        "rulings": turn.rulings,
        "unfit_rulings": turn.unfit_rulings,
        "mended": turn.mended,
        "void": void,
        "outcome": game.phase(state).outcome,
        "approve_at": table.match.until,
    }
    clock = "" if answering else turn.draft_stamp
    files = _map(table, whole)
    table.write(GM, "draft", "draft", context, files, clock=clock, held=held, answering=answering)


def send_truth(table: Table, number: int, answering: Letter) -> None:
    """For the GM, the whole position as a turn opened."""
    turn = table.turn_numbered(number)
    whole = table.game.view(table.state(turn), GM)
    context = {"truth": table.part("truth", view=whole), "turn": number}
    files = _map(table, whole)
    table.write(
        GM, "report", "truth", context, files, stamp=turn.stamp, turn=number, answering=answering
    )


def send_chronicle(table: Table) -> None:
    """To everyone, once the game is over. A fault in it must not keep the game from ending."""
    match = table.match
    table.save()  # the chronicle is read from the store
    try:
        page = chronicle.write(table.office.db, table.office.templates, table.game, match)
    except Exception as error:
        log.error("%s: the chronicle could not be written (%s).", match.name, type(error).__name__)
        return
    file = Attachment(f"{match.name}-chronicle.html", "text/html", page.encode())
    context = {"outcome": match.outcome, "file": file.name}
    for name, seat in match.seats.items():
        if name == GM or seat.joined:
            table.write(name, "notice", "notices/chronicle", context, [file])


def _map(table: Table, view: Any) -> list[Attachment]:
    return pictures({name: svg for name, svg in table.game.pictures(view).items() if name == "map"})


def _report(
    table: Table, state: Any, seat: str, view: Any, number: int, deadline: float | None
) -> Context:
    phase, seed = table.game.phase(state), table.match.seed
    return {
        "report": table.part("report", view=view),
        "turn": number,
        "phase": phase.name,
        "owes": seat in phase.owing,
        "outcome": phase.outcome,
        "winners": phase.winners,
        "deadline": deadline,
        "seed_hash": sha256(seed).hexdigest() if number == 1 else "",
        "seed": seed.hex() if phase.outcome else "",
        **_miss(table, seat, number - 1),
    }


def _miss(table: Table, seat: str, number: int) -> Context:
    """Whether that turn was played without the seat's own orders, or without some of them."""
    if not number or table.match.seats[seat].bot:
        return {"missed": False, "stood_in": False, "unplayed": []}
    turn = table.turn_numbered(number)
    stood_in = seat in turn.by_bot
    missed = stood_in or (seat in turn.owing and seat not in turn.sheets)
    unplayed = [line.text for line in turn.held if line.seat == seat and line.is_order]
    return {"missed": missed, "stood_in": stood_in, "unplayed": unplayed}


def _view_files(table: Table, view: Any, name: str) -> list[Attachment]:
    data = tokens.scrub(json.encode(view).decode()).encode()
    return [*pictures(table.game.pictures(view)), Attachment(name, "application/json", data)]
