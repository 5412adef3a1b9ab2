"""CREATE, and the CONFIRM that makes the game."""

import logging

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM
from turnpost.host.commands import planning
from turnpost.host.desk import script
from turnpost.host.desk.grammar import SETTINGS, Command
from turnpost.host.desk.script import Script
from turnpost.host.desk.visit import Call, Reply
from turnpost.host.play import letters, seats, turns
from turnpost.host.play.table import Table
from turnpost.host.play.waiting import FIRST_TURN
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


def create(call: Call, command: Command) -> str:
    match, faults, ignored = planning.plan(call, command)
    office, sender = call.office, call.letter.sender
    wrong = {fault.line for fault in faults}
    held = "\n".join(line for line in command.lines if line.strip() not in wrong)
    if call.muted:
        return ""
    stamp = _FAULTY if faults else FIRST_TURN
    token = tokens.issue(office.db, match.name, GM, stamp, 1, guest=sender, plan=held)
    filing = Filing(match.name, GM, 0, token)
    if faults:
        call.filing = filing
        call.replies += [*faults, Reply("", _CORRECT, done=False)]
    elif call.may_answer():
        shared = {tuple(seats.held_by(match, seat.address)) for seat in match.players.values()}
        context = {**Table(office, match).context(GM), "seats": match.players, "ignored": ignored}
        context["shared"] = sorted(names for names in shared if len(names) > 1)
        office.send(sender, "confirm", "confirm_create", context, filing, answering=call.letter)
    return ""


def finish(call: Call, token: Token, reply: Script) -> bool:
    """Deal with a reply that confirms a CREATE or corrects its settings. False if it is neither."""
    corrections = [command.line for command in reply.named(*SETTINGS)]
    corrections += filter(planning.like_a_setting, reply.rest)
    if reply.named("create") or not (corrections or reply.named("confirm")):
        return False
    command = script.read(token.plan).commands[0]
    command.body += corrections
    try:
        plan = planning.plan(call, command)
        if reply.named("confirm") and token.stamp != _FAULTY and not plan.faults:
            _begin(call, token, plan.match)
            return True
        create(call, command)
    except TurnpostError as error:
        call.replies.append(Reply(command.line, str(error), done=False))
    call.finish()
    return True


def _begin(call: Call, token: Token, match: Match) -> None:
    table = Table(call.office, match)
    table.enter("forming")
    tokens.admit(call.office.db, token)
    caps.reset(call.office.db, f"known {untagged(token.guest)}")  # no robot or forger gets this far
    table.write(GM, "notice", "notices/created", {"seats": match.players}, answering=call.letter)
    for seat in match.players:
        letters.invite(table, seat)
    log.info("%s: a game of %s is created.", match.name, match.game)
    turns.start_if_full(table)
    table.save()
