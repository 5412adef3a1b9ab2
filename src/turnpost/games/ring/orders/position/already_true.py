"""Whether a condition is true as the turn begins, by what the side's report shows."""

from collections.abc import Sequence

from turnpost.games.ring import meaning as m
from turnpost.games.ring.figures import Figure, Finder
from turnpost.games.ring.hexes import distance
from turnpost.games.ring.orders.roster import Roster
from turnpost.games.ring.view import Character


class Report:
    """What a side knows, for an order that is given to `names` (or to nobody)."""

    def __init__(self, roster: Roster, names: Sequence[str]) -> None:
        self.roster, self.rules, self.view = roster, roster.rules, roster.view
        captives = {one.name for one in self.view.characters if one.captive}
        placed = [one for one in roster.finder.known if not (one.own and one.name in captives)]
        self.finder = Finder(self.rules, placed, names)

    def shows(self, condition: m.Condition) -> bool | None:
        """None where it does not say."""
        select, view = self.finder.select, self.view
        match condition:
            case m.AllOf(parts) | m.AnyOf(parts):
                truths, decisive = [*map(self.shows, parts)], isinstance(condition, m.AnyOf)
                return decisive if decisive in truths else None if None in truths else not decisive
            case m.Not(part):
                return None if (true := self.shows(part)) is None else not true
            case m.Spotted():
                return self._spotted(condition)
            case m.Present(what, beside):
                return not {f.hex for f in select(what)}.isdisjoint(f.hex for f in select(beside))
            case m.At(who, area):
                inside = any(one.hex in self.finder.hexes(area) for one in select(who))
                return inside or (False if select(who) and who.whose == "own" else None)
            case m.Is(who, status):
                return self._is(who, status)
            case m.Carries(who, item):
                return any(item in one.items for one in self._characters(who)) or None
            case m.Compare(measure, who=who):
                numbers = self._measured(measure, who)
                return any(map(condition.is_met_by, numbers)) if numbers else None
            case m.Holds(place):
                return any((c.name, c.holder) == (place, view.side) for c in view.citadels)
            case m.Mobilized(nation):
                return nation in view.mobilized or None
            case m.HasCard(cards):
                return any(card.number in cards for card in view.cards)
            case m.Searchable(region):
                return region in view.search.regions if view.search else None
        return None

    def _characters(self, who: m.Pick) -> list[Character]:
        own = (one.name for one in self.finder.select(who) if one.own)
        return [self.roster.characters[name] for name in own if name in self.roster.characters]

    def _is(self, who: m.Pick, status: m.Status) -> bool | None:
        view, own = self.view, self._characters(who)
        hexes = {one.hex for one in self.finder.select(who) if one.own}
        match status:
            case "wounded":
                true = any(one.wounds for one in own)
            case "bearing" | "wearing":
                bears = any(m.RING in one.items for one in own)
                true = bears and (status == "bearing" or bool(view.ring and view.ring.worn))
            case "dead":
                true = not set(who.names).isdisjoint(view.dead)
            case "captive":
                names = self.finder.itself if who.itself else self.roster.names(who)
                true = any(one.captive and one.name in names for one in view.characters)
            case "besieged" | "besieging":
                armies = {one.hex for one in view.armies}
                armies &= {seen.hex for seen in view.sightings if seen.form == "armies"}
                held = (c.holder == view.side for c in view.citadels if c.hex in hexes & armies)
                true = (status == "besieged") in held
            case _:
                return None
        return true or (False if hexes and who.whose == "own" else None)

    def _measured(self, measure: m.Measure, who: m.Pick) -> list[int]:
        if measure == "turn":
            return [self.view.turn]
        if measure == "wounds":
            return [one.wounds for one in self._characters(who)]
        names = [one.name for one in self.finder.select(who) if one.own and measure == "strength"]
        armies = [army for army in self.view.armies if army.label in names]
        return [sum(one.strength for one in armies if one.hex == army.hex) for army in armies]

    def _spotted(self, spotted: m.Spotted) -> bool:
        spotters = [one for one in self.finder.select(spotted.by) if one.own]
        if spotted.by.itself:  # those in one hex see for one another
            hexes = {one.hex for one in spotters}
            spotters = [one for one in self.finder.known if one.own and one.hex in hexes]
        seen = [
            figure
            for figure in self.finder.select(spotted.what)
            if not figure.own and any(self._sees(one, figure, spotted.within) for one in spotters)
        ]
        number = sum(one.number if one.form == "characters" else 1 for one in seen)
        return number >= spotted.at_least

    def _sees(self, spotter: Figure, figure: Figure, within: int | None) -> bool:
        rules, away = self.rules, distance(spotter.hex, figure.hex)
        reach: dict[str, int] = {size.name: size.radius for size in rules.tables.sizes}
        keen = 0
        if one := self.roster.characters.get(spotter.name):
            rating = rules.characters[one.name]
            keen = rating.sight + sum(rules.items[i].sight for i in {*one.items} - {m.RING})
            reach.update(rules.tables.spotting["Wizard" if rating.wizard else rating.race].items())
        radius = reach.get(figure.size or figure.races[0])
        return radius is not None and away <= radius + keen and (within is None or away <= within)
