"""An upgrade that corrects a rule in mid-game."""

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from tests.host.club import BLUE, GM, RED, kinds
from turnpost.cli import main
from turnpost.errors import TurnpostError
from turnpost.games.contract import Paused


@pytest.fixture
def upgrade(game, monkeypatch):
    """Restart the judge with a method of the game wrapped: it is given the old one first."""

    def install(name, new):
        from treasure.game import Treasure

        old = getattr(Treasure, name)
        monkeypatch.setattr(Treasure, name, lambda self, *given: new(old.__get__(self), *given))
        game.judge.close()
        game.open()

    return install


def red_is_banned(resolve, state, sheets, answers, dice):
    return resolve(state, {"blue": sheets["blue"]} if "blue" in sheets else {}, {}, dice)


def verify(club):
    return CliRunner().invoke(main, ["verify", "--config", str(club.config_file)])


def test_a_waiting_draft_is_ruled_on_and_published_as_it_was_played(game, upgrade):
    game.reply(RED, "Dig 1")
    draft = game.draft()
    upgrade("resolve", red_is_banned)
    game.write(GM, "RULE chest 9", draft)
    game.reply(GM, "APPROVE", "draft")
    assert game.last(RED).says("Your holes: 1.")
    game.play_turn()
    result = verify(game)
    assert result.exit_code == 1 and "opening of turn 2." in result.output


def test_reject_plays_it_again_by_the_new_rules(game, upgrade):
    game.reply(RED, "Dig 1")
    draft = game.draft()
    upgrade("resolve", red_is_banned)
    game.write(GM, "REJECT", draft)
    game.play_turn()
    assert game.last(RED).says("none yet") and verify(game).exit_code == 0


def test_an_answer_counts_if_its_interrupt_still_arises(game, upgrade):
    prompt = game.interrupt()
    upgrade("resolve", lambda resolve, *given: resolve(*given))
    game.write(RED, "Dig 7", prompt)
    assert kinds(game.fresh) == {RED: ["receipt"], GM: ["draft"]}
    assert not game.last(GM).says("upgraded")


def test_the_gm_is_warned_if_it_arises_with_another_scene(game, upgrade):
    prompt = game.interrupt()
    upgrade("view", lambda view, *given: replace(view(*given), turn=99))
    game.write(RED, "Dig 7", prompt)
    draft = game.last(GM, "draft")
    assert draft.says("an interrupt of Red is no longer exactly") and draft.says("Dig 7")


def test_an_answer_that_has_no_place_any_more_is_not_dropped_in_silence(game, upgrade):
    prompt = game.interrupt()
    upgrade("resolve", red_is_banned)
    game.write(RED, "Dig 7", prompt)
    assert kinds(game.fresh) == {RED: ["receipt", "notice"], GM: ["notice", "draft"]}
    assert game.last(RED).says("was not used") and game.last(RED).says("Dig 7")
    assert not game.last(GM, "draft").says_anywhere("Dig 7")
    game.reply(GM, "APPROVE", "draft")
    assert verify(game).exit_code == 0


def test_an_interrupt_that_now_comes_elsewhere_is_asked_afresh(game, upgrade):
    def under_another_key(resolve, state, sheets, answers, dice):
        result = resolve(state, sheets, {"red": answers["new"]} if "new" in answers else {}, dice)
        if isinstance(result, Paused):
            return Paused(tuple(replace(prompt, key="new") for prompt in result.prompts))
        return result

    prompt = game.interrupt()
    upgrade("resolve", under_another_key)
    game.write(RED, "Dig 7", prompt)
    game.reply(RED, "Dig 8", "interrupt")
    game.reply(GM, "APPROVE", "draft")
    assert game.last(RED, "notice").says("Dig 7") and game.last(RED).says("Your holes: 8.")


@pytest.mark.parametrize("error", [TurnpostError, KeyError])
def test_a_turn_that_cannot_be_replayed_at_all_merely_differs(game, upgrade, error):
    def refuse(*given):
        raise error("no such edit")

    game.write(GM, "RULE chest 9", game.draft())
    game.reply(GM, "APPROVE", "draft")
    upgrade("rule", refuse)
    result = verify(game)
    assert result.exit_code == 1 and "opening of turn 2." in result.output
    game.reply(GM, "END")
    assert "isle-chronicle.html" in game.last(BLUE).files


def test_what_a_game_calls_mere_wording_is_no_difference(game, upgrade, monkeypatch):
    game.reply(RED, "Dig 1")
    game.play_turn()
    upgrade("resolve", red_is_banned)
    monkeypatch.setattr("treasure.game.Treasure.facts", lambda _, state: state.chest, raising=False)
    assert verify(game).exit_code == 0
