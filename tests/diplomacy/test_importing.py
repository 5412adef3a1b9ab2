"""`turnpost import`, on one invented board in the formats of three judges."""

import shutil
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from turnpost.cli import main
from turnpost.errors import TurnpostError
from turnpost.games.diplomacy.importing import read_board
from turnpost.games.installed import game_class

FIXTURES = Path(__file__).parents[2] / "fixtures/importing"
NJUDGE, DPJUDGE, JDIP = SOURCES = "njudge/map.isles", "dpjudge/isles.map", "jdip/variants.xml"
SEED, PROVINCES = "njudge/seed.isles", "jdip/isles.xml"
ISLES = tomllib.loads((FIXTURES / "variant.toml").read_text())


@pytest.fixture
def files(tmp_path):
    return shutil.copytree(FIXTURES, tmp_path / "files")


def changed(files, file, old, new):
    """Gives the file to import."""
    text = (files / file).read_text()
    assert text.count(old) == 1
    (files / file).write_text(text.replace(old, new))
    return files / next(source for source in SOURCES if source[:2] == file[:2])


def tables(source, choice=None):
    found = tomllib.loads(read_board(source, choice)[0].data["variant.toml"])
    return {key: value for key, value in found.items() if key != "credits"}


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)))


@pytest.mark.parametrize("source", SOURCES)
def test_each_format_gives_the_board_however_it_was_saved(files, source):
    assert tables(files / source) == ISLES
    for file in list((files / source).parent.iterdir()):
        text = file.read_text().replace("\n", "  \r\n").replace("  \r\n", "\r\n\r\n", 1)
        file.unlink()
        file.with_name(file.name.upper()).write_bytes(text.encode("utf-16"))
    assert tables((files / source).with_name(Path(source).name.upper())) == ISLES


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        (NJUDGE, "Dune,  ", "Dune  ", "map.isles, line 5: a province is written like"),
        (NJUDGE, "dun-mv: ald", "dun-mv: old", 'map.isles, line 20: there is no province "old"'),
        (NJUDGE, "dun-mv: ald", "dun-mv: low ald", 'line 20: no army can stand in "low"'),
        (NJUDGE, "hig ced/nc", "hig ced", 'line 14: no fleet can stand in "ced"'),
        (NJUDGE, "hig ced/nc", "hig ced/zz", 'line 14: "/zz" is neither'),
        (NJUDGE, "l pea", "x pea", "line 11: Peak is a centre, but has no borders"),
        (SEED, "S1700M", "Spring", "seed.isles, line 1: a seed begins with"),
        (SEED, "A Alder", "F Dune", "seed.isles, line 2: no fleet can stand"),
        (SEED, "NSS.......", "NSSS......", "line 5: S owns Dune, which is not a centre"),
        (SEED, "NSS.......", "NSQ.......", 'line 5: the power "Q" has no home'),
        (SEED, "N: A Alder", "N: A Cedar Point", "seed.isles, line 3: .* two units in Cedar"),
        (DPJUDGE, "USE mainland", "USE ../dpjudge/mainland", "isles.map, line 1: there is no"),
        (DPJUDGE, "USE mainland", "USE isles", "line 1: isles.map is used twice"),
        (DPJUDGE, "VICTORY 4", "VICTORY many", "line 3: the centres that win"),
        (DPJUDGE, "VICTORY 4", "VICTROY 4", "line 3: no line gives the terrain of 4"),
        (DPJUDGE, "VICTORY 4", "VICTORY 6", "isles.map: Victory takes 6 centres"),
        (DPJUDGE, "ABUTS ICE LOW", "ABUTS ICE LAW", "line 13: no line gives the terrain of LAW"),
        (DPJUDGE, "VICTORY 4", "HIBERNATE", 'line 3: the power "Hibernate" has no centre'),
        (DPJUDGE, "AMEND ALD", "AMEND OLD", "line 16: no earlier line describes OLD"),
        (DPJUDGE, "SPRING 1700", "SUMMER 1700", "line 2: a year has no phase SUMMER"),
        (DPJUDGE, "UNPLAYED OSTLAND", "UNPLAYED WEST", 'line 20: there is no power "WEST"'),
        (JDIP, '<MAP adjacencyURI="isles.xml"/>\n    <R', "<R", "line 3: VARIANT has no MAP"),
        (JDIP, 'power="norland" unit', 'power="x" unit', 'line 17: there is no power "x"'),
        (JDIP, "</RULEOPTIONS>", "", "variants.xml, line 19: this is not valid XML"),
        (JDIP, 'value="4"', 'value="four"', 'line 11: "value" must be a whole number'),
        (PROVINCES, '"ald bir ced"', '"ald bur"', 'isles.xml, line 23: there is no province "bur"'),
        (PROVINCES, 'borders="ice"', 'borders="fog"', 'line 39: there is no BORDER "fog"'),
    ],
)
def test_a_fault_is_named_by_file_and_line(files, file, old, new, said):
    with pytest.raises(TurnpostError, match=said):
        read_board(changed(files, file, old, new))


