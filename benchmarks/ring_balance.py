"""Whether the Ring is worth playing every turn: bots against each other, and against fixed plans.

    .venv/bin/python benchmarks/ring_balance.py sides --games 200 --seed 1
    .venv/bin/python benchmarks/ring_balance.py plans --games 40 --seed 1 [NAME ...]
    .venv/bin/python benchmarks/ring_balance.py searches --games 100 --seed 1

A fixed plan is one letter of standing orders on turn 1, and silence from then on. The seeds are
those of `turnpost simulate`, so `sides` plays the same games as it does.
"""

import argparse
import gc
from collections import Counter
from functools import lru_cache
from hashlib import sha256
from math import sqrt
from statistics import median

from msgspec.structs import replace

from turnpost.games import selfplay
from turnpost.games.contract import Amendment, Sheet
from turnpost.games.ring import bots
from turnpost.games.ring.game import Ring
from turnpost.games.ring.orders.order_reader import FOR_A_LETTER, OrderReader
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.report import briefing
from turnpost.games.ring.rules import DARK, FELLOWSHIP, SARUMAN, SAURON, SIDES
from turnpost.games.work_budget import Effort

PAIR = "Frodo, Sam"
ESCORTED = f"{PAIR}, Aragorn, Legolas, Gimli"
EIGHT = f"{ESCORTED}, Merry, Pippin, Gandalf"
NINE = f"{EIGHT}, Boromir"
ESCAPE = "All characters: If captured, escape"
LAST = "Frodo fights last"
WEAR = "Standing: Frodo: If attacked, put on the Ring"
FLEE = f"Standing: {PAIR}: If attacked, flee south"
PICK_UP = "Standing: Sam: If the Ring is dropped, take the Ring"
EAST, SOUTH = "Dale then 5429 then 5435", "Gap of Rohan then Pelargir then 4844 then Nurn"


def quest(party, mode, road, *more):
    way = f"{road} then Mount Doom" if road else "Mount Doom"
    journey = f"Standing: {party}: {mode} {way}, then destroy the Ring"
    bearer = party.split(",")[0]
    again = f"Standing: {bearer}: If {bearer} is at Mount Doom, destroy the Ring"
    return FELLOWSHIP, "\n".join((journey, again, ESCAPE, *more))


PLANS = {
    "dale-pair": quest(PAIR, "Scout", EAST),
    "dale-escort": quest(ESCORTED, "March", f"{EAST} then 4935", LAST),
    "harad-pair": quest(PAIR, "March", SOUTH, WEAR),
    "harad-eight": quest(EIGHT, "Scout", SOUTH, LAST),
    "ungol-pair": quest(PAIR, "March", "Cirith Ungol", FLEE),
    "ungol-eight": quest(EIGHT, "March", "Cirith Ungol", LAST),
    "gate-frodo": quest("Frodo", "March", "Old Ford then 4422 then Black Gate", WEAR),
    "gate-escort": quest(ESCORTED, "Scout", "Lorien then Black Gate", LAST, WEAR, PICK_UP),
    "straight-pair": quest(PAIR, "Scout", ""),
    "straight-nine": quest(NINE, "March", "", LAST),
    "ungol-swift": quest(
        "Aragorn, Gandalf, Legolas, Boromir",
        "March",
        "4128 then Cirith Ungol",
        "Frodo: Give the Ring to Aragorn",
    ),
    "gate-feint": quest(
        f"{PAIR}, Aragorn, Gandalf, Gimli",
        "March",
        "Old Ford then 4422 then Black Gate",
        LAST,
        "Standing: Merry, Pippin, Boromir, Legolas: March 4128 then Cirith Ungol then Mount Doom",
    ),
    "rhun-eight": quest(
        EIGHT,
        "March",
        "Old Ford then 4422 then 5429 then 5034 then 4934",
        LAST,
        "Standing: F2, F3: March Minas Tirith",
    ),
    "gate-armed": quest(
        EIGHT,
        "March",
        "Old Ford then 4422 then Black Gate",
        LAST,
        "Standing: If I hold card 1, play 1 on Aragorn",
        "Standing: If I hold card 2, play 2 on Gandalf",
    ),
    "gate-rope": (
        FELLOWSHIP,
        f"Standing: {PAIR}, Aragorn, Gandalf: March Old Ford then 4422 then 4530, then March"
        " Mount Doom avoiding Black Gate and Minas Morgul, then destroy the Ring\n"
        "Standing: If I hold card 9, play 9 on Frodo\n"
        f"Standing: If I hold card 10, play 10 on Frodo\n{LAST}\n{ESCAPE}",
    ),
    "sauron-gondor": (
        SAURON,
        "All armies: March Minas Tirith then Dol Amroth\nStanding: Search Mordor and Ithilien",
    ),
    "sauron-muster": (
        SAURON,
        "Standing: M1, M2, M3, M4, M7: Meet at Osgiliath, then March Minas Tirith then Dol Amroth\n"
        "Standing: Nazgul 1-4: Fly 4833, then Guard\n"
        "Standing: Shagrat, Gorbag, Grishnakh, Ufthak: March 4835, then Guard",
    ),
    "saruman-rohan": (SARUMAN, "All armies: March Helm's Deep then Edoras"),
    "saruman-ford": (
        SARUMAN,
        "Standing: Saruman: Scout 3421, then Ambush Hobbits; if the Ring is taken, March Isengard\n"
        "All armies: March Edoras then Helm's Deep",
    ),
}

