"""Every way that the game can end."""

from turnpost.games.ring.rules import FELLOWSHIP, SARUMAN, SAURON, SECOND_CITADELS, Rules
from turnpost.games.ring.state import NOBODY, Outcome, State


def judge(rules: Rules, state: State) -> Outcome | None:
    """The Ring settles it before any citadel can."""

    def holds(side: str, *places: str) -> bool:
        return all(state.citadels[place].holder == side for place in places)

    def brought(side: str, place: str) -> bool:
        return state.has_ring(side) and state.ring_hex == rules.hex_of(place)

    saruman = state.characters.get("Saruman")
    if saruman and (saruman.guard or saruman.side != SARUMAN):
        saruman = None
    if not state.ring_hex:
        return Outcome(FELLOWSHIP, "Ring destroyed")
    if brought(SAURON, "Barad-Dur"):
        return Outcome(SAURON, "Ring to Barad-Dur")
    if brought(SARUMAN, "Isengard") and saruman and saruman.hex == state.ring_hex:
        return Outcome(SARUMAN, "Ring to Isengard")
    for second in SECOND_CITADELS:
        if holds(SAURON, "Minas Tirith", second):
            return Outcome(SAURON, "military")
    if state.turn < rules.tables.last_turn:
        return None
    if "Saruman" in state.characters and holds(SARUMAN, "Isengard", "Helm's Deep", "Edoras"):
        return Outcome(SARUMAN, "lord of Rohan")
    return Outcome(NOBODY, "draw")
