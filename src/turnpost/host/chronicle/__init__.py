"""A game's whole story, as one HTML file that needs nothing else."""

from functools import partial
from hashlib import sha256
from pathlib import Path

from sqlite_utils import Database

from turnpost.games import extras, webpage
from turnpost.games.installed import AnyGame
from turnpost.host.chronicle import public_story, story
from turnpost.host.chronicle.public_record import PublicRecord
from turnpost.host.store import matches
from turnpost.host.store.records import Match
from turnpost.host.templates import Templates


def heading(match: Match, public: bool) -> str:
    return f"The {'public record' if public else 'chronicle'} of {match.name}"


def write(
    db: Database, templates: Templates, game: AnyGame, match: Match, public: bool = False
) -> str:
    """Of a game still being played, only the published turns, and neither seed nor dice.

    The public page has only what anyone may know, and so is fit for a web site meanwhile.
    """
    if public:
        turns = partial(matches.load_turn, db, match.name)
        told = public_story.gather(PublicRecord(db, templates, game, match, turns))
    else:
        told = story.gather(db, templates, game, match)
    over = match.stage == "over"
    return webpage.write(
        Path(__file__).parent,
        ["page.js"],
        told,
        heading=heading(match, public),
        public=public,
        due="" if over else match.settings.schedule.show(match.deadline),
        turn=match.turn,
        title=game.title,
        outcome=story.public(match.outcome),
        has_dice=not public and "dice" not in extras.of(game).lacks,
        has_rolls=any(chapter.rolls for chapter in told.chapters),
        seed=match.seed.hex() if over and not public else "",
        seed_hash=sha256(match.seed).hexdigest(),
    )
