"""Letters from Jinja2 templates. The host's own folder is tried before the shipped ones."""

import logging
import re
import textwrap
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import jinja2
from jinja2.runtime import Context as Variables
from markupsafe import Markup

from turnpost.errors import TurnpostError
from turnpost.games import wording
from turnpost.games.contract import GM
from turnpost.host import typeset
from turnpost.host.schedule import span
from turnpost.resources import TEMPLATES
from turnpost.text import read_file

WIDTH = 72
_HANG = re.compile(r" *(?:[>|] |(?:[-*]|\d+\.|[A-Z]{1,2}\d?\.) +)?")
log = logging.getLogger(__name__)

Context = Mapping[str, object]


class Page(NamedTuple):
    subject: str
    text: str  # a paragraph to a line, until `fit` wraps it
    html: Markup | None


class Templates:
    def __init__(self, own: str | None) -> None:
        self._own = Path(own) if own else None
        if self._own:
            _check(self._own)

    def letter(self, name: str, context: Context) -> Page:
        """Each is typeset, unless its template says otherwise. Press stays as it was typed."""
        whole = name != "press" and not name.startswith("parts/")
        return _page(self._own, TEMPLATES, name, {"typeset": whole, **context})

    def game_part(self, game: str, shipped: Path, name: str, context: Context) -> Page:
        """The host overrides these in a folder named for the game."""
        return _page(self._own and self._own / game, shipped, name, context)


def as_html(text: str) -> str:
    """Part of a letter, typeset with no page round it and no pictures."""
    part = _environment(TEMPLATES).get_template("parts/typeset.html")
    return part.render(blocks=typeset.blocks(text), inline=())


def _page(own: Path | None, shipped: Path, name: str, context: Context) -> Page:
    if own:
        try:
            return _render(_environment(own, shipped), name, context)
        except Exception as error:  # a slip in the host's wording must not stop a game
            log.error("Your template %s failed (%s), so ours is used.", name, type(error).__name__)
    return _render(_environment(shipped), name, context)


def _render(environment: jinja2.Environment, name: str, context: Context) -> Page:
    module = environment.get_template(f"{name}.txt").make_module(dict(context))
    subject = str(getattr(module, "subject", "From the judge"))
    text = str(module).strip("\n") + "\n"
    try:
        html = environment.get_template(f"{name}.html")
    except jinja2.TemplateNotFound:
        if not getattr(module, "typeset", context.get("typeset")):
            return Page(subject, text, None)
        html = environment.get_template("letter.html")
        context = {"inline": (), **context, "blocks": typeset.blocks(text)}
    return Page(subject, text, Markup(html.render(context)))


@cache
def _environment(*folders: Path) -> jinja2.Environment:
    environment = wording.environment(*folders)
    environment.filters.update(span=span, side=_side_filter)
    environment.globals.update(pictures=typeset.PICTURES, reworded=len(folders) > 1)
    return environment


def _check(folder: Path) -> None:
    for path in sorted([*folder.rglob("*.txt"), *folder.rglob("*.html")]):
        try:
            _environment(folder).compile(read_file(path))
        except jinja2.TemplateSyntaxError as error:
            raise TurnpostError(f"{path}, line {error.lineno}: {error.message}") from None


def fit(text: str) -> str:
    """Wrap long lines under their own indent, and close up runs of blank lines."""
    lines = []
    for line in map(str.rstrip, text.replace(typeset.PICTURES, "").expandtabs(4).split("\n")):
        if len(line) <= WIDTH:
            lines.append(line)
            continue
        hang = next(_HANG.finditer(line))[0][: WIDTH // 2]
        indent = hang if hang.endswith(("> ", "| ")) else " " * len(hang)
        lines += textwrap.wrap(line, WIDTH, subsequent_indent=indent, break_on_hyphens=False)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n") + "\n"


def side(seat: str, names: Mapping[str, str] | None = None) -> str:
    """A seat within a sentence. `names` are the game's own, if it has any."""
    plain = "the gamesmaster" if seat == GM else seat.replace("-", " ").title()
    return (names or {}).get(seat, plain)


@jinja2.pass_context
def _side_filter(variables: Variables, seat: str) -> str:
    return side(seat, variables.get("seat_names"))