# The usual ways of setting out. After turn 1 the bot takes over.
OPENINGS = {
    "nine, High Pass": f"{NINE}: March Old Ford",
    "nine, Hollin": f"{NINE}: Scout Moria",
    "pair, High Pass": f"{PAIR}: Scout Old Ford",
    "pair, Hollin": f"{PAIR}: Scout Redhorn Pass",
}


class Quick(Ring):
    """The same game, less the wording of news and the receipts, which change nothing in it."""

    def __init__(self, seat="", letter=""):
        super().__init__(Ring.shipped_data())
        blank = self.blank_view(FELLOWSHIP)  # parsing depends on no position
        self.seat, self.letter, self.orders = seat, letter, ()
        self.parsed = lru_cache(5000)(lambda text: self._reader(blank).parsed(text))

    def view(self, state, seat):
        view = briefing.brief(self.rules, state, seat)
        settled = {*view.dead, *(one.name for one in view.characters if not one.captive)}
        earlier = (seen for seen in view.earlier if not (seen.names and settled >= {*seen.names}))
        return replace(view, earlier=tuple(earlier))

    def bot(self, view, dice):
        if view.side == self.seat:
            return self.write(view, self.letter if view.turn == 1 and not view.prompt else "")
        reader = self._reader(view)
        reader.parsed = self.parsed
        self.orders = tuple(order for part in bots.afford(reader, dice) for order in part)
        return "\n".join(order.text for order in self.orders)

    def write(self, view, letter):
        read = super().read_orders(view, letter, Sheet())
        if faults := [(o.text, o.message) for o in read.read if o.status != "ok"] or read.ignored:
            raise SystemExit(f"A fixed letter was not entered whole: {faults}")
        self.orders = read.sheet.orders
        return letter

    def read_orders(self, view, text, sheet):
        return Amendment(Sheet(self.orders))

    def _reader(self, view):
        return OrderReader(Roster(self.rules, view), Effort(FOR_A_LETTER))


class Searched(Quick):
    """Turn 1 at its worst: an Orc card for both roads, and The Hunt Is Up for each side."""

    def __init__(self, opening):
        super().__init__()
        self.opening = opening

    def start(self, dice):
        state = super().start(dice)
        cards = enumerate(self.rules.deck.searches, 1)
        wanted = {"Misty Mountains", "Hollin"}
        number = next(n for n, c in cards if c.searchers == "Orcs" and wanted <= {*c.regions})
        edits = [f"give card {card} to {side}" for card, side in zip((91, 92), DARK, strict=True)]
        for edit in (f"search card {number}", *edits):
            state = self.rule(state, edit)
        return state

    def bot(self, view, dice):
        if view.turn > 1 or view.prompt:
            return super().bot(view, dice)
        search = "Play The Hunt Is Up\nSearch Misty Mountains and Hollin"
        return self.write(view, search if view.side in DARK else self.opening)


def seeds(seed, games):
    return [sha256(f"simulate {seed} {number}".encode()).digest() for number in range(games)]


def share(count, games):
    """With Wilson's 95% interval."""
    z = 1.96
    middle = (count + z * z / 2) / (games + z * z)
    margin = z * sqrt(count * (games - count) / games + z * z / 4) / (games + z * z)
    return (
        f"{count:>4} {count / games:>6.1%} ({max(0, middle - margin):.0%} to {middle + margin:.0%})"
    )


def ways(results):
    counts = Counter(result.victory for result in results)
    return ", ".join(f"{victory} {count}" for victory, count in counts.most_common())


def sides(seeds, names):
    game = Quick()
    results = [selfplay.play(game, seed) for seed in seeds]
    for side in (*SIDES, "nobody"):
        won = [one for one in results if (one.winners or ("nobody",)) == (side,)]
        print(f"{side:<12}{share(len(won), len(results))}  {ways(won)}")
    early = sum(one.victory == "military" and one.turns < 12 for one in results)
    print(f"Median {median(one.turns for one in results):g} turns. Military before 12: {early}.")


def plans(seeds, names):
    for name in names or PLANS:
        seat, letter = PLANS[name]
        game = Quick(seat, letter)
        results = [selfplay.play(game, seed) for seed in seeds]
        won = sum(result.winners == (seat,) for result in results)
        print(f"{name:<16}{share(won, len(results))}  {ways(results)}", flush=True)


def searches(seeds, names):
    """A game counts as decided if anyone was captured, and a dark side then wins by turn 7."""
    for name in names or OPENINGS:
        game, taken, ring, decided = Searched(OPENINGS[name]), [], 0, 0
        for seed in seeds:
            turns = selfplay.turns(game, seed)
            state = next(turns).state
            held = [
                one for one in state.characters.values() if one.guard and one.side == FELLOWSHIP
            ]
            taken.append(len(held))
            ring += state.bearer in held
            if held:
                *_, (_, last) = zip(range(2, 8), turns, strict=False)
                decided += bool(game.phase(last.state).winners)
        print(
            f"{name:<16} captured {sum(taken) / len(seeds):.1f}, at most {max(taken)};"
            f" Ring taken {share(ring, len(seeds))}; decided {share(decided, len(seeds))}",
            flush=True,
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (sides, plans, searches)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=parts)
    parser.add_argument("names", nargs="*", help="plans or openings; all, if none is named")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seed", default="1")
    arguments = parser.parse_intermixed_args()
    gc.set_threshold(100_000)  # a game makes much garbage, and few cycles
    parts[arguments.part](seeds(arguments.seed, arguments.games), arguments.names)
