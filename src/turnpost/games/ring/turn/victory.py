"""Every way that the war can end."""

from turnpost.games.contract import GM
from turnpost.games.ring.rules import FELLOWSHIP, SARUMAN, SAURON, SIDES, Rules
from turnpost.games.ring.state import NOBODY, Outcome, State
from turnpost.games.ring.turn.news import whisper
from turnpost.games.ring.turn.world import Turn


def proclaim(turn: Turn) -> None:
    """Judge the position, and if the war is over, tell everyone."""
    turn.state.outcome = outcome = _judge(turn.rules, turn.state)
    if outcome:
        for seat in (*SIDES, GM):
            whisper(turn, seat, "victory", outcome.text)


def _judge(rules: Rules, state: State) -> Outcome | None:
    """The Ring settles it before any citadel can."""

    def holds(side: str, *places: str) -> bool:
        return all(state.citadels[place].holder == side for place in places)

    def brought(side: str, place: str) -> bool:
        return state.has_ring(side) and state.ring_hex == rules.hex_of(place)

    saruman = state.characters.get("Saruman")
    if saruman and (saruman.guard or saruman.side != SARUMAN):
        saruman = None
    if not state.ring_hex:
        return Outcome(FELLOWSHIP, "Ring destroyed", "The Ring is destroyed. The Fellowship wins.")
    if brought(SAURON, "Barad-Dur"):
        return Outcome(SAURON, "Ring to Barad-Dur", "The Ring has come to Barad-Dur. Sauron wins.")
    if brought(SARUMAN, "Isengard") and saruman and saruman.hex == state.ring_hex:
        return Outcome(SARUMAN, "Ring to Isengard", "Saruman has the Ring in Isengard, and wins.")
    for second in ("Helm's Deep", "Dol Amroth"):
        if holds(SAURON, "Minas Tirith", second):
            return Outcome(SAURON, "military", f"Sauron holds Minas Tirith and {second}, and wins.")
    if state.turn < rules.tables.last_turn:
        return None
    if "Saruman" in state.characters and holds(SARUMAN, "Isengard", "Helm's Deep", "Edoras"):
        return Outcome(
            SARUMAN, "lord of Rohan", "The war burns out with Saruman lord of Rohan. He wins."
        )
    return Outcome(NOBODY, "draw", "The war burns out with no victor. The game is a draw.")
