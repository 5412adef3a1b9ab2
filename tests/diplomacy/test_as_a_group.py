"""Orders ahead, votes, chosen endings and a moved game, played by letters."""

import pytest

from tests.diplomacy.test_by_mail import ENGLAND, FRANCE, GERMANY, PEOPLE, begin
from tests.host.club import GM, STRANGER, Club
from tests.host.test_observers import observe
from tests.host.test_twins import all_that_is_public
from turnpost.host import replay

POSITION = """POSITION Fall 1902
England: F Nth, A Yor; centres Lon, Edi
France: A Bur, A Pic; centres Par, Bre
Germany: A Mun, A Ruh; centres Mun, Ber
Turkey: A Bul; centres Con"""
ATTACK = "A Mun-Bur\nA Ruh S A Mun-Bur"
FRENCH = """A Pic-Bel
A Bur H (retreat: Mun, Gas)
If I take Belgium, build F Bre, otherwise A Par
PHASE Spring 1903 Movement
IF French Belgium
  Bel-Hol
ENDIF
A Bur-Mar
PHASE Fall 1903 Movement
F Bre-Eng"""


@pytest.fixture(scope="module")
def begun(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("turnpost.host.play.letters.pictures", lambda svgs: [])
        club = begin(Club(tmp_path_factory.mktemp("begun") / "club"), POSITION, bots=["turkey"])
    yield club
    club.judge.close()


@pytest.fixture
def new_club(tmp_path, no_pictures):
    clubs = []

    def make():
        clubs.append(Club(tmp_path / str(len(clubs))))
        return clubs[-1]

    yield make
    for each in clubs:
        each.judge.close()


@pytest.fixture
def game(new_club, begun):
    return new_club().copy(begun)


def phase(club):
    return club.turn("vienna").phase


def outcome(club):
    return club.match("vienna").outcome


def verifies(club):
    match = club.match("vienna")
    rules = club.judge.services.games.open(match.game, match.data)
    return not [*replay.differences(club.judge.db, rules, match)]


def test_a_fall_with_its_retreats_and_builds_is_one_draft_and_one_report(game):
    assert game.reply(FRANCE, FRENCH, "report").says("when each opens: 3. [Fall 1902 retreats]")
    game.reply(GERMANY, ATTACK, "report")
    assert game.draft().says("It includes Fall 1902 retreats and Winter 1902 adjustments")
    game.reply(GM, "APPROVE", "draft")
    (report,) = game.fresh[FRANCE]
    for words in (
        "Played: A Burgundy retreats to Gascony",
        "Played: Build F Brest",
        "Entered: A Belgium - Holland",
        "A Bur-Mar Lapsed. The unit in Burgundy belongs to another power.",
        "F Bre-Eng Kept for later.",
        "RESULTS OF FALL 1902 RETREATS",
    ):
        assert report.says(words), words
    assert (phase(game), game.orders("france", "vienna")) == (
        "Spring 1903",
        ["A Belgium - Holland"],
    )
    assert not game.turn("vienna").ready
    assert game.wait(days=5, hours=1)[FRANCE][0].says("only orders that you sent ahead")
    assert verifies(game)


def test_orders_ahead_survive_replay_reject_and_rollback(game):
    game.reply(FRANCE, FRENCH, "report")
    game.reply(GERMANY, ATTACK, "report")
    game.write(GM, "ORDERS FOR germany\nA Mun H\nREPLAY", game.draft())
    assert game.last(GM, "draft").says("It includes Winter 1902 adjustments,")
    game.reply(GM, "REJECT", "draft")
    game.reply(GERMANY, ATTACK)
    game.play_turn()
    game.reply(FRANCE, "CLEAR AHEAD", "report")
    assert game.orders("france", "vienna") and not game.turn("vienna").ahead
    game.reply(GM, "ROLLBACK")
    assert game.reply(FRANCE, "DELETE 4").says("F Bre-Eng")  # 4 is the fleet's build
    game.play_turn()
    assert phase(game) == "Winter 1902 adjustments"
    assert game.last(FRANCE, "report").says("Played: A Burgundy retreats to Gascony")
    assert verifies(game)


def test_a_short_phase_waits_only_for_those_who_have_a_choice_left(game):
    game.reply(FRANCE, FRENCH, "report")
    game.reply(ENGLAND, "F Nth-Nwy", "report")
    game.play_turn()
    assert game.last(FRANCE, "report").says("are complete, so it may be played at any time")
    assert game.reply(GERMANY, "Spring 1903:\nA Mun-Tyr", "report").kind == "receipt"
    game.reply(ENGLAND, "Build F Lon\nREADY", "report")
    game.reply(GM, "APPROVE", "draft")
    assert game.orders("germany", "vienna") == ["A Munich - Tyrolia"]


def test_nobody_else_can_tell_what_was_sent_ahead(new_club, begun):
    seen = []
    for ahead in (
        "",
        "Build F Bre\nPHASE Spring 1903 Movement\nA Bur-Mar\nPHASE F1903M\nA Mar-Spa",
    ):
        club = new_club().copy(begun)
        observe(club, text="OBSERVE vienna")
        club.reply(FRANCE, f"A Pic-Bel\n{ahead}", "report")
        club.reply(ENGLAND, "F Nth-Nwy\nSTATUS", "report")
        club.play_turn()
        club.reply(ENGLAND, "STATUS\nREPORT\nHISTORY", "report")
        assert club.reply(ENGLAND, "LIST vienna").says("No orders have come from")
        club.reply(STRANGER, "LIST vienna", "report")
        public = all_that_is_public(club, "vienna")
        seen.append([public, *((mail.text, mail.files) for mail in club.inbox[ENGLAND])])
    assert club.turn("vienna").carried and club.turn("vienna").ahead
    assert seen[0] == seen[1]


def test_a_report_and_status_tell_of_the_sheet_as_it_stands(game):
    game.reply(FRANCE, "A Pic H\nPHASE Spring 1903 Movement\nA Bur-Mar", "report")
    game.play_turn()
    assert game.last(FRANCE, "report").says("Unordered, and so holding: A Picardy")
    status = game.reply(FRANCE, "STATUS", "report")
    assert status.says("The orders that you sent ahead are entered")
    assert status.says("No orders have come from England and Germany.")
    game.reply(FRANCE, "A Pic-Bel", "report")
    game.play_turn()
    game.reply(GM, "ROLLBACK")
    again = game.last(FRANCE, "report")
    assert again.says("Spring 1903 have been amended since") and not again.says("Unordered")


def test_a_player_who_owes_nothing_is_pointed_to_phase(game):
    game.reply(ENGLAND, "F Nth-Nwy", "report")
    game.play_turn()
    assert game.reply(FRANCE, "A Bur-Mar", "report").says("go under a PHASE line")


def test_a_player_who_is_out_is_told_and_then_spared_the_bots_turns(new_club):
    position = (
        "POSITION Fall 1902\nFrance: A Syr; centres Par\n"
        "Germany: A Par; centres Mun, Ber, Bel, Bre, Mar\nTurkey: A Con; centres Con"
    )
    lines = (position, "APPROVAL none", "LAST YEAR 1904")
    club = begin(new_club(), *lines, people={"france": FRANCE}, bots=["germany", "turkey"])
    before = len(club.inbox[FRANCE])
    club.reply(FRANCE, "A Syr H\nREADY", "report")
    for _ in range(10):
        club.wait(hours=1)
    told, final = [mail for mail in club.inbox[FRANCE][before:] if mail.kind == "report"]
    assert " ".join(told.text.split()).count("France has been eliminated from vienna") == 1
    assert told.says("Only bots are left") and not told.says("Those who do have until")
    assert final.says("The game is over") and club.last(FRANCE).says("chronicle")


def test_nothing_under_phase_acts_on_this_turn(game):
    game.reply(FRANCE, "PHASE Spring 1903 Movement\nA Bur-Mar", "report")
    assert game.orders("france", "vienna") is None
    assert not game.reply(FRANCE, "PHASE Fall 1902 Movement\nA Pic H").says("Not done")
    game.reply(FRANCE, "PHASE Spring 1903 Movement\nCLEAR\nA Pic-Bre\nSET NOWAIT")
    assert game.orders("france", "vienna") == ["A Pic H"]
    assert not game.turn("vienna").ready
    game.reply(FRANCE, "PHASE Spring 1903 Movement\nA Pic-Belgum")
    game.reply(FRANCE, "CONFIRM")
    assert game.orders("france", "vienna") == ["A Pic H"]
    assert game.turn("vienna").ahead["france"][-1].reading.endswith("Picardy moves to Belgium.")
    game.reply(GM, "REPLACE france bot")
    assert not game.turn("vienna").ahead


def test_a_concession_needs_every_other_person_in_one_turn(game):
    assert game.reply(FRANCE, "DRAW EF", "report").says("includes every side")
    assert game.reply(ENGLAND, "CONCEDE italy", "report").says("out of the game")
    game.reply(ENGLAND, "SET CONC F", "report")
    game.play_turn()
    game.reply(GERMANY, "I'll concede Belgium\nCONCEDE to France\nSET NO CONCEDE", "report")
    game.reply(ENGLAND, "concede france", "report")
    assert not outcome(game)
    game.reply(GERMANY, "SET CONCEDE F", "report")
    assert outcome(game) == "The players have conceded the game to France."
    assert verifies(game)


@pytest.mark.parametrize(
    ("votes", "result"),
    [
        (("EFG", "EFG", "EFG"), "a draw between England, France and Germany."),
        (("EFG", "EG", "EFG"), "a draw between England, France and Germany."),
        (("England and Germany", "E G", "EFG"), "a draw between England and Germany."),
        (("EG", "EFG", "EG"), None),
        (("G", "G", "no"), "conceded the game to Germany."),
        (("", "", ""), "agreed to a draw."),
    ],
)
def test_a_draw_may_leave_out_a_side_that_agrees(game, votes, result):
    game.reply(GM, "SET NODIAS")
    for address, vote in zip(PEOPLE.values(), votes, strict=True):
        game.reply(address, f"SET DRAW {vote}", "report")
    assert outcome(game).endswith(result) if result else not outcome(game)


def test_one_person_cannot_vote_the_bots_out(game):
    game.reply(GM, "NODIAS\nREPLACE england bot\nREPLACE germany bot")
    game.reply(FRANCE, "CONCEDE france\nDRAW france", "report")
    assert not outcome(game)


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("VICTORY 3", "Victory goes to France, with 3 centres."),
        ("LAST YEAR 1902", "Nobody has won by the end of 1902, so it is a draw between England,"),
    ],
)
def test_the_gm_chooses_how_a_game_ends(new_club, line, result):
    club = begin(new_club(), line, POSITION, bots=["turkey"])
    words = "first power to own 3" if "VICTORY" in line else "nobody has won by the end of 1902"
    assert club.last(FRANCE, "invitation").says(words)
    assert club.reply(GM, "SET CENTERS 9").says("settled when it is created")
    club.reply(FRANCE, "A Pic-Bel", "report")
    club.play_turn()
    assert outcome(club).startswith(result)
    assert verifies(club)


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        ("ring\nVICTORY 15", "does not offer VICTORY"),
        ("downfall\nLAST YEAR 3020", "does not offer LAST YEAR"),
        ("diplomacy\nVICTORY 35", "only 34 centres"),
        ("diplomacy\nVICTORY 4", "A power begins with 4 centres"),
        (f"diplomacy\nLAST YEAR 1901\n{POSITION}", "LAST YEAR is too early"),
        (f"diplomacy\n{POSITION}\nGRACE soon", "GRACE soon"),
    ],
)
def test_an_option_that_cannot_be_had_is_named(new_club, lines, fault):
    answer = new_club().write(GM, f"CREATE x {lines}")
    assert answer.kind == "error" and answer.says(fault)


