"""A variant or its map as the text of a TOML file, laid out for a person to read and change."""

import json
from collections.abc import Iterator
from textwrap import wrap

from msgspec import Struct
from msgspec.structs import fields


def write(whole: Struct, *comments: str) -> str:
    lines = [f"# {line}" for comment in comments for line in wrap(comment, 98)]
    lines += [""] * bool(lines)
    return "\n".join([*lines, *_lines(whole), ""]).replace("\x7f", " ")  # TOML allows no bare DEL


def _lines(table: Struct) -> Iterator[str]:
    """Its own keys, but for those that have their defaults, and then the tables within it."""
    within: list[tuple[str, Struct]] = []
    for field in fields(table):
        name, value = field.name, getattr(table, field.name)
        if value == field.default:
            continue
        if isinstance(value, tuple) and value and isinstance(value[0], Struct):
            within += [(f"[[{name}]]", each) for each in value]
        elif not isinstance(value, dict):
            yield _entry(name, value)
        elif any(isinstance(each, Struct) for each in value.values()):
            within += [(f"[{name}.{key}]", value[key]) for key in sorted(value)]
        else:
            yield from (_entry(f"{name}.{key}", each) for key, each in value.items())
    for heading, each in within:
        yield from ("", heading, *_lines(each))


def _entry(key: str, value: object) -> str:
    """JSON's strings, numbers and arrays are TOML's too."""
    return f"{key} = {json.dumps(value, ensure_ascii=False)}"
