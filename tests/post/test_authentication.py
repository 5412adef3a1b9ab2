"""Which Authentication-Results vouch for a sender."""

from email import message_from_string, policy

import pytest

from tests.post.letters import letter
from turnpost.post.authentication import is_authenticated
from turnpost.post.letter import read_headers

PASS = "mx.example.net; dmarc=pass header.from=example.org"
NO_POLICY = "mx.example.net; dmarc=none (p=none dis=none) header.from=example.org"
SIGNED = "mx.example.net;\n\tdkim=pass (2048-bit key) header.d=example.org;\n\tdkim-atps=neutral"
DELIVERED = "Received: from mx.example.net\n\tby mx.example.net with LMTP id 1"
RECEIVED = "Received: from a.example (with LMTP)\n\tby mx.example.net (Postfix) with ESMTP id 2"
IN_TENANT = "dkim=none (message not signed)\n header.d=none;dmarc=none header.from=example.org;"
OUTSIDE = "spf=none (sender IP is 192.0.2.1) smtp.mailfrom=example.org; " + IN_TENANT
MICROSOFT = "spf=pass smtp.mailfrom=example.org;dmarc=pass action=none header.from=example.org"
INTERNAL = "X-MS-Exchange-Organization-AuthAs: Internal"


def vouched(*headers, authserv_id="mx.example.net"):
    """A header that is given with no name is a verdict."""
    named = ("Received:", "X-")
    head = "".join(
        f"{'' if h.startswith(named) else 'Authentication-Results: '}{h}\n" for h in headers
    )
    raw = letter("APPROVE", head=f"{head}From: gm@example.org\n")
    return read_headers(raw, authserv_id=authserv_id).authenticated


@pytest.mark.parametrize(
    "verdicts",
    [
        [PASS],
        ["MX.example.net 1;\n\tspf=fail;\n\tDMARC=Pass (p=NONE; sp=NONE) header.from=Example.org"],
        ["mx.example.net; dkim=pass (2048-bit key) header.d=example.org; dmarc=none"],
        ["mx.example.net; dkim=fail header.d=x.example; dkim=pass header.i=@example.org"],
        ["mx.example.net; x-ptr=pass", "mx.example.net; arc=none", PASS],
        ["filter.example.net; spf=none", PASS],
        [RECEIVED, PASS],
        [DELIVERED, NO_POLICY, SIGNED, RECEIVED],
        [NO_POLICY, "mx.example.net; spf=pass", SIGNED],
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
        ["mx.example.net; spf=none smtp.helo=x dmarc=pass"],
        [DELIVERED, NO_POLICY, RECEIVED, SIGNED],
        [DELIVERED, RECEIVED, NO_POLICY, SIGNED, RECEIVED],
        [NO_POLICY, "X-Mailer: a forger's", SIGNED],
        [NO_POLICY, "mx.example.net; dkim=none", SIGNED],
        [NO_POLICY, "mx.example.net; dkim=pass header.d=evil.example", SIGNED],
        [NO_POLICY, PASS],
        [NO_POLICY, f"{PASS}; dkim=pass header.d=example.org"],
        [f"{NO_POLICY}; spf=none", SIGNED],
        ["mx.example.net; dmarc=fail", SIGNED],
        [IN_TENANT, INTERNAL],
    ],
)
def test_a_failed_unaligned_or_forged_verdict_does_not(verdicts):
    assert not vouched(*verdicts)


def test_nobody_vouches_unless_a_server_is_named():
    assert not vouched(PASS, authserv_id=None)


def test_a_star_stands_for_any_of_a_providers_machines():
    assert vouched(PASS, authserv_id="*.example.net")
    assert not vouched(PASS, authserv_id="*.example.com")


@pytest.mark.parametrize(("dkim", "expected"), [("pass", True), ("none", False)])
def test_icloud_gives_each_check_a_header_and_a_name(dkim, expected):
    headers = [
        "bimi.icloud.com; bimi=skipped",
        "dmarc.icloud.com; dmarc=none header.from=example.org",
        f"dkim-verifier.icloud.com; dkim={dkim} header.d=example.org",
        "spf.icloud.com; spf=none",
        "dmarc.icloud.com; dmarc=pass header.from=example.org",  # the writer's
    ]
    assert vouched(*headers, authserv_id="*.icloud.com") is expected


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ([MICROSOFT], True),
        ([f"mx.microsoft.com 1; {MICROSOFT}"], True),
        ([IN_TENANT, INTERNAL], True),
        ([IN_TENANT], False),
        ([IN_TENANT, MICROSOFT], False),
        ([IN_TENANT, INTERNAL.replace("Internal", "Anonymous"), INTERNAL], False),
        ([OUTSIDE, INTERNAL], False),
        ([OUTSIDE, IN_TENANT, INTERNAL], False),
        ([f"mx.microsoft.com 1; {OUTSIDE}", MICROSOFT], False),
        ([INTERNAL], False),
    ],
)
def test_microsoft_gives_no_name_and_does_not_check_an_organisations_own_mail(headers, expected):
    assert vouched(*headers, authserv_id="spf=*") is expected


def test_an_encoded_word_in_a_verdict_stays_encoded_whatever_parsed_the_letter():
    verdict = "mx.example.net; spf=none smtp.helo= =?utf-8?q?x=3B_dmarc=3Dpass?="
    head = message_from_string(f"Authentication-Results: {verdict}\n\n", policy=policy.default)
    assert not is_authenticated(head, "gm@example.org", "mx.example.net")