@pytest.mark.parametrize(
    ("file", "old", "new", "rule"),
    [
        (NJUDGE, "w hig", "h hig", "line 8: high seas"),
        (NJUDGE, "N ald", "N1P ald", "line 2: Machiavelli"),
        (NJUDGE, "elm/mx", "elm/hx", "line 13: half-strength moves"),
        (NJUDGE, "Center order", "Railway\nline:N ald dun\nCenter order", "line 29: railways"),
        (NJUDGE, "Center order", "Tolls\nCenter order", 'line 29: the table "Tolls"'),
        (SEED, "N: A", "N: W", "seed.isles, line 2: units other than armies and fleets"),
        (SEED, "S1700M", "F1700M", "line 1: a first phase"),
        ("njudge/variant.h", "XF_PROV_DUALITY", "XF_STORMS", "line 3: the flag XF_STORMS"),
        ("njudge/variant.h", "|= XF_PROV_DUALITY", "= XF_STORMS", "line 3: the flag XF_STORMS"),
        (DPJUDGE, "HIBERNATE", "HIBERNATE NO_RETREAT", "line 4: RULE NO_RETREAT"),
        (DPJUDGE, " HIBERNATE", "", "line 15: a map that changes"),
        (DPJUDGE, "VICTORY 4", "VICTORY 5 4", "line 3: a victory count that changes"),
        (DPJUDGE, "UNPLAYED OSTLAND", "DUMMY OSTLAND", "line 20: powers that nobody plays"),
        (DPJUDGE, "elm~", "elm(FIR)", "line 16: borders that only the owner"),
        (DPJUDGE, "SUDLAND -CED", "SUDLAND +DUN", "line 23: factories"),
        (DPJUDGE, "VICTORY 4", "FLOW SPRING:MOVEMENT,RETREATS,ADJUSTMENTS", "line 3: a year that"),
        (DPJUDGE, "PAYOLA DIRECTIVES", "DIRECTIVES", "line 28: RULE NO_DONATIONS"),
        (JDIP, "VALUE_BUILDS_ANY_OWNED", "VALUE_WINGS_ENABLED", "line 6: wings"),
        (JDIP, 'name="Norland"', 'name="Norland" active="false"', "line 8: powers that nobody"),
        (PROVINCES, 'season="fall"', 'year="odd"', "line 4: borders that depend on year"),
    ],
)
def test_a_rule_that_cannot_be_played_is_refused_by_name(files, file, old, new, rule):
    with pytest.raises(TurnpostError, match=f"(?s)Isles has rules that .*{rule}"):
        read_board(changed(files, file, old, new))


def test_without_njudges_source_the_host_is_told_what_was_assumed(files):
    (files / "njudge/variant.c").unlink()
    (files / "njudge/variant.h").unlink()
    (files / "njudge/info.isles").write_text("A small game.\nYou need 4 centres to win.\n")
    board, notes = read_board(files / NJUDGE)
    assert list(board.powers) == ["norland", "sudland"]
    assert (board.victory, board.builds, board.carriers) == (3, "at home", board.seas)
    for words in ("variant.h", 'line 2, says "You need 4 centres to win."', "Elm Isle convoy only"):
        assert words in " ".join(notes)
    (files / "njudge/report.isles").unlink()
    assert list(read_board(files / NJUDGE)[0].powers) == ["alder", "birch"]


def test_a_comment_in_njudges_source_is_no_rule(files):
    aside = "/* dipent.vp = 3; break; */ dipent.vp = 4; // dipent.xflags |= XF_STORMS;\n"
    assert tables(changed(files, "njudge/variant.h", "dipent.vp = 4;", aside)) == ISLES


def test_an_entity_is_read_in_place_or_refused_but_never_dropped(files):
    rule = '<RULEOPTION name="OPTION_BUILDS" value="VALUE_BUILDS_ANY_OWNED"/>'
    (files / "rule.xml").write_text(rule)
    source = changed(files, JDIP, rule, "&e9;")
    text = source.read_text()

    def declaring(entities):
        doctype = f'<!DOCTYPE VARIANTS SYSTEM "variants.dtd" [{entities}]>'
        source.write_text(text.replace("<VARIANTS>", f"{doctype}<VARIANTS>"))
        return source

    assert tables(declaring(f"<!ENTITY e9 '{rule}'>")) == ISLES
    swelling = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    for entities in (f'<!ENTITY e9 SYSTEM "{files}/rule.xml">', f'<!ENTITY e0 "x">{swelling}', ""):
        with pytest.raises(TurnpostError, match=r"variants\.xml, line \d+: this is not valid XML"):
            read_board(declaring(entities))


