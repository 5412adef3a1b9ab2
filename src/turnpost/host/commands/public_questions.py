"""HELP, RULES, LIST and CATALOGUE, which anyone may send."""

from turnpost.errors import TurnpostError
from turnpost.games import catalogue, extras
from turnpost.games.installed import AnyGame, game_class, game_names
from turnpost.host.commands import game_questions
from turnpost.host.commands.request import Request
from turnpost.host.commands.seat_request import SeatRequest
from turnpost.host.parsing import other_judges
from turnpost.host.parsing.grammar import Command
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.store import matches, observers, punctuality
from turnpost.post.compose import Attachment
from turnpost.text import counted, listed, read_file

TOPICS = (
    *("help", "rules", "list", "signon", "join", "orders", "delete", "clear", "check", "continue"),
    *("status", "report", "ready", "wait", "press", "absence", "draw", "address", "confirm"),
    *("resign", "create", "player", "deadline", "grace", "interrupt", "approval", "vacate"),
    *("standin", "process", "approve", "reject", "rule", "orders for", "note", "extend", "pause"),
    *("resume", "replace", "replay", "rollback", "end", "catalogue", "edition"),
    *("history", "summary", "observe", "standby", "unobserve", "observers", "prefer", "lot"),
    *("record", "ontime"),
    *("concede", "phase", "victory", "last year", "stalemate", "dias", "position"),
    *("set", "broadcast", "signoff", "map"),
)
_OTHER_NAMES = {"endpress": "press", "void": "orders for", "short": "deadline", "gm": "orders for"}
_OTHER_NAMES |= {"yes": "confirm", "held": "confirm", "nodias": "dias", "last": "last year"}
_OTHER_NAMES |= {"watch": "observe", "preference": "prefer"}
_MOST_LISTED = 50


def help_(request: Request, command: Command) -> str:
    asked = " ".join(command.word("TOPIC").lower().split()).removeprefix("on ")
    first = asked.partition(" ")[0].replace("-", "")
    topic = asked if asked in TOPICS else _OTHER_NAMES.get(first, first)
    if topic in TOPICS and topic != "help":
        return explain(request, topic)
    unknown = "" if topic in TOPICS else asked
    return request.render(
        "help", {"unknown": unknown, "games": game_names(request.services.config.variants)}
    )


def explain(request: Request, topic: str) -> str:
    edits = request.live.offered.edits if isinstance(request, SeatRequest) else ""
    return request.render("topics", {"topic": topic, "edits": edits})


def rules(request: Request, command: Command) -> str:
    """A match's rules are those that it began with."""
    services, name = request.services, command.word("NAME").lower()
    names = game_names(services.config.variants)
    live = request.live if isinstance(request, SeatRequest) else None
    if name and not (live and name == live.match.game):
        live = None if name in names else LiveMatch.load(services, name)
    if live:
        name, game = live.match.game, live.game
    elif name:
        name = catalogue.game_for(name, services.config.variants)
        found = game_class(name, services.config.variants)
        game = found({**found.shipped_data(), extras.STALEMATE: "0"})  # as people would play it
    else:
        raise TurnpostError(f"Name a game after RULES. Choose from: {', '.join(names)}.")
    text = services.templates.game_part(name, game.templates, "rules", {"game": game}).text
    if not (pages := _rulebook(game)):
        return text
    request.files += [page for page in pages if page not in request.files]
    names = [page.name for page in pages]
    return f"This is a summary. For more, see the attached {listed(names)}.\n\n{text}"


def _rulebook(game: AnyGame) -> list[Attachment]:
    """Named .txt, which any phone can open."""
    return [
        Attachment(f"{page.stem}.txt", "text/plain; charset=utf-8", read_file(page).encode())
        for page in extras.of(game).rulebook
    ]


def list_(request: Request, command: Command) -> str:
    """A game is shown to strangers only while it has an open seat."""
    if command.game:
        return game_questions.listing(request, command)
    db = request.services.db
    names = matches.with_vacancies(db)[:_MOST_LISTED]
    context = {
        "games": game_names(request.services.config.variants),
        "matches": [matches.load(db, name) for name in names],
        "own": matches.seats_of(db, request.reader)[:_MOST_LISTED],
        "observed": observers.followed_by(db, request.reader)[:_MOST_LISTED],
    }
    return request.render("list", context)


def lacking(request: Request, command: Command) -> str:
    raise TurnpostError(other_judges.explain(command))


def record(request: Request, command: Command) -> str:
    """Nobody is told another's."""
    own = punctuality.of(request.services.db, request.reader)
    if not own.due:
        return "You have had no deadline on this judge yet, and so have missed none."
    return (
        f"On this judge you have kept {own.kept} of {counted(own.due, 'deadline')}: {own.percent}%."
    )


def catalogue_(request: Request, command: Command) -> str:
    words = command.word("TEXT")
    found = catalogue.look_up(words, request.services.config.variants)
    shown = found[:_MOST_LISTED] if words else [variant for variant in found if variant.playable]
    return request.render("catalogue", {"words": words, "variants": shown, "found": len(found)})
