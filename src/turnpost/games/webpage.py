"""One HTML file that needs nothing else, and may ask for nothing."""

import gzip
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

import jinja2
from markupsafe import Markup
from msgspec import json

from turnpost.resources import FONT_FILES

_UNPACK = """\
document.getElementById("unopened").textContent = "Opening…";
const packed = Uint8Array.from(atob(document.getElementById("data").textContent), (letter) => letter.charCodeAt(0));
const data = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
"""  # noqa: E501
_HEAD = """\
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; \
font-src data:; img-src data:; script-src 'sha256-{script_hash}'">
<style>
{style}</style>"""
_FACE = """\
@font-face {{ font-family: "Alegreya Sans"; font-weight: {weight}; font-style: {slant};
  src: url("data:font/ttf;base64,{file}"); }}
"""
_FOOT = '<script id="data" type="text/plain">{data}</script>\n<script type="module">{code}</script>'


def write(folder: Path, scripts: Sequence[str], data: object, **context: object) -> str:
    """The folder's page.html, which puts `head` and `foot` in their places, with its page.css.

    The scripts are joined into one module, which finds the data as `data`. The element
    `unopened` is for a reader whose program runs no scripts.
    """
    code = _UNPACK + "\n".join((folder / name).read_text("utf-8") for name in scripts)
    style = "".join(map(_font_face, FONT_FILES)) + (folder / "page.css").read_text("utf-8")
    head = _HEAD.format(script_hash=_base64(sha256(code.encode()).digest()), style=style)
    foot = _FOOT.format(data=_base64(gzip.compress(json.encode(data), mtime=0)), code=code)
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    page = environment.from_string((folder / "page.html").read_text("utf-8"))
    return page.render(context, head=Markup(head), foot=Markup(foot))


def _font_face(file: Path) -> str:
    return _FACE.format(
        weight="bold" if "Bold" in file.stem else "normal",
        slant="italic" if "Italic" in file.stem else "normal",
        file=_base64(file.read_bytes()),
    )


def _base64(data: bytes) -> str:
    return b64encode(data).decode()
