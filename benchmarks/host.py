"""The judge against Dovecot over TLS: receipts, one deadline for many games, and an idle poll.

    .venv/bin/python -m benchmarks.host [GAMES]

It needs Linux and Dovecot 2.3, and exits 1 if a target is missed. The judge is `turnpost serve` in
a process of its own. Its games are copies, each with its own dice, of 60 positions and sets of
orders from bots' games. Every interrupt is answered by mail with CONTINUE.
"""

import os
import queue
import re
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from email.parser import BytesHeaderParser
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.crowd import FELLOWSHIP, gather, move_deadlines
from tests.post.configs import write_config
from tests.post.dovecot import Dovecot
from tests.post.submission import Submission
from turnpost.host.config import load_config
from turnpost.host.judge import Judge
from turnpost.post.mailbox import Mailbox
from turnpost.sandbox.correspondent import Received, letter
from turnpost.sandbox.servers import AUTHSERV_ID, verdict
from turnpost.sandbox.setup import JUDGE

RECEIPTS, POLLS = 20, 300
PATIENCE = 300  # seconds without a letter


class Served:
    """`turnpost serve`, and each letter that it hands to the SMTP server."""

    def __init__(self, process, dovecot, sent):
        self._proc, self._dovecot, self._sent = Path(f"/proc/{process.pid}"), dovecot, sent

    def write(self, sender, text, to):
        raw = letter(sender, text, to=to).as_bytes()
        self._dovecot.deliver(JUDGE, verdict(honest=True).encode() + raw)
        return time.monotonic()

    def next_letter(self):
        at, raw = self._sent.get(timeout=PATIENCE)
        head = BytesHeaderParser().parsebytes(raw)
        if head["X-Turnpost-Kind"] == "error":
            sys.exit(f"The judge wrote:\n{Received(raw).text}")
        return at, head, raw

    def cpu(self):
        ticks = (self._proc / "stat").read_text().rpartition(")")[2].split()[11:13]
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")

    def megabytes(self, which):
        return int(re.search(rf"{which}:\s*(\d+)", (self._proc / "status").read_text())[1]) / 1024


@contextmanager
def serving(folder):
    sent = queue.Queue()
    with ExitStack() as stack:
        dovecot = stack.enter_context(Dovecot({JUDGE: "s3cret"}))
        smtp = Submission(
            dovecot.accounts, lambda _, raw: sent.put((time.monotonic(), raw)), dovecot.authority
        )
        stack.enter_context(smtp)
        servers = dovecot.imap_settings(JUDGE), smtp.smtp_settings(JUDGE, dovecot.ca_file)
        keys = {"authserv_id": AUTHSERV_ID, "limits.letters_per_seat": 10_000}
        config = write_config(folder, *servers, **keys)
        command = [sys.executable, "-m", "turnpost", "serve", "--config", config]
        process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
        stack.callback(process.terminate)
        yield Served(process, dovecot, sent)


def spread(seconds):
    return f"median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s"


def receipts(judge, report, orders):
    """From an order's arrival in the mailbox until its receipt is with the SMTP server."""
    judge.write(FELLOWSHIP, orders, report)
    judge.next_letter()  # the first waits for the judge to start
    waits, cpu = [], judge.cpu()
    for _ in range(RECEIPTS):
        time.sleep(0.5)  # long enough for it to be in IDLE again
        arrived = judge.write(FELLOWSHIP, orders, report)
        waits.append(judge.next_letter()[0] - arrived)
    each = (judge.cpu() - cpu) / RECEIPTS
    print(f"{RECEIPTS} receipts with IDLE: {spread(waits)}; {each:.2f} s of CPU each")
    return max(waits) < 2


