"""Our adjudicator beside the PyPI package `diplomacy`, on five real games.

    pip install --target /tmp/rival diplomacy
    python benchmarks/diplomacy.py /tmp/rival

Both read the same orders, in that package's notation. Each timing is the CPU time of one pass in a
new process, so no cache is warm; loading the program, its board, grammar and sentences is timed
apart.

- "movement" is reading and resolving the movement phases, from a position that is already set.
- "adjudicate" is every phase, from a line of JSON to a line of JSON. We read the position from each
  line. The package is spared that: it carries its own position on, and reads only the orders.
"""

import json
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import process_time

ROOT = Path(__file__).parents[1]
GAMES = ROOT.parent / "shared/diplomacy/games"
RUNS = 5
TARGETS = {"movement": 5, "adjudicate": 3}
THEIR_CODES = {"mid": "mao", "nat": "nao", "nrg": "nwg", "gol": "lyo"}


def recorded_games():
    from tests.diplomacy.outside import real_game

    games = [real_game(path)[:-1] for path in sorted(GAMES.glob("game_*.txt"))]
    for phase in (phase for game in games for phase in game):
        retreating = phase["phase"].endswith("R")
        standing = phase["dislodged" if retreating else "units"].values()
        units = {unit[2:5]: unit for each in standing for unit in each}
        for orders in phase["orders"].values():
            orders[:] = [in_their_notation(order, units, retreating) for order in orders]
    return games


def in_their_notation(order, units, retreating):
    def unit(place):
        return units.get(place[:3], f"A {place}")

    match order.split():
        case ["build", kind, place]:
            text = f"{kind[0]} {place} B"
        case ["remove", place] | [place, "disband"]:
            text = f"{unit(place)} D"
        case [place, "hold"]:
            text = f"{unit(place)} H"
        case [place, "move", to, *via]:
            text = f"{unit(place)} {'R' if retreating else '-'} {to}{' VIA' if via else ''}"
        case [place, verb, other, *move]:
            text = f"{unit(place)} {verb[0]} {unit(other)}{f' - {move[1]}' if move else ''}"
    return " ".join(THEIR_CODES.get(word, word) for word in text.split()).upper()


def ours(task, games):
    began = process_time()
    from turnpost.games import wording
    from turnpost.games.diplomacy import endings, variants
    from turnpost.games.diplomacy.adjudicate import question
    from turnpost.games.diplomacy.judging import editions, phases
    from turnpost.games.diplomacy.orders import grammar

    game = variants.diplomacy(variants.diplomacy.shipped_data())
    grammar.parser(grammar.FILE)  # as the reader asks for it, or the cache would miss
    wording.macros(endings.NEWS)
    loading, spent, ends = process_time() - began, 0, []
    for recorded in games:
        for phase in recorded:
            if task == "adjudicate":
                line = json.dumps(phase)
                began = process_time()
                game.adjudicate(line)
                spent += process_time() - began
            elif phase["phase"].endswith("M"):
                bare = json.dumps(phase | {"orders": {}})
                position = question.read(game.reader, game.names, bare).position
                began = process_time()
                given = [
                    (power, order)
                    for power, texts in phase["orders"].items()
                    for text in texts
                    for _, order in game.reader.line(text)
                ]
                phases.play(game.board, editions.EDITIONS["2000"], position, given)
                spent += process_time() - began
    for recorded in games:
        units = json.loads(game.adjudicate(json.dumps(recorded[-1])))["units"]
        ends.append(in_common(unit for each in units.values() for unit in each))
    return loading, spent, ends


def theirs(task, games):
    began = process_time()
    from diplomacy import Game

    Game()
    loading, spent, ends = process_time() - began, 0, []
    for recorded in games:
        game = Game()
        for phase in recorded:
            while game.get_current_phase() != phase["phase"]:  # one with nothing to do
                game.process()
            line = json.dumps({"orders": phase["orders"]})
            began = process_time()
            orders = (json.loads(line) if task == "adjudicate" else phase)["orders"]
            for power, texts in orders.items():
                game.set_orders(power.upper(), texts)
            played = game.process()
            if task == "adjudicate":
                results = {unit: list(map(str, each)) for unit, each in played.results.items()}
                json.dumps([game.get_units(), game.get_centers(), results])
            if task == "adjudicate" or phase["phase"].endswith("M"):
                spent += process_time() - began
        ends.append(in_common(u for each in game.get_units().values() for u in each if u[0] != "*"))
    return loading, spent, ends


def in_common(units):
    return sorted(f"{unit[0]} {THEIR_CODES.get(unit[2:], unit[2:])}".upper() for unit in units)


def main(rival):
    phases = [phase["phase"] for game in recorded_games() for phase in game]
    counts = {"movement": sum(code.endswith("M") for code in phases), "adjudicate": len(phases)}
    met = True
    for task, target in TARGETS.items():
        runs = {"ours": [], "theirs": []}
        for _ in range(RUNS):
            for side, its in runs.items():
                command = [sys.executable, __file__, rival, side, task]
                its.append(json.loads(subprocess.check_output(command)))
        if runs["ours"][0][2] != runs["theirs"][0][2]:
            sys.exit("The two did not reach the same final positions.")
        ms = {side: 1000 * median(run[1] for run in runs[side]) / counts[task] for side in runs}
        loads = {side: median(run[0] for run in runs[side]) for side in runs}
        ratio = ms["theirs"] / ms["ours"]
        met = met and ratio >= target
        print(
            f"{task}, {counts[task]} phases: {ms['ours']:.3f} ms against {ms['theirs']:.3f} ms, "
            f"{ratio:.1f} times faster (target {target}); "
            f"loading {loads['ours']:.2f} s against {loads['theirs']:.2f} s"
        )
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    if len(sys.argv) == 1 or not GAMES.is_dir():
        sys.exit(f"{__doc__}\nThe games are read from {GAMES}.")
    sys.path[0:1] = [str(ROOT)]  # or this file would be imported as the package
    sys.path.append(sys.argv[1])
    if len(sys.argv) == 2:
        main(sys.argv[1])
    else:
        print(json.dumps(globals()[sys.argv[2]](sys.argv[3], recorded_games())))
