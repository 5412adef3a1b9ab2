"""CREATE, and the CONFIRM that makes the game."""

import logging

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM
from turnpost.host.commands import game_options, new_game, open_creation
from turnpost.host.commands.request import Reply, Request
from turnpost.host.parsing import contents
from turnpost.host.parsing.contents import Contents
from turnpost.host.parsing.grammar import SETTINGS, Command
from turnpost.host.play import letters, lot, seats, turns
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.store import caps, tokens
from turnpost.host.store.outbox import Filing
from turnpost.host.store.records import Match
from turnpost.host.store.tokens import Token
from turnpost.post.addresses import untagged

_FAULTY = "faulty"  # the stamp of a CREATE that its writer has not yet been shown as a whole
_CORRECT = (
    "The game is not created yet. Reply with just the corrected lines: the rest is remembered."
)
log = logging.getLogger(__name__)


def create(request: Request, command: Command) -> str:
    if not request.muted:  # each plan may store a copy of the game's data
        _show(request, command, new_game.plan(request, command))
    return ""


def _show(request: Request, command: Command, plan: new_game.Plan) -> None:
    """Ask for CONFIRM, or for corrections, under a token that remembers the sound lines."""
    match, faults, ignored = plan
    live, sender = LiveMatch(request.services, match), request.letter.sender
    wrong = {fault.line for fault in faults}
    held = "\n".join(line for line in command.lines if line.strip() not in wrong)
    if faults:
        token = tokens.issue(live.services.db, match.name, GM, _FAULTY, 1, guest=sender, plan=held)
        request.filing = Filing(match.name, GM, 0, token)
        request.replies += [*faults, Reply("", _CORRECT, done=False)]
    elif request.may_answer():
        shared = {tuple(seats.held_by(match, seat.address)) for seat in match.players.values()}
        context = {
            "seats": match.players,
            "ignored": ignored,
            "position": game_options.position_as_read(live),
            "shared": sorted(names for names in shared if len(names) > 1),
        }
        live.write_to_guest(GM, sender, "confirm_create", request.letter, context, plan=held)


def finish(request: Request, token: Token, reply: Contents) -> bool:
    """Take a CONFIRM and corrected settings out of the reply, and act. False if it has neither."""
    corrections = [line for command in reply.named(*SETTINGS) for line in command.lines]
    corrections += filter(new_game.like_a_setting, reply.rest)
    if reply.named("create") or not (corrections or reply.named("confirm")):
        return False
    command = contents.read(token.plan).commands[0]
    command.body += corrections
    confirmed = reply.take("confirm")
    reply.take(*SETTINGS)
    reply.texts[:] = ["\n".join(line for line in reply.rest if line not in corrections)]
    if corrections and request.muted:
        return True
    try:
        plan = new_game.plan(request, command)
        if confirmed and token.stamp != _FAULTY and not plan.faults:
            _begin(request, token, plan.match)
        elif not request.muted:
            _show(request, command, plan)
    except TurnpostError as error:
        request.replies.append(Reply(command.line, str(error), done=False))
    return True


def _begin(request: Request, token: Token, match: Match) -> None:
    live = LiveMatch(request.services, match)
    live.enter("forming")
    if match.by_stranger:
        open_creation.note_created(request.services)
    tokens.admit(request.services.db, token, GM)
    # No robot or forger gets this far.
    caps.reset(request.services.db, f"known {untagged(token.guest)}")
    request.answered = True
    live.write(GM, "notice", "notices/created", {"seats": match.players}, answering=request.letter)
    for seat in match.players:
        letters.invite(live, seat)
    log.info("%s: a game of %s is created.", match.name, match.game)
    turns.start_if_full(live)
    lot.draw_if_full(live)
    live.save()
