"""A slow look-up delays only its own letter."""

import threading
from contextlib import closing

import dkim

from tests.post.signing import published, signed
from turnpost.host.receiving.signature_checks import SignatureChecks

JUDGE = "judge@example.net"


def letter(domain):
    return f"From: ann@{domain}\r\nTo: {JUDGE}\r\nSubject: Turn 1\r\n\r\nREADY\r\n".encode()


def test_other_letters_get_their_verdicts_while_one_waits(monkeypatch):
    answered, woken, asked = threading.Event(), threading.Semaphore(0), []

    def look_up(name, timeout):
        asked.append(name)
        assert b"slow" not in name or answered.wait(60)
        return published(name, timeout)

    monkeypatch.setattr(dkim.dnsplug, "get_txt", look_up)
    slow = 1, signed(letter("slow.example"), "slow.example"), "ann@slow.example"
    quick = 2, signed(letter("quick.example"), "quick.example"), "ann@quick.example"
    changed = 2, quick[1] + b"CLEAR\r\n", quick[2]  # under the same key
    with closing(SignatureChecks(JUDGE, woken.release)) as proofs:
        assert proofs.verdict(*slow) is None
        assert proofs.verdict(4, letter("quick.example"), "ann@quick.example") is False
        for each, verdict in ((quick, True), (changed, False)):
            proofs.verdict(*each)
            assert woken.acquire(timeout=60)
            assert proofs.verdict(*each) is verdict
        assert proofs.verdict(*slow) is None
        answered.set()
        assert woken.acquire(timeout=60)
        assert proofs.verdict(*slow) is True
    assert len(asked) == 3
