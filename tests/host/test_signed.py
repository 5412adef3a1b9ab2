"""The judge's own DKIM check, where its mail server vouches for nobody."""

import threading

import dkim
import pytest

from tests.host.club import BLUE, GM, RED, kinds
from tests.host.town import eventually
from tests.post.signing import published, signed
from turnpost.sandbox.correspondent import letter


@pytest.fixture
def dns(monkeypatch):
    """It answers only while it is set."""
    answering = threading.Event()
    monkeypatch.setattr(
        dkim.dnsplug, "get_txt", lambda name, timeout: answering.wait() and published(name, 0)
    )
    yield answering
    answering.set()


def post_signed(club, text, domain="club.test"):
    club.deliver(signed(letter(RED, text, to=club.last(RED, "report")).as_bytes(), domain))


@pytest.mark.parametrize(("domain", "kind"), [("club.test", "receipt"), ("else.test", "confirm")])
def test_a_signature_of_the_from_domain_proves_its_sender(game, dns, domain, kind):
    dns.set()
    post_signed(game, "Dig 1", domain)
    assert kinds(eventually(game.work)) == {RED: [kind]}


def test_a_slow_look_up_delays_only_its_own_letter_which_is_still_in_time(game, dns):
    post_signed(game, "Dig 1\nDig 2")
    post_signed(game, "DELETE 1")
    assert game.reply(BLUE, "Dig 3").kind == "receipt"
    game.write(GM, "CONFIRM", game.write(GM, "CREATE bay treasure\nPLAYER others bot"))
    assert game.last(GM, "draft").says("of bay")
    game.wait(days=4)
    assert game.match().stage == "collecting" and game.judge.next_due() > game.now
    dns.set()
    eventually(lambda: game.work() and game.match().stage == "draft")
    assert game.orders("red") == ["Dig 2"]
