import pytest
from msgspec.structs import replace

F, M = "fellowship", "sauron"


@pytest.mark.parametrize(
    ("side", "text", "price"),
    [
        (F, "Gandalf: March Lorien", {"March": 2, "1 word": 1}),
        (F, "Gandalf marches to the Black Gate", {"March": 2, "4 words": 4}),
        (F, "Gandalf: March Barad-Dur", {"March": 2, "1 word": 1}),
        (F, "Gandalf: March Barad Dur", {"March": 2, "2 words": 2}),
        (F, "Gandalf: March Helm's Deep!", {"March": 2, "2 words": 2}),
        (F, "Gandalf: Flee north east", {"Flee": 2, "1 word": 1}),
        (F, "12) Frodo & Sam: Scout 2510, 2511", {"Scout": 2, "2 words": 2}),
        (F, "Sam: lie in ambush for an Orc", {"Ambush": 4, "4 words": 4}),
        (F, "F1: Attack if odds 2-1", {"Attack": 4, "condition": 2, "2 words": 2}),
        (F, "Sam: if attacked and wounded flee", {"Flee": 2, "condition": 2, "2 words": 2}),
        (F, "Sam: if attacked; and wounded flee", {"Flee": 2, "condition x 2": 4, "2 words": 2}),
        (F, "Sam: Hold. Orcs spotted, flee", {"Flee": 2, "condition": 2, "3 words": 3}),
        (F, "Sam always flees if attacked", {"Standing": 5, "Flee": 2, "2 words": 2}),
        (F, "Interrupt if Gandalf leaves Rivendell", {"Interrupt": 10, "3 words": 3}),
        (F, "Play Event Card #7 on Sam", {"Card": 1, "2 words": 2}),
        (F, "Rumor: the Mouth of Sauron is in the Shire", {}),
        (F, "Please cancel the standing orders for Sam", {}),
        (F, "GM: Gandalf calls an eagle to the tower", {"6 words": 6}),
        (M, "Search the Brown Lands, Rhun and Mordor", {"Search x 2": 4, "Search Mordor": 5}),
        (M, "Nazgul 1 to 3: Fly Moria", {"Fly x 3": 12, "1 word": 1}),
        (M, "Gothmog, Shagrat: March Moria", {"March": 2, "1 word": 1}),
        (M, "All Nazgul: Scout west", {"Standing": 5, "Scout x 3": 6, "3 words": 3}),
    ],
)  # fmt: skip
def test_an_order_is_priced_item_by_item(read, side, text, price):
    (order,) = read(side, text)
    assert (dict(order.price), order.cost) == (price, sum(price.values()))


def test_in_a_game_each_stack_addressed_pays_for_the_command(read, opening):
    assert read(opening["sauron"], "Gothmog, Shagrat: March Moria")[0].cost == 5
    assert read(opening["sauron"], "Gorbag, Shagrat: March Moria")[0].cost == 3


def test_a_leader_and_his_army_are_one_force(read, opening):
    assert read(opening["saruman"], "Ugluk and Ugluk's army: March Edoras")[0].cost == 3


def test_searching_everywhere_pays_for_each_region_on_the_card(read, opening):
    view = opening["sauron"]
    card = replace(view.search, regions=("Rhun", "Mordor"), searchers="Orcs")
    assert read(replace(view, search=card), "Search everywhere")[0].cost == 7
