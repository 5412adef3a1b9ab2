"""A real judge on a real database, with a clock that the test moves and mail carried by hand."""

import json
from collections import defaultdict
from datetime import UTC, datetime

from turnpost.host.config import load_config
from turnpost.host.judge import Judge
from turnpost.host.store import journal, matches
from turnpost.post.mailbox import Arrival, Cursor
from turnpost.sandbox.correspondent import Received, letter
from turnpost.sandbox.servers import AUTHSERV_ID

GM, RED, BLUE, STRANGER = "gm@club.test", "red@club.test", "blue@club.test", "kit@else.test"
MONDAY = datetime(2031, 3, 3, 12, tzinfo=UTC).timestamp()
VOUCHED = {"Authentication-Results": f"{AUTHSERV_ID}; dmarc=pass"}
UNVOUCHED = {"Authentication-Results": f"{AUTHSERV_ID}; dmarc=fail"}
SERVERS = """
[imap]
host = "localhost"
user = "judge"
password = "hunter2"
[smtp]
host = "localhost"
"""


class Mail(Received):
    def says(self, words):
        return words in " ".join(self.text.split())

    def says_anywhere(self, words):
        texts = (self.attached(name) for name in self.files if name.endswith(".txt"))
        return self.says(words) or any(words in text for text in texts)

    def attached(self, name):
        return " ".join(self.files[name].decode().split())

    def __repr__(self):
        return f"<{self.kind}: {self.subject}\n{self.text}>"


class Club:
    def __init__(self, folder, **config):
        folder.mkdir()
        self.config_file = folder / "config.toml"
        config = {"address": "judge@sandbox.test", "gamesmasters": [GM], **config}
        config.setdefault("authserv_id", AUTHSERV_ID)
        config |= {f"limits.{key}": most for key, most in config.pop("limits", {}).items()}
        lines = [f"{key} = {json.dumps(value)}" for key, value in config.items() if value]
        self.config_file.write_text("\n".join(lines) + SERVERS)
        self.now = MONDAY
        self.inbox = defaultdict(list)
        self.refusals = {}  # what the SMTP server says, by recipient
        self.smtp_up = True
        self.headers = dict(VOUCHED)  # added to every letter that is posted
        self.faults_expected = False
        self._uid = 0
        self.open()

    def open(self):
        self.judge = Judge(load_config(self.config_file), lambda: self.now)
        self.judge.services.new_seed = lambda: bytes(32)
        self.judge.db.execute("pragma synchronous = off")  # no test can cut the power

    def copy(self, other):
        """Take over another club's games and letters, which is quicker than playing them again."""
        other.judge.db.conn.backup(self.judge.db.conn)
        self.inbox.update({reader: list(letters) for reader, letters in other.inbox.items()})
        self.now, self.fresh, self._uid = other.now, dict(other.fresh), other._uid
        return self

    def post(self, sender, text, to=None, subject="", arrived=None, headers=None, folder="INBOX"):
        """Put a letter in the journal, and do no more."""
        message = letter(sender, text, subject, to)
        for name, value in {**self.headers, **(headers or {})}.items():
            del message[name]
            if value:
                message[name] = value
        return self.deliver(message.as_bytes(), arrived, folder)

    def deliver(self, raw, arrived=None, folder="INBOX"):
        self._uid += 1
        at = datetime.fromtimestamp(arrived or self.now, UTC)
        self.judge.receive([Arrival(folder, Cursor(1, self._uid), at, raw, len(raw))])
        return raw

    def work(self):
        """Let the judge do all that is due, and return the new letters by recipient."""
        fresh = defaultdict(list)
        while True:
            while self.judge.handle_next():
                pass
            self.judge.tick(self.now)
            items = self.judge.to_send(100) if self.smtp_up else []
            for item in items:
                refusal = self.refusals.get(item.recipient)
                if not refusal:
                    fresh[item.recipient].append(mail := Mail(item.raw))
                    self.inbox[item.recipient].append(mail)
                    assert max(map(len, mail.text.split("\n"))) <= 72, mail
                self.judge.settle(item, refusal)
            if not items:
                break
        if not self.faults_expected:
            assert not journal.count(self.judge.db, "aside")
            assert not any(self.match(name).fault for name in matches.names(self.judge.db))
        return dict(fresh)

    def write(self, sender, text, to=None, **more):
        """A new letter or a reply. Returns the judge's first letter back, if any."""
        self.post(sender, text, to, **more)
        self.fresh = self.work()
        return next(iter(self.fresh.get(sender, [])), None)

    def reply(self, sender, text, kind=None, **more):
        """Answer the writer's latest letter, or latest of that kind."""
        return self.write(sender, text, self.last(sender, kind), **more)

    def last(self, reader, kind=None):
        return [mail for mail in self.inbox[reader] if kind in (None, mail.kind)][-1]

    def wait(self, **time):
        self.now += sum(
            n * {"days": 86400, "hours": 3600, "seconds": 1}[unit] for unit, n in time.items()
        )
        return self.work()

    def create(self, *settings, name="isle"):
        lines = [f"CREATE {name} treasure", f"PLAYER red {RED}", f"PLAYER blue {BLUE}"]
        lines += ["DEADLINE every 3 days", "GRACE none", *settings]
        assert self.write(GM, "\n".join(lines)).kind == "confirm", self.last(GM)
        assert self.reply(GM, "CONFIRM").kind == "notice"
        return self

    def begin(self, *settings, name="isle"):
        self.create(*settings, name=name)
        for player in [each for each in (RED, BLUE) if each in self.fresh]:
            self.reply(player, "JOIN", "invitation")
        return self

    def draft(self):
        self.reply(GM, "PROCESS")
        return self.last(GM, "draft")

    def play_turn(self):
        return self.write(GM, "APPROVE", self.draft())

    def interrupt(self):
        """Play on until Red has been prompted."""
        self.reply(RED, "Watch 5", "report")
        self.reply(BLUE, "Dig 5", "report")
        self.reply(GM, "PROCESS")
        return self.last(RED, "interrupt")

    def match(self, name="isle"):
        return matches.load(self.judge.db, name)

    def turn(self, name="isle"):
        return matches.load_turn(self.judge.db, name, self.match(name).turn)

    def held(self, seat, name="isle"):
        return [line.text for line in self.turn(name).held if line.seat == seat]

    def orders(self, seat, name="isle"):
        sheet = self.turn(name).sheets.get(seat)
        return sheet and [order.text for order in sheet.orders]


def kinds(fresh):
    return {reader: [mail.kind for mail in letters] for reader, letters in fresh.items()}
