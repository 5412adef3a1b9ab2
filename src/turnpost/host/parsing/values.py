"""The sides, addresses, lengths of time and dates in a command."""

import difflib
import re
from collections.abc import Collection, Mapping
from datetime import date, timedelta

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM
from turnpost.host.parsing import zones
from turnpost.host.parsing.grammar import Command
from turnpost.host.schedule import DAY, MONTHS, UNITS, WEEKDAYS, Schedule
from turnpost.host.store.records import Seat
from turnpost.post.addresses import is_address, untagged
from turnpost.text import fold, listed

YEAR = 366 * DAY
MASTER = "m"  # the GM's initial, which no side may have
OTHERS = "*"  # the sides that no PLAYER line names
_READERS = {
    **dict.fromkeys(("all", "everyone", "everybody"), "all"),
    **dict.fromkeys((GM, "gamesmaster", "master"), GM),
}
_AND = re.compile(r"\s*(,\s*(?:and )?|and |& )?", re.IGNORECASE)


def side(word: str, seats: Collection[str]) -> str:
    for seat in seats:
        if _folded(seat) == _folded(word):
            return seat
    raise TurnpostError(f'There is no side "{word}". Choose from {listed(list(seats), "or")}.')


def side_or_others(command: Command, seats: Collection[str]) -> str:
    word = " ".join(command.words("NAME"))
    if word.lower() not in ("others", "rest") or word.lower() in seats:
        return side(word, seats)
    if command.word("ADDRESS"):
        raise TurnpostError('The others can be "bot" or "open". An address needs a side\'s name.')
    return OTHERS


def addressees(
    text: str, seats: Collection[str], initials: Mapping[str, str] | None = None
) -> tuple[list[str], str]:
    """The sides with which the text begins, and what follows them. "all" stays as it is."""
    found: list[str] = []
    more = True
    while more and (word := first_name(text := re.sub(r"(?i)^the ", "", text), seats)):
        other = _READERS.get(word.lower())
        found += [other] if other else _sides(word, seats, initials or {})
        joint = next(_AND.finditer(text, len(word)))
        text, more = text[joint.end() :], bool(joint[1])
    if not found:
        raise TurnpostError(f"Name a side: {listed(list(seats), 'or')}.")
    return list(dict.fromkeys(found)), text


def sides(words: list[str], seats: Collection[str], initials: Mapping[str, str]) -> list[str]:
    """Those in a list of names and initials."""
    found, text = list[str](), " ".join(words)
    while word := first_name(text, seats):
        found += [side(each, seats) for each in _sides(word, seats, initials)]
        text = text[len(word) :].lstrip()
    return found


def may_address(text: str, seats: Collection[str]) -> bool:
    """Whether it begins with a reader's name, even a short or misspelt one, or with initials."""
    word = first_name(re.sub(r"(?i)^the ", "", text), seats)
    name, names = _folded(word), [_folded(seat) for seat in seats]
    initials = {MASTER, *(each[0] for each in names)}
    capitals = re.search(r"^[A-Z]+(?=[:,]|$)", text)
    return (
        name in _READERS
        or (len(name) > 2 and any(each.startswith(name) for each in names))
        or bool(difflib.get_close_matches(name, names, cutoff=0.75))
        or (capitals is not None and len(initials & set(name)) == len(name))
    )


def first_name(text: str, seats: Collection[str]) -> str:
    """The words at its start that name a side, such as "Elven Lords", or else its first word."""
    starts = (re.match(rf"[\w-]+(?: [\w-]+){{{more}}}", text) for more in (2, 1, 0))
    names = [start[0] for start in starts if start]
    known = [name for name in names if _folded(name) in map(_folded, seats)]
    return (known or names[-1:] or [""])[0]


