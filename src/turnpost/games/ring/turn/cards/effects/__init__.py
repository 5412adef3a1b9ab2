"""What each event card does, as a function named for its `effect` in cards.toml."""

from collections.abc import Callable

from turnpost.games.ring.events import Why
from turnpost.games.ring.turn.cards.effects import characters, information, war, weather
from turnpost.games.ring.turn.cards.played import PlayedCard

_ALL: tuple[Callable[[PlayedCard], Why | None], ...] = (
    characters.item, characters.heal, characters.eagles, characters.slip, characters.cleanse,
    characters.burden, characters.tame,
    war.muster, war.mobilize, war.bemuse, war.valour, war.breach, war.repair, war.quarrel,
    weather.haste, weather.storm, weather.fog, weather.ground,
    information.scry, information.tidings, information.veil, information.hunt, information.draw,
    information.mind_battle,
)  # fmt: skip
EFFECTS = {effect.__name__: effect for effect in _ALL}
