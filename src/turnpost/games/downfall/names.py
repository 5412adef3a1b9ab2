"""What places, powers and figures are called. A view carries these, for the templates."""

from msgspec import Struct

from turnpost.games.downfall.order import Ref


class Names(Struct, frozen=True):
    places: dict[str, str]
    powers: dict[str, str]  # as they are written within a sentence
    passes: dict[str, str]
    figures: dict[str, str]  # those that have a name

    def place(self, code: str) -> str:
        return self.places[code]

    def power(self, seat: str) -> str:
        return self.powers[seat]

    def name(self, who: Ref, plainly: bool = False) -> str:
        """As an order names it: "Gandalf", or "DA Minas Tirith"."""
        if who.id in self.figures and not plainly:
            return self.figures[who.id]
        return f"{letters(who)} {self.places[who.at]}".lstrip()

    def title(self, who: Ref) -> str:
        """With its owner, unless it has a name."""
        if who.id in self.figures:
            return self.figures[who.id]
        owner = self.powers[who.power]
        return f"{owner}'{'' if owner.endswith('s') else 's'} {self.name(who)}"


def letters(who: Ref) -> str:
    if who.kind == "army":
        return {2: "DA", 3: "TA"}.get(who.strength, "A")
    return "F" if who.kind == "fleet" else ""