def one_deadline(judge, folder, games, report, orders):
    """Meanwhile a player in another game sends orders every five seconds."""
    move_deadlines(folder, time.time())
    began, cpu = time.monotonic(), judge.cpu()
    arrived = judge.write(FELLOWSHIP, orders, report)
    waits, memory, prompts = [], [], 0
    while len(memory) < games:
        at, head, raw = judge.next_letter()
        if head["X-Turnpost-Game"] == "live":
            waits.append(at - arrived)
            arrived = None
        elif head["X-Turnpost-Kind"] == "draft":
            memory.append(judge.megabytes("VmRSS"))
        elif head["X-Turnpost-Kind"] == "interrupt" and not head["To"].startswith("gm@"):
            judge.write(head["To"], "CONTINUE", Received(raw))
            prompts += 1
        if not arrived and at > began + 5 * len(waits):
            arrived = judge.write(FELLOWSHIP, orders, report)
    wall, peak = time.monotonic() - began, judge.megabytes("VmHWM")
    cpu = judge.cpu() - cpu
    print(f"{games} drafts, after {prompts} interrupts: {wall:.0f} s, with {cpu:.0f} s of CPU")
    quarters = ", ".join(f"{memory[games * n // 4 - 1]:.0f}" for n in (1, 2, 3, 4))
    print(f"  memory: peak {peak:.0f} MB; after each quarter of the drafts {quarters}")
    print(f"  {len(waits)} receipts meanwhile: {spread(waits)}")
    return wall < 120 and peak < 300 and max(waits) < 10


def idle_poll(folder, old_letters):
    """What the daemon does when it wakes to nothing: SQLite's steps, CPU time and wall time."""
    with Dovecot({JUDGE: "s3cret"}) as dovecot:
        imap = dovecot.imap_settings(JUDGE)
        config = load_config(write_config(folder, imap, {"host": "localhost"}))
        with closing(Judge(config)) as judge, Mailbox(imap) as mailbox:
            judge.db.execute("delete from folders")
            for number in range(old_letters):
                dovecot.deliver(JUDGE, f"Subject: {number} {time.time()}\r\n\r\n".encode())
            judge.poll(mailbox)
            judge.db.execute("update journal set state = 'handled'")
            time.sleep(3)  # Dovecot lists a Maildir afresh for as long as its last change is recent

            def once():
                began = time.monotonic()
                polled = judge.poll(mailbox)
                assert not (judge.handle_next() or judge.tick(polled) or judge.to_send(10))
                judge.next_due()
                return time.monotonic() - began

            cpu = time.process_time()
            wall = statistics.median(once() for _ in range(POLLS))
            cpu = (time.process_time() - cpu) / POLLS
            steps = [[], []]  # twice, as one poll a minute also notes its time
            for counted in steps:
                judge.db.conn.set_progress_handler(lambda counted=counted: counted.append(1), 1)
                once()
            judge.db.execute("delete from journal")
    return min(map(len, steps)), cpu, wall


def idle_polls(few, many, games):
    costs = []
    for folder, count, old in (
        (few, games // 10, 100),
        (many, games, 100),
        (few, games // 10, 10_000),
    ):
        costs.append(idle_poll(folder, old))
        steps, cpu, wall = costs[-1]
        print(
            f"Idle poll, {count} games and {old} old letters: {steps} SQLite steps, "
            f"{cpu * 1000:.2f} ms of CPU, {wall * 1000:.2f} ms in all"
        )
    return len({steps for steps, _, _ in costs}) == 1 and all(
        cpu < 2 * costs[0][1] for _, cpu, _ in costs
    )


def main(games=1000):
    with TemporaryDirectory() as folder:
        few, many = Path(folder) / "few", Path(folder) / "many"
        gather(few, games // 10)
        report, orders = gather(many, games)
        met = [idle_polls(few, many, games)]
        with closing(Judge(load_config(many / "config.toml"))) as judge:
            judge.db.execute("delete from folders")  # the next mailbox is another
        with serving(many) as judge:
            met += [
                receipts(judge, report, orders),
                one_deadline(judge, many, games, report, orders),
            ]
    print(f"Load average {os.getloadavg()[1]:.1f} on {os.cpu_count()} cores")
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
