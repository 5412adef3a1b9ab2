"""A seat's view: what it knows of the game, and that in words."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from turnpost.games.contract import GM
from turnpost.games.downfall import briefing, knowledge, prose, seats, tasks
from turnpost.games.downfall.cast import ENTS, ISENGARD, NAMES, POWERS, SARUMAN
from turnpost.games.downfall.realm import Realm
from turnpost.games.downfall.rules import victory
from turnpost.games.downfall.state import Deed, Figure, Record, State
from turnpost.text import capital, counted, listed


class Section(Struct, frozen=True):
    heading: str
    groups: dict[str, list[str]]  # lines, under a subheading or ""


class View(Struct, frozen=True):
    seat: str
    powers: tuple[str, ...]  # those that the seat plays now
    state: State | None = None  # all that it knows; None with no game running
    sections: list[Section] = []


def view(realm: Realm, whole: State, seat: str) -> View:
    powers = seats.powers_of(whole, seat)
    told = (*POWERS, ENTS) if seat == GM or whole.ending else powers
    state = whole if seat == GM else knowledge.known_to(whole, told)
    sections = [_results(realm, record, named=len(told) > 1) for record in state.log]
    sections.append(_position(realm, state))
    if seat == GM:
        asked = [] if state.ending else [*tasks.of_gamesmaster(realm, state)]
        sections.insert(0, Section("For you to decide", {"": asked}))
        sections.append(Section("The secrets", {"": [*briefing.truth(realm, state)]}))
    elif not state.ending:
        sections.append(Section("For your eyes", {"": [*briefing.secrets(realm, state, powers)]}))
        heading = f"Your orders for {prose.date(state.when)}"
        sections.append(Section(heading, tasks.of_seat(realm, state, powers)))
    return View(seat, powers, state, [each for each in sections if any(each.groups.values())])


def _results(realm: Realm, record: Record, named: bool) -> Section:
    """News comes first. A reader who knows several powers' secrets has each one's `named`."""
    groups: dict[str, list[str]] = {}
    for event in sorted(record.events, key=lambda event: bool(event.only)):
        whose = f" for {realm.power(event.only)}" if event.only and named else ""
        groups.setdefault(f"Secret news{whose}" if event.only else "News", []).append(event.text)
    for power in (*POWERS, ENTS):
        if own := [deed for deed in record.deeds if deed.order.who.power == power]:
            groups[capital(realm.power(power))] = _deeds(realm, own)
    if record.when.step == "adjust" and not record.deeds:
        groups.setdefault("News", []).append("There were no builds or removals.")
    return Section(f"Results of {prose.date(record.when)}", groups)


def _deeds(realm: Realm, deeds: Sequence[Deed]) -> list[str]:
    """Units that only held share a line."""
    lines, held = [], []
    loaded = {d.order.other.id for d in deeds if d.order.verb == "load" and not d.failure}
    for deed in sorted(deeds, key=lambda deed: deed.second):
        order, piece = deed.order, deed.order.who.kind == "piece"
        if order.verb == "hold" and not (piece or order.then or order.otherwise):
            held += [realm.name(order.who)] * (order.who.id not in loaded)
            continue
        text = prose.notation(realm, order)
        if piece and order.who.at and order.verb != "start":
            text += f" (from {realm.place(order.who.at)}, {'seen' if deed.public else 'unseen'})"
        text = f"Second move: {text}" if deed.second else text
        lines.append(f"{text}. FAILS: {deed.failure}" if deed.failure else text)
    return [*lines, f"Holding: {', '.join(held)}"] if held else lines


def _position(realm: Realm, state: State) -> Section:
    groups = {}
    for power in (*POWERS, ENTS):
        centres = sorted(realm.place(at) for at, owner in state.centres.items() if owner == power)
        units = sorted(_unit(realm, state, unit) for unit in state.units() if unit.power == power)
        if victory.survives(state, power):
            counts = f"{counted(len(centres), 'centre')}, {counted(len(units), 'unit')}"
            roles = ", Lord of the Ring" * (power == state.lord)
            roles += ", in civil disorder" * (power in state.disorder)
            if (seat := seats.seat_of(state, power)) not in (power, GM):
                roles += f", played by {realm.power(seat)}"
            lists = (("Centres", centres), ("Units", units))
            groups[f"{capital(realm.power(power))}: {counts}{roles}"] = [
                f"{label}: {', '.join(names)}" for label, names in lists if names
            ]
    groups["Known to all"] = [*_common_knowledge(realm, state)]
    heading = "The final position" if state.ending else f"The position for {prose.date(state.when)}"
    return Section(heading, {k: v for k, v in groups.items() if v})


def _unit(realm: Realm, state: State, unit: Figure) -> str:
    name = realm.name(unit.ref)
    if unit.id in NAMES:
        name = f"{name} ({realm.name(unit.ref, plainly=True)})"
    marks = (
        ("aboard", unit.aboard),
        ("dispersed", unit.dispersed),
        ("dislodged", unit.dislodged),
        ("kill used", unit.strength == 3 and not unit.slays),
        ("wearing the Ring", state.ring.worn and state.ring.holder == unit.id),
    )
    return name + "".join(f" [{mark}]" for mark, so in marks if so)


def _common_knowledge(realm: Realm, state: State) -> Iterator[str]:
    if neutral := [realm.place(at) for at, owner in state.centres.items() if not owner]:
        yield f"Neutral: {', '.join(sorted(neutral))}"
    if state.centres.get(ISENGARD) == SARUMAN:
        yield "Isengard supplies two of Saruman's units."
    if state.dead_moves is None:
        yield "The Dead sleep in Lamedon."
    elif state.dead_moves:
        yield f"The Dead have {counted(state.dead_moves, 'move')} left."
    if state.paths == "open":
        yield "The Paths of the Dead are open."
    if fallen := [NAMES[id] for id in state.fallen] + ["the Balrog"] * (state.balrog == "dead"):
        yield f"Fallen: {listed(fallen)}."
    if state.gandalf_returns:
        yield "Gandalf will be sent back, at the next adjustment."
