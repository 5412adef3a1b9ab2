"""The first step with a letter: deciding whose it is, and how far to trust it."""

import re
from hashlib import sha256

from msgspec.structs import replace

from turnpost.games.contract import GM
from turnpost.host.commands import (
    confirming,
    creating,
    doubtful_lines,
    edited_lines,
    identity,
    joining,
    njudge,
    obeying,
    player_orders,
    tokenless,
    watching,
)
from turnpost.host.commands.request import Cap, Reply, Request
from turnpost.host.commands.seat_request import SeatRequest
from turnpost.host.parsing import contents
from turnpost.host.parsing.contents import Contents
from turnpost.host.play import lot
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.sending import bounces
from turnpost.host.services import Services
from turnpost.host.store import caps, matches, tokens
from turnpost.host.store.journal import Entry
from turnpost.host.store.outbox import Filing
from turnpost.host.store.records import Doubt
from turnpost.host.store.tokens import Token
from turnpost.post.addresses import untagged
from turnpost.post.letter import Letter, read_letter

_IDLE_REPLIES = 3  # a day, to a stranger whose letters ask for nothing
_IDLE_REPLIES_TO_ALL = 20
_AUTOMATIC_REPLIES = 5  # a day, to a seat's automatic letters, until it confirms one
_UNCONFIRMED = "Nothing is done yet. To go ahead, reply CONFIRM, on a line by itself."
_TURN = re.compile(r"\bturn (\d{1,4})\b", re.IGNORECASE)


def handle(services: Services, entry: Entry, head: Letter, first_started: float) -> None:
    token, authserv_id = identity.token_of(services, head), services.config.authserv_id
    earlier = identity.quotable(services, head, token)
    letter = read_letter(entry.raw, earlier=earlier, authserv_id=authserv_id, size=entry.size)
    if letter.automatic:
        bounces.note_bounce(services, entry.raw)
    if untagged(letter.sender) in ("", untagged(services.config.address)):
        return
    live = LiveMatch.load(services, token.match) if token else None
    if token and untagged(token.guest) == untagged(letter.sender):
        _from_guest(services, entry, letter, token, live.match.turn if live else 0)
    elif token and live and identity.holds(live.match, token, letter.sender):
        lines = edited_lines.without_judges_words(live.game, token.seat, letter.lines, earlier)
        _from_seat(entry, replace(letter, lines=tuple(lines)), live, token.seat, token)
    elif letter.automatic:
        return
    elif token:
        if not entry.junk:
            _unseated_request(services, letter, asks=False).answer("error", "not_yours", {})
    else:
        _without_token(services, entry, letter, old=entry.arrived < first_started - 1)


def _from_seat(
    entry: Entry, letter: Letter, live: LiveMatch, seat: str, token: Token | None
) -> None:
    services, player = live.services, "" if seat == GM else seat
    letter = replace(letter, lines=doubtful_lines.typed_again(live.seen(seat), letter.lines))
    lines = letter.lines if token else tokenless.with_subject(services, letter)
    asked = contents.read_lines(lines, player, live.match.players)
    named = njudge.own_seat(services, letter.sender, asked.commands)
    if named and (named[0].match.name, named[1]) != (live.match.name, seat):
        _from_seat(entry, letter, *named, None)  # it answers a letter of another game
        return
    doubt = _doubt(entry, letter, live, token, asked)
    # Counted apart, so that a forger cannot use up a player's answers.
    share = f"{'unproven' if doubt == 'unproven' else 'seat'} {live.match.name} {seat}"
    request = SeatRequest(
        services=services,
        letter=letter,
        caps=[Cap(share, services.config.limits.letters_per_seat)],
        listed=list(letter.ignored),
        live=live,
        seat=seat,
        entry=entry,
        token=token,
        written_for=token.turn if token else _turn_in_subject(letter),
        doubt=doubt,
        checking=bool(asked.named("check")),
    )
    capped = request.muted
    if letter.automatic and not _may_be_a_persons(request, asked):
        return
    if capped and caps.count(services.db, f"capped {share}", live.now) == 1:
        live.write(seat, "notice", "notices/capped")
    _obey(request, asked)
    lot.draw_if_full(live)
    live.save()


def _doubt(
    entry: Entry, letter: Letter, live: LiveMatch, token: Token | None, asked: Contents
) -> Doubt | None:
    shown = token.shown if token and confirming.settles(asked) else ()
    # Such a token went to the seat's own address alone, so it proves what the From could not.
    fresh = any(line.doubt == "unproven" and line.turn >= live.match.turn for line in shown)
    if not (fresh or identity.is_proven(live.services, letter, entry.signed)):
        return "unproven"
    # A restore spends every token, so one that shows lines was sent after it.
    if entry.arrived <= live.match.restored_at and not (token and token.shown):
        return "restored"
    if letter.automatic and not shown:
        return "automatic"
    return None if token else "tokenless"


