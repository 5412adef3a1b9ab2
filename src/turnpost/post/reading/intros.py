"""Finds what introduces a quote: "On Monday, X wrote:", a banner, or a block of headers.

The words below are few, because names, addresses and dates show a client's work in any language.
"""
# ruff: noqa: RUF001

import re
from itertools import groupby, islice, takewhile
from typing import NamedTuple

from turnpost.post.reading import header_blocks
from turnpost.post.reading.header_blocks import ADDRESS, TIME, Parties, is_dated
from turnpost.post.reading.rows import Row, key_of

_LONGEST = 1200  # characters: an order, and an introduction run on from it
_VERBS = (
    "wrote|writes|quoting|schrieb|écrit|escribió|escreveu|escriure|scritto|schreef|geschreven|skrev"
    r"|kirjoitti|nap[ií]?sa[lł]\w?(?:\(a\))?|pisze|írta|scris|yazdı|menulis|viết|пишет|писал\w?"
    "|έγραψε|写道|寫道|작성|書きました"
)
_WROTE = re.compile(_VERBS)  # for text in lower case: IGNORECASE is many times slower
_END = re.compile(rf"(?:{_VERBS}|>|&gt;)\W{{0,3}}[:：][ -]*|(?:[:：]|--|>>>)\s*$|(?P<weak>: )")
_DAY = (
    r"\b\d\d?(th|\.)? (de )?[^\W\d]{3,10}\.?,? (de )?20\d\d|20\d\d([./-] ?\d\d?[./-]|[年년])"
    r"|\b[A-Z][a-z]{2,8}\.? \d\d?\w{0,2},? 20\d\d|\d\d?[./] ?\d\d?[./] ?(20)?\d\d\b"
    r"|\b\d\d?-\d\d?-(20)?\d\d\b"
)
_DATE = re.compile(_DAY)
_OPENER = re.compile(
    r"((-{2,9} ?)?(On|At|Am|Le|El|Il|Op|Em|Den|Dne|Dnia|W dniu|In a message|[A-Z][a-z]+day,)"
    rf"|^[^\W\d]{{2,11}},|^[a-z]{{2,4}}\.?) ([^\s\d]+ ){{0,3}}?(?=\d\d?:\d\d|{_DAY})"
    r"|^(Vào|[^\0-\u0370]+,?) (\S+ ){0,3}\d"
)
_BANNER = re.compile(
    r"\*?(?<![-_=#—‐])[-_=#—‐]{2,}+[^\n:]{0,30}?(original|forwarded|repl(y|ied)|message|nachricht"
    r"|mensa[jg]e|messaggio|bericht|meddel|e-mail|wiadomo|сообщение|邮件|メッセージ|원본)"
    r"[^\n]{0,90}?[-_=#—‐]{2,}+\*?|^\s*(original message|message du .{8,16}"
    r"|(begin|anfang|début|inicio|inizio) .{0,22}(forw|weiterg|réexp|reenv|inolt).{3,22}:)\s*$",
    re.IGNORECASE,
)
_OTHER_BANNER = re.compile(r"-{4,}[^-]{4,40}-{4,}")


class _Span(NamedTuple):
    start: int
    stop: int
    clean: bool = True  # what stands in front of it is surely none of it


def mark(rows: list[Row], parties: Parties) -> list[Row]:
    """Each introduction gets rows of its own, and the rows of an unmarked quote get their doubt."""
    todo, done = rows[::-1], list[Row]()
    while todo:
        row = todo[-1]
        lines = [one.text for one in takewhile(lambda one: one.key, todo[:-4:-1])]
        below = [one for one in todo[-2:-9:-1] if one.key][:2]
        if not (span := lines and _find([line[:_LONGEST] for line in lines], below, parties)):
            done.append(todo.pop())
            continue
        count = "\n".join(lines)[: span.stop].count("\n") + 1
        row.text = " ".join(todo.pop().text for _ in range(count))
        if (before := row.with_text(row.text[: span.start])).key:
            before.doubt = row.doubt if span.clean else "quote"
            done.append(before)
        elif done and _OTHER_BANNER.fullmatch(done[-1].text):
            done[-1].doubt = "quote"
        _take(row, span, todo, done)
        _take_fields(todo, done, parties)
    _mark_unmarked_quotes([row for row in done if row.key])
    return done


