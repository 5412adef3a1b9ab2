"""Letters that the SMTP server accepts, and that a mail system then returns."""

import re
import threading
from itertools import count
from pathlib import Path

import pytest

from tests.host.club import BLUE, GM, RED, STRANGER, Mail, kinds
from tests.host.test_delivery import troubles
from tests.host.town import eventually
from turnpost.host.schedule import DAY, HOUR
from turnpost.host.store import outbox
from turnpost.sandbox.setup import JUDGE

FIXTURES = Path(__file__).parents[2] / "fixtures"
EXAMPLES = sorted([*FIXTURES.glob("letters/auto-*.eml"), *FIXTURES.glob("bounces/*.eml")])
DAEMON = "Return-Path: <>\nFrom: Mail <mailer-daemon@sandbox.test>\nTo: judge@sandbox.test\n"
SERIAL = count()


def gmail_limit(mail):
    """Gmail's answer when the day's quota is spent: no status part, and no returned letter."""
    return (
        f"{DAEMON}Message-ID: <{next(SERIAL)}@mx.test>\nSubject: Re: Your message\n"
        f"In-Reply-To: {mail.message['Message-ID']}\n\n"
        "You have reached a limit for sending mail. Your message was not sent.\n"
    ).encode()


def report(mail, status, answer="", headers=("Message-ID", "References", "Subject")):
    returned = "".join(f"{name}: {mail.message[name]}\n" for name in headers)
    return (
        f"{DAEMON}Message-ID: <{next(SERIAL)}@mx.test>\nSubject: Undeliverable\n"
        "Content-Type: multipart/report; report-type=delivery-status; boundary=b\n\n"
        f"--b\n\nYour message to {mail.message['To']} couldn't be delivered.\n"
        "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; mx.test\n\n"
        f"Final-Recipient: rfc822; {mail.message['To']}\nAction: failed\nStatus: {status}\n"
        f"Diagnostic-Code: smtp; 550 {status} {answer}\n\n"
        f"--b\nContent-Type: text/rfc822-headers\n\n{returned}\n--b--\n"
    ).encode()


def blocked(mail):
    return report(mail, "5.1.8", "Access denied, bad outbound sender")


