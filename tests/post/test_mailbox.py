"""Reading over IMAP, from the sandbox and from Dovecot."""

import imaplib
import threading
from datetime import UTC, datetime

import pytest
from imapclient import IMAPClient
from msgspec.structs import replace

from turnpost.post import limits
from turnpost.post.letter import read_letter
from turnpost.post.mailbox import Cursor, Mailbox, MailboxError

FOR_EVER = 100  # seconds; a wait that lasts this long has failed


def letter(number):
    return f"From: ann@example.org\r\nSubject: {number}\r\n\r\nLetter {number}\r\n".encode()


def drain(mailbox, cursors):
    """Read as the host does, moving the cursors on."""
    arrivals, more = [], True
    while more:
        batch = mailbox.fetch(cursors)
        cursors.update({arrival.folder: arrival.cursor for arrival in batch.arrivals})
        arrivals, more = arrivals + batch.arrivals, batch.more
    return arrivals


def raws(arrivals):
    return [arrival.raw for arrival in arrivals]


@pytest.fixture
def mailbox(server, judge):
    with Mailbox(server.imap_settings(judge)) as mailbox:
        yield mailbox


@pytest.fixture
def traffic(monkeypatch):
    """Every line that passes between the client and the server."""
    lines = []
    send, get_line = imaplib.IMAP4.send, imaplib.IMAP4._get_line
    monkeypatch.setattr(imaplib.IMAP4, "send", lambda imap, x: (lines.append(x), send(imap, x))[1])
    monkeypatch.setattr(
        imaplib.IMAP4, "_get_line", lambda imap: lines.append(get_line(imap)) or lines[-1]
    )
    return lines


def test_each_letter_comes_once_in_order_and_byte_for_byte(server, judge, mailbox):
    cursors, sent = {}, [letter(1), letter(2) + b"Nazg\xfbl\r\n"]
    assert drain(mailbox, cursors) == []
    for raw in sent:
        server.deliver(judge, raw)
    assert raws(drain(mailbox, cursors)) == sent
    assert drain(mailbox, cursors) == []
    server.deliver(judge, letter(3))
    assert raws(drain(mailbox, cursors)) == [letter(3)]


def test_the_arrival_time_is_the_servers(server, judge, mailbox):
    when = datetime(2026, 3, 29, 1, 30, 5, tzinfo=UTC)
    server.deliver(judge, b"Date: Mon, 1 Jan 2001 00:00:00 +0000\r\n" + letter(1), arrived=when)
    assert [arrival.arrived for arrival in drain(mailbox, {})] == [when]


def test_reading_leaves_letters_unseen(sandbox, judge):
    sandbox.deliver(judge, letter(1))
    with Mailbox(sandbox.imap_settings(judge)) as mailbox:
        assert len(drain(mailbox, {})) == 1
    with IMAPClient(sandbox.host, sandbox.imap_port, ssl=False) as client:
        client.login(judge, sandbox.accounts[judge])
        client.select_folder("INBOX")
        assert len(client.search("UNSEEN")) == 1


def test_a_backlog_comes_in_batches(server, judge, mailbox):
    for number in range(130):
        server.deliver(judge, letter(number))
    first = mailbox.fetch({})
    assert (len(first.arrivals), first.more) == (100, True)
    rest = drain(mailbox, {"INBOX": first.arrivals[-1].cursor})
    assert raws(first.arrivals + rest) == [letter(number) for number in range(130)]


def test_junk_is_read_unless_that_is_turned_off(server, judge, mailbox):
    cursors = {}
    for number in range(2):
        server.deliver(judge, letter(number), "Junk")
        assert [(a.folder, a.raw) for a in drain(mailbox, cursors)] == [("Junk", letter(number))]
    with Mailbox(replace(mailbox.settings, junk=False)) as inbox_only:
        assert drain(inbox_only, {}) == []


def test_ends_skips_what_is_there_already(server, judge, mailbox):
    server.deliver(judge, letter(1))
    server.deliver(judge, letter(2), "Junk")
    cursors = mailbox.ends()
    server.deliver(judge, letter(3))
    assert raws(drain(mailbox, cursors)) == [letter(3)]


def test_a_changed_uidvalidity_reads_the_folder_again(server, judge, mailbox):
    cursors = {}
    server.deliver(judge, letter(1))
    drain(mailbox, cursors)
    before = cursors["INBOX"]
    server.renumber(judge)
    server.deliver(judge, letter(2))
    assert sorted(raws(drain(mailbox, cursors))) == [letter(1), letter(2)]
    assert cursors["INBOX"].uidvalidity != before.uidvalidity