def test_a_faulty_position_is_corrected_and_shown_as_read(new_club):
    club = new_club()
    faulty = POSITION.replace("A Yor", "A Iri")
    assert club.write(GM, f"CREATE x diplomacy\n{faulty}\nVICTORY 9").says("cannot enter Irish Sea")
    asked = club.reply(GM, f"{POSITION}\nStatus\nENDPOSITION")
    assert asked.says("Units: A Yorkshire, F North Sea") and asked.says("Victory: 9 centres")


@pytest.mark.parametrize("asked", [False, True])
def test_quiet_years_end_a_game_only_if_asked_or_when_no_person_is_left(new_club, asked):
    position = "POSITION Fall 1902\nFrance: A Par; centres Par\nItaly: A Rom; centres Rom"
    lines = [position, "APPROVAL none", "VACATE never", *["STALEMATE 2 years"] * asked]
    club = begin(new_club(), *lines, people={"france": FRANCE, "italy": ENGLAND}, bots=())
    for _ in range(3 if asked else 11):
        assert not outcome(club)
        club.reply(FRANCE, "READY", "report")
        club.wait(days=6)
    if not asked:
        assert phase(club) == "Spring 1908"
        club.reply(FRANCE, "RESIGN")
        club.reply(FRANCE, "CONFIRM")
        club.wait(days=6)
        club.wait(days=6)
    assert f"No centre has changed hands for {2 if asked else 5} years" in outcome(club)
    assert verifies(club)


@pytest.mark.parametrize("line", ["PRESS TO F FAKE BROADCAST", "PRESS TO F FAKE TO G"])
def test_there_is_no_fake_press(game, line):
    assert game.reply(ENGLAND, f"{line}\nHello\nENDPRESS", "report").says("has no fake press")
    assert FRANCE not in game.fresh
