"""Jinja2, set up once for letters and for the sentences that a game puts in report.json."""

from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from turnpost.text import abridged, capital, counted, listed, read_file

if TYPE_CHECKING:
    import jinja2


def environment(*folders: Path) -> "jinja2.Environment":
    """Each template is taken from the first of the folders that has it."""
    import jinja2  # slow to import, and `turnpost check` has no use for it

    made = jinja2.Environment(
        loader=jinja2.FunctionLoader(partial(_source, folders)),
        undefined=jinja2.StrictUndefined,
        autoescape=jinja2.select_autoescape(["html"], default_for_string=False),
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    made.filters.update(listed=listed, capital=capital, counted=counted, abridged=abridged)
    made.filters["each"] = lambda items, function: [function(item) for item in items]
    return made


@cache
def macros(path: Path) -> Any:
    """A shipped template, with its macros and the names that it sets as attributes."""
    return environment(path.parent).get_template(path.name).module


def _source(folders: tuple[Path, ...], name: str) -> str | None:
    paths = (folder / name for folder in folders)
    return next((read_file(path) for path in paths if path.is_file()), None)
