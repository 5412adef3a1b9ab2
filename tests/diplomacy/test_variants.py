"""España Vieja and Africa '82 keep every fact that survives of them, and can be played."""

from pathlib import Path

import pytest

from turnpost.games.datafiles import folder_data
from turnpost.games.diplomacy.board import SHIPPED, Board, space_of

SPAIN, AFRICA = (Board(folder_data(SHIPPED / name)) for name in ("espana-vieja", "africa-82"))
both = pytest.mark.parametrize("board", [SPAIN, AFRICA], ids=lambda board: board.title)


def named(board, units):
    return ", ".join(f"{unit[0]} {board.spaces[unit[2:5]].name}{unit[5:]}" for unit in units)


def openings(board):
    """Each power's units, and then its choices, the default first."""
    return {
        seat: [named(board, units) for units in (power.units, *power.choices)]
        for seat, power in board.powers.items()
    }


def test_the_figures_and_credits():
    assert (len(SPAIN.centres), SPAIN.victory, SPAIN.first_year) == (33, 17, 1221)
    assert (len(AFRICA.centres), AFRICA.victory, AFRICA.first_year) == (38, 20, 1983)
    assert "Brian Lorber" in SPAIN.credits
    assert "Ken Halpern" in AFRICA.credits
    assert SPAIN.edition == AFRICA.edition == "1976"
    assert SPAIN.reconstruction and AFRICA.reconstruction


def test_spains_opening():
    assert openings(SPAIN) == {
        "aragon": ["A Barcelona, A Saragossa, F Tortosa"],
        "baleares": ["F Iviza, F Majorca, F Minorca"],
        "castile": ["F Bilbao, A Burgos, A Madrid, A Toledo"],
        "france": ["A Toulouse", "F Bayonne, A Narbonne", "A Bayonne, F Narbonne"],
        "leon": ["A Leon, A Salamanca, F Santiago"],
        "portugal": ["A Coimbra, F Lisbon, A Oporto"],
    }


def test_spains_surviving_names():
    known = {"Amaya": "bil", "León": "leo", "Gevaudan": "gev", "Zurita": "zur", "Tangier": "tan"}
    known |= {"Bayonne": "byn", "Navarre": "nav", "San Sebastian": "ssb", "North Africa": "naf"}
    assert {name: SPAIN.find(name) for name in known} == known


def test_an_army_on_an_island_cannot_walk():
    assert [SPAIN.army[code] for code in SPAIN.powers["baleares"].homes] == [set()] * 3


def test_africas_opening():
    assert openings(AFRICA) == {
        "egypt": ["A Alexandria", "A Asyut, F Cairo", "F Asyut, A Cairo"],
        "libya": ["A Benghazi, A Marzuq, F Tripoli"],
        "madagascar": ["F Tamatave, A Tananarive, F Tulear"],
        "morocco": ["A Aaiun, A Casablanca, F Rabat"],
        "nigeria": ["A Enugu, A Kano, F Lagos"],
        "south-africa": ["A Cape Town, A Pretoria", "F Johannesburg/ec", "F Johannesburg/wc"],
        "zaire": ["A Kisangani", "A Kinshasa, F Matadi", "F Kinshasa, A Matadi"],
    }


def test_africas_build_centres_and_other_neutrals():
    builds = {seat: " ".join(power.also_builds) for seat, power in AFRICA.powers.items()}
    assert builds == {
        "egypt": "arp sud",
        "libya": "alg cha sud tun",
        "madagascar": "ken mzb tzn",
        "morocco": "alg lib",
        "nigeria": "cha lib",
        "south-africa": "ang mzb",
        "zaire": "ang tzn",
    }
    others = neutrals(AFRICA) - set(" ".join(builds.values()).split())
    assert others == {"cen", "eth", "mli", "nam", "nas", "uga", "zam"}


def test_africa_has_the_printed_spaces_and_upper_volta():
    assert len(AFRICA.spaces) == 96
    known = {"MAt": "mat", "Mid-Atlantic": "mao", "SIn": "sin", "South Indian": "sio"}
    known |= {"d\N{RIGHT SINGLE QUOTATION MARK}Ambre": "dam", "Upper Volta": "upp"}
    assert {name: AFRICA.find(name) for name in known} == known


def test_suez_can_be_skipped_only_while_it_is_empty():
    assert AFRICA.neighbours["sue"] == AFRICA.fleet["sue"] == {"cai", "eas", "red", "sin"}
    shut = AFRICA.given({"sue", "cai"})
    for board, joined in ((shut, False), (AFRICA, True), (shut.given({"cai"}), True)):
        assert ("red" in board.fleet["eas"]) == ("eas" in board.neighbours["red"]) == joined
        assert ("sin" in board.army["cai"]) == ("cai" in board.fleet["sin"]) == joined


def neutrals(board):
    return board.centres.difference(*(power.homes for power in board.powers.values()))


@both
def test_a_power_starts_in_its_homes_whatever_it_chooses(board):
    for power in board.powers.values():
        for choice in power.choices or ((),):
            assert sorted(unit[2:5] for unit in power.units + choice) == sorted(power.homes)


@both
def test_every_power_can_reach_a_neutral_centre_in_its_first_year(board):
    for seat, power in board.powers.items():
        for choice in power.choices or ((),):
            reached = set()
            for unit in power.units + choice:
                moves = board.army if unit[0] == "A" else board.fleet
                for spring in moves[unit[2:]]:
                    reached.update(map(space_of, {spring, *moves[spring]}))
            assert reached & neutrals(board), (seat, choice)


@both
def test_a_fleet_can_sail_to_every_coast(board):
    reached, edge = set(), {min(board.seas)}
    while edge:
        reached |= edge
        edge = {end for at in edge for end in board.fleet[at]} - reached
    assert reached == board.fleet.keys()


def test_the_manuals_example_is_a_variant():
    manual = (Path(__file__).parents[2] / "docs" / "diplomacy-variants.md").read_text("utf-8")
    board = Board({"variant.toml": manual.split("```toml")[1].split("```")[0]})
    assert board.neighbours["fla"] == {"fra", "nar"}
