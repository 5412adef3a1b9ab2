"""A draft is short, begins with what needs an eye, and has the whole turn attached."""

import pytest

from tests.host.club import GM, RED
from tests.host.test_wording import begin
from turnpost.text import abridged

pytestmark = pytest.mark.usefixtures("no_pictures")


def in_order(mail, *parts):
    text = " ".join(mail.text.split())
    places = [text.index(part) for part in parts]
    return places == sorted(places)


def test_a_ring_draft_leads_with_what_needs_an_eye(club):
    begin(club, "ring", "fellowship")
    orders = "Sam: Put on the Ring\nStrider should get over to Edorass"
    club.reply(RED, orders, "report")
    club.write(GM, "RULE kill Gimli", club.draft())
    draft = club.last(GM, "draft")
    assert in_order(
        draft,
        "You ruled: kill Gimli",
        "NOT PLAYED",
        "- Fellowship: 1 order",
        'ORDERS THAT FAILED ------------------ - The Fellowship: "Sam: Put on the Ring" was not',
        "THE TURN IN BRIEF",
        "Frodo has the Ring at Rivendell",
        "APPROVE",
    )
    assert "Barad-Dur x4" in draft.attached("account.txt") and not draft.says("Barad-Dur x4")
    assert "Report to the Dark Tower" in draft.attached("report-sauron.txt")
    club.reply(GM, "APPROVE", "draft")
    assert club.last(RED, "report").text == draft.files["report-fellowship.txt"].decode()


def test_however_much_is_held_and_ruled_the_draft_stays_short_and_loses_nothing(club):
    begin(club, "ring", "fellowship")
    names = ["Frodo", "Sam", "Merry", "Pippin", "Gandalf", "Aragorn", "Legolas", "Gimli"]
    names += ["Boromir", "Eomer", "Eowyn", "Faramir", "Imrahil", "Theodred"]
    loose = [f"{name} should get over to Edorass" for name in names]
    club.reply(RED, "\n".join(loose), "report")
    club.draft()
    rulings = [f"RULE strength M1 {strength}" for strength in range(1, 41)]
    club.reply(GM, "\n".join(rulings), "draft")
    draft = club.last(GM, "draft")
    assert len(draft.text.split()) <= 800 and draft.says("CONFIRM enters those too")
    assert draft.says("You ruled: strength M1 40") and draft.says("THE TURN IN BRIEF")
    whole = draft.attached("account.txt")
    assert all(line in whole for line in loose) and "- strength M1 1 " in whole
    club.reply(GM, "CONFIRM", "draft")
    assert len(club.orders("fellowship")) == len(names)


@pytest.mark.parametrize(("game", "seat"), [("downfall", "ranger"), ("diplomacy", "france")])
def test_the_drafts_of_the_other_games_are_short_too(club, game, seat):
    begin(club, game, seat)
    for _ in range(2):
        draft = club.draft()
        assert (
            draft.text.split("\n\n")[1]
            .split("\n")[0]
            .endswith(f"{seat.title()}: NOTHING WAS RECEIVED.")
        )
        assert len(draft.text.split()) <= 800 and "RESULTS OF" in draft.attached("account.txt")
        club.write(GM, "APPROVE", draft)


def test_a_ruling_that_is_undone_leaves_no_trace(club):
    begin(club, "ring", "fellowship")
    first = club.draft()
    assert club.write(GM, "RULE undo", first).says("no ruling to undo")
    club.write(GM, "RULE wound Sam\nRULE move Frodo to Barad-Dur", first)
    assert club.reply(GM, "RULE undo", "draft") and club.turn().rulings == ["wound Sam"]
    club.reply(GM, "Rule: Undo.", "draft")
    assert club.last(GM, "draft").files == first.files


def test_abridging_keeps_an_item_whole():
    text = "HEAD\n----\n- one two\n- three\n    four five\n- six\n"
    assert abridged(text, 11, "More.") == text
    assert abridged(text, 10, "More.") == "HEAD\n----\n- one two\n- three\n    four five\nMore.\n"
    assert abridged(text, 8, "More.") == "HEAD\n----\n- one two\nMore.\n"
    assert abridged(text, 1, "More.") == "More.\n"
