"""Which new letter is handled next: the oldest that is not waiting for a signature's look-up.

DKIM signatures are checked in other threads, so that a slow look-up delays only its own letter.
"""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from turnpost.host.services import Services
from turnpost.host.store import journal, matches
from turnpost.host.store.journal import Entry
from turnpost.post import signatures
from turnpost.post.letter import Letter

_THREADS = 32  # they mostly wait


class _Checking(NamedTuple):
    entry: Entry
    sender: str
    games: set[str]
    signed: Future[bool]


class LetterQueue:
    """For use from one thread. `wake` is called from another whenever a check has ended."""

    def __init__(self, services: Services, wake: Callable[[], object]) -> None:
        self._db, self._address, self._wake = services.db, services.config.address, wake
        self._pool = ThreadPoolExecutor(_THREADS, thread_name_prefix="dkim")
        self._checking: dict[int, _Checking] = {}

    def close(self) -> None:
        """Drop the checks that have not begun. Those that have end within seconds."""
        self._pool.shutdown(wait=False, cancel_futures=True)

    @property
    def awaited_games(self) -> set[str]:
        """Their turns must not close, since a letter that was in time is still unread."""
        return {name for each in self._checking.values() for name in each.games}

    def has_more(self) -> bool:
        return journal.count(self._db, "new") > len(self._checking)

    def take(self, read_head: Callable[[bytes], Letter]) -> Entry | None:
        """One sender's signed letters keep their order, whichever look-up ends first."""
        behind = set()
        for entry, sender, _, signed in self._checking.values():
            if signed.done() and sender not in behind:
                del self._checking[entry.id]
                return entry._replace(signed=signed.result())
            behind.add(sender)
        while new := journal.first_new(self._db, but=self._checking):
            head = read_head(new.raw)
            sender = head.sender
            games = {name for name, _ in matches.seats_of(self._db, sender)}
            if head.authenticated or not games or not signatures.worth_checking(new.raw, sender):
                return new
            signed = self._pool.submit(signatures.verifies, new.raw, sender, self._address)
            self._checking[new.id] = _Checking(new, sender, games, signed)
            signed.add_done_callback(lambda _: self._wake())
        return None
