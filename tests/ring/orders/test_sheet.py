"""What letters do to a sheet, and where it is cut."""

import pytest
from msgspec.structs import replace

from turnpost.games.contract import Sheet
from turnpost.games.ring import meaning as m
from turnpost.games.ring.orders.sheet import version_1
from turnpost.games.ring.orders.sheet_reader import MOST_ORDERS

LONG = "Sam: Scout to Lorien unless Orcs are spotted, in which case Flee west"


@pytest.fixture
def view(opening):
    return opening["fellowship"]


def readings(orders):
    return [order.reading for order in orders]


def test_a_new_order_for_a_force_replaces_the_earlier_letters(post, view):
    done = post(view, "Gandalf: March Edoras\nSam: Hold", "Mithrandir: scout Bree")
    assert readings(done.replaced) == ["Gandalf: March to Edoras."]
    assert readings(done.sheet.orders) == ["Sam: Hold.", "Gandalf: Scout to Bree."]


@pytest.mark.parametrize(
    "pair",
    [
        ("Sam: March Bree", "Sam: If Orcs are spotted, flee north"),
        ("Sam: March Bree; if wounded, hold", "Sam: If Orcs are spotted, flee north"),
        ("Sam: If attacked, flee north", "Sam: If Orcs are spotted, flee north"),
        ("F5: March Isengard", "F5: Attack if the odds are 2-1"),
        ("Frodo: If attacked, wear the Ring", "Frodo: If Orcs are spotted, wear the Ring"),
        ("Frodo: Wear the Ring", "Frodo: If Nazgul are spotted, take off the Ring"),
    ],
)
def test_a_condition_and_another_order_for_the_force_both_stand(post, view, pair):
    for letters in (pair, pair[::-1], ["\n".join(pair)], ["\n".join(pair[::-1])]):
        done = post(view, *letters)
        assert (len(done.sheet.orders), done.replaced) == (2, ())
        assert not any("overrides" in text for one in done.sheet.orders for text in one.warnings)


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Sam: If attacked, flee north", "Sam: If attacked, flee west"),
        ("Sam: If attacked, flee north", "Sam: March Bree; if attacked, hold"),
        ("Sam: March Bree; if attacked, hold", "Sam: March Moria"),
        ("Sam: March Bree", "Sam: If Orcs are spotted, March Bree"),
        ("F5: Attack", "F5: Attack if the odds are 2-1"),
        ("F5: Attack if the odds are 2-1", "F5: Attack"),
    ],
)
def test_second_thoughts_about_a_condition_replace_the_first(post, view, earlier, later):
    assert [order.text for order in post(view, earlier, later).sheet.orders] == [later]


def test_only_that_forces_part_of_an_order_is_replaced_and_the_rest_is_priced_again(post, opening):
    done = post(opening["sauron"], "Nazgul 1-3: Fly Moria", "Nazgul 2: Fly Bree")
    assert readings(done.replaced) == ["Nazgul 2: Fly to Moria."]
    assert [(order.reading, order.cost) for order in done.sheet.orders] == [
        ("Nazgul 1 and Nazgul 3: Fly to Moria.", 9),
        ("Nazgul 2: Fly to Bree.", 5),
    ]


def test_a_member_can_be_taken_out_of_a_partys_order(post, view):
    done = post(view, "Frodo's party: Scout Moria", "Gimli: Hold")
    assert done.sheet.orders[0].reading == "Frodo's party except Gimli: Scout to Moria."


@pytest.mark.parametrize(
    "later",
    [
        "Frodo: Put on the Ring",
        "Standing: Frodo: if attacked, flee",
        "Frodo: Interrupt if attacked",
    ],
)
def test_a_deed_or_a_lasting_order_leaves_a_march_alone(post, view, later):
    done = post(view, "Frodo: Scout Lorien", later)
    assert (len(done.sheet.orders), done.replaced) == (2, ())


def test_a_deed_replaces_its_own_sort(post, view):
    done = post(view, "Frodo: Give the Ring to Sam", "Frodo: Give the Ring to Merry")
    assert readings(done.sheet.orders) == ["Frodo: Give the Ring to Merry."]


def test_a_repeat_keeps_its_place_and_the_cheaper_wording(post, view):
    done = post(view, "Gandalf: March to Edoras\nSam: Hold", "sam holds\nmithrandir march edoras")
    assert [(order.reading, order.cost) for order in done.sheet.orders] == [
        ("Gandalf: March to Edoras.", 3),
        ("Sam: Hold.", 1),
    ]
    assert done.replaced == ()


def test_a_refused_order_replaces_nothing_and_the_rest_of_the_letter_stands(post, view):
    done = post(view, "Gandalf: March Edoras", "Gandalf: March Edorsa\nSam: Hold")
    assert [order.status for order in done.read] == ["refused", "ok"]
    assert readings(done.sheet.orders) == ["Gandalf: March to Edoras.", "Sam: Hold."]


