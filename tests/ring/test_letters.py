"""The Ring's parts of letters: their examples must work, and their news must be whole."""

import re
import textwrap
from itertools import islice
from typing import get_args

import pytest
from msgspec.structs import replace

from tests.ring import chaos
from tests.ring.scenario import Table, read
from turnpost.games import selfplay
from turnpost.games.contract import GM, Sheet
from turnpost.games.dice import Dice
from turnpost.games.ring.events import Topic
from turnpost.games.ring.game import Ring
from turnpost.games.ring.meaning import Rumor
from turnpost.games.ring.view import News
from turnpost.host.templates import Templates

GAME = Ring(Ring.shipped_data())
TOPICS = get_args(Topic)
POSITION = re.compile(r"^- [^:\n]*(\d{4})[^:\n]*: (.*(?:\n  - .*)*)", re.MULTILINE)


def part(name, **context):
    return Templates(None).game_part("ring", GAME.templates, name, {"game": GAME, **context}).text


def examples(text):
    return re.findall(r"^    (\S.*)$", text, re.MULTILINE)


def accepted(view, order):
    amended = GAME.read_orders(view, order, Sheet())
    return [one.status for one in amended.read] == ["ok"] and not amended.ignored


def random_states():
    return [turn[-1] for number in range(3) for turn in chaos.history(number)]


def played(text):
    return Table(*read("== A letter" + textwrap.dedent(text))).play()


@pytest.fixture(scope="module")
def turns():
    return list(islice(selfplay.turns(GAME, b"letters"), 8))


@pytest.mark.parametrize("seat", GAME.seats)
def test_the_invitation_s_orders_make_a_first_turn_with_no_warning(seat):
    orders = examples(part("primer", seat=seat))
    view = GAME.view(GAME.start(Dice(b"")), seat)
    sheet = GAME.read_orders(view, "\n".join(orders), Sheet()).sheet
    assert [(one.status, one.warnings) for one in sheet.orders] == [("ok", ())] * 3


def test_every_order_in_the_rules_is_read_for_some_side():
    orders, views = examples(part("rules")), [GAME.blank_view(seat) for seat in GAME.seats]
    assert len(orders) > 10
    assert [order for order in orders if not any(accepted(v, order) for v in views)] == []


def test_the_rules_price_each_mode_as_the_receipt_does():
    prices = re.findall(r"^- (\w+) \((\d+)", part("rules"), re.MULTILINE)
    tails = {"Pursue": "any Hobbits", "Ambush": "any Hobbits", "Attack": "any Hobbits"}
    tails |= {"Guard": "Rauros", "Shadow": "any Hobbits", "Follow": "Gothmog"}
    assert len(prices) == 10
    for mode, points in prices:
        order = f"Nazgul 1: {mode} {tails.get(mode, 'to Rauros')}"
        (priced,) = GAME.read_orders(GAME.blank_view("sauron"), order, Sheet()).read
        assert priced.price[0][1] == int(points), mode


def test_a_report_or_prompt_gives_only_examples_that_are_valid_then(turns):
    for letter in (letter for turn in turns for letter in turn.letters):
        orders = examples(part("prompt" if letter.view.prompt else "report", view=letter.view))
        assert orders or letter.view.prompt
        assert [order for order in orders if not accepted(letter.view, order)] == []


def test_a_report_names_every_force_and_every_hex_that_it_crossed(turns):
    for view in (GAME.view(turn.state, seat) for turn in turns for seat in GAME.seats):
        text = part("report", view=view)
        for one in (one for one in view.characters if not one.captive):
            assert f"{one.name} ({one.combat}/{one.endurance}/{one.points})" in text
            assert all(hex in text for hex in (one.hex, *one.track))
        assert all(f"- {army.label}: " in text for army in view.armies)


