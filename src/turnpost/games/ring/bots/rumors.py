"""False rumors: each side puts its own characters where it wants them looked for."""

from collections.abc import Iterator

from turnpost.games.ring import prose
from turnpost.games.ring.bots.situation import Situation
from turnpost.games.ring.hexes import distance
from turnpost.games.ring.meaning import Rumor
from turnpost.games.ring.rules import FELLOWSHIP, SARUMAN, SAURON

_SUBJECTS = {
    FELLOWSHIP: ("Frodo", "Sam", "Gandalf", "Aragorn"),
    SAURON: ("Lord of the Nazgul", "Mouth of Sauron", "Shagrat", "Grishnakh"),
    SARUMAN: ("Saruman", "Radagast", "Ugluk", "Wormtongue"),
}


def plant(now: Situation) -> Iterator[str]:
    for name in _SUBJECTS[now.view.side][: now.rules.tables.rumors_planted]:
        if one := now.free.get(name):
            # A region that it could have reached by now, and is not in.
            start, reach = now.hex(now.rules.characters[name].start), one.points * now.view.turn
            regions = {
                now.board.region[place.hex]
                for place in now.board.places.values()
                if distance(start, place.hex) <= reach and distance(one.hex, place.hex) <= 14
            } - {now.board.region[one.hex]}
            if regions:
                region = now.dice.choose(f"rumor/{name}", regions)
                yield f"Rumor: {prose.rumor(Rumor(name, region))}"
