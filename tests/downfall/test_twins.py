"""The twin test: two games that differ only in a secret give a seat the very same letters.

Each pair grows from a position in a bots' game. The secret is changed in one twin, and everyone
gives the same orders in both. All that the seat would be sent before and after the turn is
compared, with the phases and who owes orders in them.
"""

import random
from functools import cache
from itertools import islice

import pytest
from msgspec import json
from msgspec.structs import replace

from tests.downfall import chaos
from tests.downfall.chaos import GAME, WORLD
from tests.downfall.scenario import Scenario
from turnpost.games import selfplay
from turnpost.games.contract import Sheet
from turnpost.games.dice import Dice
from turnpost.games.diplomacy.judging.routes import distances
from turnpost.games.downfall import game_flow, ids, knowledge
from turnpost.games.downfall.state import Ents, Figure, Ring
from turnpost.host.replay import skip_idle_phases
from turnpost.host.templates import Templates

DICE = Dice(b"twins")
LOOSELY_WORDED = (  # whose suggestions try each of the seat's figures, and ask after the secrets
    "Everyone hold\n- Someone grab the Ring\n- Somebody toss the Ring\n- Go along with Merry\n"
    "- Back up Frodo\n- Merry sneaks to North\n- Summon the Balrog\n- Ask the Ents, Gandalf"
)


@cache
def position(number):
    """With the Ring and its hobbits put aside, for the secrets to place."""
    states = (played.state for played in islice(selfplay.turns(GAME, bytes([number])), 14))
    state = [state for state in states if state.when.step == "move"][number * 2].copy()
    state.ring = Ring("forlin")
    for id in (ids.FRODO, ids.MERRY):
        state.figures[id] = Figure(id, ids.RANGER, "piece", "forod")
    return state


def beyond(figures, reach=2):
    far = distances(WORLD.board.neighbours, [figure.at for figure in figures])
    return [at for at in sorted(WORLD.land) if far[at] > reach]


def own(state, seat):
    return [figure for figure in state.figures.values() if figure.power == seat]


def hobbits_underfoot(state, seat, twin):
    """Merry & Pippin share a space with the seat's army, or are far away."""
    watchers = [f for f in state.figures.values() if f.id in (ids.NAZGUL, ids.GREAT_ARMY)]
    quiet = {*beyond(watchers)} - WORLD.terrain.prisons - {ids.MORIA}
    near = [figure.at for figure in own(state, seat) if figure.at in quiet]
    state.figures[ids.MERRY].at = (near or sorted(quiet))[0] if twin else "forod"


def ring_elsewhere(state, seat, twin):
    state.ring = Ring(beyond(own(state, seat))[twin])


def bearer(state, seat, twin):
    """One pair of hobbits has the Ring, or the other, in a space where the seat can see it."""
    safe = (f.at for f in own(state, seat) if not f.slays and f.at not in WORLD.terrain.prisons)
    at = next(at for at in safe if at in WORLD.land)
    state.figures[ids.FRODO].at = state.figures[ids.MERRY].at = at
    state.ring = Ring(at, (ids.FRODO, ids.MERRY)[twin])


def army_takes_it(state, seat, twin):
    """A far army picks the Ring up, or only holds."""
    armies = (u for u in state.standing() if u.kind == "army" and u.power != ids.ENTS)
    army = next(unit for unit in armies if unit.at in beyond(own(state, seat)))
    state.ring = Ring(army.at)
    return {army.power: f"{WORLD.name(army.ref)} {'picks up the Ring' if twin else 'holds'}"}


def counsels(state, seat, twin):
    """Other players give secret orders that come to nothing this month."""
    state.paths = ("shut", "walked")[twin] if seat != ids.RANGER else state.paths
    appellant = ids.GANDALF if seat == ids.RANGER else ids.MERRY
    state.ents = Ents(awake=bool(twin), appeals=[appellant] * twin)
    orders = {
        ids.SAURON: ("Shut pass 1", "Shut pass 1\nConcede"),
        ids.ELVES: ("", "Elrond floods against North"),
        ids.RANGER: ("", "Merry - Ettenmoors\nFrodo picks up the Ring"),
    }
    return {other: texts[twin] for other, texts in orders.items() if other != seat}


SECRETS = [hobbits_underfoot, ring_elsewhere, bearer, army_takes_it, counsels]


def letters(number, seat, secret, twin):
    """Everything that the seat is sent over one turn."""
    state = position(number).copy()
    texts = {}
    for other in GAME.phase(state).owing:
        lines = GAME.bot(GAME.view(state, other), DICE).split("\n")
        texts[other] = "\n".join(line for line in lines if not line.startswith(("Frodo", "Merry")))
    for other, text in (secret(state, seat, twin) or {}).items():
        texts[other] += f"\n{text}"
    view = GAME.view(state, seat)
    receipt = GAME.read_orders(view, chaos.letter(view, random.Random(number)), Sheet())
    loose = GAME.read_orders(view, LOOSELY_WORDED, Sheet())
    assert any(order.suggestions for order in loose.read)
    sheets = {other: chaos.sheet(GAME, state, other, text) for other, text in texts.items()}
    after = skip_idle_phases(GAME, GAME.resolve(state, sheets, {}, DICE).state, DICE)
    sent = [json.encode([receipt, loose]), GAME.phase(state), GAME.phase(after)]
    for shown in (view, GAME.view(after, seat)):
        page = Templates(None).game_part("downfall", GAME.templates, "report", {"view": shown})
        sent += [page.text, json.encode(shown), GAME.pictures(shown)]
    return sent