def bounce_all(club, bounce, readers, hours):
    """Return every letter to those readers for so long, and count them."""
    returned, fresh = 0, club.fresh
    for _ in range(hours // 2):
        while letters := [mail for reader in readers for mail in fresh.get(reader, [])]:
            for mail in letters:
                club.deliver(bounce(mail))
            returned, fresh = returned + len(letters), club.work()
        fresh = club.wait(hours=2)
    return returned


@pytest.mark.parametrize(
    ("path", "replaced"),
    [(path, False) for path in EXAMPLES] + [(p, True) for p in EXAMPLES if "bounce" in p.name],
    ids=lambda value: getattr(value, "stem", None),
)
def test_of_the_example_letters_only_a_bounce_tells_the_gm(game, path, replaced):
    sent = game.last(RED, "report").message
    raw = path.read_bytes().replace(b"robin@example.org", RED.encode())
    raw = re.sub(rb"(?m)(?<=^Subject: )\[moria\][^\r\n]*", sent["Subject"].encode(), raw)
    if not replaced:
        raw = re.sub(rb"<(r1|moria\.t1\.[\w.]+)@example.org>", sent["Message-ID"].encode(), raw)
    game.deliver(raw)
    if "bounce" in path.name:
        assert kinds(game.work()) == {GM: ["notice"]}
        assert game.last(GM).says(f"{RED}, who plays Red, could not be delivered")
        assert game.last(GM).says("REPLACE red") and troubles(game)
    else:
        assert GM not in game.work() and not troubles(game)
    assert RED not in game.wait(hours=1)


@pytest.mark.parametrize(
    "bounce",
    [
        gmail_limit,
        blocked,
        lambda mail: report(mail, "5.7.708", "Access denied, traffic not accepted from this IP"),
        lambda mail: report(mail, "5.7.708", headers=["References"]),
        lambda mail: report(mail, "5.7.708", headers=["Subject"]),
    ],
    ids=["Gmail", "5.1.8", "5.7.708", "by References", "by token"],
)
def test_a_report_returned_for_the_judge_s_own_trouble_goes_again(game, bounce):
    first = game.last(RED, "report")
    game.reply(RED, "STATUS")  # a later letter with the same token
    for _twice in range(2):
        game.deliver(bounce(first))
    assert kinds(game.work()) == {GM: ["notice"]} and troubles(game)
    assert game.last(GM).says("Nothing shows that the address is wrong")
    assert not game.last(GM).says("REPLACE")
    assert [mail.raw for mail in game.wait(seconds=120)[RED]] == [first.raw]
    assert not game.wait(hours=1) and not troubles(game) and not game.match().unsent


def test_a_provider_that_accepts_reports_and_returns_them_at_once(town, monkeypatch):
    accept, limited = town.servers.handle_DATA, threading.Event()
    returns = {RED: gmail_limit, BLUE: blocked}

    async def provider(server, session, envelope):
        mail = Mail(envelope.original_content)
        if limited.is_set() and mail.kind == "report":
            envelope.rcpt_tos, envelope.original_content = (
                [JUDGE],
                returns[mail.message["To"]](mail),
            )
        return await accept(server, session, envelope)

    monkeypatch.setattr(town.servers, "handle_DATA", provider)
    with town.judging():
        town.send(GM, "PROCESS", town.begin()[GM])
        limited.set()
        town.send(GM, "APPROVE", town.expect(GM, "draft"))
        eventually(lambda: troubles(town).count("to be tried again") == 2)
        assert town.match().unsent
        limited.clear()
        town.ahead += 120
        town.reports(2)
        eventually(lambda: not troubles(town))
        town.ahead += 120
        eventually(lambda: not town.match().unsent)


def test_a_reply_finds_its_letter_though_the_provider_replaced_the_message_id(game):
    sent = game.last(RED, "report").message
    thread = {"In-Reply-To": "<new@ses.test>", "References": f"{sent['References']} <new@ses.test>"}
    game.reply(RED, "Dig 1", headers={**thread, "Subject": "Orders"})
    assert game.orders("red") == ["Dig 1"]


def test_no_clock_runs_in_a_week_when_every_letter_bounces(game):
    game.play_turn()
    tries = bounce_all(game, blocked, (GM, RED, BLUE), hours=7 * 24)
    assert (game.match().turn, game.match().stage) == (2, "collecting")
    assert tries < 4 * (7 * 6 + 10)  # four letters, six times a day once they have backed off
    for _ in range(3):
        game.wait(hours=4)
    assert not outbox.count(game.judge.db, "failed") and not troubles(game)
    assert game.match().deadline > game.now + 3 * DAY - 12 * HOUR
    assert game.last(RED).says("are now due")


@pytest.mark.parametrize("setting", ["GRACE none", "GM none"])
def test_a_player_who_forges_bounces_holds_the_game_four_days_and_no_more(club, setting):
    club.begin(setting)
    assert bounce_all(club, blocked, [RED], hours=4 * 24 + 8) < 40
    assert not club.match().unsent
    club.wait(days=4)
    assert club.match().stage == "draft" or club.match().turn == 2


def test_strangers_who_bounce_their_answers_are_given_up(game):
    strangers = [STRANGER, "lee@else.test"]
    for stranger in strangers:
        game.post(stranger, "HELP")
    game.fresh = game.work()
    assert 40 < bounce_all(game, gmail_limit, strangers, hours=4 * 24 + 8) < 80
    assert not outbox.count(game.judge.db, "waiting") and not troubles(game)


def test_a_bounce_that_names_none_of_the_judge_s_letters_does_nothing(game):
    game.deliver(report(game.last(RED), "5.1.1", headers=["To"]))
    assert not game.work() and not troubles(game)


def test_a_report_does_not_go_again_to_a_player_who_has_been_replaced(game):
    first = game.last(RED, "report")
    game.reply(GM, f"REPLACE red {STRANGER}")
    game.deliver(blocked(first))
    assert not game.work() and not game.wait(hours=1) and not game.match().unsent


def test_a_bounce_read_before_the_sending_is_recorded_still_counts(game):
    game.smtp_up = False
    game.reply(RED, "Dig 1")
    (item,) = game.judge.to_send(10)
    game.deliver(gmail_limit(Mail(item.raw)))
    game.work()
    game.judge.settle(item, None)
    game.smtp_up = True
    assert kinds(game.wait(seconds=120))[RED] == ["receipt"]


def test_a_report_returned_as_too_large_goes_again_without_pictures(game):
    game.deliver(report(game.last(RED, "report"), "5.2.3", "Message exceeds the limit"))
    game.work()
    assert list(game.wait(seconds=120)[RED][0].files) == ["report.json"]


@pytest.mark.parametrize(
    ("subject", "prose", "told"),
    [
        ("failure notice", "<{to}>:\nSorry, no mailbox here by that name.", "REPLACE red"),
        ("Returned mail", "We gave up on {to}.", "REPLACE red"),
        ("Returned mail", "{to}: 550 Your account is suspended", "Nothing shows"),
        ("Delivery delayed", "Mail to {to} will be retried.", None),
    ],
)
def test_a_bounce_in_prose_is_read(game, subject, prose, told):
    copy = game.last(RED, "report").raw
    game.deliver(f"{DAEMON}Subject: {subject}\n\n{prose.format(to=RED)}\n\n".encode() + copy)
    fresh = game.work()
    assert fresh[GM][0].says(told) if told else not fresh


@pytest.mark.parametrize(
    "body",
    [
        "".join(f"Content-Type: multipart/mixed; boundary={n}\n\n--{n}\n" for n in range(1200)),
        "Content-Type: multipart/mixed; boundary*0*=x; boundary*=''y\n\n",
        'Content-Type: multipart/mixed; a="' + ";" * 150_000 + "\n\n",
    ],
    ids=["deep", "garbled", "long"],
)
def test_a_malformed_bounce_is_passed_over(game, body):
    game.deliver(f"{DAEMON}{body}".encode())
    assert not game.work()


def test_a_sent_letter_is_kept_for_five_days_and_then_only_its_text(game):
    first = game.last(RED, "report").message["Message-ID"]
    game.reply(GM, "PAUSE")
    for days, kept in ((4, True), (2, False)):
        game.wait(days=days)
        game.reply(GM, "STATUS")
        item = outbox.find(game.judge.db, [first])
        assert bool(item.raw) == kept and item.text
