"""What a scenario may expect. A check returns what it found instead, or nothing if all is well."""

import re

import msgspec

from tests.ring.scenario_position import parse
from turnpost.games import wording
from turnpost.games.ring import prose
from turnpost.games.ring.meaning import RING
from turnpost.games.ring.report.words import FOLDER
from turnpost.games.ring.state import Army

_OF_A_SEAT = re.compile(
    r"(fellowship|sauron|saruman|gm) "
    r"(is told|is not told|is told once|knows nothing of|sees|saw|may order):? (\".*\"|[^\"]*)"
)
_IN_A_VIEW = re.compile(r"(fellowship|sauron|saruman) has (.+) in (\w+) mode")
_SAYS_ANYTHING = ("rumors", "rumored", "cards", "examples")


def check(game, state, view_of, line):
    if found := _OF_A_SEAT.fullmatch(line):
        seat, verb, text = found.groups()
        return _of_a_view(view_of(seat), verb, text.strip('"'))
    if found := _IN_A_VIEW.fullmatch(line):
        seat, name, mode = found.groups()
        shown = next(one.mode for one in view_of(seat).characters if one.name == name)
        return "" if shown == mode else f"{shown} mode"
    names, hex, traits = parse(game.rules, line)
    wanted = [_with_hexes(game.rules, trait) for trait in traits] + [f"at {hex}"] * bool(hex)
    assert wanted, f'"{line}" expects nothing.'
    for name in names:
        facts = _facts(game, state, name)
        if not all((t[4:] not in facts) if t.startswith("not ") else t in facts for t in wanted):
            return f"{name}: {', '.join(facts)}"
    return ""


def _with_hexes(rules, trait):
    """Facts speak of hexes, so `not at Bree` would be true everywhere."""
    found = re.fullmatch(r"((?:.* )?(?:at|through) )(.+)", trait)
    if not found or found[2] in rules.board.grid:
        return trait
    assert found[2] in rules.board.places, f'There is no place called "{found[2]}".'
    return found[1] + rules.hex_of(found[2])


def _of_a_view(view, verb, text):
    if verb in ("sees", "saw"):
        sightings = view.sightings if verb == "sees" else view.earlier
        seen = [f"{one.text} at {one.hex}" for one in sightings] or ["nothing"]
        return "" if sorted(seen) == sorted(text.split("; ")) else "; ".join(seen)
    if verb == "may order":
        forces = ", ".join(view.prompt.forces) or "nobody"
        return "" if forces == text else forces
    if verb == "knows nothing of":
        known = msgspec.to_builtins(view)
        telling = (key for key in known if key not in _SAYS_ANYTHING and text in str(known[key]))
        return "; ".join(f"{key}: {known[key]}" for key in telling)
    told = [*(news.text for news in view.news), *(view.prompt.reasons if view.prompt else ())]
    pattern = ".*".join(map(re.escape, text.split(" ... ")))
    times = sum(bool(re.search(pattern, one, re.IGNORECASE)) for one in told)
    right = {"is told": times > 0, "is not told": times == 0, "is told once": times == 1}[verb]
    return "" if right else "other news"


def _facts(game, state, name):
    """Everything that a line may say of this name."""
    rules = game.rules
    if unit := state.unit(name):
        return _of_a_unit(state, unit)
    if name in rules.forces.servants:
        return [f"at {one.hex}" for one in state.servants if one.name == name] or ["dead"]
    if name in rules.characters or re.fullmatch(r"[FMH]\d+", name):
        return ["dead"]
    if name in state.sides:
        return _of_a_side(game.view(state, name))
    if held := state.citadels.get(name):
        return [f"held by {held.holder}", f"defence {held.defence}", *["besieged"] * held.besieged]
    if name in rules.forces.nations:
        return ["mobilized"] * (name in state.mobilized)
    if name == "the game":
        ended = state.outcome
        return [f"won by {ended.winner}" if ended.winner else "drawn"] if ended else ["going on"]
    item = name.removeprefix("the ")
    assert item in (RING, *rules.items), f'There is nothing called "{name}".'
    return [f"at {hex}" for hex, items in state.lying.items() if item in items]


def _of_a_unit(state, unit):
    facts = [f"at {unit.hex}", f"by {'-'.join(unit.track)}", f"{unit.mode} mode"]
    facts += [f"through {hex}" for hex in unit.track[1:]]
    facts += [f"serving {unit.side or 'nobody'}", *["hidden"] * unit.hidden]
    if isinstance(unit, Army):
        troops = (f"{number} {people}" for people, number in unit.troops.items())
        return [*facts, *troops, f"strength {unit.strength}", "horse" if unit.horse else "foot"]
    facts += [prose.counted(unit.wounds, "wound"), f"corruption {unit.corruption}"]
    facts += [f"has {the}{item}" for item in unit.items for the in ("", "the ")]
    facts += ["wearing the Ring"] * state.wearing(unit) + ["the White"] * unit.returned
    facts += [f"prisoner of {unit.guard}" if unit.guard else "free"]
    facts += ["identified"] * (state.master(unit) in unit.named_by)
    return [*facts, f"{'leading' if unit.follows in state.armies else 'with'} {unit.follows}"]


def _of_a_side(view):
    facts = [f"holds {what}" for card in view.cards for what in (card.name, card.number)]
    facts += [prose.counted(len(view.cards), "card"), prose.counted(len(view.rumors), "rumor")]
    facts += [f"standing order {given.label}" for given in view.standing]
    facts += [f"{'lends' if view.side == 'sauron' else 'borrows'} {name}" for name in view.lent]
    facts += [f"knows {name} is dead" for name in view.dead]
    facts += [f"knows the Ring is at {view.ring.hex}"] if view.ring else ["has lost the Ring"]
    facts += [f"holds {held.name}" for held in view.citadels if held.holder == view.side]
    facts += [f"thinks {c.name} is Sauron's" for c in view.citadels if c.holder == "sauron"]
    facts += [f"thinks {one.name} is at {one.hex}" for one in view.characters if one.captive]
    some = wording.macros(FOLDER / "phrases.txt").some
    return facts + [f"guards {one.name or some(1, one.race)}" for one in view.prisoners]
