"""The lock that keeps a database to one judge."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from turnpost.errors import TurnpostError


@contextmanager
def sole_judge(path: Path) -> Iterator[None]:
    """Hold the database's lock, which the system frees however the process ends."""
    try:
        import fcntl  # here, so that the commands that take no lock work without it
    except ImportError:
        raise TurnpostError(
            "This command locks the database with flock, which Windows lacks. "
            "Run it under WSL, or on Linux or macOS."
        ) from None
    path.parent.mkdir(parents=True, exist_ok=True)
    real = path.resolve()
    with real.with_name(f"{real.name}-lock").open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise TurnpostError(f"Another turnpost is already running on {path}.") from None
        yield
