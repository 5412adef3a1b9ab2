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
    r"|yahoo mail|.*\b(virus|avg\b|avast|before printing)|\W*snip+\W*$|\[(\.\.\.|…)\]$"
    r"|for more information|this \w+ has been scanned"
    r"|\W*([tmf]|tel|phone|fax|mob|mobile)\W{1,4}[+(0][\d\s().-]{7,}$"
    r"|\W*(https?://|www\.)\S+$",
    re.IGNORECASE,
)
# A notice touches several of these themes, and a player's prose seldom does.
_THEMES = re.compile(
    r"(confiden[tc]|privil[eé]g|vertraulich|vertrouwelijk|riservat)"
    r"|(\b(?:this|diese|cet?|est[ea]|quest[oa]|dit) (?:e-?mail|message|communication|nachricht"
    r"|courriel|mensa|correo|bericht))|(recipient|addresse[ed]|adressat|empfänger|destinat[aá])"
    r"|(in error|by mistake|irrtümlich|par erreur|por error|attachment|anhänge|scanned)"
    r"|(sender|expéditeur|remitente|mittente|afzender)|(unauthori[sz]ed|prohibi|unbefugt|disclos|interdit)"
    r"|(liabilit|haftung|registered (?:in|office)|company n)|(click|klick|cliqu|phishing|\blinks\b)"
    r"|(caution|warning|careful|achtung|vorsicht|attention|notice|disclaimer|aviso)"
    r"|(?P<gateway>extern|extérieur|outside|außerhalb|often get|nicht oft|official use)",
    re.IGNORECASE,
)
_DETAIL = re.compile(r"@|www\.|https?:|\+\d\d|\b(Tel|Phone|Mobile|Ltd|Inc|LLC|GmbH|University)\b")
_LINK = re.compile(r"<https?:[^<>]*>")
_LABELLED = re.compile(r"([^\s:][^:]{0,30}): ")


def mark(rows: list[Row], writer: str) -> None:
    """Each stretch of sure rows may have its own. `writer` is the name in From."""
    for aside, group in groupby(rows, key=lambda row: row.gone or bool(row.doubt)):
        if aside:
            continue
        stretch = list(group)
        added = [*_signature(stretch, writer), *_notices(stretch)]
        added += [row for row in stretch if _is_slogan(_LINK.sub("", row.text[:300]).strip())]
        for row in added:
            row.doubt = "signature"


def _is_slogan(text: str) -> bool:
    return bool(_SLOGAN.match(text)) and (not _LABELLED.match(text) or not _is_labelled(text))


def _is_labelled(text: str) -> bool:
    """As "Rumor: the sender lies" is, and "Caution: external mail" is not."""
    label = _LABELLED.match(text)
    return bool(label and not (_THEMES.search(label[1]) or _SLOGAN.match(label[1] + text[-15:])))


def _signature(rows: list[Row], writer: str) -> list[Row]:
    """All below "--", or below a rule and the writer's name. Else a card of contact details."""
    added: list[Row] = []
    full = [(at, row) for at, row in enumerate(rows) if row.text.strip()]
    for (at, row), (before, above) in zip(full, [(-1, Row("top")), *full], strict=False):
        text = row.text.strip()
        named = _is_name(text, writer)
        if text == "--" or (named and not above.key):
            return [*added, *rows[at:]]
        signed = above is not full[0][1] and SIGN_OFF.fullmatch(above.text.strip())
        if named or (signed and text.istitle() and not re.search(r"[\d:]| - ", text)):
            card = list(takewhile(_is_in_card, rows[at : at + 12]))
            if len(card) > 1 and (signed or any(_DETAIL.search(one.text[:200]) for one in card)):
                added += card
        elif at > before + 2 and re.fullmatch(r"[^\s@]+@[^\s@]+", text):
            added.append(row)
    return added


def _is_in_card(row: Row) -> bool:
    return bool(row.key) and not re.match(r"(?i)\W*p\.?s\b", row.text)


def _is_name(text: str, writer: str) -> bool:
    names, words = re.findall(r"\w+", writer.lower()), re.findall(r"\w+", text[:300].lower())
    in_full = len(names) > 1 and set(names) <= set(words[: len(names) + 1])
    return ": " not in text and (in_full or (len(words) == 1 and words[0] in names))


def _notices(rows: list[Row]) -> list[Row]:
    """From a paragraph's first row on a theme to the end of its last such sentence."""
    added: list[Row] = []
    headed = False
    for paragraph in (list(group) for full, group in groupby(rows, key=_has_words) if full):
        themes = [_themes(row.text[:2000]) for row in paragraph]
        touched = set().union(*themes)
        themed = [at for at, some in enumerate(themes) if some]
        if headed and not any(_LABELLED.match(row.text) for row in paragraph):
            added += takewhile(lambda row: row.text.rstrip().endswith("."), paragraph)
        headed = len(touched) > 1 and len(paragraph) == 1 and paragraph[0].text.isupper()
        if (
            len(touched)
            + headed
            + ("gateway" in touched)
            + (len(touched) == 1 and _is_tag(paragraph[themed[0]]))
            < 3
        ):
            continue
        start, stop = themed[0], themed[-1] + 1
        while start and _runs_on(paragraph[start - 1], paragraph[start]):
            start -= 1
        while stop < len(paragraph) and _runs_on(paragraph[stop - 1], paragraph[stop]):
            stop += 1
        added += paragraph[start:stop]
    return added


def _is_tag(row: Row) -> bool:
    return row.text.strip().startswith("[") or "@" in row.text


def _has_words(row: Row) -> bool:
    return bool(row.key)


def _themes(text: str) -> set[str | int | None]:
    if len(text) < 150 and _is_labelled(text):
        return set()
    return {found.lastgroup or found.lastindex for found in _THEMES.finditer(text)}


def _runs_on(above: Row, row: Row) -> bool:
    unfinished = len(above.text) >= 60 and not above.text.rstrip().endswith((".", "!", "]"))
    return unfinished and not _is_labelled(above.text) and not _LABELLED.match(row.text)
