"""What the example game has no use for: open information, short turns and skipped phases."""

from msgspec import structs

from tests.host.club import BLUE, GM, RED, kinds
from turnpost.host.schedule import HOUR


def test_only_a_game_without_secrets_says_who_is_awaited(game, monkeypatch):
    assert not game.reply(RED, "STATUS").says("Blue")
    monkeypatch.setattr("treasure.game.Treasure.secret", False)
    assert game.reply(RED, "STATUS").says("No orders have come from Blue.")


def test_an_idle_phase_is_skipped_and_a_short_one_waits_only_for_those_who_owe(club, monkeypatch):
    from treasure.game import Treasure

    usual = Treasure.phase
    special = {2: {"owing": ()}, 3: {"owing": ("red",), "short": True}}

    def phase(self, state):
        return structs.replace(usual(self, state), **special.get(state.turn, {}))

    monkeypatch.setattr(Treasure, "phase", phase)
    club.begin("SHORT DEADLINE 6 hours").play_turn()
    report = club.last(BLUE)
    assert report.turn == 2 and report.says("It is day 3") and report.says("You owe no orders")
    assert club.match().deadline == club.now + 6 * HOUR
    assert club.reply(BLUE, "Dig 1").kind == "error"
    club.reply(RED, "READY")
    assert kinds(club.fresh) == {RED: ["notice"], GM: ["draft"]}
