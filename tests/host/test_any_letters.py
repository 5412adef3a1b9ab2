"""Whoever writes whatever, whenever: no fault, no stuck game, and every turn replays."""

import random

import pytest

from tests.host.club import BLUE, GM, RED, STRANGER
from turnpost.host import replay
from turnpost.host.play.live_match import LiveMatch

SETTINGS = ["GRACE 1 day", "APPROVAL none", "APPROVAL after 2 hours", "VACATE after 1 turn"]
FROM_PLAYERS = (
    "Dig 5; Watch 5; Dig x; GM: fly; READY; READY; WAIT; CLEAR; DELETE 1; CONTINUE; CHECK; ORDERS; "
    "STATUS; REPORT 1; JOIN; JOIN; CONFIRM; CONFIRM; ABSENCE 2 days; PRESS TO all: hi; hello; "
    f"SIGNON isle; RESIGN; ADDRESS ADD {STRANGER}"
).split("; ")
FROM_THE_GM = (
    "PROCESS; PROCESS; APPROVE; APPROVE; APPROVE; REJECT; ROLLBACK; RULE chest 9; STATUS; REPORT; "
    "CONFIRM; EXTEND to Friday; PAUSE; RESUME; RESUME; ORDERS FOR red\nVOID; STANDIN bot; "
    f"ORDERS FOR blue\nDig 2; REPLACE red {RED}; REPLACE blue bot; REPLACE blue open"
).split("; ")


@pytest.mark.parametrize("seed", range(4))
def test_random_letters(club, seed):
    dice = random.Random(seed)
    club.begin(SETTINGS[seed])
    for _ in range(100):
        writer = dice.choice([GM, GM, RED, RED, BLUE, BLUE, STRANGER])
        lines = dice.choices(
            FROM_THE_GM if writer == GM else FROM_PLAYERS, k=dice.choice([1, 1, 3])
        )
        inbox = [None, *club.inbox[writer]]
        club.write(
            writer, "\n".join(lines), inbox[-1] if dice.random() < 0.8 else dice.choice(inbox)
        )
        club.wait(hours=dice.choice([0, 0, 0, 1, 30]))
        match = club.match()
        assert match.stage == "over" or match.paused_at or club.judge.next_due() > club.now
    stopped_at = club.match().turn
    for text in ("RESUME", "ORDERS FOR red\nVOID", "ORDERS FOR blue\nVOID"):
        club.reply(GM, text)
    for _ in range(3):
        club.wait(days=40)
    club.write(GM, "REPLAY", club.reply(GM, "REPORT"))
    club.write(GM, "APPROVE", club.reply(GM, "REPORT"))
    table = LiveMatch.load(club.judge.services, "isle")
    assert table.match.turn > stopped_at or table.match.stage == "over"
    assert not list(replay.differences(club.judge.db, table.game, table.match))
