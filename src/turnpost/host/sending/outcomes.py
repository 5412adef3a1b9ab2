"""What becomes of the judge's letters: sent, put off or refused.

A letter is given up only for a reason that is plainly its own or its recipient's, or after four
days in which other people's letters went. Until then it holds its clock.
"""

import logging
from typing import NamedTuple

from turnpost.games.contract import GM
from turnpost.host import backoff
from turnpost.host.play import clocks
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.schedule import DAY, HOUR, MINUTE
from turnpost.host.services import Services
from turnpost.host.store import caps, observers, outbox, retries, tokens
from turnpost.host.store.outbox import Item
from turnpost.host.templates import fit
from turnpost.post.compose import lighten
from turnpost.post.refusal_cause import Blame
from turnpost.post.sender import RecipientBusy, RecipientRefused, SendError, ServerDown, TooLarge

LONGEST_TROUBLE = 4 * DAY
_FEWEST_TRIES = 3  # so that downtime does not use up the four days
_LONGEST_WATCH = 15 * MINUTE  # a provider that will not send says so sooner than this
log = logging.getLogger(__name__)


class Failure(NamedTuple):
    """What the GM is told."""

    why: Blame
    for_good: bool


def record(services: Services, item: Item, error: SendError | None) -> Failure | None:
    """Note the server's answer to one letter."""
    db, now, trouble = services.db, services.clock(), tokens.scrub(str(error))
    if error is None:
        _note_accepted(services, item)
        return None
    if isinstance(error, ServerDown):
        retries.note_trouble(db, item, trouble)
        return None
    log.warning("%s", trouble)
    if isinstance(error, RecipientRefused):
        return give_up(services, item, trouble, "recipient")
    if isinstance(error, TooLarge):
        return None if make_smaller(services, item) else give_up(services, item, trouble, "size")
    since = min(item.troubled_since or now, now)
    overdue = now - since >= LONGEST_TROUBLE and item.tries >= _FEWEST_TRIES
    if overdue and (isinstance(error, RecipientBusy) or others_arrive(services, item, since)):
        return give_up(services, item, trouble, "recipient")
    retries.put_off(db, item, trouble, since, now + backoff.after_refusal(item.tries))
    if now - since < HOUR:
        return None
    return Failure("recipient" if isinstance(error, RecipientBusy) else "judge", for_good=False)


def _note_accepted(services: Services, item: Item) -> None:
    now = services.clock()
    if item.bounces:
        watch = min(backoff.after_bounce(item.bounces - 1), _LONGEST_WATCH)
        retries.watch(services.db, item, now + watch)
        return
    outbox.mark_sent(services.db, item, now)
    if item.tries:
        retries.hurry(services.db, now)  # what kept this one back may have kept others


def is_seated(live: LiveMatch, item: Item) -> bool:
    return bool(item.seat) and item.recipient in live.match.seats[item.seat].addresses


def others_arrive(services: Services, item: Item, since: float) -> bool | None:
    return retries.others_arrive(services.db, item, since, services.clock() - _LONGEST_WATCH)


def give_up(services: Services, item: Item, trouble: str, why: Blame) -> Failure:
    outbox.give_up(services.db, item, trouble)
    observer = observers.find(services.db, item.match, item.recipient)
    if observer and observer.token == item.token and why == "recipient":
        observers.remove(services.db, item.match, item.recipient)
    return Failure(why, for_good=True)


def make_smaller(services: Services, item: Item) -> bool:
    """False if the letter has nothing more to shed."""
    note = fit(services.templates.letter("notices/lightened", {}).text)
    text = item.text if item.text.startswith(note) else f"{note}\n{item.text}"
    if raw := lighten(item.raw, text):
        outbox.rewrite(services.db, item, text, raw)
    return raw is not None


def start_clock(services: Services, item: Item, give_time: bool = True) -> None:
    """If no letter is left that this one's clock is waiting for."""
    last = item.clock and not outbox.holds_up(services.db, item.match, item.clock)
    if last and (live := LiveMatch.load(services, item.match)):
        if give_time:
            clocks.letters_left(live, item.clock)
        live.match.unsent.pop(item.clock, None)
        live.save()


def tell_gm(services: Services, item: Item, failure: Failure) -> None:
    """Once a day, and not of every try while the GM's own letters cannot go."""
    live = LiveMatch.load(services, item.match)
    if not live or item.seat == GM or not is_seated(live, item):
        return
    if not live.match.settings.has_gm and item.kind not in ("report", "invitation"):
        return  # a creator who is no GM must not learn that a seat was prompted or written to
    if not failure.for_good and outbox.any_waiting(services.db, item.match, GM, tries=1):
        return
    name = f"bounce {item.match} {item.recipient} {failure.for_good}"
    if caps.count(services.db, name, live.now) == 1:
        context = {"failed": item.seat, "address": item.recipient, **failure._asdict()}
        live.tell_gm("bounce", context)
