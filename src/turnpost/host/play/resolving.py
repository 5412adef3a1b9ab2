"""Playing a closed turn, as often as its prompts and rulings make that necessary."""

import math
from hashlib import sha256
from typing import Any

from msgspec import Raw, structs

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM, Paused, Prompt, Sheet
from turnpost.host.play import clocks, letters, replay, seats, turns
from turnpost.host.play.table import Table
from turnpost.host.store.records import Question


def resolve(table: Table) -> None:
    match, turn, game = table.match, table.turn, table.game
    for seat in turn.owing:
        # Once a prompt has shown part of the turn, its sheets must stay as they were.
        if seat not in turn.sheets and not turn.questions and seats.bot_plays(table, seat):
            turn.sheets[seat] = replay.bot_sheet(game, match.seed, turn, seat, table.view(seat))
            turn.by_bot.append(seat)
    if turn.for_gm:
        table.enter("ruling")
        table.remind_gm()
        clocks.remind_gm_later(table)
        return
    result = replay.play(game, match.seed, structs.replace(turn, rulings=[]))
    if isinstance(result, Paused):
        _ask(table, result.prompts)
        return
    _check_answers(table)
    turn.draft = replay.pack(_ruled(table, result.state))
    if match.settings.has_gm:
        turns.offer_draft(table)
    else:
        turns.publish(table)


def _ruled(table: Table, state: Any) -> Any:
    """After a REPLAY, the GM's rulings are made again wherever they still apply."""
    turn = table.turn
    rulings, turn.rulings = turn.rulings, []
    for ruling in rulings:
        try:
            state = replay.ruled(table.game, state, ruling, replay.dice_of(table.match.seed, turn))
            turn.rulings.append(ruling)
        except TurnpostError:
            turn.unfit_rulings.append(ruling)
    return state


def _check_answers(table: Table) -> None:
    """After a REPLAY or an upgrade in mid-turn, an answer's interrupt may have gone or changed."""
    match, turn = table.match, table.turn
    met = replay.prompts_met(table.game, match.seed, turn)
    for question in list(turn.questions):
        if question.key in met:
            question.altered = question.shown not in ("", _digest(met[question.key]))
            continue
        turn.questions.remove(question)
        if turn.replayed:  # to tell the player would show that another's orders were mended
            turn.unused.append(question)
            continue
        context = {"owner": question.seat, "sheet": question.answer}
        for reader in (question.seat, GM) if match.settings.has_gm else (question.seat,):
            table.write(reader, "notice", "notices/lapsed", context)


def _digest(view: Raw) -> str:
    return sha256(view).hexdigest()[:16]


def _ask(table: Table, prompts: tuple[Prompt[Any], ...]) -> None:
    """A seat has one prompt at a time: the next replay raises any other again."""
    match, turn = table.match, table.turn
    fresh = [prompt for prompt in prompts if prompt.key not in turn.answers]
    if not fresh:
        raise RuntimeError("The game paused without a new prompt.")
    table.enter("interrupted")
    for prompt in fresh:
        seat = prompt.seat
        if table.question(seat):
            continue
        question = Question(
            prompt.key,
            seat,
            table.new_stamp("prompt"),
            view=Raw(b"null"),
            asked_at=table.now,
            answer_by=math.ceil(table.now + match.settings.interrupt),
        )
        if seats.bot_plays(table, seat):
            question.answer = replay.bot_sheet(table.game, match.seed, turn, seat, prompt.view)
        elif not match.seats[seat].joined:
            question.answer = Sheet()
        turn.questions.append(question)
        if question.answer is None:
            question.view = replay.pack(prompt.view)
            letters.send_prompt(table, question)
    if not turn.unanswered:
        table.enter("resolving")


def answer(table: Table, question: Question, sheet: Sheet) -> None:
    question.shown = question.shown or _digest(question.view)
    question.answer, question.so_far, question.view = sheet, Sheet(), Raw(b"null")
    if table.match.stage == "interrupted" and not table.turn.unanswered:
        table.enter("resolving")
