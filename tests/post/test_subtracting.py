"""With the judge's letter at hand, its words are never new, and the writer's always are."""

import textwrap

import pytest

from tests.post.letters import JUDGES, REPORT, all_lines, doubtful, letter, lines_of, reply, shapes
from turnpost.post.letter import read_letter

ORDER = "Aragorn: March to Helm's Deep"
OUTLOOK = "From: Turnpost Judge <judge@example.org>\nSent: 9 March 2026 09:00\nTo: Robin\n\n"
DRAFT = "Here is the draft of turn 3 of moria.\n\nTo publish it, reply with\nAPPROVE\nor\nREJECT"


def new(body, earlier=REPORT):
    return lines_of(read_letter(letter(body), earlier=[earlier]).text)


def wrapped(text, width):
    return "\n".join(textwrap.fill(line, width) for line in text.split("\n"))


@pytest.mark.parametrize("intro", ["", OUTLOOK])
@pytest.mark.parametrize(
    "quote",
    [
        REPORT,
        REPORT.upper(),
        REPORT.replace("\n\n", "\n=====\n"),
        REPORT.replace("\n", "\n\n"),
        " ".join(REPORT.split()),
        wrapped(REPORT, 40),
        wrapped(" ".join(REPORT.split()), 30),
        textwrap.indent(REPORT, ": "),
        textwrap.indent(REPORT, "\t"),
        f'"{REPORT}"',
    ],
    ids=range(10),
)
def test_an_unmarked_quote_is_found_above_or_below_however_it_was_changed(intro, quote):
    assert new(f"{ORDER}\n\n{intro}{quote}") == [ORDER]
    assert new(f"{intro}{quote}\n\n{ORDER}") == [ORDER]


@pytest.mark.parametrize("intro", ["", OUTLOOK])
def test_an_order_typed_inside_an_unmarked_quote_counts(intro):
    assert new(intro + REPORT.replace("Gandalf:", f"{ORDER}\nGandalf:")) == [ORDER]


def test_a_line_that_was_changed_inside_a_quote_is_doubtful():
    changed = REPORT.replace("Frodo: March Isengard", "Frodo: March Bree")
    for body in (OUTLOOK + changed, textwrap.indent(changed, "> ")):
        read = read_letter(letter(body), earlier=[REPORT])
        assert (read.text, doubtful(read)) == ("", ["Frodo: March Bree"])


def test_a_pasted_passage_is_doubtful_but_one_copied_order_counts():
    passage = "\n".join(REPORT.split("\n")[-3:])
    read = read_letter(letter(f"{ORDER}\n{passage}"), earlier=[REPORT])
    assert (read.text, doubtful(read)) == (ORDER, lines_of(passage))
    assert new("Frodo: March Isengard") == ["Frodo: March Isengard"]


def test_marks_that_rewrapping_displaced_leave_nothing_behind():
    assert new(f"{wrapped(textwrap.indent(REPORT, '> '), 44)}\n{ORDER}") == [ORDER]


@pytest.mark.parametrize("name", shapes())
def test_a_quoted_approve_approves_nothing_and_a_typed_one_does(name):
    kind, template = shapes()[name]
    for typed in ("", "APPROVE"):
        for earlier in ("", DRAFT):
            assert (
                read_letter(reply(kind, template, typed, "", DRAFT), earlier=[earlier]).text
                == typed
            )


@pytest.mark.parametrize(
    "trap",
    [
        "----- End forwarded message -----\nRESIGN",
        "On 9 March 2026 at 09:00, Bo <bo@example.org> wrote:\n> Hello\nRESIGN",
        "-----BEGIN PGP MESSAGE-----\nRESIGN",
        "-----BEGIN PGP SIGNED MESSAGE-----\n- RESIGN",
        "ENDPRESS\n--\nRESIGN",
        "ZjQcmQRYFpfptBannerStart\nZjQcmQRYFpfptBannerEnd\nRESIGN",
    ],
)
def test_another_players_press_cannot_break_out_of_a_quote_or_spoil_the_reply(trap):
    press = f"Sauron writes to you, in the game moria.\n\n{trap}\n\nReply to send orders."
    for name in ("plain: Outlook in Dutch", "plain: Mutt, forwarded", "html: Word"):
        read = read_letter(reply(*shapes()[name], ORDER, quote=press), earlier=[press])
        assert read.text == ORDER


