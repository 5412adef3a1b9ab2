"""The bots write what a player could, and do the obvious thing where there is one."""

import re
from functools import cache
from itertools import islice

import pytest
from msgspec import json
from msgspec.structs import replace

from benchmarks.ring_balance import OPENINGS, PLANS, Quick, Searched
from tests.ring import chaos
from turnpost.games import selfplay
from turnpost.games.contract import Sheet
from turnpost.games.dice import Dice
from turnpost.games.ring import bots
from turnpost.games.ring.game import Ring
from turnpost.games.ring.view import Alarm, Army, Card, Prisoner, Sighting, View
from turnpost.games.ring.view import Ring as TheRing

GAME = Ring(Ring.shipped_data())
DICE = Dice(b"bots")
SEEDS = range(4)
NUMBERS = {card.name: number for number, card in GAME.rules.cards.items()}
hex_of = GAME.rules.hex_of


@cache
def letters(seed):
    return [one for turn in selfplay.turns(GAME, bytes([seed])) for one in turn.letters]


def read(view, text):
    return GAME.read_orders(view, text, Sheet())


def position(side, turn=8, moved=None, **fields):
    """The opening view, with no cards, later in the game and with some characters elsewhere."""
    view, moved = GAME.view(GAME.start(DICE), side), moved or {}
    characters = tuple(replace(one, hex=moved.get(one.name, one.hex)) for one in view.characters)
    return replace(view, **{"turn": turn, "characters": characters, "cards": (), **fields})


def assert_well_written(view, text):
    letter = read(view, text)
    assert [order.message for order in letter.read if order.status != "ok"] == []
    assert letter.ignored == ()
    assert letter.sheet.total <= view.allowance


@pytest.mark.parametrize("seed", SEEDS)
def test_every_letter_of_a_game_is_read_whole_and_within_the_allowance(seed):
    for letter in letters(seed):
        assert_well_written(letter.view, letter.text)


@pytest.mark.parametrize("seed", SEEDS[:2])
def test_not_even_a_draft_is_refused(seed):
    for letter in letters(seed):
        for paragraph in bots.draft(GAME.rules, letter.view, DICE):
            for line in paragraph:
                assert [order.status for order in read(letter.view, line).read] in (["ok"], ["cut"])


def test_the_bots_use_every_kind_of_order():
    for side, wanted in {
        "fellowship": ("Interrupt", "Standing:", "If ", "Play ", "Rumor:"),
        "sauron": ("Search ", "Interrupt", "Guard ", "Fly ", "Storm ", "Play ", "Rumor:"),
        "saruman": ("Search ", "Standing:", "; if ", "Storm ", "Play ", "Rumor:"),
    }.items():
        text = "\n".join(one.text for seed in SEEDS for one in letters(seed) if one.seat == side)
        assert [words for words in wanted if words not in text] == []


def test_every_game_opens_with_an_interrupt_that_sends_frodo_on_by_one_of_many_roads():
    answers = set()
    for seed in range(16):
        first = next(selfplay.turns(GAME, b"opening %d" % seed))
        asked = next(one for one in first.letters if one.view.prompt)
        assert asked.seat == "fellowship"
        assert asked.text.startswith("Frodo, Sam")
        assert_well_written(asked.view, asked.text)
        answers.add(asked.text)
    assert len(answers) > 6


def test_a_report_that_came_by_mail_gives_the_same_letter():
    for letter in letters(0):
        mailed = json.decode(json.encode(letter.view), type=View)
        assert GAME.bot(mailed, DICE) == GAME.bot(letter.view, DICE)


@pytest.mark.parametrize("seed", range(3))
def test_a_bot_can_take_over_from_a_reckless_player(seed):
    for state, *_ in chaos.history(seed):
        for side in GAME.seats:
            view = GAME.view(state, side)
            assert_well_written(view, GAME.bot(view, DICE))


