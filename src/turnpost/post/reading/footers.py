"""Casts doubt on what a client or an employer may have added: signatures, slogans and notices."""

import re
from itertools import groupby, takewhile

from turnpost.post.reading.rows import Row

SIGN_OFF = re.compile(
    r"((with )?(kind|best|warm|many)(est)? )?(regards|wishes|thanks)\W*|(cheers|best|thank you"
    r"|(yours )?(sincerely|faithfully)|(bien )?cordialement|saludos|un saludo|cordiali saluti"
    r"|(mit )?(freundlichen?|viele|beste) grü(ß|ss)en?|met vriendelijke groet(en)?)\W*",
    re.IGNORECASE,
)
_SLOGAN = re.compile(
    r"\W*(this \w+ was )?sent (securely )?(from|with|using|via|by|on)\b.*(mail|phone|mobile|device"
    r"|tablet|http|galaxy|outlook|superhuman)|[^:]*(iphone|ipad|android|\bios\b|blackberry)[^:]*$"
    r"|(?=.*\b(gesendet|envoyé|enviad[oa]|inviato|verzonden|wysłane|отправлено)\b)[^:]{9,70}$"
    r"|[^:]*\b(virus-free|no virus|by avg|before printing|been scanned)|for more information"
    r"|yahoo mail|\W*snip+\W*$|\[(\.\.\.|…)\]$|\W*(https?://|www\.)\S+$"
    r"|\W*([tmf]|tel|phone|fax|mob|mobile)\W{1,4}[+(0][\d\s().-]{7,}$",
    re.IGNORECASE,
)
# A notice touches several of these themes, and a player's prose seldom does.
_THEMES = [
    re.compile(theme)
    for theme in (
        r"confiden[tc]|privil[eé]g|vertraulich|vertrouwelijk|riservat",
        r"(this|diese|cet?|est[ea]|dit) (e-?mail|messa|communi|nachricht|courriel|mensa|bericht)",
        r"recipient|addresse[ed]|adressat|empfänger|destinat[aá]",
        r"in error|by mistake|irrtümlich|par erreur|por error|attachment|anhänge",
        r"sender|expéditeur|remitente|mittente|afzender",
        r"unauthori[sz]ed|prohibi|unbefugt|disclos|interdit",
        r"liabilit|haftung|registered (in|office)|company n",
        r"click|klick|cliqu|phishing|links|password",
        r"caution|warning|careful|achtung|vorsicht|attention|notice|disclaimer|aviso",
        r"extern|extérieur|outside|außerhalb|often get|nicht oft|official use|classification",
        r"extern|extérieur|from outside|often get|nicht oft|official use|internal",  # count twice
        r"^\W*(extern|caution|warning|classif|official|disclaimer|confidential)|from \S+@|von \S+@",
    )
]
_DETAIL = re.compile(r"@|www\.|https?:|\+\d\d|\b(Tel|Phone|Mobile|Ltd|Inc|LLC|GmbH|University)\b")
_LINK = re.compile(r"<https?:[^<>]*>")
_LABELLED = re.compile(r"([^\s:][^:]{0,30}): ")
_LIKE_AN_ORDER = re.compile(r":|-|\b[A-Z]\b|^\W*[A-Z]{3}|^\S*( \S*)?$")


def mark(rows: list[Row], writer: str) -> None:
    """Each stretch of sure rows may have its own. `writer` is the name in From."""
    for aside, group in groupby(rows, key=lambda row: row.gone or bool(row.doubt)):
        stretch = [] if aside else list(group)
        slogans = [row for row in stretch if _SLOGAN.match(_LINK.sub("", row.text[:200]).strip())]
        for row in [*_signature(stretch, writer), *_notices(stretch), *slogans]:
            row.doubt = "signature"


def _signature(rows: list[Row], writer: str) -> list[Row]:
    """All below "--", or below a rule and the writer's name. Else the card under that name."""
    added: list[Row] = []
    full = [(at, row) for at, row in enumerate(rows) if row.text.strip()]
    signed_off = False
    for (at, row), (before, above) in zip(full, [(-1, Row("top")), *full], strict=False):
        text = row.text[:200].strip()
        named = _is_name(text, writer)
        if text == "--" or (named and not above.key):
            return [*added, *rows[at:]]
        signed = before > full[0][0] and SIGN_OFF.fullmatch(above.text.strip())
        if named or (signed and text.istitle() and not re.search(r"[\d:]| - ", text)):
            signed_off |= bool(signed)
            card = list(takewhile(_is_in_card, rows[at : at + 12]))
            prose = before >= 0 and not any(_LIKE_AN_ORDER.search(one.text) for one in card[1:])
            if card[1:] and (signed or prose or any(_DETAIL.search(one.text) for one in card)):
                added += card
        elif (signed_off and not _LIKE_AN_ORDER.search(text)) or (
            at > before + 2 and re.fullmatch(r"[^\s@]+@[^\s@]+", text)
        ):
            added.append(row)
    return added


def _is_in_card(row: Row) -> bool:
    return bool(row.key) and not re.match(r"(?i)\W*p\.?s\b", row.text)


def _is_name(text: str, writer: str) -> bool:
    names, words = re.findall(r"\w+", writer.lower()), re.findall(r"\w+", text.lower())
    in_full = len(names) > 1 and set(names) <= set(words[: len(names) + 1])
    return ": " not in text and (in_full or (len(words) == 1 and words[0] in names))


def _notices(rows: list[Row]) -> list[Row]:
    """From a paragraph's first row on a theme to the end of its last such sentence."""
    added: list[Row] = []
    headed = False
    for paragraph in (list(group) for full, group in groupby(rows, lambda r: r.key > "") if full):
        if headed:
            added += takewhile(
                lambda row: row.text.endswith(".") and ":" not in row.text, paragraph
            )
        themes = [set() if _is_labelled(row.text) else _themes(row.text) for row in paragraph]
        themed = [at for at, some in enumerate(themes) if some]
        notice = len(set().union(*themes)) >= 3
        headed = notice and len(paragraph) == 1 and "NOTICE" in paragraph[0].text
        if not notice:
            continue
        start, stop = themed[0], themed[-1] + 1
        while start and _runs_on(paragraph[start - 1], paragraph[start]):
            start -= 1
        while stop < len(paragraph) and _runs_on(paragraph[stop - 1], paragraph[stop]):
            stop += 1
        added += paragraph[start:stop]
    return added


def _is_labelled(text: str) -> bool:
    """As "Rumor: the sender lies" is, and "Caution: external mail" is not."""
    label = _LABELLED.match(text)
    return bool(label and len(text) < 150 and not _themes(label[1]))


def _themes(text: str) -> set[re.Pattern[str]]:
    text = text[:1000].lower()
    return {theme for theme in _THEMES if theme.search(text)}


def _runs_on(above: Row, row: Row) -> bool:
    unfinished = len(above.text) >= 60 and not above.text.rstrip().endswith((".", "!", "]"))
    return unfinished and not _is_labelled(above.text) and not _LABELLED.match(row.text)