RESULTS = "\n".join(f"A {place} holds" for place in ("Moscow", "Warsaw", "Ukraine", "Livonia"))
LONG = "Sam: March Minas Tirith; if Nazgul are spotted within 2 hexes and Frodo is absent, Flee"
RECEIPT = f"""\
Thank you. The orders for turn 1 are entered.

{textwrap.fill(LONG, 72, initial_indent=" 1. ", subsequent_indent="    ")}
    Cost: 19

{textwrap.indent(RESULTS, "  ")}

You can amend these until Thursday."""


@pytest.mark.parametrize("again", [LONG, wrapped(LONG, 50), RESULTS, "A Warsaw holds"])
@pytest.mark.parametrize("quote", [RECEIPT, OUTLOOK + RECEIPT, textwrap.indent(RECEIPT, "> ")])
def test_orders_given_again_beside_a_quote_of_them_count(quote, again):
    assert new(f"{again}\n\n{quote}", RECEIPT) == lines_of(again)
    assert new(f"{quote}\n\n{again}", RECEIPT) == lines_of(again)
    assert new(quote.replace("entered.\n", f"entered.\n{again}\n"), RECEIPT) == lines_of(again)


@pytest.mark.parametrize("again", [LONG, wrapped(LONG, 50)])
def test_one_order_that_the_judge_wrapped_is_no_passage(again):
    assert new(f"CLEAR\n{again}", RECEIPT) == ["CLEAR", *lines_of(again)]


@pytest.mark.parametrize("intro", ["", OUTLOOK])
def test_a_letter_quoted_twice_is_never_new(intro):
    assert new(f"{ORDER}\n\n{intro}{RECEIPT}\n\n{RECEIPT}", RECEIPT) == [ORDER]


@pytest.mark.parametrize("quote", [RECEIPT, OUTLOOK + RECEIPT, textwrap.indent(RECEIPT, "> ")])
@pytest.mark.parametrize(
    "copy",
    [RECEIPT.partition("\n\n")[2], RECEIPT.replace("    Cost: 19\n", "")],
    ids=["without its opening", "without a line"],
)
def test_nor_is_a_second_copy_that_is_not_whole(quote, copy):
    assert new(f"{ORDER}\n\n{quote}\n\n{copy}", RECEIPT) == [ORDER]
    assert new(f"{ORDER}\n\n{copy}\n\n{quote}", RECEIPT) == [ORDER]


def test_what_the_judge_wrote_under_an_order_is_not_given_again_with_it():
    remarks = "\n    Read as: Gandalf: March to Edoras.\n    Cost: 4 (March 2, 2 words), 23 hexes"
    receipt = f"Thank you. Your orders, in full:\n\n 1. Gandalf: March to Edoras{remarks}"
    body = f" 1. Gandalf: March to Bree{remarks}\n\n{textwrap.indent(receipt, '> ')}"
    assert new(body, receipt) == ["1. Gandalf: March to Bree"]


EARLIER = list(JUDGES.values())
QUOTINGS = [
    pytest.param(lambda text: textwrap.indent(text, "> "), id="marked"),
    pytest.param(lambda text: OUTLOOK + text, id="introduced"),
    pytest.param(str, id="bare"),
]


def read_reply(body):
    return read_letter(letter(body), earlier=EARLIER)


@pytest.mark.parametrize("quoted", QUOTINGS)
@pytest.mark.parametrize("start", ["This is your", "YOUR ORDERS"])
def test_a_list_of_units_that_was_filled_in_gives_the_filled_lines(quoted, start):
    report = JUDGES["diplomacy-report"]
    filled = report[report.index(start) :].replace("  A Gascony\n", "  A Gascony - Brest\n")
    read = read_reply("READY\n\n" + quoted(filled.replace("  A Spain\n", "  A Spain holds\n")))
    assert (read.text, doubtful(read)) == ("READY", ["A Gascony - Brest", "A Spain holds"])


