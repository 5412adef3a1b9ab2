"""What every part of the host works with: the config, database, clock, games and templates."""

import secrets
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Literal

from sqlite_utils import Database

from turnpost.host.config import Config
from turnpost.host.store import outbox, tokens
from turnpost.host.store.game_data import GameData
from turnpost.host.store.outbox import Filing
from turnpost.host.templates import Context, Templates, fit
from turnpost.post.compose import Attachment, Outgoing
from turnpost.post.letter import Letter

Kind = Literal[
    "confirm",
    "invitation",
    "report",
    "map",
    "receipt",
    "reminder",
    "interrupt",
    "draft",
    "press",
    "notice",
    "error",
]
_UNFILED = Filing()


class Services:
    def __init__(self, config: Config, db: Database, clock: Callable[[], float]) -> None:
        self.config = config
        self.db = db
        self.clock = clock
        self.new_seed: Callable[[], bytes] = secrets.token_bytes
        self.games = GameData(db)
        self.templates = Templates(config.templates)

    def send(
        self,
        to: str,
        kind: Kind,
        template: str,
        context: Context,
        filing: Filing = _UNFILED,
        files: Sequence[Attachment] = (),
        answering: Letter | None = None,
    ) -> None:
        """Put a letter in the outbox, as part of the present transaction."""
        inline = {file.cid: file.alt for file in files if file.cid}
        given = {"judge": self.config.address, "inline": inline}
        page = self.templates.letter(template, {**given, **context})
        subject = tokens.scrub(page.subject)
        headers = {"X-Turnpost-Kind": str(kind)}
        if filing.match:
            subject = f"[{filing.match}] {subject} [{filing.token}]".removesuffix(" []")
            headers |= {"X-Turnpost-Game": filing.match, "X-Turnpost-Turn": str(filing.turn)}
        letter = Outgoing(
            sender=self.config.address,
            sender_name=self.config.name,
            to=to,
            subject=subject,
            text=fit(tokens.scrub(page.text)),
            html=page.html and tokens.scrub(str(page.html)),
            attachments=tuple(files),
            message_id=tokens.new_message_id(self.config.address),
            date=datetime.fromtimestamp(self.clock(), UTC),
            in_reply_to=answering.message_id if answering else None,
            references=answering.references if answering else (),
            headers=headers,
        )
        outbox.add(self.db, letter, kind, filing, answer=answering is not None)
