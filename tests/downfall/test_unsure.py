"""Short names, free wording, and the report's own lines."""

import textwrap

import pytest

from tests.downfall.scenario import Scenario, report
from tests.downfall.test_orders import GAME, read
from turnpost.errors import TurnpostError
from turnpost.games.downfall import prose
from turnpost.games.downfall.orders.checker import orders_of


def entered(amendment):
    return [prose.notation(GAME.world.names, order) for order in orders_of(amendment.sheet)]


@pytest.mark.parametrize(
    ("seat", "text", "meant"),
    [
        ("gondor", "A Dol-Bel", "A Dol Amroth - Belfalas"),
        ("sauron", "A Dol-S Mirk", "A Dol Guldur - South Mirkwood"),
        ("sauron", "DA Minas - Ith", "DA Minas Morgul - Ithilien"),
        ("sauron", "A Nurn - S Nurn", "A Nurn - South Nurn"),
        ("elven-lords", "Gal H", "Galadriel H"),
        ("elven-lords", "Elr w/ A Riv", "Elrond with A Rivendell"),
        ("ranger", "F&S - Bree", "Frodo & Sam - Bree"),
        ("rohan", "A HD S A GoR", "A Helm's Deep S A Gap of Rohan"),
        ("north", "Move the Iron Hills army to Dale", "A Iron Hills - Dale"),
        ("elven-lords", "Elrond accompanies the army of Rivendell", "Elrond with A Rivendell"),
        ("ranger", "Merry stays in the Shire", "Merry & Pippin H"),
        ("ranger", "Merry stays in Bree", None),
        ("elven-lords", "Elrond defends Rivendell", None),
        ("gondor", "A Anf-H", "A Anfalas H"),
        ("gondor", "A Anf S A Amroth-Amroth", "A Anfalas S A Dol Amroth"),
        ("elven-lords", "Gandalf - Hollin (secretly)", "Gandalf - Hollin"),
        ("elven-lords", "A Lorien neutralizes Lorien", "A Lorien neutralises"),
        ("elven-lords", "A Lorien restores Moria", None),
        ("gondor", "February 1418: A Anfalas H", "A Anfalas H"),
        ("gondor", "PHASE March 1418\nA Anfalas H", None),
    ],
)
def test_a_line_is_entered_only_if_it_has_one_meaning(seat, text, meant):
    amendment = read(seat, text)
    assert (entered(amendment), len(amendment.read)) == ([meant] if meant else [], 1)


@pytest.mark.parametrize(
    ("seat", "text", "first", "left_out"),
    [
        ("ranger", "Frodo - Brea", "Frodo & Sam - Bree", ""),
        ("ranger", "Aragorn heads for Bree to meet Gandalf", "Aragorn - Bree", "meet Gandalf"),
        ("ranger", "Frodo, Merry - Bree", "Frodo & Sam - Bree\nMerry & Pippin - Bree", ""),
        ("ranger", "Frodo sneaks to Bree, Merry hides", "Frodo & Sam - Bree\nMerry & Pippin H", ""),
        ("elven-lords", "Raise a flood against Sauron", "Elrond floods against Sauron", "Raise"),
        ("elven-lords", "The Rangers may gather", "Allow Rangers", ""),
        ("elven-lords", "Eagles, carry Gandalf on to Dale now", "Gandalf flies to Dale", "now"),
        ("gondor", "Anfalas backs up Dol Amroth", "A Anfalas S A Dol Amroth", ""),
        ("gondor", "Load Lebennin onto the Pelargir fleet", "F Pelargir loads A Lebennin", ""),
        ("rohan", "Helm's Deep defends Edoras", "A Helm's Deep S A Edoras", ""),
        ("gondor", "Pelargir blocks the river", "F Pelargir vetoes", ""),
        ("rohan", "No horse for Gandalf", "Forbid horse", ""),
        ("saruman", "Summon the Balrog!", "Wake the Balrog", ""),
        ("saruman", "DA Isngrd-W. Emnt", "DA Isengard - West Emnet", ""),
        ("saruman", "DA Isengard 2 holds", "DA Isengard H", "2"),
        ("sauron", "Attack Lorien from Dol Guldur", "A Dol Guldur - Lorien", ""),
        ("sauron", "Seal the Black Gate for 2 months", "Shut pass 4", "2 months"),
    ],
)
def test_free_wording_is_suggested_and_not_entered(seat, text, first, left_out):
    (order,) = read(seat, text).read
    assert order.status == "refused"
    assert (order.suggestions[0].text, order.suggestions[0].left_out) == (first, left_out)
    for each in order.suggestions:
        assert {again.status for again in read(seat, each.text).read} == {"ok"}


