"""A game's whole story, as one HTML file that needs nothing else."""

import gzip
from base64 import b64encode
from functools import partial
from hashlib import sha256
from pathlib import Path

import jinja2
from markupsafe import Markup
from msgspec import json
from sqlite_utils import Database

from turnpost.games import extras
from turnpost.games.installed import AnyGame
from turnpost.host.chronicle import public_story, story
from turnpost.host.chronicle.public_record import PublicRecord
from turnpost.host.raster import FONT_FILES
from turnpost.host.store import matches
from turnpost.host.store.records import Match
from turnpost.host.templates import Templates

_HERE = Path(__file__).parent


def write(db: Database, templates: Templates, game: AnyGame, match: Match) -> str:
    """Of a game still being played, only the published turns, and neither seed nor dice."""
    return _page(story.gather(db, templates, game, match), game, match, public=False)


def write_public(db: Database, templates: Templates, game: AnyGame, match: Match) -> str:
    """Only what anyone may know, and so fit for a web site while the game goes on."""
    record = PublicRecord(db, templates, game, match, partial(matches.load_turn, db, match.name))
    told = public_story.gather(record)
    return _page(told, game, match, public=True)


def heading(match: Match, public: bool) -> str:
    return f"The {'public record' if public else 'chronicle'} of {match.name}"


def _page(told: story.Story, game: AnyGame, match: Match, public: bool) -> str:
    over = match.stage == "over"
    script = (_HERE / "page.js").read_text("utf-8")
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    page = environment.from_string((_HERE / "page.html").read_text("utf-8"))
    return page.render(
        heading=heading(match, public),
        public=public,
        due="" if over else match.settings.schedule.show(match.deadline),
        turn=match.turn,
        title=game.title,
        outcome=story.public(match.outcome) if over else "",
        has_dice=not public and "dice" not in extras.of(game).lacks,
        has_rolls=any(chapter.rolls for chapter in told.chapters),
        seed=match.seed.hex() if over and not public else "",
        seed_hash=sha256(match.seed).hexdigest(),
        fonts={file.stem.rpartition("-")[2]: _base64(file.read_bytes()) for file in FONT_FILES},
        style=Markup((_HERE / "page.css").read_text("utf-8")),
        script=Markup(script),
        script_hash=_base64(sha256(script.encode()).digest()),
        story=_base64(gzip.compress(json.encode(told), mtime=0)),
    )


def _base64(data: bytes) -> str:
    return b64encode(data).decode()
