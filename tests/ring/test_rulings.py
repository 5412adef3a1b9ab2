"""The GM's edits to a draft."""

import pytest

from tests.ring.scenario import Table, read
from turnpost.errors import TurnpostError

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


def ruled(*rulings):
    table = Table(*read(DRAFT)).play()
    table.gm(rulings)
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
        ("kill Aragorn", "no living character"),
    ],
)
def test_a_bad_ruling_is_refused_with_its_cause(ruling, complaint):
    with pytest.raises(TurnpostError, match=complaint):
        ruled(ruling)
