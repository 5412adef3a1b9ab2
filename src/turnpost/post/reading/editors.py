"""Mends HTML in which an editor's markup says something other than what its writer saw."""

import re
from typing import Any

Element = Any  # lxml has no types

INDENT, BREAK = "\uf8f2\uf8f3"  # private characters: the conversion to text would drop spaces
# Word turns "-->" and ":)" into letters of the Wingdings font, or into private-use characters.
_WINGDINGS = {"à": "->", "è": "->", "ß": "<-", "ç": "<-", "J": "🙂", "K": "😐", "L": "🙁"}
_SYMBOLS = {shift + ord(key): sign for key, sign in _WINGDINGS.items() for shift in (0, 0xF000)}
_NUMBER = re.compile(r"\(?(\d+|[a-z]+)[.)]", re.IGNORECASE)
_INDENTED = re.compile(r"text-indent:-|margin-left:[1-9]")
_LINE_BREAK = re.compile(r"(?<=\S) *+\n(\n*+(?=\S)|\s*+(?=[A-Z][^\n:]{0,40}: ))")
_WORDS_ABOVE = "preceding::text()[ancestor::body][normalize-space(translate(., '\xa0', ' '))][1]"


def mend(root: Element, from_word: bool) -> None:
    for element in list(root.iter()):
        element.text, element.tail = storable(element.text), storable(element.tail)
        if not from_word:
            element.text = _with_breaks(element.text, element)
            element.tail = _with_breaks(element.tail, element.getparent())
    for element in list(root.iter()):
        style = style_of(element)
        if "mso-list:ignore" in style:
            _list_mark(element)
        elif level := re.search(r"mso-list:l\d+level(\d)", style):
            element.text = INDENT * (int(level[1]) - 1) + (element.text or "").lstrip()
        elif "font-family:wingdings" in style or element.get("face", "").lower() == "wingdings":
            element.text = (element.text or "").translate(_SYMBOLS)
        elif element.tag == "tr" and element.find(".//tr") is None:
            _row_as_one_line(element)
        elif _INDENTED.search(style) or re.match(r"  +\S", element.text or ""):
            _indent(element)
    _outlook_mobile_signature(root)
    _word_signature(root)


def storable(text: str | None) -> str | None:
    """lxml parses control characters, but will not take them back."""
    return text and re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", "", text)


def style_of(element: Element) -> str:
    return "".join(element.get("style", "").lower().split()).replace('"', "").replace("'", "")


def _indent(block: Element) -> None:
    """The judge indents its examples, which helps to tell them from the same words typed."""
    if block.tag in ("p", "div") and block.find("div") is None and block.find("p") is None:
        block.text = INDENT + (block.text or "").lstrip(" \n")


def _with_breaks(text: str | None, holder: Element) -> str | None:
    """Programs put plain text in an HTML part. Editors that wrap their source also write <br>."""
    if not text or "\n" not in text.strip():
        return text
    lines = [line for line in text.split("\n") if line.strip()]
    indents = {len(line) - len(line.lstrip()) for line in lines}
    if len(indents) == 1 and all(len(line.strip()) < 45 for line in lines):
        return re.sub(r"(?<=\S) *+\n\s*+(?=\S)", BREAK, text)
    return _LINE_BREAK.sub(BREAK, text) if holder is None or holder.find("br") is None else text


def _list_mark(mark: Element) -> None:
    """Word writes a bullet as a letter, such as "o" or "§", in a font that draws it as a dot."""
    number = _NUMBER.fullmatch((mark.text or "").strip())
    mark.text = f"{number[0] if number else '-'} "
    del mark[:]


def _row_as_one_line(row: Element) -> None:
    """Word and spreadsheets make each cell a paragraph, which would part a name from its order."""
    if len(row) > 1 and not any(map(_has_several_lines, row)):
        for block in list(row.iter("p", "div")):
            block.tag = "span"


def _has_several_lines(cell: Element) -> bool:
    """Whether some paragraph in it has anything else beside it."""
    for block in cell.iterdescendants("p", "div"):
        parent = block.getparent()
        if len(parent) > 1 or (parent.text or "").strip() or (block.tail or "").strip():
            return True
    return False


def _outlook_mobile_signature(root: Element) -> None:
    """A tap just above "Get Outlook for iOS" puts the whole letter inside the signature."""
    block = root.find('.//*[@id="ms-outlook-mobile-signature"]')
    if block is not None and not block.xpath(_WORDS_ABOVE):
        ending = " ".join(" ".join(block.itertext()).split())[-40:]
        if re.search("iOS|Android", ending):
            block.set("id", "")


def _word_signature(root: Element) -> None:
    """Word marks it only with a bookmark. With nothing above it, the writer typed inside it."""
    start = root.find('.//a[@name="_MailAutoSig"]')
    if start is not None and start.xpath(_WORDS_ABOVE):
        for paragraph in root.iter("p"):
            if any(each is start or "_mailautosig" in style_of(each) for each in paragraph):
                paragraph.set("class", "signature")
