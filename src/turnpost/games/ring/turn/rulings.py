"""The GM's edits to a draft. Each changes where things stand, and replays nothing."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import cache

from lark import Lark, Token, Tree, UnexpectedInput

from turnpost.errors import TurnpostError
from turnpost.games.contract import GM
from turnpost.games.dice import Dice
from turnpost.games.ring import ratings
from turnpost.games.ring.events import Event
from turnpost.games.ring.hexes import Hex, on_map
from turnpost.games.ring.meaning import RING
from turnpost.games.ring.rules import SIDES, Rules
from turnpost.games.ring.state import Army, Character, State
from turnpost.games.ring.turn import victory
from turnpost.games.ring.turn.combat import casualties, sieges
from turnpost.games.ring.turn.forces import armies, prisoners, ring
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge import visibility
from turnpost.games.ring.turn.news import announce, record, sides_of, tell, witness
from turnpost.resources import GRAMMARS
from turnpost.text import clean, fold

USAGE = """A ruling is one of these:
  RULE move Frodo to 2510
  RULE strength M3 20
  RULE wound Frodo 1
  RULE give the Ring to Sam
  RULE give card 12 to saruman
  RULE kill Gollum"""


def rule(rules: Rules, state: State, text: str) -> None:
    words = " ".join(clean(text).split()).rstrip(".")
    try:
        ruling = _parser().parse(words)
    except UnexpectedInput:
        raise TurnpostError(f'I cannot read the ruling "{words}". {USAGE}') from None
    state.turn -= 1  # a ruling belongs to the turn just played
    turn = Turn(rules, state, Dice(b""))
    _RULINGS[ruling.data](turn, *map(_text, ruling.children))
    turn.stale = True
    sieges.note_sieges(turn)
    prisoners.identify(turn)
    visibility.look(turn)
    ring.note_whereabouts(turn)
    state.outcome = victory.judge(rules, state)
    state.turn += 1


@cache
def _parser() -> Lark:
    text = (GRAMMARS / "ring_rulings.lark").read_text(encoding="utf-8")
    return Lark(text, start="ruling", parser="lalr")


def _text(part: Tree[Token] | Token | None) -> str | None:
    return " ".join(map(str, part.children)) if isinstance(part, Tree) else part and str(part)


def _move(turn: Turn, name: str, where: str) -> None:
    unit, hex = _unit(turn, name), _hex(turn, where)
    if isinstance(unit, Army) and not turn.board.cost(hex):
        raise TurnpostError(f"{hex} is a mountain, where no army can stand.")
    if isinstance(unit, Character) and unit.guard:
        _set_free(turn, unit, hex)
    elif hex != unit.hex:
        turn.move([unit], hex)
    announce(turn, Event("ruled move"), [unit])


def _set_free(turn: Turn, one: Character, hex: Hex) -> None:
    """Its side does not learn where it was held, nor its captor where it has gone."""
    guard = turn.state.unit(one.guard)
    assert guard is not None
    announce(turn, Event("ruled free"), [one], also=[guard], blind=one.side)
    if guard.side in SIDES:
        witness(turn, "escape", [one], [guard], only=guard.side)
    turn.move([one], hex)
    prisoners.unbind(turn, [one])
    witness(turn, "escape", [one])


def _strength(turn: Turn, name: str, number: str) -> None:
    army = _unit(turn, name)
    if not isinstance(army, Army):
        raise TurnpostError(f"{army.name} is not an army. Name one by its label, such as M3.")
    announce(turn, Event("ruled strength", number=int(number)), [army])
    if int(number):
        army.troops = armies.shares(army.troops, int(number))
    else:
        armies.lose(turn, [army], army.strength)


def _wound(turn: Turn, name: str, number: str | None) -> None:
    one = _character(turn, name)
    wounds = one.wounds + 1 if number is None else int(number)
    if wounds >= ratings.endurance(turn.rules, one):
        raise TurnpostError(f"That would kill {one.name}. If you mean to: RULE kill {one.name}")
    one.wounds = wounds
    _say(turn, one, Event("ruled wounds", name=one.name, number=wounds))


def _give_card(turn: Turn, digits: str, to: str) -> None:
    state, number, side = turn.state, int(digits), _named(turn, to, SIDES, "side")
    if number not in turn.rules.cards:
        raise TurnpostError(f"There is no card {number}.")
    for name, holder in state.sides.items():
        if number in holder.hand and name != side:
            tell(turn, name, Event("ruled card lost", number=number))
    for pile in (state.deck, state.discards, *(holder.hand for holder in state.sides.values())):
        pile[:] = [other for other in pile if other != number]
    state.sides[side].hand.append(number)
    tell(turn, side, Event("ruled card", number=number))


def _give(turn: Turn, what: str, to: str) -> None:
    """An item other than the Ring is made for the purpose, as a card would make it."""
    state, taker = turn.state, _character(turn, to)
    item = _named(turn, what, [RING, *turn.rules.items], "item")
    if item == RING:
        if (bearer := state.bearer) and (bearer.side != taker.side or taker.guard):
            _say(turn, bearer, Event("ruled Ring lost", name=bearer.name))
        for items in (*state.lying.values(), *(one.items for one in state.characters.values())):
            items[:] = [other for other in items if other != RING]
        state.worn = False
    taker.items.append(item)
    _say(turn, taker, Event("ruled item", name=taker.name, items=(item,)))


def _kill(turn: Turn, name: str) -> None:
    unit = _unit(turn, name)
    guard = turn.state.unit(unit.guard) if isinstance(unit, Character) else None
    guards, blind = ([guard], unit.side) if guard else ([], "")
    announce(turn, Event("ruled dead"), [unit], also=guards, blind=blind)
    casualties.kill(turn, unit)


_RULINGS: dict[str, Callable[..., None]] = {
    "move": _move,
    "strength": _strength,
    "wound": _wound,
    "give_card": _give_card,
    "give": _give,
    "kill": _kill,
}


def _say(turn: Turn, one: Character, event: Event) -> None:
    """A captive's side hears nothing of it, and its captor has not asked."""
    record(turn, event, GM, *([] if one.guard else sides_of(one)))


