"""What `visibility.look` last found, kept so that most of it need not be worked out again."""

from collections import defaultdict

from turnpost.games.ring.figures import Figure
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.rules import Race
from turnpost.games.ring.state import Character
from turnpost.games.ring.view import Sighting

Eye = tuple[Race | None, int]
"""The race that a spotter sees as (an army has none), and its bonus."""


class LastLook:
    def __init__(self) -> None:
        self.number = 0  # of looks this turn

        # The board, for telling what has changed since.
        self.stacks: dict[Hex, list[object]] = {}  # how each stack looked
        self.army_traits: dict[str, object] = {}  # what each army's figure was made from
        self.figures: dict[str, Figure] = {}  # each unit, as its own side knows it
        self.captives: list[Character] = []

        # What each side knows, by side.
        self.spotters_at: defaultdict[str, dict[Hex, set[Eye]]] = defaultdict(dict)
        self.sights: defaultdict[str, dict[Hex, list[Sighting]]] = defaultdict(dict)
        self.seen: defaultdict[str, list[list[Figure]]] = defaultdict(list)  # look by look
        self.known: dict[str, list[Figure]] = {}  # own forces, prisoners and sightings

        # Answers that are kept once someone has asked.
        self.sighted_figures: dict[Sighting, Figure] = {}
        self.where_seen: dict[object, set[Hex]] = {}  # where a side can see what a pick means
        self.enemy_hexes: dict[tuple[str, str], set[Hex]] = {}  # by side and form
