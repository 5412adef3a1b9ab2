"""Undoes what programs do to plain text on its way, so that it reads as it was typed."""
# ruff: noqa: RUF001

import re
import unicodedata
from itertools import pairwise

from turnpost.post import limits
from turnpost.post.reading.rows import Row, key_of

_SIGNED = re.compile(r"\s*-----BEGIN PGP SIGNED MESSAGE-----\n((Hash|Charset): .*\n)*")
_PGP_END = re.compile(r"^-----BEGIN PGP SIGNATURE-----\n[^-]*-----END PGP SIGNATURE-----$", re.M)
_PROOFPOINT = re.compile(
    r"(?s)(.{0,600})ZjQcmQRYFpfptBannerStart(.{0,2000}?)ZjQcmQRYFpfptBannerEnd"
)
_TAG = re.compile(
    r"\s*(?:[\[(*{<]+ ?(?:ext|caution|warning|spam|suspicious)[\w !:-]{0,30}[\])*}>]+:?"
    r"|ext(?:ern\w*)?(?: e-?mail| sender)?:(?=[^.\n]*$)"
    r"|(?:caution|warning|extern).{20,300}[.!](?= [^.\n]*(?:: | - )[^.\n]*$)) *+(?=\S)",
    re.IGNORECASE | re.MULTILINE,
)
_SCHEMES = r"(?:tel:|callto:|mailto:|x-apple-data-detectors:|https://(?:www|maps)\.google\.com/)"
_TARGET = re.compile(
    rf"\[([^\[\]]{{1,200}})\]\({_SCHEMES}[^()\s]*\)|(?<=\S) ?< ?{_SCHEMES}[^<>\s]* ?>"
    rf"|(?<=\S) ?[(\[] ?{_SCHEMES}[^()\[\]\s]* ?[)\]]|(?<=\d) (?:tel|callto):\S+|(?<=\w) mailto:\S+"
)
_LINK_TO_ITSELF = re.compile(r"(?<!\S)(\S{3,200}?) ?<(?:https?://)?\1/?>", re.IGNORECASE)
_FOOTNOTE = re.compile(rf"^(?:Links:\n-+\n)?[> ]*(\[\d+\]) {_SCHEMES}\S*$", re.MULTILINE)
_FENCE = re.compile(r"\s*(```|~~~)[\w`~]*\s*")
_CODE = re.compile(r"(?<![\w`])`++([^`]+)`++(?!\w)|(?<=[^\W_]) ?_{20,}+$")  # or a rule run on
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[\s|:+-]+")
_FULL_WIDTH = re.compile("[\uff01-\uff5e]+")
_CJK_WORDS = re.compile("[\u3041-\u30fa\u3400-\u9fff\uac00-\ud7af]")
_CJK_MARKS = str.maketrans("、。ー−", ",.--")


def unflow(text: str, delete_space: bool) -> str:
    """Join the lines that a client broke by format=flowed (RFC 3676)."""
    paragraphs: list[list[str]] = []
    open_depth = None  # the quote depth of a paragraph whose last line ended in a soft break
    for line in re.split(r"\r\n?|\n", text):
        depth = len(line) - len(line.lstrip(">"))
        words = line[depth:].removeprefix(" ")
        if depth != open_depth or words == "-- ":
            paragraphs.append([">" * depth + " " * bool(depth)])
        soft = words.endswith(" ") and words != "-- " and not words.isspace()
        paragraphs[-1].append(words[:-1] if soft and delete_space else words)
        open_depth = depth if soft else None
    return "\n".join("".join(paragraph) for paragraph in paragraphs)


def without_additions(text: str) -> tuple[str, str]:
    """What a gateway put in front, and the rest without PGP's armour or the targets of links."""
    if text.lstrip().startswith("-----BEGIN PGP MESSAGE-----"):
        raise limits.Unreadable(limits.ENCRYPTED)
    if signed := _SIGNED.match(text):  # RFC 4880. The signature is not checked.
        text = re.sub(r"(?m)^- ", "", _PGP_END.sub("", text[signed.end() :], 1))
    banner = ""
    # Proofpoint puts a copy of a letter's first words above its banner.
    found = _PROOFPOINT.match(text)
    if found and key_of(text[found.end() :][:2000]).startswith(key_of(found[1])):
        banner, text = found[2], text[found.end() :]
    elif tag := _TAG.match(text):
        banner, text = tag[0], text[tag.end() :]
    notes, text = _FOOTNOTE.findall(text), _FOOTNOTE.sub("", text)
    for note in notes[:50]:
        text = text.replace(f" {note}", "")
    return banner, _LINK_TO_ITSELF.sub(r"\1", _TARGET.sub(r"\1", text))


def undo_markup(rows: list[Row]) -> None:
    """Markdown, and the full-width marks of an East Asian keyboard. Not for press."""
    in_table = False
    for row, below in pairwise([*rows, Row("")]):
        text = row.text.strip()
        heading = "|" in text and _TABLE_RULE.fullmatch(below.text)
        in_table = "|" in text and bool(heading or in_table or text[0] == text[-1] == "|")
        row.gone |= bool(_FENCE.fullmatch(text) or _TABLE_RULE.fullmatch(text))
        if (heading and not re.search(r"\d|: | - ", text)) or re.search(r"~~\w.*\w~~", text):
            row.doubt = "quote"
        if in_table:
            row.text = re.sub(r"^(\d\d?) ", r"\1. ", " ".join(text.replace("|", " ").split()))
        row.text = _CODE.sub(r"\1", row.text)
        if not (text.isascii() or _CJK_WORDS.search(text)):
            narrow = _FULL_WIDTH.sub(lambda wide: unicodedata.normalize("NFKC", wide[0]), row.text)
            row.text = narrow.translate(_CJK_MARKS)
