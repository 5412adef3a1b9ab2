"""Capture, identification and escape (6.3)."""

from turnpost.games.ring import ratings
from turnpost.games.ring.events import Event, Group, Kind
from turnpost.games.ring.meaning import RING
from turnpost.games.ring.rules import FELLOWSHIP, GOLLUM, SARUMAN, SAURON, SIDES
from turnpost.games.ring.state import NOBODY, Character, Unit
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.news import announce, group, tell, witness
from turnpost.games.ring.turn.position import Position
from turnpost.games.ring.turn.records import Dropped


def capture(turn: Turn, taken: list[Character], guard: Unit, search: bool = False) -> None:
    for side in SIDES:
        if own := [one for one in taken if one.side == side]:
            witness(turn, "capture", [guard], own, only=side)
    for one in taken:
        lose_guard(turn, one)
        if job := turn.orders.jobs.get(one.name):
            turn.orders.dropped.append(Dropped(job.order, [one], job.plan[1:], "captive"))
        turn.dismiss(one)
        turn.state.worn &= RING not in one.items
        one.guard, one.taken_at, one.released_by = guard.name, one.hex, ""
        one.wounds = min(one.wounds, ratings.endurance(turn.rules, one) - 1)
        one.named_by = [guard.side] if _can_name(turn, one, guard.side) else []
    witness(turn, "capture", [guard], taken, only=guard.side)
    region = turn.board.region[guard.hex] if search else ""
    announce(turn, Event("captured", name=region), [guard], taken)
    for one in taken:
        if one.named_by:
            _learn_name(turn, one)
        if one.name == GOLLUM:
            one.side = NOBODY


def hand_over(turn: Position, held: list[Character], guard: Unit) -> None:
    for one in held:
        one.guard, one.hidden = guard.name, guard.hidden
        one.mode = "ambush" if guard.mode == "ambush" else "hold"
    turn.stale = True


def free(turn: Position, ones: list[Character], how: Kind) -> None:
    guard = turn.state.unit(ones[0].guard)
    assert guard is not None
    whom = [guard] if how == "released" else []
    announce(turn, Event(how), ones, whom, also=[guard], fact="escape")
    unbind(turn, ones)


def release(turn: Turn, ones: list[Character], how: Kind) -> None:
    """The side that lets them go gives them time to leave."""
    for one in ones:
        one.released_by = turn.state.master(one)
        turn.fights.released.add(one.name)
    free(turn, ones, how)


def unbind(turn: Position, ones: list[Character]) -> None:
    for one in ones:
        one.guard, one.taken_at, one.named_by = "", "", []
        one.track = [one.hex]  # its side does not learn where it was taken to
        one.mode, one.hidden = "hold", False
    turn.stale = True


def lose_guard(turn: Position, guard: Unit) -> None:
    if held := turn.prisoners(guard):
        free(turn, held, "guard gone")


def identify(turn: Position) -> None:
    """Any character can name a prisoner, but a hobbit only Saruman, or Sauron in his tower."""
    for one in turn.state.characters.values():
        side = one.guard and turn.state.master(one)
        if side and side not in one.named_by and _can_name(turn, one, side):
            was = group(turn, side, [one])
            one.named_by.append(side)
            _learn_name(turn, one, was)


def _learn_name(turn: Position, one: Character, was: Group | None = None) -> None:
    """What a captor learns along with a prisoner's name. `was` is how it was known till now."""
    side, turn.stale = turn.state.master(one), True
    items = tuple(sorted(one.items))
    if was or items:
        kind: Kind = "carries" if not was else "identified carrying" if items else "identified"
        tell(turn, side, Event(kind, one.hex, who=was, name=one.name, items=items))
    witness(turn, "identify", [], [one], only=side)
    if RING in one.items:
        witness(turn, "take", [turn.state.unit(one.guard) or one], [one], only=side)


def escapes(turn: Position, escaping: set[str]) -> None:
    chances = turn.rules.tables.chances
    for name in sorted(escaping):
        one = turn.state.characters.get(name)
        if one is None or not one.guard:
            continue
        here = turn.at[one.hex]
        friend = any(turn.state.master(unit) == one.side for unit in here)
        chance = chances["escape_with_friend" if friend else "escape"]
        if turn.dice.roll(f"escape/{name}") <= chance:
            free(turn, [one], "escaped")
        else:
            tell(turn, one.side, Event("failed to escape", name=name))


def _can_name(turn: Position, one: Character, side: str) -> bool:
    present = [c.name for c in turn.characters(one.hex) if c.side == side and not c.guard]
    if side == SAURON and one.hex == turn.rules.hex_of("Barad-Dur"):
        return True
    if ratings.race(turn.rules, one) == "Hobbit" and side != FELLOWSHIP:
        return side == SARUMAN and "Saruman" in present
    return bool(present)
