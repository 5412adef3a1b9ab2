"""Finds what introduces a quote: "On Monday, X wrote:", a banner, or a From/Sent/To block.

The words below are few, because names, addresses and dates show a client's work in any language.
"""
# ruff: noqa: RUF001

import re
from itertools import groupby, islice, takewhile
from typing import NamedTuple

from turnpost.post.reading.rows import Row, key_of

_LONGEST = 1200  # characters: an order, and an introduction run on from it
_VERBS = (
    "wrote|writes|quoting|schrieb|écrit|escribió|escreveu|escriure|scritto|schreef|geschreven|skrev"
    r"|kirjoitti|nap[ií]?sa[lł]\w?(?:\(a\))?|pisze|írta|scris|yazdı|menulis|viết|пишет|писал\w?"
    "|έγραψε|写道|寫道|작성"
)
_FROM = "from|von|de|da|van|från|fra|od|mittente|от|发件人|差出人"
_LABELS = (
    "(?:date )?sent|date|to|cc|subject|reply-to|importance|importancia|attachments|gesendet|datum"
    "|an|betreff|envoyé|objet|sujet|enviado el|fecha|asunto|data|oggetto|кому|тема|日期"
)
_WROTE = re.compile(_VERBS, re.IGNORECASE)
_ADDRESS = re.compile(r"[\w+-]@[\w-]+\.\w")
_TIME = re.compile(r"(?<![\d.])\d\d?( h |[:.h])\d\d(?![\d/])")
_DATE = re.compile(
    r"((\b\d\d?(th|\.)? (de )?)?[^\W\d]{3,10}\.?,? (de |\d\d?\w{0,2},? )?20\d\d\b"
    r"|\d{1,4}[./-] ?\d\d?[./-] ?\d{2,4}|20\d\d[年년])"
)
_OPENER = re.compile(
    r"(?:-{2,9} ?)?(On|At|Am|Le|El|Il|Op|Em|Den|Dne|Dnia|W dniu|Vào|In a message|在|[A-Z][a-z]+day,"
    r"|^[^\W\d]{2,11},(?= \d\d? \w+ 20)|^[a-z]{2,4}\.?(?= \d)"
    r"|^[^\0-\u0370]+) ([^\s\d]+ ){0,3}\d"
)
_BANNER = re.compile(
    r"\*?[-_=#—‐]{2,40}+[^\n:]{0,30}?(original|forwarded|repl(y|ied)|message|nachricht|mensa[jg]e"
    r"|messaggio|bericht|meddel|e-mail|wiadomo|сообщение|邮件|メッセージ|원본)[^\n]{0,90}?[-_=#—‐]{2,}+\*?"
    r"|^\s*(original message|Message du .{8,16}"
    r"|(begin|anfang|début|inicio|inizio) .{0,22}(forw|weiterg|réexp|reenv"
    r"|inolt).{3,22}:)\s*$",
    re.IGNORECASE,
)
_RULED = re.compile(r"-{4,}[^-]{4,40}-{4,}")  # a banner in another language
_FIELD = re.compile(
    rf"[\s*|]*+(?:(?P<known>(?P<from>{_FROM})|{_LABELS})(?!\w)[\s*]*+(?P<colon>[:：])?"
    r"(?(colon)|(?![^:：]{1,12}[:：]\s))|[^:：]{1,24}[:：])?[\s*|\"]*(?P<value>.*)",
    re.IGNORECASE,
)


class Parties(NamedTuple):
    """What a client's introduction is made from."""

    judge: re.Pattern[str]  # its name or address
    writer: str  # the name in From
    address: str
    subject: str


def mark(rows: list[Row], parties: Parties) -> list[Row]:
    """Each introduction gets rows of its own, and the rows of an unmarked quote get their doubt."""
    todo, done = rows[::-1], []
    while todo:
        row = todo[-1]
        below = list(islice((one for one in islice(reversed(todo), 1, 8) if one.key), 2))
        near = takewhile(lambda one: one.key and one.marked == row.marked, todo[:-4:-1])  # noqa: B023
        lines = [one.text for one in near]
        span = lines and _find([line[:_LONGEST] for line in lines], below, parties)
        if not span:
            done.append(todo.pop())
            continue
        start, stop, sure = span
        count = "\n".join(lines)[:stop].count("\n") + 1
        text = " ".join(todo.pop().text for _ in range(count))
        before, intro, after = map(row.with_text, (text[:start], text[start:stop], text[stop:]))
        if before.key:
            before.text, before.doubt = before.text.rstrip("_ "), row.doubt if sure else "quote"
            done.append(before)
        intro.intro = True
        for above in takewhile(lambda one: _RULED.fullmatch(one.text), done[:-2:-1]):
            above.doubt = "quote"
        done.append(intro)
        todo += [after] if after.key else []
        _mark_fields(todo, done, parties)
    _mark_unmarked_quotes([row for row in done if row.key])
    return done


def _find(lines: list[str], below: list[Row], parties: Parties) -> tuple[int, int, bool] | None:
    """Its start and end in the lines, and whether what stands in front of it is the writer's."""
    line = lines[0]
    banner = _BANNER.search(line)
    if banner and not _WROTE.search(banner[0]):
        return banner.start(), banner.end(), True
    if (start := _block_start(line, below, parties)) is not None:
        subject = parties.subject and line.find(parties.subject, start) + 1
        return start, subject - 1 + len(parties.subject) if subject else len(line), True
    return _attribution(lines, bool(below and below[0].marked), parties)


