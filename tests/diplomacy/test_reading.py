"""Orders as players write them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.diplomacy.asking import GAMES, opened
from turnpost.games.contract import Sheet
from turnpost.games.diplomacy import prose
from turnpost.games.diplomacy.order import UnitOrder, notation
from turnpost.games.diplomacy.orders.checker import orders_of

SPELLINGS = {
    "A par - bur": [
        *("A Par-Bur", "a par -> bur", "A PAR \u2013 BUR", "A Par\u2192Bur", "A Par => Bur"),
        *("Army Paris moves to Burgundy.", "A Par m Bur", "A Paris to Burg", "**A Par--Bur**"),
        *("The army at Paris move to Burgundy.", "Please move my army from Paris to Burgundy"),
        *("France: A Par-Bur", "3. A Par-Bur", "\u2022 A\u00a0Par\u200b-Bur", "French A Par-Bur;"),
    ],
    "F bre - mid": [
        *("Fleet Brest sails to the Mid Atlantic", "Send the fleet in Brest to the Mid-Atlantic"),
        *("My fleet in Brest will advance into MAO", "F Bre enters Mid", "F Brest heads to Mid"),
    ],
    "A mun - ber": ["Army Munich marches to Berlin", "A Mun invades Ber"],
    "A mun H": ["Army Munich stays put", "A Mun remains", "The army in Munich will defend"],
    "F nth C A yor - bel": ["F Nth carries A Yor to Bel", "F Nth ferries A Yor-Bel"],
    "A gas S A par": ["A Gas helps A Par", "A Gas will support A Par"],
    "A bur R pic": ["A Bur withdraws to Pic", "A Bur flees to Picardy"],
    "par - bur": ["Par - Bur", "par move bur"],
    "A par H": ["A Par H", "A Par holds", "A Paris stands", "Hold A Par", "A Par xxx"],
    "A bur S A par": ["A Bur S A Par", "A Bur S A Par H", "The army at Bur support hold A Par"],
    "A mar S A par - bur": ["A Mar S A Par-Bur", "A Mar supports French A Par -> Bur"],
    "A mar S par - bur": ["The army at Marseilles support move to Burgundy from Paris."],
    "F nth C A lon - nwy": ["F Nth C A Lon-Nwy", "F North Sea convoys A London - Norway"],
    "F nth C lon - nwy": ["The fleet at North Sea convoy to Norway from London."],
    "F eng S A lon - bel": ["F ECh S A Lon-Nth-Bel", "F Eng S A Lon-Bel via convoy"],
    "A lon - nth - nwy": ["A Lon-Nth-Nwy", "A Lon - Nwy via Nth"],
    "A lon - nwy via convoy": ["A Lon-Nwy by convoy", "A LON - NWY VIA", "A Lon-Nwy (C)"],
    "F mid - spa/sc": [
        *("F MAO-Spa/sc", "F Mid-Spa(sc)", "F Mid - Spa (s.c.)", "F Mid-Spa sc", "F Mid-Spa_sc"),
        *("F Mid-Atlantic Ocean - Spain (South Coast)", "F Mid-Spa(s)", "F Mid-Spa/s"),
        *("F Mid-Spa-sc", "F Mid-Spasc", "F Mid-Atlantic to the south coast of Spain"),
    ],
    "F stp/sc - bot": ["F St. Petersburg (sc) - Gulf of Bothnia", "F StP/SC-GoB"],
    "A bur R gas": ["A Bur R Gas", "A Bur retreats to Gas", "Retreat A Bur-Gas"],
    "Disband A bur": ["A Bur D", "Remove A Bur", "R A Bur", "A Bur OTB", "Destroy the army at Bur"],
    "Build F bre": [
        "B F Bre",
        "F BRE B",
        "Build a fleet in Brest",
        "Builds:\nF Bre",
        "Build: F Bre",
    ],
    "Waive": ["waive", "Waive build", "Postpone build"],
}


def read(text, game="diplomacy"):
    rules = opened(game)
    return rules.read_orders(rules.blank_view(rules.seats[0]), text, Sheet())


def meant(text):
    return [notation(order) for order in orders_of(read(text).sheet)]


@pytest.mark.parametrize(("short", "spellings"), SPELLINGS.items())
def test_every_usual_spelling_is_read(short, spellings):
    assert {text: meant(text) for text in spellings} == {text: [short] for text in spellings}


@pytest.mark.parametrize("between", [", ", "; ", ". ", " ", " and ", "\n", "\r\n", " / ", "\t"])
def test_several_orders_may_share_a_line(between):
    orders = ["A par - bur", "A mar S A par - bur", "F stp/sc H", "A gas S A mar", "A vie - gal"]
    assert meant(between.join(orders)) == orders


def test_one_bad_order_on_a_line_does_not_spoil_the_rest():
    amendment = read("A Par-Bur, A Mar-Spian, F Bre H")
    assert [order.status for order in amendment.read] == ["ok", "refused", "ok"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A Par - Bergundy", "Did you mean Burgundy?"),
        ("F Lon - Norh Sea", "Did you mean North Sea?"),
        ("A Liv - Mun", "could be Liverpool or Livonia"),
        ("F Nth - Norw", 'could mean "F North Sea - Norwegian Sea" or "F North Sea - Norway"'),
        ("A Mar suports A Par", 'Did you mean "support"?'),
        ("A Par -", "A place should follow"),
        ("F Nth A Lon-Nwy", "out of place"),
        ("A Par-Bur, if Germany agrees", "cannot have a condition"),
        ("A Par-Bur\nunless Germany moves", "cannot have a condition"),
        ("A Par-Bur or A Par-Pic", "or an alternative"),
        ("Should A Par move to Bur, A Mar H", "not understood"),
        ("Do not move A Par-Bur", "not understood"),
        ("A Par-Mun", "cannot reach Munich from Paris"),
        ("F Mid-Spa", "spa/nc or spa/sc"),
        ("Build F Mos", "inland"),
        ("A Par-Bur " * 200, "at most 1000 characters"),
    ],
)
def test_nothing_is_guessed(text, message):
    (order,) = read(text).read
    assert order.status == "refused"
    assert message in order.message


def test_the_examples_that_players_are_shown_are_legal():
    text = (opened("diplomacy").templates / "orders.txt").read_text(encoding="utf-8")
    examples = [line.split("  ")[1] for line in text.splitlines() if line.startswith("  ")]
    assert [read(example).read[0].status for example in examples] == ["ok"] * 8


@pytest.mark.parametrize(
    "text",
    [
        "A Par - Bur\nIf Germany attacks, A Par holds",
        "A Mar - Spa unless Italy moves, A Par H",
        "unless Germany agrees; A Par H",
        "A Par - Bur; when Munich is empty",
        "If Germany attacks:\nA Par H\nA Mar S A Par",
        "Should England open to the Channel:\n\n- F Bre H",
    ],
)
def test_no_order_goes_in_without_its_condition(text):
    amendment = read(text)
    assert amendment.sheet.orders == ()
    assert {order.status for order in amendment.read} == {"refused"}


def test_a_heading_that_is_no_condition_of_play_changes_nothing():
    assert len(read("If you get this late, here are my orders:\nA Par-Bur").sheet.orders) == 1


def test_chat_is_listed_as_ignored():
    chat = ["Hi judge,", "France", "Spring 1901", "I think the war is going to be long."]
    chat += ["A good game to all!", "See you in Paris", "Cheers,", "Bert"]
    amendment = read("\n".join([*chat[:3], "A Par-Bur", "", *chat[3:]]))
    assert ([order.text for order in amendment.read], amendment.ignored) == (
        ["A Par-Bur"],
        (*chat,),
    )


@pytest.mark.parametrize("game", GAMES)
def test_every_move_reads_back_from_a_report_and_from_its_short_form(game):
    board, reader = opened(game).board, opened(game).reader
    for kind, borders in (("A", board.army), ("F", board.fleet)):
        for at, ends in borders.items():
            for order in (UnitOrder("move", at, kind, to) for to in ends):
                for text in (prose.written(board.labels, order), notation(order)):
                    assert reader.line(text) == [(text, order)]


WORDS = (
    "A F par bur spa nth lon stp/nc (sc) - S C H R via convoy build waive from to , ; . : \n é 7"
)


@given(
    st.lists(st.sampled_from(WORDS.split(" ")), max_size=12).map(" ".join) | st.text(max_size=40)
)
def test_any_text_is_read_or_refused_with_a_reason(text):
    game = opened("diplomacy")
    for view in (game.blank_view("france"), game.view(game.start(None), "france")):
        for order in game.read_orders(view, text, Sheet()).read:
            assert order.message if order.status == "refused" else order.reading
            for each in order.suggestions:
                assert {o.status for o in game.read_orders(view, each.text, Sheet()).read} == {"ok"}
