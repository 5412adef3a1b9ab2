"""The gamesmaster's edits of a draft, and his orders for the Ents. Rules 35 and 45."""

from turnpost.games.diplomacy.orders import grammar
from turnpost.games.diplomacy.orders.words import Word
from turnpost.games.downfall.events import Event
from turnpost.games.downfall.ids import ENTS, GONDOR, HARAD, NAMES
from turnpost.games.downfall.order import FigureOrder
from turnpost.games.downfall.orders import legality, lookup, meaning
from turnpost.games.downfall.orders.checker import FigureOrderChecker, slot
from turnpost.games.downfall.orders.reader import Reader
from turnpost.games.downfall.rules import losses, month, relations, ring
from turnpost.games.downfall.rules.turn import Turn
from turnpost.games.downfall.state import Ending, Ents, Figure, Record, Ring, State
from turnpost.games.downfall.world_map import WorldMap
from turnpost.games.refusal import Refusal, need

GRAMMAR = "downfall_rulings.lark"
FORMS = (
    'A ruling is one of: "wake the Ents", "rest the Ents", an order for an Ent such as '
    '"Treebeard - Isengard", "put A Dale in Erebor", "put the Ring in Bree", "remove Gandalf", '
    '"add Rohan A Edoras", "give Dale to Sauron", "give Dale to nobody", "victory for Rohan".'
)
_WHICH_MOVE = 'To order it, write "{0} - {1}". To set it there now, write "put {0} in {1}".'


def rule(world: WorldMap, reader: Reader, before: State, text: str) -> State:
    state = before.copy()
    state.log = state.log or [Record(state.when)]
    turn = Turn(world, state, [])
    _Ruling(turn, reader).make(text)
    ring.announce(turn, before)
    return state