@pytest.mark.parametrize(
    ("seat", "text", "first"),
    [
        ("saruman", "I think I must concede.", "Saruman concedes"),
        ("saruman", "Let the Balrog be woken now, I say.", "Wake the Balrog"),
        ("rohan", "gandalf gets no horse", "Forbid horse"),
    ],
)
def test_an_order_that_names_no_unit_is_not_taken_for_talk(seat, text, first):
    (order,) = read(seat, f"Hello,\n\n{text}\n\nThanks").read
    assert order.suggestions[0].text == first


@pytest.mark.parametrize("text", ["Do not wake the Balrog", "Wake the Balrog if Gandalf comes"])
def test_no_suggestion_drops_a_negation_or_a_condition(text):
    assert [(o.status, o.suggestions) for o in read("saruman", text).read] == [("refused", ())]


@pytest.mark.parametrize(
    "line",
    [
        "Have fun!",
        "Merry Christmas!",
        "Give us a ring on 555 1234",
        "Join us at the spring fair!",
        "MAP Bree",
    ],
)
def test_a_slogan_or_a_command_is_ignored(line):
    assert read("elven-lords", f"Elrond H\n\n{line}").ignored == (line,)


@pytest.mark.parametrize("width", [40, 200])
def test_the_reports_list_can_be_filled_in(width):
    _, _, tasks = report(GAME, Scenario().state, "elven-lords").partition("YOUR ORDERS")
    printed = tasks.rstrip().split("\n  - ")[1:]
    added = ("with A Rivendell", "hold", "Gandalf - Carrock", "-> Northern Sea", "Hollin")
    lines = [textwrap.fill(f"  - {line}", width, subsequent_indent="    ") for line in printed]
    filled = [f"{line} {move}" for line, move in zip(lines, added, strict=False)]
    amendment = read("elven-lords", "\n".join(filled + lines[len(added) :]))
    assert entered(amendment) == [
        *("Elrond with A Rivendell", "Galadriel H", "Gandalf - Carrock"),
        *("F Gray Havens - Northern Sea", "A Rivendell - Hollin"),
    ]
    assert (len(amendment.read), amendment.ignored) == (5, tuple(printed[len(added) :]))


def test_a_letter_that_is_too_much_work_is_refused_whole():
    with pytest.raises(TurnpostError, match="more work to read"):
        read("ranger", "\n".join(f"Minas S Dol - South{'!' * n}" for n in range(170)))


@pytest.mark.parametrize(
    ("plain", "others"),
    [
        ("wake the Ents", ["rouse Ents", "Ents wake"]),
        ("rest the Ents", ["the Ents sleep", "Ents rest"]),
        ("Ents - Wold", ["all the Ents move to Wold", "Ents all go to the Wold"]),
        ("put the Ring in Bree", ["move Ring to Bree"]),
        ("put A North Mirkwood in Bree", ["move A N Mirk to Bree", "put North's A nmi in Bree"]),
        ("remove Frodo", ["kill Frodo and Sam"]),
        ("give Dale to Harad-Rhun", ["give Dale to Harad"]),
        (
            "victory for Rohan and Gondor",
            ["Victory for Rohan, Gondor.", "victory for Rohan & Gondor"],
        ),
    ],
)
def test_a_ruling_has_several_wordings(plain, others):
    state = Scenario().state
    state.ents.awake, state.ents.appeals = True, ["merry"]
    ruled = GAME.rule(state, plain)
    assert ruled != state
    assert [GAME.rule(state, text) for text in others] == [ruled] * len(others)
