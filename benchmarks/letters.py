"""What it costs to publish a turn of the Ring: three reports, with their pictures, ready to send.

    .venv/bin/python benchmarks/letters.py

Bots play three whole games through a real judge and database. Each figure is the CPU time of
handling the GM's APPROVE. A new process first draws the land, so its first game is the slowest.
"""

import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import json

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.host.club import GM, Club
from turnpost.games.dice import Dice
from turnpost.games.ring.game import Ring

GAMES = 3
GAME = Ring(Ring.shipped_data())
PLAYERS = {seat: f"{seat}@club.test" for seat in GAME.seats}


def play(club):
    """Yields the seconds that each turn took to publish. The last includes the chronicle."""
    seats = [f"PLAYER {seat} {address}" for seat, address in PLAYERS.items()]
    club.write(GM, "\n".join(["CREATE moria ring", *seats, "DEADLINE every 3 days"]))
    club.reply(GM, "CONFIRM")
    for address in PLAYERS.values():
        club.reply(address, "JOIN", "invitation")
    while club.match("moria").stage != "over":
        for address in PLAYERS.values():
            report = club.last(address, "report")
            view = json.decode(report.files["report.json"], type=GAME.view_type)
            club.write(address, GAME.bot(view, Dice(b"", report.turn)), report)
        while club.match("moria").stage != "draft":
            club.reply(GM, "PROCESS")
        club.post(GM, "APPROVE", club.last(GM, "draft"))
        began = time.process_time()
        club.judge.handle_next()
        yield time.process_time() - began
        club.work()


def main():
    seconds, sizes = [], []
    for number in range(GAMES):
        with TemporaryDirectory() as folder:
            club = Club(Path(folder) / "club")
            club.judge.services.new_seed = lambda number=number: bytes([number]) * 32
            *turns, last = play(club)
            club.judge.close()
        seconds += turns
        mail = [one for address in PLAYERS.values() for one in club.inbox[address]]
        sizes += [len(one.raw) / 1000 for one in mail if one.kind == "report"]
        print(
            f"Game {number + 1}, {len(turns) + 1} turns: median {statistics.median(turns):.2f} s, "
            f"slowest {max(turns):.2f} s; the last turn, with the chronicle, {last:.1f} s; "
            f"the chronicle's letter {len(mail[-1].raw) / 1000:.0f} KB"
        )
    print(f"{len(seconds)} turns published: median {statistics.median(seconds):.2f} s")
    print(f"Reports as sent: median {statistics.median(sizes):.0f} KB, largest {max(sizes):.0f} KB")


if __name__ == "__main__":
    main()
