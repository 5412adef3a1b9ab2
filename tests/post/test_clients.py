"""However a client lays out a reply, its text is what the writer typed: no more and no less."""

import pytest

from tests.post.letters import REPORT, doubtful, letter, lines_of, reply, shapes
from turnpost.post.letter import read_letter

SHAPES = shapes()
MORE = "Aragorn: March to Helm's Deep"
TYPED = [
    "Frodo, Sam: Scout Lórien\nGandalf: March Edoras\nRumor: Gandalf is in Dunland",
    "APPROVE",
    "A Par - Bur\nF Bre - MAO\n\nSend the army in Marseilles to Spain",
    "CREATE moria ring\nPLAYER sauron bo@example.org\nDEADLINE 13 March 2026 20:00 Europe/London",
    "",
]


@pytest.mark.parametrize("name", SHAPES)
def test_only_what_was_typed_is_new(name):
    kind, template = SHAPES[name]
    for typed in TYPED:
        wanted = lines_of(typed) + [MORE] * ("MORE" in template)
        for earlier in ("", REPORT, "Some other letter of the judge's.\nIt has two lines."):
            read = read_letter(reply(kind, template, typed, MORE), earlier=[earlier])
            assert (lines_of(read.text), read.automatic, read.refusal) == (wanted, None, None)


@pytest.mark.parametrize(
    "typed",
    [
        "Orders for the judge at turnpost judge:\n" + "    Frodo: Scout Lorien\n" * 6,
        "My orders for 13 March 2026 18:00:\n# the hobbits\nFrodo: Scout Lorien",
        "As I wrote:\nFrodo: Scout Lorien",
        "--- Orders ---\nFrodo: Scout Lorien\n-----\nGandalf: March Edoras\n=====\nSam: Hide",
        "From: Rivendell\nTo: Edoras\nGandalf: March",
        "A: Par - Bur\nDe: Kie - Den\nF: Bre - MAO",
        "PAR> BUR\nMAR> SPA\nA Bre -> Pic\nF Lon > Nth",
        "Frodo get the mithril mail from Bilbo\nI sent Gandalf by phone box",
        "Rumor: the sender of this message is confidential and must not be disclosed",
        "Rumor: Sent from my iPhone\nRumor: Gandalf wrote: flee",
        "PRESS TO all\nThis message is confidential. Do not disclose it.\n--\nRobin\nENDPRESS",
        "REPLACE sauron bo@example.org\nADDRESS robin@example.net",
        "ADDRESS\nrobin@example.net",
        "CREATE moria ring\nPLAYER fellowship\nann@example.org\nPLAYER sauron\nbo@example.org",
        "Robin\nF 1204 - 1305\nM 1203 1204 1305",
        "Hi,\nRobin here.\nGandalf march to Edoras\nSee you on Friday",
        "Thanks!\nA Par - Bur\nF Bre - MAO",
        "France, spring\nRobin Player\nA Par - Bur\nF Bre - MAO",
        "Robin\n\nA Par - Bur\nF Bre - MAO\n\nwww.example.org",
        "Thanks!\nA Par - Bur\nF Bre - MAO\nwww.example.org",
        "I am out of the office next week, so:\nABSENCE 20 March",
        "Frodo: Scout Lorien\n\nRegards,\nRobin\n\nP.S. Gandalf: March Edoras",
    ],
)
def test_typing_that_looks_like_a_clients_work_is_kept(typed):
    wanted = [line for line in lines_of(typed) if not line.startswith("www.")]
    for name in ("plain: Evolution", "plain: Outlook in Dutch", "html: Word"):
        read = read_letter(reply(*SHAPES[name], typed))
        assert [line for line in lines_of(read.text) if line in wanted] == wanted


def test_a_line_that_a_mail_store_escaped_is_no_quote():
    typed = "From Rivendell, Frodo scouts to Lorien"
    assert read_letter(letter(f"Hi\n>{typed}\n")).text == f"Hi\n{typed}"
    assert read_letter(letter(f"Hi\n>{typed}\n>and on\n")).text == "Hi"
    assert read_letter(letter(f"Hi\n>First\n>{typed}\n")).text == "Hi"


def test_a_quote_that_opens_like_an_introduction_is_still_a_quote():
    quote = "You asked for this game, gm@example.org:\nCONFIRM"
    assert read_letter(reply(*SHAPES["plain: Samsung"], "HELP", quote=quote)).text == "HELP"


def test_a_quote_that_opens_with_a_table_does_not_end_with_it():
    quote = "A game:\n" + "  Red: bot\n" * 6 + "CONFIRM"
    raw = reply(*SHAPES["plain: Samsung, headers run together"], "HELP", quote=quote)
    assert read_letter(raw).text == "HELP"


def test_a_footer_is_doubtful_and_the_judges_own_words_are_gone():
    read = read_letter(reply(*SHAPES["plain: Fastmail"], "READY"), earlier=[REPORT])
    assert doubtful(read) == ["Robin Player", "robin@example.org"]


def test_somebody_elses_unmarked_letter_is_doubtful():
    below = "From: Bo <bo@example.org>\nSent: 9 March 2026 09:00\n\nSam: March Isengard"
    read = read_letter(letter(f"READY\n\n{below}"))
    assert (read.text, doubtful(read)) == ("READY", lines_of(below))
