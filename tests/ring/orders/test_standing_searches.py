"""A standing search pays each turn: 2 a region and 5 for Mordor, if they are on the card."""

import pytest
from msgspec.structs import replace

from tests.ring.scenario import Table, read
from turnpost.games.contract import Sheet
from turnpost.games.dice import Dice
from turnpost.games.ring.game import Ring
from turnpost.host.templates import Templates


def table(*orders, side="sauron", card="Orcs in Mordor, Rhun, Harad", pay=True):
    """The turn after these were written."""
    lines = "".join(f"\n  {order}" for order in orders)
    given = "Gimli at 4933\n  Gorbag, Shagrat at 4510\n  saruman: holds 96"
    text = f"== Search\nnumbers  search card: {card}\ngiven  {given}\n{side}{lines}\nthen"
    made = Table(*read(text))
    made.game.rules.tables = replace(made.game.rules.tables, standing_searches_pay=pay)
    return made.play()


def receipt(played, text, side="sauron"):
    played.sheets[side] = played.game.read_orders(played.view(side), text, Sheet()).sheet
    return played.sheets[side]


def costing(points):
    """Two orders, of which only the second moves Gorbag. Its last point pays for 4512."""
    return f"GM: {'ha ' * (points - 4)}\nGorbag: March 4511-4512"


@pytest.mark.parametrize(
    ("orders", "left"),
    [
        (["Standing: Search Mordor, Rhun and Hollin"], 93),
        (["Standing: Search everywhere"], 91),
        (["Standing: Search Mordor", "Standing: Search Mordor and Rhun"], 93),
        (["Always search Rhun if it is on the search card"], 98),
        (["Standing: Search Hollin"], 100),
        (["Search Mordor"], 100),
    ],
)
def test_the_view_and_the_receipt_give_what_is_left(orders, left):
    played = table(*orders)
    assert played.view("sauron").allowance == receipt(played, "").allowance == left


def test_a_card_that_the_side_cannot_use_takes_nothing():
    played = table("Standing: Search Rhun", side="saruman", card="Nazgul in Rhun")
    assert played.view("saruman").allowance == 100


def test_a_game_whose_tables_lack_the_rule_pays_once():
    data = dict(Ring.shipped_data())
    data["tables.toml"] = data["tables.toml"].replace("standing_searches_pay", "#")
    assert Ring(Ring.shipped_data()).rules.tables.standing_searches_pay
    assert not Ring(data).rules.tables.standing_searches_pay
    assert receipt(table("Standing: Search Mordor", pay=False), "").allowance == 100


def test_the_report_and_the_receipt_say_what_it_takes():
    played = table("Standing: Search Mordor and Rhun")
    assert "paid for again" in played.receipts[0][1].read[0].warnings[0]
    page = Templates(None).game_part(
        "ring", Ring.templates, "report", {"view": played.view("sauron")}
    )
    assert "takes 7 of your points, for Mordor and Rhun" in " ".join(page.text.split())
    assert receipt(played, "").notes[0] == (
        "Standing order S1 searches Mordor and Rhun this turn, for 7 points. "
        'That leaves you 93. To have them back, write "Cancel S1".'
    )


@pytest.mark.parametrize(
    ("cancel", "left"),
    [("Cancel S1", 95), ("Cancel S2", 93), ("Cancel S1 and S2", 100), ("Cancel S3", 93)],
)
def test_a_cancellation_gives_back_what_no_other_order_pays_for(cancel, left):
    played = table(
        "Standing: Search Mordor and Rhun", "Standing: Search Mordor", "Shagrat: Never flee"
    )
    assert receipt(played, cancel).allowance == left


@pytest.mark.parametrize(
    ("points", "cancel", "status", "end"),
    [(95, "", "ok", 4512), (96, "", "cut", 4511), (100, "\nCancel S1", "ok", 4512)],
)
def test_the_turn_charges_what_the_receipt_said(points, cancel, status, end):
    played = table("Standing: Search Mordor")
    sheet = receipt(played, costing(points) + cancel)
    assert (sheet.total, sheet.orders[1].status) == (points, status)
    played.then([f"Gorbag at {end}", f'sauron is {"not " * bool(cancel)}told "4933"'])


def test_mind_battle_comes_on_top_and_is_named_as_the_cause():
    played = table("Standing: Search Mordor")
    assert "only 80 points" in " ".join(receipt(played, costing(81)).notes)
    receipt(played, "Play 96", "saruman")
    played.then(["Gorbag at 4511", 'sauron is told "Mind Battle left too few points"'])


def test_a_bot_keeps_within_what_is_left(game, opening, post):
    view = opening["sauron"]
    spent = post(view, game.bot(view, Dice(b"x"))).sheet.total
    short = replace(view, allowance=spent - 7)
    assert 0 < post(short, game.bot(short, Dice(b"x"))).sheet.total <= spent - 7
