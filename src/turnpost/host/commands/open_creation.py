"""Games whose creators the host has not named. The judge writes to nobody at their word."""

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM
from turnpost.host.commands import identity
from turnpost.host.play import turns
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.schedule import DAY, HOUR
from turnpost.host.services import Services
from turnpost.host.store import caps, matches
from turnpost.host.store.records import Match, Settings
from turnpost.post.addresses import untagged

MOST_OBSERVERS = 20
_LONGEST_FORMING = 30 * DAY
_TODAY = "open games"


def is_restricted(services: Services, match: Match) -> bool:
    """Until one of the host's gamesmasters takes it over."""
    return match.by_stranger and not identity.is_gamesmaster(services, match.seats[GM].address)


def need_room(services: Services, creator: str) -> None:
    most = services.config.open_games
    if not most:
        raise TurnpostError("Only this judge's gamesmasters can create a game. Ask its host.")
    games = [live.match for live in _unfinished(services) if not _never_filled(live)]
    if own := next((match for match in games if match.seats[GM].has(creator)), None):
        raise TurnpostError(f"You may run one game at a time, and {own.name} is not over.")
    if max(len(games), caps.so_far(services.db, _TODAY, services.clock())) >= most:
        raise TurnpostError("This judge has no room for another game just now. Ask its host.")


def note_created(services: Services) -> None:
    """Games that never filled give up their room to it."""
    caps.count(services.db, _TODAY, services.clock())
    for live in filter(_never_filled, _unfinished(services)):
        turns.end(live, "Its seats were not filled in 30 days.")
        live.save()


def need_own_address(creator: str, address: str) -> None:
    if address and untagged(address) != untagged(creator):
        raise TurnpostError(
            "Only the host's own gamesmasters can have the judge invite an address. Make the seat "
            '"open", and tell its player to send SIGNON with the game\'s name.'
        )


def need_modest(settings: Settings) -> None:
    """So that one game cannot use up the judge's mail."""
    if settings.schedule.gap < HOUR:
        raise TurnpostError("In your game, deadlines must be an hour apart at least.")
    if settings.observers > MOST_OBSERVERS:
        raise TurnpostError(f"Your game may have {MOST_OBSERVERS} observers at most.")


def _unfinished(services: Services) -> list[LiveMatch]:
    listed = [untagged(address) for address in services.config.gamesmasters]
    loaded = (LiveMatch.load(services, name) for name in matches.run_by_others(services.db, listed))
    return [live for live in loaded if live and is_restricted(services, live.match)]


def _never_filled(live: LiveMatch) -> bool:
    return live.match.stage == "forming" and live.now - live.match.since > _LONGEST_FORMING
