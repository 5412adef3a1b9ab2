"""What is held with suggestions, what is only listed, and where the work on a letter stops."""

import re

import pytest
from msgspec.structs import replace

from tests.ring.orders.test_examples import READINGS
from turnpost.games.contract import Sheet
from turnpost.games.ring.orders.syntax import parser
from turnpost.games.ring.view import Card

F, M, H = "fellowship", "sauron", "saruman"


@pytest.mark.parametrize(
    ("side", "text", "first"),
    [
        (H, "Lugdush go east, if he sees hobbits go get em",
         "Lugdush: March east; if Hobbits are spotted, Pursue Hobbits"),
        (F, "Frodo: never put on the Ring unless attacked by Nazgul",
         "Standing: Frodo: If no enemy Nazgul attack this force, Do not put on the Ring"),
        (M, "M2: March to Minas Tirith and besiege it, but only assault if the odds are 2 to 1",
         "Army M2: March to Minas Tirith; Attack only if the odds are at least 2-1"),
        (F, "Aragorn: March to Faramir, but flee from any Nazgul",
         "Aragorn: March to Faramir; if Nazgul are spotted, Flee away from Nazgul"),
        (F, "F2: After attacking, flee north", "Army F2: Attack, then Flee north"),
        (F, "Frodo: Give Sam the Ring if he is wounded",
         "Frodo: If Sam is wounded, Give the Ring to Sam"),
        (M, "M2: March to Minas Tirith, then Attack; if the odds are at least 2-1, Attack",
         "Army M2: March to Minas Tirith; Attack only if the odds are at least 2-1"),
        (M, "M3: March to Minas Tirith; if odds are 2-1, attack; otherwise besiege Minas Tirith",
         "Army M3: March to Minas Tirith; Attack only if the odds are at least 2-1"),
        (F, "Everyone hold", "My forces: Hold"),
        (F, "Gimli: If Aragorn and Legolas are not present, flee",
         "Gimli: If Aragorn is not present and Legolas is not present, Flee"),
        (F, "Sam: Whenever attacked, flee", "Standing: Sam: If attacked, Flee"),
        (F, "Sam: March 2511-2514", "Sam: March to 2511, then to 2514"),
        (F, "Gandalf: join Faramir", "Gandalf: March to Faramir, then Join Faramir"),
        (F, "Standing: the Dwarves march to Bree",
         "Standing: All my armies of Dwarves: March to Bree"),
        (F, "Eowyn takes her riders to Edoras", "Eowyn's army: March to Edoras"),
        (F, "Frodo: Give the Phial to Sam", "Play card 4 (Phial) on Sam"),
        (F, "Throw away the Phial", "Discard card 4 (Phial)"),
        (F, "Gandlaf: Mrach to Edorsa", "Gandalf: March to Edoras"),
        (F, "Gandalf to Edoras, Aragorn to Erech",
         "Gandalf: March to Edoras\nAragorn: March to Erech"),
        (H, "All armies: Attack Helm's Deep",
         "My armies: March to Helm's Deep, then Attack Helm's Deep"),
        (H, "H1: Withdraw to Fangorn", "Army H1: March to Fangorn"),
        (M, "Nazgul 6: Scout to Barad-Dur via 3121 and Rauros, keeping away from Wizards",
         "Nazgul 6: Scout to 3121, then to Rauros, then to Barad-Dur, avoiding Wizards"),
        (M, "Nazgul 1: go to Bree", "Nazgul 1: Fly to Bree"),
    ],
)  # fmt: skip
def test_a_guess_is_suggested_and_never_entered(post, opening, side, text, first):
    done = post(replace(opening[side], cards=(Card(4, "Phial", "", True),)), text)
    assert [(order.status, order.suggestions[0].text) for order in done.read] == [
        ("refused", first)
    ]
    assert done.sheet.orders == ()


