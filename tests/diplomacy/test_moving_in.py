"""Reading the position of a game that moves here."""

import pytest

from tests.diplomacy.asking import opened
from tests.diplomacy.test_game import DICE, at, report
from turnpost.errors import TurnpostError
from turnpost.games.contract import Sheet
from turnpost.games.dice import Dice
from turnpost.games.diplomacy import moving_in
from turnpost.host.templates import fit

EXPECTED = at(
    "F1902R",
    units={"england": ["F stp/nc", "A nwy", "F nth"], "germany": ["A bur", "A ruh"]},
    centres={"england": ["lon", "edi", "lvp"], "france": ["par"], "germany": ["mun", "ber"]},
    dislodged={"france": {"A bur": ["gas", "par", "pic"]}},
)
TYPED = """POSITION Fall 1902 retreats
England: F StP/nc, A Nwy, F Nth; centres Lon, Edi, Lvp
France: A Bur can retreat to Gas, Pic or Par
France centres: Par
Germany
  Units: Army Burgundy, Army Ruhr
  Centers: Munich, Berlin
"""
OWNERSHIP = """
Ownership of supply centers:

England:   Edinburgh, Liverpool,
           London.
France:    Paris.
Germany:   Berlin, Munich.
Unowned:   Belgium, Bulgaria, Denmark, Greece, Holland, Norway, Portugal,
           Rumania, Serbia, Spain, Sweden, Tunis.

England:   3 Supply centers,  3 Units:  Builds   0 units.
France:    1 Supply center,   1 Unit:   Builds   0 units.
"""
LISTED = f"""The following players are signed up for game 'spring':
   England   move   3/3   someone@somewhere

Status of the Retreat phase for Fall of 1902.  (spring.008)

England: Fleet St Petersburg (north coast).
England: Army  Norway.
England: Fleet North Sea.

France:  Army  Burgundy can retreat to Gascony or Paris or Picardy.

Germany: Army  Burgundy.
Germany: Army  Ruhr.
{OWNERSHIP}"""
RESULTS = f"""Movement results for Fall of 1902.  (spring.007)

England: Fleet Barents Sea -> St Petersburg (north coast).
England: Army Yorkshire -> North Sea -> Norway.
England: Fleet North Sea CONVOY Army Yorkshire -> Norway.

France: Army Burgundy -> Ruhr.  (*bounce, dislodged*)
France: Fleet Norway, No Order Processed.
(*dislodged*)

Germany: Army Munich -> Burgundy.
Germany: Army Ruhr SUPPORT Army Munich -> Burgundy.

The following units were dislodged:

The French Army in Burgundy can retreat to Gascony or Paris or
Picardy.
The French Fleet in Norway with no valid retreats was destroyed.
{OWNERSHIP}
The next phase of 'spring' will be Retreats for Fall of 1902.
The deadline for orders will be Mon Jan 01 2001 23:30:00 +0000.
"""


def read(text):
    return moving_in.read(opened("diplomacy").names, text)[0]


@pytest.mark.parametrize("text", [TYPED, LISTED, RESULTS], ids=["typed", "list", "results"])
def test_each_form_gives_the_same_position(text):
    assert read(text) == EXPECTED.position


@pytest.mark.parametrize("name", ["diplomacy", "africa-82"])
def test_our_own_reports_read_back(name):
    game = opened(name)
    state, steps = game.start(DICE), set()
    while not {"M", "R", "A"} <= steps:
        dice = Dice(state.position.when.code.encode())
        views = {seat: game.view(state, seat) for seat in game.phase(state).owing}
        sheets = {
            s: game.read_orders(v, game.bot(v, dice), Sheet()).sheet for s, v in views.items()
        }
        state = game.resolve(state, sheets, {}, DICE).state
        steps.add(state.position.when.step)
        text = fit(report(game, state, game.seats[0]))
        assert moving_in.read(game.names, text)[0] == state.position


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (" Fall 1902 retreats", "", "Name the phase"),
        (" retreats", "", "Fall 1902 cannot have dislodged units"),
        ("StP/nc", "StP", "A coast of St Petersburg must be named"),
        ("A Nwy", "A Norwey", "Did you mean Norway?"),
        ("A Nwy", "A Ruh", "Two units stand in Ruhr"),
        ("A Nwy", "Nwy", 'Write A or F before "Nwy"'),
        ("centres: Par", "centres: Par, Lon", "Two powers own London"),
        ("centres: Par", "centres: Pic", "Picardy is not a supply centre"),
        ("France centres: Par", "", "No centres are given for France"),
        ("England:", "Englnd:", "Did you mean england?"),
        ("Gas, Pic", "Ruh, Pic", "cannot retreat to Ruhr"),
        ("can retreat to Gas, Pic or Par", "(dislodged)", "Say where the unit in Burgundy may go"),
        ("Germany\n", "Germany: 3 centres\n", "said to have 3 centres, but its list has 2"),
        ("Germany\n", "Retreat results for Fall of 1902.\n", "Paste the game's LIST"),
    ],
)
def test_a_fault_is_named(old, new, fault):
    with pytest.raises(TurnpostError, match=fault):
        read(TYPED.replace(old, new))