def test_a_filled_line_may_equal_a_result_that_was_trimmed_away():
    report = (
        "These are the results of spring.\n\n  F Kiel holds\n\nYour units:\n\n  F Kiel\n  A Ruhr"
    )
    read = read_letter(letter(">   F Kiel holds\n>   A Ruhr - Belgium"), earlier=[report])
    assert doubtful(read) == ["F Kiel holds", "A Ruhr - Belgium"]


@pytest.mark.parametrize("quoted", QUOTINGS)
@pytest.mark.parametrize(
    ("old", "new", "edited"),
    [
        ("Minas Tirith", "Bree", LONG.replace("Minas Tirith", "Bree")),
        ("Flee", "Hide", LONG.replace("Flee", "Hide")),
    ],
)
def test_a_wrapped_order_that_was_edited_is_given_whole(quoted, old, new, edited):
    read = read_letter(letter(quoted(RECEIPT.replace(old, new))), earlier=[RECEIPT])
    assert (read.text, " ".join(doubtful(read))) == ("", f"1. {edited}")


@pytest.mark.parametrize("quoted", QUOTINGS)
def test_so_is_an_example_that_was_cut_short(quoted):
    read = read_reply(
        quoted(JUDGES["ring-report"].replace("; if Orcs are spotted, Flee north", ""))
    )
    assert (read.text, doubtful(read)) == ("", ["Frodo: Scout to Lorien"])


@pytest.mark.parametrize("quoted", QUOTINGS)
@pytest.mark.parametrize(
    "example", ["Frodo: Scout to Lorien; if Orcs are spotted, Flee north", "Play card 10 on Frodo"]
)
def test_an_example_typed_below_a_quote_that_was_trimmed_of_it_is_kept(quoted, example):
    report = JUDGES["ring-report"].partition("    Frodo: Scout to Lorien;")[0]
    assert all_lines(read_reply(f"{quoted(report)}\n{example}")) == [example]


@pytest.mark.parametrize("quoted", QUOTINGS[:2])
def test_a_quote_that_was_trimmed_to_its_examples_gives_nothing(quoted):
    examples = JUDGES["ring-report"].split("understood now:\n\n")[1].partition("\n\n")[0]
    assert all_lines(read_reply(f"{ORDER}\n\n{quoted(examples)}")) == [ORDER]


@pytest.mark.parametrize("typed", ["READY", "Gandalf: Scout to Edoras.", "Play card 10 on Frodo"])
def test_words_of_the_judges_that_were_typed_behind_a_mark_are_doubtful(typed):
    quote = textwrap.indent(f"{JUDGES['ring-report']}{typed}", "> ")
    assert doubtful(read_reply(quote)) == [typed]


@pytest.mark.parametrize("quoted", QUOTINGS)
def test_an_order_run_together_with_a_sentence_of_the_judges_is_cut_from_it(quoted):
    report = JUDGES["ring-report"].strip()
    for body in (ORDER + report, report + ORDER):
        assert all_lines(read_reply(quoted(body))) == [ORDER]


def test_last_turns_receipt_can_be_pasted_to_give_its_orders_again():
    receipt = JUDGES["ring-receipt"]
    pasted = receipt[receipt.index(" 6. ") : receipt.index(" 8. ")]
    read = read_reply(pasted + textwrap.indent(JUDGES["ring-report"], "> "))
    assert lines_of(read.text) == ["6. Play Men of the Outlands.", "7. Gandalf: Scout to Edoras."]


def test_the_judges_words_pasted_into_press_are_doubtful():
    secret = "The company rests at Rivendell. Orders are due Friday 13 March, 18:00 UTC."
    read = read_letter(letter(f"PRESS TO all\n{secret}\nENDPRESS"), earlier=[REPORT])
    assert all_lines(read) == ["PRESS TO all", secret, "ENDPRESS"]
    assert secret in doubtful(read)


@pytest.mark.parametrize("quoted", QUOTINGS)
def test_an_order_may_cite_a_sentence_of_the_judges(quoted):
    rumor = "Rumor: Frodo has the Ring at 2810 in Misty Mountains."
    assert read_reply(f"{rumor}\n{quoted(JUDGES['ring-report'])}").text == rumor
