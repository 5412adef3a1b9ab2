"""Sides by lot. Until the draw, their players sit as entrant-1, entrant-2 and so on.

docs/gamesmaster.md gives the method, and mail_templates/parts/lot.txt the way to check it.
"""

from collections.abc import Collection, Mapping, Sequence

from turnpost.games.dice import Dice
from turnpost.host.play import letters, turns
from turnpost.host.play.live_match import LiveMatch
from turnpost.host.store import renaming

Preferences = Sequence[Sequence[str]]  # the best first; sides of one rank are liked equally

ANY = "any"  # as a side: whichever is drawn


def assign(dice: Dice, sides: Collection[str], lists: Mapping[str, Preferences]) -> dict[str, str]:
    """Each entrant's side, in the order of the lot. No list can gain by hiding a true wish."""
    order = dice.shuffle("lot", lists)
    drawn: dict[str, str] = {}
    for by_list in (True, False):
        for name in [name for name in order if name not in drawn]:
            free = [
                side for side in dice.shuffle(f"lot/{name}", sides) if side not in drawn.values()
            ]
            ranks = lists[name] if by_list else [sides]
            if side := next((side for rank in ranks for side in free if side in rank), None):
                drawn[name] = side
    return {name: drawn[name] for name in order}


def draw_if_full(live: LiveMatch) -> None:
    """Seats change their names here, so this comes after all else that a letter does."""
    match = live.match
    if match.entrants and match.is_full and not match.unchecked:
        _draw(live)
        turns.start_if_full(live)


def _draw(live: LiveMatch) -> None:
    """Move each entrant to its side, with all that was filed under its number."""
    match = live.match
    wished = match.settings.preferences
    lists = {name: match.seats[name].prefers if wished else [] for name in match.entrants}
    match.lot_result = assign(Dice(match.seed), match.lot, lists)
    for name, side in match.lot_result.items():
        match.seats[side] = match.seats.pop(name)
        match.seats[side].prefers = []
        renaming.rename_seat(live.services.db, match.name, name, side)
    match.seats = {name: match.seats.pop(name) for name in live.game.seats} | match.seats
    for name, side in match.lot_result.items():
        context = {"entrant": name, "prefers": lists[name], **letters.invitation(live, side)}
        live.write(side, "notice", "notices/drawn", context)
