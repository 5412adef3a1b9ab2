"""The order language, and what receipts say."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.downfall.scenario import Scenario, opened, report
from turnpost.errors import TurnpostError
from turnpost.games.contract import Sheet
from turnpost.host.templates import Templates

GAME = opened("downfall")
RULEBOOK = (Path(__file__).parents[2] / "docs" / "downfall.md").read_text("utf-8")


def read(seat, text, *setup, sheet=None):
    scenario = Scenario()
    for line in setup:
        scenario.follow(line)
    return GAME.read_orders(GAME.view(scenario.state, seat), text, sheet or Sheet())


def checks(seat, text):
    return [o.status for o in GAME.read_orders(GAME.blank_view(seat), text, Sheet()).read] == ["ok"]


@pytest.mark.parametrize(
    ("seat", "text", "reading"),
    [
        ("ranger", "Frodo and Sam -> Bree", "Frodo & Sam will move to Bree."),
        ("ranger", "pippin: move to the Westmarch.", "Merry & Pippin will move to Westmarch."),
        ("ranger", "Strider goes to the North Downs", "Aragorn will move to North Downs."),
        ("ranger", "The Rangers gather", "The Ranger Army will gather, as its move."),
        (
            "ranger",
            "Aragorn - Bree, then Rhudaur, otherwise the Shire",
            "Aragorn will move to Bree; if that succeeds, go on to Rhudaur; "
            "if it fails, move to The Shire.",
        ),
        ("sauron", "3A BARAD-DÛR–UDÛN", "The triple army in Barad-Dûr will move to Udûn."),  # noqa: RUF001
        ("sauron", "bar-oro", "The triple army in Barad-Dûr will move to Orodruin."),
        (
            "sauron",
            "Block the Black Gate",
            "Sauron will shut pass 4, the Black Gate, for this month.",
        ),
        (
            "gondor",
            "Gondor: A Anfalas S Rohan's A Gap of Rohan - Ered Nimrais",
            "The army in Anfalas will support the army of Rohan in Gap of Rohan in moving to "
            "Ered Nimrais.",
        ),
        (
            "elven-lords",
            "Elrond floods all the rivers",
            "Elrond will flood all three rivers against Saruman, Harad-Rhûn, Sauron "
            "and the Nazgûl.",
        ),
        ("harad-rhun", "F Umbar sails to Tolfalas", "The fleet in Umbar will move to Tolfalas."),
        (
            "harad-rhun",
            "DA S. Rhun-W. Rhun",
            "The double army in South Rhûn will move to West Rhûn.",
        ),
        ("sauron", "A S Nurn - Nurn", "The army in South Nurn will move to Nurn."),
        (
            "sauron",
            "A S Nurn S Nurn",
            "The army in South Nurn will support the army in Nurn in holding.",
        ),
        (
            "sauron",
            "A Nurn S S Nurn",
            "The army in Nurn will support the army in South Nurn in holding.",
        ),
        ("gondor", "2A MT-N Ith", "The double army in Minas Tirith will move to North Ithilien."),
        ("north", "A N.Mirk-Carrock", "The army in North Mirkwood will move to Carrock."),
        ("sauron", "AA MM-Ith", "The double army in Minas Morgul will move to Ithilien."),
        (
            "sauron",
            "A South Nurn S Harad DA Harad",
            "The army in South Nurn will support the double army of Harad-Rhûn in Harad "
            "in holding.",
        ),
        ("north", "Move army from Dale to Erebor", "The army in Dale will move to Erebor."),
        (
            "north",
            "A Dale supports the attack on Erebor by A Iron Hills",
            "The army in Dale will support the army in Iron Hills in moving to Erebor.",
        ),
        ("elven-lords", "Galadriel stays put", "Galadriel will hold."),
        (
            "elven-lords",
            "Gandalf escapes to Edoras by Eagle",
            "Gandalf will call the Eagles, and fly to Edoras.",
        ),
        (
            "elven-lords",
            "A Rivendell takes the High Pass",
            "The army in Rivendell will move to Carrock.",
        ),
        ("ranger", "Frodo walks from the Shire to Bree", "Frodo & Sam will move to Bree."),
        (
            "ranger",
            "Aragorn - Bree, then Hollin if it works, if it fails the Shire",
            "Aragorn will move to Bree; if that succeeds, go on to Hollin; "
            "if it fails, move to The Shire.",
        ),
        (
            "elven-lords",
            "Gandalf calls the Eagles to attack Nurn",
            "Gandalf will call the Eagles to attack Nurn.",
        ),
        (
            "elven-lords",
            "The Eagles carry Gandalf to Dale",
            "Gandalf will call the Eagles, and fly to Dale.",
        ),
        ("sauron", "Block pass #2", "Sauron will shut pass 2, the High Pass, for this month."),
        (
            "ranger",
            "Aragorn to Bree, then Hollin; if that fails, the Shire",
            "Aragorn will move to Bree; if that succeeds, go on to Hollin; "
            "if it fails, move to The Shire.",
        ),
        ("elven-lords", "Eagles attack Nurn", "Gandalf will call the Eagles to attack Nurn."),
    ],
)
def test_an_order_is_read_back_in_plain_english(seat, text, reading):
    assert [order.reading or order.message for order in read(seat, text).read] == [reading]


@pytest.mark.parametrize(
    ("seat", "text", "words"),
    [
        ("ranger", "Frodo - Brea", "Did you mean Bree?"),
        ("ranger", "Frodo - Minas", "Minas Morgul or Minas Tirith"),
        ("ranger", "Frodo - Bree if the Nazgul is in Hollin", "The only condition"),
        ("ranger", "Frodo - Bree\n  unless it is taken", "The only condition"),
        ("ranger", "Merry H; if the Nazgul comes; Frodo - Bree", "The only condition"),
        ("ranger", "If the Nazgul comes:\nFrodo - Bree", "The only condition"),
        ("ranger", "Frodo, Merry - Bree", "an order of its own"),
        ("ranger", "Frodo gives the Ring to Aragorn", "drops the Ring"),
        ("ranger", "Frodo Bree - Hollin", "in The Shire, not there"),
        ("ranger", "Frodo - N \u00bdab", "not understood"),
        ("ranger", "Frodo -", "A place should follow"),
        ("ranger", "Gandalf - Hollin", "not yours"),
        ("ranger", "Aragorn S Frodo - Bree", "not a piece"),
        ("elven-lords", "Elrond, A Rivendell - Hollin", "an order of its own"),
        ("north", "A Dale - Erebor - Iron Hills", "move twice"),
        ("north", "A Dale - Umbar", "but only Erebor, Iron Hills"),
        ("north", "F Dale H", "holds only the North's A Dale"),
        ("north", "A Edoras H", "for Rohan to give"),
        ("north", "Build A Dale", "month of moves"),
        ("ranger", "Frodo goes to Bree and picks up the Ring", "Order one of them now"),
        ("ranger", "Frodo and Gandalf - Mordor", '"mordor" is not understood'),
        ("ranger", "Frodo moves from Bree to Hollin", "in The Shire, not there"),
        ("ranger", "Frodo - Bree by the High Pass", "between Rivendell and Carrock"),
        ("gondor", "F Pelargir takes Lebennin", "out of place"),
        ("elven-lords", "Elrond raises the flood", 'Write "Elrond floods"'),
        ("elven-lords", "The Rangers may gather", '"Allow Rangers"'),
        ("elven-lords", "Eagles S F Pelargir lands in Lebennin", "To support a landing"),
        ("north", "Allow horse", "for Rohan to give"),
    ],
)
def test_a_refusal_says_what_is_wrong(seat, text, words):
    amendment = read(seat, text)
    assert amendment.sheet.orders == ()
    assert words in amendment.read[0].message


@pytest.mark.parametrize(
    ("seat", "text", "count"),
    [
        ("ranger", "Frodo, Merry and Aragorn - Bree", 3),
        ("ranger", "Frodo and Sam and Merry and Pippin go to Bree", 2),
        ("harad-rhun", "F Umbar loads DA Harad and sails to Tolfalas", 2),
        ("gondor", "F Pel loads A Leb and lands it in Lossarnach", 2),
        ("sauron", "A South Nurn S Harad, A Nurn - Khand", 2),
    ],
)
def test_and_joins_several_figures_or_several_orders(seat, text, count):
    assert [order.status for order in read(seat, text).read] == ["ok"] * count


@pytest.mark.parametrize(
    "line", ["Bring out the Balrog!", "Summon the Balrog!", "DA Isngrd-W. Emnt", "A Q. Foo-Z. Bar"]
)
def test_a_line_that_looks_like_an_order_is_refused_and_not_ignored(line):
    amendment = read("saruman", f"A Dunland H\n\n{line}\n\nLord Saruman")
    assert [order.status for order in amendment.read] == ["ok", "refused"]
    assert amendment.ignored == ("Lord Saruman",)


def test_a_power_in_civil_disorder_is_told_why_it_has_no_orders():
    fall = ("Ring: with DA Isengard", "Saruman: DA Isengard wears the Ring", "Play")
    fall += ("Saruman: DA Isengard drops the Ring", "Play")
    notes = read("saruman", "", *fall).sheet.notes
    assert "Saruman is in civil disorder for the rest of the game." in notes


def test_too_long_a_letter_is_refused_whole():
    with pytest.raises(TurnpostError, match="at most 20,000 characters"):
        read("north", f"A Dale H {'and ' * 200}\n" * 30)


@pytest.mark.parametrize(
    "line",
    [
        "We will hold.",
        "We agree.",
        "Let me know.",
        "turn 3",
        "A quiet turn to start with",
        "xoxo Sam",
    ],
)
def test_talk_is_neither_obeyed_nor_refused(line):
    amendment = read("rohan", f"A West Emnet - Isengard\n\n{line}", "Also: Rohan A West Emnet")
    assert (len(amendment.read), amendment.ignored) == (1, (line,))


def test_a_refusal_shows_the_forms_of_its_own_phase():
    placed, refused = read("elven-lords", "Place Gandalf in Edoras\nGandalf hides", "Opening").read
    assert placed.reading == "Gandalf will start in Edoras."
    assert '"Gandalf starts in Bree"' in refused.message


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("A Anfalas S A Dol Amroth - Lamedon", "your unit has no such order"),
        ("A Anfalas - Lamedon; A Lebennin - Lamedon", "cannot both end the month in Lamedon"),
        ("F Pelargir lands in Lossarnach", "no army is ordered aboard"),
        ("A Lebennin - Pelargir; A Anfalas S A Dol Amroth", None),
        ("F Pelargir loads A Lebennin and lands in Lossarnach; DA MT S A Leb - Los", None),
    ],
)
def test_a_receipt_notes_where_a_sheet_works_against_itself(text, note):
    amendment = read("gondor", text)
    assert {order.status for order in amendment.read} == {"ok"}
    notes = [each for each in amendment.sheet.notes if "will hold" not in each]
    assert [note in each for each in notes] == ([True] if note else [])


def test_two_units_in_a_space_must_be_told_apart():
    (order,) = read("gondor", "Pelargir H", "Also: Gondor A Pelargir").read
    assert order.message == "Say which is meant: Gondor's F Pelargir or Gondor's A Pelargir."


def test_greetings_and_signatures_are_listed_and_not_obeyed():
    talk = ["Hi Bob,", "I hope that Gandalf is well and the Ring is safe.", "Cheers,", "Aragorn"]
    amendment = read("ranger", "\n\n".join([*talk[:2], "1. Frodo - Bree; Merry H", *talk[2:]]))
    assert [order.status for order in amendment.read] == ["ok", "ok"]
    assert list(amendment.ignored) == talk


def test_a_later_order_replaces_only_its_own_kind():
    first = read("gondor", "F Pelargir - Tolfalas\nF Pelargir loads A Lebennin\nF Pelargir vetoes")
    second = read("gondor", "F Pelargir - Lossarnach\nF Pelargir vetoes", sheet=first.sheet)
    assert [order.text for order in second.replaced] == ["F Pelargir - Tolfalas"]
    assert len(second.sheet.orders) == 3
    assert second.sheet.notes == (
        "With no order, these will hold: DA Minas Tirith, A Anfalas and A Dol Amroth.",
    )


@pytest.mark.parametrize(
    ("seat", "text", "setup", "words"),
    [
        ("sauron", "DA Udûn - Dagorlad", (), "strength 1"),
        ("rohan", "A Edoras - Lamedon", (), "Paths of the Dead are shut"),
        ("saruman", "A Moria S A Dol Guldur - Lorien", (), "This is void"),
        ("ranger", "Merry - Isengard", ("Also: Merry Fangorn",), "is a prison"),
        ("elven-lords", "Elrond - Bree", ("Also: Elrond Rhudaur",), "overruled"),
        ("elven-lords", "Gandalf flies to Orodruin", ("Ring: with Gandalf",), "cannot go that way"),
    ],
)
def test_a_receipt_warns_of_an_order_that_will_disappoint(seat, text, setup, words):
    (order,) = read(seat, text, *setup).read
    assert words in " ".join(order.warnings)


@pytest.mark.parametrize("seat", GAME.seats)
def test_each_example_in_a_seats_invitation_is_an_order_for_it(seat):
    primer = Templates(None).game_part(
        "downfall", GAME.templates, "primer", {"seat": seat, "game": GAME}
    )
    own, _, common = primer.text.partition("ORDERS")
    examples = re.compile(r"^  (\S.*?)(?:  .*)?$", re.M)
    assert [text for text in examples.findall(own) if not checks(seat, text)] == []
    assert [text for text in examples.findall(common) if not checks("north", text)] == []


def test_each_order_in_the_rulebook_is_one():
    section = RULEBOOK.partition("| Order | Rule |")[2].partition("## Rules")[0]
    examples = re.findall("`(.+?)`", section)
    assert len(examples) > 30
    assert [text for text in examples if not any(checks(seat, text) for seat in GAME.seats)] == []


def test_each_ruling_in_the_rulebook_changes_the_draft():
    scenario = Scenario()
    scenario.state.ents.appeals, state = ["merry"], scenario.state
    for text in re.findall("`RULE (.+?)`", RULEBOOK):
        if "A Dale" in text:
            state = GAME.rule(state, "remove A Erebor")
        before = state if " - " not in text else GAME.rule(scenario.state, "wake the Ents")
        state = GAME.rule(before, text)
        assert state != before, text


WORDS = (
    "A F DA TA Frodo Gandalf Eagles Balrog Nazgul Rangers Dead Treebeard Sauron Ents Harad Dale "
    "Rivendell Hollin Tolfalas Pelargir Lebennin - - S with H R or then else kill loads boards "
    "lands picks drops puts Ring flies floods against all opposes gathers Shut 4 Wake Allow "
    "horse Build Disband Waive starts put add remove give to victory for nobody ; , "
)


@settings(max_examples=400)
@given(st.sampled_from(GAME.seats), st.lists(st.sampled_from(WORDS.split()), max_size=6))
def test_no_jumble_of_words_is_a_fault(seat, words):
    text, state = " ".join(words), Scenario().state
    for view in (GAME.blank_view(seat), GAME.view(state, seat)):
        amendment = GAME.read_orders(view, text, Sheet())
        for each in (each for order in amendment.read for each in order.suggestions):
            assert {o.status for o in GAME.read_orders(view, each.text, Sheet()).read} == {"ok"}
    sheet = amendment.sheet
    assert report(GAME, GAME.resolve(state, {seat: sheet}, {}, None).state, seat)
    try:
        GAME.rule(state, text)
    except TurnpostError as error:
        assert str(error)
