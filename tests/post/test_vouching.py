"""What `doctor` makes of the verdicts on a mailbox's recent letters, in each provider's shape."""

import re

import pytest

from turnpost.cli._authserv_check import check_vouching

JUDGE = "judge@example.org"
PASS = "dmarc=pass header.from=example.net"
RECEIVED = "Received: from a.example by mx.example.org with ESMTP id 1\n"


def letter(*verdicts, above="", sender="ann@example.net"):
    marks = "".join(f"Authentication-Results: {verdict}\n" for verdict in verdicts)
    return f"{above}{marks}{RECEIVED}From: {sender}\n\nHELP\n".encode()


def check(letters, authserv_id=None):
    level, words = check_vouching([*letters, letter(sender=JUDGE)], JUDGE, authserv_id)
    return level, next(iter(re.findall('authserv_id = "(.*)"', words)), None)


def fastmail(number):
    checks = ("x-ptr=pass", "bimi=none", "arc=none", PASS)
    return letter(*(f"mx{number}.messagingengine.com; {each}" for each in checks))


WORKS = {
    "mx.google.com": [letter(f"mx.google.com; {PASS}"), letter("mx.google.com; spf=neutral")],
    "*.messagingengine.com": [fastmail(1), fastmail(4)],
    "spf=*": [letter("dkim=none header.d=none;dmarc=none")] * 2 + [letter(f"spf=pass;{PASS}")],
    "*.icloud.com": [letter("bimi.icloud.com; bimi=none", f"dmarc.icloud.com; {PASS}")],
    "*.yahoo.com": [letter(f"atlas-production.omega.yahoo.com; {PASS}")],
    "mx.example.org": [
        letter("mx.example.org; dmarc=none", "mx.example.org; dkim=pass header.d=example.net")
    ],
    "*.example.com": [letter(f"in.east.example.com; {PASS}"), letter(f"in.example.com; {PASS}")],
}
UNSAFE = {
    "the sender wrote it": [letter(f"mx.example.org; {PASS}", above=RECEIVED)],
    "some letters have none": [letter(f"mx.example.org; {PASS}"), letter()],
    "only signed letters would have it": [letter("mx.example.org; dkim=pass header.d=example.net")],
}


@pytest.mark.parametrize("name", WORKS)
def test_the_name_that_is_suggested_works(name):
    assert check(WORKS[name]) == ("warning", name)
    assert check(WORKS[name], name) == ("ok", None)


@pytest.mark.parametrize("case", UNSAFE)
def test_a_name_that_a_forger_could_use_is_never_suggested_and_is_warned_of(case):
    assert check(UNSAFE[case]) == ("warning", None)
    assert "a forger" in check_vouching(UNSAFE[case], JUDGE, "mx.example.org").words


def test_a_name_that_vouched_for_nobody_is_not_suggested():
    assert check([letter("mx.example.org; dmarc=none")]) == ("warning", None)


def test_the_name_of_one_check_or_one_machine_is_a_fault():
    assert check(WORKS["*.icloud.com"], "bimi.icloud.com") == ("fault", "*.icloud.com")
    assert check(WORKS["*.example.com"], "in.example.com") == ("fault", "*.example.com")


def test_a_large_provider_may_write_below_its_own_received_line():
    below = letter(f"mx.google.com; {PASS}", above=RECEIVED)
    assert check([below], "mx.google.com") == ("ok", None)
