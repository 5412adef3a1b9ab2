"""Why an order cannot be taken."""

from turnpost.errors import TurnpostError

UNCONDITIONAL = "Trades and loans may not be conditional. Give it outright, or not at all."


class Refusal(TurnpostError):
    """The order is understood, and cannot be given. Its message goes on the receipt."""


class Nonsense(Refusal):
    """The words make no order as they were parsed. Read in another way, they may."""


class Doubt(Nonsense):
    """The words may well mean this, but that is a guess."""


class Unread(Nonsense):
    """The words have no parse at all."""
