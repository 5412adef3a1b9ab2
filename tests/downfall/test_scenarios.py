import re
from pathlib import Path

import pytest

from tests.downfall.scenario import Scenario, cases

ROOT = Path(__file__).parents[2]
FILES = sorted((ROOT / "fixtures" / "downfall").glob("*.txt"))
EXPECTS = re.compile(r"In |Phase|Owing|Winners|The Ring is|[^:]*(reads|belongs to):|.*=> refused")


@pytest.mark.parametrize(
    "lines",
    [pytest.param(lines, id=f"{f.stem[:2]} {title}") for f in FILES for title, lines in cases(f)],
)
def test_scenario(lines):
    assert any(map(EXPECTS.match, lines)), "The case expects nothing."
    scenario = Scenario()
    for line in lines:
        try:
            scenario.follow(line)
        except AssertionError as error:
            raise AssertionError(f"At the line: {line}\n{error}") from None


@pytest.mark.parametrize(
    "line",
    [
        *(
            "In Dale: nothing",
            "In Bree: North A",
            "In Dale: dislodged North A",
            "In Nowhere: nothing",
        ),
        *("Dale belongs to: nobody", "Dale belongs to: no centre", "Wold belongs to: nobody"),
        *("The Ring is: lying in Bree", "The Ring is: with Frodo & Sam"),
        *("Phase: March 1418", "Owing: sauron", "Winners: a draw", "Winners: sauron"),
        *("North reads: Frodo", "North reads:", "North never reads: Dale", "Nroth reads: Dale"),
        *("North never reads: Fordo", "North never reads: is routed", "Ents never reads: Frodo"),
        *("North: A Dale H => refused: sea", "North: A Dale - Bree", "GM: remove A Bree"),
        *("North: A Dale - Bree => refused: sea", "Play until: January 1418"),
    ],
)
def test_each_form_of_check_can_fail(line):
    with pytest.raises((AssertionError, KeyError)):
        Scenario().follow(line)


def test_each_rule_of_the_rulebook_has_its_scenarios():
    rulebook = (ROOT / "docs" / "downfall.md").read_text("utf-8")
    titles = re.findall(r"^(\d+)\. \*\*(.+?)\.\*\*", rulebook, re.M)
    names = [f"{int(n):02}-" + "-".join(re.findall("[a-z0-9]+", plain(t))) for n, t in titles]
    assert names == [file.stem for file in FILES]
    assert len(names) == 47


def plain(title):
    return title.lower().replace("'", "").replace("û", "u")
