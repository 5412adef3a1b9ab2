"""Seeded games of random orders, from crowded positions, so that the rules run into each other."""

import random
from functools import cache
from typing import get_args
from unittest.mock import patch

from tests.downfall.scenario import opened
from turnpost.games.contract import Sheet
from turnpost.games.dice import Dice
from turnpost.games.diplomacy.judging.routes import distances
from turnpost.games.downfall import ids, prose
from turnpost.games.downfall.order import FigureOrder, Ref, Verb
from turnpost.games.downfall.rules import gandalf, relations, routes
from turnpost.games.downfall.state import Figure, Ring, When

GAME = opened("downfall")
WORLD = GAME.world
HUBS = ("lossar", "moria", "edoras", "tolfalas", "morgul", "hollin", "isengard", "orodruin")
VERBS = (*get_args(Verb), *["move"] * 12, *["support"] * 12, *["take", "wear", "follow"] * 3)


def crowded(chance, game=GAME):
    """Most figures, and the Ring, packed round one place."""
    state = game.start(Dice(b"chaos"))
    state.when = When(1418, 2, "move")
    far = distances(WORLD.board.neighbours, [chance.choice(HUBS)])
    near = [at for at in sorted(far) if far[at] < 3]
    if chance.random() < 0.5:
        state.figures[ids.DEAD] = Figure(ids.DEAD, ids.RANGER, "army", "lamedon", 3, True)
        state.dead_moves = 8
    state.figures[ids.RANGERS].dispersed = chance.random() < 0.3
    state.figures[ids.GANDALF].mounted = chance.random() < 0.5
    for figure in chance.sample(list(state.figures.values()), len(state.figures)):
        ground = WORLD.water if figure.kind == "fleet" else WORLD.land.keys() - WORLD.terrain.wilds
        at = chance.choice([at for at in near if at in ground] or [figure.at])
        room = figure.kind == "piece" or all(
            relations.stack(state, figure, u) for u in state.standing(at)
        )
        if (
            room
            and figure.power != ids.ENTS
            and not (figure.id == ids.DEAD and at in WORLD.terrain.mordor)
        ):
            figure.at = at
    bearers = [f for f in state.figures.values() if f.at in near and f.kind != "fleet"]
    bearer = chance.choice(bearers)
    state.ring = Ring(bearer.at, chance.choice(["", bearer.id]))
    return state


def order(view, chance):
    """Something like an order. Many are refused."""
    state = view.state
    own = [f for f in state.figures.values() if f.power in view.powers]
    who = chance.choice(
        [*own, gandalf.eagles()] if ids.ELVES in view.powers else own or [gandalf.eagles()]
    )
    if fleeing := [unit for unit in own if unit.dislodged]:
        who = chance.choice(fleeing)
        return FigureOrder("retreat", who.ref, places=(chance.choice(who.retreats),))

    def beside(at):
        return chance.choice(
            sorted(routes.steps(WORLD, Ref(who.id, who.power, who.kind, at))) or [at]
        )

    verb, to = chance.choice(VERBS), beside(who.at)
    if state.when.step == "adjust":
        site = Ref("", who.power, chance.choice(["army", "fleet"]), chance.choice([*state.centres]))
        return chance.choice([FigureOrder("build", site), FigureOrder("disband", who.ref)])
    around = {who.at, to, *WORLD.board.neighbours[to]}
    other = chance.choice([u for u in state.units() if u.at in around] or [*state.units()]).ref
    names = {"shut": chance.choice("12345"), "allow": chance.choice(["horse", "rangers"])}
    twice = verb == "move" and chance.random() < 0.3 and who.id != ids.EAGLES
    return FigureOrder(
        "persist" if verb == "concede" else verb,
        who.ref,
        other,
        "" if verb == "support" and other.at == to else to,
        slay=verb == "move" and who.slays and chance.random() < 0.3,
        then=beside(to) if twice else "",
        otherwise=beside(who.at) if twice else "",
        places=(to,) if verb == "retreat" else (),
        names=(names.get(verb, "horse" if verb == "forbid" else chance.choice(ids.DARK)),),
    )


def letter(view, chance, lines=40):
    return "\n\n".join(prose.notation(WORLD.names, order(view, chance)) for _ in range(lines))


def sheet(game, state, seat, text):
    """No suggestion reaches a sheet, and they are much of the work of reading random lines."""
    with patch("turnpost.games.diplomacy.orders.suggest.suggestions.suggest", return_value=()):
        return game.read_orders(game.view(state, seat), text, Sheet()).sheet


@cache
def history(seed, turns=10):
    """Each turn's state, sheets and result. A bot's orders fill in, to keep some sense in them."""
    chance = random.Random(seed)
    game = opened("downfall" if seed % 4 else f"downfall-{4 + seed // 4 % 4}")
    state, played = crowded(chance, game), []
    while len(played) < turns and not state.ending:
        sheets = {}
        for seat in game.phase(state).owing:
            view = game.view(state, seat)
            text = f"{game.bot(view, Dice(bytes([seed % 256])))}\n\n{letter(view, chance, 12)}"
            sheets[seat] = game.read_orders(view, text, Sheet()).sheet
        after = game.resolve(state, sheets, {}, Dice(b"")).state
        played.append((game, state, sheets, after))
        state = after
    return played
