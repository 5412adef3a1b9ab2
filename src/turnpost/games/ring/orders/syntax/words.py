"""An order as a row of plain words and marks."""

import re
import unicodedata
from typing import NamedTuple

_PIECE = re.compile(
    r"""(?P<word>[fmhs]\d{1,3}\b|\d+|[^\W\d_]+)
      | (?P<ending>(?<=\w)'(?:s|re|ll|ve|d|m|t)\b|(?<=s)'(?=\ \w))
      | (?P<hyphen>(?<=[^\W\d_])-(?=[^\W_])|(?<=\d)-(?=[^\W\d_]))
      | (?P<silent>["'*_`\#)]|(?<=\bmt)\.|(?<=\bno)\.(?=\s*\d))
      | (?P<mark>[-=]+>|-+|\S)""",
    re.VERBOSE,
)
_SHORT_NUMBER = re.compile(r"(?<!\d)\d{1,3}$")
_PLAIN = {
    **dict.fromkeys(map(ord, "\u2018\u2019\u02bc\u00b4\u2032"), "'"),
    **dict.fromkeys(map(ord, "\u201c\u201d\u201e\u00ab\u00bb"), '"'),
    **dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-"),
    **dict.fromkeys(map(ord, "\u2192\u21d2"), ">"),
    ord("["): "(",
    ord("]"): ")",
    **dict.fromkeys(map(ord, ".!\u2026"), "."),
}
_STOPS = (",", "-", ":", ";")  # the weakest first
_NEGATIVES = {"cannot": "can", "cant": "can", "wont": "will", "ca": "can", "wo": "will"} | {
    f"{verb}nt": verb for verb in ("is", "are", "do", "does", "has", "have", "was")
}
_RUN_TOGETHER = {"youre": "'re", "theyre": "'re", "hes": "'s", "shes": "'s", "im": "'m"}
ARTICLES = ("a", "an", "the")


class Word(NamedTuple):
    text: str  # in lower case, without accents
    start: int  # in the order as typed
    end: int
    article: str = ""  # the one that stands before it
    joined: bool = False  # typed as one word with the last, as in "Barad-Dur" and "Helm's"

    @property
    def is_mark(self) -> bool:
        return not self.text[-1].isalnum()


def fold(text: str) -> str:
    """Lower case without accents, a character for a character so that positions hold."""
    if not text.isascii():
        letters = (unicodedata.normalize("NFKD", letter) for letter in text.translate(_PLAIN))
        text = "".join(letter.lower()[0] for letter in letters)
    return text.translate(_PLAIN).lower()


def split(text: str) -> list[Word]:
    folded = fold(text)
    words: list[Word] = []
    article, glued_at = "", -1
    for piece in _PIECE.finditer(folded):
        kind, found, (start, end) = piece.lastgroup, piece[0], piece.span()
        if kind == "mark":
            _add_mark(words, Word(found, start, end), last=not folded[end:].strip())
            if found in "-:/" and _SHORT_NUMBER.search(folded[max(0, start - 4) : start]):
                glued_at = end  # odds are one word, and a path is a word a hex
        elif kind in ("hyphen", "silent"):
            glued_at = end if kind == "hyphen" else -1
        elif found in ARTICLES and not article and folded[end:].lstrip(" \"'*_#")[:1].isalnum():
            article = found
        else:
            words += _spelled_out(Word(found, start, end, article, start == glued_at), folded)
            article, glued_at = "", end
    request = [word.text for word in words[1:2]] == ["you"]  # "Could you ...?" is no question
    while words and (words[-1].text in _STOPS or (request and words[-1].text == "?")):
        words.pop()
    return words


def _add_mark(words: list[Word], mark: Word, last: bool) -> None:
    text = {".": ";", "?": "?" if last else ","}.get(mark.text, mark.text[-1])
    if text in _STOPS and words and words[-1].text in _STOPS:
        text = max(text, words.pop().text, key=_STOPS.index)
    if words or text not in _STOPS:
        words.append(mark._replace(text=text))


def _spelled_out(word: Word, folded: str) -> list[Word]:
    """ "Isn't" is "is not", though it costs one word."""
    if word.text == "'":
        return [word._replace(text="'s")]
    if word.text == "'t":
        return [word._replace(text="not")]
    if folded.startswith("'t", word.end):
        verb = word.text.removesuffix("n")
        return [word._replace(text=_NEGATIVES.get(verb, verb))]
    if word.text in _NEGATIVES and len(word.text) > 2:
        return [
            word._replace(text=_NEGATIVES[word.text]),
            Word("not", word.start, word.end, "", True),
        ]
    if ending := _RUN_TOGETHER.get(word.text):
        first = word._replace(text=word.text.removesuffix(ending[1:]))
        return [first, Word(ending, word.end, word.end, "", True)]
    return [word]
