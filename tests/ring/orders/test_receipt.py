"""Forecasts, warnings and refusals that depend on the position."""

import msgspec
import pytest
from msgspec.structs import replace

from turnpost.games.contract import Sheet
from turnpost.games.ring import forecast
from turnpost.games.ring.meaning import Ambush, Meaning, Pick
from turnpost.games.ring.view import Alarm, Card, SearchCard, Sighting, Standing


@pytest.fixture
def views(opening):
    hand = tuple(Card(number, "", "", True) for number in (7, 28, 56))
    card = SearchCard(("Rhun", "Mordor"), "Nazgul")
    return {side: replace(view, cards=hand, search=card) for side, view in opening.items()}


def lasting(read, view, label, text, forces):
    (order,) = read(view, text)
    meaning = msgspec.json.decode(order.meaning, type=Meaning)
    return Standing(label, meaning.kind, order.reading, forces, meaning)


@pytest.mark.parametrize(
    ("side", "text", "foretold"),
    [
        ("fellowship", "Sam: March 2511-2512", "2510-2511-2512, ending at 2512 in "),
        ("fellowship", "Gandalf: March Edoras", " hexes short of Edoras (3031)."),
        ("fellowship", "Sam: Hold", "Stays at Rivendell (2510)."),
        ("sauron", "Nazgul 1: Fly to Shagrat", "Flies to Barad-Dur (5133), or wherever"),
        (
            "fellowship",
            "F2: Flee to the nearest friendly citadel",
            "ending at Minas Tirith (4337).",
        ),
        ("sauron", "Shagrat: March to the nearest of Umbar or Durthang", "ending at Durthang"),
        ("fellowship", "Sam: March 2 hexes toward Bree", "2510-2410-2310, ending at 2310"),
        ("fellowship", "Sam: Flee 2 hexes toward Bree", "2510-2410-2310, ending at 2310"),
        ("sauron", "M1: March west along Sauron's Road", "5133-5033-4933-4832-4732, ending"),
        ("sauron", "M2: March Minas Tirith", "ending at Minas Tirith (4337)."),
    ],
)
def test_the_forecast_gives_the_route_and_its_end(read, views, side, text, foretold):
    assert foretold in read(views[side], text)[0].forecast


def test_a_force_goes_at_its_slowest_and_tracks_are_named_for_the_picture(game, post, views):
    view = views["fellowship"]
    sheet = post(view, "Gandalf: March Bree\nSam, Aragorn: March Bree\nGimli: Hold").sheet
    tracks = forecast.tracks(game.rules, view, sheet)
    assert set(tracks) == {"Gandalf", "Sam, Aragorn"}
    assert len(tracks["Gandalf"]) > len(tracks["Sam, Aragorn"]) > 1


@pytest.mark.parametrize(
    ("side", "text", "warning"),
    [
        ("fellowship", "Sam: March 2511-2611-2711", "cannot enter 2711, which is mountain"),
        ("fellowship", "Sam: March to 0146", "There is no way from 2510 to 0146: it is sea"),
        ("fellowship", "Eomer's army: March Isengard", "cannot leave Rohan until it mobilizes"),
        ("fellowship", "Standing: F1: Attack Osgiliath", "Attack moves nobody"),
        ("fellowship", "F1: Attack Osgiliath", "must get to Osgiliath first"),
        ("fellowship", "Every turn, rumor: Sam is dead", "planted for one turn"),
        ("fellowship", "F5 except Eomer: March to Dunharrow", '"Eomer: Hold"'),
        ("sauron", "Search Rhun or Mordor", "Each of these regions is paid for"),
        ("sauron", "Nazgul 1: If Hobbits are spotted, Fly there", "cannot fly after an enemy"),
        ("sauron", "Nazgul 1: On turn 5, Fly there", '"There" may be nowhere'),
        ("sauron", "Shagrat: If no Elves are spotted, March there", '"There" may be nowhere'),
        ("sauron", "Nazgul 1: Fly to M44", "you have no such force"),
        ("sauron", "Nazgul 1: Fly to 0146", "cannot land there: it is sea"),
        ("fellowship", "Sam: March Bree\nSam: Flee west", "Order 2 overrides this for Sam"),
        ("fellowship", "Sam: Put on the Ring", "Nobody addressed has the Ring"),
        ("fellowship", "Frodo: Give the Ring to Faramir", "Faramir is in another hex"),
        ("fellowship", "Frodo: Destroy the Ring", "only at the Crack of Doom"),
        ("fellowship", "If Sam is attacked, play 39", "You do not hold card 39"),
        ("sauron", "Shagrat: March to Mount Doom", "closed until you spot or find someone"),
        ("sauron", "Shagrat: Pursue Frodo", "Frodo cannot be told from other Hobbits"),
        ("sauron", "Search Rhun and Harad", "but not Harad"),
    ],
)
def test_a_doubtful_order_is_taken_with_a_warning(read, views, side, text, warning):
    order = read(views[side], text)[0]
    assert order.status == "ok"
    assert warning in " ".join(order.warnings)


