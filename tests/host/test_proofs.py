"""A slow look-up delays only its own letter."""

import threading
from contextlib import closing

import dkim

from tests.post.signing import published, signed
from turnpost.host.receiving.letter_queue import LetterQueue
from turnpost.host.store import journal
from turnpost.post.letter import read_headers
from turnpost.sandbox.setup import JUDGE


def letter(domain):
    return f"From: ann@{domain}\r\nTo: {JUDGE}\r\nSubject: Turn 1\r\n\r\nREADY\r\n".encode()


def test_other_letters_get_their_verdicts_while_one_waits(club, monkeypatch):
    answered, woken, asked = threading.Event(), threading.Semaphore(0), []

    def look_up(name, timeout):
        asked.append(name)
        assert b"slow" not in name or answered.wait(60)
        return published(name, timeout)

    monkeypatch.setattr(dkim.dnsplug, "get_txt", look_up)
    club.create("PLAYER red ann@slow.example", "PLAYER blue ann@quick.example")
    slow, quick = (signed(letter(domain), domain) for domain in ("slow.example", "quick.example"))

    with closing(LetterQueue(club.judge.services, woken.release)) as queue:

        def take():
            if entry := queue.take(read_headers):
                journal.mark(club.judge.db, entry, "handled")
            return entry and (entry.raw, entry.signed)

        club.deliver(slow)
        assert take() is None
        unsigned = club.deliver(letter("quick.example"))
        assert take() == (unsigned, False)
        for raw, verdict in ((quick, True), (quick + b"CLEAR\r\n", False)):
            club.deliver(raw)
            assert take() is None
            assert woken.acquire(timeout=60)
            assert take() == (raw, verdict)
        assert take() is None
        answered.set()
        assert woken.acquire(timeout=60)
        assert take() == (slow, True)
    assert len(asked) == 3
