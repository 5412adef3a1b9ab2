"""Receipts, rulings, endings and bots, through the contract."""

import json
import re

import pytest
from msgspec.structs import replace

from tests.diplomacy.asking import GAMES, opened
from turnpost.errors import TurnpostError
from turnpost.games import selfplay
from turnpost.games.contract import Sheet
from turnpost.games.dice import Dice
from turnpost.games.diplomacy.adjudicate import question
from turnpost.games.diplomacy.state import State
from turnpost.host.templates import Templates

DICE = Dice(b"seed")


def report(game, state, seat):
    context = {"view": game.view(state, seat)}
    return Templates(None).game_part("diplomacy", game.templates, "report", context).text


def at(phase, game="diplomacy", **tables):
    rules = opened(game)
    line = json.dumps({"phase": phase, **tables})
    position = question.read(rules.reader, rules.names, line).position
    return State(position, "2000", last_change=position.when.year - 1)


def write(*letters, state=None, seat="france", game="diplomacy"):
    rules = opened(game)
    view, sheet = rules.view(state or rules.start(DICE), seat), Sheet()
    for text in letters:
        amendment = rules.read_orders(view, text, sheet)
        sheet = amendment.sheet
    return amendment


def texts(orders):
    return [order.text for order in orders]


def test_a_receipt_flags_illegal_orders_and_unordered_units():
    amendment = write("A Par-Bur\nA Mar-Mun\nA Mun-Bur\nBuild A Mun")
    assert [order.message for order in amendment.read] == [
        "",
        "The unit cannot reach Munich from Marseilles in one move.",
        "The unit in Munich belongs to another power.",
        "Munich is not one of the centres that the power builds in.",
    ]
    assert amendment.sheet.notes == ("Unordered, and so holding: A Marseilles and F Brest.",)


def test_a_new_order_replaces_the_old_but_an_illegal_or_repeated_one_does_not():
    amendment = write("A Par-Bur, A Mar-Spa, F Bre H", "A Par-Pic, A Mar-Mun, Brest holds")
    assert texts(amendment.sheet.orders) == ["A Mar-Spa", "A Par-Pic", "Brest holds"]
    assert texts(amendment.replaced) == ["A Par-Bur"]


def test_slips_are_pointed_out():
    amendment = write("A Bre-Gas\nA Par-Pic\nA Par-Gas\nA Mar S A Par-Bur")
    assert [order.warnings for order in amendment.sheet.orders] == [
        ("The unit in Brest is a fleet.",),
        ('It replaces "A Par-Pic", above it in the letter.',),
        (),
    ]
    crowded, unmatched = amendment.sheet.notes
    assert crowded == "More than one of your units is ordered to Gascony."
    assert "will fail" in unmatched
    state = at("F1901M", units={"england": ["A yor", "F nth", "F edi"]})
    notes = write("A Yor-Nwy, F Edi-Nth, F Nth H", state=state, seat="england").sheet.notes
    assert ["needs a convoy" in notes[0], "blocked by your own" in notes[1]] == [True, True]


def test_builds_are_counted_across_letters():
    state = at("W1901A", units={"france": ["A spa"]}, centres={"france": ["par", "bre", "mar"]})
    assert write("Build A Par", state=state).sheet.notes == ("You have 1 build unused.",)
    amendment = write("Build A Par, F Bre", "Build A Bre, Build A Mar", state=state)
    assert texts(amendment.sheet.orders) == ["Build A Par", "Build A Bre"]
    assert "DELETE" in amendment.read[1].message
    assert len(write("Waive", "Waive", state=state).sheet.orders) == 1
    assert len(write("Waive; waive", state=state).sheet.orders) == 2


def test_a_receipt_says_what_the_judge_would_disband():
    state = at("W1901A", units={"france": ["A mos", "A par"]}, centres={"france": ["par"]})
    assert "will remove A Moscow" in write("", state=state).sheet.notes[0]
    state = at("S1901R", units={}, dislodged={"france": {"A bur": ["gas"]}})
    assert write("A Bur-Pic", state=state).sheet.notes == (
        "Unordered, and so to be disbanded: A Burgundy.",
    )


def test_a_later_opening_choice_replaces_one_that_it_contradicts():
    amendment = write("F Bayonne, A Narbonne", "F Narbonne", game="espana-vieja")
    assert texts(amendment.sheet.orders) == ["F Narbonne"]


def test_a_power_with_no_centre_owes_nothing_and_the_report_still_tells_of_the_fall():
    game = opened("diplomacy")
    units = {"france": ["A par"], "italy": ["A pie"]}
    state = game.resolve(at("F1901M", units=units, centres={"italy": ["par"]}), {}, {}, DICE).state
    assert game.phase(state).owing == ()
    state = game.resolve(state, {}, {}, DICE).state
    fall, winter = report(game, state, "italy").split("RESULTS OF WINTER")
    assert "France took Paris from Italy.\nEliminated: Italy.\n" in fall
    assert "Italy\n  A Piedmont disbands\n" in winter
    assert game.phase(state).owing == ("france",)


