"""njudge's SIGNON, which opens every letter there: a side's initial, the game, and a password."""

from turnpost.games.contract import GM
from turnpost.host.parsing.contents import Contents
from turnpost.host.parsing.grammar import Command, parse
from turnpost.host.parsing.values import MASTER
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.services import Services
from turnpost.host.store import matches

OBSERVER = "o"  # unless it is a side's initial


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
        found = command.name == "signon" and _seat_named(services, sender, command)
        if found and found[0].match.seats[found[1]].has(sender):
            commands.remove(command)
            return found
    return None


def _seat_named(services: Services, sender: str, signon: Command) -> tuple[LiveMatch, str] | None:
    name = signon.word("NAME").lower()
    if not (signon.has("any_side") and (live := LiveMatch.load(services, name))):
        return initialled(services, name)
    own = [seat for seat, holder in live.match.players.items() if holder.has(sender)]
    return (live, own[0]) if len(own) == 1 else None


def regroup(services: Services, asked: Contents) -> None:
    """SIGNON takes the SET PREFERENCE under it, and for an observer it is OBSERVE or UNOBSERVE."""
    for signon in asked.named("signon"):
        word = signon.word("NAME").lower()
        watched = word[0] == OBSERVER and matches.load(services.db, word[1:])
        if watched and not (matches.load(services.db, word) or initialled(services, word)):
            taken = asked.take("resign")
            if command := parse(f"{'UNOBSERVE' if taken else 'OBSERVE'} {word[1:]}"):
                signon.tree = command.tree
        else:
            signon.body = [command.line for command in asked.take("prefer")[-1:]]
