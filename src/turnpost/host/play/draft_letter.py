"""The GM's draft: what needs an eye and the turn in brief, with the whole of it attached."""

from typing import Any

from turnpost.games.contract import GM
from turnpost.host.play import clocks, held_lines, letters
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.store import tokens
from turnpost.host.templates import Context, fit
from turnpost.host.typeset import PICTURES
from turnpost.post.compose import Attachment
from turnpost.post.letter import Letter


def send(live: LiveMatch, answering: Letter | None = None) -> None:
    game, turn, state = live.game, live.turn, live.draft_state()
    whole = game.view(state, GM)
    brief = live.part("brief", view=whole) if (game.templates / "brief.txt").is_file() else None
    held, void = held_lines.for_draft(live)
    context = {
        "truth": live.part("truth", view=whole),
        "brief": brief,
        "sheets": {seat: turn.sheets.get(seat) for seat in turn.owing},
        "missing": [seat for seat in turn.owing if seat not in turn.sheets],
        "sequels": turn.sequels,
        "by_bot": turn.by_bot,
        "answers": [(each.seat, each.answer) for each in turn.questions],
        "altered": sorted({each.seat for each in turn.questions if each.altered}),
        "replayed": turn.replayed,
        "unused": [(each.seat, each.answer) for each in turn.unused],
        "rulings": turn.rulings,
        "unfit_rulings": turn.unfit_rulings,
        "mended": turn.mended,
        "held": held,
        "void": void,
        "outcome": game.phase(state).outcome,
        "approve_at": live.match.until,
    }
    files = letters.map_of(live, whole) if not brief or PICTURES in brief.text else []
    files += [_file(live, "account.txt", "parts/account", GM, context), *_reports(live, state)]
    clock = "" if answering else turn.draft_stamp
    live.write(GM, "draft", "draft", context, files, clock=clock, held=held, answering=answering)


def _reports(live: LiveMatch, state: Any) -> list[Attachment]:
    """Each as it would go. In a game with no secrets, a bot's would tell the GM nothing."""
    game, number = live.game, live.turn.number + 1
    deadline, files = clocks.next_deadline(live, game.phase(state).short), []
    for name, seat in live.match.players.items():
        if game.secret or not seat.bot:
            view = game.view(state, name)
            context = letters.report_context(live, state, name, view, number, deadline)
            unseeded = {**context, "seed": "", "typeset": False}  # the game may yet go on
            files.append(_file(live, f"report-{name}.txt", "report", name, unseeded))
    return files


def _file(live: LiveMatch, name: str, template: str, seat: str, context: Context) -> Attachment:
    page = live.services.templates.letter(template, {**live.context(seat), **context})
    return Attachment(name, "text/plain", fit(tokens.scrub(page.text)).encode())
