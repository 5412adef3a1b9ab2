"""Which moves succeed. The resolver knows no map and no language, only forces and what they try.

There are three kinds of question: whether a force moves, whether its convoy stands, and whether one
with no strength of its own is backed by a support. Each is judged twice, first hoping for the best
of every open question and then fearing the worst. Where both agree it is settled. Questions that
wait only on one another are a ring of moves, which all succeed, or a paradox, whose convoys all
fail (Szykman's rule). A paradox with no convoy leaves its weak forces unbacked.
"""

from collections.abc import Iterable, Sequence

from turnpost.games.diplomacy.judging.editions import Edition
from turnpost.games.diplomacy.judging.forces import Force, Relations, Resolution
from turnpost.games.diplomacy.judging.results import Why

_STANDARD = Relations()


def resolve(
    forces: Iterable[Force], edition: Edition, relations: Relations = _STANDARD
) -> Resolution:
    return _Resolver(sorted(forces, key=lambda force: force.at), edition, relations).resolution()


Question = tuple[str, Force]  # "moves", "carried" or "backed"
ABSENT = -1  # the strength of a move that has no effect, which even one of no strength beats


class _Resolver:
    """In each method, `assume` is the answer to take for a question that is still open."""

    def __init__(self, forces: list[Force], edition: Edition, relations: Relations) -> None:
        self.edition = edition
        self.share, self.spare = relations.share, relations.spare
        self.movers = [force for force in forces if force.to]
        self.occupants: dict[str, list[Force]] = {}
        self.entering: dict[str, list[Force]] = {}
        self.helpers: dict[Force, list[Force]] = {}
        for force in forces:
            self.occupants.setdefault(force.at, []).append(force)
            if force.to:
                self.entering.setdefault(force.to, []).append(force)
            elif force.helps:
                self.helpers.setdefault(force.helps, []).append(force)
        self.answers: dict[Question, bool] = {}
        self.assumed: set[Question] = set()
        self.paradoxes: set[Force] = set()

    def resolution(self) -> Resolution:
        self._settle()
        done = Resolution({}, {}, set(), set())
        for force in self.movers:
            if self._carried(force, True):
                done.carried.add(force)
            if not self._moves(force, True) and (why := self._obstacle(force, True)):
                done.failed[force] = why
                if self._blocking(force, True) > 0:
                    done.contested.add(force.to)
            else:
                for loser in self._defenders(force, True):
                    done.dislodged[loser] = force
        for helpers in self.helpers.values():
            for helper in helpers:
                if attacker := self._cutter(helper, True):
                    done.failed[helper] = Why("cut", attacker.at)
        return done

    def _settle(self) -> None:
        questions = [("carried", force) for force in self.movers if force.routes]
        questions += [("backed", force) for force in self.movers if not force.strength]
        questions += [("moves", force) for force in self.movers]
        while questions:
            waits: dict[Question, set[Question]] = {}
            for question in questions:
                self.assumed = set()
                answer = self._judge(question, True)
                if answer and self.assumed and not self._judge(question, False):
                    waits[question] = self.assumed
                else:
                    self.answers[question] = answer
            if len(waits) == len(questions):
                self._cut_knot(min((_needed(each, waits) for each in waits), key=len))
            questions = [question for question in waits if question not in self.answers]

    def _cut_knot(self, knot: set[Question]) -> None:
        convoys = [question for question in knot if question[0] == "carried"]
        self.paradoxes.update(force for _, force in convoys)
        failing = convoys or [question for question in knot if question[0] == "backed"]
        self.answers |= dict.fromkeys(failing, False) or dict.fromkeys(knot, True)

    def _judge(self, question: Question, assume: bool) -> bool:
        what, force = question
        if what == "moves":
            return self._obstacle(force, assume) is None
        if what == "backed":
            return self._support(force, assume, against=self.occupants.get(force.to, ())) > 0
        standing = [not self._break_in(route, not assume) for route in force.routes]
        return all(standing) if self.edition.any_route_breaks else any(standing)

    def _ask(self, question: Question, assume: bool) -> bool:
        answer = self.answers.get(question)
        if answer is None:
            self.assumed.add(question)
            return assume
        return answer

    def _moves(self, force: Force, assume: bool) -> bool:
        return bool(force.to) and self._ask(("moves", force), assume)

    def _carried(self, force: Force, assume: bool) -> bool:
        return bool(force.routes) and self._ask(("carried", force), assume)

    def _obstacle(self, force: Force, assume: bool) -> Why | None:
        if not (force.overland or self._carried(force, assume)):
            return self._stranded(force)
        defenders = self._defenders(force, assume)
        if not defenders:
            return self._standoff(force, self._strength(force, assume), assume)
        defence = cover = 0
        head_on = turned_back = False
        for defender in defenders:
            if self.spare(force, defender):
                return Why("own-unit", force.to)
            cover = max(cover, defender.cover)
            if not defender.to:
                defence += defender.defence + self._support(defender, not assume)
            elif self._head_on(force, defender, not assume):
                head_on = True
                defence += max(defender.defence, self._strength(defender, not assume))
            else:  # its support was for its move
                turned_back = True
                defence += defender.defence
        defence += cover
        attack = force.strength + self._support(force, assume, against=defenders)
        standoff = self._standoff(force, attack, assume)
        if attack > defence or (standoff and turned_back):  # which may be why it was turned back
            return standoff
        if self._strength(force, assume) > defence:
            return Why("own-support", force.to, attack, defence)
        return Why("head-on" if head_on else "held", force.to, attack, defence)

    def _defenders(self, force: Force, assume: bool) -> list[Force]:
        """Those in its way: they stay in the space that it attacks, or meet it head on."""
        found = []
        for other in self.occupants.get(force.to, ()):
            stays = self._head_on(force, other, not assume) or not self._moves(other, assume)
            if stays and not self.share(force, other):
                found.append(other)
        return found

    def _standoff(self, force: Force, attack: int, assume: bool) -> Why | None:
        for rival in self.entering[force.to]:
            fights = rival is not force and not self.share(force, rival)
            if fights and attack <= (against := self._blocking(rival, not assume)):
                return Why("bounced", rival.at, attack, against)
        return None

    def _stranded(self, force: Force) -> Why:
        if force in self.paradoxes:
            return Why("paradox")
        breaks = [at for route in force.routes if (at := self._break_in(route, False))]
        return Why("convoy-broken", min(breaks)) if breaks else Why("no-convoy")

    def _break_in(self, route: tuple[str, ...], assume: bool) -> str:
        """Where a convoying fleet is dislodged."""
        for at in route:
            if any(self._moves(attacker, assume) for attacker in self.entering.get(at, ())):
                return at
        return ""

    def _head_on(self, one: Force, other: Force, assume: bool) -> bool:
        return other.to == one.at and not (
            self._carried(one, not assume) or self._carried(other, not assume)
        )

    def _blocking(self, force: Force, assume: bool) -> int:
        """The strength with which a move keeps others out of the space that it is aimed at."""
        if not (force.overland or self._carried(force, assume)):
            return ABSENT
        for facing in self.occupants.get(force.to, ()):
            meets = facing.to == force.at and not self.share(force, facing)
            if meets and self._moves(facing, not assume):
                if self._head_on(force, facing, not assume):
                    return ABSENT
                if self.edition.loser_never_blocks and not self._moves(force, assume):
                    return ABSENT
        return self._strength(force, assume)

    def _strength(self, force: Force, assume: bool) -> int:
        return force.strength + (self._support(force, assume) if force in self.helpers else 0)

    def _support(self, force: Force, assume: bool, against: Sequence[Force] = ()) -> int:
        total = 0
        for helper in self.helpers.get(force, ()):
            unwilling = against and any(self.spare(helper, defender) for defender in against)
            if not unwilling and not self._cutter(helper, not assume):
                total += helper.strength
        return total

    def _cutter(self, helper: Force, assume: bool) -> Force | None:
        """An attack from the space that the support is aimed at cuts it only by dislodging."""
        aim = helper.helps.to if helper.helps else ""
        for attacker in self.entering.get(helper.at, ()):
            friendly = self.spare(attacker, helper) or self.share(attacker, helper)
            if friendly or self._spares(attacker, aim):
                continue
            arrives = attacker.overland or self._carried(attacker, assume)
            felt = attacker.strength or self._ask(("backed", attacker), assume)
            if arrives and felt and (attacker.at != aim or self._moves(attacker, assume)):
                return attacker
        return None

    def _spares(self, attacker: Force, aim: str) -> bool:
        by_sea = self.edition.spares_support and not attacker.overland
        return by_sea and any(aim in route for route in attacker.routes)


def _needed(question: Question, waits: dict[Question, set[Question]]) -> set[Question]:
    """A question and all that it waits on, however indirectly."""
    found, fresh = {question}, [question]
    while fresh:
        more = waits[fresh.pop()] - found
        found |= more
        fresh += more
    return found
