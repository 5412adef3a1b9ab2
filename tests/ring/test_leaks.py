"""Each test is one scenario played twice, with {this|or this} for a secret of another side."""

import re

from msgspec.structs import replace

from tests.ring.scenario import Table, read
from turnpost.games.contract import GM
from turnpost.games.ring import prose
from turnpost.games.ring.meaning import Rumor


def twin(text, which):
    chosen = re.sub(r"\{(.*?)\|(.*?)\}", lambda found: found[which], text)
    (scenario,) = read("== twin" + re.sub(r"\n {4,8}(?=\S)", "\n", chosen))
    return Table(scenario).play()


def told(table, seat):
    """Rumors are meant to tell secrets now and then."""
    views = [replace(view, rumors=(), rumored=()) for view in table.views if view.side == seat]
    return views, [receipt for side, receipt in table.receipts if side == seat]


def kept_from(seat, text):
    one, other = twin(text, 1), twin(text, 2)
    assert one.state != other.state
    assert told(one, seat) == told(other, seat)


def test_a_refusal_or_warning_does_not_consult_the_truth():
    kept_from("sauron", """
        given     Gorbag, Shagrat, Nazgul 1 at 4520
                  M1 at 4520: 9 Eye Orcs
                  Frodo at {4524|1515}: has the Ring
                  F1 at {4523|1516}: 9 Elves
        sauron    Gorbag: Pursue the Hobbits in 4524  (void)
                  M1: Pursue the army in 4523  (void)
                  Nazgul 1: Fly to the hex containing Frodo  (void)
                  Shagrat: March to 4524 then take the Ring  (void)
        """)  # fmt: skip


def test_an_order_for_a_captive_does_not_find_him():
    kept_from("fellowship", """
        given       Gorbag at {4524|1515}
                    Sam at {4524|1515}: prisoner of Gorbag, taken at 4517, {1 wound|2 wounds}
                    Gimli, Legolas at 4515
        fellowship  Gimli: March to Sam  (void)
                    Legolas: If Sam is in Dagorlad, March north
                    Reveal to Saruman the location and strength of Sam
        then
        """)  # fmt: skip


def test_a_condition_is_no_radar():
    kept_from("sauron", """
        given       Gorbag, Shagrat, Ufthak, Grishnakh at 4515
                    Aragorn at {4523|4933}: {1 wound|has the Ring}
                    F1 at {4523|4933}: 9 Elves
        fellowship  Aragorn: March south
        sauron      Gorbag: If Aragorn is in Mordor, March to 4516
                    Shagrat: If Aragorn is not in Mordor, March to 4516
                    Ufthak: If Aragorn is wounded or Aragorn has the Ring, March to 4516
                    Grishnakh: If an army enters Dagorlad or a Man enters Dagorlad, March to 4516
                    Interrupt if an army of Elves is in Mordor
        then
        """)  # fmt: skip


def test_a_condition_does_not_name_what_a_search_has_caught():
    kept_from("sauron", """
        numbers   search card: Orcs in Rhovanion
        given     {Faramir|Boromir} at 4520
                  Gorbag at 1515
        dice      search: 1
        sauron    Search Rhovanion
                  Gorbag: If any of my forces captures Boromir, March north
        then
        """)  # fmt: skip


def test_a_named_quarry_does_not_pick_the_right_hobbit():
    kept_from("saruman", """
        given     Saruman at 4520
                  Frodo at {4518|4522}: has the Ring
                  Merry at {4522|4518}
        saruman   Saruman: Pursue Frodo  (void)
        then
        saruman   Saruman: Ambush the Ringbearer  (void)
        then
        """)  # fmt: skip


def test_a_route_does_not_bend_round_an_unseen_ambush():
    kept_from("fellowship", """
        given       Legolas, Gimli at 4518
                    F1 at 4518: 9 Elves
                    Gorbag at {4520|4120}: hidden
                    M1 at {4520|4120}: 60 Eye Orcs, hidden
        fellowship  Legolas: Scout to 4523
                    Gimli: Flee south
                    F1: Scout to 4522
        then
        """)  # fmt: skip


