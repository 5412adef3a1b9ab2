"""Checks DKIM signatures in other threads, so that a slow look-up delays only its own letter."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from turnpost.post import signatures

THREADS = 32  # they mostly wait
REMEMBERED = 5_000  # an older letter is checked again if it is asked about


class SignatureChecks:
    """For use from one thread. `wake` is called from another whenever a verdict is ready."""

    def __init__(self, judge_address: str, wake: Callable[[], object]) -> None:
        self._judge_address, self._wake = judge_address, wake
        self._pool = ThreadPoolExecutor(THREADS, thread_name_prefix="dkim")
        self._checks: dict[tuple[int, int], Future[bool]] = {}

    def verdict(self, key: int, raw: bytes, sender: str) -> bool | None:
        """Whether a signature proves the sender of the letter `key`, or None until that is known.

        The first call starts the check. A letter with no usable signature gets False at once.
        """
        letter = key, hash((raw, sender))  # a key that is used again must not inherit a verdict
        if not (check := self._checks.get(letter)):
            if not signatures.worth_checking(raw, sender):
                return False
            if len(self._checks) >= REMEMBERED:
                self._checks = {old: each for old, each in self._checks.items() if not each.done()}
            check = self._pool.submit(signatures.verifies, raw, sender, self._judge_address)
            self._checks[letter] = check
            check.add_done_callback(lambda _: self._wake())
        return check.result() if check.done() else None

    def close(self) -> None:
        """Drop the checks that have not begun. Those that have end within seconds."""
        self._pool.shutdown(wait=False, cancel_futures=True)
