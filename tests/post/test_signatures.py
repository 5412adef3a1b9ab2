"""Which DKIM signatures prove a sender."""

import dkim
import pytest

from tests.post.signing import published, signed
from turnpost.post import signatures
from turnpost.post.signatures import verifies, worth_checking

ANN, JUDGE = "ann@mail.example.org", "judge@example.net"
DOMAIN = "mail.example.org"
LETTER = (
    b"From: Ann <ann@mail.example.org>\r\nTo: The Judge\r\n <Judge@example.net>\r\n"
    b"Subject: Re: Turn 1\r\nContent-Type: text/plain\r\n\r\nREADY\r\n"
)
GOOD = signed(LETTER, DOMAIN)
COPIED = LETTER.replace(b"To: ", b"To: bob@example.com\r\nCc: ")


@pytest.fixture(autouse=True)
def asked(monkeypatch):
    names = []
    monkeypatch.setattr(
        dkim.dnsplug, "get_txt", lambda name, timeout: names.append(name) or published(name, 0)
    )
    return names


PROOF = {
    "RSA": GOOD,
    "Ed25519": signed(LETTER, DOMAIN, algorithm="ed25519-sha256"),
    "relaxed": signed(LETTER, DOMAIN, canonicalize=(b"relaxed", b"relaxed")),
    "parent domain": signed(LETTER, "Example.org"),
    "stored with LF": GOOD.replace(b"\r\n", b"\n"),
    "under the server's headers": b"Received: by mx\r\nReceived: from there\r\n" + GOOD,
    "under a relay's signature": signed(GOOD, "relay.example"),
    "under a garbled signature": b"DKIM-Signature: ;;;\r\n" + GOOD,
    "under a broken signature": GOOD.partition(b"From: ")[0].replace(b"t=1", b"t=0") + GOOD,
    "in Cc": signed(COPIED, DOMAIN, ("From", "Cc", "Subject")),
    "with a tag": signed(LETTER.replace(b"Judge@", b"judge+ring@"), DOMAIN),
    "no subject": signed(LETTER.replace(b"Subject", b"Topic"), DOMAIN, ("From", "To")),
}
NOT_ENOUGH = {
    "unsigned": LETTER,
    "empty": b"",
    "another domain": signed(LETTER, "evil.example"),
    "a domain that ends alike": signed(LETTER, "ample.org"),
    "a domain below": signed(LETTER, f"users.{DOMAIN}"),
    "Subject not covered": signed(LETTER, DOMAIN, ("From", "To")),
    "To not covered": signed(LETTER, DOMAIN, ("From", "Subject")),
    "part of the body": signed(LETTER, DOMAIN, length=True) + b"CLEAR\r\n",
    "SHA-1": signed(LETTER, DOMAIN, algorithm="rsa-sha1"),
    "second From": b"From: gm@mail.example.org\r\n" + GOOD,
    "second To": b"TO: judge@example.net\r\n" + GOOD,
    "second Subject": b"Subject: Re: Turn 2\r\n" + GOOD,
    "second Content-Type": b"Content-Type: text/html\r\n" + GOOD,
    "Subject behind a bare CR": b"X-A: b\rSubject: Re: Turn 2\r\n" + GOOD,
    "Subject with a space": b"Subject : Re: Turn 2\r\n" + GOOD,
    "body behind bare CRs": b"X-A: b\r\rCLEAR\r\n" + GOOD,
    "too large": GOOD + b"x" * signatures.MAX_BYTES,
    "too many headers": b"X: y\r\n" * signatures.MAX_HEADERS + GOOD,
    "too long a signature": signed(LETTER, DOMAIN, ["From", "To", "Subject", *["X"] * 2000]),
    "too many blanks": GOOD + b" " * 10_000 + b"x",
}
FALSE = {
    "body changed": GOOD.replace(b"READY", b"CLEAR"),
    "body added to": GOOD + b"CLEAR\r\n",
    "subject changed": GOOD.replace(b"Turn 1", b"Turn 2"),
    "written to another": signed(LETTER.replace(b"Judge@", b"bob@"), DOMAIN),
    "the judge only as a name": signed(
        LETTER.replace(b"Judge@", b"bob@").replace(b"The Judge", b'"judge@example.net"'), DOMAIN
    ),
    "the judge in a Cc that is not covered": signed(COPIED, DOMAIN),
}


@pytest.mark.parametrize("case", PROOF)
def test_a_signature_of_the_whole_letter_proves_its_sender(case):
    assert worth_checking(PROOF[case], ANN)
    assert verifies(PROOF[case], ANN, JUDGE)


@pytest.mark.parametrize("case", NOT_ENOUGH)
def test_one_that_could_prove_nothing_is_not_looked_up(case, asked):
    assert not worth_checking(NOT_ENOUGH[case], ANN)
    assert not verifies(NOT_ENOUGH[case], ANN, JUDGE)
    assert not asked


@pytest.mark.parametrize("case", FALSE)
def test_a_letter_that_was_changed_or_meant_for_another_proves_nothing(case):
    assert not verifies(FALSE[case], ANN, JUDGE)


@pytest.mark.parametrize(
    "record", [None, b"", b"v=DKIM1; p=", b"p=AAAA", b"k=ed25519; p=AA", b"\xff", OSError("down")]
)
def test_a_missing_revoked_or_garbled_key_proves_nothing(record, monkeypatch):
    def answer(name, timeout):
        if isinstance(record, Exception):
            raise record
        return record

    monkeypatch.setattr(dkim.dnsplug, "get_txt", answer)
    assert not verifies(GOOD, ANN, JUDGE)


def test_a_heap_of_signatures_gets_three_look_ups_and_five_seconds(asked, monkeypatch):
    heap = GOOD.partition(b"From: ")[0] * 20 + GOOD + b"CLEAR\r\n"
    assert not verifies(heap, ANN, JUDGE)
    assert asked == [b"rsa._domainkey.mail.example.org."] * 3

    waits = []
    monkeypatch.setattr(signatures.time, "monotonic", lambda: 3 * len(waits))
    monkeypatch.setattr(dkim.dnsplug, "get_txt", lambda name, timeout: waits.append(timeout))
    assert not verifies(heap, ANN, JUDGE)
    assert waits == [5, 2]
