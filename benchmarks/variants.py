"""Random legal orders on two variants, through our adjudicator and the PyPI package `diplomacy`.

    pip install --target /tmp/rival diplomacy
    python benchmarks/variants.py /tmp/rival [PHASES]

The boards are the package's own files, read by our importer. Each side carries its own position on.
After each phase the units, the centres and every dislodged unit's retreats must be the same. At a
difference, or after ten years, both begin a new game.

A difference is cut down to the fewest orders that show it, and traced to one of the causes below.
Any other is printed, and fails the run.
"""

import sys
from collections import Counter
from pathlib import Path
from random import Random

from turnpost.games.diplomacy.board import space_of
from turnpost.games.diplomacy.importing import read_board
from turnpost.games.diplomacy.judging import adjustments, phases
from turnpost.games.diplomacy.judging.editions import EDITIONS
from turnpost.games.diplomacy.judging.routes import routes
from turnpost.games.diplomacy.order import UnitOrder

MAPS = ("modern", "ancmed")
YEARS = 10

# What the package allows, and the rules do not.
OWN_UNIT_BY_CONVOY = "a power helps a convoyed army to dislodge its own unit (DATC 6.D.12)"
OWN_UNIT_HEAD_ON = "a power helps to dislodge its own unit in a head-on fight (DATC 6.E.3)"
OWN_CONVOY = "a convoy fails though its fleet stays, attacked with its own power's help (6.F.4)"
RETREAT = "a unit that a convoyed army dislodged may retreat to a full or contested space"


def moves(board, position, random):
    """Some convoys, then moves and holds, and last the supports for any of those."""
    units, orders = position.units, {}
    free = random.sample(sorted(units), len(units))
    for space in free:
        if units[space].kind == "A" and random.random() < 0.5:
            orders |= convoy(board, units, space, orders, random)
    for space in (space for space in free if space not in orders and random.random() < 0.55):
        unit = units[space]
        ends = sorted((board.army if unit.kind == "A" else board.fleet)[unit.at])
        ends += [to for to in ends if space_of(to) in units]  # for more fights
        to = random.choice(ends) if ends and random.random() < 0.9 else ""
        orders[space] = UnitOrder("move" if to else "hold", unit.at, unit.kind, to)
    for space in (space for space in free if space not in orders):
        unit = units[space]
        choices = [
            UnitOrder("support", unit.at, unit.kind, space_of(to), other.at, other.kind)
            for other in orders.values()
            for to in [other.to if other.verb == "move" else ""]
            if space_of(to or other.at) in board.reach(unit.kind, unit.at)
        ]
        choices += [each for each in choices if each.to in units] * 3
        orders[space] = random.choice(choices or [UnitOrder("hold", unit.at, unit.kind)])
    return [(units[space].power, order) for space, order in orders.items()]


def convoy(board, units, army, ordered, random):
    fleets = {at for at in board.carriers if at in units and units[at].kind == "F"} - {*ordered}
    shores = sorted({to for at in fleets for to in board.by_water[at] if to in board.army} - {army})
    found = [(to, route) for to in shores for route in routes(board, army, to, fleets)]
    if not found:
        return {}
    to, route = random.choice(found)
    orders = {at: UnitOrder("convoy", at, "F", to, army, "A") for at in route}
    return orders | {army: UnitOrder("move", army, "A", to, way="convoy")}


def retreats(board, position, random):
    for _, each in sorted(position.dislodged.items()):
        unit, to = each.unit, random.choice([*each.retreats * 4, ""])
        yield unit.power, UnitOrder("retreat" if to else "disband", unit.at, unit.kind, to)


def builds(board, position, random):
    for power, due in adjustments.due(board, position).items():
        own = sorted(unit for unit in position.units.values() if unit.power == power)
        for unit in random.sample(own, max(-due, 0)):
            yield power, UnitOrder("disband", unit.at, unit.kind)
        for site in random.sample(adjustments.sites(board, position, power), max(due, 0)):
            kind, at = random.choice(adjustments.buildable(board, site))
            yield power, UnitOrder("build", at, kind)


def in_their_notation(order):
    other = f"{order.other_kind} {order.other}{order.to and ' - '}{order.to}"
    rest = {
        "move": f"- {order.to}{order.way and ' via'}",
        "retreat": f"r {order.to}",
        "support": f"s {other}",
        "convoy": f"c {other}",
    }
    return f"{order.kind} {order.at} {rest.get(order.verb, order.verb[0])}".upper()


def our_facts(position):
    facts = {f"{unit.power} has {unit}" for unit in position.units.values()}
    facts |= {f"{owner} owns {centre}" for centre, owner in position.centres.items()}
    for each in position.dislodged.values():
        facts |= {f"{each.unit.power} can take {each.unit} to {to}" for to in each.retreats}
    return {fact.lower() for fact in facts}