def test_planted_rumors_are_false():
    for letter in letters(0):
        where = {one.name: GAME.rules.board.region[one.hex] for one in letter.view.characters}
        for line in letter.text.splitlines():
            if line.startswith("Rumor:"):
                name, region = re.fullmatch(
                    r"Rumor: (?:The )?(.+) is in (?:the )?(.+)\.", line
                ).groups()
                assert where[name] != region


def test_at_the_crack_of_doom_the_ring_is_destroyed():
    crack = hex_of("Crack of Doom")
    view = position("fellowship", moved={"Frodo": crack}, ring=TheRing(crack, "Frodo"))
    assert GAME.bot(view, DICE).startswith("Frodo: Destroy the Ring.")


def bearer_at(hex, *others, items=(), cards=()):
    view = position(
        "fellowship",
        moved=dict.fromkeys(("Frodo", *others), hex),
        ring=TheRing(hex, "Frodo"),
        cards=tuple(Card(NUMBERS[name], name, "", playable=True) for name in cards),
    )
    frodo, *rest = view.characters
    frodo = replace(frodo, items=(*items, "Ring"))
    return replace(view, characters=(frodo, *(one for one in rest if one.name in others)))


def path(view):
    return re.findall(r"\d{4}", GAME.bot(view, DICE).splitlines()[0])


def test_the_party_keeps_away_from_a_gate_where_nazgul_are_seen():
    view = bearer_at("4432", "Aragorn", "Gandalf")
    watch = Sighting(hex_of("Black Gate"), "characters", "Nazgul", 7, several=True)
    assert hex_of("Black Gate") in path(view)
    assert hex_of("Black Gate") not in path(replace(view, earlier=(watch,)))


def test_with_the_rope_no_gate_is_needed():
    assert path(bearer_at("4533", items=["Elven Rope"])) == ["4633"]
    assert GAME.rules.board.ground["4633"] == "mountain"


def test_lembas_is_kept_for_the_run_from_outside_the_gate_to_the_crack():
    far, near = (bearer_at(hex, "Aragorn", "Gandalf", cards=["Lembas"]) for hex in ("4428", "4530"))
    assert "Lembas" not in GAME.bot(far, DICE)
    assert GAME.rules.board.region[path(far)[-1]] != "Mordor"
    assert "Play Lembas on Frodo." in GAME.bot(near, DICE)
    assert path(near)[-1] == hex_of("Crack of Doom")


def test_every_way_to_the_crack_passes_a_lookout_and_then_a_guard():
    """The lookouts see one hex, and must see a party while it is still outside the doors."""
    played = list(islice(selfplay.turns(Quick("fellowship", ""), b"watch"), 10))[-1]
    board, crack = GAME.rules.board, hex_of("Crack of Doom")
    watch = [one for one in played.state.characters.values() if one.side == "sauron"]
    guarded = frozenset(one.hex for one in watch if one.mode == "guard")
    assert guarded == set(filter(board.cost, board.grid.neighbours(crack)))
    lookouts = (one.hex for one in watch if one.hex not in guarded)
    in_sight = frozenset().union(*(board.grid.within(hex, 1) for hex in lookouts))
    assert crack not in in_sight
    assert board.route(hex_of("Rivendell"), frozenset([crack]), in_sight) is None


@pytest.mark.parametrize(("hex", "door"), [("4630", "4833"), ("4636", "4835"), ("4939", "4835")])
def test_nazgul_fly_to_the_door_that_an_escorted_party_is_making_for(hex, door):
    seen = tuple(Sighting(hex, "characters", race, 8) for race in ("Hobbit", "Man"))
    nazgul = tuple(f"Nazgul {number}" for number in range(1, 8))
    view = position("sauron", sightings=seen, prompt=Alarm((), (hex,), nazgul), allowance=25)
    text = GAME.bot(view, DICE)
    assert text.endswith(f": Fly to {door}.")
    assert text.count("Nazgul") == 5
    assert_well_written(view, text)


