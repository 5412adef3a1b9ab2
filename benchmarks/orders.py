"""How fast Ring orders are read: a full sheet, free English, the worst letters, a cold `check`.

Run it as `python benchmarks/orders.py`. Times are the best of several runs, in CPU time.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable

from turnpost.games import lines
from turnpost.games.contract import Sheet
from turnpost.games.dice import Dice
from turnpost.games.ring.game import Ring
from turnpost.games.ring.orders.sheet_reader import MOST_ORDERS
from turnpost.games.ring.orders.syntax import parser
from turnpost.games.ring.view import View

SHEET = """\
Frodo, Sam: Scout to Lorien avoiding Moria; if Nazgul are spotted within 2 hexes, Flee west
Gandalf: March Edoras
Aragorn, Legolas, Gimli: March 2511-2512-2513-2514 then Ambush any Orcs
Merry, Pippin: Scout south; if attacked and Gandalf is not present, Flee North
Boromir: March to Minas Tirith
Army at Osgiliath: If a Large or larger army is spotted, Flee to Minas Tirith
Imrahil's army: March to Pelargir
Standing: Sam: If Frodo is killed, take the Ring
Interrupt if Frodo is attacked
F3: March to Minas Tirith
Rumor: Gandalf is in Dunland
Rumor: Frodo is dead
"""


FREE = """\
Frodo and Sam should creep towards Lorien, but if they see any Nazgul they run west
Can gandalf go to edoras please
Send Aragorn, Legolas and Gimli off to Moria and have them lie in wait for Orcs there
Merry and Pippin make their way quietly to Fangorn
Boromir rides for Minas Tirith with all speed, for his city has need of him
Should a big army show up, the army at Osgiliath falls back to Minas Tirith
Imrahil takes his knights to Pelargir
From now on, should Frodo die, Sam picks up the Ring
Wake me if anything happens to attack Frodo
Theoden and his riders stay where they are
Let it be whispered that Gandalf is in Dunland
Eowyn: never leave Dunharrow unless it is attacked
"""

# As many orders as a sheet may have, the first of which has every army's route forecast.
FULL_SHEET = [
    "My armies: March to " + ", ".join(["Hobbiton", "Umbar", "Erebor", "Erech"] * 18),
    *(f"Gorbag: Hold {n} points" for n in range(1, MOST_ORDERS)),
]


def worst_letters() -> dict[str, str]:
    """For Sauron. Each line differs from the rest, so that nothing is done only once."""

    def each(line: str) -> str:
        return "".join(line.format(n=n, word=word(n)) + "\n" for n in range(lines.MOST_LINES))

    def word(n: int) -> str:
        return "".join("etaoinshrd"[int(digit)] for digit in f"{n + 1000}") + "land"

    hexes = (f"{column}{row}" for column in range(20, 50, 3) for row in range(12, 42, 4))
    tests = " or ".join(["Orcs attack Shagrat or Gorbag"] * 28)
    return {
        "A million lines": "Shagrat: Hold\n" * 1_000_000,
        "1,000 short orders": each("Shagrat: March north {n}; if Elves are spotted, Flee"),
        "1,000 lists of 100 names": each(", ".join(["Shagrat and Gorbag"] * 50) + " {n}"),
        "1,000 conditions with many parses": each(f"Ufthak: Hold {{n}} points if {tests} is dead"),
        "1,000 lines of misspelled names": each("Shagart: Mrach to {word} {n}"),
        "1,000 lines of chat": each("It was lovely in {word}, and we go again in {n} days"),
        "100 lines of free English": "".join(
            f"if Gorbag sees {n} elves he runs home, but Ufthak chases them down\n\n"
            for n in range(100)
        ),
        "Verbs and nothing else": each("Ufthak {n} " + "go take get run keep leave " * 30),
        "One line of 1,000 characters to mend": "Ufthak goes, " + "and takes it to him if " * 42,
        "Every force sent round the map": "My forces: March to " + ", then ".join(hexes),
        "A long condition, cut": f"Ufthak: If {' or '.join(['no Elves are spotted'] * 30)}, Flee",
    }


def coldly(game: Ring, view: View, text: str, sheet: Sheet | None = None) -> None:
    """As the first letter that a process reads, once the game is loaded."""
    parser.first_prefix.cache_clear()
    game.read_orders(view, text, sheet or Sheet())


def best(work: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return 1000 * min(times)


def cold_check() -> float:
    """With compiled bytecode, as an installed copy has."""
    command = [sys.executable, "-m", "turnpost", "check", "ring", "fellowship"]
    times = []
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        for _ in range(6):
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            subprocess.run(
                command, input=SHEET.encode(), env=environment, capture_output=True, check=True
            )
            times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    return 1000 * min(times)


def main() -> None:
    game = Ring(Ring.shipped_data())
    blank, view = game.blank_view("fellowship"), game.view(game.start(Dice(b"x")), "fellowship")
    total = game.read_orders(view, SHEET, Sheet()).sheet.total
    for name, seen in (("read and priced", blank), ("with forecasts", view)):
        took = best(lambda seen=seen: game.read_orders(seen, SHEET, Sheet()), 50)
        print(f"A sheet of {total} points, {name}: {took:.1f} ms")
    held = game.read_orders(view, FREE, Sheet()).read
    took = best(lambda: coldly(game, view, FREE), 5)
    print(f"{sum(bool(one.suggestions) for one in held)} lines of free English: {took:.0f} ms")
    sauron = game.view(game.start(Dice(b"x")), "sauron")
    full = game.read_orders(sauron, "\n".join(FULL_SHEET), Sheet()).sheet
    for name, text in worst_letters().items():
        took = best(lambda text=text: coldly(game, sauron, text, full), 2)
        print(f"{name}: {took:.0f} ms")
    print(f"turnpost check, from a cold start: {cold_check():.0f} ms")


if __name__ == "__main__":
    main()