@pytest.mark.parametrize(
    ("side", "text"),
    [
        ("fellowship", "Sam: March south to Edoras (3031)"),
        ("sauron", "Nazgul 1: If the Ring is worn, Fly there"),
        ("sauron", "Standing: Nazgul 1: If a search finds a Hobbit, Fly there"),
    ],
)
def test_words_that_only_say_what_is_so_get_no_warning(read, views, side, text):
    assert [(order.status, order.warnings) for order in read(views[side], text)] == [("ok", ())]


@pytest.mark.parametrize(
    ("side", "text", "steps", "cost"),
    [
        ("sauron", "M6 attack Pelargir", "March to Pelargir, then Attack Pelargir.", 7),
        ("sauron", "M6 attack Umbar", "Attack Umbar.", 5),
        ("sauron", "M6: attack the army at 4141", "March to 4141, then Attack any enemy", 10),
        ("sauron", "M6: on turn 1 attack Pelargir", "If it is turn 1, March to Pelargir, then", 11),
        ("sauron", "M6: if at Pelargir, attack it", "If this force is at Pelargir, Attack", 9),
        (
            "sauron",
            "M2: March Osgiliath, attack 4337",
            "March to Osgiliath, then March to 4337",
            10,
        ),
        ("sauron", "M2: March Osgiliath, attack 4436", "March to Osgiliath, then Attack 4436", 8),
        ("fellowship", "Sam: Ambush Orcs at Bree", "Scout to Bree, then Ambush any enemy Orc", 9),
        ("fellowship", "Sam: Ambush Orcs at Rivendell", "Ambush any enemy Orc", 7),
        ("fellowship", "F2: Defend Minas Tirith", "March to Minas Tirith, then Hold.", 5),
        (
            "fellowship",
            "F2: If Pelargir is attacked, defend it",
            "If Pelargir is attacked, Mar",
            9,
        ),
    ],
)
def test_a_force_told_to_act_at_a_place_goes_there_first(read, views, side, text, steps, cost):
    (order,) = read(views[side], text)
    assert (order.reading.partition(": ")[2][: len(steps)], order.cost) == (steps, cost)
    assert read(views[side], order.reading)[0].meaning == order.meaning


def test_a_sound_order_has_no_warning_and_the_forces_left_out_are_listed(post, views):
    done = post(views["saruman"], "H1, H2: March Edoras\nSaruman: Scout Fangorn")
    assert [order.warnings for order in done.read] == [(), ()]
    assert done.sheet.notes[0].endswith("defend themselves: Radagast, Wormtongue and H3.")


