"""What becomes of the judge's letters: sent, put off, refused or bounced.

A letter is given up only for a reason that is plainly its own or its recipient's, or after four
days in which other people's letters went. Until then it holds its clock.
"""

import logging
from typing import NamedTuple

from turnpost.games.contract import GM
from turnpost.host import backoff
from turnpost.host.office import Office
from turnpost.host.play import clocks
from turnpost.host.play.table import Table
from turnpost.host.schedule import DAY, HOUR, MINUTE
from turnpost.host.store import caps, outbox, tokens
from turnpost.host.store.outbox import Item
from turnpost.host.templates import fit
from turnpost.post.blame import STATUS, Blame
from turnpost.post.bounces import Bounce, read_bounce
from turnpost.post.compose import lighten
from turnpost.post.letter import read_headers
from turnpost.post.sender import RecipientBusy, RecipientRefused, SendError, ServerDown, TooLarge

_PATIENCE = 4 * DAY
_FEWEST_TRIES = 3  # so that downtime does not use up the four days
_LONGEST_WATCH = 15 * MINUTE  # a provider that will not send says so sooner than this
_RESENDS_A_DAY = 50  # to one address; past that, each waits a day
log = logging.getLogger(__name__)


class Failure(NamedTuple):
    """What the GM is told."""

    why: Blame
    for_good: bool


def record(office: Office, item: Item, error: SendError | None) -> Failure | None:
    """Note the server's answer to one letter."""
    db, now, trouble = office.db, office.clock(), tokens.scrub(str(error))
    if error is None:
        _note_accepted(office, item)
        return None
    if isinstance(error, ServerDown):
        outbox.note_trouble(db, item, trouble)
        return None
    log.warning("%s", trouble)
    if isinstance(error, RecipientRefused):
        return _give_up(office, item, trouble, "recipient")
    if isinstance(error, TooLarge):
        return None if _lighten(office, item) else _give_up(office, item, trouble, "size")
    since = min(item.troubled_since or now, now)
    overdue = now - since >= _PATIENCE and item.tries >= _FEWEST_TRIES
    if overdue and (isinstance(error, RecipientBusy) or _others_arrive(office, item, since)):
        return _give_up(office, item, trouble, "recipient")
    outbox.put_off(db, item, trouble, since, now + backoff.after_refusal(item.tries))
    if now - since < HOUR:
        return None
    return Failure("recipient" if isinstance(error, RecipientBusy) else "judge", for_good=False)


def _note_accepted(office: Office, item: Item) -> None:
    now = office.clock()
    if item.bounces:
        watch = min(backoff.after_bounce(item.bounces - 1), _LONGEST_WATCH)
        outbox.watch(office.db, item, now + watch)
        return
    outbox.mark_sent(office.db, item, now)
    if item.tries:
        outbox.hurry(office.db, now)  # what kept this one back may have kept others


def note_bounce(office: Office, raw: bytes) -> None:
    """Act on an automatic letter, if it says that one of the judge's has failed."""
    if not (bounce := read_bounce(raw)) or not (item := _returned(office, bounce)):
        return
    why = bounce.blame(item.recipient)
    if item.state == "failed" or outbox.awaits_retry(office.db, item, office.clock()):
        return  # a second report of the same failure
    trouble = f"The letter to {item.recipient} bounced ({_summary(bounce, why)})."
    log.warning("%s", trouble)
    if failure := _after_bounce(office, item, why, trouble):
        tell_gm(office, item, failure)
    if item.state == "waiting":
        start_clock(office, item)


def _returned(office: Office, bounce: Bounce) -> Item | None:
    """The letter is known by what only the judge and its recipient have seen."""
    named = (outbox.find(office.db, [each]) for each in {*tokens.message_ids_in(bounce.whole)[:99]})
    if newest := max(filter(None, named), default=None):  # it may refer to older ones
        return newest
    for subject in bounce.subjects:
        for secret in tokens.secrets_in(subject)[:5]:
            letters = outbox.bearing(office.db, secret.lower())
            kept = (each for each in letters if each.raw)
            alike = [each for each in kept if read_headers(each.raw).subject in subject]
            if choice := alike or letters:
                return next((each for each in choice if each.state == "sent"), choice[0])
    return None


