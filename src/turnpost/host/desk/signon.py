"""njudge's SIGNON, which opens every letter there: a side's initial, the game, and a password."""

from turnpost.games import extras
from turnpost.games.contract import GM
from turnpost.host.desk.grammar import Command
from turnpost.host.desk.values import MASTER
from turnpost.host.office import Office
from turnpost.host.play.table import Table
from turnpost.host.store import matches


def initialled(office: Office, word: str) -> tuple[Table, str] | None:
    """The match and the seat in a word such as "Fvienna", unless that is a match's own name."""
    table = None if matches.load(office.db, word) else Table.load(office, word[1:])
    seat = table and {MASTER: GM, **extras.initials(table.game)}.get(word[0])
    return (table, seat) if table and seat else None


def own_seat(office: Office, sender: str, commands: list[Command]) -> tuple[Table, str] | None:
    """The writer's seat, if the letter signs on to it. That line has then done all its work."""
    for command in commands:
        found = command.name == "signon" and initialled(office, command.word("NAME").lower())
        if found and found[0].match.seats[found[1]].has(sender):
            commands.remove(command)
            return found
    return None
