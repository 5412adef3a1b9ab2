"""`turnpost simulate`: bots play many games on every core, and the wins are counted."""

import json
import os
import signal
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from hashlib import sha256
from multiprocessing import parent_process
from statistics import median
from threading import Thread
from typing import Any

import click
from rich.console import Console
from rich.progress import track

from turnpost.games import selfplay
from turnpost.games.installed import game_class, open_game
from turnpost.games.selfplay import Result

DRAW = "draw"
MOST_GAMES = 100_000

_opened = cache(open_game)  # once in each process


@click.command("simulate", short_help="Have bots play many games, and count the wins.")
@click.argument("game")
@click.option(
    "--games",
    type=click.IntRange(1, MOST_GAMES),
    metavar="N",
    default=100,
    show_default=True,
    help="How many games to play.",
)
@click.option("--seed", default=1, show_default=True, help="Another number plays other games.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def command(game: str, games: int, seed: int, as_json: bool) -> None:
    """Have bots play whole games without mail, and count who wins and how."""
    seats = game_class(game).seats
    console = Console(stderr=True)
    playing = track(
        play_all(game, games, seed, _cores()),
        "Playing",
        total=games,
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
    figures = summary(seats, list(playing))
    click.echo(json.dumps(figures) if as_json else _table(figures))


def play_all(game: str, games: int, seed: int, cores: int) -> Iterator[Result]:
    """Each game has a seed of its own, so it does not matter which process plays it."""
    seeds = (sha256(f"simulate {seed} {number}".encode()).digest() for number in range(games))
    pool = ProcessPoolExecutor(min(cores, games), initializer=_follow_the_parent)
    try:
        yield from pool.map(partial(_play, game), seeds)
    finally:
        pool.shutdown(cancel_futures=True)


def summary(seats: tuple[str, ...], results: list[Result]) -> dict[str, Any]:
    """A shared victory counts for the first of its winners."""
    won: dict[str, list[Result]] = {seat: [] for seat in (*seats, DRAW)}
    for result in results:
        won[result.winners[0] if result.winners else DRAW].append(result)
    turns = [result.turns for result in results]
    return {
        "games": len(results),
        "wins": {seat: len(its) for seat, its in won.items()},
        "median_turns": median(turns),
        "ms_per_turn": round(1000 * sum(r.seconds for r in results) / max(1, sum(turns)), 1),
        "victories": [way for seat, its in won.items() for way in _ways(seat, its)],
    }


def _ways(winner: str, results: list[Result]) -> Iterator[dict[str, Any]]:
    for victory, games in Counter(result.victory for result in results).most_common():
        turns = sorted(result.turns for result in results if result.victory == victory)
        yield {
            "winner": winner,
            "victory": victory,
            "games": games,
            "median_turns": median(turns),
            "games_by_turns": Counter(turns),
        }


def _table(figures: dict[str, Any]) -> str:
    def row(name: str, games: int) -> str:
        return f"{name:<28}{games:>6}{games / figures['games']:>8.1%}"

    lines = [f"{'Winner':<28}{'Games':>6}{'Share':>8}{'Median turns':>14}"]
    for seat, wins in figures["wins"].items():
        lines.append(row(seat, wins))
        for way in figures["victories"]:
            if way["winner"] == seat and way["victory"]:
                lines.append(
                    f"{row('  ' + way['victory'], way['games'])}{way['median_turns']:>14g}"
                )
    lines.append(f"{row('all', figures['games'])}{figures['median_turns']:>14g}")
    return "\n".join([*lines, "", f"A turn took {figures['ms_per_turn']} ms to resolve."])


def _play(game: str, seed: bytes) -> Result:
    return selfplay.play(_opened(game), seed)


def _follow_the_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it however it is stopped."""

    def stop_with_it() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=stop_with_it, daemon=True).start()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
