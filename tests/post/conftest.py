"""Mail servers for the tests, and a mailbox for each."""

import itertools

import pytest

from tests.post.dovecot import Dovecot
from turnpost.sandbox.servers import MailServers

# Starting Dovecot is slow, so the tests share one and each takes a mailbox that is still unused.
ACCOUNTS = {f"judge{number}@example.org": f"s3cret-{number}" for number in range(100)}
UNUSED = itertools.cycle(ACCOUNTS)


@pytest.fixture(scope="session")
def dovecot():
    with Dovecot(ACCOUNTS | {"accents@example.org": "Nazgûl"}) as server:
        yield server


@pytest.fixture
def judge():
    return next(UNUSED)


@pytest.fixture
def sandbox(judge):
    with MailServers({judge: ACCOUNTS[judge], "ann@example.org": "ann"}) as servers:
        yield servers


@pytest.fixture(params=["sandbox", "dovecot"])
def server(request):
    """Each of the two IMAP servers in turn."""
    return request.getfixturevalue(request.param)