def _named(turn: Turn, text: str, names: Iterable[str], what: str) -> str:
    """The one of the names that the text means, by any alias and however it is spelled."""
    rules, names = turn.rules, set(names)
    aliases = dict(rules.board.aliases)
    aliases |= {alias: name for name, one in rules.characters.items() for alias in one.aliases}
    aliases |= {alias: name for name, item in rules.items.items() for alias in item.aliases}
    known = {_plain(alias): name for alias, name in aliases.items() if name in names}
    known |= {_plain(name): name for name in names}
    if _plain(text) in known:
        return known[_plain(text)]
    near = get_close_matches(_plain(text), known, 1)
    hint = f" Did you mean {known[near[0]]}?" if near else ""
    raise TurnpostError(f'There is no {what} called "{text}".{hint}')


def _plain(name: str) -> str:
    return re.sub("^(the|army) | ", "", fold(name))


def _unit(turn: Turn, text: str) -> Character | Army:
    state = turn.state
    unit = state.unit(
        _named(turn, text, [*state.characters, *state.armies], "living character or army")
    )
    assert unit is not None
    return unit


def _character(turn: Turn, text: str) -> Character:
    return turn.state.characters[_named(turn, text, turn.state.characters, "living character")]


def _hex(turn: Turn, text: str) -> Hex:
    hex = (
        text if on_map(text) else turn.rules.hex_of(_named(turn, text, turn.board.places, "place"))
    )
    if hex not in turn.board.region or turn.board.ground[hex] == "sea":
        raise TurnpostError(f"{hex} is in the sea.")
    return hex
