"""Conditions in English that the grammar reads back as the same."""

from fractions import Fraction

from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import SELF, Condition, Pick
from turnpost.games.ring.orders.explain.nouns import (
    area_text,
    cards_text,
    hexes_text,
    is_plural,
    item_text,
    pick_text,
    where_text,
)
from turnpost.games.ring.orders.mixed_forces import atoms
from turnpost.games.ring.rules import CRACK, Rules

_STATUSES = {
    "captive": "a prisoner",
    "wearing": "wearing the Ring",
    "bearing": "carrying the Ring",
    "guarding": "holding prisoners",
}
_RELATIONS = {"<": "less than", "<=": "at most", "=": "exactly", ">=": "at least", ">": "more than"}
_TURNS = {"<": "before turn {}", "<=": "turn {} or earlier", "=": "turn {}"} | {
    ">=": "turn {} or later", ">": "after turn {}",
}  # fmt: skip
_FIGHTS = {"combat": "combat", "duel": "personal combat", "battle": "battle"}
_VERBS = {  # to do it, and to have it done
    "enter": ("enter", "entered"),
    "leave": ("leave", "left"),
    "attack": ("attack", "attacked"),
    "wound": ("wound", "wounded"),
    "kill": ("kill", "killed"),
    "capture": ("capture", "captured"),
    "escape": ("escape", ""),
    "identify": ("identify", "identified"),
    "retreat": ("retreat", ""),
    "win": ("defeat", "defeated"),
    "wear": ("put on", "put on"),
    "unwear": ("take off", "taken off"),
    "drop": ("drop", "dropped"),
    "take": ("take", "taken"),
    "seize": ("attempt to seize", ""),
    "besiege": ("lay siege to", "besieged"),
    "fall": ("capture", "captured"),
    "find": ("find", "found"),
}


def condition_text(rules: Rules, condition: Condition) -> str:
    match condition:
        case m.AllOf(parts):
            return _joined([condition_text(rules, part) for part in parts], " and ", " and if ")
        case m.AnyOf(parts):
            return _joined([condition_text(rules, part) for part in parts], " or ", ", or if ")
        case m.Not(part):
            return Clause(rules, negative=True).text(part)
    return Clause(rules, negative=False).text(condition)


def _joined(texts: list[str], plain: str, clear: str) -> str:
    """A second "if" shows where a part begins, when the parts hold lists of their own."""
    lists = any(word in text for text in texts for word in (" and ", " or ", " nor "))
    return (clear if lists else plain).join(texts)


