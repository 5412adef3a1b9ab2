"""Diplomacy on a real judge, with the commands that njudge's players know."""

import re
import shutil

import pytest

from tests.host.club import GM, STRANGER, Club
from turnpost.games.diplomacy.board import SHIPPED
from turnpost.host.play import letters

ENGLAND, FRANCE, GERMANY = (f"{name}@club.test" for name in ("england", "france", "germany"))
PEOPLE = {"england": ENGLAND, "france": FRANCE, "germany": GERMANY}
BOTS = ("austria", "italy", "russia", "turkey")


@pytest.fixture
def club(tmp_path, no_pictures):
    (tmp_path / "variants").mkdir()
    made = Club(tmp_path / "club", variants="../variants")
    yield made
    made.judge.close()


def begin(club, *settings, name="vienna", game="diplomacy", people=PEOPLE, bots=BOTS):
    seats = {**people, **dict.fromkeys(bots, "bot")}
    lines = [f"CREATE {name} {game}", *(f"PLAYER {seat} {who}" for seat, who in seats.items())]
    asked = club.write(GM, "\n".join([*lines, "DEADLINE every 6 days", "GRACE none", *settings]))
    assert asked.kind == "confirm", asked
    club.reply(GM, "CONFIRM")
    for address in people.values():
        club.reply(address, "JOIN", "invitation")
    return club


@pytest.fixture
def game(club):
    return begin(club)


def pressed(club):
    return {to for to, mails in club.fresh.items() if any(m.kind == "press" for m in mails)}


@pytest.mark.parametrize("indent", ["", "  ", "\t"])
def test_orders_that_go_back_to_earlier_ones_of_the_turn_are_entered(game, indent):
    first, second = ["F Lon-Nth", "F Edi-Nwg", "A Lvp-Yor"], ["F Lon-Eng", "F Edi-Nth", "A Lvp-Wal"]
    for orders in (first, second, first, second[:1], first[:1]):
        subject = game.last(ENGLAND).subject  # a reply that quotes nothing
        game.write(ENGLAND, "\n".join(indent + order for order in orders), subject=subject)
        assert set(orders) <= set(game.orders("england", "vienna"))
        assert not game.held("england", "vienna")


def test_a_year_has_short_phases_for_those_who_owe_them(game):
    game.reply(FRANCE, "A Par-Bur, A Mar-Spa", "report")
    game.reply(GERMANY, "A Mun-Ruh; A Ber-Mun", "report")
    game.play_turn()
    game.reply(GERMANY, "A Mun-Bur\nA Ruh S A Mun-Bur", "report")
    game.play_turn()
    report = game.last(FRANCE, "report")
    assert report.says("A Burgundy holds * No order was given. Dislodged from Munich.")
    assert report.says("A Burgundy retreats to Belgium")
    assert game.last(ENGLAND, "report").says("You owe no orders")
    assert game.match("vienna").deadline - game.now == 2 * 86400
    game.reply(FRANCE, "A Burgundy retreats to Belgium", "report")
    game.play_turn()
    report = game.last(FRANCE, "report")
    assert report.says("France took Belgium and Spain.")
    assert report.says("You may build 2 units.")


def test_nothing_that_a_player_is_sent_depends_on_anothers_orders(tmp_path, monkeypatch):
    monkeypatch.setattr(letters, "png", str.encode)
    seen = []
    for number, orders in enumerate(["A Mun-Bur", "A Mun S A Par-Bur; F Kie H"]):
        club = begin(Club(tmp_path / str(number)))
        club.reply(GERMANY, orders, "report")
        club.reply(FRANCE, "A Par-Bur\nA Mar S A Mun-Bur\nSTATUS\nREPORT", "report")
        club.draft()
        club.reply(FRANCE, "ORDERS\nSTATUS\nREPORT", "report")
        seen.append([(mail.text, mail.files) for mail in club.inbox[FRANCE]])
        club.judge.close()
    assert seen[0] == seen[1]


