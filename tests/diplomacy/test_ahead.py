"""Orders for later phases: how they are read, and what becomes of them when their phase opens."""

import pytest

from tests.diplomacy.asking import opened
from tests.diplomacy.test_game import DICE, at, write
from tests.diplomacy.test_unsure import checked, entered
from turnpost.errors import TurnpostError
from turnpost.games import remarks
from turnpost.games.contract import Sheet

RETREATS, WINTER, FALL = "[Spring 1901 retreats] ", "[Winter 1901 adjustments] ", "[Fall 1901] "


def german(*letters):
    return write(*letters, seat="germany")


def later(amendment):
    return [order for order in amendment.sheet.orders if order.later]


def fates(letter, state):
    """Sent by Germany in the first spring: what is entered in that state, or why nothing is."""
    game = opened("diplomacy")
    due = game.bring_forward(game.view(state, "germany"), later(german(letter)))
    return [order.message for order in due.account], due.whole


@pytest.mark.parametrize(
    "letter",
    [
        "A(Mun) stands (retreat: Boh, Sil, OTB)",
        "A Mun H, if dislodged, retreat to Boh or Sil or disband",
        "A Mun H. If dislodged retreat to Boh, otherwise Sil, else disband.",
        "A Mun H\n  Retreat: Boh, Sil, off the board",
        "A Mun H\nIf dislodged:\nA Mun-Boh, Sil, OTB",
        "A Mun H\nIf A Mun is dislodged, retreat to Boh/Sil/OTB",
        "A Mun H\nA Mun retreats: Boh, Sil, disband",
        "A Mun H\n\nRetreats in order of preference:\nMun: Boh or Sil or OTB",
        "A Mun H\nPHASE Summer 1901 Retreat\nA Mun -> Boh, Sil, OTB",
    ],
)
def test_a_list_of_retreats_goes_with_the_moves(letter):
    for amendment in (german(letter), checked(letter)):
        assert entered(amendment) == ["A mun H"]
        (kept,) = later(amendment)
        assert kept.text.endswith("Munich retreats to Bohemia or Silesia or disband")
        assert (kept.later, len(amendment.read)) == ("Spring 1901 retreats", 2)


@pytest.mark.parametrize(
    "letter",
    [
        "If I take Belgium, build F Kie, otherwise A Ber",
        "If I get Bel build F Kie. If not, build A Ber.",
        "Build F Kie if Belgium is mine\nBuild A Ber if I don't take Belgium",
        "Build F Kie unless I lose Belgium, else A Ber",
        "If I take Belgium in the fall:\nBuild F Kie\nOtherwise:\nBuild A Ber",
        "IF I own Belgium THEN\nBuild F Kie\nELSE\nBuild A Ber\nENDIF",
        "Builds:\nIF Germany takes Belgium\nF Kie\nELSE\nA Ber\nENDIF",
        "If I capture Belgium in the autumn, then I will build a fleet in\nKiel, otherwise A Ber",
    ],
)
def test_a_build_may_depend_on_the_result(letter):
    amendment = german(f"A Mun H\n{letter}\n\nMoves:\nA Ber-Sil")
    assert entered(amendment) == ["A mun H", "A ber - sil"]
    assert [order.reading for order in later(amendment)] == [
        "In Winter 1901 adjustments, if Germany owns Belgium, a fleet is built in Kiel.",
        "In Winter 1901 adjustments, if Germany does not own Belgium, an army is built in Berlin.",
    ]


BLOCKS = """PHASE Fall 1901 Movement
IF NOT French Army Ruhr AND (Russian Prussia OR Ru Silesia)
  Kiel -> Berlin
ELSE IF Eng Fleet Nth THEN
  Kiel -> Hol
ELSE
  IF Bur
    Kiel H
"""


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        ({"russia": ["A sil"]}, ["F Kiel - Berlin"]),
        ({"russia": ["A sil"], "france": ["A ruh"], "england": ["F nth"]}, ["F Kiel - Holland"]),
        ({"russia": ["F pru"], "italy": ["A ruh"], "england": ["F nth"]}, ["F Kiel - Berlin"]),
        ({"france": ["F nth", "A bur"]}, ["F Kiel holds"]),
        ({"austria": ["A sil"]}, []),
    ],
)
def test_njudges_blocks_choose_by_the_position_as_the_phase_opens(others, expected):
    found, whole = fates(BLOCKS, at("F1901M", units={"germany": ["F kie"], **others}))
    assert [fate for fate in found if fate != "Its condition was not met."] == expected
    assert whole == bool(expected)


def test_and_and_or_are_taken_from_left_to_right():
    letter = "PHASE F1901M\nIF Bur OR Ruh AND Hol\nKie H"
    assert not fates(letter, at("F1901M", units={"germany": ["F kie", "A bur"]}))[1]


def test_an_entry_means_the_same_when_its_text_is_read_again():
    letter = "A Mun H (ret Boh, OTB)\nIf I have two builds, build F Kie or A Ber\nRemove A Mun\n"
    orders = german(letter + BLOCKS).sheet.orders
    again = german("\n\n".join(order.text for order in reversed(orders))).sheet.orders
    assert len(orders) == 7
    assert {order.meaning for order in again} == {order.meaning for order in orders}


def test_the_first_open_retreat_is_taken_and_a_spent_list_leaves_the_choice():
    state = at("S1901R", units={"france": ["A mun"]}, dislodged={"germany": {"A mun": ["sil"]}})
    assert fates("A Mun H (retreat: Boh, Sil)", state) == (["A Munich retreats to Silesia"], True)
    assert fates("A Mun H (retreat: Boh, OTB)", state) == (["A Munich disbands"], True)
    (closed, unneeded), whole = fates("A Mun H (retreat: Boh)\nA Ber H (retreat: Pru)", state)
    assert closed.startswith("Bohemia is closed")
    assert (unneeded, whole) == ("The unit had no retreat to make.", False)