def test_sightings_give_no_names_or_counts():
    kept_from("saruman", """
        given     Saruman at 4520
                  {Frodo, Sam|Sam, Merry, Pippin} at 4522
                  {Aragorn|Denethor} at 4518
                  {F1|F7} at 4521: {16|25} Elves
        then
        """)  # fmt: skip


def test_sightings_come_in_no_telling_order():
    kept_from("saruman", """
        given     Saruman at 4520
                  {F1|F2} at 4521: 9 Elves
                  {F2|F1} at 4519: 9 Dwarves
                  {Frodo|Pippin} at 4521
                  {Pippin|Frodo} at 4519
        then
        """)  # fmt: skip


def test_odds_do_not_give_away_strength():
    kept_from("sauron", """
        given     M1 at 4520: 60 Eye Orcs
                  M2 at 4620: 60 Eye Orcs
                  F1 at 4522: {26|50} Elves
        sauron    M1: If the odds are 2-1 or better, March north
                  M2: If the odds are 3-2 or better, March north
        then
        """)  # fmt: skip


def test_a_prisoner_is_not_named_early():
    kept_from("sauron", """
        numbers   Theoden: points 8
                  Denethor: points 3
        given     M1 at 4515: 1 Eye Orcs
                  {Theoden|Denethor} at 4515: prisoner of M1, {has Sting|1 wound}
        sauron    M1: March south
        then
        """)  # fmt: skip


def test_a_ringbearer_is_not_named_early():
    kept_from("sauron", """
        given     Nazgul 1 at 4519
                  {Frodo at 4520: has the Ring|Pippin at 4520}
        dice      sauron duel: 6
        sauron    Nazgul 1: March to 4520
        then
        sauron    Nazgul 1: Search the prisoners
                  Nazgul 1: Take the Ring
                  Nazgul 1: Fly to 4526
        then
        """)  # fmt: skip


def test_a_fight_does_not_name_a_hobbit():
    kept_from("sauron", """
        given       M1 at 4520: 1 Eye Orcs
                    Gollum at 4520: prisoner of M1
                    {Merry|Frodo} at 4519
        dice        fellowship duel: 6
        fellowship  {Merry|Frodo}: March to 4520
        then
        """)  # fmt: skip


def test_a_true_rumor_looks_like_a_planted_one():
    table = twin("\ngiven  the opening position\nsaruman  rumour - strider is in the wold\nthen", 1)
    regions = table.game.rules.board.region.values()
    sources = [news.text for news in table.view(GM).news if news.topic == "rumor"]
    assert sum("(true)" in text for text in sources) == 6
    assert len(sources) == 18
    for seat in table.game.seats:
        view = table.view(seat)
        assert list(view.rumors) == sorted(view.rumors)
        for said, rumor in zip(view.rumors, view.rumored, strict=True):
            assert said == prose.rumor(Rumor(rumor.name, rumor.region))
            assert rumor.region in ("", *regions)


def test_a_lent_nazgul_does_not_report_home():
    kept_from("sauron", """
        given     Nazgul 6 at Barad-Dur
                  Gimli at 4521
        sauron    Standing: Nazgul 6: If a Dwarf is spotted, Hold
                  Interrupt if Nazgul 6 spots a Dwarf
        then
        sauron    Lend Nazgul 6 to Saruman
        then
        dice      fellowship duel: 6
        saruman   Nazgul 6: Fly to {4521|1515}
        then
        """)  # fmt: skip


def test_a_recalled_nazgul_does_not_tell_where_it_has_been():
    kept_from("sauron", """
        given     Nazgul 6 at {4515|4521}: lent
                  Gimli at 4415
        saruman   Nazgul 6: March to 4518
        then
        sauron    Recall Nazgul 6
        then
        """)  # fmt: skip


def test_a_traded_army_does_not_report_home():
    kept_from("saruman", """
        given     H1 at 4520: 9 Hand Orcs
                  F1 at 4524: 9 Elves
        saruman   Give H1 to Sauron
        then
        sauron    M1: March {north|south}
        then
        """)  # fmt: skip


def test_a_failed_recall_does_not_say_why():
    kept_from("sauron", """
        given     Nazgul 6 at 4520: lent
                  Saruman, the Ring at 4120
                  Gimli at 4521
        dice      fellowship duel: 6
        saruman   {Saruman: Take the Ring|Nazgul 6: March to 4521}
        then
        sauron    Recall Nazgul 6
        then      sauron is told "does not answer"
        """)  # fmt: skip


