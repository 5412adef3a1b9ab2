"""The GM's edits to a draft."""

import re

import pytest

from tests.ring.scenario import Table, read
from turnpost.errors import TurnpostError
from turnpost.games.ring.turn import rulings

DRAFT = """== A draft
given  Frodo at 4520: has the Ring
       Sam at 4520
       Gorbag at 4120
       Nazgul 1 at 4124
       M1 at 4126: 6 Eye Orcs, 3 Haradrim
       Merry at 4126: prisoner of M1
       sauron: holds 12
then
"""


def ruled(*edits):
    table = Table(*read(DRAFT)).play()
    table.gm(edits)
    return table


@pytest.mark.parametrize(
    ("ruling", "results"),
    [
        ("move Frodo to 4122", ["Frodo at 4122", "fellowship sees: an Orc at 4120"]),
        ("MOVE  frodo TO Minas Tirith.", ["Frodo at 4337", 'fellowship is told "GM\'s ruling"']),
        ("move Frodo 4122", ["Frodo at 4122", 'saruman is not told "ruling"']),
        ("move Nazgûl 1 to Barad-dûr", ["Nazgul 1 at Barad-Dur"]),
        ("move Samwise to Mount Doom", ["Sam at Crack of Doom"]),
        ("move Sam to Helm\N{RIGHT SINGLE QUOTATION MARK}s Deep", ["Sam at Helm's Deep"]),
        ("move army M1 to 4127", ["M1, Merry at 4127"]),
        ("move Merry to 4520", ["Merry at 4520: free", 'sauron knows nothing of "4520"']),
        ("strength M1 18", ["M1: 12 Eye Orcs, 6 Haradrim", 'sauron is told "strength of 18"']),
        ("strength of M1 to 0", ["M1: dead", "Merry: free"]),
        ("wound Sam", ["Sam: 1 wound"]),
        ("wound Sam 2", ["Sam: 2 wounds", 'fellowship is told "Sam has 2 wounds"']),
        ("wound Nazgul 1", ["Nazgul 1: 1 wound"]),
        ("wound Nazgul 1 2", ["Nazgul 1: 2 wounds"]),
        ("wound Merry", ['fellowship is not told "Merry"', 'sauron knows nothing of "Merry"']),
        ("give the Ring to Sam", ["Sam: has the Ring", "Frodo: not has the Ring"]),
        ("give the Ring to Gorbag", ['fellowship is told "Frodo no longer has the Ring"']),
        ("give the Rope to Sam", ["Sam: has Elven Rope"]),
        ("give card 12 to the Fellowship", ["fellowship: holds 12", "sauron: not holds 12"]),
        ("kill Frodo", ["Frodo: dead", "the Ring at 4520", "fellowship: knows Frodo is dead"]),
        ("kill M1", ["M1: dead", "Merry: free"]),
        ("kill Merry", ["Merry: dead", 'sauron is told "a Hobbit is no more"']),
    ],
)
def test_a_ruling_changes_where_things_stand(ruling, results):
    table = ruled(ruling)
    table.now(results)
    assert table.state.turn == 2