def test_the_eighteenth_centre_wins_in_the_fall():
    game = opened("diplomacy")
    *owned, last = sorted(game.board.centres)[:18]
    state = at("S1910M", units={"france": [f"A {last}"]}, centres={"france": owned})
    state = game.resolve(state, {}, {}, DICE).state
    assert not game.phase(state).outcome
    assert game.phase(game.resolve(state, {}, {}, DICE).state).winners == ("france",)


def test_five_quiet_years_are_a_draw_after_a_warning():
    game = opened("diplomacy")
    state, warned = game.start(DICE), []
    while not game.phase(state).outcome:
        warned += [state.position.when.code] * report(game, state, "italy").count("is drawn unless")
        state = game.resolve(state, {}, {}, DICE).state
    assert warned == ["S1904M", "F1904M", "S1905M", "F1905M"]
    assert (game.phase(state).victory, game.phase(state).winners) == ("stalemate", ())


def test_the_fiftieth_year_is_the_last():
    game = opened("diplomacy")
    state = at("F1950M", units={"france": ["A par"]}, centres={"france": ["par"]})
    assert not game.phase(state).outcome
    assert game.phase(game.resolve(state, {}, {}, DICE).state).victory == "last year"


def test_rulings_edit_the_position():
    game = opened("diplomacy")
    state = start = game.start(DICE)
    for edit in ("add Italy F Spa/sc", "Remove A Rome.", "move Par to Rom", "give Par to nobody"):
        state = game.rule(state, edit)
    units = state.position.units
    assert (str(units["spa"]), units["rom"].power) == ("F spa/sc", "france")
    assert "par" not in {*units, *state.position.centres}
    assert start == game.start(DICE)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ("help", "The edits are"),
        ("move Par to Mar", "occupied"),
        ("put A Par in Mar", "occupied"),
        ("move Par to Nth", "is a sea"),
        ("remove Bur", "no unit in Burgundy"),
        ("give Bur to France", "not a supply centre"),
        ("add Frnace A Bur", "Did you mean france?"),
    ],
)
def test_a_bad_ruling_is_refused(edit, message):
    game = opened("diplomacy")
    with pytest.raises(TurnpostError, match=message):
        game.rule(game.start(DICE), edit)


@pytest.mark.parametrize("name", GAMES)
def test_bots_write_only_legal_orders_and_win(name):
    game, victories = opened(name), []
    for seed in (b"one", b"two", b"three"):
        for played in selfplay.turns(game, seed):
            for letter in played.letters:
                read = game.read_orders(letter.view, letter.text, Sheet()).read
                assert [order.status for order in read] == ["ok"] * len(letter.text.splitlines())
        victories.append(game.phase(played.state).victory)
        if "solo" in victories:
            break
    assert "solo" in victories


@pytest.mark.parametrize(
    ("name", "seat"),
    [("diplomacy", "england"), ("espana-vieja", "baleares"), ("africa-82", "madagascar")],
)
def test_an_island_bot_conquers_powers_in_civil_disorder(name, seat):
    game = opened(name)
    state, turn = game.start(DICE), 0
    while not game.phase(state).outcome:
        view, turn = game.view(state, seat), turn + 1
        text = game.bot(view, Dice(b"seed", turn)) if seat in game.phase(state).owing else ""
        state = game.resolve(
            state, {seat: game.read_orders(view, text, Sheet()).sheet}, {}, DICE
        ).state
    assert game.phase(state).winners == (seat,)


def test_rulings_are_sentences_in_report_json_whether_stored_so_or_as_data():
    game = opened("diplomacy")
    stored = replace(game.start(DICE), rulings=["Belgium belongs to Italy."])
    state = game.rule(stored, "move Par to Bur")
    told = ["Belgium belongs to Italy.", "The French army in Burgundy is moved there from Paris."]
    assert game.view(state, "italy").state.rulings == told
    assert re.findall("The gamesmaster has ruled: (.*)", report(game, state, "italy")) == told
    assert game.facts(stored) == game.facts(game.rule(game.start(DICE), "give Par to France"))


def test_gains_are_told_so_that_no_centre_reads_as_a_loser():
    game = opened("diplomacy")
    units = {"russia": ["A ber", "A kie", "A rum", "A swe"], "germany": ["A mun"]}
    state = at("F1901M", units=units, centres={"germany": ["ber", "kie", "mun"]})
    fall = report(game, game.resolve(state, {}, {}, DICE).state, "russia")
    assert "\nRussia took Rumania and Sweden, and Berlin and Kiel from Germany.\n" in fall