class _Ruling:
    def __init__(self, turn: Turn, reader: Reader) -> None:
        self.turn, self.world, self.state, self.reader = turn, turn.world, turn.state, reader

    def make(self, text: str) -> None:
        words = self.reader.lexicon.words(text[:200])
        tree = grammar.parse(tuple(map(_terminal, words)), GRAMMAR)
        if isinstance(tree, grammar.Stuck):
            raise Refusal(FORMS)
        verb, parts = str(tree.data), meaning.parts(tree, words)
        at = "".join(word.value for word in parts["place"])
        match verb:
            case "wake":
                self._wake_the_ents()
            case "rest":
                self._rest_the_ents()
            case "order_ents":
                self._order_all_ents(parts["action"])
            case "order_ent":
                for order in self.reader.orders(text):
                    self._order_an_ent(order)
            case "put_ring":
                need(at in self.world.land, f"It cannot be in {self.world.place(at)}.")
                self._put_ring(at)
            case "put" | "move":
                figure = self._figure(parts["figure"])
                which = _WHICH_MOVE.format(figure.id.title(), self.world.place(at))
                need(verb == "put" or figure.power != ENTS, which)
                self._put(figure, at)
            case "remove":
                losses.destroy(self.turn, self._figure(parts["figure"]), "gm-removes")
            case "add":
                self._add(parts["figure"])
            case "give":
                need(at in self.state.centres, f"{self.world.place(at)} is not a centre.")
                (owner,) = parts["party"]
                power = "" if owner.text == "nobody" else _power(owner)
                self._need_in_play(power)
                self.state.centres[at] = power
                self.turn.tell(Event("gm-gives", at=at, power=power))
            case "victory":
                self.state.ending = Ending(tuple(map(_power, parts["party"])), "declared")
        month.after_any_move(self.turn)

    def _appellants(self) -> list[str]:
        return [piece.power for piece in self.state.pieces() if piece.id in self.state.ents.appeals]

    def _wake_the_ents(self) -> None:
        ents = self.state.ents
        need(ents.appeals or ents.awake, "The Ents wake only when a piece has appealed.")
        for power in self._appellants():
            self.turn.tell(Event("ents-woken", only=power))
        ents.answered = sorted({*ents.answered, *self._appellants()})
        ents.awake, ents.appeals = True, []

    def _rest_the_ents(self) -> None:
        answered = self.state.ents.answered
        for power in sorted({*answered, *self._appellants()}):
            self.turn.tell(
                Event("ents-rested" if power in answered else "ents-refused", only=power)
            )
        self.state.ents = Ents()

    def _order_all_ents(self, words: list[Word]) -> None:
        """One that is already where they are sent stays there."""
        for ent in (unit for unit in self.state.standing() if unit.power == ENTS):
            order = self.reader.order(" ".join([ent.id, *(word.text for word in words)]))
            there = (order.verb, order.to) == ("move", ent.at)
            try:
                self._order_an_ent(FigureOrder("hold", order.who) if there else order)
            except Refusal as why:
                raise Refusal(f"{NAMES[ent.id]}: {why}") from None

    def _order_an_ent(self, written: FigureOrder) -> None:
        """It is for the next move, which may lie beyond some retreats or adjustments."""
        ents = self.state.ents
        checker = FigureOrderChecker(self.world, legality.as_a_move(self.state), (ENTS,))
        order = checker.identify(written)
        need(ents.awake, 'The Ents sleep, until a piece appeals and you rule "wake the Ents".')
        fleeing = self.state.figures[order.who.id].dislodged if order.who.id else False
        need(not fleeing, "It is dislodged, and retreats by itself. Order it in the next draft.")
        ents.orders = [*(had for had in ents.orders if slot(had) != slot(order)), order]

    def _figure(self, words: list[Word]) -> Figure:
        said = self.reader.order(" ".join([*(word.text for word in words), "holds"])).who
        found = self.state.figures.get(lookup.find(self.world, self.state, said).id)
        if found is None:
            raise Refusal(f"No ruling can move or remove {NAMES[said.id]}.")
        return found

    def _put_ring(self, at: str) -> None:
        if bearer := self.state.figures.get(self.state.ring.holder):
            only = "" if self.state.ring.worn else bearer.power
            self.turn.tell(Event("gm-takes-ring", bearer.ref, only=only))
        if self.state.ring.worn:
            ring.take_off(self.state)
        self.state.ring = Ring(at)

    def _put(self, figure: Figure, at: str) -> None:
        self._need_room(figure, at)
        only = figure.power if figure.kind == "piece" else ""
        self.turn.tell(Event("gm-puts", figure.ref, at, only=only))
        for moved in filter(None, (figure, self.state.cargo(figure))):
            moved.at = at
        figure.aboard, figure.dislodged, figure.retreats, figure.captive = "", False, (), False
        for piece in self.state.pieces():
            piece.follows = "" if figure.id in (piece.id, piece.follows) else piece.follows

    def _add(self, words: list[Word]) -> None:
        said = self.reader.order(" ".join([*(word.text for word in words), "holds"])).who
        if said.kind is None or said.power in ("", ENTS):
            raise Refusal(FORMS)
        self._need_in_play(said.power)
        unit = self.state.enlist(said.power, said.kind, said.at, said.strength or 1)
        self._need_room(unit, said.at)
        self.turn.tell(Event("gm-adds", unit.ref))

    def _need_room(self, figure: Figure, at: str) -> None:
        world, place = self.world, self.world.place(at)
        need(
            at in (world.water if figure.kind == "fleet" else world.land),
            f"It cannot be in {place}.",
        )
        others = (unit for unit in self.state.standing(at) if unit is not figure)
        room = figure.kind == "piece" or all(relations.stack(self.state, figure, u) for u in others)
        need(room, f"It cannot share {place} with what is there.")
        for unit in self.state.units():
            spare = tuple(to for to in unit.retreats if to != at or figure.kind == "piece")
            need(spare or not unit.retreats or unit is figure, f"A unit must retreat to {place}.")
            unit.retreats = spare

    def _need_in_play(self, power: str) -> None:
        need(power != GONDOR or not self.state.crowned, "Gondor is now the Ranger's.")


def _terminal(word: Word) -> str:
    if word.terminal in ("PLACE", "POWER", "NAME"):
        return "ENTS" if word.value == ENTS else word.terminal
    return grammar.terminal(word.text, GRAMMAR) or "WORD"


def _power(word: Word) -> str:
    power = HARAD if word.value == "harad" else word.value
    need(
        power != ENTS and (word.terminal == "POWER" or power == HARAD),
        f'"{word.text}" is not a power.',
    )
    return power
