"""A database full of Ring games in mid-play, for benchmarks/host.py."""

import time
from contextlib import closing
from functools import cache
from hashlib import sha256
from itertools import count, cycle, islice

from msgspec import json, structs

from tests.host.club import GM, Club
from turnpost.games import selfplay
from turnpost.games.contract import Sheet
from turnpost.games.dice import Dice
from turnpost.games.installed import open_game
from turnpost.host.replay import pack
from turnpost.host.store import database, matches

SIDES = {side: f"{side}@club.test" for side in ("fellowship", "sauron", "saruman")}
FELLOWSHIP = SIDES["fellowship"]
POSITIONS, TURNS = 60, 10


@cache
def positions():
    """States from the first turns of bots' games, each with the sheets that were sent for it."""
    game = open_game("ring")

    def of_game(number):
        before = None
        for played in islice(selfplay.turns(game, bytes([number])), TURNS + 1):
            if before:
                written = played.letters[: len(SIDES)]
                read = {one.seat: game.read_orders(one.view, one.text, Sheet()) for one in written}
                yield pack(before), {seat: each.sheet for seat, each in read.items()}
            before = played.state

    return list(islice((each for number in count() for each in of_game(number)), POSITIONS))


def gather(folder, games):
    """Start one game, `live`, by mail, and copy it. Returns a report of it and orders in reply."""
    club = Club(folder)
    club.judge.close()
    club.now = time.time()
    club.open()
    seats = [f"PLAYER {side} {address}" for side, address in SIDES.items()]
    club.write(GM, "\n".join(["CREATE live ring", *seats, "DEADLINE every 3 days"]))
    club.reply(GM, "CONFIRM")
    for address in SIDES.values():
        club.reply(address, "JOIN", "invitation")
    match, turn = club.match("live"), club.turn("live")
    with closing(club.judge.db) as db, db.atomic():
        for number, (state, sheets) in zip(range(games), cycle(positions()), strict=False):
            name = f"game{number}"
            copy = structs.replace(match, name=name, seed=sha256(name.encode()).digest())
            matches.save(db, copy, due=copy.deadline)
            matches.save_turn(db, name, structs.replace(turn, state=state, sheets=sheets))
    game, report = open_game("ring"), club.last(FELLOWSHIP, "report")
    view = json.decode(report.files["report.json"], type=game.view_type)
    return report, "CLEAR\n" + game.bot(view, Dice(bytes(32)))


def move_deadlines(folder, moment):
    """Of every game but `live`."""
    with closing(database.open_store(folder / "turnpost.db")) as db:
        db.execute("begin immediate")
        for name in matches.names(db):
            if name != "live":
                match = structs.replace(matches.load(db, name), deadline=moment, remind_at=None)
                matches.save(db, match, due=moment)
        db.commit()
