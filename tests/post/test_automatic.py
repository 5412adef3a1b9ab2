"""Machines' letters, people's that resemble them, and bounces."""

import pytest

from tests.post.letters import letter, multipart
from turnpost.post.letter import read_letter


def sent(body="READY", kind="text/plain", **headers):
    headers = {"From": "robin@example.org", "To": "judge@example.org", **headers}
    head = "".join(f"{name.replace('_', '-')}: {value}\n" for name, value in headers.items())
    return letter(body, kind, head)


@pytest.mark.parametrize(
    "facts",
    [
        {"Auto_Submitted": "Auto-Replied (vacation)"},
        {"Return_Path": "<>"},
        {"Precedence": "Bulk"},
        {"List_Unsubscribe": "<mailto:off@example.org>"},
        {"List_Archive": "<https://example.org/>"},
        {"X_Autoreply": "yes"},
        {"X_Loop": "judge@example.org"},
        {"From": "MAILER-DAEMON"},
        {"From": "Postmaster@example.org"},
        {"From": "no-reply@example.org"},
        {"From": "judge@example.org"},
        {"Subject": "Automatische Antwort: [moria] Turn 1"},
        {"Subject": "=?utf-8?q?R=C3=A9ponse_automatique=C2=A0:?= Turn 1"},
        {"Subject": "Out of Office AutoReply: Turn 1"},
        {"Subject": "Re: Turn 1 [Auto-Reply]"},
        {"Subject": "AUTO: Robin Player is out of the office (returning 20/03/2026)"},
        {"Subject": "Abwesend: Turn 1"},
        {"Subject": "On vacation Re: [moria] Turn 1"},
        {"Subject": "Away from my mail"},
        {"Subject": "Read: Turn 1"},
        {"Subject": "Letto: Turn 1"},
        {"Subject": "Accepted: Turn 1", "kind": "text/calendar; method=REPLY"},
        {"Subject": "Warning: could not send message for past 4 hours"},
        {"body": "This is an automated reply. I am away."},
        {"body": "Hello,\n\nThis is an automatic response to your message."},
        {"body": "Thank you for your email. I am currently out of the office until 20 March."},
        {"body": "Guten Tag,\nvielen Dank für Ihre Nachricht. Ich bin bis Montag nicht im Büro."},
        {"body": "Estoy fuera de la oficina. Responderé a mi regreso."},
        {"body": "[like] Robin Player reacted to your message:"},
        {"kind": "multipart/report; report-type=disposition-notification"},
    ],
    ids=str,
)
def test_a_machine_is_known(facts):
    read = read_letter(sent(**facts))
    assert read.automatic
    assert (read.text, read.refusal, read.bounced) == ("", None, ())


@pytest.mark.parametrize(
    "facts",
    [
        {"Auto_Submitted": "No"},
        {"X_Auto_Response_Suppress": "All"},
        {"Precedence": "first-class"},
        {"X_Loop": "robin@example.org"},
        {"Disposition_Notification_To": "robin@example.org"},
        {"From": "bruno.reply@example.org"},
        {"From": "postmaster.general@example.org"},
        {"Subject": "Out of office next week, so here are my orders"},
        {"Subject": "On vacation next week"},
        {"Subject": "Re: [vacation] Turn 1 report"},
        {"Subject": "Re: [auto] Turn 1 report"},
        {"Subject": "Re: [out-of-office] Turn 1 report"},
        {"Subject": "Re: Undeliverable: a letter to Sauron came back"},
        {"body": "Thanks for your email. I am out of the office, so briefly:\nFrodo: Hide"},
        {"body": "READY\n\n> This is an automatic message from the judge."},
        {"body": "PRESS TO all\nThis is an automated message from Mordor.\nENDPRESS"},
        {"body": "Thanks for your email. I am away until Monday.\nAPPROVE"},
        {"body": "I am away until Monday."},
        {"body": "Merci de votre message. Je suis absent lundi.\nA Par - Bur"},
        {"To": "robin@example.org", "Cc": "judge@example.org"},
        {"body": "Rumor: this is an automatic reply"},
    ],
    ids=str,
)
def test_a_person_is_not_taken_for_a_machine(facts):
    read = read_letter(sent(**facts))
    assert read.automatic is None
    assert read.text


def report(*blocks):
    status = "Reporting-MTA: dns; mx.example.org\n\n" + "\n\n".join(blocks)
    return multipart(
        letter("Sorry.", head=""),
        letter(status, "message/delivery-status", ""),
        letter("Message-ID: <ours@example.org>\nTo: x@example.org\n", "text/rfc822-headers", ""),
        kind="report",
    )


def test_a_report_names_those_that_failed_and_the_letter():
    read = read_letter(
        report(
            "Final-Recipient: rfc822; late@example.org\nAction: delayed\nStatus: 4.4.1",
            "Final-Recipient: rfc822; <Gone@example.org>\nAction: Failed\nStatus: 5.1.1",
            "Original-Recipient: rfc822;known@example.org\n"
            "Final-Recipient: rfc822; forwarded@example.net\nAction: failed",
        )
    )
    assert read.bounced == ("gone@example.org", "known@example.org")
    assert read.bounced_message_id == "<ours@example.org>"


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
    raw = sent(prose, From="MAILER-DAEMON@example.org", Subject=subject)
    assert read_letter(raw).bounced == bounced


def test_a_garbled_bounce_logs_no_traceback(caplog):
    read = read_letter(sent("No such user bo@example.org", From="", Subject="failure notice"))
    assert (read.bounced, caplog.text) == (("bo@example.org",), "")
