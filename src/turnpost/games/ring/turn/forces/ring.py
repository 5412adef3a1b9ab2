"""The Ring: worn, passed on, seized and destroyed."""

from collections.abc import Callable

from turnpost.games.ring import prose, ratings
from turnpost.games.ring.figures import Figure
from turnpost.games.ring.meaning import RING, Destroy, Seize, Unwear
from turnpost.games.ring.rules import CRACK, DARK, SARUMAN, SAURON
from turnpost.games.ring.state import NOBODY, Character, Fact
from turnpost.games.ring.turn.forces import trades
from turnpost.games.ring.turn.news import announce, tell, witness
from turnpost.games.ring.turn.world import Turn


def put_on(turn: Turn, bearer: Character) -> None:
    announce(turn, "ring", "{who} put on the Ring at {where}.", [bearer], event="wear")
    turn.state.worn = turn.stale = True
    if bearer.side != SAURON:
        region = turn.board.region[bearer.hex]
        tell(turn, SAURON, "ring", f"The Eye feels the Ring put on in {prose.the(region)}.")
        wearer = Figure("", "characters", ("Wizard",), bearer=True)
        turn.state.sides[SAURON].facts.append(Fact("wear", region, (wearer,)))


def pass_item(turn: Turn, item: str, source: list[str], taker: Character) -> None:
    source.remove(item)
    taker.items.append(item)
    turn.stale = True
    if item == RING:
        turn.state.worn = False
        witness(turn, "take", [taker])


def notice(turn: Turn) -> None:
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
            text = "The Ring is worn at the Crack of Doom! Now even the Nazgul may enter it."
            tell(turn, name, "ring", text, crack)
            wearer = Figure(crack, "characters", ("Wizard",), bearer=True)
            side.facts.append(Fact("wear", crack, (wearer,)))
    had, state.saruman_has_ring = state.saruman_has_ring, state.has_ring(SARUMAN)
    borrowed = [name for name in state.sides[SARUMAN].lent if name not in state.bound]
    if borrowed and state.saruman_has_ring and not had:
        state.bound += borrowed
        text = f"With the Ring you command {prose.listed(map(prose.the, borrowed))} for good."
        tell(turn, SARUMAN, "ring", text)


def cast_into_the_fire(turn: Turn) -> None:
    turn.intents.settled.add(Destroy)
    bearer = turn.state.bearer
    if not bearer or bearer.guard or bearer.name not in turn.intents.destroying:
        return
    if bearer.hex != turn.rules.hex_of(CRACK):
        return
    if _masters_it(turn, bearer, "destroy"):
        bearer.items.remove(RING)
        turn.state.worn = False
        announce(turn, "ring", "{who} cast the Ring into the fire.", [bearer])
    else:
        announce(turn, "ring", "{who} stood at the Crack of Doom, and could not let go.", [bearer])


def ring_phase(turn: Turn, watch: Callable[[], None]) -> None:
    """`watch` lets the bearer's side react to an attempt to seize it, before the roll."""
    turn.intents.settled.add(Unwear)
    bearer = turn.state.bearer
    if bearer and turn.state.worn:
        _corrupt(turn, bearer)
    if bearer and turn.state.worn and bearer.name in turn.intents.unwearing:
        if _masters_it(turn, bearer, "unwear"):
            turn.state.worn, turn.stale = False, True
            announce(turn, "ring", "{who} took off the Ring.", [bearer], event="unwear")
        else:
            announce(turn, "ring", "{who} could not take off the Ring.", [bearer])
    for name, printed in turn.rules.characters.items():
        thief = turn.state.characters.get(name)
        if printed.covets and thief and (victim := _victim(turn, thief)) and _tempted(turn, thief):
            text = "{who} tried to seize the Ring from {whom} at {where}."
            announce(turn, "ring", text, [thief], [victim], "seize")
            watch()
            _grab(turn, thief)
        elif thief and not thief.guard and name in turn.intents.seizing:
            announce(turn, "ring", "{who} had no chance to seize the Ring.", [thief])
    turn.intents.settled.add(Seize)


def _masters_it(turn: Turn, bearer: Character, purpose: str) -> bool:
    will = ratings.rating(turn.rules, bearer).ring + 1 - bearer.corruption
    return turn.dice.roll(purpose) <= max(1, will)


def _corrupt(turn: Turn, wearer: Character) -> None:
    wearer.corruption += 1
    announce(turn, "ring", f"The Ring gnaws at {{who}}: corruption {wearer.corruption}.", [wearer])
    if wearer.corruption >= turn.rules.tables.corrupted and wearer.side != SAURON:
        announce(turn, "ring", "The Ring has mastered {who}, who now serves Sauron.", [wearer])
        trades.change_sides(turn, wearer, SAURON)
        where = turn.board.describe(wearer.hex)
        text = f"{wearer.name}, wearing the Ring at {where}, is now yours."
        tell(turn, SAURON, "ring", text, wearer.hex)
        witness(turn, "take", [wearer])


def _victim(turn: Turn, thief: Character) -> Character | None:
    """Nobody can lay hands on a wearer, or on a prisoner."""
    bearer = turn.state.bearer
    if not bearer or bearer is thief or bearer.hex != thief.hex or turn.state.worn:
        return None
    return None if bearer.guard or thief.guard else bearer


def _tempted(turn: Turn, thief: Character) -> bool:
    if thief.side == NOBODY or thief.name in turn.intents.seizing:
        return True
    unbidden = turn.dice.roll(f"temptation/{thief.name}") <= turn.rules.tables.chances["temptation"]
    return unbidden and ratings.race(turn.rules, thief) == "Man"


def _grab(turn: Turn, thief: Character) -> None:
    victim = _victim(turn, thief)
    if victim is None:
        return
    if turn.dice.roll(f"seize/{thief.name}") > turn.rules.tables.chances["seize"]:
        announce(turn, "ring", "{whom} kept the Ring from {who}.", [thief], [victim])
        return
    announce(turn, "ring", "{who} wrested the Ring from {whom}.", [thief], [victim], "take")
    pass_item(turn, RING, victim.items, thief)
    if ratings.race(turn.rules, thief) == "Man":  # Gollum knows better
        put_on(turn, thief)
