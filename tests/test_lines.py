"""Splitting a letter into orders: by a toy language, and then by the Ring game's."""

import re
import textwrap

import pytest

from turnpost.errors import TurnpostError
from turnpost.games import lines
from turnpost.games.contract import Sheet
from turnpost.games.ring.game import Ring


class Toy:
    def reads(self, text):
        return bool(re.fullmatch(r"go \w+( (if|then) \w+)*", text))

    def resembles(self, text, courteous):
        return "go" in text.split()

    def under(self, heading, text):
        return f"{text} if {heading[3:-1]}" if heading.startswith("If ") else None


@pytest.mark.parametrize(
    "mark",
    [
        "-",
        "*",
        "\u2022",
        "\u2013",
        "1.",
        "12)",
        "(3)",
        "3 -",
        "#4",
        "b)",
        "iv.",
        "Order 2:",
        "P.S.",
    ],
)
def test_list_marks_are_taken_off(mark):
    assert lines.split(f"  {mark} go north", Toy()) == (("go north",), ())


def test_a_number_with_a_hash_is_kept_unless_it_counts_a_list():
    assert lines.split("#68 at the gate", Toy()).orders == ("#68 at the gate",)
    listed = lines.split("#1 go north\n#2 at the gate\n#68 at the gate", Toy())
    assert listed.orders == ("go north", "at the gate", "#68 at the gate")


@pytest.mark.parametrize("line", ["\U0001f449 go north", "1. \u2705 go north \U0001f91e\U0001f3fd"])
def test_emoji_at_the_ends_of_an_order_are_taken_off(line):
    assert lines.split(line, Toy()).orders == ("go north",)


@pytest.mark.parametrize("line", ["\u274c go north", "go north \U0001f44e", "go \u2b07"])
def test_an_emoji_that_may_change_an_order_stays_in_it(line):
    assert lines.split(line, Toy()).orders == (line,)


def test_greetings_and_sign_offs_are_listed_as_ignored():
    found = lines.split("Hi,\nMy orders:\n\ngo north\ngo go go\nCheers,\nRobin", Toy())
    assert found == (("go north", "go go go"), ("Hi,", "My orders:", "Cheers,", "Robin"))


def test_an_unreadable_condition_takes_its_order_down_with_it():
    assert lines.split("go north\nunless it rains", Toy()).orders == ("go north unless it rains",)


def test_an_item_of_a_list_or_an_only_line_is_never_taken_for_chat():
    assert lines.split("1. go north\n2. do your best", Toy()).orders == ("go north", "do your best")
    assert lines.split("Do your best.", Toy()).orders == ("Do your best.",)
    assert lines.split("Thanks for the game!", Toy()).orders == ()


def test_a_heading_holds_until_a_blank_line():
    found = lines.split("If wet:\n\ngo home\ngo in\n\ngo out", Toy())
    assert found == (("go home if wet", "go in if wet", "go out"), ())


def test_too_many_lines_are_refused_at_once_and_blank_ones_do_not_count():
    assert len(lines.split("go north\n\n\n" * lines.MOST_LINES, Toy()).orders) == lines.MOST_LINES
    with pytest.raises(TurnpostError, match=f"at most {lines.MOST_LINES} lines"):
        lines.split("go north\n" * 1_000_000, Toy())


@pytest.fixture(scope="module")
def ring():
    game = Ring(Ring.shipped_data())
    view = game.blank_view("fellowship")

    def read(text):
        done = game.read_orders(view, text, Sheet())
        return [order.reading or order.status for order in done.read], done.ignored

    return read


ORDERS = [
    "Boromir: March to Minas Tirith by way of Edoras; if Nazgul are spotted within 2 hexes and "
    "Aragorn is not present, Flee West",
    "Aragorn: March to Helm's Deep, then to the Paths of the Dead, then to Erech, and then to Dol "
    "Amroth unless Frodo is captured",
    "Army at Minas Tirith: March 4436-4537-4536-4535-4534-4533-4532 then Ambush any army of Orcs",
    "Interrupt if any Personal Combat takes place in the hex containing Frodo or if Sam is dead",
    "Rumor: Gandalf is in Dunland",
]


@pytest.mark.parametrize("width", range(60, 81))
@pytest.mark.parametrize("marks", [("", ""), ("- ", "  ")])
def test_orders_wrapped_at_any_usual_width_read_as_they_were_typed(ring, width, marks):
    wrapper = textwrap.TextWrapper(width, *marks, break_on_hyphens=False)
    text = "\n".join(["Hello,", *map(wrapper.fill, ORDERS), "Robin"])
    assert ring(text) == (ring("\n".join(ORDERS))[0], ("Hello,", "Robin"))


@pytest.mark.parametrize(
    ("text", "same_as"),
    [
        ("Sam:\n  Scout Lorien\n  if attacked, flee", "Sam: Scout Lorien; if attacked, flee"),
        ("- Sam: Scout Lorien\n  - if attacked, flee", "Sam: Scout Lorien; if attacked, flee"),
        ("Sam: Scout Lorien.\n\nIf attacked, flee.", "Sam: Scout Lorien\nSam: dance"),
        ("Frodo:\n- Put on the Ring\nSam: Hold", "Frodo: Put on the Ring\nSam: Hold"),
        ("Rumors:\n- Sam is dead\n- Gimli in Rhun", "Rumor: Sam is dead\nRumor: Gimli is in Rhun"),
        ("Standing orders:\nSam: Hold\n\nGimli: Hold", "Standing: Sam: Hold\nGimli: Hold"),
        ("Interrupts:\n1. if Sam is attacked", "Interrupt if Sam is attacked"),
        ("If Frodo is captured:\nSam: Flee north", "Sam: if Frodo is captured, flee north"),
        ("Sam: Hold. Gimli: Flee west; play 39", "Sam: Hold\nGimli: Flee west\nPlay 39"),
        ("Hi! Good luck with Frodo.\nSam: Hold\nGandalf", "Sam: Hold"),
        ("Hi,\nGandlaf goes Edorsa\nSam: Hold", "Sam: dance\nSam: Hold"),
        ("Sam: Hold\nSorry, Gimli goes to Bree too", "Sam: Hold\nGimli: dance"),
    ],
)
def test_a_letter_laid_out_by_hand_reads_like_a_plain_one(ring, text, same_as):
    assert ring(text)[0] == ring(same_as)[0]


def test_an_overlong_order_is_refused_by_itself(ring):
    text = "Sam: March " + "north 1, " * 200_000 + "\nGimli: Hold"
    assert ring(text) == (["refused", "Gimli: Hold."], ())