def test_an_njudge_letter_is_obeyed(game):
    letter = "SIGNON Fvienna s3cret!\nA Par-Bur\nSET NOWAIT\nPRESS TO EG\nPeace?\nSIGNOFF\nF Bre H"
    receipt = game.reply(FRANCE, letter, "report")
    assert game.orders("france", "vienna") == ["A Par-Bur"]
    assert "france" in game.turn("vienna").ready
    assert pressed(game) == {ENGLAND, GERMANY}
    assert receipt.says("Nothing below SIGNOFF was read: F Bre H")
    assert "s3cret" not in receipt.text
    game.reply(FRANCE, "set wait")
    assert not game.turn("vienna").ready


def test_signon_chooses_among_a_players_games_but_proves_nothing(game):
    begin(game, name="lisbon")
    for earlier in (None, game.last(FRANCE, "report")):
        asked = game.write(FRANCE, "signon fvienna swordfish\nA Par-Gas\nsignoff", earlier)
        assert asked.kind == "confirm"
        assert game.orders("france", "vienna") is game.orders("france", "lisbon") is None
    game.reply(FRANCE, "CONFIRM")
    assert game.orders("france", "vienna") == ["A Par-Gas"]
    assert game.write(STRANGER, "SIGNON Fvienna swordfish\nA Par-Pic").kind == "error"


@pytest.mark.parametrize(("line", "side"), [("?vienna pass", "Russia"), ("Tvienna pass", "Turkey")])
def test_signon_asks_for_an_open_seat(club, line, side):
    begin(club, bots=("austria", "italy"))
    asked = club.write(STRANGER, f"SIGNON {line}")
    assert asked.kind == "confirm"
    assert asked.says(side)


@pytest.mark.parametrize(
    ("letter", "readers"),
    [
        ("PRESS TO E\nHello\nENDPRESS", {ENGLAND}),
        ("press to e, g: Hello", {ENGLAND, GERMANY}),
        ("PRESS TO M\nHello\nENDPRESS", {GM}),
        ("PRESS TO ALL BUT G\nHello\nENDPRESS", {ENGLAND}),
        ("BROADCAST\nHello\nENDBROADCAST", {ENGLAND, GERMANY}),
        ("Broadcast\nHello\nsignoff", {ENGLAND, GERMANY}),
        ("BROADCAST: Hello", {ENGLAND, GERMANY}),
        ("PRESS TO ger\nHello\nENDPRESS", set()),
        ("PRESS TO EX\nHello\nENDPRESS", set()),
        ("BROADCAST\nHello\nA Par-Bur", set()),
        ("PRESS TO G\nA secret\nBROADCAST\nHello\nENDPRESS", set()),
        ("PRESS TO G\nHello\nA Par-Bur\nSIGNOFF", set()),
        ("PRESS TO G\nA secret\nBROADCAST\nHello\nSIGNOFF", set()),
        ("BROADCAST GREY\nHello\nENDPRESS", set()),
    ],
)
def test_press_reaches_only_those_who_are_meant(game, letter, readers):
    answer = game.reply(FRANCE, letter, "report")
    assert pressed(game) == readers
    assert (answer.kind == "error") == (not readers)


def test_orders_below_one_line_of_press_are_not_part_of_it(game):
    game.reply(FRANCE, "PRESS TO G: Peace?\nA Par-Bur\nSIGNOFF", "report")
    assert not game.last(GERMANY, "press").says("Bur")
    assert game.orders("france", "vienna") == ["A Par-Bur"]


def test_grey_press_is_unsigned_and_a_game_may_have_no_press(club):
    begin(club, "PRESS both")
    for letter in ("PRESS GREY TO E\nBoo\nENDPRESS", "PRESS TO E grey: Boo", "BROADCAST gray: Boo"):
        club.reply(FRANCE, letter, "report")
        assert "france" not in club.fresh[ENGLAND][0].text.lower()
    club.reply(GM, "NO PRESS")
    assert club.reply(FRANCE, "BROADCAST: Boo", "report").says("no press")


def test_a_letter_that_is_too_long_is_refused_whole(game):
    answer = game.reply(FRANCE, "A Par-Bur, A Mar-Spa, F Bre-Mid\n" * 700 + "READY", "report")
    assert answer.says("at most 20,000 characters")
    assert game.orders("france", "vienna") is None


def test_set_nowait_never_throws_a_turn_away(game):
    assert game.reply(FRANCE, "SET NOWAIT", "report").says("You have sent no orders")
    assert not game.turn("vienna").ready


