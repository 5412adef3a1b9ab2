"""Who a mail system's report says cannot be reached."""

import pytest

from tests.post.letters import FOLDER, letter, multipart
from turnpost.post.bounces import read_bounce


def sent(body, sender, subject):
    return letter(body, head=f"From: {sender}\nTo: judge@example.org\nSubject: {subject}\n")


@pytest.mark.parametrize("path", sorted(FOLDER.glob("auto-*.eml")), ids=lambda path: path.name)
def test_only_a_bounce_names_an_address(path):
    failed, _ = read_bounce(path.read_bytes())
    assert failed == (("robin@example.org",) if "bounce" in path.name else ())


def report(*blocks):
    status = "Reporting-MTA: dns; mx.example.org\n\n" + "\n\n".join(blocks)
    return multipart(
        letter("Sorry.", head=""),
        letter(status, "message/delivery-status", ""),
        letter("Message-ID: <ours@example.org>\nTo: x@example.org\n", "text/rfc822-headers", ""),
        kind="report",
    )


def test_a_report_names_those_that_failed_and_the_letter():
    failed, returned_id = read_bounce(
        report(
            "Final-Recipient: rfc822; late@example.org\nAction: delayed\nStatus: 4.4.1",
            "Final-Recipient: rfc822; <Gone@example.org>\nAction: Failed\nStatus: 5.1.1",
            "Original-Recipient: rfc822;known@example.org\n"
            "Final-Recipient: rfc822; forwarded@example.net\nAction: failed",
        )
    )
    assert failed == ("gone@example.org", "known@example.org")
    assert returned_id == "<ours@example.org>"


@pytest.mark.parametrize(
    ("subject", "prose", "bounced"),
    [
        (
            "failure notice",
            "Hi. This is the qmail-send program at example.org.\nThis is a permanent error.\n\n"
            "<bo@example.org>:\nSorry, no mailbox here by that name.\n\n--- Below this line\n",
            ("bo@example.org",),
        ),
        ("Returned mail", "We gave up on bo@example.org.", ("bo@example.org",)),
        ("Delivery delayed", "Mail to bo@example.org will be retried.", ()),
    ],
)
def test_a_bounce_in_prose_is_read(subject, prose, bounced):
    raw = sent(prose, sender="MAILER-DAEMON@example.org", subject=subject)
    assert read_bounce(raw)[0] == bounced


def test_a_garbled_bounce_logs_no_traceback(caplog):
    failed, _ = read_bounce(
        sent("No such user bo@example.org", sender="", subject="failure notice")
    )
    assert (failed, caplog.text) == (("bo@example.org",), "")