def their_facts(game, given, next_step):
    for name in game.powers:
        game.set_orders(name, [in_their_notation(o) for p, o in given if p.upper() == name])
    game.process()
    while game.phase_type != next_step and not game.is_game_done:
        game.process()  # a phase in which nobody has a choice
    facts = set()
    for name, power in game.powers.items():
        facts |= {f"{name} has {unit}" for unit in power.units}
        facts |= {f"{name} owns {centre}" for centre in power.centers}
        for unit, ends in power.retreats.items():
            facts |= {f"{name} can take {unit} to {to}" for to in ends}
    return {fact.lower() for fact in facts}


class Trial:
    """One phase, which can be played again on both sides with other orders."""

    def __init__(self, board, position, game):
        self.board, self.position = board, position
        self.name, self.state = game.map_name, game.get_state()
        self.new_game = type(game)

    def play(self, given, game=None):
        if game is None:
            game = self.new_game(map_name=self.name)
            game.set_state(self.state)
        played = phases.play(self.board, EDITIONS["2000"], self.position, given)
        theirs = their_facts(game, given, played.after.when.step)
        return played, our_facts(played.after) ^ theirs

    def fewest_orders(self, given):
        """Orders that still give a difference, and of which none can be left out."""
        size = len(given)
        while size := size // 2:
            for start in reversed(range(0, len(given), size)):
                fewer = given[:start] + given[start + size :]
                if self.play(fewer)[1]:
                    given = fewer
        return given


def compare(rival, name, wanted):
    from diplomacy import Game

    board, _ = read_board(Path(rival, f"diplomacy/maps/{name}.map"))
    random, seen, game = Random(name), Counter(), None
    while seen["phases"] < wanted:
        if game is None:
            game, position = Game(map_name=name), phases.opening(board)
        orders = {"M": moves, "R": retreats, "A": builds}[position.when.step]
        given, trial = list(orders(board, position, random)), Trial(board, position, game)
        played, differences = trial.play(given, game)
        seen.update(["phases", *["dislodged"] * sum(bool(r.dislodged_by) for r in played.results)])
        seen.update(result.order.verb for result in played.results)
        seen.update(result.why.reason for result in played.results if result.why)
        seen["illegal"] += sum(result.illegal for result in played.results)
        if differences:
            seen.update(["differing", *trace(trial, given)])
        position = played.after
        over = phases.winner(board, position) or position.when.year >= board.first_year + YEARS
        if differences or over:
            game = None
    return seen


def trace(trial, given):
    """The cause of each difference in a phase. Its orders are taken out until none is left."""
    while given and trial.play(given)[1]:
        few = trial.fewest_orders(given)
        cause = cause_of(trial.position, few, *trial.play(few))
        if cause == "untraced":
            print(trial.name, trial.position.when.code, sorted(trial.play(few)[1]))
            print(*(f"  {power}: {in_their_notation(order)}" for power, order in few), sep="\n")
        yield cause
        given = [each for each in given if each not in few]


def cause_of(position, given, played, differences):
    owners = {space: unit.power for space, unit in position.units.items()}
    moves = {order.at: order for _, order in given if order.verb == "move"}
    convoyed = {at for at, order in moves.items() if order.way}
    for power, order in given:
        if order.verb == "support" and owners.get(order.to) == power:
            if order.other in convoyed:
                return OWN_UNIT_BY_CONVOY
            if any(each.verb == "convoy" and each.at == order.to for _, each in given):
                return OWN_CONVOY
            if any(result.why and result.why.reason == "head-on" for result in played.results):
                return OWN_UNIT_HEAD_ON
    theirs_alone = differences - our_facts(played.after)
    only_retreats = all(" can take " in fact for fact in differences)
    by_convoy = any(result.dislodged_by in convoyed for result in played.results)
    return RETREAT if by_convoy and only_retreats and theirs_alone == differences else "untraced"


def main(rival, wanted="1000"):
    sys.path[0:1] = []  # or diplomacy.py, beside this file, would be imported as the package
    sys.path.append(rival)
    differences = 0
    for name in MAPS:
        seen = compare(rival, name, int(wanted))
        shown = "phases differing illegal move support cut convoy convoy-broken dislodged retreat"
        print(f"{name}: {', '.join(f'{seen[key]} {key}' for key in shown.split())}")
        for cause in (OWN_UNIT_BY_CONVOY, OWN_UNIT_HEAD_ON, OWN_CONVOY, RETREAT, "untraced"):
            print(f"  {seen[cause]}: {cause}")
        differences += seen["untraced"] + seen["illegal"]
    sys.exit(1 if differences else 0)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 1 else sys.exit(__doc__)
