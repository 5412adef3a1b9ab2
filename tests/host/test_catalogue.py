import pytest

from tests.host.club import GM, STRANGER


def test_anyone_can_look_a_variant_up(club):
    assert club.write(STRANGER, "CATALOGUE ph01/06").says("Can be played here, as espana-vieja.")
    assert club.write(STRANGER, "catalog: Slimak").says("rb24/07 Slimak's Rule, by K. Slimak")
    assert club.write(STRANGER, "Catalogue").says("Africa '82")
    assert club.write(STRANGER, "CATALOGUE xyzzy").says("No variant in the catalogue matches")


@pytest.mark.parametrize("number", ["ph01/06", "PH01"])
def test_create_takes_a_catalogue_number(club, number):
    assert club.write(GM, f"CREATE iberia {number}").kind == "confirm"
    club.reply(GM, "CONFIRM")
    assert club.match("iberia").game == "espana-vieja"


def test_a_variant_that_is_only_catalogued_cannot_be_created(club):
    assert club.write(GM, "CREATE zeus gf10/07").says('There is no game "gf10" here')


def test_it_can_be_asked_for_in_the_subject(club):
    assert club.write(GM, "", subject="CATALOGUE Downfall").says("Downfall")
