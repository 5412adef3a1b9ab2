"""The twin test: two games that differ only in a secret give a seat the very same letters.

Each pair grows from a random game. The secret is changed in one twin, the seat gives the same
random orders in both, and all that it would be sent before, during and after the turn is compared.
"""

import random

import pytest
from msgspec import json
from msgspec.structs import replace

from tests.ring import chaos
from tests.ring.chaos import GAME
from tests.ring.scenario_position import position
from turnpost.games.ring.meaning import Ambush, Pick
from turnpost.games.ring.report import briefing
from turnpost.games.ring.rules import DARK, FELLOWSHIP, SIDES
from turnpost.games.ring.state import Character, State
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge import visibility
from turnpost.games.ring.turn.movement import steering
from turnpost.host.templates import Templates

BOARD = GAME.rules.board
LURKERS = {"fellowship": "Ufthak", "sauron": "Pippin", "saruman": "Pippin"}
REMOTE = ["0410", "0510"]  # in Lindon, where no random order leads


def copy(state):
    return json.decode(json.encode(state), type=State)


def put(state, name, hex, **fields):
    """Start a character afresh somewhere, with nothing to do and no tie to anyone."""
    for side in state.sides.values():
        side.directives = [given for given in side.directives if name not in given.reading]
        for given in side.directives:
            given.forces = [force for force in given.forces if force != name]
    for other in state.characters.values():
        other.follows = "" if other.follows == name else other.follows
        other.guard = "" if other.guard == name else other.guard
    old = state.characters.get(name)
    if old and old.items:
        state.lying.setdefault(old.hex, []).extend(old.items)
    side = GAME.rules.characters[name].side
    state.characters[name] = Character(name=name, side=side, hex=hex, track=[hex], **fields)


def far_away(state, seat, twin):
    """Someone is in one place or another, where the seat has no eyes."""
    put(state, LURKERS[seat], REMOTE[twin])


def in_ambush(state, seat, twin):
    """An ambush for a quarry that never comes lies on one side or the other of the seat's force."""
    pairs = (
        (a, b)
        for one in state.characters.values()
        if one.side == seat and not one.guard and one.name != LURKERS[seat]
        for a in BOARD.grid.neighbours(one.hex)
        for b in BOARD.grid.neighbours(one.hex)
        if a < b and BOARD.cost(a) and BOARD.cost(b) and BOARD.region[a] == BOARD.region[b]
    )
    waiting = (Ambush(Pick(whose="enemy", races=("Ent",))),)
    put(state, LURKERS[seat], next(pairs)[twin], mode="ambush", hidden=True, lasting=waiting)


def hands(state, seat, twin):
    """The other two sides hold each other's cards."""
    first, second = (state.sides[side] for side in SIDES if side != seat)
    for side in (first, second):
        side.directives = [given for given in side.directives if "card" not in given.reading]
    if twin:
        first.hand, second.hand = second.hand, first.hand


def bearer(state, seat, twin):
    """One hobbit has the Ring, or another."""
    for items in (*state.lying.values(), *(one.items for one in state.characters.values())):
        items[:] = [item for item in items if item != "Ring"]
    state.worn = False
    here = GAME.rules.hex_of("Lorien")
    put(state, "Merry", here, items=[] if twin else ["Ring"])
    put(state, "Pippin", here, items=["Ring"] if twin else [])


def secret_orders(state, seat, twin):
    """Another side gives orders, and is interrupted, far from the seat's sight."""
    name = LURKERS[seat]
    put(state, name, REMOTE[0])
    wander = f"{name}: March to {REMOTE[1]}\nInterrupt if {name} enters {REMOTE[1]}"
    return {GAME.rules.characters[name].side: wander} if twin else None


SECRETS = [far_away, in_ambush, hands, bearer, secret_orders]


def letters(state, seat, secret, twin, dice):
    """Everything that the seat is sent over one turn."""
    state = copy(state)
    others = secret(state, seat, twin) or {}
    visibility.look(Turn(GAME.rules, state, dice))
    view = GAME.view(state, seat)
    text = chaos.orders(view, random.Random(dice.number("twins")), lines=30)
    if secret is in_ambush:  # which a search rightly finds
        text = "\n".join(line for line in text.split("\n") if "Search" not in line)
    # The last lines get no suggestions, which are slow.
    lines = text.split("\n")
    receipt = GAME.read_orders(
        view, "\n".join(lines[:10]), chaos.sheet(view, "\n".join(lines[10:]))
    )
    sheets = {side: chaos.sheet(GAME.view(state, side), sent) for side, sent in others.items()}
    sheets[seat] = receipt.sheet

    def answer(view):
        return chaos.orders(view, random.Random(0), 6) if view.side == seat else ""

    after, prompts, _ = chaos.resolve(state, sheets, dice, answer)
    sent = [json.encode(receipt), GAME.pictures(view, receipt.sheet)]
    parts = [("prompt", prompt.view) for prompt in prompts if prompt.seat == seat]
    for name, shown in (("report", view), *parts, ("report", GAME.view(after, seat))):
        page = Templates(None).game_part("ring", GAME.templates, name, {"view": shown})
        sent += [page.text, page.html, json.encode(shown)]
    return [*sent, GAME.pictures(shown)]


