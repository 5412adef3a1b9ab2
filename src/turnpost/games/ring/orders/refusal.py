"""Why an order cannot be taken."""

from turnpost.errors import TurnpostError

UNCONDITIONAL = "Trades and loans may not be conditional. Give it outright, or not at all."


class Refusal(TurnpostError):
    """Its message goes on the receipt, beside the order."""


class SeveralForces(Refusal):
    """The text may be two orders on one line."""