@pytest.mark.parametrize(
    ("side", "text", "first"),
    [
        (F, "F6 absorbs F7", "Army F7: Join army F6"),
        (F, "F6 is absorbed by F7", "Army F6: Join army F7"),
        (F, "Sam is given Sting by Frodo", "Frodo: Give Sting to Sam"),
        (F, "Neither Merry nor Pippin is to attack", "Merry and Pippin: Do not attack"),
        (F, "Merry rather than Pippin goes to Bree", "Merry: March to Bree"),
        (F, "Boromir: March to Edoras even if wounded", "Boromir: March to Edoras"),
        (F, "Frodo: Stop wearing the Ring", "Frodo: Take off the Ring"),
        (F, "Frodo: attacked, ring on", "Frodo: If attacked, Put on the Ring"),
        (F, "Aragorn: Until Gandalf arrives, hold", "Aragorn: Hold until Gandalf is present"),
        (F, "Gimli: Pursue Legolas, then drop Sting", "Gimli: March to Legolas, then Drop Sting"),
        (F, "pip try n escpae", "Pippin: Escape"),
        (M, "Grishnakh: Stay in Mordor from now on", "Standing: Grishnakh: Do not leave Mordor"),
        (M, "Grishnakh lets the prisoners go", "Grishnakh: Release the prisoners"),
        (M, "The loan of Nazgul 4 to Saruman is terminated", "Recall Nazgul 4 from Saruman"),
        (M, "Search Ithilien but not Mordor", "Search Ithilien"),
        (M, "All but 10 points of M2: March to Osgiliath",
         "Army M2: Leave 10 strength points behind, then March to Osgiliath"),
        (H, "H1: Before attacking, join H2", "Army H1: Join army H2, then Attack"),
        (H, "H3: If strength falls by 10, flee north",
         "Army H3: If this force's losses are at least 10, Flee north"),
        (H, "H1: Attack until the odds are 1 to 1",
         "Army H1: Attack; if the odds are at most 1-1, Hold"),
        (M, "Don't play 60, discard it", "Discard card 60 (Orc Frenzy)"),
        (F, "Frodo: Put on the Ring only if attacked while Aragorn is absent",
         "Frodo: If attacked and Aragorn is not present, Put on the Ring"),
        (F, "Gimli 3 E", "Gimli: March 3 hexes east"),
        (F, "The Ring must go to Mordor: Sam shall creep eastward", "Sam: Scout east"),
        (F, "Sam: Frodo dead, take Ring", "Sam: If Frodo is dead, Take up the Ring"),
        (H, "Ugluk: Capture any Dwarves", "Ugluk: Take Dwarves alive"),
    ],
)  # fmt: skip
def test_other_word_orders_and_clauses_get_their_meaning_first(read, side, text, first):
    assert [order.suggestions[0].text for order in read(side, text)] == [first]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Nazgul 2 go flying until Bree", "Nazgul 2"),
        ("M2: Str <5, Flee east", "less than 5"),
        ("Standing: Gorbag: Captured, escape", "Standing"),
    ],
)
def test_no_later_suggestion_loses_a_number_a_sign_or_a_kind_unsaid(read, text, kept):
    (order,) = read(M, text)
    assert order.suggestions
    assert [one for one in order.suggestions if kept not in one.text and not one.left_out] == []


def test_not_both_is_not_neither(read):
    (order,) = read(F, "Gimli: If Aragorn and Legolas are not both present, flee")
    assert order.reading == "Gimli: If Aragorn is not present or Legolas is not present, Flee."


def test_a_line_with_two_parses_gets_both(read):
    (order,) = read(F, "Gimli: If Orcs attack Frodo or Sam or Merry is wounded, Flee")
    assert {one.text for one in order.suggestions[:2]} == {
        "Gimli: If Orcs attack Frodo or Sam, or if Merry is wounded, Flee",
        "Gimli: If Orcs attack Frodo, or if Sam or Merry is wounded, Flee",
    }


@pytest.mark.parametrize(
    ("side", "text", "left_out"),
    [
        (F, "Gandalf please go to Edoras lol", ""),
        (F, "Gandalf: March to Edoras and warn Theoden of his peril", "Theoden"),
        (M, "Lend Nazgul 6 to Saruman for two turns", "for two turns"),
        (M, "Search Ithilien but not Mordor", "not Mordor"),
        (M, "lets get rid of card 70 i dont need it", "dont"),
    ],
)
def test_a_suggestion_says_what_it_left_out(read, side, text, left_out):
    first = read(side, text)[0].suggestions[0]
    assert left_out in first.left_out and bool(left_out) == bool(first.left_out)


