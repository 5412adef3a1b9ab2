"""Machines' letters, and people's that resemble them."""

import pytest

from tests.post.letters import letter
from turnpost.post.letter import Line, read_letter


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
        {"Subject": "[EXTERNAL] Automatic reply: [moria] Turn 1"},
        {"Subject": "***SPAM*** [EXT] Out of Office: Turn 1"},
        {"Subject": "EXTERN: Automatische Antwort: Turn 1"},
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
    assert read.refusal is None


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


@pytest.mark.parametrize(
    "facts",
    [
        {"List_Unsubscribe": "<https://relay.example.org/u/1>"},
        {"Auto_Submitted": "auto-generated"},
        {"Precedence": "bulk"},
        {"Return_Path": "<>"},
        {"Subject": "Re: [moria] Turn 1 (out of office)"},
    ],
    ids=str,
)
def test_what_only_seems_automatic_is_still_read(facts):
    read = read_letter(sent(**facts))
    assert read.automatic
    assert read.lines == (Line("READY"),)


@pytest.mark.parametrize(
    "facts",
    [
        {"From": "MAILER-DAEMON@example.org"},
        {"Subject": "[EXTERNAL] Undeliverable: Turn 1"},
        {"Subject": "Read: Turn 1"},
        {"X_Turnpost_Kind": "report"},
        {"kind": "multipart/report; report-type=delivery-status"},
        {"Content_Disposition": "reaction"},
    ],
    ids=str,
)
def test_a_report_a_receipt_or_the_judges_own_letter_is_not_read(facts):
    read = read_letter(sent(**facts))
    assert read.automatic
    assert read.lines == ()
