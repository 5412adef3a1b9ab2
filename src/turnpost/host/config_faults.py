"""Puts the faults that tomllib and msgspec find in a config into a host's words.

They name the key, and never its value, which may be a password.
"""

import difflib
import re
from typing import Any, get_args

from msgspec import Struct, structs

from turnpost.text import listed

BACKSLASHES = "Put text with backslashes in single quotation marks."
_KINDS = {
    "str": "text in quotation marks",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list in [brackets]",
    "object": "a [table]",
}


def explain_toml(message: str, text: str) -> str:
    lines = text.rstrip().split("\n")
    at = re.search(r"at line (\d+)|at end", message)
    line = lines[min(int(at[1] or len(lines)), len(lines)) - 1] if at else ""
    key = re.match(r"\s*([\w.]+)\s*[=:]", line)
    if message.startswith(("Cannot overwrite", "Cannot declare")):
        hint = "It is given twice, or the [table] line above it is missing."
    elif "\\" in line:
        hint = BACKSLASHES
    else:
        hint = 'A setting looks like key = "value", with straight quotation marks.'
    return f"{key[1] + ': ' if key else ''}{message}. {hint}"


def explain_setting(message: str, config: type[Struct]) -> str:
    problem, _, place = message.partition(" - at `$.")
    place, settings = place.rstrip("`"), _settings(config)
    if found := re.search(r"(unknown|missing required) field `(.*)`", problem):
        key = f"{place}.{found[2]}".lstrip(".")
        if found[1] == "unknown":
            return _unknown(key, list(settings))
        return (
            f"The table [{key}] is missing." if _is_table(settings[key]) else f"{key} is missing."
        )
    if problem.startswith("Invalid enum"):
        choices = (f'"{choice}"' for choice in get_args(settings[place]))
        return f"{place} must be {listed(choices, 'or')}."
    if problem.endswith("of length >= 1"):
        return f"{place} is empty."
    if found := re.fullmatch(r"Expected `\w+` ([<>]=?) (.*)", problem):
        bound = {">=": "at least", "<=": "at most", ">": "more than"}[found[1]]
        return f"{place} must be {bound} {float(found[2]):g}."
    if found := re.match(r"Expected `(\w+).*got `(\w+)", problem):
        return f"{place} must be {_KINDS[found[1]]}, not {_KINDS.get(found[2], 'a date or time')}."
    return f"{place}: {problem}."


def _unknown(key: str, known: list[str]) -> str:
    table, _, name = key.rpartition(".")
    if name in known:
        return f"{key}: put {name} at the top of the file, above the first [table]."
    if homes := [f"[{each.partition('.')[0]}]" for each in known if each.endswith(f".{name}")]:
        return f"{key}: put {name} under {listed(homes, 'or')}."
    beside = [each.rpartition(".")[2] for each in known if each.rpartition(".")[0] == table]
    close = difflib.get_close_matches(name.lower(), beside, n=1)
    return f"{key} is not a setting." + (f" Did you mean {close[0]}?" if close else "")


def _settings(table: type[Struct], prefix: str = "") -> dict[str, Any]:
    """The type of each key, by names such as imap.port."""
    found = {}
    for field in structs.fields(table):
        found[prefix + field.name] = field.type
        if _is_table(field.type):
            found |= _settings(field.type, f"{field.name}.")
    return found


def _is_table(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Struct)
