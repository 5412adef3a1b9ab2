"""What each event card does, by its `effect` in cards.toml."""

from collections.abc import Callable

from turnpost.games.ring.events import Why
from turnpost.games.ring.turn.cards.effects import characters, information, war, weather
from turnpost.games.ring.turn.cards.played import PlayedCard

EFFECTS: dict[str, Callable[[PlayedCard], Why | None]] = {
    "item": characters.item,
    "heal": characters.heal,
    "eagles": characters.eagles,
    "slip": characters.slip,
    "cleanse": characters.cleanse,
    "burden": characters.burden,
    "tame": characters.tame,
    "muster": war.muster,
    "mobilize": war.mobilize,
    "bemuse": war.bemuse,
    "valour": war.valour,
    "breach": war.breach,
    "repair": war.repair,
    "quarrel": war.quarrel,
    "haste": weather.haste,
    "storm": weather.storm,
    "fog": weather.fog,
    "ground": weather.ground,
    "scry": information.scry,
    "tidings": information.tidings,
    "veil": information.veil,
    "hunt": information.hunt,
    "draw": information.draw,
    "mind_battle": information.mind_battle,
}
