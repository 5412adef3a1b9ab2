"""Races and forgeries, through real servers. Letters pile up while the daemon is stopped."""

from datetime import UTC, datetime

import pytest

from tests.host.club import BLUE, GM, RED, STRANGER
from turnpost.sandbox.correspondent import letter
from turnpost.sandbox.setup import JUDGE


def verdict(result):
    return f"Authentication-Results: mx.test; dmarc={result} header.from=club.test\r\n".encode()


@pytest.fixture
def letters(town):
    town.configure(JUDGE, town.folder, authserv_id="mx.test")
    town.stamp = verdict("pass")
    with town.judging():
        letters = town.begin()
        town.let_it_work()
    return letters


def catch_up(town):
    with town.judging():
        town.let_it_work()
    return sorted((reader, mail.kind) for reader, mail in town.surplus())


def arrive(town, at, sender, text, to, folder="INBOX"):
    raw = town.stamp + letter(sender, text, to=to).as_bytes()
    town.servers.deliver(JUDGE, raw, folder, datetime.fromtimestamp(at, UTC))


def test_orders_a_second_either_side_of_the_deadline(town, letters):
    deadline = town.match().deadline
    arrive(town, deadline + 1, BLUE, "Dig 2", letters[BLUE])
    arrive(town, deadline - 1, RED, "Dig 1", letters[RED], "Junk")  # read last, but it came first
    town.move_to(deadline + 2)
    assert catch_up(town) == [(BLUE, "error"), (GM, "draft"), (RED, "receipt")]
    assert town.orders(1) == {"red": ["Dig 1"]}


def test_an_extend_before_resolution_wins_and_one_after_it_changes_nothing(town, letters):
    deadline = town.match().deadline
    arrive(town, deadline - 1, GM, "EXTEND 1 day", letters[GM])
    arrive(town, deadline + 1, RED, "Dig 1", letters[RED])
    town.move_to(deadline + 2)
    with town.judging():
        town.expect(RED, "receipt")
        town.let_it_work()
        assert (town.match().stage, town.orders(1)) == ("collecting", {"red": ["Dig 1"]})
        town.move_to(town.match().deadline)
        town.expect(GM, "draft")
        town.send(GM, "EXTEND 1 day", letters[GM])
        assert town.expect(GM, "error").says("too late") and town.match().stage == "draft"


def test_a_double_approve_publishes_once_and_a_stale_one_never(town, letters):
    with town.judging():
        town.send(GM, "PROCESS", letters[GM])
        first = town.expect(GM, "draft", 1)
        town.send(GM, "APPROVE", first)
        town.send(GM, "APPROVE", first)
        town.reports(2)
        town.expect(GM, "error")
        town.send(GM, "PROCESS", town.expect(GM, "notice", 2))
        town.expect(GM, "draft", 2)
        town.send(GM, "APPROVE", first)
        town.expect(GM, "error")
        town.let_it_work()
    assert (town.match().turn, town.match().stage) == (2, "draft")
    assert {reader for reader, _ in town.surplus()} == {GM}


def test_forgeries_change_nothing_and_reveal_nothing(town, letters):
    with town.judging():
        town.send(RED, "Dig 9", letters[RED])
        town.expect(RED, "receipt")
    before, attempt = (town.match().seats, town.orders(1)), "CLEAR\nDig 1\nDRAW\nREADY"
    elsewhere = f"Reply-To: {STRANGER}\r\n".encode()
    for stamp, sender, to in [
        (verdict("pass"), STRANGER, letters[RED]),  # a forwarded token
        (verdict("pass"), BLUE, letters[RED]),
        (elsewhere, RED, None),  # a borrowed From
        (verdict("fail") + elsewhere, RED, letters[RED]),
        (verdict("fail") + verdict("pass") + elsewhere, RED, letters[RED]),  # a forged verdict
    ]:
        town.stamp = stamp
        town.send(sender, attempt, to)
    assert catch_up(town) == [(BLUE, "error"), (STRANGER, "error"), *[(RED, "confirm")] * 3]
    assert (town.match().seats, town.orders(1)) == before
    for thief in (BLUE, STRANGER):
        answer = town.expect(thief, "error")
        assert not any(word in answer.subject + answer.text for word in ("tp-", "isle", "Dig"))


def test_press_stays_text_in_headers_and_templates_and_carries_no_token(town, letters):
    token = letters[RED].subject.rpartition("[")[2].rstrip("]")
    words = ["Bcc: kit@else.test", "{{ 6 * 7 }} {% include 'report.txt' %}", "<script>x</script>"]
    # A long word is broken at the margin, wherever in it the token may be.
    pasted = [f"{'x' * width}[{token}]" for width in range(50, 75, 4)]
    town.send(RED, "\n".join(["PRESS TO blue", *words, *pasted, "ENDPRESS"]), letters[RED])
    assert catch_up(town) == [(BLUE, "press"), (RED, "notice")]
    press = town.expect(BLUE, "press")
    assert all(press.says(each) for each in words) and "Bcc" not in press.message
    html = press.message.get_body(("html", "plain"))
    assert html.get_content_subtype() == "plain" or "<script>" not in html.get_content()
    assert token[3:] not in "".join(filter(str.isalnum, press.text + html.get_content()))
