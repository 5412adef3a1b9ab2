"""What an order costs, item by item (8.3, 8.4)."""

from collections import Counter
from collections.abc import Iterator, Sequence

from turnpost.games.ring.meaning import Meaning, Pick
from turnpost.games.ring.orders.mixed_forces import atoms
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.orders.sense.scene import Scene
from turnpost.games.ring.orders.syntax.vocabulary import ASIDE
from turnpost.games.ring.orders.syntax.words import Word

Price = tuple[tuple[str, int], ...]

# The terminals of which one word is a command. The rest of such a phrase are priced as words.
_CONDITIONS = ("IF", "AT_ODDS", "on turn", "until")
# The article has no price for these, so each has that of the order that it is most like.
_PRICED_AS = {"guard": "ambush", "patrol": "ambush", "shadow": "pursue", "escort": "pursue"}
_COMMANDS = {verb: verb for verb in ("pursue", "ambush", "fly", *_PRICED_AS)} | {"rescue": "pursue"}
_BY_THE_FORCE = ("march", "scout", "flee", "pursue", "ambush", "attack", *_PRICED_AS)
_LABELS = {"condition": "condition", "search_mordor": "Search Mordor"}  # the rest take a capital


def price(scene: Scene, row: Sequence[Word], meaning: Meaning) -> Price:
    order = scene.spans[-1][0]
    if order in ("rumors", "cancel"):
        return ()
    prices, lasting = scene.rules.tables.prices, meaning.kind in ("standing", "interrupt")
    items = [(meaning.kind.title(), prices[meaning.kind])] if lasting else []
    commands, counted = Counter(scene.charges), [True] * len(row)
    as_words = commands.pop("word", 0)
    for start, end in _free(scene, order, meaning):
        counted[start:end] = [False] * (end - start)
    for terminal, _, start, end, _ in scene.terms:
        reopens = terminal == "LINK" and any(word.text in ("if", ";") for word in row[start:end])
        command = "condition" if reopens or terminal in _CONDITIONS else _COMMANDS.get(terminal)
        commands.update([command] if command else [])
        if command or terminal in ("GAIT", "PACE"):  # those two are among the scene's charges
            counted[end - 1] = False
        if terminal == "DIRECTION":  # "north east" is one direction
            counted[start + 1 : end] = [False] * (end - start - 1)
    if commands["condition"] and (meaning.kind == "standing" or (lasting and scene.has("IF"))):
        commands["condition"] -= 1
    for command, times in commands.items():
        if command in _BY_THE_FORCE:
            times *= _forces(scene.roster, scene.who)
        elif command == "fly":
            times *= _nazgul(scene.roster, scene.who)
        label = _LABELS.get(command, command.title()) + (f" x {times}" if times > 1 else "")
        items += [(label, times * prices[_PRICED_AS.get(command, command)])] * bool(times)
    words = as_words + count([word for word, pays in zip(row, counted, strict=True) if pays])
    return (*items, *[(f"{words} word{'s' * (words > 1)}", words * prices["word"])] * bool(words))


def _free(scene: Scene, order: str, meaning: Meaning) -> Iterator[tuple[int, int]]:
    """The runs of words that cost nothing, or are paid for in a command's price."""
    declared = (t for t in scene.terms if t.terminal == "standing" or t[:2] == (ASIDE, "standing"))
    for term in (*[*declared][:1], *(t for t in scene.terms if t.terminal == "interrupt")):
        yield term.start, term.end
    for rule, start, end in scene.spans:
        free = "roll" if order == "split" else "address" * (meaning.kind != "standing")
        if rule in (free, "search", "verb"):
            yield start, end


def count(words: Sequence[Word]) -> int:
    """ "A", "an", "and" and punctuation are free. "The" is not."""
    free = ("and", "a", "an")
    paid = sum(not (word.is_mark or word.joined or word.text in free) for word in words)
    return paid + sum(word.article == "the" for word in words)


def _forces(roster: Roster, who: Pick | None) -> int:
    if not who or not roster.view.blank:
        return max(1, len(roster.stacks(who)))
    # With no game running, a list of names is one force, and a class is counted where it began.
    places = roster.rules.board.places
    total = int(any(atom.names for atom in atoms(who)))
    for atom in atoms(who):
        names = atom.area.names if atom.area else ()
        if atom.names or (atom.led_by and atom.led_by in who.names):
            continue
        if names and atom.form != "any" and all(n.isdigit() or n in places for n in names):
            total += len(names)
        else:
            total += max(1, len(roster.stacks(atom)))
    return total


def _nazgul(roster: Roster, who: Pick | None) -> int:
    named = {name for atom in atoms(who) for name in atom.names} if who else set()
    return max(1, len(named | set(roster.names(who))))
