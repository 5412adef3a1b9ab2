"""Text as people really save and type it, made plain, and a little English to answer in."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from turnpost.errors import TurnpostError

# Marks of UTF-8 that was taken for Windows-1252, as in "NazgÃ»l", or of that taken for Latin-1.
_SUSPECT = re.compile("[\xc2-\xf0][^\x00-\x7f]|[\x80-\x9f]")
# Composing a heap of accents on one letter takes quadratic time, and no language has one.
_HEAP = re.compile(r"[^\x00-\x7f\w]{31,}")
_LINE_ENDS = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")
_SPACES = re.compile("[\xa0\u1680\u2000-\u200a\u202f\u205f\u2800\u3000]")
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m|"  # a terminal's colours, pasted with its text
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u180e\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ud800-\udfff\ufe00-\ufe0f\ufeff\uffa0\ufff9-\ufffc\ufffe\uffff"
    "\U000e0000-\U000e01ef]"
)


def read_file(path: Path) -> str:
    """A text file's clean contents, however it was saved."""
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise TurnpostError(f"Cannot read {path}: {error.strerror}.") from error


def decode(data: bytes, charset: str | None = None) -> str:
    """Clean text from bytes in UTF-8, UTF-16 or Windows-1252. `charset` is only a hint."""
    return clean(decode_verbatim(data, charset))


def clean(text: str) -> str:
    """Lines end in LF, odd spaces are spaces, accents are composed, and invisible marks are gone.

    Tabs, quotation marks, dashes and spaces at the ends of lines stay as they were typed.
    """
    if _SUSPECT.search(text):
        from ftfy import fix_encoding  # slow to import

        text = fix_encoding(text)
    text = _LINE_ENDS.sub("\n", text.replace("\r\r\n", "\n"))
    text = _INVISIBLE.sub("", _SPACES.sub(" ", text))
    return unicodedata.normalize("NFC", _HEAP.sub(_without_accents, text))


def decode_verbatim(data: bytes, charset: str | None = None) -> str:
    """Like `decode`, without the cleaning. It never fails."""
    if charset in (None, "", "utf-8", "us-ascii"):
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")  # nearly all text, so the slow import is spared
    from bs4.dammit import UnicodeDammit

    # Eight-bit text is almost never valid UTF-8 by chance, so then the label is what is wrong.
    likely = [*["utf-8"] * (not data.isascii()), charset or "utf-8", "windows-1252", "latin-1"]
    return UnicodeDammit(data, user_encodings=likely).unicode_markup or ""


def _without_accents(found: re.Match[str]) -> str:
    return "".join(char for char in found[0] if unicodedata.category(char)[0] != "M")


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def fold(name: str) -> str:
    """A name as it is looked up: `St. Petersburg` is `st petersburg`, and `León` is `leon`."""
    return " ".join(re.findall(r"[^\W_]+", re.sub("['\u2019]", "", unaccented(name).casefold())))


def listed(names: Iterable[object], last: str = "and") -> str:
    """As English lists them: "a, b and c"."""
    *others, final = [str(name) for name in names] or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def capital(words: str) -> str:
    """To open a sentence. Unlike `str.capitalize`, it leaves the other letters alone."""
    return words[:1].upper() + words[1:]


def abridged(text: str, words: int, instead: str) -> str:
    """As many lines as have so many words, and then `instead` for the rest.

    A line that is deeply indented, or that underlines, is not parted from the one above it.
    """
    if len(text.split()) <= words:
        return text
    kept = ""
    for item in re.split(r"(?m)^(?! {4}|-+$)", text):
        words -= len(item.split())
        if words < 0:
            break
        kept += item
    return f"{kept}{instead}\n"
