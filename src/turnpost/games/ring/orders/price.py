"""What an order costs, item by item (8.3, 8.4)."""

from collections import Counter

from turnpost.games.ring.meaning import Meaning, Pick
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.orders.sense.scene import Scene
from turnpost.games.ring.orders.syntax.tree import Tree
from turnpost.games.ring.orders.syntax.words import Word
from turnpost.games.ring.orders.unions import atoms

Price = tuple[tuple[str, int], ...]

_BY_THE_FORCE = ("march", "scout", "flee", "pursue", "ambush", "attack")
_LABELS = {"condition": "condition", "search_mordor": "Search Mordor"}  # the rest take a capital


def price(scene: Scene, tree: Tree, meaning: Meaning) -> Price:
    prices, lasting = scene.rules.tables.prices, meaning.kind in ("standing", "interrupt")
    items = [(meaning.kind.title(), prices[meaning.kind])] if lasting else []
    commands: Counter[str] = Counter()
    counted = [True] * len(scene.words)
    for command, start, end in scene.charges:
        if command != "designation" or meaning.kind != "standing":
            counted[start:end] = [False] * (end - start)
        if command in prices:
            commands[command] += 1
    if meaning.kind == "standing" and commands["condition"]:
        commands["condition"] -= 1
    for command, times in commands.items():
        if command in _BY_THE_FORCE:
            times *= _forces(scene.roster, scene.who)
        elif command == "fly":
            times *= _nazgul(scene.roster, scene.who)
        label = _LABELS.get(command, command.title()) + (f" x {times}" if times > 1 else "")
        items += [(label, times * prices[command])] * bool(times)
    for direction in scene.find(tree, "DIRECTION"):  # "north east" is one direction
        for at in range(direction.start + 1, direction.end):
            counted[at] = False
    words = count([word for word, pays in zip(scene.words, counted, strict=True) if pays])
    return (*items, *[(f"{words} word{'s' * (words > 1)}", words * prices["word"])] * bool(words))


def count(words: list[Word]) -> int:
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
