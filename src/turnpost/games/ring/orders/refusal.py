"""The Ring's kinds of `Refusal`, which say whether another reading is worth trying."""

from turnpost.games.refusal import Refusal

UNCONDITIONAL = "Trades and loans may not be conditional. Give it outright, or not at all."


class Nonsense(Refusal):
    """The words make no order as they were parsed. Read in another way, they may."""


class Doubt(Nonsense):
    """The words may well mean this, but that is a guess."""


class Unread(Nonsense):
    """The words have no parse at all."""
