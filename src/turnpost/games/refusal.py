"""How a check refuses an order."""

from turnpost.errors import TurnpostError
from turnpost.text import capital


class Refusal(TurnpostError):
    """Why an order cannot be given, as a sentence for its writer."""


class SheetFull(Refusal):
    """The order is clear, and so gets no suggestions, but there is no room for it."""


def need(condition: object, otherwise: str) -> None:
    if not condition:
        raise Refusal(capital(otherwise))
