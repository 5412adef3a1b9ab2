"""DRAW and CONCEDE. Bots and empty seats have no vote, and no answer tells how others voted."""

from turnpost.errors import TurnpostError
from turnpost.host.commands.seat_request import SeatRequest
from turnpost.host.parsing import values
from turnpost.host.parsing.grammar import Command
from turnpost.host.play import seats, turns
from turnpost.host.play.live_match import LiveMatch
from turnpost.text import listed

_SECRET = "Your vote is secret, and lasts for this turn."


def draw(request: SeatRequest, command: Command) -> str:
    live, seat, turn = request.live, request.seat, request.live.turn
    if command.has("none"):
        turn.draw_votes.discard(seat)
        turn.draw_lists.pop(seat, None)
        return "You do not vote for a draw."
    named = _named(request, command)
    partial = bool(named) and {*named} != {*seats.survivors(live)}
    if named and live.match.settings.dias and (partial or live.game.secret):
        raise TurnpostError(
            "A draw here includes every side that is left. To vote for one, send DRAW. To give "
            "the game to one side, send CONCEDE and its name."
        )
    turn.draw_votes.add(seat)
    turn.draw_lists.pop(seat, None)
    if named:
        turn.draw_lists[seat] = named
    _count(live, seat)
    if live.match.settings.dias:
        return f"You vote for a draw. {_SECRET}"
    sides = listed(map(live.side, named)) or "every side that is left"
    smaller = "that includes you" if seat in named or not named else "of them, with or without you"
    return f"You vote for a draw among {sides}, or any smaller one {smaller}. {_SECRET}"


def concede(request: SeatRequest, command: Command) -> str:
    live, seat = request.live, request.seat
    if command.has("none"):
        live.turn.concessions.pop(seat, None)
        return "You do not concede."
    winner, *others = _named(request, command) or [""]
    if others or not winner:
        raise TurnpostError("Name the one side that is to win.")
    if winner == seat:
        live.turn.concessions.pop(seat, None)
        return "You need not vote for your own win. It is for the others to concede."
    live.turn.concessions[seat] = winner
    _count(live, seat)
    return f"You vote to concede the game to {live.side(winner)}. {_SECRET}"


def _named(request: SeatRequest, command: Command) -> list[str]:
    """In a game with secrets, no refusal may tell that another side is out."""
    live, left = request.live, seats.survivors(request.live)
    if request.seat not in left:
        raise TurnpostError("Only a side that is still in the game has a vote.")
    words = [word for word in command.words("NAME") if word.lower() not in ("dias", "all")]
    named = values.sides(words, live.match.players, live.offered.initials)
    if gone := [live.side(side) for side in named if side not in left and not live.game.secret]:
        raise TurnpostError(f"That names a side that is out of the game: {listed(gone)}.")
    return [side for side in live.match.players if side in named]


def _count(live: LiveMatch, voter: str) -> None:
    """Of the results that every person accepts, the one that the most sides share is taken."""
    seats.note_move(live, voter)
    match, left = live.match, seats.survivors(live)
    people = [side for side in left if not (match.seats[side].bot or match.seats[side].vacant)]
    widest = [side for side in left if all(side in (*_list(live, p), p) for p in people)]
    for result in (widest, *([side] for side in left)):
        if not result or result == [voter] == people:
            continue  # nobody wins by their own vote alone
        if all(_accepts(live, person, result) for person in people):
            turns.end(live, _outcome(live, result, everyone=result == left))
            return


def _list(live: LiveMatch, seat: str) -> list[str]:
    """A side that has not voted accepts only its own win."""
    if seat not in live.turn.draw_votes:
        return [seat]
    return live.turn.draw_lists.get(seat) or seats.survivors(live)


def _accepts(live: LiveMatch, seat: str, result: list[str]) -> bool:
    """njudge's rule: a vote covers any part of its list, but a side that lists itself stays in."""
    if result in ([seat], [live.turn.concessions.get(seat)]):
        return True
    if live.match.settings.dias:
        return seat in live.turn.draw_votes and result == _list(live, seat) == seats.survivors(live)
    own = _list(live, seat)
    return {*result} <= {*own, seat} and (seat in result or seat not in own)


def _outcome(live: LiveMatch, result: list[str], everyone: bool) -> str:
    if everyone:
        return "The players have agreed to a draw."
    sides = listed(map(live.side, result))
    if result[1:]:
        return f"The players have agreed to a draw between {sides}."
    return f"The players have conceded the game to {sides}."