def twins(secret, seat, number=0):
    return [letters(number, seat, secret, twin) for twin in (0, 1)]


@pytest.mark.parametrize(
    ("secret", "seat", "number"),
    [
        (secret, seat, (row + column) % 3)
        for row, secret in enumerate(SECRETS)
        for column, seat in enumerate(GAME.seats)
        if seat != ids.RANGER or secret not in (hobbits_underfoot, bearer)
    ],
)
def test_a_secret_changes_nothing_that_a_seat_is_sent(secret, seat, number):
    first, second = twins(secret, seat, number)
    assert first == second


def test_the_starting_places_tell_nothing():
    def report(text):
        state = GAME.start(Dice(text.encode()))  # which hides the Ring elsewhere, too
        sheets = {ids.ELVES: chaos.sheet(GAME, state, ids.ELVES, text)}
        return json.encode(GAME.view(GAME.resolve(state, sheets, {}, DICE).state, ids.SAURON))

    assert report("Gandalf starts in Nurn") == report("Gandalf starts in Bree") == report("")


@pytest.mark.parametrize(
    ("setup", "one", "other"),
    [
        (
            "Board: Elven Lords A Rivendell; Sauron: Shut pass 2",
            "Elven Lords: A Rivendell - Carrock",
            "Elven Lords: A Rivendell H",
        ),
        (
            "Board: Ranger Army Rivendell; Sauron: Shut pass 2",
            "Ranger: Ranger Army H then Carrock",
            "Ranger: Ranger Army H",
        ),
        (
            "Board: Elrond Rivendell, Saruman A Hollin; Elven Lords: Elrond floods",
            "Saruman: A Hollin - Rhudaur",
            "Saruman: A Hollin H",
        ),
        (
            "Board: Nazgul Hollin, Gandalf Bree, Elrond Rivendell; Ring: in Hollin; "
            "Elven Lords: Gandalf and Elrond - Hollin",
            "Sauron: Nazgul H",
            "Sauron: Nazgul picks up the Ring",
        ),
        (
            "Board: Nazgul Barad-Dûr, Gandalf Orodruin, Elrond Orodruin, Elven Lords A Orodruin, "
            "Aragorn Bree; Elven Lords: Gandalf and Elrond - Barad-Dûr",
            "Ranger: Aragorn - Hollin",
            "Ranger: Aragorn - Hollin then Dunland",
        ),
    ],
)
def test_a_bystander_cannot_tell_two_orders_apart(setup, one, other):
    def seen(order):
        scenario = Scenario()
        for line in (*setup.split("; "), order, "Play"):
            scenario.follow(line)
        return json.encode(GAME.view(scenario.state, ids.GONDOR))

    assert seen(one) == seen(other)


@pytest.mark.parametrize(
    ("army", "place", "starts", "kind"),
    [
        ("TA", "Dagorlad", ("Brown Lands", "North Ithilien"), "piece-met"),
        ("A", "Dol Guldur", ("Brown Lands", "South Mirkwood"), "prisoner-held"),
    ],
)
def test_news_of_a_piece_does_not_tell_where_it_came_from(army, place, starts, kind):
    def seen(start):
        scenario = Scenario()
        board = f"Board: Sauron {army} {place}, Frodo {start}"
        for line in (board, f"Ranger: Frodo - {place}", "Play"):
            scenario.follow(line)
        return GAME.view(scenario.state, ids.SAURON)

    first, second = map(seen, starts)
    assert [event.kind for event in first.state.log[0].events] == [kind]
    assert json.encode(first) == json.encode(second)


def test_the_twin_test_fails_when_a_view_names_the_bearer(monkeypatch):
    honest = knowledge.known_to
    monkeypatch.setattr(knowledge, "known_to", lambda s, p: replace(honest(s, p), ring=s.ring))
    first, second = twins(bearer, ids.SAURON)
    assert first != second


def test_the_twin_test_fails_when_a_ring_order_shows(monkeypatch):
    monkeypatch.setattr(knowledge, "_as_seen", lambda result: result)
    first, second = twins(army_takes_it, ids.GONDOR)
    assert first != second


def test_the_twin_test_fails_when_who_owes_orders_depends_on_a_secret(monkeypatch):
    position(0)
    honest = game_flow.owes

    def leaky(world, state, power):
        conceded = state.secrets.get(power) and state.secrets[power].concedes
        return honest(world, state, power) and not conceded

    monkeypatch.setattr(game_flow, "owes", leaky)
    first, second = twins(counsels, ids.GONDOR)
    assert first != second
