"""Replies in the shapes of real clients, each through the running judge."""

import json
import zlib
from pathlib import Path

import pytest

from tests.host.club import GM, Club, kinds
from turnpost.games.contract import Sheet
from turnpost.games.installed import open_game
from turnpost.host.store import tokens
from turnpost.sandbox.servers import verdict

REPLIES = Path(__file__).parents[2] / "fixtures" / "letters" / "replies"
EXPECTED = json.loads((REPLIES / "expected.json").read_text())
JUDGE, ROBIN, TOKEN = "judge@example.org", "robin@example.org", "tp-aaaaaaaaaaaaaaaa"

pytestmark = pytest.mark.usefixtures("no_pictures")


@pytest.fixture(scope="module")
def moria(tmp_path_factory):
    """A game whose first report is the one that the replies answer."""
    club = Club(tmp_path_factory.mktemp("moria") / "club", address=JUDGE)
    club.headers["To"] = JUDGE
    seats = f"PLAYER fellowship {ROBIN}\nPLAYER others bot"
    club.write(GM, "CONFIRM", club.write(GM, f"CREATE moria ring\n{seats}"))
    club.reply(ROBIN, "JOIN")
    (secret,) = tokens.secrets_in(club.last(ROBIN, "report").subject)
    text = zlib.compress((REPLIES / "report.txt").read_bytes())
    db = club.judge.db
    db.execute("update tokens set secret = ? where secret = ?", [TOKEN, secret])
    db.execute("update outbox set token = ? where token = ?", [TOKEN, secret])
    db.execute(
        "update outbox set message_id = '<r1@example.org>', text = ? where kind = 'report'", [text]
    )
    yield club
    club.judge.close()


def meanings(text):
    ring = open_game("ring")
    orders = ring.read_orders(ring.blank_view("fellowship"), text, Sheet()).sheet.orders
    return {order.meaning for order in orders}


@pytest.mark.parametrize("name", [n for n, case in EXPECTED.items() if case["kind"] == "orders"])
def test_a_reply_gives_its_orders_at_once_or_by_one_confirm(moria, new_club, name):
    club = new_club(address=JUDGE).copy(moria)
    club.headers["To"] = JUDGE
    wanted = meanings("\n\n".join(EXPECTED[name]["orders"]))
    club.deliver(verdict(True).encode() + (REPLIES / name).read_bytes())
    answer = club.work()[ROBIN][0]
    assert meanings("\n\n".join(club.orders("fellowship", "moria") or [])) <= wanted
    assert all(answer.says(words) for words in EXPECTED[name].get("listed", []))
    if answer.says("CONFIRM"):
        club.write(ROBIN, "CONFIRM", answer)
    assert meanings("\n\n".join(club.orders("fellowship", "moria"))) == wanted, answer
    assert not answer.says("REFUSED"), answer


@pytest.mark.parametrize("name", [n for n, case in EXPECTED.items() if case["kind"] != "orders"])
def test_a_machine_s_reply_is_not_answered(moria, new_club, name):
    club = new_club(address=JUDGE).copy(moria)
    club.deliver(verdict(True).encode() + (REPLIES / name).read_bytes())
    assert ROBIN not in kinds(club.work())