def _block_start(line: str, below: list[Row], parties: Parties) -> int | None:
    """Orders look like headers too ("Frodo: March"), so the values must fit."""
    if ":" not in line and "：" not in line:
        return None
    judge = parties.judge.search(line)
    glued = judge and re.search(r"\*?(From|Von|De|Van|Da) ?:[*\s\"]*$", line[: judge.start()])
    if glued and _TIME.search(line, glued.end()):
        return glued.start()
    field = _field(line)
    if not any(_is_field(row.text, parties, True) for row in below):
        return None
    if glued or (field.start("value") and parties.judge.match(field["value"])):
        return glued.start() if glued else 0
    named = field["from"] and _is_dated(below[0].text) and _field(below[0].text)["known"]
    return 0 if field["colon"] and (named or _is_known(field["value"], parties)) else None


def _field(text: str) -> re.Match[str]:
    return next(_FIELD.finditer(text[:_LONGEST]))


def _is_dated(text: str) -> bool:
    return bool(_TIME.search(text) and re.search(r"\d{4}|\d[./]\d\d?[./]\d", text))


def _is_known(value: str, parties: Parties) -> bool:
    key, subject = key_of(value), key_of(parties.subject)
    ours = key in key_of(parties.writer) or (len(key) > 4 and key in subject)
    return ours or bool(parties.judge.search(value) or _ADDRESS.search(value) or _is_dated(value))


def _is_field(text: str, parties: Parties, in_block: bool) -> bool:
    """A command such as "DEADLINE: 9 May 2026 18:00" has a label that no client gives."""
    field = _field(text)
    if field["known"]:
        return bool(field["colon"] and not field["from"]) or _is_known(field["value"], parties)
    if field.start("value") and re.search("[:：]", text[: field.start("value")]):
        typed = re.match(r"(?i)\W*(deadline|extend|absence|address|player|replace)", text)
        return in_block and not typed and _is_known(field["value"], parties)
    key = key_of(text).removeprefix("mailto")
    own = key in key_of(f"{parties.address} {parties.subject}") or parties.judge.match(text, 8)
    return in_block and len(key) > 9 and bool(own)


def _mark_fields(todo: list[Row], done: list[Row], parties: Parties) -> None:
    for _ in range(12):
        rows = list(islice(reversed(todo), 4))
        gap = len(list(takewhile(lambda row: not row.key, rows)))
        if gap == len(rows) or len(rows[gap].text) > 300:
            return
        text = rows[gap].text
        if not _is_field(text, parties, not gap or parties.subject in text):
            return
        done += [todo.pop() for _ in range(gap + 1)]
        done[-1].intro = True


def _attribution(lines: list[str], quoted: bool, parties: Parties) -> tuple[int, int, bool] | None:
    """It has two of who, when and "wrote", and ends as no order does."""
    line = lines[0]
    judge = parties.judge.search(line)
    opener = [*_OPENER.finditer(line, 0, judge.start() if judge else len(line))][-1:]
    date = [*_DATE.finditer(line, 0, judge.start() if judge else len(line))][-1:]
    anchors = [*opener, *date, *filter(None, [judge])]
    if not anchors and not _ADDRESS.search(line):
        return None
    start = anchors[0].start() if opener or judge else 0
    sure = bool(opener) or not key_of(line[:start])
    may_wrap = opener or (judge and sure) or (date and not key_of(line[: date[0].start()]))
    text, last_resort = "", None
    for piece in [line[start:], *lines[1:]] if may_wrap else [line[start:]]:
        if text and not (any(_clues(piece, parties)) and _may_continue(text, piece, parties)):
            break
        text = f"{text}\n{piece}" if text else piece
        for end in re.finditer(
            rf"(?:{_VERBS}|>|&gt;)\W{{0,3}}[:：][ -]*|(?:[:：]|--|>>>)\s*$", text
        ):
            who, when, wrote = _clues(text[: end.end()], parties)
            if who + when + wrote >= 2 or (who and quoted and judge):
                return start, start + end.end(), sure
        who, when, wrote = _clues(text, parties)
        verb_last = re.search(rf"(?:{_VERBS})\W*$", text)
        timed = _ADDRESS.search(text) and judge and re.search(r"\d:\d\d\W*([AP]M)?$", text)
        if who and when and (verb_last or timed):
            last_resort = start, start + len(text), sure
    return last_resort


def _may_continue(text: str, piece: str, parties: Parties) -> bool:
    """A whole introduction below a line with a date in it is no part of that line."""
    return not _OPENER.match(piece) and (
        _is_dated(text) or text[-1] in ",<" or bool(parties.judge.search(text))
    )


def _clues(text: str, parties: Parties) -> tuple[bool, bool, bool]:
    who = parties.judge.search(text) or _ADDRESS.search(text)
    return bool(who), bool(_TIME.search(text) or _DATE.search(text)), bool(_WROTE.search(text))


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
            # People also type between "X wrote:" and its quote.
            reach = 12 if _WROTE.search(last.text) else 1
            indented = list(takewhile(lambda row: row.text.startswith(("\t", "  ")), stretch))
            if len(indented) > 4 and last.text[0] != " " and _WROTE.search(last.text):
                for row in indented:
                    row.marked, row.doubt = True, "quote"
            under += not any(row.marked for row in stretch[:reach])
        for row in stretch:
            row.under, row.doubt = under, "quote" if under or intro else row.doubt