@pytest.mark.parametrize(
    ("side", "text", "why"),
    [
        ("fellowship", "Army at Bree: Hold", "You have no army at Bree. Your armies are F1 at"),
        ("fellowship", "F44: Hold", "You have no army F44"),
        ("fellowship", "Gimli's army: Hold", None),
        ("fellowship", "Sam stays at Bree", "It must get there first"),
        ("fellowship", "Sam at Bree: Hold", "Sam is not at Bree, but at Rivendell (2510)"),
        ("fellowship", "Sam: Take the Ring from Merry", "Merry does not have that"),
        ("fellowship", "Split 99 points off F1", "That army has only "),
        ("fellowship", "Play 39", "You do not hold card 39 (The Red Arrow). Your hand is 7, 28"),
        ("fellowship", "Play 7", 'Elven Cloak needs a target: add "on"'),
        ("fellowship", "Play 7 on F1", "needs a target"),
        ("fellowship", "Sam: Play the Elven Cloak", None),
        ("fellowship", "Play 56", "Storm needs a place"),
        ("fellowship", "Play 28", "not for the Fellowship to play"),
        ("fellowship", "Give card 1 to Saruman", "You do not hold card 1"),
        ("fellowship", "Cancel S1", "There is no standing order S1"),
        ("fellowship", "Gollum: Hold", "Gollum is not yours to command"),
        ("sauron", "Search Harad", "has Rhun and Mordor, but not Harad"),
        ("sauron", "Recall Nazgul 3", "You have lent no Nazgul"),
        ("saruman", "Nazgul 3: Fly to Moria", "Nazgul 3 is not yours to command"),
        ("saruman", "Search Rhun", "for Nazgul, and you control none"),
    ],
)
def test_what_the_position_rules_out_is_refused(read, views, side, text, why):
    (order,) = read(views[side], text)
    assert (order.status == "refused") == bool(why)
    assert (why or "") in order.message


def test_standing_orders_are_cancelled_overridden_and_kept_to(read, views):
    view = views["fellowship"]
    standing = (
        lasting(read, view, "S1", "Standing: Sam: March Bree", ("Sam",)),
        lasting(read, view, "S2", "Interrupt if Minas Tirith is attacked", ()),
        lasting(read, view, "S3", "Gimli: never enter 2511", ("Gimli",)),
    )
    view = replace(view, standing=standing)
    assert read(view, "Cancel the interrupt on Minas Tirith")[0].status == "ok"
    assert read(view, "Cancel the interrupt on Edoras")[0].status == "refused"
    assert read(view, "Cancel Sam's standing orders")[0].status == "ok"
    assert read(view, "Cancel Frodo's standing orders")[0].status == "refused"
    assert "overrides standing order S1" in read(view, "Sam: Hold")[0].warnings[0]
    assert "2511" in read(view, "Sam: March 2513")[0].forecast
    assert "2511" not in read(view, "Gimli: March 2513")[0].forecast


@pytest.mark.parametrize(
    ("text", "taken"),
    [
        ("Boromir: March Lorien", True),
        ("Play 7 on Boromir", True),
        ("Faramir: Hold", False),
        ("Standing: Boromir: Hold", False),
        ("Interrupt if Boromir is attacked", False),
        ("Rumor: Sam is dead", False),
        ("Give card 7 to Saruman", False),
    ],
)
def test_an_answer_to_an_interrupt_is_for_forces_nearby(post, views, text, taken):
    done = post(replace(views["fellowship"], prompt=Alarm(("",), ("2510",), ("Boromir",))), text)
    assert (done.read[0].status == "ok", done.sheet.allowance) == (taken, 25)


@pytest.mark.parametrize(("condition", "yields"), [("Orcs are spotted", True), ("attacked", False)])
def test_a_standing_move_on_a_sighting_is_said_to_yield_to_a_march(read, views, condition, yields):
    view, text = views["fellowship"], f"Standing: Sam: If {condition}, flee north"
    assert bool(read(view, f"{text}\nSam: March Bree")[0].warnings) == yields
    view = replace(view, standing=(lasting(read, view, "S1", text, ("Sam",)),))
    assert bool(read(view, "Sam: March Bree")[0].warnings) == yields


def test_a_leader_who_would_leave_his_army_is_warned_of(read, views):
    def warnings(text):
        return " ".join(read(views["saruman"], text)[0].warnings)

    assert "Ugluk goes without army H1" in warnings("Ugluk: March to Edoras")
    assert "goes without" not in warnings("Ugluk's army: March to Edoras")
    assert "goes without" not in warnings("Ugluk: March to Edoras\nH1: March to Fangorn")


def test_a_leader_who_never_leaves_home_is_said_to_stay(read, views):
    def warnings(text):
        return " ".join(read(views["fellowship"], text)[0].warnings)

    assert "Elrond never leaves Rivendell" in warnings("F9: March to Helm's Deep")
    assert "Elrond" not in warnings("F9: Hold")


