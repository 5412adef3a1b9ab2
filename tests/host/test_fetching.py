"""One letter or folder that an IMAP server mishandles costs no other mail."""

from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from tests.host.club import BLUE, GM, RED, STRANGER, VOUCHED, kinds
from tests.host.test_delivery import troubles
from tests.post.dovecot import Dovecot
from tests.post.imap_proxy import refusing
from turnpost.host.daemon import Daemon
from turnpost.host.schedule import DAY, HOUR
from turnpost.host.store import journal
from turnpost.post.mailbox import Mailbox, MailboxError
from turnpost.sandbox.correspondent import letter
from turnpost.sandbox.servers import MailServers
from turnpost.sandbox.setup import JUDGE


class Provider:
    """The club's mailbox, on a server that may refuse commands."""

    def __init__(self, club, servers, mailbox, refusals=None):
        self.club, self.servers, self.mailbox, self.refusals = club, servers, mailbox, refusals
        club.judge.db.execute("delete from folders")  # they were filled by hand
        club.judge.poll(mailbox)

    def post(self, sender, text, folder="INBOX", without=""):
        message = letter(sender, text, to=self.club.last(sender, "report"))
        del message[without]
        marks = "".join(f"{name}: {value}\r\n" for name, value in VOUCHED.items()).encode()
        arrived = datetime.fromtimestamp(self.club.now, UTC)
        self.servers.deliver(JUDGE, marks + message.as_bytes(), folder, arrived)

    def poll(self):
        self.read_until = self.club.judge.poll(self.mailbox)
        return kinds(self.club.work())


@pytest.fixture
def provider(game):
    refusals = {}
    with (
        MailServers({JUDGE: "hunter2"}) as servers,
        refusing(servers, refusals) as port,
        Mailbox(replace(servers.imap_settings(JUDGE), port=port)) as mailbox,
    ):
        yield Provider(game, servers, mailbox, refusals)


@pytest.mark.parametrize("words", ["[UNAVAILABLE] UID FETCH Server error", None])
@pytest.mark.parametrize("folder", ["INBOX", "Junk"])
def test_a_letter_that_is_withheld_is_named_and_read_later(game, provider, caplog, folder, words):
    uid = 101  # pymap's first
    provider.refusals[f"{folder} UID FETCH {uid} "] = words
    provider.post(RED, "Dig 1", folder)
    provider.post(BLUE, "Dig 2", folder)
    assert provider.poll() == {BLUE: ["receipt"]} and provider.read_until == game.now
    assert f"UID {uid} in {folder}" in troubles(game) and f"UID {uid} in {folder}" in caplog.text
    assert provider.mailbox.wait(0.01) is False
    provider.refusals.clear()
    game.now += HOUR
    assert provider.poll() == {RED: ["receipt"]} and not troubles(game)
    assert not provider.poll() and game.orders("blue") == ["Dig 2"]


def test_turns_wait_a_day_for_a_server_that_gives_no_letter_at_all(game, provider):
    provider.refusals[r"\w+ UID FETCH"] = "Try later"
    provider.post(RED, "Dig 1")
    since = game.now = game.now + HOUR
    for game.now, until in ((since, since), (since + HOUR, since), (since + DAY, since + DAY)):
        assert not provider.poll() and provider.read_until == until


def test_the_daemon_sleeps_while_a_turn_that_is_due_waits_for_a_letter(game, provider):
    config = replace(game.judge.services.config, imap=provider.mailbox.settings, poll_seconds=60)
    provider.refusals[r"\w+ UID FETCH"] = "Try later"
    provider.post(RED, "Dig 1")
    with Daemon(config) as daemon:
        daemon.judge.services.clock = lambda: game.now
        for hours in (-1, 1):
            game.now = game.match().deadline + hours * HOUR
            daemon._poll()
            daemon._tick()
        assert daemon._until_deadline() is None
    assert game.match().stage == "collecting"


def test_a_junk_folder_that_cannot_be_opened_is_named_and_read_later(game, provider):
    provider.refusals["Junk EXAMINE"] = "Server error"
    provider.post(RED, "Dig 1", "Junk")
    provider.post(BLUE, "Dig 2")
    assert provider.poll() == {BLUE: ["receipt"]} and "the folder Junk" in troubles(game)
    provider.refusals.clear()
    game.now += HOUR
    assert provider.poll() == {RED: ["receipt"]} and not troubles(game)


def test_proton_bridge_s_empty_folder_is_only_empty(game, provider):
    provider.refusals[r"\w+ UID SEARCH UID \S*\*"] = "no such message"
    assert {end.uid for end in provider.mailbox.ends().values()} == {0}
    assert not provider.poll() and not troubles(game)
    provider.post(RED, "Dig 1")
    with pytest.raises(MailboxError, match="no such message"):  # it is not empty now
        provider.poll()
    provider.refusals[r"Junk UID SEARCH UID \S*\*"] = provider.refusals.popitem()[1]
    assert provider.poll() == {RED: ["receipt"]}


def test_microsoft_s_not_connected_is_a_fault_of_the_login(provider):
    provider.refusals["INBOX (EXAMINE|NOOP)"] = "User is authenticated but not connected."
    with pytest.raises(MailboxError, match=r"refused the login.*imap\.user") as refusal:
        provider.poll()
    assert "imap.folders" not in str(refusal.value)


def test_a_maildir_put_back_from_a_backup_loses_and_repeats_nothing(game):
    with Dovecot({JUDGE: "hunter2"}) as dovecot, Mailbox(dovecot.imap_settings(JUDGE)) as mailbox:
        provider = Provider(game, dovecot, mailbox)
        provider.post(RED, "STATUS", without="Message-ID")
        provider.poll()
        backup = dovecot.back_up(JUDGE)
        for _ in range(4):
            provider.post(RED, "WAIT")
        provider.poll()
        dovecot.restore(JUDGE, backup)
        for hole in range(1, 6):
            provider.post(BLUE, f"Dig {hole}")
        assert {reader: len(each) for reader, each in provider.poll().items()} == {BLUE: 5}
        assert not provider.poll()


def stored_bytes(club):
    return club.judge.db.execute("select sum(length(raw)) from journal").fetchone()[0]


@pytest.mark.parametrize("marks", [{"List-Unsubscribe": "<x>"}, {"Precedence": "bulk"}, {}])
def test_bulk_mail_is_not_kept_whole(game, marks):
    before = stored_bytes(game)
    message = letter(STRANGER, "Cheap watches")
    message.add_attachment(bytes(100_000), "image", "png")
    for name, value in marks.items():
        message[name] = value
    game.deliver(message.as_bytes(), folder="Junk")
    assert (stored_bytes(game) < before + 1000) == bool(marks)  # marked, it is never stored
    assert not game.work() and stored_bytes(game) < before + 1000


@pytest.mark.parametrize("lacking", ["Subject", "In-Reply-To"])
def test_a_reply_with_bulk_marks_reaches_the_desk_whole(game, lacking):
    raw = game.post(GM, "PAUSE", game.last(GM), headers={"List-Id": "<relay>", lacking: ""})
    assert journal.first_new(game.judge.db).raw == raw
