"""How long the judge rests before it tries again. Each rest is twice the last, up to a limit."""

from turnpost.errors import TurnpostError
from turnpost.host.schedule import HOUR
from turnpost.post.server_errors import LoginRefused


def after_outage(error: TurnpostError, failures: int, longest: float) -> float:
    """A provider may lock an account whose logins keep failing, so those are tried seldom."""
    if isinstance(error.__cause__, LoginRefused):
        return _doubled(30, failures, HOUR)
    return _doubled(0.5, failures, longest)


def after_refusal(tries: int) -> float:
    return _doubled(1, tries, HOUR)


def after_bounce(bounces: int) -> float:
    return _doubled(30, bounces, 4 * HOUR)


def _doubled(first: float, times: int, longest: float) -> float:
    return min(first * 2.0 ** min(times, 20), longest)