def test_the_truth_puts_every_force_and_prisoner_in_its_hex():
    for state in random_states():
        view = GAME.view(state, GM)
        lines = {}
        for hex, line in re.findall(POSITION, part("truth", view=view).partition(" FORCES")[2]):
            lines[hex] = lines.get(hex, "") + line
        for unit in (*state.characters.values(), *state.armies.values()):
            assert re.search(rf"\b{unit.name}\b", lines[unit.hex])


def test_every_death_and_capture_of_a_side_s_own_heads_its_report():
    losses = 0
    for before, *_, after in (turn for number in range(3) for turn in chaos.history(number)):
        for name, was in before.characters.items():
            now = after.characters.get(name)
            if was.side and not was.guard and (now is None or now.guard) and name != "Gollum":
                losses += 1
                for page, seat in (("report", (now or was).side), ("truth", GM)):
                    text = part(page, view=GAME.view(after, seat))
                    first = re.search(r"^(?!THE END)[A-Z ]+\n-+\n((?:- .*\n)+)", text, re.MULTILINE)
                    assert re.search(rf"slew (the )?{name}|{name}.* fell prisoner", first[1])
    assert losses > 5


def test_a_death_goes_before_a_capture_and_an_escape_follows_it():
    table = played("""
        numbers     Aragorn: endurance 1
                    Frodo: endurance 1
        given       Frodo at 4120: has the Ring
                    Gorbag at 4119
                    Aragorn at 4520
                    Shagrat at 4517
                    Ufthak at 1515
                    Sam at 1515: prisoner of Ufthak
                    F1 at 4526: 1 Elves
                    M1 at 4526: 5 Eye Orcs
        dice        sauron duel: 6
                    escape: 1
        fellowship  Sam: Escape
        sauron      Gorbag: March to 4120
                    Shagrat: March to 4520
                    M1: Attack
        then
        """)
    view = table.view("fellowship")
    assert [item.text for item in view.headlines] == [
        "Shagrat slew Aragorn at 4520 in Rhovanion.",
        "Frodo fell prisoner to Gorbag at 4120 in Rhovanion.",
        "Sam escaped at 1515 in Cardolan.",
        "The Eye Orcs destroyed army F1 at 4526 in Dagorlad.",
    ]
    report = part("report", view=view)
    assert "None of your free characters has the Ring." in report
    assert (report.count("slew Aragorn"), report.count("fell prisoner")) == (2, 1)
    assert "Frodo, a prisoner of Gorbag, has the Ring" in part("truth", view=table.view(GM))


def test_the_gamesmaster_is_never_addressed_as_a_side():
    for state in random_states():
        for item in GAME.view(state, GM).news:
            assert not re.search(r"^To |\b[Yy]ou", re.sub(r'"[^"]*"', "", item.text))


def test_the_gamesmaster_hears_of_a_dealing_once_and_of_a_side_s_searches_together():
    table = played("""
        numbers     search card: Orcs in Rhovanion, Wold
        given       Gimli at 4520
                    fellowship: holds 12
        fellowship  Give card 12 to Saruman
                    Gimli: Drop the Ring
        sauron      Search Rhovanion and the Wold
        then        gm is told once "gave"
                    gm is told "The Fellowship gave Saruman card 12"
                    gm is told "The Fellowship: ... was not done: nobody addressed has the Ring"
                    gm is not told "drew"
        """)
    assert [item.text for item in table.view(GM).news if item.topic == "search"] == [
        "Sauron's search found someone at 4520 in Rhovanion; nobody in the Wold."
    ]


@pytest.mark.parametrize(("name", "seat"), [("report", "sauron"), ("truth", GM)])
def test_news_of_every_topic_is_told_once_and_the_gravest_first(turns, name, seat):
    news = tuple(News(topic, f"<{topic}>") for topic in reversed(TOPICS))
    told = re.findall(
        r"<(\w+)>", part(name, view=replace(GAME.view(turns[0].state, seat), news=news))
    )
    assert sorted(told) == sorted(TOPICS) and told[:4] == list(TOPICS[:4])


