"""Text as people really save and type it, made plain, and a little English to answer in."""

import codecs
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from turnpost.errors import TurnpostError

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WESTERN = {"ascii", "iso8859-1", "iso8859-15", "cp1252"}
_NOT_CHARSETS = {"idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined"}
_ALIASES = {"iso-8859-8-i": "iso-8859-8", "windows-874": "cp874", "gb2312": "gb18030"}
_STRAY_BYTES = {0xDC00 + b: bytes([b]).decode("cp1252", "ignore") for b in range(128, 256)}

# UTF-8 that some program took for Windows-1252 and saved again, as "NazgÃ»l".
_GARBLED = re.compile("Â\xa0|Ã[\xa1-\xbf]|â€[\u02dc™œ\x9d“”¦¢]|ï»¿")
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
    text = _LINE_ENDS.sub("\n", _GARBLED.sub(_ungarbled, text).replace("\r\r\n", "\n"))
    text = _INVISIBLE.sub("", _SPACES.sub(" ", text))
    return unicodedata.normalize("NFC", _HEAP.sub(_without_accents, text))


def decode_verbatim(data: bytes, charset: str | None = None) -> str:
    """Like `decode`, without the cleaning. It never fails."""
    if wide := _wide_encoding(data):
        return data.decode(wide, "replace")
    if data.startswith(codecs.BOM_UTF8):
        data, charset = data.removeprefix(codecs.BOM_UTF8), None
    for encoding in _candidates(data, charset):
        try:
            return data.decode(encoding)
        except (ValueError, LookupError):
            continue
    # Whatever is not UTF-8 is Windows-1252, so a file pasted together from both reads rightly.
    return data.decode("utf-8", "surrogateescape").translate(_STRAY_BYTES)


def _ungarbled(found: re.Match[str]) -> str:
    return b"".join(c.encode("latin-1" if c <= "\xff" else "cp1252") for c in found[0]).decode()


def _without_accents(found: re.Match[str]) -> str:
    return "".join(char for char in found[0] if unicodedata.category(char)[0] != "M")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:4096]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) * 5 > len(sample) and min(even, odd) * 4 < max(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _candidates(data: bytes, charset: str | None) -> list[str]:
    label = (charset or "").strip().lower()
    try:
        name = codecs.lookup(_ALIASES.get(label, label)).name
    except (LookupError, ValueError):
        return []
    if name in _NOT_CHARSETS or name in _WESTERN:
        return []
    if name.startswith(("utf-16", "utf-32")) and 0 not in data:
        return []
    # Eight-bit text is almost never valid UTF-8 by chance, so then the label is what is wrong.
    return [name] if data.isascii() else ["utf-8", name]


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
