"""Runs the daemon again and again, and ends each of its lives with SIGKILL.

    python -m tests.host.killer CONFIG boundaries|random [broken]

It prints a line for each death. Once its standard input has a line, the daemon is left alone, and
when that closes, it is stopped. Each life is forked from one warm process, so it costs little.
"""

import fcntl
import gc
import itertools
import os
import random
import select
import signal
import sqlite3
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.host.club import GM, RED, Club
from turnpost.cli._running import log_to_stderr, on_signal
from turnpost.host.config import load_config
from turnpost.host.daemon import Daemon
from turnpost.host.store import journal
from turnpost.post.sender import Sender

# No life outlasts its first commit, so the next meets the next boundary and none is passed over.
BOUNDARIES = ("before a commit", "after a send or a commit", "before a commit", "after a commit")


def die(where):
    os.write(1, f"{where}\n".encode())
    os.kill(os.getpid(), signal.SIGKILL)


def arm(boundary):
    """Watch the daemon from outside: its SQL as SQLite traces it, and its use of SMTP."""
    connect, send = sqlite3.connect, Sender.send

    def watched(path, **options):
        connection = connect(path, **options)

        def trace(statement):
            if connection.total_changes and not connection.in_transaction:
                die("after a commit")
            if connection.total_changes and statement == "COMMIT" and "before" in boundary:
                die("before a commit")

        if path != ":memory:":
            connection.set_trace_callback(trace)
        return connection

    sqlite3.connect = watched
    if "send" in boundary:
        Sender.send = lambda *letter: send(*letter) or die("after a send")


def break_the_rule():
    """Commit a letter's effects before its mark, which the audit must notice."""
    mark = journal.mark

    def mark_apart(db, *entry):
        db.conn.execute("COMMIT")
        db.conn.execute("BEGIN")
        mark(db, *entry)

    journal.mark = mark_apart


def warm_up():
    """Load what a judge loads on first use: grammars, templates and fonts."""
    with TemporaryDirectory() as folder:
        club = Club(Path(folder) / "club").begin()
        club.reply(RED, "PRESS TO blue: ahoy")
        club.write(RED, "Dig 7", club.interrupt())
        club.reply(GM, "APPROVE", "draft")
        club.reply(GM, "END")
        club.judge.close()
    gc.freeze()  # or each child would copy every page that the collector looks at


def be_born(config, boundary=None):
    """The child's pid, and a pipe that closes when it dies."""
    grave, breath = os.pipe()
    if pid := os.fork():
        os.close(breath)
        with suppress(ProcessLookupError, PermissionError):  # it is dead already
            os.setpgid(pid, pid)
        return pid, grave
    try:
        if boundary:
            arm(boundary)
        with Daemon(config) as daemon:
            on_signal(daemon.stop)
            daemon.run()
    finally:
        os._exit(1 if sys.exception() else 0)


def wait_for_lock(config):
    """A rehearsal that was killed as it was being started holds it a moment longer."""
    with Path(f"{config.database}-lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)


def main(config_file, plan, broken=None):
    warm_up()
    log_to_stderr()
    if broken:
        break_the_rule()
    config, dice = load_config(Path(config_file)), random.Random(0)
    for boundary in itertools.cycle(BOUNDARIES if plan == "boundaries" else [None]):
        pid, grave = be_born(config, boundary)
        longest = 0.04 * (1 + os.getloadavg()[0] / os.cpu_count())  # time for a few steps
        span = None if boundary else dice.uniform(0, longest)
        woken = select.select([grave, 0], [], [], span)[0]
        os.kill(pid, signal.SIGKILL)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)  # and any rehearsal, as a power cut would
        assert os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) == -signal.SIGKILL
        os.close(grave)
        wait_for_lock(config)
        if 0 in woken:
            break
        if not boundary:
            os.write(1, b"at random\n")
    pid, _ = be_born(config)
    sys.stdin.read()
    os.kill(pid, signal.SIGKILL)
    os.waitpid(pid, 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