def test_builds_are_taken_from_the_top_as_far_as_they_are_needed():
    centres = {"germany": ["kie", "ber", "mun"]}
    state = at("W1901A", units={"germany": ["A ber", "A hol"]}, centres=centres)
    assert fates("Build A Ber, F Kie, A Mun", state) == (
        ["Berlin is occupied.", "Build F Kiel", "There is no build left to make."],
        True,
    )
    assert fates("If I have two builds, build F Kie", state)[1] is False
    assert fates("If I have one build, waive", state) == (["Waive a build"], True)


def test_an_order_for_an_army_lapses_if_a_fleet_is_there():
    found, _ = fates("PHASE F1901M\nA Kie-Hol", at("F1901M", units={"germany": ["F kie"]}))
    assert found == ["A unit that it names is of the other kind."]


def test_a_later_letter_replaces_by_unit_and_phase():
    first = "F Kie H\nPHASE F1901M\nIF Bur\nF Kie-Hol\nELSE\nF Kie-Den\nPHASE S1902M\nF Kie-Hel"
    amendment = german(first, "PHASE Fall 1901 Movement\nF Kie-Bal")
    assert [order.text for order in amendment.sheet.orders] == [
        "F Kie H",
        f"{FALL}F Kie-Bal",
        "[Spring 1902] F Kie-Hel",
    ]
    assert len(amendment.replaced) == 2


@pytest.mark.parametrize(
    ("letter", "offered"),
    [
        ("Fall 1901:\nA Ber-Pru", ["A Berlin - Prussia", f"{FALL}A Ber-Pru"]),
        ("A Ber R Pru", ["A Berlin - Prussia", f"{RETREATS}A Ber R Pru"]),
        (
            "A Ber H\nIn case I am away in the fall:\nA Ber-Pru",
            [f"{FALL}A Ber-Pru", "A Berlin - Prussia"],
        ),
        ("Disband A Ber", [f"{RETREATS}Disband A Ber", f"{WINTER}Disband A Ber"]),
        ("Build Kie", [f"{WINTER}Build A Kiel", f"{WINTER}Build F Kiel"]),
        (
            "If A Mun-Bur succeeds, build A Mun",
            [f"{WINTER}If a German unit is in Burgundy: build A Mun"],
        ),
        ("If I don't take Belgium or Holland, build F Kie", []),
        ("If Belgium, build F Kie", []),
        ("If I take Belgium, A Mun-Bur", []),
        ("A Ber H\nIf France attacks:\nA Ber-Pru", []),
        ("A Mun H (retreat: Par)", []),
        ("PHASE Fall 1901 Movement\nIF he is nice\nA Ber-Pru\nENDIF", []),
        (
            "PHASE Fall 1901 Movement\nA Ber-Pru\nif French Ruhr",
            [f"{FALL}If a French unit is in Ruhr: A Ber-Pru", f"{FALL}A Ber-Pru"],
        ),
        ("In the fall, A Ber-Pru", [f"{FALL}A Ber-Pru", "A Berlin - Prussia"]),
        ("PHASE Fall 1901 Movement\nIF I lose Kiel\nA Ber-Kie", []),
        ("PHASE Fall 1907 Movement\nA Ber-Pru", []),
    ],
)
def test_a_doubtful_order_is_entered_for_no_phase(letter, offered):
    game = opened("diplomacy")
    amendment = remarks.read_orders(game, game.view(game.start(DICE), "germany"), letter, Sheet())
    (refused,) = [order for order in amendment.read if order.status == "refused"]
    assert [each.text for each in refused.suggestions] == offered
    assert not later(amendment)
    assert all(order.endswith(" H") for order in entered(amendment))


def test_a_heading_with_no_year_stays_with_the_date_above_it():
    state = at("S1901R", units={"france": ["A mun"]}, dislodged={"germany": {"A mun": ["sil"]}})
    letter = "Disband A Mun\nPHASE Fall 1901 Movement\nRetreats:\nA Mun R Sil\nSpring:\nA Sil-Boh"
    amendment = write(letter, state=state, seat="germany")
    assert entered(amendment) == ["Disband A mun"]
    assert [order.later for order in amendment.read[1:]] == ["Fall 1901 retreats", "Spring 1902"]


def test_a_line_for_a_later_phase_is_pointed_to_phase():
    (refused,) = german("If that fails, Ber-Pru again in the fall").read
    assert 'go under a line such as "PHASE Fall 1901"' in refused.message
    winter = at("W1901A", units={"germany": ["A hol"]}, centres={"germany": ["kie", "hol"]})
    (refused,) = write("Hol-Bel", state=winter, seat="germany").read
    assert refused.message.endswith('such as "PHASE Spring 1902".')


def test_a_phase_line_for_this_phase_is_not_listed_as_ignored():
    amendment = german("PHASE Spring 1901 Movement\nA Mun H")
    assert (entered(amendment), amendment.ignored) == (["A mun H"], ())


def test_a_short_name_is_not_doubted_for_a_place_where_the_power_cannot_build():
    amendment = write("If I take Trieste, build A Rom, otherwise waive", seat="italy")
    assert [order.warnings for order in amendment.read] == [(), ()]


def test_conditions_and_orders_ahead_have_limits():
    with pytest.raises(TurnpostError, match="20 tests at most"):
        german("PHASE F1901M\n" + "IF Bur\n" * 900)
    amendment = german("PHASE W1901A\n" + "Waive\n" * 201)
    assert (len(later(amendment)), amendment.read[-1].status) == (200, "refused")
