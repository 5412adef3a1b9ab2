"""With the judge's letter at hand, its words are never new, and the writer's always are."""

import textwrap

import pytest

from tests.post.letters import REPORT, doubtful, letter, lines_of, reply, shapes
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
