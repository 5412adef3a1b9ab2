"""What is entered, what is only suggested, and what is no order at all."""

import pytest

from tests.diplomacy.asking import adjudicate, opened
from tests.diplomacy.test_game import at, write
from turnpost.errors import TurnpostError
from turnpost.games.contract import Sheet
from turnpost.games.diplomacy.order import notation
from turnpost.games.diplomacy.orders.checker import orders_of

WINTER = at("W1901A", units={"france": ["A spa"]}, centres={"france": ["par", "bre", "stp"]})


def checked(text, game="diplomacy"):
    rules = opened(game)
    return rules.read_orders(rules.blank_view(rules.seats[0]), text, Sheet())


def entered(amendment):
    return [notation(order) for order in orders_of(amendment.sheet)]


def offers(text, reading):
    """Each is checked to be entered as it stands."""
    (order,) = reading(text).read
    assert order.status == "refused"
    for each in order.suggestions:
        assert {again.status for again in reading(each.text).read} == {"ok"}
    return [f"{s.text} <{s.left_out}>" if s.left_out else s.text for s in order.suggestions]


def as_england(text):
    return write(text, seat="england")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("F Lon - EC", "F lon - eng"),
        ("F Nth S F Lon - EC", "F nth S F lon - eng"),
        ("F Nth S F Edi-Eastern", None),
        ("F Con S F Bul-EC", "F con S F bul/ec"),
        ("F Edi - North", "F edi - nth"),
        ("F Tun - West", "F tun - wes"),
        ("F Ion - E. Med", "F ion - eas"),
        ("F Cly - N Atl", "F cly - nat"),
        ("F Lon - Eng Channel", "F lon - eng"),
        ("F St P (s/c) - Gulf of Both", "F stp/sc - bot"),
        ("F Iri - Liv", "F iri - lvp"),
        ("A Liv-War", "A lvn - war"),
        ("F Nap-Tyr", "F nap - tys"),
        ("A Ven-Tyr", "A ven - tyr"),
        ("A Nap-Tyr", None),
        ("F Lon-Nor", "F lon - nth"),
        ("F Nth-Nor", "F nth - nwy"),
        ("F Nwy-Nor", None),
        ("F Blk S A Arm-Sev", "F bla S A arm - sev"),
        ("F(BLS)-Sev", "F bla - sev"),
        ("A Vie-Tra", None),
        ("A Ruh - Hld", "A ruh - hol"),
        ("F Nth-Edn", None),
        ("A se S A Bul", None),
        ("A Mun-Bur ;)", "A mun - bur"),
        ("A Mun-H", "A mun H"),
        ("A Mun to hold", "A mun H"),
        ("A Mun-Mun", "A mun H"),
        ("A Kie S A Den-Den", "A kie S A den"),
        ("A Hol SA Ruh-Bel", "A hol S A ruh - bel"),
        ("FNth CA Lon-Nwy", "F nth C A lon - nwy"),
        ("A Ven S Ger A Mun-Tyr", "A ven S A mun - tyr"),
        ("F Bel S Eng F Nth-Hol", "F bel S F nth - hol"),
        ("A Lon-Nwy convoyed by F Nth", "A lon - nwy via convoy"),
        ("Pic - Bre (should bounce)", "pic - bre"),
        ("F Lon-EC # ignore this", None),
        ("F Lon-EC # wish me luck", "F lon - eng"),
        ("Pic - Bre (maybe)", None),
        ("Pic - Bre (if he leaves)", None),
        ("A Bur (dislodged) R Gas", "A bur R gas"),
    ],
)
def test_a_line_is_entered_only_if_it_has_one_meaning(text, meant):
    amendment = checked(text)
    assert (entered(amendment), len(amendment.read)) == ([meant] if meant else [], 1)


@pytest.mark.parametrize("between", [", ", "; ", " ", "\n"])
def test_short_names_may_share_a_line(between):
    amendment = as_england(between.join(["A Liv-Yor", "F Lon-EC", "F Edi-North"]))
    assert entered(amendment) == ["A lvp - yor", "F lon - eng", "F edi - nth"]
    assert amendment.read[0].warnings == ('"liv" is taken as Liverpool.',)


