"""A variant as the text of `variant.toml`, laid out for a person to read and change."""

import json
from collections.abc import Iterable, Iterator
from textwrap import wrap

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields

from turnpost.games.diplomacy.board_file import Variant


def write(variant: Variant, comments: Iterable[str]) -> str:
    lines = [f"# {line}" for comment in comments for line in wrap(comment, 98)]
    lines += [""] * bool(lines)
    lines += _keys(variant, but=("powers", "spaces"))
    for section, tables in (("powers", variant.powers), ("spaces", variant.spaces)):
        for key, table in tables.items():
            lines += ["", f"[{section}.{key}]", *_keys(table)]
    return "\n".join([*lines, ""])


def _keys(table: Struct, but: tuple[str, ...] = ()) -> Iterator[str]:
    for field in fields(table):
        value = getattr(table, field.name)
        if field.name in but or (field.default is not NODEFAULT and value == field.default):
            continue
        if isinstance(value, dict):
            yield from (f"{field.name}.{key} = {_value(each)}" for key, each in value.items())
        else:
            yield f"{field.name} = {_value(value)}"


def _value(value: object) -> str:
    """JSON's strings, numbers and arrays are TOML's too."""
    return json.dumps(value, ensure_ascii=False)
