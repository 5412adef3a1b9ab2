"""Wording what a receipt foretells and warns of."""

from turnpost.games import wording
from turnpost.resources import TEMPLATES


def forecast(macro: str, *facts: object) -> str:
    return _worded("forecasts.txt", macro, facts)


def warning(macro: str, *facts: object) -> str:
    return _worded("warnings.txt", macro, facts)


def _worded(template: str, macro: str, facts: tuple[object, ...]) -> str:
    """On one line, however the template is laid out."""
    macros = wording.macros(TEMPLATES / "ring" / template)
    return " ".join(getattr(macros, macro)(*facts).split())
