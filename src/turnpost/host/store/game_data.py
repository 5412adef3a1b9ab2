"""Games, opened with the data that each match began with."""

from hashlib import sha256

from msgspec import json
from sqlite_utils import Database

from turnpost.games.contract import Data
from turnpost.games.installed import AnyGame, open_game


class GameData:
    """Data is stored once, and opened once, however many matches share it: opening is slow."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._opened: dict[tuple[str, str], AnyGame] = {}

    def keep(self, data: Data) -> str:
        """Keep a copy of a game's data as it is today, and return its digest."""
        files = json.encode(dict(data), order="sorted")
        digest = sha256(files).hexdigest()
        self._db.table("game_data").insert({"digest": digest, "files": files}, ignore=True)
        return digest

    def open(self, game: str, digest: str) -> AnyGame:
        if (game, digest) not in self._opened:
            files = self._db.table("game_data").get(digest)["files"]
            data = json.decode(files, type=dict[str, str])
            self._opened[game, digest] = open_game(game, data)
        return self._opened[game, digest]