def test_a_calendar_with_two_moves_to_a_build_becomes_spring_and_fall(files):
    flow = "FLOW NEWYEAR:5 AD:MOVEMENT,RETREATS IFYEARDIV:10 AD:ADJUSTMENTS"
    source = changed(files, DPJUDGE, "SPRING 1700 MOVEMENT", f"AD 1705 MOVEMENT\n{flow}")
    assert tables(source) == ISLES | {"first_year": 1705}
    with pytest.raises(TurnpostError, match="a year that is not two moves"):
        read_board(changed(files, DPJUDGE, "1705", "1700"))


def test_borders_may_be_one_way_or_seasonal(files):
    changed(files, PROVINCES, '"ald bir ced"', '"ald ced"')
    source = changed(files, PROVINCES, 'season="fall"', 'season="spring" from="hig"')
    spaces = tables(source)["spaces"]
    assert spaces["bir"]["one_way"] == ["dun"]
    assert spaces["hig"]["shut_in"] == {"spring": ["ice"]}
    assert "frozen_in" not in spaces["ice"]
    assert "line 14: the army border from bir to dun runs one way" in str(read_board(source)[1])


@pytest.mark.parametrize("start", ["", 'from="hig"'])
def test_a_second_season_does_not_replace_the_first(files, start):
    both = f'season="fall" {start}/><BORDER id="thaw" season="spring" {start}'
    changed(files, PROVINCES, 'season="fall"', both)
    with pytest.raises(TurnpostError, match="line 4: a border that is shut in both seasons"):
        read_board(changed(files, PROVINCES, 'borders="ice"', 'borders="ice thaw"'))


def test_a_board_too_large_to_draw_is_refused(files):
    more = "".join(f"LAND X{n} ABUTS ALD\n" for n in range(1000))
    with pytest.raises(TurnpostError, match="more than the limit of 1,000 provinces"):
        read_board(changed(files, DPJUDGE, "DROP MAR", f"{more}DROP MAR"))


def test_a_name_that_a_note_quotes_stays_in_its_comment(files):
    assert tables(changed(files, PROVINCES, '"Peak"', '"Pe&#127;ak&#10;victory = 1"')) == ISLES


def test_a_name_that_an_order_would_misread_is_changed(files):
    changed(files, NJUDGE, "Dune,         l dun", "Dune & Dale,  l du the dun birk")
    source = changed(files, NJUDGE, "Low Water,    w low", "East Coast,   w low")
    spaces = tables(source)["spaces"]
    assert (spaces["dun"]["name"], spaces["dun"]["aliases"]) == ("Dune Dale", ["du"])
    assert "aliases" not in spaces["bir"]
    assert spaces["low"]["name"] == "East Coast Sea"


def test_a_place_may_be_used_by_its_new_code_before_it_is_renamed(files):
    changed(files, DPJUDGE, "VICTORY 4", "VICTORY 4\nUNOWNED TMP")
    source = changed(files, DPJUDGE, "CDR -> Cedar Point", "CDR -> Brief = tmp\nTMP -> Cedar Point")
    assert tables(source) == ISLES


def test_another_of_jdips_variants_can_be_chosen():
    bare = tables(FIXTURES / JDIP, "BARE")
    assert (bare["first_year"], bare["opens_with"], bare["victory"]) == (1700, "builds", 2)
    letters = {seat: power["letter"] for seat, power in bare["powers"].items()}
    assert letters == {"east": "E", "south": "S", "fir-isle": "0"}
    with pytest.raises(TurnpostError, match="Choose from: Isles, Bare Isles"):
        read_board(FIXTURES / JDIP, "Chaos")


def test_the_command_writes_a_game_and_replaces_nothing_unasked(tmp_path):
    out = tmp_path / "variants/isles"
    assert "2 powers, 9 spaces, 5 centres" in run("import", FIXTURES / JDIP, "--out", out).output
    assert sorted(file.name for file in out.iterdir()) == ["map.toml", "variant.toml"]
    assert game_class(str(out)).seats == ("norland", "sudland")
    (out / "map.toml").unlink()
    (out / "variant.toml").write_text("the host's own")
    again = run("import", FIXTURES / JDIP, "--out", out)
    assert (again.exit_code, "--force" in again.output) == (2, True)
    assert [file.read_text() for file in out.iterdir()] == ["the host's own"]
    assert run("import", FIXTURES / JDIP, "--out", out, "--force").exit_code == 0
    assert game_class(str(out)).title == "Isles"


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ([SEED], "not named like a variant's file"),
        ([PROVINCES], "has no VARIANT"),
        ([NJUDGE, "--variant", "x"], "Only a variants.xml has several"),
        ([NJUDGE, "--catalogue", "17"], 'must be like "xm02"'),
    ],
)
def test_a_failed_import_leaves_nothing(tmp_path, words, said):
    result = run("import", FIXTURES / words[0], *words[1:], "--out", tmp_path / "a/b")
    assert (result.exit_code, said in result.output) == (2, True)
    assert not list(tmp_path.iterdir())