def test_a_place_is_told_from_the_region_of_its_name(read, views):
    (order,) = read(views["saruman"], "H1: March to Fangorn")
    assert " in Fangorn, 3 hexes short of the place Fangorn (" in order.forecast


@pytest.mark.parametrize("besieged", [True, False])
def test_a_garrison_with_no_points_left_can_still_flee_a_fight(read, views, besieged):
    foes = (Sighting("2631", "armies", "Hand Orcs"),) * besieged
    alarm = Alarm((), ("2631",), ("F6", "Theodred"), points={"F6": 0, "Theodred": 0})
    view = replace(views["fellowship"], allowance=25, prompt=alarm, sightings=foes)
    (order,) = read(view, "F6: Flee to Edoras")
    assert ("breaks off after a round, to 2731" in order.forecast) == besieged
    assert ("Helm's Deep with no garrison" in " ".join(order.warnings)) == besieged


def test_a_flight_that_would_miss_its_goal_is_warned_of(read, views):
    (order,) = read(views["fellowship"], "Sam: Flee to Lorien")
    assert "misses Lorien" in " ".join(order.warnings)


@pytest.mark.parametrize(
    ("alarm", "text", "foretold"),
    [
        ({"points": {"Sam": 2}}, "Sam: March south", "2510-2511-2512, ending"),
        ({"points": {"Sam": 0}}, "Sam: March south", "It can move no more this turn. Next turn"),
        ({"fleeing": ("Sam",)}, "Sam: March south", "Stays at Rivendell"),
    ],
)
def test_special_orders_are_forecast_with_what_is_left_of_the_turn(
    read, views, alarm, text, foretold
):
    view = replace(views["fellowship"], allowance=25, prompt=Alarm((), (), ("Sam",), **alarm))
    assert foretold in read(view, text)[0].forecast


def test_a_force_with_orders_carried_over_is_not_called_idle(game, views):
    view = views["fellowship"]
    ambush = (Ambush(Pick("enemy")),)
    busy = tuple(replace(one, lasting=ambush * (one.name == "Sam")) for one in view.characters)
    (idle,) = game.read_orders(replace(view, characters=busy), "", Sheet()).sheet.notes
    assert "Merry" in idle and "Sam" not in idle


def reach(post, view, text):
    """How many hexes the sheet's last order is forecast to go."""
    return post(view, text).read[-1].forecast.partition(",")[0].count("-")


def on_the_plain(view, **changes):
    """Everyone at 4518, with open ground to the south."""
    characters = (replace(c, hex="4518", **changes.get(c.name, {})) for c in view.characters)
    armies = (replace(army, hex="4518", horse=True) for army in view.armies)
    return replace(view, characters=tuple(characters), armies=tuple(armies), mobilized=("Gondor",))


def test_the_forecast_goes_at_the_pace_of_leaders_and_followers(post, views):
    view = on_the_plain(views["fellowship"], Denethor={"points": 3}, Sam={"points": 2})
    assert reach(post, view, "F1: March south") == 3
    assert reach(post, view, "Denethor: Hold\nF1: March south") == 6
    assert reach(post, view, "Sam: Join Aragorn\nAragorn: March south") == 2


def test_the_forecast_counts_the_cards_that_the_sheet_plays(post, views):
    hand = tuple(Card(number, "", "", True) for number in (11, 50, 53))
    view = replace(on_the_plain(views["fellowship"], Sam={"points": 2}), cards=hand)
    assert reach(post, view, "Play Lembas on Frodo\nSam: March south") == 4
    assert reach(post, view, "Play Forced March on F1\nSam: March south") == 2
    assert reach(post, view, "Play Shadowfax on Sam\nSam: March south") > 6


def test_a_nazgul_with_the_ring_is_forecast_to_march(post, views):
    view = on_the_plain(views["sauron"], **{"Nazgul 1": {"items": ("Ring",)}})
    (order,) = post(view, "Nazgul 1: Fly to 4520").read
    assert order.forecast.startswith("4518-4519-4520, ending")
    assert "cannot fly" in order.warnings[0]
