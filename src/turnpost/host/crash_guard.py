"""Keeps a letter or a turn that kills the interpreter, or hangs it, from doing so at every start.

The step in hand is named in a file beside the database. A crash in a step proves nothing against
it, as a power cut looks the same. So after a crash that step is first tried in another process, and
it is given up only if that one crashes too.
"""

import faulthandler
import logging
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from turnpost.host.services import Services
from turnpost.host.store import database

T = TypeVar("T")

LONGEST_STEP = 300.0  # seconds
_TRIALS = 2  # one may die by chance, or a moment ahead of the judge as both are killed
_NAME_BYTES = 100
_BEGUN = b"begun"
_STDERR = 2
log = logging.getLogger(__name__)


class FatalStep(Exception):
    """The step cannot be taken without ending the process."""


class Stopped(BaseException):
    """The judge was told to stop during such a trial. That is no fault of the step's."""


class CrashGuard:
    def __init__(self, services: Services) -> None:
        self._services = services
        # It is never synced: if a power cut loses it, the step was not to blame.
        self._file = os.open(f"{services.config.database}-step", os.O_RDWR | os.O_CREAT, 0o600)
        self.suspect = os.read(self._file, _NAME_BYTES).decode(errors="replace").strip()
        self._trial: subprocess.Popen[bytes] | None = None
        self._stopped = False

    def close(self) -> None:
        if self._file >= 0:
            os.close(self._file)
        self._file = -1

    def stop(self) -> None:
        """Safe in a signal handler."""
        self._stopped = True
        if self._trial:
            self._trial.kill()

    def run(self, name: str, step: Callable[[Services], T]) -> T:
        """The step must bear pickling, and nothing may have been written in this transaction."""
        if name == self.suspect:
            log.warning("The judge last stopped at %s, so that is tried apart first.", name)
            self.suspect = ""
            self._note("")
            if all(self._dies(step) for _ in range(_TRIALS)):
                raise FatalStep("it crashes the judge, or never ends")
        self._note(name)
        _end_if_hung(LONGEST_STEP)
        try:
            return step(self._services)
        except SystemExit:
            raise FatalStep("it tries to stop the judge") from None
        finally:
            faulthandler.cancel_dump_traceback_later()
            self._note("")

    def _note(self, name: str) -> None:
        with suppress(OSError):  # a full disk
            os.pwrite(self._file, name.encode().ljust(_NAME_BYTES), 0)

    def _dies(self, step: Callable[[Services], object]) -> bool:
        task = pickle.dumps((self._services.config, self._services.clock(), LONGEST_STEP, step))
        command = [sys.executable, "-P", "-m", __name__]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
            self._trial = child
            if self._stopped:
                child.kill()
            said, _ = child.communicate(task)
        if self._stopped:
            raise Stopped
        blameless = (0, -signal.SIGINT, -signal.SIGTERM)
        return said.startswith(_BEGUN) and child.returncode not in blameless


def _end_if_hung(seconds: float) -> None:
    """This works even inside C code. It logs the lines being run, but none of their values."""
    faulthandler.dump_traceback_later(seconds, exit=True, file=_STDERR)


def _try_step() -> None:
    """Take the judge's step in a transaction that is never committed."""
    config, now, longest, step = pickle.load(sys.stdin.buffer)
    services = Services(config, database.open_store(Path(config.database)), lambda: now)
    services.db.execute("begin")
    logging.disable()
    faulthandler.enable()
    _end_if_hung(longest)
    os.write(sys.stdout.fileno(), _BEGUN)
    with suppress(Exception, SystemExit):  # the judge can deal with these itself
        step(services)


if __name__ == "__main__":
    _try_step()