def _turn_in_subject(letter: Letter) -> int:
    """After a restore, only this tells the turn of a letter whose token was lost."""
    found = _TURN.search(letter.subject) if tokens.secrets_in(letter.subject) else None
    return int(found[1]) if found else 0


def _may_be_a_persons(request: SeatRequest, asked: Contents) -> bool:
    """Relays mark people's letters as automatic too. The caps end any loop with a machine."""
    live, db = request.live, request.services.db
    name = f"automatic {live.match.name} {request.seat}"
    if request.token and request.token.shown and confirming.settles(asked):
        caps.reset(db, name)
        return True
    if not (asked.commands or (request.seat != GM and player_orders.has_orders(request, asked))):
        return False
    words = sha256(request.letter.text.encode()).hexdigest()
    request.caps = [*request.caps, Cap(name, _AUTOMATIC_REPLIES), Cap(f"{name} {words}", 2)]
    return not request.muted or request.doubt != "unproven"


def _from_guest(services: Services, entry: Entry, letter: Letter, token: Token, turn: int) -> None:
    """An observer, or someone who was asked to confirm a new game, a seat or a new address."""
    asked = contents.read_lines(letter.lines)
    if letter.automatic and not asked.named("confirm", "join"):
        return
    request = _unseated_request(services, letter, asks=bool(asked.commands))
    request.proven = identity.is_proven(services, letter, entry.signed) and not letter.automatic
    finish = creating.finish if token.plan and token.seat == GM else joining.finish
    if not token.seat:
        finish = watching.finish
        if not token.plan:  # it has confirmed, and draws on no share but its own
            most = services.config.limits.replies_per_stranger
            request.caps = [Cap(f"observer {token.match} {untagged(letter.sender)}", most)]
    if finish(request, token, asked):
        request.seated = bool(token.seat) and request.answered and not request.failed
    else:
        if not tokenless.names_game(asked):
            request.filing = Filing(token.match, token.seat, turn, token.secret)
        if not asked.commands and (token.seat or token.plan):
            request.replies.append(Reply("", _UNCONFIRMED, done=False))
    _obey(request, asked)


def _without_token(services: Services, entry: Entry, letter: Letter, old: bool) -> None:
    asked = contents.read_lines(tokenless.with_subject(services, letter))
    if named := njudge.own_seat(services, letter.sender, asked.commands):
        _from_seat(entry, letter, *named, None)
        return
    places = matches.seats_of(services.db, letter.sender)
    public = tokenless.public_commands(services, asked, places)
    all_public = public and len(public) == len(asked.commands)
    if all_public and (not asked.texts or tokenless.names_game(asked)):
        places = []
    place = tokenless.meant(services, places, letter, asked)
    if place and (live := LiveMatch.load(services, place[0])):
        _from_seat(entry, letter, live, place[1], None)
    elif public or places or not (old or entry.junk):
        request = _unseated_request(services, letter, asks=bool(public or places))
        if places and not public:
            request.answer("error", "which_game", {"places": places})
        else:
            _obey(request, asked)


def _unseated_request(services: Services, letter: Letter, asks: bool) -> Request:
    limits, sender = services.config.limits, untagged(letter.sender)
    own = Cap(f"stranger {sender}", limits.replies_per_stranger)
    if identity.is_gamesmaster(services, sender) or matches.seats_of(services.db, sender):
        allowed = [Cap(f"known {sender}", limits.letters_per_seat)]
    elif asks:
        allowed = [own, Cap("strangers", limits.replies_to_all_strangers)]
    else:  # spam has a share of its own, so it cannot use up the answers owed to real requests
        allowed = [
            Cap(f"idle {sender}", min(_IDLE_REPLIES, limits.replies_per_stranger)),
            Cap("idle strangers", min(_IDLE_REPLIES_TO_ALL, limits.replies_to_all_strangers)),
        ]
    return Request(services=services, letter=letter, caps=allowed, listed=list(letter.ignored))


def _obey(request: Request, asked: Contents) -> None:
    if request.letter.refusal:
        request.replies.append(Reply("", request.letter.refusal, done=False))
        request.finish()
    else:
        njudge.regroup(request.services, asked)
        obeying.obey(request, asked)
