"""A letter that was accepted and then came back: it is sent again, or given up."""

import logging

from turnpost.host import backoff
from turnpost.host.play import clocks
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.schedule import DAY
from turnpost.host.sending import outcomes
from turnpost.host.sending.outcomes import Failure
from turnpost.host.services import Services
from turnpost.host.store import caps, outbox, retries, tokens
from turnpost.host.store.outbox import Item
from turnpost.post.bounces import Bounce, read_bounce
from turnpost.post.letter import read_headers
from turnpost.post.refusal_cause import STATUS, Blame

_RESENDS_A_DAY = 50  # to one address; past that, each waits a day
log = logging.getLogger(__name__)


def note_bounce(services: Services, raw: bytes) -> None:
    """Act on an automatic letter, if it says that one of the judge's has failed."""
    if not (bounce := read_bounce(raw)) or not (item := _returned(services, bounce)):
        return
    why = bounce.blame(item.recipient)
    if item.state == "failed" or retries.awaits_retry(services.db, item, services.clock()):
        return  # a second report of the same failure
    trouble = f"The letter to {item.recipient} bounced ({_summary(bounce, why)})."
    log.warning("%s", trouble)
    if failure := _after_bounce(services, item, why, trouble):
        outcomes.tell_gm(services, item, failure)
    if item.state == "waiting":
        outcomes.start_clock(services, item)


def _returned(services: Services, bounce: Bounce) -> Item | None:
    """The letter that bounced, found by a Message-ID or token that no outsider could know."""
    named = (
        outbox.find(services.db, [each]) for each in {*tokens.message_ids_in(bounce.whole)[:99]}
    )
    if newest := max(filter(None, named), default=None):  # it may refer to older ones
        return newest
    for subject in bounce.subjects:
        for secret in tokens.secrets_in(subject)[:5]:
            letters = outbox.bearing(services.db, secret.lower())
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


def _after_bounce(services: Services, item: Item, why: Blame, trouble: str) -> Failure | None:
    db, now, live = services.db, services.clock(), LiveMatch.load(services, item.match)
    sent = min(item.next_try, now) if item.state == "sent" else now
    since = min(item.troubled_since or sent, now)
    # A bounce may be forged, so past the four days it needs others' trouble to bear it out.
    overdue = now - since >= outcomes.LONGEST_TROUBLE and item.bounces
    if why == "recipient" or (
        overdue and outcomes.others_arrive(services, item, since) is not False
    ):
        return outcomes.give_up(services, item, trouble, "recipient")
    if (
        not item.raw
        or _is_unseated(live, item)
        or (why == "size" and not outcomes.make_smaller(services, item))
    ):
        return outcomes.give_up(services, item, trouble, why)
    flood = caps.count(db, f"resend {item.recipient}", now) > _RESENDS_A_DAY
    rest = DAY if flood else backoff.after_bounce(item.bounces)
    retries.put_off(db, item, trouble, since, now + rest, bounced=True)
    if live and item.clock:
        clocks.letter_returned(live, item.clock, sent)
        live.save()
    return Failure(why, for_good=False) if why == "judge" else None


def _is_unseated(live: LiveMatch | None, item: Item) -> bool:
    """Whether it was for a seat that its recipient has since lost."""
    if not live or not item.token:
        return False
    token = tokens.look_up(live.services.db, item.token)
    return not token or not (token.guest or outcomes.is_seated(live, item))