@pytest.mark.parametrize(
    ("edits", "results"),
    [
        ("raise 7 Elves for the Fellowship at Lorien", ["F1 at Lorien: 7 Elves, foot"]),
        ("kill M1; restore m1 with 9 Haradrim in 4127", ["M1 at 4127: 9 Haradrim, strength 9"]),
        ("troops M1 5 Haradrim", ["M1: 6 Eye Orcs, 5 Haradrim"]),
        ("troops of M1 to 0 Eye Orcs", ["M1: 3 Haradrim, strength 3"]),
        ("mount M1", ["M1: horse"]),
        ("mount M1; dismount M1", ["M1: foot"]),
        ("give M1 to Saruman", ["M1: dead", "H1 at 4126: strength 9", "Merry: prisoner of H1"]),
        ("give Nazgul 1 to saruman", ["Nazgul 1: serving saruman"]),
        ("revive Gollum at Moria; give Gollum to sauron", ["Gollum at Moria: serving sauron"]),
        (
            "kill Sam; revive Sam at Bree",
            ["Sam at Bree: serving fellowship, 0 wounds", "fellowship: not knows Sam is dead"],
        ),
        ("revive Gandalf the White at Fangorn", ["Gandalf at Fangorn: the White"]),
        ("revive Shelob at 4736", ["Shelob at 4736", 'sauron knows nothing of "Shelob"']),
        ("revive the Balrog at Moria; kill Balrog", ["the Balrog: dead"]),
        ("capture Sam by Gorbag", ["Sam at 4120: prisoner of Gorbag", "sauron: guards a Hobbit"]),
        ("capture Merry by Gorbag", ["Merry at 4120: prisoner of Gorbag"]),
        ("capture Gorbag by Sam", ["Gorbag at 4520: prisoner of Sam, identified"]),
        ("free Merry", ["Merry at 4126: free"]),
        ("attach Sam to Frodo", ["Sam: with Frodo"]),
        ("move Gorbag to 4126; attach Gorbag to M1", ["Gorbag: leading M1"]),
        ("attach Sam to Frodo; detach Sam", ["Sam: not with Frodo"]),
        ("ambush Gorbag", ["Gorbag: ambush mode"]),
        ("ambush Gorbag; halt Gorbag", ["Gorbag: hold mode"]),
        ("give Edoras to Saruman", ["Edoras: held by saruman", "fellowship: not holds Edoras"]),
        ("defence of Edoras is 1", ["Edoras: defence 1", 'fellowship is told "defence is 1"']),
        ("mobilize Rohan", ["Rohan: mobilized", "Gondor: not mobilized"]),
        ("mobilise Rohan; demobilize Rohan", ["Rohan: not mobilized"]),
        ("mobilize Rohan; bemuse Rohan", ["Rohan: not mobilized"]),
        ("put on the Ring", ["Frodo: wearing the Ring"]),
        ("put on the ring; take off Ring", ["Frodo: has the Ring, not wearing the Ring"]),
        ("corruption Frodo 2", ["Frodo: corruption 2"]),
        ("drop the Ring at 4120", ["the Ring at 4120", "sauron: knows the Ring is at 4120"]),
        ("give Sting to Sam; take Sting from Sam", ["Sam: not has Sting"]),
        ("drop Sting at Bree; take Sting from Bree", ["Sting: not at Bree"]),
        ("destroy the Ring", ["the game: won by fellowship"]),
        ("destroy the Ring; drop the Ring at Bree", ["the game: going on", "the Ring at Bree"]),
        ("discard card 12", ["sauron: 1 card", 'sauron is told "no longer hold card 12"']),
    ],
)
def test_a_ruling_can_set_whatever_a_turn_can_change(edits, results):
    table = ruled(*edits.split("; "))
    table.now(results)
    for seat in ("fellowship", "sauron", "saruman", "gm"):
        assert all(item.text for item in table.view(seat).news)


def test_what_is_ruled_holds_in_the_next_turn():
    text = """== Next turn
given       Gorbag at 4120
            Boromir at 4116
            Wormtongue at Edoras
            M1 at 4520: 5 Eye Orcs
sauron      Standing: M1: March to 4540
then        M1 at 4524
gm          ambush Gorbag
            cancel S1 for sauron
            banish Wormtongue
            search card 2
fellowship  Boromir: March to 4119
then        Gorbag: through 4119
            M1 at 4524
            Wormtongue: not at Edoras
"""
    Table(*read(text)).play()