def test_no_name_number_or_negation_is_dropped_unsaid(game, read):
    """Of the words that a suggestion has no other way to say."""
    proper = [*game.rules.board.places, *(n for n in game.rules.characters if " " not in n)]
    checked = 0
    for side, text, _ in READINGS[::12]:
        wanted = [name for name in proper if re.search(rf"\b{name}\b", text)]
        wanted += re.findall(r"\b(?:\d{4}|[Nn]ever(?! kill| leave))\b", text)
        for one in (one for order in read(side, text) for one in order.suggestions):
            shown = f"{one.text} {one.left_out}".replace("Do not", "never").replace(
                "Keep out", "never"
            )
            assert [word for word in wanted if word.lower() not in shown.lower()] == [], (text, one)
            checked += bool(wanted)
    assert checked > 50


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Frodo: Pretend to put on the Ring", '"Pretend" is not in the order language.'),
        ("Glorfindel: March north", '"Glorfindel" is not in the order language.'),
        ("Sam: March to 282", "282 is not a hex."),
        ("Sam: March to Bree next turn", "An order is for this turn."),
    ],
)
def test_with_nothing_to_suggest_the_words_at_fault_are_named(read, text, message):
    (order,) = read(F, text)
    assert (order.message[: len(message)], order.suggestions) == (message, ())


@pytest.mark.parametrize(
    "chat",
    [
        "Join us at the spring fair!",
        "CAUTION: this email came from outside. Do not click links or open attachments.",
        "Give me a ring on 555 1234 if you need anything.",
        "We move house in March 2025, so I may be slow.",
        "Sam Jones, Chief Executive, Acme Ltd",
        "Merry Christmas to all!",
        "Good luck Sauron!",
        "I think Saruman is going to win this one.",
    ],
)
@pytest.mark.parametrize("letter", ["{}", "Sam: Hold\n\n{}", "- Sam: Hold\n- {}"])
def test_chat_is_only_listed(post, opening, letter, chat):
    done = post(opening[F], letter.format(chat))
    assert (done.ignored, {order.status for order in done.read} - {"ok"}) == ((chat,), set())


def test_a_refused_line_leaves_the_next_alone(read, opening):
    first = "Legolas and Sam hold off the wight as long as they can while the rest get clear away"
    for line in ("Gimli stays where he is and watches.", "Gimli: Hold"):
        assert [order.text for order in read(opening[F], f"{first}\n{line}")] == [first, line]


def test_a_letter_that_is_too_much_work_is_refused_whole_and_the_sheet_stands(post, opening):
    heavy = "\n".join(f"{', '.join(['Frodo and Sam'] * 60)}: Hold {n} points" for n in range(999))
    done = post(opening[F], "Gimli: Hold", f"Gimli: Flee\n{heavy}")
    assert ["too much work" in order.message for order in done.read] == [True]
    assert [order.reading for order in done.sheet.orders] == ["Gimli: Hold."]


def test_suggestions_stop_at_the_same_line_in_any_process_and_crowd_out_no_order(post, opening):
    letter = "".join(f"Sam wanders {n} leagues eastwards, I think\n" for n in range(1, 120))
    warm = post(opening[F], f"{letter}Gimli: Hold")
    assert warm.read[0].suggestions and "too many such lines" in warm.read[-2].message
    assert warm.read[-1].status == "ok"
    parser.first_prefix.cache_clear()
    assert post(opening[F], f"{letter}Gimli: Hold") == warm


def test_an_order_that_was_cut_in_an_earlier_wording_is_cut_as_its_receipt_said(
    game, post, opening
):
    view = replace(opening[F], allowance=6)
    (order,) = post(view, "Gimli: March to Bree then Scout to Moria").sheet.orders
    promise = 'It is cut at 6 points to "Send Gimli to Bree", which means: Gimli: March to Bree.'
    stored = Sheet((replace(order, text="Send Gimli to Bree, then sneak on", message=promise),))
    assert game.read_orders(view, "", stored).sheet.orders[0].message == promise
    assert game.reader.in_force(view, stored, 6) == game.reader.in_force(view, Sheet((order,)), 6)


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("I do not hold Edoras", "Edoras is not in my hands"),
        ("we don't control Edoras", "Edoras is not in my hands"),
        ("I no longer hold Edoras", "Edoras is not in my hands"),
        ("we control Edoras", "Edoras is in my hands"),
        ("Edoras is held by us", "Edoras is in my hands"),
    ],
)
def test_holding_a_citadel_is_not_standing_in_it(post, opening, said, meant):
    (order,) = post(opening[H], f"H1: If {said}, march to Fangorn").read
    assert order.suggestions[0].text == f"Army H1: If {meant}, March to Fangorn"


def test_tidings_of_a_hobbit_are_refused_before_they_are_paid_for(post, opening):
    view = replace(opening[M], cards=(Card(78, "Tidings", "", True),))
    (order,) = post(view, "Play Tidings on Frodo").read
    assert order.status == "refused" and "not a hobbit" in order.message
    assert post(view, "Play Tidings on Gandalf").sheet.orders
