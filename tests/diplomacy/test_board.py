"""The standard board, and what the loader says of a variant that is wrongly written."""

import pytest

from turnpost.errors import TurnpostError
from turnpost.games.datafiles import folder_data
from turnpost.games.diplomacy.board import SHIPPED, Board

DATA = folder_data(SHIPPED / "diplomacy")
TEXT = DATA["variant.toml"]
BOARD = Board(DATA)
SHORTCUT = '\n[[shortcuts]]\nbetween = ["{}", "{}"]\nunits = ["fleet"]\nshut_by = "{}"\n'


def load(text):
    return Board({"variant.toml": text})


def test_the_standard_board_has_its_known_size():
    assert (len(BOARD.spaces), len(BOARD.seas), len(BOARD.centres)) == (75, 19, 34)
    assert sum(map(len, BOARD.army.values())) == 2 * 111
    assert sum(map(len, BOARD.fleet.values())) == 2 * 141
    assert sum(len(power.units) for power in BOARD.powers.values()) == 22


def test_a_fleet_follows_the_coast():
    assert BOARD.coasts["spa"] == ("spa/nc", "spa/sc")
    assert "spa" not in BOARD.fleet
    assert BOARD.fleet["spa/nc"] == {"gas", "mid", "por"}
    assert BOARD.fleet_reach["con"] == {"aeg", "ank", "bla", "bul", "smy"}
    assert "ven" in BOARD.army["rom"] - BOARD.fleet["rom"]
    assert BOARD.neighbours["stp"] == {"bar", "bot", "fin", "lvn", "mos", "nwy"}


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("St. Petersburg", "stp"),
        ("MAO", "mid"),
        ("mid atlantic  ocean", "mid"),
        ("nwg", "nrg"),
        ("Lyo", "gol"),
        ("Nor", "nwy"),
        ("Liv", None),  # Liverpool or Livonia
        ("Switzerland", None),
    ],
)
def test_a_space_is_found_however_it_is_typed(typed, code):
    assert BOARD.find(typed) == code


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("victory = 18", "victory = ", "not valid TOML.*line 4"),
        ("victory = 18", "victory = 35", "only 34"),
        ("victory = 18", "victory = 4", "russia starts with the 4 centres that win"),
        ("victory = 18", "", "missing required field `victory`"),
        ('edition = "2000"', 'edition = "1999"', "1999.*edition"),
        ('name = "Paris"', 'name = "Paris"\ncenter = true', "`center` - at `spaces.par`"),
        ('name = "Paris"', 'name = " "', "a name on one line"),
        ('letter = "T"', 'letter = "T"\ncolour = "red"', "a colour like"),
        ('name = "Paris"', "name = 7", "spaces.par.name"),
        ('letter = "T"', 'letter = "Tu"', "one capital letter - at `powers.turkey.letter`"),
        ('letter = "T"', 'letter = "R"', '"R" stands for both russia and turkey'),
        ('letter = "T"', 'letter = "M"', "in press means the gamesmaster"),
        ('name = "Paris"', 'name = "BREST"', '"BREST" stands for both bre and par'),
        ("[spaces.par]", "[spaces.Par]", 'code "Par" must be'),
        ("[powers.italy]", "[powers.gm]", 'cannot be called "gm"'),
        ("[powers.italy]", '[powers."the pope"]', 'seat "the pope" must be'),
        ('"Paris"\nkind = "land"', '"Paris"\nkind = "sea"', "par is a sea"),
        ('"Paris"\nkind = "land"', '"Paris"\nkind = "coast"', "par has no fleet borders"),
        ('"Brest"\nkind = "coast"', '"Brest"\nkind = "land"', "bre has fleet borders"),
        ('coasts.nc = ["bar", "nwy"]', "", "stp must have either"),
        ('army = ["bre", "bur", "gas", "pic"]', "", "par has no borders"),
        ('"bre", "bur", "gas", "pic"', '"bre", "bur", "gas"', "those of par lack pic"),
        ('"bre", "bur", "gas", "pic"', '"bre", "bur", "gas", "pik"', '"pik", which is not'),
        ('"bre", "bur", "gas", "pic"', '"bre", "bur", "gas", "eng"', "where no army can"),
        ('"bre", "bur", "gas", "pic"', '"bre", "bur", "gas", "par"', "par borders itself"),
        ('"nwy", "stp/nc"', '"nwy", "stp"', "must be stp/nc or stp/sc"),
        ('"F stp/sc"', '"A stp/sc"', "must be plain stp"),
        ('"A par"', '"F par"', "where no fleet can stand"),
        ('"A par"', '"par"', "not a unit such as"),
        ('"A par"', '"A bre"', "france starts with two units in bre"),
        ('"A par"', '"A mun"', "france and germany both start in mun"),
        ('"A par"]', '"A par"]\nchoices = [["A gas"], ["A mar"]]', "two units in mar"),
        ('units = ["F bre", "A mar", "A par"]', "owns = []", "france starts with no units"),
        ('["bre", "mar", "par"]', "[]", "france has no home"),
        ('["bre", "mar", "par"]', '["bre", "bur"]', '"bur", which is not the code of a centre'),
        ('["bre", "mar", "par"]', '["bre", "mun"]', "mun is given as a home twice"),
        ("\n[spaces.adr]", SHORTCUT.format("aeg", "bla", "x") + "[spaces.adr]", 'shut by "x"'),
        ("\n[spaces.adr]", SHORTCUT.format("aeg", "ser", "con") + "[spaces.adr]", 'ends at "ser"'),
        ("\n[spaces.adr]", SHORTCUT.format("aeg", "ion", "con") + "[spaces.adr]", "already joined"),
    ],
)
def test_a_fault_is_named(old, new, said):
    assert TEXT.count(old) == 1
    with pytest.raises(TurnpostError, match=f"^variant.toml.*{said}"):
        load(TEXT.replace(old, new))


def test_a_long_list_of_faults_is_cut_short():
    with pytest.raises(TurnpostError, match=r"There are \d+ more\.$") as refusal:
        load(TEXT.replace('army = ["', 'army = ["x'))
    assert len(str(refusal.value)) < 1000


def test_a_missing_or_endless_file_is_refused():
    with pytest.raises(TurnpostError, match=r"no variant\.toml"):
        Board({})
    with pytest.raises(TurnpostError, match="limit"):
        load("#" * 2_000_000)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    (tmp_path / "variant.toml").write_text(TEXT, encoding, newline="\r\n")
    assert Board(folder_data(tmp_path)).spaces == BOARD.spaces
