"""Picks the texts out of a letter's MIME parts."""

import re
from dataclasses import dataclass, field

from turnpost.post import limits
from turnpost.post.mime import Part
from turnpost.post.reading.plain_text import unflow
from turnpost.text import clean, decode_verbatim

_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_NOT_WORTH_LISTING = ("pgp-signature", "pkcs7-signature", "pgp-keys", "vcard")
_TEXT_FILES = (".txt", ".text", ".md", ".orders")
_PAGE = re.compile(rb"\s{0,20}<(!doctype html|html[\s>])", re.IGNORECASE)
_REST = re.compile(r"ATT\d{5}\.html?")  # what Exchange makes of the text below a picture
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")


@dataclass
class Body:
    pieces: list[str] = field(default_factory=list)  # some clients cut the text at each picture
    files: list[str] = field(default_factory=list)  # attached texts
    unread: list[tuple[str | None, str]] = field(default_factory=list)  # Content-IDs and notes
    characters: int = 0
    tags: int = 0


def body_of(message: Part) -> Body:
    """Raises Unreadable."""
    body = Body()
    _collect(message, body)
    return body


def _collect(part: Part, body: Body) -> None:
    kind, name = part.get_content_type(), part.file_name()
    attached = bool(name) or part.get_content_disposition() == "attachment"
    if kind in _ENCRYPTED:
        raise limits.Unreadable(limits.ENCRYPTED)
    if kind.startswith("multipart/"):
        _collect_children(part, body)
    elif _is_html(part) and (not attached or not part.depth or _REST.fullmatch(name)):
        body.pieces.append(_from_html(part, body))
    elif _is_text(kind, name) and (text := _from_plain(part, body, attached)) is not None:
        (body.files if attached else body.pieces).append(text)
    elif not kind.endswith(_NOT_WORTH_LISTING):
        cid = part.get("Content-ID", "").strip("<>") or None
        body.unread.append((cid, f"(attachment not read: {name[:100] or kind[:100]})"))


def _collect_children(part: Part, body: Body) -> None:
    children = part.parts()
    if not children:
        raise limits.Unreadable(limits.DAMAGED)
    if part.get_content_subtype() != "alternative":
        for child in children:
            _collect(child, body)
        return
    # HTML comes first: it keeps the writer's own line breaks, where the plain version is wrapped.
    for child in sorted(children, key=_plainness):
        before = len(body.pieces)
        _collect(child, body)
        if any(piece.strip() for piece in body.pieces[before:]):
            return


def _plainness(part: Part) -> int:
    kind = part.get_content_type()
    return 0 if kind == "text/html" or part.parts() else 1 if kind == "text/plain" else 2


def _is_html(part: Part) -> bool:
    """Scripts and web forms send HTML without saying so."""
    kind = part.get_content_type()
    return kind == "text/html" or (kind == "text/plain" and bool(_PAGE.match(part.data())))


def _is_text(kind: str, name: str) -> bool:
    if "." in name:
        return name.lower().endswith(_TEXT_FILES) or (
            kind == "text/plain" and not name.lower().endswith((".asc", ".sig", ".json", ".eml"))
        )
    return kind in ("text/plain", "text/markdown")


def _decoded(part: Part, body: Body, charset: str) -> str:
    text = decode_verbatim(part.data(), charset)
    body.characters += len(text)
    limits.check(body.characters, limits.MAX_SOURCE, "characters of HTML and text")
    return text


def _from_plain(part: Part, body: Body, attached: bool) -> str | None:
    text = _decoded(part, body, part.option("charset"))
    limits.check(len(text), limits.MAX_TEXT, "characters of text")
    if attached and len(_BINARY.findall(text[:1000])) > 5:
        return None
    if part.option("format") != "flowed":
        return clean(text)
    # Cleaning comes last, or a no-break space at the end of a line would pass for a soft break.
    return clean(unflow(text, part.option("delsp") == "yes"))


def _from_html(part: Part, body: Body) -> str:
    from turnpost.post.reading.html import to_text  # slow to import

    declared = re.search(rb"charset=[\"']?([\w-]{1,40})", part.data()[:2000])
    source = _decoded(
        part, body, part.option("charset") or (declared[1].decode() if declared else "")
    )
    body.tags += source.count("<")
    limits.check(body.tags, limits.MAX_HTML_TAGS, "HTML tags")
    text, struck = to_text(source)
    if 'src="data:image/' in source:
        body.unread.append((None, "(pasted picture not read)"))
    body.unread.extend((None, f"(struck out: {words})") for words in struck)
    return text
