"""Sets aside what a client or an employer added: signatures, slogans and disclaimers."""

import re
from itertools import groupby, pairwise, takewhile

from turnpost.post.reading import phrases
from turnpost.post.reading.cards import URL, find_card, is_name
from turnpost.post.reading.lines import Line, Role, set_aside, still_new

_LINK = re.compile(r"[<(]?https?://[^\s<>]*")
_BANNER_START, _BANNER_END = "ZjQcmQRYFpfptBannerStart", "ZjQcmQRYFpfptBannerEnd"
_END_OF_PRESS = re.compile(r"\s{0,8}end ?press\W{0,8}", re.IGNORECASE)


def find_footers(lines: list[Line], writer: str) -> None:
    """Each stretch of new text between quotes may have its own. `writer` is the name in From."""
    for new, group in groupby(_after_gateway(lines), key=lambda line: line.role is Role.NEW):
        if new:
            stretch = _after_press(list(group))
            _signature(stretch, writer)
            _disclaimers(stretch)
            _slogans(still_new(stretch))
            find_card(stretch, writer)
            _rules(stretch)


def _after_gateway(lines: list[Line]) -> list[Line]:
    """Proofpoint puts a banner above a letter, and above that a copy of its first words."""
    texts = [line.text.strip() for line in takewhile(lambda one: one.role is Role.NEW, lines[:30])]
    if _BANNER_START not in texts[:8] or _BANNER_END not in texts:
        return lines
    end = texts.index(_BANNER_END) + 1
    set_aside(lines[:end], Role.QUOTE)
    return lines[end:]


def _after_press(lines: list[Line]) -> list[Line]:
    """Players sign their press and call it confidential, and no footer is followed by ENDPRESS."""
    ends = [at for at, line in enumerate(lines) if _END_OF_PRESS.fullmatch(line.text)]
    return lines[ends[-1] + 1 :] if ends else lines


def _signature(lines: list[Line], writer: str) -> None:
    """From "--", or from any ruled line that has the writer's name just below."""
    full = still_new(lines)
    for at, line in enumerate(full):
        named = at + 1 < len(full) and _is_ruled(line) and is_name(full[at + 1].text, writer)
        if named or line.text.strip() == "--":
            set_aside(full[at:], Role.IGNORED)
            return


def _is_ruled(line: Line) -> bool:
    return not line.text.strip("-_=*~—\u2013 ")


def _disclaimers(lines: list[Line]) -> None:
    """From a paragraph's first legal phrase to its last sentence, sparing orders on each side."""
    after_legal = after_heading = False
    for blank, group in groupby(lines, key=lambda line: line.blank):
        if blank:
            continue
        paragraph = list(group)
        legal = [at for at, line in enumerate(paragraph) if _is_legal(line.text)]
        if after_heading and not any(": " in line.text for line in paragraph):
            set_aside(paragraph, Role.IGNORED)
        after_heading = bool(phrases.LEGAL_TITLE.fullmatch(paragraph[-1].text[:80]))
        if not legal:
            after_legal = False
            continue
        start, end = legal[0], legal[-1] + 1
        while start and _wraps(paragraph[start - 1], paragraph[start]):
            if ": " in paragraph[start - 1].text:
                break
            start -= 1
        while end < len(paragraph) and _runs_on(paragraph[end - 1].text):
            end += 1
        span = paragraph[start:end]
        text = " ".join(line.text for line in span)
        sure = phrases.LEGAL_HEADING.match(span[0].text[:80]) or phrases.SURELY_LEGAL.search(text)
        themes = _themes(text)
        after_legal = bool(sure) or themes >= 3 or (after_legal and themes >= 1)
        if after_legal:
            set_aside(span, Role.IGNORED)


def _is_legal(text: str) -> bool:
    if len(text) < 8:
        return False
    heading = phrases.LEGAL_HEADING.match(text[:80])
    labelled = re.match(r"[^\s:][^:]{0,30}: ", text) and len(text) < 150  # Rumor: the sender lies
    return bool(heading or (not labelled and _themes(text)))


def _themes(text: str) -> int:
    return sum(bool(theme.search(text[:2000])) for theme in phrases.LEGAL_THEMES)


def _runs_on(text: str) -> bool:
    return len(text) >= 60 and not text.rstrip().endswith((".", "!"))


def _wraps(above: Line, line: Line) -> bool:
    """Whether one sentence of prose, and no order, runs from the one line into the other."""
    return _runs_on(above.text) and line.text[:1].islower() and ": " not in line.text


def _slogans(lines: list[Line]) -> None:
    """As "Sent from my iPhone". A colon or an address suggests an order, which is left alone."""
    for at, line in enumerate(lines):
        text = line.text[:300].strip()
        words = _LINK.sub("", URL.sub("", text))
        slogan = len(words) <= 90 and not re.search(r"[:@]", words)
        sent = slogan and phrases.SENT.search(text) and phrases.DEVICE.search(text)
        last = slogan and line is lines[-1] and phrases.SURE_DEVICE.search(words)
        rest = at and lines[at - 1].role is Role.IGNORED and _wraps(lines[at - 1], line)
        if sent or last or rest or phrases.NOTICE.match(text):
            line.role = Role.IGNORED


def _rules(lines: list[Line]) -> None:
    """A line ruled just above a footer, or below one at the very end, belongs to it."""
    full = [line for line in lines if not line.blank]
    if len(full) > 1 and full[-2].role is Role.IGNORED and _is_ruled(full[-1]):
        full[-1].role = Role.IGNORED
    for line, below in reversed(list(pairwise(full))):
        if below.role is Role.IGNORED and _is_ruled(line):
            line.role = Role.IGNORED
