"""`turnpost status`: the games and the mail queues, for a person or a monitor."""

import json
import re
import time
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import click
from sqlite_utils import Database

from turnpost.cli._running import config_option
from turnpost.host.config import load_config
from turnpost.host.play.waiting import LONGEST_WAIT_FOR_GM
from turnpost.host.store import database, journal, matches, outbox, retries, unfetched
from turnpost.host.store.records import Match
from turnpost.text import counted


@click.command("status", short_help="Show the games and the mail queues.")
@config_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(config_file: Path, as_json: bool) -> None:
    """Show the games and the mail queues, and exit 1 if the judge needs attention."""
    config = load_config(config_file)
    with closing(database.read_store(Path(config.database))) as db:
        polled, oldest = database.recall(db, "polled"), outbox.oldest_untried(db)
        games, stalled = [], []
        for match in filter(None, (matches.load(db, name) for name in matches.names(db))):
            games.append(_game(match))
            stalled += _stalled(match)
        letters = {
            "handled": journal.count(db, "handled"),
            "set_aside": journal.count(db, "aside"),
            "waiting": outbox.count(db, "waiting"),
            "undeliverable": outbox.count(db, "failed"),
        }
        troubles = [*unfetched.troubles(db), *_sending_troubles(db)]
    troubles += stalled
    if (polled or 0) < time.time() - 120 - 2 * config.poll_seconds:
        troubles.append("The mailbox is not being read. Is `turnpost serve` running?")
    if oldest and oldest < time.time() - 3600:
        troubles.append("Letters have been waiting to go for over an hour. See the log.")
    if as_json:
        facts = {"polled": _iso(polled), "letters": letters, "games": games, "troubles": troubles}
        click.echo(json.dumps(facts))
    else:
        click.echo(f"Mailbox last read: {_iso(polled) or 'never'}")
        counts = (f"{count} {name.replace('_', ' ')}" for name, count in letters.items())
        click.echo(f"Letters: {', '.join(counts)}\n")
        row = "{name:20} {game:14} {turn:>4}  {stage:10} {deadline}"
        click.echo(row.format_map({key: key.title() for key in games[0]}) if games else "No games.")
        for game in games:
            click.echo(row.format_map({**game, "deadline": game["deadline"] or ""}).rstrip())
        for trouble in troubles:
            click.echo(f"\n{trouble}")
    if troubles:
        raise click.exceptions.Exit(1)


def _sending_troubles(db: Database) -> list[str]:
    """Recipients are not named, as it may be a secret that a seat was written to."""
    found = Counter(
        (state, re.sub(re.escape(recipient), "...", trouble, flags=re.IGNORECASE))
        for state, recipient, trouble in retries.troubles(db)
    )
    fates = {"waiting": "to be tried again", "failed": "given up"}
    return [
        f"{counted(count, 'letter')} {fates[state]}: {trouble}"
        for (state, trouble), count in found.most_common(10)
    ]


def _stalled(match: Match) -> list[str]:
    name, waited = match.name, time.time() - match.since
    if match.stage == "over":
        return []
    if match.fault:
        return [f"{name} is halted."]
    if match.unchecked:
        return [f"{name} was restored, and waits for its GM to check the seats."]
    if match.stage in ("draft", "ruling") and (match.overdue or waited > LONGEST_WAIT_FOR_GM):
        return [
            f"{name} has waited two weeks for its GM. `turnpost gm {name} ADDRESS` names another."
        ]
    return []


def _game(match: Match) -> dict[str, object]:
    """No more than a player may know, since the host may well be one."""
    stage = {"forming": "forming", "collecting": "open", "over": "over"}.get(match.stage, "closed")
    if stage != "over" and (match.fault or match.paused_at):
        stage = "halted" if match.fault else "paused"
    deadline = _iso(match.deadline) if stage == "open" else None
    facts = {"name": match.name, "game": match.game, "turn": match.turn}
    return {**facts, "stage": stage, "deadline": deadline}


def _iso(moment: float | None) -> str | None:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%dT%H:%M:%SZ}" if moment else None
