"""Checks DKIM signatures in other threads, so that a slow look-up delays only its own letter."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from turnpost.post import signatures

THREADS = 32  # they mostly wait


class Proofs:
    """For use from one thread. `wake` is called from another whenever a verdict is ready."""

    def __init__(self, judge_address: str, wake: Callable[[], object]) -> None:
        self._judge_address, self._wake = judge_address, wake
        self._pool = ThreadPoolExecutor(THREADS, thread_name_prefix="proof")
        self._checks: dict[int, Future[bool]] = {}

    def verdict(self, key: int, raw: bytes, sender: str) -> bool | None:
        """Whether a signature proves the sender of the letter `key`, or None until that is known.

        The first call starts the check. A letter with no usable signature gets False at once.
        """
        if key not in self._checks:
            if not signatures.worth_checking(raw, sender):
                return False
            self._checks[key] = self._pool.submit(
                signatures.verifies, raw, sender, self._judge_address
            )
            self._checks[key].add_done_callback(lambda _: self._wake())
        check = self._checks[key]
        return check.result() if check.done() else None

    def close(self) -> None:
        """Drop the checks that have not begun. Those that have end within seconds."""
        self._pool.shutdown(wait=False, cancel_futures=True)