def test_set_draw_ends_the_game_when_all_have_voted(game):
    assert game.reply(FRANCE, "SET DRAW EFG", "report").says("includes every side")
    for player, line in [(FRANCE, "SET DRAW"), (FRANCE, "SET NODRAW"), (ENGLAND, "set draw")]:
        game.reply(player, line, "report")
    game.reply(GERMANY, "SET DRAW DIAS", "report")
    assert not game.match("vienna").outcome
    game.reply(FRANCE, "SET DRAW", "report")
    assert "draw" in game.match("vienna").outcome


@pytest.mark.parametrize(
    ("dates", "days"),
    [("Mar 8 to Mar 12", 5), ("Sat Mar 8 2031 10:00 TO Mon Mar 10 2031 23:30", 3), ("9 March", 1)],
)
def test_set_absence(game, dates, days):
    game.reply(FRANCE, f"SET ABSENCE {dates}", "report")
    start, end = game.match("vienna").seats["france"].absence
    assert end - start == days * 86400
    assert game.match("vienna").deadline >= end
    game.reply(FRANCE, "SET NOABSENCE", "report")
    assert game.match("vienna").seats["france"].absence is None


def test_an_edition_is_chosen_when_a_game_is_created(club):
    assert club.write(GM, "CREATE x diplomacy\nEDITION 1999").says("1976, 2000 or 2023")
    assert club.write(GM, "CREATE x ring\nEDITION 1976").says("has no edition")
    begin(club, "EDITION 1976")
    assert club.last(FRANCE, "invitation").says("1976 edition")
    assert b'"edition":"1976"' in club.last(FRANCE, "report").files["report.json"]
    assert club.reply(FRANCE, "RULES").says("1976 edition")
    assert club.reply(GM, "EDITION 2023").says("settled when it is created")


def test_a_hosts_variant_is_played_from_its_folder_and_outlasts_it(club, tmp_path):
    folder = tmp_path / "variants/Quick Game"
    folder.mkdir()
    text = (SHIPPED / "diplomacy/variant.toml").read_text(encoding="utf-8")
    (folder / "variant.toml").write_text(text.replace("victory = 18", "victory = eighteen"))
    assert club.write(GM, "CREATE x quick-game").says("quick-game cannot be played")
    (folder / "variant.toml").write_text(text.replace("victory = 18", "victory = 19"))
    assert club.write(STRANGER, "LIST").says("quick-game")
    begin(club, game="quick-game")
    shutil.rmtree(folder)
    club.judge.close()
    club.open()
    club.play_turn()
    assert club.last(FRANCE, "report").says("RESULTS OF SPRING 1901")
    assert club.reply(FRANCE, "RULES").says("The first to own 19 wins")


def test_a_variant_says_that_it_is_a_reconstruction_and_opens_with_a_choice(club):
    bots = ("aragon", "baleares", "castile", "leon", "portugal")
    begin(club, game="espana-vieja", people={"france": FRANCE}, bots=bots)
    invitation = club.last(FRANCE, "invitation")
    assert invitation.says("reconstruction")
    assert invitation.says("Brian Lorber")
    assert club.reply(FRANCE, "F Narbonne", "report").says("placed for you: A Bayonne")
    club.play_turn()
    assert club.last(FRANCE, "report").says("Units: A Bayonne, A Toulouse, F Narbonne")


def test_the_gm_can_edit_a_draft(game):
    game.write(GM, "RULE move Par to Bur\nRULE give Bel to France", game.draft())
    game.reply(GM, "APPROVE", "draft")
    report = game.last(ENGLAND, "report")
    assert report.says("The gamesmaster has ruled: Belgium belongs to France.")
    assert report.says("Units: A Burgundy, A Marseilles, F Brest")


def test_no_letter_speaks_of_dice_or_interrupts(game):
    game.write(GM, "REJECT", game.draft())
    game.reply(GM, "END")
    for mail in (*game.inbox[GM], *game.inbox[FRANCE]):
        assert not re.search(r"(?<!no )\b(dice|die|seed|Interrupt)\b", " ".join(mail.text.split()))
    assert game.last(FRANCE, "invitation").says("Short turn: 2 days Approval")