def test_pricing_again_changes_nothing(game, post, view):
    sheet = post(replace(view, allowance=9), f"Gimli: flee west\nGimli: Hold\n{LONG}").sheet
    assert game.read_orders(replace(view, allowance=9), "", sheet).sheet == sheet


def test_a_fifth_rumor_is_refused(post, view):
    names = ("Frodo", "Sam", "Merry", "Pippin", "Gimli")
    done = post(view, *(f"Rumor: {name} is dead" for name in names))
    assert (len(done.sheet.orders), done.read[0].status) == (4, "refused")


def test_a_sheet_has_a_stated_limit(post, view):
    done = post(view, "\n".join(f"Sam: Hold {n} points" for n in range(1, MOST_ORDERS + 2)))
    assert len(done.sheet.orders) == MOST_ORDERS
    assert str(MOST_ORDERS) in done.read[-1].message


def test_the_cut_keeps_the_longest_part_that_reads_and_then_only_what_is_free(game, post, view):
    view = replace(view, allowance=12)
    sheet = post(view, f"Gimli: Flee west\n{LONG}\nMerry: Hold\nRumor: Sam is dead").sheet
    assert [order.status for order in sheet.orders] == ["ok", "cut", "cut", "ok"]
    assert '"Sam: Scout to Lorien unless Orcs are spotted"' in sheet.orders[1].message
    assert sheet.total == 19
    flee, scout, rumor = game.reader.in_force(view, sheet, 12)
    assert [branch.plan for branch in scout.branches] == [(m.Hold(),)]
    assert (flee.who.names, rumor.plan) == (("Gimli",), (m.Rumor("Sam"),))


def test_a_path_is_cut_hex_by_hex(game, post, view):
    sheet = post(view, "Gandalf: March 2511-2512-2513-2514").sheet
    (march,) = game.reader.in_force(view, sheet, 5)
    assert march.plan == (m.Move("march", (m.Path(("2511", "2512", "2513")),)),)


def test_an_order_that_was_narrowed_is_cut_for_those_left(game, post, view):
    sheet = post(view, "Frodo, Sam: March 2511-2512-2513", "Sam: Hold").sheet
    (march,) = game.reader.in_force(view, sheet, 4)
    assert march.who.names == ("Frodo",)


def test_deleting_an_earlier_order_lifts_the_cut(game, post, view):
    view = replace(view, allowance=16)
    sheet = post(view, f"Gimli: Flee west\n{LONG}").sheet
    (order,) = game.read_orders(view, "", Sheet(sheet.orders[1:])).sheet.orders
    assert (sheet.orders[1].status, order.status, order.message) == ("cut", "ok", "")


def test_the_turn_takes_stored_meanings_and_leaves_out_the_gms(game, post, view):
    sheet = post(view, "Gandalf: March Edoras\nGM: Sam cooks").sheet
    assert [order.for_gm for order in sheet.orders] == [False, True]
    garbled = Sheet(
        tuple(replace(order, text="words of an older version") for order in sheet.orders)
    )
    assert game.reader.in_force(view, garbled, 100) == game.reader.in_force(view, sheet, 100)
    assert len(game.reader.in_force(view, sheet, 100)) == 1


def test_sauron_alone_is_told_where_a_cut_at_85_would_fall(post, opening):
    path = "-".join(["5133"] * 90)
    notes = post(opening["sauron"], f"Shagrat: March {path}").sheet.notes
    assert f'only 85 points: order 1 is cut to "Shagrat: March {path[: 83 * 5 - 1]}"' in notes[0]
    notes = post(opening["saruman"], f"Saruman: March {path}").sheet.notes
    assert not any("85" in note for note in notes)


def test_a_cut_that_version_1_stored_is_played_as_its_receipt_said(game, opening, post):
    """The whole order is in the language, but what was left of it no longer is."""
    view = replace(opening["fellowship"], allowance=11)
    text = "F7: March to 2631; if Orcs are spotted, Pursue"
    (order,) = post(view, f"{text} the army in 2631").sheet.orders
    reading = "F7: March to 2631; if any enemy Orcs are spotted, Pursue any enemy armies of Orcs."
    stored = replace(order, message=f'It is cut at 11 points to "{text}", which means: {reading}')
    (meaning,) = game.reader.in_force(view, Sheet((stored,)), 11)
    assert order.status == "cut" and len(meaning.branches) == 1


def test_no_cut_of_todays_is_read_back_from_its_sentence(post, view):
    (order,) = post(replace(view, allowance=8), LONG).sheet.orders
    assert order.status == "cut" and 'is cut to "Sam: Scout to Lorien' in order.message
    assert not version_1._CUT.fullmatch(order.message)
