"""The Ring: worn, passed on, seized and destroyed."""

from collections.abc import Callable

from turnpost.games.ring import ratings
from turnpost.games.ring.events import Event, Group, Why
from turnpost.games.ring.figures import Figure
from turnpost.games.ring.meaning import RING, Destroy, Meaning, Pick
from turnpost.games.ring.rules import CRACK, DARK, SARUMAN, SAURON
from turnpost.games.ring.state import NOBODY, Character, Fact
from turnpost.games.ring.turn.forces import trades
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.news import announce, onlookers, sides_of, tell, witness
from turnpost.games.ring.turn.position import Position


def put_on(turn: Position, bearer: Character) -> None:
    watchers = [one for one in onlookers(turn, bearer) if one.side != bearer.side]
    announce(turn, Event("put on"), [bearer], also=watchers)
    for side in sides_of(bearer, *watchers):
        witness(turn, "wear", [bearer], only=side)
    turn.state.worn = turn.stale = True
    if bearer.side != SAURON:
        region = turn.board.region[bearer.hex]
        tell(turn, SAURON, Event("felt put on", name=region))
        wearer = Figure("", "characters", ("Wizard",), bearer=True)
        turn.state.sides[SAURON].facts.append(Fact("wear", region, (wearer,)))


def pass_item(turn: Position, item: str, source: list[str], taker: Character) -> None:
    source.remove(item)
    taker.items.append(item)
    turn.stale = True
    if item == RING:
        turn.state.worn = False
        witness(turn, "take", [taker])


def note_whereabouts(turn: Position) -> None:
    """What the Ring's whereabouts change at once: the Crack of Doom, and Saruman's Nazgul."""
    state, crack = turn.state, turn.rules.hex_of(CRACK)
    for name in DARK:
        side = state.sides[name]
        seen = [sighting.race for sighting in side.sightings if sighting.hex == crack]
        if seen and side.crack == "closed":
            side.crack = "open"
        felt = name == SAURON or "Wizard" in seen
        if state.worn and state.ring_hex == crack and felt and side.crack != "open to Nazgul":
            side.crack = "open to Nazgul"
            tell(turn, name, Event("worn at the Crack", crack))
            wearer = Figure(crack, "characters", ("Wizard",), bearer=True)
            side.facts.append(Fact("wear", crack, (wearer,)))
    had, state.saruman_has_ring = state.saruman_has_ring, state.has_ring(SARUMAN)
    borrowed = [name for name in state.sides[SARUMAN].lent if name not in state.bound]
    if borrowed and state.saruman_has_ring and not had:
        state.bound += borrowed
        tell(turn, SARUMAN, Event("Nazgul bound", who=Group(tuple(borrowed))))


def destroy(turn: Position, destroying: set[str]) -> None:
    bearer = turn.state.bearer
    if not bearer or bearer.guard or bearer.name not in destroying:
        return
    if bearer.hex != turn.rules.hex_of(CRACK):
        undone = Meaning("other", Pick(names=(bearer.name,)), (Destroy(),))
        tell(turn, bearer.side, Event("not done", orders=(undone,), why=Why("not at the Crack")))
    elif _resists(turn, bearer, "destroy"):
        bearer.items.remove(RING)
        turn.state.worn = False
        announce(turn, Event("cast in"), [bearer])
    else:
        announce(turn, Event("could not cast in"), [bearer])


def wear_on(turn: Turn, unwearing: set[str]) -> None:
    """The first half of the Ring phase: corruption, and then any roll to take it off."""
    bearer = turn.state.bearer
    if not bearer or not turn.state.worn:
        return
    _corrupt(turn, bearer)
    if bearer.name not in unwearing:
        return
    if _resists(turn, bearer, "unwear"):
        turn.state.worn, turn.stale = False, True
        announce(turn, Event("took off"), [bearer], fact="unwear")
    else:
        announce(turn, Event("could not take off"), [bearer])


def seizures(turn: Position, seizing: set[str], watch: Callable[[], None]) -> None:
    """`watch` lets the bearer's side react to an attempt to seize it, before the roll."""
    for name, printed in turn.rules.characters.items():
        thief = turn.state.characters.get(name)
        victim = _victim(turn, thief) if thief and printed.covets else None
        if thief and victim and (name in seizing or _tempted(turn, thief)):
            announce(turn, Event("tried to seize"), [thief], [victim], fact="seize")
            watch()
            _seize(turn, thief)
        elif thief and not thief.guard and name in seizing:
            announce(turn, Event("no chance to seize"), [thief])


def _resists(turn: Position, bearer: Character, purpose: str) -> bool:
    will = ratings.rating(turn.rules, bearer).ring + 1 - bearer.corruption
    return turn.dice.roll(purpose) <= max(1, will)


def _corrupt(turn: Turn, wearer: Character) -> None:
    wearer.corruption += 1
    announce(turn, Event("corrupted", number=wearer.corruption), [wearer])
    if wearer.corruption >= turn.rules.tables.corrupted and wearer.side != SAURON:
        announce(turn, Event("mastered"), [wearer])
        trades.change_sides(turn, wearer, SAURON)
        tell(turn, SAURON, Event("wearer gained", wearer.hex), [wearer])
        witness(turn, "take", [wearer])


def _victim(turn: Position, thief: Character) -> Character | None:
    """The Ring cannot be seized from a wearer, or from a prisoner."""
    bearer = turn.state.bearer
    if not bearer or bearer is thief or bearer.hex != thief.hex or turn.state.worn:
        return None
    return None if bearer.guard or thief.guard else bearer


def _tempted(turn: Position, thief: Character) -> bool:
    if thief.side == NOBODY:
        return True
    unbidden = turn.dice.roll(f"temptation/{thief.name}") <= turn.rules.tables.chances["temptation"]
    return unbidden and ratings.race(turn.rules, thief) == "Man"


def _seize(turn: Position, thief: Character) -> None:
    victim = _victim(turn, thief)
    if victim is None:
        return
    if turn.dice.roll(f"seize/{thief.name}") > turn.rules.tables.chances["seize"]:
        announce(turn, Event("failed to seize"), [thief], [victim])
        return
    announce(turn, Event("seized"), [thief], [victim], fact="take")
    pass_item(turn, RING, victim.items, thief)
    if ratings.race(turn.rules, thief) == "Man":  # Gollum does not wear it
        put_on(turn, thief)
