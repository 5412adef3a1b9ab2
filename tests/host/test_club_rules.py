"""A GM who reads press, games that anyone creates, and the record of deadlines."""

import pytest

from tests.host.club import BLUE, GM, RED, STRANGER

OTHER = "lu@else.test"


def test_a_gm_reads_press_if_the_invitation_said_so(club):
    club.begin("GM reads press")
    assert club.last(RED, "invitation").says("the gamesmaster reads all press")
    club.reply(RED, "PRESS TO blue: Psst", "report")
    assert club.last(GM).says("From Red to Blue: | Psst")
    club.reply(GM, "SET NORMAL PRESS")
    assert club.reply(GM, "SET ALL PRESS").says("only if the invitations said so")
    club.reply(RED, "PRESS TO blue: Hush", "report")
    assert GM not in club.fresh


def test_a_creator_who_is_no_gm_cannot_read_press(club):
    answer = club.write(GM, "CREATE isle treasure\nGM reads press\nAPPROVAL none")
    assert answer.says("no GM to read press")


def create(club, creator, name, *lines):
    answer = club.write(creator, "\n".join([f"CREATE {name} treasure", *lines]))
    return club.reply(creator, "CONFIRM") if answer.kind == "confirm" else answer


def test_strangers_create_games_within_the_hosts_cap(new_club):
    assert create(new_club(), STRANGER, "one").says("Only this judge's gamesmasters")
    club = new_club(open_games=1)
    waiting = club.write(OTHER, "CREATE two treasure")
    assert create(club, STRANGER, "one").says("is created")
    assert club.write(OTHER, "CONFIRM", waiting).says("no room for another game")
    assert create(club, STRANGER, "three").says("one game at a time")
    assert create(club, GM, "four").says("is created")
    club.wait(days=31)
    assert create(club, OTHER, "two").says("is created")
    assert [club.match(name).stage for name in ("one", "four")] == ["over", "forming"]


@pytest.mark.parametrize("line", [f"PLAYER red {RED}", f"PLAYER any {RED}", "DEADLINE every 9 s"])
def test_a_stranger_cannot_have_the_judge_write_to_others(new_club, line):
    club = new_club(open_games=1)
    assert create(club, STRANGER, "isle", line).kind == "error"
    create(club, STRANGER, "isle", "PLAYER any open")
    assert club.reply(STRANGER, line.replace("red", "entrant 1")).kind == "error"
    assert RED not in club.inbox


def test_a_record_of_deadlines_can_be_a_condition(game):
    game.reply(RED, "Dig 1", "report")
    game.play_turn()  # cut short, so Blue has missed nothing
    game.reply(RED, "Dig 2", "report")
    game.wait(days=3, seconds=1)
    game.reply(GM, "APPROVE", "draft")
    assert game.write(RED, "RECORD").says("kept 2 of 2 deadlines: 100%")
    assert game.reply(BLUE, "GET DEDICATION").says("kept 0 of 1 deadline: 0%")
    create(game, GM, "strict", "SET ONTIMERAT 0.9")
    assert game.write(BLUE, "SIGNON strict").says("record of 90% kept on this judge")
    assert game.write(STRANGER, "SIGNON strict").kind == "confirm"
    game.reply(GM, "ONTIME 90% of 2")
    assert game.reply(STRANGER, "CONFIRM").says("you have kept 0 of 0")
    assert game.write(RED, "SIGNON strict").kind == "confirm"
