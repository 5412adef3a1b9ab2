"""The GM's edits to a draft. Each changes where things stand, and replays nothing."""

from collections.abc import Callable
from functools import cache

from lark import Lark, Token, Tree, UnexpectedInput

from turnpost.errors import TurnpostError
from turnpost.games.dice import Dice
from turnpost.games.ring.meaning import RING
from turnpost.games.ring.rules import SIDES, Rules
from turnpost.games.ring.state import State
from turnpost.games.ring.turn import victory
from turnpost.games.ring.turn.combat import sieges
from turnpost.games.ring.turn.forces import prisoners, ring
from turnpost.games.ring.turn.in_progress import Turn
from turnpost.games.ring.turn.knowledge import visibility
from turnpost.games.ring.turn.rulings import armies, cards, forces, items, lands, lookup
from turnpost.resources import GRAMMARS
from turnpost.text import clean

USAGE = """A ruling is one of these:
  RULE move Frodo to 2510
  RULE kill Gollum
  RULE revive Boromir at Rauros
  RULE wound Frodo 1
  RULE capture Merry by Ugluk, or free Merry
  RULE attach Eomer to F5, or detach Eomer
  RULE ambush Gorbag, or halt Gorbag
  RULE strength M3 20
  RULE troops M3 5 Haradrim
  RULE mount M3, or dismount M3
  RULE raise 20 Eye Orcs for sauron at Osgiliath
  RULE restore M3 with 20 Eye Orcs at Osgiliath
  RULE give M3 to saruman
  RULE give Edoras to saruman
  RULE defence Edoras 2
  RULE mobilize Rohan, demobilize Rohan, or bemuse Rohan
  RULE banish Wormtongue, or unbanish Wormtongue
  RULE give the Ring to Sam
  RULE drop the Ring at 4520, or take Sting from Sam
  RULE put on the Ring, take off the Ring, or destroy the Ring
  RULE corruption Frodo 2
  RULE give card 12 to saruman, or discard card 12
  RULE search card 3
  RULE cancel S2 for sauron"""


def rule(rules: Rules, state: State, text: str) -> None:
    words = " ".join(clean(text).split()).rstrip(".")
    try:
        ruling = _parser().parse(words)
    except UnexpectedInput:
        raise TurnpostError(f'I cannot read the ruling "{words}". {USAGE}') from None
    state.turn -= 1  # a ruling belongs to the turn just played
    turn = Turn(rules, state, Dice(b""))
    _RULINGS[ruling.data](turn, *map(_text, ruling.children))
    sieges.note_sieges(turn)
    prisoners.identify(turn)
    _look(turn)
    ring.note_whereabouts(turn)
    state.outcome = victory.judge(rules, state)
    state.turn += 1


def _look(turn: Turn) -> None:
    """No side remembers what it could see only before this ruling, which may be mending another."""
    known = {name: (side.earlier, dict(side.citadels)) for name, side in turn.state.sides.items()}
    turn.stale = True
    visibility.look(turn)
    for name, side in turn.state.sides.items():
        side.earlier, citadels = known[name]
        for place, old in citadels.items():
            if name not in (old.holder, side.citadels[place].holder):
                side.citadels[place] = old  # it will see any change as the next turn opens


@cache
def _parser() -> Lark:
    text = (GRAMMARS / "ring_rulings.lark").read_text(encoding="utf-8")
    return Lark(text, start="ruling", parser="lalr")


def _text(part: Tree[Token] | Token | None) -> str | None:
    return " ".join(map(str, part.children)) if isinstance(part, Tree) else part and str(part)


def _give(turn: Turn, what: str, to: str) -> None:
    """Saruman is both a side and a character, so it is the gift that says which is meant."""
    state, things = turn.state, [RING, *turn.rules.items]
    gifts = [*things, *state.citadels, *state.characters, *state.armies]
    gift = lookup.named(turn, what, gifts, "item, citadel or force")
    if gift in things:
        items.give(turn, gift, to)
    elif gift in state.citadels:
        lands.give(turn, gift, lookup.named(turn, to, SIDES, "side"))
    else:
        forces.give(turn, gift, to)


_RULINGS: dict[str, Callable[..., None]] = {
    "give": _give,
    **{
        ruling.__name__: ruling
        for family in (forces, armies, items, cards, lands)
        for ruling in family.RULINGS
    },
}
