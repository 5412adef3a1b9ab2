"""njudge's SIGNON, which opens every letter there: a side's initial, the game, and a password."""

from turnpost.games.contract import GM
from turnpost.host.parsing.grammar import Command
from turnpost.host.parsing.values import MASTER
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.services import Services
from turnpost.host.store import matches


def initialled(services: Services, word: str) -> tuple[LiveMatch, str] | None:
    """The match and the seat in a word such as "Fvienna", unless that is a match's own name."""
    live = None if matches.load(services.db, word) else LiveMatch.load(services, word[1:])
    seat = live and {MASTER: GM, **live.offered.initials}.get(word[0])
    return (live, seat) if live and seat else None


def own_seat(
    services: Services, sender: str, commands: list[Command]
) -> tuple[LiveMatch, str] | None:
    """The writer's seat, if the letter signs on to it. That line has then done all its work."""
    for command in commands:
        found = command.name == "signon" and initialled(services, command.word("NAME").lower())
        if found and found[0].match.seats[found[1]].has(sender):
            commands.remove(command)
            return found
    return None