def twins(secret, seat, number, turn):
    state, _, _, dice, _ = chaos.history(number)[turn]
    return [letters(state, seat, secret, twin, dice) for twin in (0, 1)]


@pytest.mark.parametrize(("number", "turn"), [(0, 1), (1, 4), (2, 6)])
@pytest.mark.parametrize(
    ("secret", "seat"),
    [(secret, seat) for secret in SECRETS for seat in (DARK if secret is bearer else SIDES)],
)
def test_a_secret_changes_nothing_that_a_seat_is_sent(secret, seat, number, turn):
    first, second = twins(secret, seat, number, turn)
    assert first == second


@pytest.mark.parametrize(("secret", "seat"), [(in_ambush, FELLOWSHIP), (bearer, "sauron")])
def test_a_secret_changes_neither_the_planning_page_nor_a_close_up(secret, seat):
    def sent(twin):
        state, _, _, dice, _ = chaos.history(1)[4]
        secret(state := copy(state), seat, twin)
        visibility.look(Turn(GAME.rules, state, dice))
        view = GAME.view(state, seat)
        sheet = chaos.sheet(view, chaos.orders(view, random.Random(0), lines=10))
        places = ["Lorien", *(one.name for one in view.characters)]
        return [GAME.planner(view, sheet), *(GAME.close_up(view, place) for place in places)]

    assert sent(0) == sent(1)


FORETOLD = """M1: March to Minas Tirith
M2: March to Helm's Deep
Gorbag: Pursue Men
M1: If the enemy's strength is over 30, Flee east
Give M3 to Saruman
Interrupt if Gorbag spots Elves
"""


def foretold(garrison, far_garrison, lurker):
    """Sauron sees only the size of the first garrison, and nothing of the rest."""
    state = position(
        GAME.rules,
        f"""M1 at Osgiliath: 50 Eye Orcs
        M2 at Dol Guldur: 30 Eye Orcs
        M3 at Umbar: 9 Haradrim
        Gorbag at Osgiliath
        Boromir at Minas Tirith
        F1 at Minas Tirith: {garrison} Men of Gondor
        {far_garrison}
        {lurker}""",
    )
    return chaos.sheet(GAME.view(state, "sauron"), FORETOLD)


def test_a_forecast_tells_nothing_that_its_side_has_not_seen():
    first = foretold(26, "F2 at Helm's Deep: 70 Elves", "Legolas at Osgiliath: hidden")
    assert first == foretold(50, "Helm's Deep: held by fellowship", "Legolas at Lorien")
    assert first != foretold(51, "F2 at Helm's Deep: 70 Elves", "Legolas at Osgiliath: hidden")
    words = json.encode(first).decode()
    for told in (
        "26 to 50",
        "true strength",
        "Nothing is known",
        "cannot be attacked",
        "hands Umbar",
        "no garrison",
    ):
        assert told in words


def test_the_twin_test_fails_when_a_view_tells_of_the_bearer(monkeypatch):
    honest = briefing.brief

    def leaky(rules, state, seat):
        bearers = (state.bearer.name,) if state.bearer else ()  # a forecast's position has none
        return replace(honest(rules, state, seat), dead=bearers)

    chaos.history(0)
    monkeypatch.setattr(briefing, "brief", leaky)
    first, second = twins(bearer, "sauron", 0, 1)
    assert first != second


def test_the_twin_test_fails_when_a_route_bends_round_an_unseen_ambush(monkeypatch):
    honest = steering.next_hex

    def clairvoyant(turn, job):
        hex = honest(turn, job)
        near = [unit for there in BOARD.grid.neighbours(job.hex) for unit in turn.at.get(there, ())]
        return None if any(unit.hidden and unit.hex == hex for unit in near) else hex

    def toward_the_ambush(view, *_, **__):
        return f"Frodo, Sam: March to {trap}"

    state, *_ = chaos.history(0)[0]
    probe = copy(state)
    in_ambush(probe, FELLOWSHIP, 0)
    trap = probe.characters[LURKERS[FELLOWSHIP]].hex
    monkeypatch.setattr(chaos, "orders", toward_the_ambush)
    first, second = twins(in_ambush, FELLOWSHIP, 0, 0)
    assert first == second
    monkeypatch.setattr(steering, "next_hex", clairvoyant)
    first, second = twins(in_ambush, FELLOWSHIP, 0, 0)
    assert first != second
