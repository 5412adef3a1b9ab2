"""An imported variant on a real judge."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.host.club import GM, Club
from turnpost.cli import main
from turnpost.games import catalogue

SOURCE = Path(__file__).parents[2] / "fixtures/importing/jdip/variants.xml"
ANN, BOB = "ann@club.test", "bob@club.test"


@pytest.fixture
def variants(tmp_path):
    """xm03 is in our list, and zz99 is not."""
    for name, number in (("bare", "ZZ99/03"), ("isles", "xm03/02")):
        out = tmp_path / "variants" / name
        words = ["import", SOURCE, "--out", out, "--variant", name, "--catalogue", number]
        assert CliRunner().invoke(main, list(map(str, words))).exit_code == 0
    return tmp_path / "variants"


def test_the_catalogue_finds_a_hosts_variants_and_passes_over_a_broken_one(variants):
    (variants / "broken").mkdir()
    (variants / "broken/variant.toml").write_text('catalogue = "zz')
    rows = [row for row in catalogue.look_up("", str(variants)) if row.game in ("bare", "isles")]
    assert [(row.number, row.name, row.game) for row in rows] == [
        ("xm03/02", "Youngstown Variant V", "isles"),
        ("zz99/03", "Bare Isles", "bare"),
    ]
    said = CliRunner().invoke(main, ["catalogue", "zz99", "--variants", str(variants)]).output
    assert "Can be played here, as bare." in said
    assert catalogue.game_for("xm03") == "xm03"


def test_it_is_created_by_its_number_and_opens_with_builds(variants, tmp_path, no_pictures):
    club = Club(tmp_path / "club", variants="../variants")
    assert club.write(GM, "CATALOGUE bare").says("Can be played here, as bare.")
    rules = club.write(GM, "RULES xm03/02")
    for words in ("build in any empty centre", "Ice Sound is frozen", "An army from Alder to Elm"):
        assert rules.says(words)
    seats = f"PLAYER South {ANN}\nPLAYER Fir Isle {BOB}\nPLAYER east bot"
    club.write(GM, f"CREATE isle zz99/03\n{seats}")
    club.reply(GM, "CONFIRM")
    for player in (ANN, BOB):
        assert club.last(player, "invitation").says("The game opens with builds")
        club.reply(player, "JOIN", "invitation")
    club.reply(ANN, "Build F Cedar Point (south coast)\nPRESS TO 0: Peace?", "report")
    assert club.last(BOB, "press").says("Peace?")
    club.reply(BOB, "Build F Fir", "report")
    club.play_turn()
    assert club.last(BOB, "report").says("Units: F Cedar Point (south coast)")
    club.play_turn()
    assert club.reply(BOB, "F Fir - Ice", "report").says("Ice Sound is shut in this season")
    club.judge.close()
