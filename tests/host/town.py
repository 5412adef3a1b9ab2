"""The real daemon beside real mail servers, and people who write to it and wait for its letters."""

import threading
import time
from collections import defaultdict
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime

from tests.host.club import BLUE, GM, RED, STRANGER, Mail
from tests.post.configs import write_config
from turnpost.host.config import load_config
from turnpost.host.daemon import Daemon
from turnpost.host.store import database, matches, outbox
from turnpost.sandbox.correspondent import letter
from turnpost.sandbox.servers import AUTHSERV_ID, MailServers, verdict
from turnpost.sandbox.setup import JUDGE

PEOPLE = (GM, RED, BLUE, STRANGER)
PATIENCE = 120  # seconds; only a failing test waits so long


def eventually(look):
    give_up = time.monotonic() + PATIENCE
    while not (found := look()):
        if time.monotonic() > give_up:
            raise TimeoutError
        time.sleep(0.02)
    return found


class Town:
    def __init__(self, folder):
        self.folder = folder
        self.servers = MailServers(dict.fromkeys((JUDGE, *PEOPLE), "hunter2"))
        self.ahead = 0  # seconds by which time has moved on, for the judge and the servers
        self.wrong = 0  # and by which the judge's clock is wrong
        self.stamp = verdict(
            True
        ).encode()  # headers that the judge's server puts on top of each letter
        self.repeats = 0
        self._counted = defaultdict(int)
        self._seen = {}
        self._unread = defaultdict(list)
        self._polls = 0

    def __enter__(self):
        self.servers.__enter__()
        self.config_file = self.configure(JUDGE, self.folder)
        return self

    def __exit__(self, *exception):
        self.servers.__exit__()

    def configure(self, address, folder, **keys):
        imap, smtp = self.servers.imap_settings(address), self.servers.smtp_settings()
        keys.setdefault("authserv_id", AUTHSERV_ID)
        return write_config(folder, imap, smtp, gamesmasters=[GM], poll_seconds=0.05, **keys)

    def now(self):
        return time.time() + self.ahead

    def move_to(self, moment):
        self.ahead += moment - self.now()

    @contextmanager
    def judging(self, config_file=None):
        """Run a daemon in a thread, by the town's clock."""
        with Daemon(load_config(config_file or self.config_file)) as daemon, ExitStack() as stack:
            judge, poll = daemon.judge, daemon.judge.poll
            judge.services.clock = lambda: self.now() + self.wrong

            def counted(mailbox):
                self._polls += 1
                return poll(mailbox)

            judge.poll = counted
            thread = threading.Thread(target=daemon.run)
            thread.start()
            stack.callback(thread.join)
            stack.callback(daemon.stop)
            yield daemon

    def let_it_work(self):
        """Wait until the daemon has made a whole poll and its tick, and has nothing to send."""
        enough = self._polls + 3
        eventually(lambda: self._polls >= enough and not self.stored(outbox.count, "waiting"))

    def stored(self, read, *arguments):
        with closing(database.read_store(self.folder / "turnpost.db")) as db:
            return read(db, *arguments)

    def match(self):
        return self.stored(matches.load, "isle")

    def orders(self, turn):
        sheets = self.stored(matches.load_turn, "isle", turn).sheets
        return {seat: [order.text for order in sheet.orders] for seat, sheet in sheets.items()}

    def send(self, sender, text, to=None):
        return self.deliver(self.stamp + letter(sender, text, "" if to else "Hello", to).as_bytes())

    def deliver(self, raw, folder="INBOX"):
        self.servers.deliver(JUDGE, raw, folder, datetime.fromtimestamp(self.now(), UTC))
        return raw

    def unread(self, reader):
        """A repeat is dropped, as a mail client would drop it, but must be the very same letter."""
        for raw in self.servers.letters(reader)[self._counted[reader] :]:
            self._counted[reader] += 1
            mail = Mail(raw)
            first = self._seen.setdefault(mail.message["Message-ID"], mail)
            assert first.raw == raw
            self.repeats += first is not mail
            self._unread[reader] += [mail] * (first is mail)
        return self._unread[reader]

    def surplus(self):
        """The letters that nobody expected."""
        return [(reader, mail) for reader in PEOPLE for mail in self.unread(reader)]

    def expect(self, reader, kind, turn=None):
        def fits(mail):
            return mail.kind == kind and turn in (None, mail.turn)

        try:
            mail = eventually(lambda: next(filter(fits, self.unread(reader)), None))
        except TimeoutError:
            raise TimeoutError(f"No {kind} came to {reader}, but {self.surplus()}") from None
        self._unread[reader].remove(mail)
        return mail

    def begin(self, *settings):
        """Start the game `isle`, and return the letter that each person would answer."""
        lines = ["CREATE isle treasure", f"PLAYER red {RED}", f"PLAYER blue {BLUE}"]
        self.send(GM, "\n".join([*lines, "DEADLINE every 3 days", "GRACE none", *settings]))
        self.send(GM, "CONFIRM", self.expect(GM, "confirm"))
        self.expect(GM, "notice", 0)
        for player in (RED, BLUE):
            self.send(player, "JOIN", self.expect(player, "invitation"))
            self.expect(player, "notice")
        return {GM: self.expect(GM, "notice", 1), **self.reports(1)}

    def reports(self, turn):
        return {player: self.expect(player, "report", turn) for player in (RED, BLUE)}