def test_a_folder_whose_uids_have_gone_back_is_read_again(server, judge, mailbox):
    end = mailbox.ends()["INBOX"]
    cursors = {"INBOX": Cursor(end.uidvalidity, end.uid + 500)}  # as before it was restored
    assert drain(mailbox, cursors) == []
    for number in (1, 2):
        server.deliver(judge, letter(number))
        assert raws(drain(mailbox, cursors)) == [letter(number)]


def test_an_outage_is_named_and_loses_nothing(server, judge, mailbox):
    cursors = {}
    drain(mailbox, cursors)
    server.stop("imap")
    try:
        server.deliver(judge, letter(1))
        with pytest.raises(MailboxError, match="or it is down"):
            mailbox.fetch(cursors)
        assert mailbox.wait(0.01) is False
    finally:
        server.start("imap")
    assert raws(drain(mailbox, cursors)) == [letter(1)]


def test_an_oversize_letter_is_not_downloaded_but_can_be_answered(dovecot, judge):
    dovecot.deliver(judge, letter(1) + (b"x" * 98 + b"\r\n") * (limits.MAX_BYTES // 100))
    with Mailbox(dovecot.imap_settings(judge)) as mailbox:
        (arrival,) = drain(mailbox, {})
    read = read_letter(arrival.raw, size=arrival.size)
    assert len(arrival.raw) == limits.MAX_HEADER_BYTES
    assert (read.sender, read.text) == ("ann@example.org", "")
    assert "10,000,000 bytes" in read.refusal


@pytest.mark.parametrize("lines", [1998, 2100])
def test_a_long_letter_comes_whole(server, judge, mailbox, lines):
    raw = letter(1) + (b"x" * 98 + b"\r\n") * lines
    server.deliver(judge, raw)
    assert raws(drain(mailbox, {})) == [raw]


def test_a_missing_folder_names_the_key(mailbox):
    settings = replace(mailbox.settings, folders=("Orders",))
    with Mailbox(settings) as wrong, pytest.raises(MailboxError, match=r"Orders.*imap\.folders"):
        wrong.fetch({})


def test_idle_ends_when_a_letter_comes(server, judge, mailbox, traffic):
    drain(mailbox, {})

    def deliver_once_idle():
        while not any(line.startswith(b"+") for line in traffic) and not done.wait(0.01):
            pass
        server.deliver(judge, letter(1))

    done, postman = threading.Event(), threading.Thread(target=deliver_once_idle)
    postman.start()
    woke = mailbox.wait(FOR_EVER)
    done.set()
    postman.join()
    assert woke is True
    assert any(b" IDLE" in line for line in traffic)


def test_a_letter_that_came_just_before_the_wait_is_not_slept_on(server, judge, mailbox):
    drain(mailbox, {})
    server.deliver(judge, letter(1))
    assert mailbox.wait(FOR_EVER) is True


def test_a_quiet_wait_ends_by_its_time_or_by_wake(server, judge, mailbox):
    drain(mailbox, {})
    assert mailbox.wait(0.05) is False
    threading.Timer(0.1, mailbox.wake).start()
    assert mailbox.wait(1e6) is False


@pytest.mark.parametrize("why", ["turned off", "not offered"])
def test_without_idle_it_polls(sandbox, judge, traffic, monkeypatch, why):
    if why == "not offered":
        monkeypatch.setattr(IMAPClient, "has_capability", lambda client, name: name != "IDLE")
    with Mailbox(replace(sandbox.imap_settings(judge), idle=why != "turned off")) as mailbox:
        drain(mailbox, {})
        sandbox.deliver(judge, letter(1))
        traffic.clear()
        assert mailbox.wait(0.05) is False
        assert traffic == []
        assert raws(drain(mailbox, {})) == [letter(1)]


def test_an_idle_poll_costs_the_same_with_100_old_letters_as_with_10000(dovecot, judge, traffic):
    costs = []
    for more in (100, 9_900):
        dovecot.fill(judge, letter(0), more)
        with Mailbox(dovecot.imap_settings(judge)) as mailbox:
            cursors = mailbox.ends()
            mailbox.fetch(cursors)
            traffic.clear()
            assert drain(mailbox, cursors) == []
            costs.append((cursors["INBOX"].uid, len(traffic), sum(map(len, traffic))))
    (few, few_lines, few_bytes), (many, many_lines, many_bytes) = costs
    assert (few, many) == (100, 10_000)
    assert 0 < many_lines <= few_lines
    assert many_bytes < few_bytes + 50  # longer numbers, and the times that Dovecot reports
