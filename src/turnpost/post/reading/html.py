"""HTML as plain text, with its quotes marked by ">" as a plain-text client would mark them."""

import re
from itertools import islice

from inscriptis.css_profiles import CSS_PROFILES  # type: ignore[import-untyped]
from inscriptis.html_engine import Inscriptis  # type: ignore[import-untyped]
from inscriptis.model.config import ParserConfig  # type: ignore[import-untyped]
from lxml import etree  # type: ignore[import-untyped]

from turnpost.post import limits
from turnpost.post.reading.editors import BREAK, INDENT, Element, mend, storable, style_of
from turnpost.text import clean

# Private characters carry the edges of a quote through the conversion, each on its own line.
OPEN, CLOSE = "\uf8f0", "\uf8f1"
_QUOTE = re.compile(r"yahoo_quoted|zmail_extra\b|tutanota_quote|\bquote$")
# Not AppleMailSignature: an iPhone puts what is typed inside it.
_SIGNATURE = re.compile(
    r"(^|\s)((gmail_|moz-|-x-evo-|ms-outlook-mobile-|edo-|tmail-)?signature"
    r"|protonmail_signature_block|messagesignaturesection)(\s|$)"
)
_HIDDEN = re.compile(
    r"display:none|visibility:hidden|mso-hide:all|(opacity|max-height):0(px)?(;|$)"
)
_UNSEEN = {"head", "style", "script", "title", "template", "xml", "svg"}
_BLOCKS = {
    *("p", "div", "blockquote", "li", "ul", "ol", "dl", "dt", "dd", "table", "tr", "caption"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "hr", "center", "address", "section", "article"),
    *("header", "footer", "main", "aside", "figure", "details", "summary", "form", "fieldset"),
}


def to_text(source: str) -> tuple[str, list[str]]:
    """The text, and the words that the writer struck out. Raises Unreadable."""
    # The parser would drop whatever follows an early </html>, where footers and orders can be.
    source = re.sub(rf"(?i)</(html|body)\s*>|[{OPEN}{CLOSE}{INDENT}{BREAK}\x00]", "", source)
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(source.encode(errors="replace"), parser)
    if root is None:
        return "", []
    mend(root, from_word="mso" in source.lower())
    struck: list[str] = []
    page = etree.Element("div")
    _copy(root, page, struck, depth=0)
    etree.strip_tags(page, "span")  # the conversion takes time for each element
    text = Inscriptis(page, ParserConfig(css=CSS_PROFILES["strict"])).get_text()
    limits.check(len(text), limits.MAX_TEXT, "characters of text")
    return _mark_quotes(clean(text).replace(INDENT, "  ").replace(BREAK, "\n")), struck


def _copy(source: Element, parent: Element, struck: list[str], depth: int) -> None:
    """Rebuild the page from a few plain tags, so that no styling can make the text huge."""
    limits.check(depth, limits.MAX_HTML_DEPTH, "HTML tags inside one another")
    tag, style = source.tag, style_of(source)
    if tag in _UNSEEN or _HIDDEN.search(style) or source.get("hidden") is not None:
        return
    if tag in ("s", "strike", "del") or "line-through" in style:
        struck.extend(filter(None, [" ".join(clean("".join(source.itertext())).split())]))
        return
    labels = " ".join(source.get(key, "") for key in ("name", "id", "class")).lower().strip()
    quoted = _is_quote(source, style, labels)
    if quoted:
        _add(parent, "div", OPEN)
    signed = _SIGNATURE.search(labels) and _opening(source).strip()
    if signed:
        _add(parent, "div", "--")
    copy = _add(parent, _plain_tag(tag, style), _lead(source) + (source.text or ""))
    if tag in _BLOCKS and _is_spacer(source):
        _add(copy, "br", "")
    if "white-space:pre" in style:
        copy.tag = "code" if copy.tag == "span" else copy.tag
        copy.set("style", "white-space:pre")
    for number, child in enumerate(source, 1):
        if tag == "ol" and child.tag == "li":
            child.set("value", str(number))
        _copy(child, copy, struck, depth + 1)
        if child.tail:
            _add(copy, "span", child.tail)
    if quoted:
        _add(parent, "div", CLOSE)
    if signed:
        _add(parent, "div", ">")  # an empty quote ends it, so what is typed below still counts


def _is_quote(element: Element, style: str, labels: str) -> bool:
    if element.tag != "blockquote":
        return bool(_QUOTE.search(labels)) or ("border-left" in style and _is_introduced(element))
    # The "indent" button of Gmail and Apple Mail makes a blockquote with no border.
    indent = "border:none" in style and "border-left" not in style
    return not indent or element.get("type") == "cite" or "quote" in labels


def _is_introduced(element: Element) -> bool:
    above = element.getprevious()
    return above is not None and bool(re.search(r"\d.*:$", _opening(above).strip()[-400:]))


def _is_spacer(block: Element) -> bool:
    """Word writes a blank line as a paragraph that holds one no-break space."""
    return len(block) <= 1 and _opening(block) == "\xa0"


def _opening(element: Element) -> str:
    """The text of its first few descendants. Taking all, at every depth, would be quadratic."""
    inner = islice(element.iterdescendants(), 50)
    return (element.text or "") + "".join((each.text or "") + (each.tail or "") for each in inner)


def _plain_tag(tag: str, style: str) -> str:
    if tag in ("br", "pre"):
        return tag
    return "div" if tag in _BLOCKS or "display:block" in style else "span"


def _lead(element: Element) -> str:
    """What a reader sees in front of an element's own text."""
    if element.tag == "li" and _starts_with_words(element):
        mark = f"{element.get('value')}. " if element.getparent().tag == "ol" else "- "
        # An item under an item may be its condition, which only the indent shows.
        return INDENT * len(list(islice(element.iterancestors("ul", "ol"), 1, 4))) + mark
    if element.tag == "tr" and {cell.tag for cell in element} == {"th"}:
        return "> "  # a table's heading is doubtful
    if element.tag == "img" and element.get("src", "").startswith("cid:"):
        return f"[{element.get('src')}]"
    return {"td": " ", "th": " ", "hr": "_" * 32}.get(element.tag, "")


def _starts_with_words(item: Element) -> bool:
    """A mark in front of a paragraph would stand on a line of its own."""
    if (item.text or "").strip():
        return True
    return len(item) > 0 and item[0].tag not in _BLOCKS | {"br"}


def _add(parent: Element, tag: str, text: str) -> Element:
    element = etree.SubElement(parent, tag)
    element.text = storable(text) or None
    return element


def _mark_quotes(text: str) -> str:
    limits.check(text.count("\n"), limits.MAX_LINES, "lines")
    lines, depth = [], 0
    for line in text.split("\n"):
        if line.strip() in (OPEN, CLOSE):
            depth += 1 if OPEN in line else -1
        else:
            lines.append("> " * depth + line)
    return "\n".join(lines)