def test_the_channel_after_a_dash_is_no_coast():
    result = adjudicate(
        phase="F1901M",
        units={"england": ["F lon", "F nth"], "france": ["F eng"]},
        orders={"england": ["F Lon-Eng", "F Nth S F Lon - EC"], "france": ["F Eng H"]},
    )
    assert list(result["dislodged"]["france"]) == ["F eng"]


def test_the_zines_capitals_tell_a_sea_from_a_land():
    both = ["F South Atlantic - Matadi", "F South Atlantic - Mid-Atlantic"]
    assert offers("F SAt-MAt", lambda text: checked(text, "africa-82")) == both
    sure = checked("F MIn-SIn\nA Kin-MAt\nF sat - mat", "africa-82")
    assert entered(sure) == ["F min - sio", "A kin - mat", "F sat - mat"]
    assert "Mid-Atlantic" in sure.read[2].warnings[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("F Edi-Nor", ["F Edinburgh - Norwegian Sea", "F Edinburgh - North Sea"]),
        ("F Londn - Englsh Channel", ["F London - English Channel"]),
        ("A Lvp - Yrok", ["A Liverpool - Yorkshire"]),
        ("F Edi suports F Lon-Nth", ["F Edinburgh supports F London - North Sea"]),
        ("F Edi S F Lon North", ["F Edinburgh supports F London - North Sea"]),
        ("Support Lon-Nth from Edinburgh", ["F Edinburgh supports F London - North Sea"]),
        ("F Edi SM F Lon-Nth", ["F Edinburgh supports F London - North Sea"]),
        ("London-Eng Edinburgh-Nth", ["F London - English Channel\nF Edinburgh - North Sea"]),
        ("F Lon Eng", ["F London - English Channel"]),
        ("F London", ["F London holds"]),
        ("Move my fleet to the Channel", ["F London - English Channel"]),
        ("F Lon-Eng (then Brest)", ["F London - English Channel <(then Brest)>"]),
        ("F Lon-Eng in the fall", ["[Fall 1901] F Lon-Eng", "F London - English Channel <fall>"]),
        ("F Lon-Eng 2 times", ["F London - English Channel <2 times>"]),
        ("Don't move F Lon", ["F London holds"]),
        ("Everyone hold", ["A Liverpool holds\nF Edinburgh holds\nF London holds"]),
        ("F Edi must not support F Lon-Nth", []),
        ("F Lon-Eng if France agrees", []),
        ("A Yor - Lvp", []),
        ("A Lvp - Mun", []),
    ],
)
def test_what_is_unsure_is_suggested(text, expected):
    assert offers(text, as_england) == expected


def test_a_missing_coast_or_kind_is_offered_each_way():
    coasts = [f"F Mid-Atlantic Ocean - Spain ({side} coast)" for side in ("north", "south")]
    assert offers("F Mid-Spa", checked) == coasts
    building = lambda text: write(text, state=WINTER)  # noqa: E731
    assert offers("Build Bre", building) == ["Build A Brest", "Build F Brest"]
    assert offers("Build a new fleet in Brest", building) == ["Build F Brest"]
    assert offers("No builds", building) == ["Waive a build"]


