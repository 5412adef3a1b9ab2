"""What each event card does, by its `effect` in cards.toml."""

from collections.abc import Callable

from turnpost.games.ring.events import Why
from turnpost.games.ring.turn.cards.casting import Casting
from turnpost.games.ring.turn.cards.effects import quest, war, weather, wits

EFFECTS: dict[str, Callable[[Casting], Why | None]] = {
    "item": quest.item,
    "heal": quest.heal,
    "eagles": quest.eagles,
    "slip": quest.slip,
    "cleanse": quest.cleanse,
    "burden": quest.burden,
    "tame": quest.tame,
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
    "scry": wits.scry,
    "tidings": wits.tidings,
    "veil": wits.veil,
    "hunt": wits.hunt,
    "draw": wits.draw,
    "mind_battle": wits.mind_battle,
}