def test_a_report_warns_of_a_hand_that_is_over_the_limit():
    view = GAME.view(GAME.start(Dice(b"")), "sauron")
    limit = GAME.rules.tables.hand
    assert f"You hold 4 cards and may keep {limit}" in part("report", view=view)
    assert "may keep" not in part("report", view=replace(view, cards=view.cards[:limit]))


def test_a_rumor_that_is_heard_twice_is_printed_once():
    view = replace(GAME.view(GAME.start(Dice(b"")), "sauron"), rumored=(Rumor("Sam"),) * 2)
    assert re.findall(r"Sam is dead.*", part("report", view=view)) == [
        "Sam is dead. (Heard twice.)"
    ]


def test_a_side_with_no_nazgul_is_told_that_their_search_card_is_of_no_use():
    table = played("""
        numbers  search card: Nazgul in Rhovanion
        given    Nazgul 1 at 4520
    """)
    assert "You have none" in part("report", view=table.view("saruman"))
    assert "You have none" not in part("report", view=table.view("sauron"))


def test_an_old_sighting_of_one_who_is_now_dead_or_the_side_s_own_is_dropped():
    def remembered():
        return {name for seen in table.view("sauron").earlier for name in seen.names}

    table = played("""
        given    Nazgul 6, Ugluk, Gorbag at 4520
                 Nazgul 6: lent
        saruman  Nazgul 6, Ugluk: Scout to 4526
        then     Ugluk at 4526
    """)
    assert remembered() == {"Nazgul 6", "Ugluk"}
    table.state.characters["Nazgul 6"].side = "sauron"
    table.state.sides["sauron"].dead.append("Ugluk")
    assert remembered() == set()


def test_the_draft_tells_the_turn_in_order_and_lists_only_failures_that_need_an_eye():
    table = played("""
        given    Nazgul 6, Gimli at 4520
                 Nazgul 6: lent
                 M1 at 4515: 40 Eye Orcs
                 F1 at 4516: 10 Elves
                 Gorbag at 4525
        dice     saruman duel: 6
        saruman  Nazgul 6: Attack
        sauron   M1: March to 4516
                 Standing: Gorbag: March to 4528
                 Gorbag: March to 4524, then put on the Ring
        then     Gimli: dead
    """)
    failed, story = part("brief", view=table.view(GM)).split("THE TURN IN BRIEF")
    assert "Put on the Ring" in failed and "S1" not in failed
    assert [line[2:] for line in story.splitlines()[2:] if "Ring" not in line][:3] == [
        "Nazgul 6 (lent) attacked Gimli at 4520 in Rhovanion.",
        "Nazgul 6 (lent) slew Gimli at 4520 in Rhovanion.",
        # Three rounds at 4 to 1 and better: 5% of the attackers, and half of the defenders.
        "Battle at 4516 in Rhovanion: army M1 lost 6, with 34 left; army F1 lost 9, with 1 left.",
    ]


def test_a_leader_with_wounds_or_items_is_still_named_as_leading():
    table = played("""
        given    F1 at 4520: 1 Dwarves
                 Gimli at 4520: leading F1, has Sting
                 Legolas at 4520: leading F1
    """)
    text = " ".join(part("report", view=table.view("fellowship")).split())
    assert re.search(r"F1: 1 point of Dwarves, move 4; under Legolas \S+ Gimli", text)
    assert "leads F1; has Sting" in text


def test_a_prompt_says_that_the_ring_is_lost():
    table = played("""
        given       Gorbag at 4520: has the Ring
                    Frodo at 4520: prisoner of Gorbag
        dice        escape: 1
        fellowship  Frodo: Escape
                    Interrupt if Frodo escapes
        pause       for fellowship
    """)
    text = part("prompt", view=table.view("fellowship"))
    assert "None of your free characters has the Ring." in text