class Clause:
    def __init__(self, rules: Rules, negative: bool) -> None:
        self.rules = rules
        self.negative = negative
        self.no = "not " if negative else ""

    def text(self, test: Condition) -> str:
        rules, no = self.rules, self.no
        match test:
            case m.Spotted():
                return self._spotted(test)
            case m.Present(what, guard) if what == Pick(prisoner=True, races=what.races or ("",)):
                return self._is(guard, f"holding {pick_text(rules, what).removeprefix('the ')}")
            case m.Present(what, beside):
                there = where_text(rules, m.Area(around=beside))
                return self._is(what, "present" if beside == SELF else there)
            case m.At(who, area):
                return self._is(who, where_text(rules, area))
            case m.Is(who, status):
                return self._is(who, _STATUSES.get(status, status))
            case m.RingLies(beside):
                seen = f"spotted by {pick_text(rules, beside, 'or')}"
                return f"the Ring is {no}{'lying here' if beside == SELF else seen}"
            case m.Carries(who, item):
                return self._is(who, f"carrying {item_text(item)}")
            case m.Happens():
                return self._happens(test)
            case m.Compare():
                return self._compare(test)
        return self._of_the_side(test)

    def _of_the_side(self, test: Condition) -> str:
        rules, no = self.rules, self.no
        match test:
            case m.Holds(place):
                return f"{area_text(rules, m.Area((place,)))} is {no}in my hands"
            case m.Mobilized(nation):
                return f"{nation} is {no}mobilized"
            case m.HasCard(cards):
                return f"{cards_text(rules, cards)} is {no}in my hand"
            case m.CardPlayed(cards):
                return f"{cards_text(rules, cards)} is {no}played"
            case m.Searchable(region):
                return f"{area_text(rules, m.Area((region,)))} is {no}on the search card"
        return condition_text(rules, m.Not(test) if self.negative else test)

    def _subject(self, pick: Pick) -> tuple[str, bool]:
        """The phrase, and whether it has taken the "not" into itself."""
        text = pick_text(self.rules, pick, "or")
        if self.negative and text.startswith("any "):
            return ("none" if text.startswith("any of") else "no") + text.removeprefix("any"), True
        if self.negative and (pick.others or pick.names[1:]):
            return f"neither {pick_text(self.rules, pick, 'nor')}", True
        return text, False

    def _is(self, pick: Pick, state: str) -> str:
        subject, negated = self._subject(pick)
        plural = is_plural(pick)
        return f"{subject} {'are' if plural else 'is'} {'' if negated else self.no}{state}"

    def _does(self, pick: Pick, action: str) -> str:
        subject, negated = self._subject(pick)
        plural = is_plural(pick)
        if self.negative and not negated:
            return f"{subject} {'do' if plural else 'does'} not {action}"
        verb, space, rest = action.partition(" ")
        verb = verb if plural else "identifies" if verb == "identify" else f"{verb}s"
        return f"{subject} {verb}{space}{rest}"

    def _spotted(self, test: m.Spotted) -> str:
        state = "spotted" + (
            f" within {hexes_text(test.within)}" if test.within is not None else ""
        )
        anywhere = any(atom.area or atom.beside not in (None, SELF) for atom in atoms(test.what))
        if test.by != SELF and test.at_least == 1 and not self.negative:
            reach = state.removeprefix("spotted")
            return self._does(test.by, f"spot {pick_text(self.rules, test.what, 'or')}{reach}")
        if test.by != SELF or anywhere:
            state += f" by {pick_text(self.rules, test.by, 'or')}"
        if test.at_least > 1:
            what = pick_text(self.rules, test.what, "or").removeprefix("any ")
            return f"{test.at_least} or more {what} are {self.no}{state}"
        return self._is(test.what, state)

    def _happens(self, test: m.Happens) -> str:
        rules, event, who = self.rules, test.event, test.who
        where = f" {where_text(rules, test.area)}" if test.area else ""
        whom = f" {pick_text(rules, test.whom, 'or')}" if test.whom else ""
        if event in _FIGHTS:
            fight = _FIGHTS[event] + (f" against{whom}" if whom else "") + where
            none = "no " if self.negative else ""
            return self._is(who, f"involved in {fight}") if who else f"there is {none}{fight}"
        active, passive = _VERBS[event]
        if event == "escape" and test.whom and who and who.prisoner:
            return self._does(test.whom, f"lose {pick_text(rules, who)}{where}")
        if event in ("wear", "unwear", "drop", "take", "seize"):
            if who:
                return self._does(who, f"{active} the Ring{where}")
            if event == "wear" and test.area == m.Area((CRACK,)):
                passive = "worn"  # it is felt there however long it has been on
            attempt = f"there is {'no' if self.negative else 'an'} attempt to seize the Ring"
            return (f"the Ring is {self.no}{passive}" if passive else attempt) + where
        if test.area and not test.whom and event in ("enter", "leave", "attack", "besiege", "fall"):
            site = area_text(rules, test.area)
            if test.area.radius or test.area.around:
                site = where.strip()
            if who:
                return self._does(who, f"{active} {site}")
            return f"{site} is {self.no}{passive}"
        if who:
            return self._does(
                who, f"{'win' if event == 'win' and not whom else active}{whom}{where}"
            )
        if event == "kill" and test.whom and test.whom.form == "armies":
            passive = "destroyed"
        return self._is(test.whom or m.Pick("enemy"), passive + where)

    def _compare(self, test: m.Compare) -> str:
        value, relation = f"{test.value:g}", _RELATIONS[test.relation]
        if test.measure == "turn":
            return f"it is {self.no}{_TURNS[test.relation].format(value)}"
        if test.measure == "odds":
            odds = Fraction(test.value).limit_denominator(1000)
            value = f"{odds.numerator}-{odds.denominator}"
        name = "losses" if test.measure == "percent_lost" else test.measure
        value += "%" if test.measure == "percent_lost" else ""
        whose = "the" if test.measure == "odds" else "this force's"
        of = "" if test.who == SELF else f" of {pick_text(self.rules, test.who, 'or')}"
        if test.who == Pick("enemy"):
            whose, of = "the enemy's", ""
        verb = "are" if name.endswith("s") else "is"
        return f"{'the' if of else whose} {name}{of} {verb} {self.no}{relation} {value}"