@pytest.mark.parametrize(
    ("heading", "kept_for"),
    [
        ("PHASE Fall 1901 Movement\n", "Fall 1901"),
        ("phase: f1901m\n\n", "Fall 1901"),
        ("PHASE Spr 1902 Mov\n", "Spring 1902"),
        ("PHASE Spring 1901 Retreat\n", "Spring 1901 retreats"),
        ("PHASE S 1901 R\n", "Spring 1901 retreats"),
        ("PHASE Fall 1901 Movement; ", "Fall 1901"),
        ("PHASE whenever\n", None),
        ("PHASE Winter 1901 Movement\n", None),
        ("Fall 1901\n", "Fall 1901"),
        ("England, Autumn '01:\n", "Fall 1901"),
        ("Next turn: ", None),
        ("Retreats:\n", "Spring 1901 retreats"),
    ],
)
def test_an_order_for_another_phase_is_never_entered_for_this_one(heading, kept_for):
    for amendment in (read(f"F Lon H\n{heading}F Lon-Eng") for read in (as_england, checked)):
        assert entered(amendment) == ["F lon H"]
        assert [order.later for order in amendment.sheet.orders[1:]] == [kept_for] * bool(kept_for)
        assert (amendment.read[-1].status == "ok") == bool(kept_for)


@pytest.mark.parametrize(
    "heading",
    ["PHASE Spring 1901 Movement\n", "PHASE S 1901 M\n", "Spring 1901: ", "S01 orders\n"],
)
def test_a_heading_for_this_phase_is_harmless(heading):
    amendment = as_england(f"PHASE F1901M\nA Lvp H\n{heading}F Lon-Eng")
    assert (entered(amendment), len(amendment.read)) == (["F lon - eng"], 2)


@pytest.mark.parametrize("heading", ["My orders for next turn:", "The following orders:"])
def test_the_next_turn_at_the_top_of_a_letter_is_the_one_that_is_due(heading):
    assert entered(as_england(f"Hi,\n{heading}\nF Lon-Eng")) == ["F lon - eng"]


def test_an_order_after_the_word_of_a_command_is_not_lost():
    assert offers("Version 2: F Lon-Eng", as_england) == ["F London - English Channel <Version 2>"]


def test_njudge_counts_the_winter_as_part_of_the_fall():
    assert entered(write("PHASE Fall 1901 Adjustment\nB A Par", state=WINTER)) == ["Build A par"]


def test_no_branch_of_an_if_block_is_entered():
    amendment = as_england("IF French Ruhr\nLon-Eng\nELSE\nLon-Nth\nENDIF\nA Lvp H")
    assert entered(amendment) == ["A lvp H"]


@pytest.mark.parametrize(
    "line",
    [
        *("MAP", "MAP Paris", "HISTORY vienna from S1901M to F1902M", "summary vienna"),
        *("OBSERVE vienna", "SET CONCEDE F", "GET map", "WHOIS ann", "watch berlin"),
        *("Join us at the spring fair!", "Build your future with us", "A member of the Acme group"),
        "CAUTION: this email came from outside. Do not click links or move to open attachments.",
        *("Remove me from this list", "The war will hold us all up", "A long wait"),
    ],
)
def test_a_line_that_names_nothing_of_the_game_is_ignored(line):
    for game in ("diplomacy", "africa-82"):
        for letter in (line, f"Waive\n\n{line}", f"1. Waive\n2. {line}"):
            assert checked(letter, game).ignored == (line,)


def test_the_reports_list_can_be_filled_in():
    game = opened("diplomacy")
    units = game.view(game.start(None), "russia").report.choices
    moves = (" - St Petersburg", ": holds", " -> Black Sea", " to Gulf of Bothnia")
    letter = "\n".join(f"  {unit}{move}" for unit, move in zip(units, moves, strict=True))
    meant = ["A mos - stp", "A war H", "F sev - bla", "F stp/sc - bot"]
    assert entered(write(letter, seat="russia")) == meant


def test_a_letter_that_is_too_much_work_is_refused_whole():
    with pytest.raises(TurnpostError, match="more work to read"):
        checked("\n".join(f"North S North-Nor{'!' * n}" for n in range(150)))
    assert len(as_england("F Lon-Eng\n" * 1000).read) == 1000


def test_suggestions_stop_at_the_same_line_whatever_was_read_before():
    letter = "\n".join(f"F Londn suports F Edinbrgh - Nort {n}" for n in range(60))
    first, second = as_england(letter), as_england(letter)
    assert first == second
    assert first.read[0].suggestions
    assert "too many unclear lines" in first.read[-1].message
