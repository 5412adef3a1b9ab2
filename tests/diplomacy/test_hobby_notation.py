"""The ways in which zines, forums and other judges write orders."""

import pytest

from tests.diplomacy.asking import adjudicate
from tests.diplomacy.test_game import at, write
from tests.diplomacy.test_unsure import WINTER, entered

UNITS = {
    "france": ["A par", "A mar", "A gas", "A pic", "F eng", "F mid", "F spa/sc"],
    "england": ["F lon", "F iri"],
    "germany": ["A ruh"],
}
SPRING = at("S1902M", units=UNITS)
ATTACK = ["A par - bur", "A mar S A par - bur", "A gas S A par - bur"]

FORMS = {
    "A par H": [
        *("A(Par) St", "A Par u/o", "A Par (U)", "A Par unordered", "A Par stays in Paris"),
        *("Paris HOLD -> resolved", "<A <PAR>-holds>", "A Paris, no move received"),
    ],
    "A par - bur": [
        *("Paris army to Bur", "Paris (A) - Bur", "Army from Par to Bur", "A Par - > Bur"),
        *("A Par - to Burgandy", "[u]A Par-Bur[/u]", "<u>A Par-Bur</u>", "<A PAR-bur>"),
        *("France - A Par-Bur", "Par - Bur FAILS", "A Par-Bur (to cover Marseilles)"),
        "A par - bur Bounced with ruh (1 against 1). Dislodged from bre (2 against 1).",
    ],
    "A gas S A par": [
        *("A Gas (S) A Par", "A Gas SA Par-Par", "A Gas support-hold Par", "A Gas S A Par (French)")
    ],
    "F spa/sc S A mar": ["F Spa (S) A Mar", "F Spa(s) (S) Mar"],
    "A pic S A ruh - bel": [
        *("A Pic S Ger. A Ruh-Bel", "A Pic S GER Ruh-Bel", "A Pic SA GERMANY Ruh-Bel"),
        *("A Pic S A(Ger) Ruh-Bel", "A Pic support move Ruh to Bel", "A Pic S Germany's A Ruh-Bel"),
    ],
    "F eng S F lon - wal": [
        *("F Eng S Eng. F Lon-Wal", "F Eng S ENG F Lon-Wal", "F Eng S British F Lon-Wal")
    ],
    "F eng C A pic - wal": ["F Eng convoy Pic Wal"],
}


@pytest.mark.parametrize(("meant", "forms"), FORMS.items())
def test_each_form_is_entered(meant, forms):
    read = {text: entered(write(text, state=SPRING)) for text in forms}
    assert read == {text: [meant] for text in forms}


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("A Mar & A Gas S A Par-Bur", ATTACK[1:]),
        ("A Par-Bur, Mar and Gas support Par-Bur", ATTACK),
        ("A Par-Bur supported by A Mar and A Gas", ATTACK),
        ("A Par-Bur with support from Mar", ATTACK[:2]),
        ("A Par, A Mar & A Gas H", ["A par H", "A mar H", "A gas H"]),
        ("A(Par) MS A(Gas)", ["A par S A gas", "A gas S A par"]),
        ("A Par and A Gas support each other", ["A par S A gas", "A gas S A par"]),
        ("A Pic-Lvp C by F Eng & F Iri", ["A pic - lvp via convoy", "F eng C A pic - lvp"]),
        ("1) A Par-Bur 2) A Mar H", ["A par - bur", "A mar H"]),
        ("Par-Bur Mar-Pie Gas-Bre", ["A par - bur", "A mar - pie", "A gas - bre"]),
        ("F Mid S Eng. A Par-Bur", ["F mid S F eng", "A par - bur"]),
        ("F Mid S Eng A Par-Bur", ["F mid S F eng", "A par - bur"]),
    ],
)
def test_a_line_may_give_several_orders(text, meant):
    amendment = write(text, state=SPRING)
    assert entered(amendment) == meant
    assert {order.status for order in amendment.read} == {"ok"}


@pytest.mark.parametrize(
    "text",
    [
        *("A Par-St", "A Par holds Bur", "A Gas S A Par (to cover Bur)", "<s>A Par-Bur</s>"),
        *("A Par-Bur failed last time", "A Par-Bur (to guard Mar if he comes)", "A Par <-> Gas"),
        "A Mar & A Gas S A Par-Bur unless Italy moves",
    ],
)
def test_a_line_that_may_mean_something_else_is_refused(text):
    amendment = write(text, state=SPRING)
    assert entered(amendment) == []
    assert {order.status for order in amendment.read} == {"refused"}


def test_a_street_in_a_signature_is_no_hold():
    assert entered(write("A Par-Bur\n\nJo\nParis St.", state=SPRING)) == ["A par - bur"]


def test_a_shared_order_is_refused_only_for_the_unit_that_cannot_give_it():
    amendment = write("A Mar & A Gas S A Par", state=SPRING)
    assert [order.status for order in amendment.read] == ["refused", "ok"]
    assert entered(amendment) == ["A gas S A par"]


def test_only_the_writers_own_power_may_be_the_subject():
    builds = entered(write("France builds F Bre and A Par", state=WINTER))
    assert builds == ["Build F bre", "Build A par"]
    assert entered(write("Germany builds A Par", state=WINTER)) == []


def test_adjudicate_reads_shared_orders():
    orders = {"france": ["A Par-Bur", "A Mar & A Gas S A Par-Bur"], "germany": ["A Ruh S A Bur"]}
    units = UNITS | {"germany": ["A ruh", "A bur"]}
    result = adjudicate(phase="S1902M", units=units, orders=orders)
    assert list(result["dislodged"]["germany"]) == ["A bur"]