def _sides(word: str, seats: Collection[str], initials: Mapping[str, str]) -> list[str]:
    """A side, or several by their initials. A slip of the pen must never reach a third party."""
    letters, known = word.lower(), {MASTER: GM, **initials}
    if not initials or _folded(word) in map(_folded, seats) or not set(letters) <= known.keys():
        return [side(word, seats)]
    like = [seat for seat in seats if seat.startswith(letters)]
    like += difflib.get_close_matches(letters, seats, n=1, cutoff=0.75)
    if len(letters) > 2 and like:
        apart = ", ".join(word.upper())
        raise TurnpostError(f'"{word}" may be a name or initials. Write {like[0]}, or {apart}.')
    if len(set(letters)) < len(letters):
        return [side(word, seats)]
    return [known[letter] for letter in letters]


def _folded(name: str) -> str:
    return fold(name).replace(" ", "")


def address(command: Command, judge: str) -> str:
    found = re.split(r"[ <>(\[]", command.word("ADDRESS").lower().lstrip("<"))[0]
    found = found.removeprefix("mailto:")
    if not is_address(found):
        raise TurnpostError(f'"{found}" is not an address that a letter can be sent to.')
    if untagged(found) == untagged(judge):
        raise TurnpostError("That is the judge's own address.")
    return found


def holder(command: Command, judge: str) -> Seat:
    if command.word("ADDRESS"):
        return Seat(address(command, judge))
    return Seat(bot=command.has("bot"), vacant=command.has("open"))


def number(word: str) -> int:
    return int(word.lstrip("#"))


def duration(command: Command) -> int:
    """In seconds. A unit with no number is one of it, as in "every week"."""
    total, count = 0, 1
    for word in map(str, next(command.tree.find_data("duration")).children):
        if word[-1].isdigit():
            count = number(word)
        else:
            total += count * next(n for unit, n in UNITS.items() if unit[0] == word[0].lower())
            count = 1
    if not 0 < total <= YEAR:
        raise TurnpostError("A length of time must be between a second and a year.")
    return total


def weekdays(command: Command) -> tuple[int, ...]:
    named = {word[:3].title() for word in command.words("WEEKDAY")}
    return tuple(at for at, day in enumerate(WEEKDAYS) if day[:3] in named)


def minute(command: Command) -> int | None:
    """The time of day, in minutes from midnight."""
    if not (text := command.word("TIME").lower().replace("noon", "12:00")):
        return None
    hours, minutes = [*map(int, re.findall(r"\d+", text)), 0][:2]
    if minutes > 59 or hours > (12 if text.endswith("m") else 23):
        raise TurnpostError(f'"{text}" is not a time of day. Write it like 20:00.')
    if text.endswith("m"):
        hours = hours % 12 + 12 * text.endswith("pm")
    return hours * 60 + minutes


def zone(command: Command, default: str) -> str:
    word = command.word("ZONE")
    return zones.named(word) if word else default


def day(text: str, today: date) -> date:
    """With no year, the next such day."""
    numbers = [int(digits) for digits in re.findall(r"\d+", text)]
    month = next((at for at, name in enumerate(MONTHS, 1) if name[:3].lower() in text.lower()), 0)
    try:
        if not month:
            return date(*numbers)
        if len(numbers) > 1:
            return date(numbers[1], month, numbers[0])
        return date(today.year + ((month, numbers[0]) < (today.month, today.day)), month, *numbers)
    except ValueError:
        raise TurnpostError(f'There is no such day as "{text}".') from None


def moment(command: Command, schedule: Schedule, after: float) -> float:
    """A date or the next such weekday. With no time, it keeps the time of day of `after`."""
    clock = Schedule(zone=zone(command, schedule.zone))
    then = clock.local(after)
    at = minute(command)
    at = then.hour * 60 + then.minute if at is None else at
    if text := command.word("DATE"):
        return clock.on(day(text, then.date() - timedelta(days=60)), at)
    return Schedule(weekdays=weekdays(command), minute=at, zone=clock.zone).first_from(after + 1)
