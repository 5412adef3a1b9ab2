"""HELP, RULES, LIST and CATALOGUE, which anyone may send."""

from turnpost.errors import TurnpostError
from turnpost.games import catalogue
from turnpost.games.extras import Edits, Rulebook
from turnpost.games.installed import AnyGame, game_class, game_names
from turnpost.host.desk.grammar import Command
from turnpost.host.desk.visit import Call, Visit
from turnpost.host.play.table import Table
from turnpost.host.store import matches
from turnpost.post.compose import Attachment
from turnpost.text import listed, read_file

TOPICS = (
    *("help", "rules", "list", "signon", "join", "orders", "delete", "clear", "check", "continue"),
    *("status", "report", "ready", "wait", "press", "absence", "draw", "address", "confirm"),
    *("resign", "create", "player", "deadline", "grace", "interrupt", "approval", "vacate"),
    *("standin", "process", "approve", "reject", "rule", "orders for", "note", "extend", "pause"),
    *("resume", "replace", "replay", "rollback", "end", "catalogue", "edition"),
    *("set", "broadcast", "signoff"),
)
_OTHER_NAMES = {"endpress": "press", "void": "orders for", "short": "deadline", "gm": "orders for"}
_OTHER_NAMES |= {"yes": "confirm", "held": "confirm"}
_MOST_LISTED = 50


def help_(call: Call, command: Command) -> str:
    asked = " ".join(command.word("TOPIC").lower().split()).removeprefix("on ")
    first = asked.partition(" ")[0].replace("-", "")
    topic = asked if asked in TOPICS else _OTHER_NAMES.get(first, first)
    if topic in TOPICS and topic != "help":
        return explain(call, topic)
    unknown = "" if topic in TOPICS else asked
    return call.render(
        "help", {"unknown": unknown, "games": game_names(call.office.config.variants)}
    )


def explain(call: Call, topic: str) -> str:
    game = call.table.game if topic == "rule" and isinstance(call, Visit) else None
    edits = game.edits if isinstance(game, Edits) else ""
    return call.render("topics", {"topic": topic, "edits": edits})


def rules(call: Call, command: Command) -> str:
    """A match's rules are those that it began with."""
    office, name = call.office, command.word("NAME").lower()
    names = game_names(office.config.variants)
    table = call.table if isinstance(call, Visit) else None
    if name and not (table and name == table.match.game):
        table = None if name in names else Table.load(office, name)
    if table:
        name, game = table.match.game, table.game
    elif name:
        found = game_class(name, office.config.variants)
        game = found(found.shipped_data())
    else:
        raise TurnpostError(f"Name a game after RULES. Choose from: {', '.join(names)}.")
    text = office.templates.game_part(name, game.templates, "rules", {"game": game}).text
    if not (pages := _rulebook(game)):
        return text
    call.files += [page for page in pages if page not in call.files]
    names = [page.name for page in pages]
    return f"This is a summary. For more, see the attached {listed(names)}.\n\n{text}"


def _rulebook(game: AnyGame) -> list[Attachment]:
    """Named .txt, which any phone can open."""
    return [
        Attachment(f"{page.stem}.txt", "text/plain; charset=utf-8", read_file(page).encode())
        for page in (game.rulebook if isinstance(game, Rulebook) else ())
    ]


def list_(call: Call, command: Command) -> str:
    """Only games with an open seat are public."""
    db = call.office.db
    names = matches.with_vacancies(db)[:_MOST_LISTED]
    context = {
        "games": game_names(call.office.config.variants),
        "matches": [matches.load(db, name) for name in names],
        "own": matches.seats_of(db, call.letter.sender)[:_MOST_LISTED],
    }
    return call.render("list", context)


def catalogue_(call: Call, command: Command) -> str:
    words = command.word("TEXT")
    found = catalogue.look_up(words)
    shown = found[:_MOST_LISTED] if words else [variant for variant in found if variant.playable]
    return call.render("catalogue", {"words": words, "variants": shown, "found": len(found)})