def test_saruman_goes_after_the_escorted_hobbits_and_not_the_nearer_decoys():
    decoys = Sighting("3722", "characters", "Hobbit", 4, several=True)
    party = (Sighting("2329", "characters", race, 4) for race in ("Hobbit", "Man", "Wizard"))
    view = position("saruman", turn=5, moved={"Saruman": "3422"}, earlier=(decoys, *party))
    order = next(line for line in GAME.bot(view, DICE).splitlines() if line.startswith("Saruman:"))
    goal = GAME.rules.board.goal(re.search(r"Scout to (?:the )?(.+?)[,;]", order)[1])
    assert goal <= GAME.rules.board.regions["Rohan"]


def test_the_benchmark_s_short_cuts_change_no_letter():
    quick = [one for turn in selfplay.turns(Quick(), bytes([0])) for one in turn.letters]
    assert [one.text.split() for one in quick] == [one.text.split() for one in letters(0)]


@pytest.mark.parametrize("name", PLANS)
def test_a_fixed_plan_is_entered_whole(name):
    seat, letter = PLANS[name]
    assert_well_written(GAME.view(GAME.start(DICE), seat), letter)


def test_a_first_search_takes_no_hobbit_unless_the_game_began_without_that_rule():
    def captives(game):
        first = (next(selfplay.turns(game, bytes([seed]))).state for seed in range(6))
        return {one.name for state in first for one in state.characters.values() if one.guard}

    game = Searched(OPENINGS["nine, Hollin"])
    assert set() < captives(game) <= {"Gandalf", "Aragorn", "Legolas", "Gimli", "Boromir"}
    old = Ring.shipped_data()["tables.toml"].replace("early_searches", "#")
    game.rules.tables = Ring({**Ring.shipped_data(), "tables.toml": old}).rules.tables
    assert captives(game) & {"Frodo", "Sam", "Merry", "Pippin"}


def test_saruman_takes_the_ring_from_his_prisoner_and_goes_home():
    frodo = Prisoner("Hobbit", "3422", "Saruman", "Frodo", ("Ring",))
    view = position(
        "saruman", moved={"Saruman": "3422"}, prisoners=(frodo,), ring=TheRing("3422", "Frodo")
    )
    first, second, *_ = GAME.bot(view, DICE).splitlines()
    assert (first, second) == ("Saruman: Search the prisoners.", "Saruman: Scout to Isengard.")


def test_nazgul_fly_ahead_of_hobbits_who_have_been_found():
    found = Sighting("3521", "characters", "Hobbit", 1, several=True)
    text = GAME.bot(position("sauron", turn=2, earlier=(found,)), DICE)
    road = GAME.rules.board.route("3521", frozenset([hex_of("Crack of Doom")]))
    assert any(f"Fly to {hex}, then ambush Hobbits" in text for hex in road[2:6])


@pytest.mark.parametrize(("besiegers", "storms"), [(60, False), (600, True)])
def test_a_citadel_is_stormed_only_by_a_host_that_can_take_it(besiegers, storms):
    city = hex_of("Minas Tirith")
    host = Army("M1", "sauron", city, 4, besiegers, {"Eye Orcs": besiegers})
    garrison = Sighting(city, "armies", "Men of Gondor", 7, "Large", count=40)
    text = GAME.bot(position("sauron", turn=3, armies=(host,), sightings=(garrison,)), DICE)
    assert ("Storm Minas Tirith" in text) == storms


def test_a_full_hand_loses_the_card_that_is_of_no_use():
    hand = ("Grond", "Anduril", "Masons", "Orc Frenzy")
    cards = tuple(Card(NUMBERS[name], name, "", playable=name != "Anduril") for name in hand)
    text = GAME.bot(position("sauron", turn=1, cards=cards), DICE)
    assert [line for line in text.splitlines() if "Discard" in line] == [
        f"Discard card {NUMBERS['Anduril']}."
    ]
