"""How long the worst letters that the limits allow keep another game's receipt waiting.

    .venv/bin/python -m benchmarks.worst_letter

The judge reads one letter at a time, so that wait is the CPU time of handling the letter and
writing its answers. Each letter goes once to a judge that has already read an ordinary one for
that game. It exits 1 if any takes over 2 seconds.
"""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.orders import worst_letters
from tests.host.club import GM, RED, UNVOUCHED, Club

TARGET = 2.0
ASKING = "REPORT\nREPORT 1\n"


def quoted(text):
    return "".join(f"> {line}\n" for line in text.splitlines())


def cut(text, characters):
    return text[:characters].rpartition("\n")[0] + "\n"


def with_extras(name, text):
    """The orders alone, and with all else that can make work: doubtful lines and reports."""
    yield name, cut(text, 190_000)
    yield f"{name}, all quoted", ASKING + cut(quoted(text[:190_000]), 190_000)
    for size in (1_400, 19_000):
        half = cut(text, size)
        yield f"{name}, {size:,} characters, a quote and reports", f"{ASKING}{half}\n{quoted(half)}"


def letters(game):
    if game == "ring":
        yield (
            '1,000 lines of 60 times "Frodo and Sam"',
            (" ".join(["Frodo and Sam"] * 60) + "\n") * 1000,
        )
        for name, text in worst_letters().items():
            yield from with_extras(name, text)
    else:
        unit = "A Anfalas" if game == "downfall" else "A Paris"
        words = ("".join("etaoinshrd"[int(d)] for d in str(n * 7919)) for n in range(1000, 1999))
        yield from with_extras("Misspelt places", "".join(f"{unit} - {word}\n" for word in words))
    yield "50 commands", "".join(f"PRESS TO all: {n} {'word ' * 180}\n" for n in range(48)) + ASKING
    yield "Garbled accents", ASKING + "NazgÃ»l Ã© â€™ " * 600 + "\n" + ("Ã©" * 4000 + "\n") * 22
    yield "Two rulebooks", "RULES downfall\nRULES ring\n"
    yield (
        "Chat that is nearly commands",
        "".join(f"well, ready {n}, status, delete {n}\n" for n in range(3900)),
    )


def waits(folder, game, seat, ordinary):
    club = Club(folder / game, limits={"letters_per_seat": 10_000})
    club.write(GM, f"CREATE isle {game}\nPLAYER {seat} {RED}\nPLAYER others bot")
    club.reply(GM, "CONFIRM")
    club.reply(RED, "JOIN")
    while club.match().turn < 2 and (
        club.match().stage == "draft" or seat not in club.turn().owing
    ):
        club.reply(GM, "APPROVE", "draft")
    report = club.last(RED, "report")
    club.write(RED, ordinary, report)
    for name, text in letters(game):
        for headers in ({}, UNVOUCHED):
            club.post(RED, text, subject=report.subject, headers=headers)
            began = time.process_time()
            club.judge.handle_next()
            yield time.process_time() - began, f"{game}: {name}{', unproven' * bool(headers)}"
            club.work()
        club.write(RED, "CLEAR", report)


def main():
    games = [
        ("ring", "sauron", "Shagrat: March north\nGorbag go east if he can"),
        ("diplomacy", "france", "A Par - Bur\nA Mar - Spian"),
        ("downfall", "gondor", "A Anfalas - Lebenin"),
    ]
    with TemporaryDirectory() as folder:
        found = sorted(each for game in games for each in waits(Path(folder), *game))
    for seconds, name in found[-12:]:
        print(f"{seconds:5.2f} s  {name}")
    print(f"Those are the slowest of {len(found)} letters.")
    sys.exit(0 if found[-1][0] <= TARGET else "The target was missed.")


if __name__ == "__main__":
    main()
