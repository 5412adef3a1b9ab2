"""Runs the steps that sort a letter's rows into the judge's, the sure and the doubtful."""

import html
import re
from collections.abc import Sequence
from itertools import groupby

from turnpost.post import limits
from turnpost.post.mime import Part
from turnpost.post.reading import footers, intros, plain_text, subtracting
from turnpost.post.reading.body import body_of
from turnpost.post.reading.header_blocks import Parties
from turnpost.post.reading.rows import Row, split

_PRESS = re.compile(r"\W*(press|broadcast|note to)\b", re.IGNORECASE)
_PICTURE = re.compile(r"\[cid:([^\[\]]*)\]")
_UNFINISHED = re.compile(r"(,|\b(and|or|to|the|of|is|are|not|if|in|at|for))\s?$")


def classify(message: Part, earlier: Sequence[str]) -> tuple[list[Row], list[str]]:
    """The rows of its body and text files, and notes of what else it holds. Raises Unreadable."""
    body, parties = body_of(message), _parties(message)
    texts = ["\n".join(body.pieces), *body.files]
    limits.check(sum(map(len, texts)), limits.MAX_TEXT, "characters of text")
    limits.check(sum(text.count("\n") for text in texts), limits.MAX_LINES, "lines")
    rows = []
    for text in texts:
        banner, text = plain_text.without_additions(text)
        rows += [Row(line.strip(), doubt="signature") for line in banner.split("\n")]
        rows += [*intros.mark(split(text), parties), Row("", gone=True)]
    rows = subtracting.subtract(rows, earlier) if earlier else rows
    _leave_out_intros([row for row in rows if row.key], parties.judge)
    _doubt_overflow(rows)
    plain = _outside_press(rows)
    plain_text.undo_markup(plain)
    footers.mark(plain, parties.writer)
    _leave_out_rules([row for row in plain if row.text.strip()])
    hidden = " ".join(row.text for row in rows if row.gone or row.doubt == "signature")
    for row in rows:
        _finish(row)
    not_theirs = set(_PICTURE.findall(hidden))  # the judge's maps, or a logo
    return rows, [note for cid, note in body.unread if cid not in not_theirs]


def _finish(row: Row) -> None:
    row.gone |= bool(row.doubt) and not row.key
    row.text = _PICTURE.sub("", row.text).rstrip()
    if row.doubt == "quote":
        row.text = html.unescape(row.text)
    elif not row.gone:
        limits.check(len(row.text), limits.MAX_LINE_LENGTH, "characters in one line")


def _parties(message: Part) -> Parties:
    names = [name for pair in message.mailboxes("To")[:5] for name in pair if len(name) > 3]
    judge = "|".join(re.escape(name).replace(r"\ ", r"\s") for name in names) or "(?!)"
    writer, address = next(iter(message.mailboxes("From")), ("", ""))
    subject = re.sub(r"^(\w{1,4} ?: |\[[A-Z ]+\] )+", "", message.header("Subject"))
    return Parties(re.compile(judge, re.IGNORECASE), writer, address, subject)


def _leave_out_intros(rows: list[Row], judge: re.Pattern[str]) -> None:
    """Those that name the judge, or stand just above its words."""
    groups = [list(group) for _, group in groupby(rows, key=lambda row: row.intro)]
    for group, below in zip(groups, [*groups[1:], [Row("")]], strict=False):
        if group[0].intro and (below[0].gone or any(judge.search(row.text) for row in group)):
            for row in group:
                row.gone = True


def _leave_out_rules(rows: list[Row]) -> None:
    """A ruled line belongs to the quote or the footer beside it."""
    for above, row, below in zip([Row(""), *rows], rows, [*rows[1:], Row("")], strict=False):
        ruled = not row.key and row.text.strip()[0] in "-_=*~—<"
        if ruled and any(one.gone or one.doubt for one in (above, below)):
            row.gone = True


def _doubt_overflow(rows: list[Row]) -> None:
    """The end of a long quoted line, which a client wrapped without marking it."""
    for above, row, below in zip(rows, rows[1:], rows[2:], strict=False):
        wrapped = 60 <= len(above.text) <= 78 and _UNFINISHED.search(above.text)
        if above.marked and below.marked and wrapped and not above.gone and ":" not in row.text:
            row.doubt = "quote"


def _outside_press(rows: list[Row]) -> list[Row]:
    """Press is left as typed. The judge's words in it are doubtful, since they may be secret."""
    outside: list[Row] = []
    opened = None
    for row in rows:
        outside.append(row)
        if row.intro:
            opened = None
        elif opened is None and not (row.gone or row.doubt) and _PRESS.match(row.text):
            opened = len(outside)
        elif opened and row.key == "endpress" and not (row.gone or row.marked):
            for pasted in (one for one in outside[opened:] if one.gone and not one.marked):
                pasted.gone, pasted.doubt = False, "quote"
            outside[opened:], opened = [Row("", gone=True)], None
    return outside
