"""Sending over SMTP, and each way in which it fails."""

import pytest
from msgspec.structs import replace

from turnpost.post import sender as sending
from turnpost.post.sender import (
    Deferred,
    RecipientBusy,
    RecipientRefused,
    Sender,
    ServerDown,
    TooLarge,
)
from turnpost.sandbox.servers import verdict

ANN = "ann@example.org"
RAW = b"Subject: hello\r\n\r\n.\r\n..A dot\r\n"


@pytest.fixture
def sender(sandbox):
    with Sender(sandbox.smtp_settings()) as sender:
        yield sender


def test_a_letter_arrives_as_it_was_sent(sandbox, judge, sender):
    sender.send(judge, ANN, RAW)
    marks = f"Return-Path: <{judge}>\r\n{verdict(honest=False)}"  # it has no From
    assert sandbox.letters(ANN) == [marks.encode() + RAW]


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        ("451 4.3.0 Try later", Deferred),
        ("421 4.7.0 Closing", ServerDown),
        ("554 5.7.1 Looks like spam", Deferred),
        ("550 5.4.5 Daily user sending limit exceeded", Deferred),
        ("554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException; RefuseQuota", Deferred),
        ("554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException", Deferred),
        ("550 5.4.6 Unusual sending activity detected", Deferred),
        ("554 5.2.252 SendAsDenied", Deferred),
        ("552 5.7.0 This message was blocked", Deferred),
        ("554 Nee, vandaag niet", Deferred),
        ("552 5.2.2 Mailbox quota exceeded", RecipientRefused),
        ("552 5.3.4 Nope", TooLarge),
        ("552 Error: Too much mail data", TooLarge),
        ("554 Message too large", TooLarge),
    ],
)
def test_each_answer_is_its_kind_of_failure_and_the_next_letter_goes(
    sandbox, judge, sender, reply, kind
):
    sandbox.smtp_reply = reply
    with pytest.raises(kind, match=reply) as refusal:
        sender.send(judge, ANN, RAW)
    assert refusal.type is kind
    sandbox.smtp_reply = None
    sender.send(judge, ANN, RAW)
    assert len(sandbox.letters(ANN)) == 1


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        ("550 5.1.1 Gone", RecipientRefused),
        ("550 5.1.1 Recipient address rejected: not in relay recipient table", RecipientRefused),
        ("550 No such user here", RecipientRefused),
        ("550 5.4.1 Recipient address rejected: Access denied", RecipientRefused),
        ("452 4.2.2 Over quota", RecipientBusy),
        ("450 4.2.0 Greylisted", Deferred),
        # The address is sound, and the letter must wait until the judge's config is too.
        ("554 5.7.1 Relay access denied", Deferred),
        ("550 relay not permitted", Deferred),
        ("550 Your host 10.5.1.1 is frozen", Deferred),
        ("550 5.1.0 Sender address rejected: User unknown", Deferred),
        ("554 5.7.1 Recipient address rejected: Access denied", Deferred),
        ("553 5.7.1 Sender address rejected: not owned by user judge", Deferred),
    ],
)
def test_a_refused_recipient_holds_up_nobody_else(sandbox, judge, sender, reply, kind):
    sandbox.refused[ANN] = reply
    with pytest.raises(kind, match=ANN) as refusal:
        sender.send(judge, ANN, RAW)
    assert refusal.type is kind
    sender.send(judge, judge, RAW)
    assert (len(sandbox.letters(ANN)), len(sandbox.letters(judge))) == (0, 1)


def test_it_reconnects_after_an_outage_or_a_dropped_connection(sandbox, judge, sender):
    sender.send(judge, ANN, RAW)
    sandbox.stop("smtp")
    with pytest.raises(ServerDown, match="or it is down"):
        sender.send(judge, ANN, RAW)
    sandbox.start("smtp")
    sender.send(judge, ANN, RAW)
    sandbox.stop("smtp")
    sandbox.start("smtp")
    sender.send(judge, ANN, RAW)
    assert len(sandbox.letters(ANN)) == 3


class Clock:
    now = 0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


def test_no_minute_holds_more_letters_than_the_limit(sandbox, judge, monkeypatch):
    clock, times = Clock(), []
    monkeypatch.setattr(sending, "time", clock)
    with Sender(replace(sandbox.smtp_settings(), max_per_minute=2)) as sender:
        for _ in range(5):
            sender.send(judge, ANN, RAW)
            times.append(clock.now)
            clock.now += 1
        assert sender.ready_in() == 0
    assert times == [0, 1, 60, 61, 120]
