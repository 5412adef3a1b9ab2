"""MAP, by letters."""

import io

import pytest
from PIL import Image

from tests.host.club import GM, RED, UNVOUCHED, Club

ANN = "ann@club.test"


def begin(club, game, seat, *others):
    seats = [f"PLAYER {seat} {ANN}", *(f"PLAYER {other} bot" for other in others)]
    club.write(GM, "\n".join([f"CREATE moria {game}", *seats, "DEADLINE every 3 days"]))
    club.reply(GM, "CONFIRM")
    assert club.reply(ANN, "MAP").says("has not begun")
    club.reply(ANN, "JOIN", "invitation")
    return club


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    club = Club(tmp_path_factory.mktemp("maps") / "club")
    yield begin(club, "ring", "fellowship", "sauron", "saruman")
    club.judge.close()


@pytest.fixture
def ring(club, opened):
    return club.copy(opened)


def test_map_sends_the_report_s_map_and_a_reply_to_it_gives_orders(ring):
    letter = ring.reply(ANN, "Map, please")
    assert letter.kind == "map"
    assert letter.files["map.png"] == ring.last(ANN, "report").files["map.png"]
    assert "moria-turn-1.html" in letter.files and letter.says("To plan your moves")
    assert sum(map(len, letter.files.values())) * 1.37 + 20_000 < 1_000_000  # as base64, with words
    ring.reply(ANN, "Sam: Scout Bree", "map")
    assert ring.orders("fellowship", "moria") == ["Sam: Scout Bree"]


def test_a_close_up_is_of_a_place_a_hex_or_a_force_and_goes_to_the_seat_s_own_address(ring):
    named = ring.reply(ANN, "MAP of helms deep?", headers=UNVOUCHED).files["close-up.png"]
    assert named == ring.reply(ANN, "map the Hornburg").files["close-up.png"]
    assert named != ring.reply(ANN, "MAP Frodo").files["close-up.png"]
    assert list(ring.reply(ANN, "MAP 2815").files) == ["close-up.png"]


@pytest.mark.parametrize(
    ("place", "words"),
    [
        ("Rivendel l", "Did you mean Rivendell?"),
        ("Minas", "Did you mean Minas Morgul or Minas Tirith?"),
        ("9999", "They run from 0101 to 5646"),
        ("Gothmog", "Name a hex, a place, a region or one of your forces"),
    ],
)
def test_an_unknown_place_gets_an_error_and_the_orders_beside_it_stand(ring, place, words):
    answer = ring.reply(ANN, f"Sam: Scout Bree\nMAP {place}")
    assert answer.says(words) and ring.orders("fellowship", "moria") == ["Sam: Scout Bree"]


def test_maps_count_with_reports_against_a_letter_s_limit(ring):
    ring.reply(ANN, "MAP Bree\nMAP Edoras\nREPORT")
    assert [mail.kind for mail in ring.fresh[ANN]] == ["map", "map", "error"]


def test_in_an_interrupt_the_map_is_of_the_scene_and_a_reply_to_it_answers(ring):
    ring.reply(ANN, "Gandalf: March Lorien\nInterrupt if Gandalf leaves Rivendell", "report")
    ring.reply(GM, "PROCESS")
    letter = ring.reply(ANN, "MAP", "report")
    assert letter.files["map.png"] == ring.last(ANN, "interrupt").files["map.png"]
    assert b"Interrupt in turn 1" in letter.files["moria-turn-1.html"]
    ring.write(ANN, "Gandalf: Hold", letter)
    assert ring.match("moria").stage == "draft"


def test_the_gm_gets_the_truth_and_then_the_draft_s(ring):
    before = ring.reply(GM, "MAP Gothmog")
    assert before.kind == "map" and before.says("for your eyes only")
    draft = ring.draft()
    after = ring.write(GM, "MAP Gothmog", draft)
    assert (
        after.says("if you approve") and after.files["close-up.png"] != before.files["close-up.png"]
    )


def test_in_diplomacy_a_close_up_is_of_a_space(club):
    powers = ("england", "france", "germany", "italy", "russia", "turkey")
    begin(club, "diplomacy", "austria", *powers)
    assert club.reply(ANN, "MAP").files["map.png"] == club.last(ANN, "report").files["map.png"]
    picture = Image.open(io.BytesIO(club.reply(ANN, "MAP Tri").files["close-up.png"]))
    assert picture.width == picture.height
    assert club.reply(ANN, "MAP Treiste").says("Did you mean Trieste")


def test_a_game_with_no_close_ups_or_no_pictures_says_so(game, monkeypatch):
    assert game.reply(RED, "MAP Plot 3").says("has no close-ups")
    monkeypatch.setattr("treasure.game.Treasure.pictures", lambda *_: {})
    assert game.reply(RED, "MAP").says("has no map")
    assert game.reply(RED, "MAP Plot 3").says("has no map")


def test_the_page_for_an_interrupt_has_the_answer_so_far(game, monkeypatch):
    def planner(self, view, sheet):
        return " ".join(order.text for order in sheet.orders)

    monkeypatch.setattr("treasure.game.Treasure.planner", planner, raising=False)
    game.write(RED, "Dig 2\nDig 99", game.interrupt())
    assert game.reply(RED, "MAP").attached("isle-turn-1.html") == "Dig 2"