@pytest.mark.parametrize(
    "edits",
    [
        "move Frodo to 4121; move Frodo to 4520",
        "move Sam to Minas Morgul; move Sam to 4520",
        "raise 50 Elves for fellowship at 4121; kill F1",
        "give Edoras to saruman; defence Isengard 1; mobilize Gondor; revive Aragorn at Bree",
        "drop the Ring at Bree; give the Ring to Sam; put on the Ring; corruption Sam 3",
    ],
)
def test_a_side_learns_nothing_from_rulings_that_it_cannot_see_the_end_of(edits):
    assert ruled(*edits.split("; ")).view("sauron") == ruled().view("sauron")


def test_a_force_that_is_ruled_out_of_sight_was_not_seen_where_it_stood():
    table = ruled("move Sam to 4121", "move Sam to 4520")
    table.now(["fellowship saw: nothing", "sauron saw: nothing"])


def test_a_captive_s_side_is_not_told_who_holds_it_or_where():
    table = ruled("capture Sam by Gorbag")
    table.now(['fellowship knows nothing of "4120"', 'fellowship knows nothing of "Orc"'])
    table.now(["fellowship: thinks Sam is at 4520", 'sauron knows nothing of "Sam"'])


def test_every_form_in_the_usage_can_be_read():
    forms = re.split(r"\n  RULE |, or |, ", rulings.USAGE)[1:]
    assert {rulings._parser().parse(form).data for form in forms} == set(rulings._RULINGS)


def test_the_death_of_a_captive_does_not_tell_its_side_where_it_was_held():
    table = ruled("move M1 to 4127", "kill Merry")
    table.now(['fellowship is told "Merry is no more"', 'fellowship knows nothing of "4127"'])


def test_a_ruling_can_win_the_game_and_another_take_it_back():
    table = ruled("give the Ring to Gorbag", "move Gorbag to Barad-Dur")
    table.now(["the game: won by sauron", 'saruman is told once "Sauron wins"'])
    table.gm(["give the Ring to Frodo"])
    table.now(["the game: going on", 'saruman is not told "wins"'])


def test_a_ruling_leaves_the_state_that_it_was_given_alone():
    table = ruled()
    table.game.rule(table.state, "kill Frodo")
    table.now(["Frodo: has the Ring"])


@pytest.mark.parametrize(
    ("ruling", "complaint"),
    [
        ("", "A ruling is one of these"),
        ("teleport Frodo", "I cannot read the ruling"),
        ("move Fordo to 4520", "Did you mean Frodo"),
        ("move Frodo to Narnia", "no place"),
        ("move Frodo to 0101", "in the sea"),
        ("move Frodo to 9999", "no place"),
        ("move M1 to 4730", "mountain"),
        ("strength Frodo 3", "not an army"),
        ("wound Sam 3", "RULE kill Sam"),
        ("wound M1", "no living character"),
        ("give card 97 to sauron", "no card 97"),
        ("give card 12 to Gollum", "no side"),
        ("give the Arkenstone to Sam", "no item"),
        ("revive Sam at Bree", "Sam is alive"),
        ("restore M1 with 5 Haradrim at Bree", "no lost army"),
        ("raise 0 Elves for fellowship at Bree", "at least 1"),
        ("raise 5 Elfs for sauron at 4730", "mountain"),
        ("raise 5 Trolls for sauron at Bree", "no people"),
        ("capture Sam by Frodo", "could hold Sam"),
        ("capture Gorbag by Merry", "Merry is a prisoner"),
        ("free Sam", "not a prisoner"),
        ("attach Gorbag to M1", "in one hex"),
        ("give Edoras to fellowship", "already holds"),
        ("give Sam to nobody", "no side"),
        ("defence Edoras 0", "at least 1"),
        ("take the Ring from Frodo", "Say what becomes of the Ring"),
        ("take Sting from Sam", "no Sting with Sam"),
        ("cancel S1 for sauron", "no standing order"),
        ("search card 99", "numbered from 1"),
        ("kill Aragorn", "no living character"),
    ],
)
def test_a_bad_ruling_is_refused_with_its_cause(ruling, complaint):
    with pytest.raises(TurnpostError, match=complaint):
        ruled(ruling)
