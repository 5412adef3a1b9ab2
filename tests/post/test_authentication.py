"""Which Authentication-Results vouch for a sender."""

import pytest

from tests.post.letters import letter
from turnpost.post.letter import read_letter

PASS = "mx.example.net; dmarc=pass header.from=example.org"


def vouched(*verdicts, authserv_id="mx.example.net"):
    head = "".join(f"Authentication-Results: {verdict}\n" for verdict in verdicts)
    raw = letter("APPROVE", head=f"{head}From: gm@example.org\n")
    return read_letter(raw, authserv_id=authserv_id).authenticated


@pytest.mark.parametrize(
    "verdicts",
    [
        [PASS],
        ["MX.example.net 1;\n\tspf=fail;\n\tDMARC=Pass (p=NONE; sp=NONE) header.from=Example.org"],
        ["mx.example.net; dkim=pass (2048-bit key) header.d=example.org; dmarc=none"],
        ["mx.example.net; dkim=fail header.d=x.example; dkim=pass header.i=@example.org"],
        ["mx.example.net; x-ptr=pass", "mx.example.net; arc=none", PASS],
        ["filter.example.net; spf=none", PASS],
    ],
)
def test_the_servers_own_pass_counts(verdicts):
    assert vouched(*verdicts)


@pytest.mark.parametrize(
    "verdicts",
    [
        [],
        ["mx.example.net; dmarc=fail header.from=example.org", PASS],
        ["mx.example.net; none", PASS],
        ["mx.example.net;", PASS],
        ["mx.example.net.evil.example; dmarc=pass header.from=example.org"],
        ["mx.example.net; spf=pass smtp.mailfrom=example.org"],
        ["mx.example.net; dmarc=pass header.from=evil.example"],
        ["mx.example.net; dkim=pass header.d=evil.example header.i=@example.org"],
        ["mx.example.net; dkim=pass header.d=ample.org"],
        ["mx.example.net; dkim=pass header.d=org"],
        ["mx.example.net; dkim=pass header.d=example.org; dmarc=fail"],
        ["mx.example.net; spf=none (from x; dmarc=pass header.from=example.org)"],
        ['mx.example.net; spf=none smtp.mailfrom="x; dmarc=pass "@evil.example'],
        ["mx.example.net; arc=pass (i=1 dmarc=pass fromdomain=example.org); spf=none"],
    ],
)
def test_a_failed_unaligned_or_forged_verdict_does_not(verdicts):
    assert not vouched(*verdicts)


def test_nobody_vouches_unless_a_server_is_named():
    assert not vouched(PASS, authserv_id=None)


def test_a_star_stands_for_any_of_a_providers_machines():
    assert vouched(PASS, authserv_id="*.example.net")
    assert not vouched(PASS, authserv_id="*.example.com")
