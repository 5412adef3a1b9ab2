"""A condition: its tests, their subjects, and the "and", "or" and "not" between them."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from turnpost.games.ring import meaning as m
from turnpost.games.ring.meaning import SELF, Condition, Pick
from turnpost.games.ring.orders.mixed_forces import changed, union
from turnpost.games.ring.orders.refusal import Nonsense
from turnpost.games.ring.orders.sense import logic, owners, sightings
from turnpost.games.ring.orders.sense.owners import Lean, Noun
from turnpost.games.ring.orders.sense.scene import Parts, Scene, rule

_SCOPE = 'It is not clear how far the "not" reaches. Give each part its own "is" or "is not".'


class Predicate(NamedTuple):
    """What is said of a subject."""

    of: Callable[[Pick], Condition]
    lean: Lean = "either"
    of_anyone: bool = False  # with no subject, it could as well be said of another force
    is_list: bool = False  # "wounded and alone", of which a "not" may deny one or both


@rule
def condition(scene: Scene, parts: Parts) -> Condition:
    scene.conditioned, scene.subject = True, None
    links, items = parts.all("LINK"), [item for item in parts.items if item[0] != "LINK"]
    tests: list[Condition] = [test for _, test in items]
    elided = [n for n, (name, _) in enumerate(items) if n and name == "bare"]
    for n in elided:
        if items[n - 1][0] in ("place_test", "ring_test", "card_test"):
            scene.doubt("It is not clear what that is said of. Name it.")
        follows_not = _is_denial(tests[n - 1]) and not _is_denial(tests[n])
        if follows_not and scene.whether(_SCOPE, links[n - 1] == "or"):  # "not hurt or outnumbered"
            tests[n], links[n - 1] = logic.negated(tests[n]), "and"
    loosely = False  # "and" binds less tightly than "or"
    if "or" in links and len(set(links)) > 1 and (elided or ", and" in links):
        doubt = 'It is not clear how "and" and "or" are grouped. Give each part its own "if".'
        loosely = scene.whether(doubt, ", and" in links)
    outer, inner = (logic.all_of, logic.any_of) if loosely else (logic.any_of, logic.all_of)
    groups = [[tests[0]]]
    for link, test in zip(links, tests[1:], strict=True):
        groups += [[]] if (link == "or") != loosely else []
        groups[-1].append(test)
    return outer(map(inner, groups))


def _is_denial(test: Condition) -> bool:
    return isinstance(logic.terms(logic.alternatives(test)[-1])[-1], m.Not)


@rule
def statement(scene: Scene, parts: Parts) -> Condition:
    noun: Noun = parts.get("counted")
    placed = any(pick.area or pick.beside for pick in noun.picks[:-1]) and not noun.picks[-1].area
    terse = any(term.terminal == "is" and term.start == term.end for term in scene.terms)
    if placed and (terse or noun.picks[0].names):  # "if Sam at Bree or Frodo wounded"
        raise Nonsense('Give each part of the condition its own "is".')
    denial = parts.get("NOT") or "not" * ("does not" in parts)
    return stated(scene, noun, parts.last, denial)


@rule
def presence(scene: Scene, parts: Parts) -> Condition:
    """ "There are Orcs" is that they are spotted."""
    return stated(scene, parts.last, Predicate(lambda who: sightings.spotted(scene, who), "enemy"))


@rule
def bare(scene: Scene, parts: Parts) -> Condition:
    """With no subject, a test is about the force addressed."""
    predicate: Predicate = parts.last
    last = scene.subject or (
        scene.mentioned[-1] if scene.mentioned and predicate.of_anyone else SELF
    )
    who = SELF
    if last not in (SELF, scene.who) and not (last.whose == "enemy" and "outnumbered" in parts):
        options = [changed(last, area=None) if last.whose == "enemy" else last, SELF]
        likelier = predicate.of_anyone or last.whose == "own"
        who = scene.guess(
            "It is not clear whom that is said of. Name them.", *options[:: 1 if likelier else -1]
        )
    return _denied(scene, predicate, who) if "NOT" in parts else predicate.of(who)


def stated(scene: Scene, noun: Noun, predicate: Predicate, denial: str = "") -> Condition:
    """Of "A and B" it must be true of each, and of "A or B" of either."""
    if noun.quantity == "all" or (denial and noun.quantity == "no"):
        raise Nonsense('A condition cannot ask about "all". Say "any", or name each of them.')
    picks = owners.each(scene, noun, "near" if noun.pronoun else predicate.lean)
    if noun.pronoun:  # they may have moved since they were named by their hex
        picks = [changed(pick, area=None) if pick.whose == "enemy" else pick for pick in picks]
    scene.subject = union(picks)
    if noun.quantity == "no":
        return logic.negated(count(predicate.of(scene.subject), noun.at_least))
    if not denial:
        subjects = picks if noun.joiner == "and" else [scene.subject]
        return logic.all_of(count(predicate.of(who), noun.at_least) for who in subjects)
    if noun.at_least > 1:
        return logic.negated(count(predicate.of(scene.subject), noun.at_least))
    if not noun.joiner or (noun.joiner == "or" and scene.subject.whose == "enemy"):
        return _denied(scene, predicate, scene.subject)
    joined = {"both not": logic.all_of, "not both": logic.any_of}.get(denial)
    joined = joined or scene.guess(_SCOPE, logic.all_of, logic.any_of)
    return joined(_denied(scene, predicate, who) for who in picks)


def _denied(scene: Scene, predicate: Predicate, who: Pick) -> Condition:
    """ "Not dead or captured" is neither."""
    test = predicate.of(who)
    if not (predicate.is_list and isinstance(test, m.AllOf)):
        return logic.negated(test)
    first, *rest = test.parts
    only_first = logic.all_of([logic.negated(first), *rest])
    return scene.guess(_SCOPE, only_first, logic.all_of(map(logic.negated, test.parts)))


def count(test: Condition, number: int) -> Condition:
    if number == 1:
        return test
    if isinstance(test, m.Present) and test.what.whose == "enemy" and test.beside == SELF:
        return m.Spotted(test.what, within=0, at_least=number)
    if not isinstance(test, m.Spotted):
        raise Nonsense('Only enemies in sight can be counted: "if 2 or more Nazgul are spotted".')
    return replace(test, at_least=number)


def as_said(parts: Parts, test: Condition) -> Condition:
    """With its "not" or "no", for a test whose subject is no force."""
    denied = ("NOT" in parts) != (parts.get("QUANTITY") == "no")
    return logic.negated(test) if denied else test
