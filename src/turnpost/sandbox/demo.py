"""A whole game by mail. Its players and GM know only what the judge's letters tell them."""

import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import json

from turnpost.errors import TurnpostError
from turnpost.games import extras
from turnpost.games.contract import GM
from turnpost.games.dice import Dice
from turnpost.games.installed import open_game
from turnpost.host.config import load_config
from turnpost.host.daemon import Daemon
from turnpost.host.templates import side
from turnpost.sandbox import setup
from turnpost.sandbox.archive import Archive
from turnpost.sandbox.correspondent import Correspondent, Received
from turnpost.sandbox.servers import MailServers

_PATIENCE = 60  # seconds without a letter, after which something must be wrong
_MOST_SECONDS = 90  # then the players agree to a draw
_MOST_PEOPLE = 3  # the judge's bots take any other seats, so that a long game ends in time


class Demo:
    """`tell` is given a line for each thing that happens."""

    def __init__(self, game: str, seed: int, out: Path, tell: Callable[[str], None]) -> None:
        self._name, self._game, self._tell = game, open_game(game), tell
        self._seed = sha256(f"demo {seed}".encode()).digest()
        self._people: dict[str, Correspondent] = {}
        self._finished: set[str] = set()
        self._began = time.monotonic()
        self.archive = Archive(out)
        self.outcome = ""

    def play(self) -> None:
        addresses = dict(zip(self._game.seats, setup.PLAYERS[:_MOST_PEOPLE], strict=False))
        with ExitStack() as stack:
            servers = stack.enter_context(MailServers(setup.ACCOUNTS))
            stack.enter_context(_judging(servers, self._seed))
            for seat, address in {GM: setup.GAMESMASTER, **addresses}.items():
                self._people[seat] = stack.enter_context(closing(Correspondent(servers, address)))
            lines = [f"PLAYER {seat} {addresses.get(seat, 'bot')}" for seat in self._game.seats]
            if extras.STALEMATE in extras.of(self._game).options:
                lines.append("STALEMATE 5 years")  # its correspondents are bots, and never vote
            self._send(GM, "\n".join([f"CREATE demo {self._name}", *lines, "DEADLINE daily"]))
            self._tell(f"The gamesmaster writes CREATE for a game of {self._game.title}.")
            self._read_until_over()

    def _read_until_over(self) -> None:
        heard = time.monotonic()
        while len(self._finished) < len(self._people):
            for seat, person in self._people.items():
                for mail in person.new_mail():
                    heard = time.monotonic()
                    self.archive.keep(seat, mail)
                    self._read(seat, mail)
            if time.monotonic() > heard + _PATIENCE:
                raise TurnpostError("The demo's judge has stopped answering.")
            time.sleep(0.05)

    def _read(self, seat: str, mail: Received) -> None:
        opening = mail.text.partition("\n\n")[0]
        over = re.search(r"The game is over\. (.*)", " ".join(opening.split()))
        if mail.kind == "error" and re.search(r"\bfault\b", mail.text):
            raise TurnpostError(f"The demo's judge wrote to {side(seat)}:\n\n{mail.text}")
        if page := mail.files.get("demo-chronicle.html"):
            if seat == GM:
                self.archive.keep_chronicle(page)
            self._finished.add(seat)
        elif over and mail.kind in ("report", "notice"):
            self.outcome = over[1]
        elif seat == GM:
            self._as_gm(mail)
        else:
            self._as_player(seat, mail)

    def _as_gm(self, mail: Received) -> None:
        if mail.kind == "confirm":
            self._send(GM, "CONFIRM", mail)
        elif mail.kind == "draft":
            self._send(GM, "APPROVE", mail)
            self._tell(f"Turn {mail.turn}: the orders are in, and the gamesmaster replies APPROVE.")

    def _as_player(self, seat: str, mail: Received) -> None:
        if mail.kind == "invitation":
            self._send(seat, "JOIN", mail)
            self._tell(f"{side(seat)} is invited, and replies JOIN.")
        elif mail.kind == "report" and "Orders are due" in mail.text:
            late = time.monotonic() > self._began + _MOST_SECONDS
            orders = self._orders(seat, mail, "report.json")
            self._send(seat, f"{orders}\n\nREADY" + "\nDRAW" * late, mail)
        elif mail.kind == "interrupt":
            self._send(seat, f"{self._orders(seat, mail, 'prompt.json')}\n\nCONTINUE", mail)
            self._tell(f"Turn {mail.turn}: {side(seat)} is interrupted, and answers by mail.")
        elif mail.kind == "receipt" and "send READY again" in " ".join(mail.text.split()):
            self._send(seat, "READY", mail)

    def _orders(self, seat: str, mail: Received, file: str) -> str:
        view = json.decode(mail.files[file], type=self._game.view_type)
        own_seed = sha256(self._seed + f"{seat} {file}".encode()).digest()
        return self._game.bot(view, Dice(own_seed, mail.turn)).strip()

    def _send(self, seat: str, text: str, to: Received | None = None) -> None:
        self._people[seat].send(text, "" if to else "A new game", to)
        self.archive.keep_sent(seat, to.turn if to else 0, text.strip())


@contextmanager
def _judging(servers: MailServers, seed: bytes) -> Iterator[None]:
    with TemporaryDirectory(prefix="turnpost-demo-") as folder:
        config = load_config(setup.write_config(Path(folder), servers))
        with Daemon(config) as daemon:
            daemon.judge.services.new_seed = lambda: seed
            thread = threading.Thread(target=daemon.run, name="judge")
            thread.start()
            try:
                yield
            finally:
                daemon.stop()
                thread.join()