def test_a_recall_does_not_find_a_ring_that_saruman_has_not_found():
    kept_from("sauron", """
        given     Nazgul 6 at 4520: lent
                  Ugluk at 4120
                  {Frodo at 4120: has the Ring,|Sam at 4120:} prisoner of Ugluk
        then
        sauron    Recall Nazgul 6
        then      Nazgul 6: serving sauron
        """)  # fmt: skip


def test_saruman_does_not_feel_the_ring_worn_at_the_crack():
    kept_from("saruman", """
        given       Gimli at Crack of Doom
                    Ugluk at 4833
                    Frodo at 4836: has the Ring
        fellowship  Gimli: March to 4835
        saruman     Ugluk: March to 5033
        then
        fellowship  Frodo: March to the Crack of Doom{ then put on the Ring|}
        then
        """)  # fmt: skip


def test_another_sides_interrupt_leaves_no_mark():
    kept_from("sauron", """
        given       Gimli at 4515
                    Gorbag at 4619
        fellowship  Gimli: March south
                    {Interrupt if Gimli reaches 4517|Standing: Gimli: If wounded, Hold}
        {pause      for fellowship|}
        then
        """)  # fmt: skip


def test_a_card_that_misses_is_spent_like_one_that_hits():
    kept_from("fellowship", """
        given       M1 at {4520|4120}: 40 Eye Orcs
                    fellowship: holds Orcs Quarrel
        fellowship  Play Orcs Quarrel on 4520
        then
        """)  # fmt: skip


def test_an_order_to_seize_the_ring_does_not_find_a_captive():
    kept_from("fellowship", """
        given       Boromir, Gorbag at 4520
        dice        sauron duel: 6
        fellowship  Boromir: Seize the Ring
        sauron      Gorbag: Attack, then March {north|south}
                    Gorbag: Take Men alive
        then        Boromir: prisoner of Gorbag
        """)  # fmt: skip


def test_a_captive_whom_the_gm_moves_does_not_tell_where_he_was_held():
    kept_from("fellowship", """
        given       Gorbag at {4524|1515}
                    Sam at {4524|1515}: prisoner of Gorbag, taken at 4517
                    Gimli at 4120
        gm          move Sam to Bree
        now         Sam at Bree: free
        fellowship  Gimli: If Sam escapes, March there
        then        Gimli: not at 4120
        """)  # fmt: skip


def test_a_ring_that_the_gm_takes_away_does_not_tell_who_has_it():
    kept_from("fellowship", """
        given       Gorbag at 4524
                    Sam at 4524: prisoner of Gorbag
                    Frodo at 4120: has the Ring
        gm          give the Ring to {Sam|Gorbag}
        now         fellowship is told "no longer has the Ring"
        """)  # fmt: skip


def test_a_shadow_is_not_drawn_after_a_quarry_that_it_cannot_see():
    kept_from("fellowship", """
        given       Gimli at 4514
                    Nazgul 1 at 4515
                    Gorbag at {4523|4923}
        fellowship  Gimli: Shadow Nazgul or Orcs
        sauron      Nazgul 1: Fly to {4524|1515}
        then
        then
        """)  # fmt: skip


def test_a_guard_or_patrol_does_not_find_an_ambush():
    kept_from("sauron", """
        given       Gorbag, Shagrat at 4520
                    M1 at 4520: 9 Eye Orcs
                    Faramir at {4520|1515}: hidden
                    F1 at {4520|1515}: 9 Elves, hidden
        sauron      Gorbag, M1: Guard
                    Shagrat: Patrol between 4519 and 4521
        then
        """)  # fmt: skip


def test_an_escort_does_not_find_a_captive():
    kept_from("fellowship", """
        given       Gorbag at {4524|1515}
                    Sam at {4524|1515}: prisoner of Gorbag, taken at 4517
                    Gimli, Legolas at 4515
        fellowship  Gimli: Escort Sam
                    Legolas, Sam: Meet at 4516, then March north
        then
        then
        """)  # fmt: skip
