"""Sides by lot and by preference."""

import hmac
import re
from hashlib import sha256

import pytest

from tests.host.club import GM, STRANGER, UNVOUCHED
from turnpost.games.dice import Dice
from turnpost.host.play.lot import assign

ANN, BO = "ann@club.test", "bo@club.test"
SEED = bytes(32)


def lowest(prefix, names, seed=SEED):
    """As the last letter tells a player to work it out."""
    return min(names, key=lambda name: hmac.digest(seed, f"0/0/{prefix}/{name}".encode(), "sha256"))


def create(club, *lines, game="treasure"):
    club.write(GM, "\n".join([f"CREATE isle {game}", *lines]))
    club.reply(GM, "CONFIRM")
    return club


def sides(club):
    return {seat.address: name for name, seat in club.match().players.items() if seat.address}


@pytest.fixture
def pair(club):
    return create(club, f"PLAYER any {ANN}", f"PLAYER any {BO}")


@pytest.mark.parametrize("number", range(8))
def test_the_draw_follows_the_published_method(number):
    seed, names = bytes([number]) * 32, ["entrant-1", "entrant-2", "entrant-3"]
    first = lowest("lot", names[:2], seed)
    second = names[1 - names.index(first)]
    lists = {names[0]: [["a"], ["b", "c"]], names[1]: [["a"], ["b", "c"]], names[2]: []}
    drawn = assign(Dice(seed), "abc", lists)
    assert drawn[first] == "a"  # whoever has no list chooses last, wherever the lot puts them
    assert drawn[second] == lowest(f"lot/{second}", "bc", seed)
    assert sorted(drawn.values()) == ["a", "b", "c"]


@pytest.mark.parametrize("wish", ["red", "blue"])
def test_a_list_is_heeded_and_shown_to_nobody_else(pair, wish):
    assert pair.last(ANN).says(sha256(SEED).hexdigest())
    pair.reply(BO, "JOIN")
    assert pair.reply(ANN, f"JOIN\nprefer {wish}").says(f"nobody else is shown: {wish.title()}.")
    assert sides(pair)[ANN] == wish
    assert pair.last(ANN, "report").subject.startswith(f"[isle] Turn 1: report for {wish.title()}")
    pair.reply(GM, "STATUS")
    assert not any(mail.says("Your list") for mail in [*pair.inbox[GM], *pair.inbox[BO]])


@pytest.mark.parametrize("wish", ["red", "blue"])
def test_letters_from_before_the_draw_reach_their_own_readers_seat(pair, wish):
    invitations = {ANN: pair.last(ANN), BO: pair.last(BO)}
    pair.reply(ANN, f"PREFER {wish}\nJOIN")
    held = pair.reply(ANN, "PRESS TO gm: hello", headers=UNVOUCHED)
    pair.reply(BO, "JOIN")
    pair.write(ANN, "Dig 3", invitations[ANN])
    pair.write(BO, "Dig 4", invitations[BO])
    assert pair.write(BO, "Dig 5", invitations[ANN]).says("did not send to this address")
    assert (pair.orders(wish), pair.orders(sides(pair)[BO])) == (["Dig 3"], ["Dig 4"])
    pair.write(ANN, "CONFIRM", held)
    assert pair.last(GM).says(f"From {wish.title()} to the gamesmaster")


def test_a_faulty_or_unproven_list_does_not_let_the_lot_go_ahead_without_it(pair):
    pair.reply(BO, "JOIN")
    assert pair.reply(ANN, "JOIN\nPREFER rde").says('There is no side "rde"')
    assert pair.reply(ANN, "JOIN\nPREFER blue", headers=UNVOUCHED).kind == "confirm"
    assert pair.match().stage == "forming"
    pair.reply(ANN, "CONFIRM")
    assert sides(pair)[ANN] == "blue"
    assert pair.reply(ANN, "PREFER red").says("Your side is settled: you play Blue")


def test_a_lot_alone_heeds_no_list(club):
    create(club, f"PLAYER any {ANN}", "PLAYER any bot", "LOT only")
    first = lowest("lot", ["entrant-1", "entrant-2"])
    taken = lowest(f"lot/{first}", ["red", "blue"])
    other = {"red": "blue", "blue": "red"}
    own = taken if first == "entrant-1" else other[taken]
    assert club.reply(ANN, f"PREFER {other[own]}\nJOIN").says("by lot alone")
    assert sides(club)[ANN] == own


def test_entrants_can_be_corrected_and_are_not_too_many(club):
    lines = ["CREATE isle treasure", "PLAYER any ann@clbu.test", f"PLAYER any {BO}"]
    assert club.write(GM, "\n".join([*lines, "PLAYER red bot"])).says("each has its player")
    club.reply(GM, f"PLAYER entrant 1 {ANN}")
    club.reply(GM, "CONFIRM")
    assert sides(club) == {ANN: "entrant-1", BO: "entrant-2"}


def test_njudge_players_sign_on_with_lists_and_can_check_the_draw(club):
    create(club, "PLAYER any open", "PLAYER any open", "PLAYER others bot", game="diplomacy")
    assert club.write(STRANGER, "LIST").says("any, any")
    asked = club.write(ANN, "SIGNON ?isle secret\nSET PREFERENCE f[er]a\nSIGNOFF")
    assert asked.says("France; then England or Russia; then Austria.")
    club.write(BO, "SIGNON isle")  # both are asked about the same place
    club.reply(ANN, "CONFIRM")
    club.reply(BO, "CONFIRM\nPREFER Turkey, then France")
    assert sides(club) == {ANN: "france", BO: "turkey"}
    club.reply(GM, "END")
    ended = next(mail for mail in club.inbox[ANN] if "game is over" in mail.subject)
    order = re.findall(r"\d\. Entrant (\d)", ended.text)
    assert ended.says(SEED.hex())
    assert f"entrant-{order[0]}" == lowest("lot", [f"entrant-{n}" for n in range(1, 8)])


@pytest.mark.parametrize("line", ["SET PREFERENCE *", "PREFER *", "prefer: *."])
def test_a_star_is_no_list(pair, line):
    assert pair.reply(ANN, f"JOIN\n{line}").says("You have no list")
    assert pair.match().seats["entrant-1"].joined


def test_the_last_to_sign_on_is_not_asked_for_a_list(club):
    create(club, "LOT preference")
    for address in (ANN, BO):
        club.write(address, "SIGNON isle")
        club.reply(address, "CONFIRM")
        asked = any(mail.says("Send it at once") for mail in club.fresh[address])
        assert asked == (address == ANN)