def _summary(bounce: Bounce, why: Blame) -> str:
    """Its words are not repeated: anyone may have written them, and they may quote the letter."""
    status = found[0] if (found := STATUS.search(bounce.reason)) else "no status code"
    words = {"recipient": "the address", "size": "its size", "judge": "the judge's own sending"}
    return f"{status}, for {words[why]}; the report is in the judge's mailbox"


def _after_bounce(office: Office, item: Item, why: Blame, trouble: str) -> Failure | None:
    db, now, table = office.db, office.clock(), Table.load(office, item.match)
    sent = min(item.next_try, now) if item.state == "sent" else now
    since = min(item.troubled_since or sent, now)
    # A bounce may be forged, so past the four days it needs others' trouble to bear it out.
    overdue = now - since >= _PATIENCE and item.bounces
    if why == "recipient" or (overdue and _others_arrive(office, item, since) is not False):
        return _give_up(office, item, trouble, "recipient")
    if not item.raw or _is_unseated(table, item) or (why == "size" and not _lighten(office, item)):
        return _give_up(office, item, trouble, why)
    flood = caps.count(db, f"resend {item.recipient}", now) > _RESENDS_A_DAY
    rest = DAY if flood else backoff.after_bounce(item.bounces)
    outbox.put_off(db, item, trouble, since, now + rest, bounced=True)
    if table and item.clock:
        clocks.letter_returned(table, item.clock, sent)
        table.save()
    return Failure(why, for_good=False) if why == "judge" else None


def _is_unseated(table: Table | None, item: Item) -> bool:
    """Whether it was for a seat that its recipient has since lost."""
    if not table or not item.token:
        return False
    token = tokens.look_up(table.office.db, item.token)
    return not token or not (token.guest or _is_seated(table, item))


def _is_seated(table: Table, item: Item) -> bool:
    return bool(item.seat) and item.recipient in table.match.seats[item.seat].addresses


def _others_arrive(office: Office, item: Item, since: float) -> bool | None:
    return outbox.others_arrive(office.db, item, since, office.clock() - _LONGEST_WATCH)


def _give_up(office: Office, item: Item, trouble: str, why: Blame) -> Failure:
    outbox.give_up(office.db, item, trouble)
    return Failure(why, for_good=True)


def _lighten(office: Office, item: Item) -> bool:
    """False if the letter has nothing more to shed."""
    note = fit(office.templates.letter("notices/lightened", {}).text)
    text = item.text if item.text.startswith(note) else f"{note}\n{item.text}"
    if raw := lighten(item.raw, text):
        outbox.rewrite(office.db, item, text, raw)
    return raw is not None


def start_clock(office: Office, item: Item, give_time: bool = True) -> None:
    """If no letter is left that this one's clock is waiting for."""
    last = item.clock and not outbox.holds_up(office.db, item.match, item.clock)
    if last and (table := Table.load(office, item.match)):
        if give_time:
            clocks.letters_left(table, item.clock)
        table.match.unsent.pop(item.clock, None)
        table.save()


def tell_gm(office: Office, item: Item, failure: Failure) -> None:
    """Once a day, and not of every try while the GM's own letters cannot go."""
    table = Table.load(office, item.match)
    if not table or item.seat == GM or not _is_seated(table, item):
        return
    if not table.match.settings.has_gm and item.kind not in ("report", "invitation"):
        return  # a creator who is no GM must not learn that a seat was prompted or written to
    if not failure.for_good and outbox.waits_for(office.db, item.match, GM):
        return
    name = f"bounce {item.match} {item.recipient} {failure.for_good}"
    if caps.count(office.db, name, table.now) == 1:
        context = {"failed": item.seat, "address": item.recipient, **failure._asdict()}
        table.tell_gm("bounce", context)
