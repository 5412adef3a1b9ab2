"""Playing a closed turn, as often as its prompts and rulings make that necessary."""

import math
from hashlib import sha256
from typing import Any

from msgspec import Raw, structs

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM, Paused, Prompt, Sheet
from turnpost.host import replay
from turnpost.host.play import ahead, clocks, letters, seats, turns
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.store.records import Question


def resolve(live: LiveMatch) -> None:
    match, turn, game = live.match, live.turn, live.game
    for seat in turn.owing:
        # Once a prompt has shown part of the turn, its sheets must stay as they were.
        if seat not in turn.sheets and not turn.questions and seats.bot_plays(live, seat):
            turn.sheets[seat] = replay.bot_sheet(game, match.seed, turn, seat, live.view(seat))
            turn.by_bot.append(seat)
    if turn.for_gm:
        live.enter("ruling")
        live.remind_gm()
        clocks.remind_gm_later(live)
        return
    turn.sequels = []
    result = replay.play(game, match.seed, structs.replace(turn, rulings=[]))
    if isinstance(result, Paused):
        _ask(live, result.prompts)
        return
    _check_answers(live)
    turn.draft = replay.pack(_ruled(live, ahead.play_on(live, result.state)))
    if match.settings.has_gm:
        turns.offer_draft(live)
    else:
        turns.publish(live)


def _ruled(live: LiveMatch, state: Any) -> Any:
    """After a REPLAY, the GM's rulings are made again wherever they still apply."""
    turn = live.turn
    rulings, turn.rulings = turn.rulings, []
    for ruling in rulings:
        try:
            state = replay.ruled(live.game, state, ruling, replay.dice_of(live.match.seed, turn))
            turn.rulings.append(ruling)
        except TurnpostError:
            turn.unfit_rulings.append(ruling)
    return state


def _check_answers(live: LiveMatch) -> None:
    """After a REPLAY or an upgrade in mid-turn, an answer's interrupt may have gone or changed."""
    match, turn = live.match, live.turn
    met = replay.prompts_met(live.game, match.seed, turn)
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
            live.write(reader, "notice", "notices/lapsed", context)


def _digest(view: Raw) -> str:
    return sha256(view).hexdigest()[:16]


def _ask(live: LiveMatch, prompts: tuple[Prompt[Any], ...]) -> None:
    """A seat has one prompt at a time: the next replay raises any other again."""
    match, turn = live.match, live.turn
    fresh = [prompt for prompt in prompts if prompt.key not in turn.answers]
    if not fresh:
        raise RuntimeError("The game paused without a new prompt.")
    live.enter("interrupted")
    for prompt in fresh:
        seat = prompt.seat
        if live.question(seat):
            continue
        question = Question(
            prompt.key,
            seat,
            live.new_stamp("prompt"),
            view=Raw(b"null"),
            asked_at=live.now,
            answer_by=math.ceil(live.now + match.settings.interrupt),
        )
        if seats.bot_plays(live, seat):
            question.answer = replay.bot_sheet(live.game, match.seed, turn, seat, prompt.view)
        elif not match.seats[seat].joined:
            question.answer = Sheet()
        turn.questions.append(question)
        if question.answer is None:
            question.view = replay.pack(prompt.view)
            letters.send_prompt(live, question)
    if not turn.unanswered:
        live.enter("resolving")


def answer(live: LiveMatch, question: Question, sheet: Sheet) -> None:
    question.shown = question.shown or _digest(question.view)
    question.answer, question.so_far, question.view = sheet, Sheet(), Raw(b"null")
    if live.match.stage == "interrupted" and not live.turn.unanswered:
        live.enter("resolving")
