"""Which new letter is handled next: the oldest that is not waiting for a signature's look-up."""

from collections.abc import Callable
from typing import NamedTuple

from turnpost.host.receiving.signature_checks import SignatureChecks
from turnpost.host.services import Services
from turnpost.host.store import journal, matches
from turnpost.host.store.journal import Entry
from turnpost.post.letter import Letter


class _Checking(NamedTuple):
    entry: Entry
    head: Letter
    games: set[str]


class LetterQueue:
    def __init__(self, services: Services, wake: Callable[[], object]) -> None:
        self._db = services.db
        self._signatures = SignatureChecks(services.config.address, wake)
        self._checking: dict[int, _Checking] = {}

    def close(self) -> None:
        self._signatures.close()

    @property
    def awaited_games(self) -> set[str]:
        """Their turns must not close, since a letter that was in time is still unread."""
        return {name for each in self._checking.values() for name in each.games}

    def has_more(self) -> bool:
        return journal.count(self._db, "new") > len(self._checking)

    def take(self, read_head: Callable[[bytes], Letter]) -> Entry | None:
        """One sender's signed letters keep their order, whichever look-up ends first."""
        behind = set()
        for entry, head, _ in list(self._checking.values()):
            signed = self._signatures.verdict(entry.id, entry.raw, head.sender)
            if signed is not None and head.sender not in behind:
                return self._checking.pop(entry.id).entry._replace(signed=signed)
            behind.add(head.sender)
        while new := journal.first_new(self._db, but=self._checking):
            head = read_head(new.raw)
            games = {name for name, _ in matches.seats_of(self._db, head.sender)}
            if head.authenticated or not games:
                return new
            signed = self._signatures.verdict(new.id, new.raw, head.sender)
            if signed is False or (signed and head.sender not in behind):
                return new._replace(signed=signed)
            self._checking[new.id] = _Checking(new, head, games)
            behind.add(head.sender)
        return None