def _take(row: Row, span: _Span, todo: list[Row], done: list[Row]) -> None:
    done.append(row.with_text(row.text[span.start : span.stop]))
    done[-1].intro = True
    if (after := row.with_text(row.text[span.stop :].lstrip())).key:
        todo.append(after)


def _take_fields(todo: list[Row], done: list[Row], parties: Parties) -> None:
    while row := next((one for one in todo[:-5:-1] if one.key), None):
        if not header_blocks.is_field(row.text, parties, adjoining=row is todo[-1]):
            return
        while todo.pop() is not row:
            done.append(Row(""))
        _take(row, _Span(0, header_blocks.end_of_field(row.text, parties)), todo, done)


def _find(lines: list[str], below: list[Row], parties: Parties) -> _Span | None:
    line = lines[0]
    banner = _BANNER.search(line)
    if banner and not _WROTE.search(banner[0].lower()):
        return _Span(*banner.span())
    if not any(map(_END.search, lines)) and not re.search(rf"[:：]\D|@|{_VERBS}", line):
        return None
    start = header_blocks.start_of_block(line, [row.text for row in below], parties)
    if start is not None:
        return _Span(start, start + header_blocks.end_of_field(line[start:], parties))
    return _attribution(lines, bool(below and below[0].marked), parties)


def _attribution(lines: list[str], above_marks: bool, parties: Parties) -> _Span | None:
    """It has two of who, when and "wrote", and ends as no order does. It may be wrapped."""
    line = lines[0]
    judge = parties.judge.search(line)
    front = line[: judge.start()] if judge else line
    opener, date = ([*clue.finditer(front)][-1:] for clue in (_OPENER, _DATE))
    anchors = [*opener, *date, *filter(None, [judge])]
    if not anchors and not ADDRESS.search(line):
        return None
    start = anchors[0].start() if opener or judge else 0
    clean = bool(opener or (anchors and not key_of(line[: anchors[0].start()])))
    text, unpunctuated = "", None
    for piece in [line[start:], *lines[1:]] if clean else [line[start:]]:
        if text and not _continues(text, piece, parties):
            break
        text = f"{text}\n{piece}" if text else piece
        wrote = _WROTE.search(text.lower())
        for end in islice(_END.finditer(text), 4):
            said, verb = text[: end.end()], bool(wrote and wrote.end() <= end.end())
            if end["weak"] and not verb:
                continue
            clues = verb + _says_who(said, parties) + _says_when(said)
            if clues == 3 if end["weak"] else clues >= 2 or (judge and above_marks):
                return _Span(start, start + end.end(), clean)
        timed = judge and ADDRESS.search(text) and re.search(r"\d:\d\d\W*([AP]M)?$", text)
        ends_in_verb = wrote and re.search(rf"({_VERBS})\W*$", text)
        if timed or (ends_in_verb and _says_who(text, parties) and _says_when(text)):
            unpunctuated = _Span(start, start + len(text), clean)
    return unpunctuated


def _continues(text: str, piece: str, parties: Parties) -> bool:
    """A whole introduction below a line with a date in it is no part of that line."""
    if not (is_dated(text) or text[-1] in ",<" or parties.judge.search(text)):
        return False
    has_clue = _says_who(piece, parties) or _says_when(piece) or _WROTE.search(piece.lower())
    return bool(has_clue) and not _OPENER.match(piece)


def _says_who(text: str, parties: Parties) -> bool:
    return bool(ADDRESS.search(text) or parties.judge.search(text))


def _says_when(text: str) -> bool:
    return bool(TIME.search(text) or _DATE.search(text))


def _mark_unmarked_quotes(rows: list[Row]) -> None:
    """One runs to the end of the letter, unless it is indented, or closed as by Mutt."""
    under, last = 0, None
    for intro, group in groupby(rows, key=lambda row: row.intro):
        stretch = list(group)
        if intro:
            last = stretch[-1]
        elif last and re.match(r"-+ End ", last.text):
            under = 0
        elif last and not last.marked:
            wrote = _WROTE.search(last.text.lower())
            indented = list(takewhile(lambda row: row.text.startswith(("\t", "  ")), stretch))
            for row in indented if wrote and len(indented) > 4 else []:
                row.marked, row.doubt = True, "quote"
            # People also type between "X wrote:" and its quote.
            under += not any(row.marked for row in stretch[: 12 if wrote else 1])
        for row in stretch:
            row.under, row.doubt = under, "quote" if under or intro else row.doubt
