"""An order in words, and why one is refused."""

from collections.abc import Mapping

from turnpost.games.diplomacy.board import Board, space_of
from turnpost.games.diplomacy.judging.results import Why
from turnpost.games.diplomacy.order import UnitOrder

WRONG_PHASE = "That kind of order cannot be given in this phase."
KINDS = {"A": "army", "F": "fleet", "": "unit"}

_REFUSALS = {
    "no-unit": "There is no unit in {place}.",
    "not-yours": "The unit in {place} belongs to another power.",
    "wrong-phase": WRONG_PHASE,
    "no-verb": "The order names a unit, but not what it is to do.",
    "two-orders": "The unit was given two different orders.",
    "own-space": "The unit is already in {place}.",
    "army-at-sea": "An army cannot enter {place}, which is a sea.",
    "fleet-inland": "A fleet cannot enter {place}, which is inland.",
    "not-adjacent": "The unit cannot reach {place} from {at} in one move.",
    "shut": "The way from {at} to {place} is shut in this season.",
    "no-fleets": "No fleets are placed to convoy the army from {at} to {place}.",
    "not-a-sea": "Only seas can be named on the way, and {place} is not one.",
    "which-coast": "A coast of {place} must be named: {coasts}.",
    "wrong-coast": "The fleet cannot reach {place}.",
    "self-support": "A unit cannot support itself.",
    "out-of-reach": "The unit could not itself move to {place}, so it cannot give support there.",
    "weak-crossing": "The way to {place} is a weak crossing, over which no support can be given.",
    "cannot-go": "The unit in {other} cannot move to {place}.",
    "not-at-sea": "Only a fleet at sea can convoy.",
    "not-an-army": "Only an army can be convoyed, and the unit in {place} is a fleet.",
    "off-route": "No convoy from {other} to {place} could need the fleet in {at}.",
    "not-dislodged": "The power has no dislodged unit in {place}.",
    "closed": "{place} is closed: the attack came from there, or there was a standoff in it.",
    "no-builds": "There is no build left to make.",
    "no-removals": "There is no removal left to make.",
    "not-home": "{place} is not one of the centres that the power builds in.",
    "no-home-held": "The power cannot build while it owns none of its home centres.",
    "not-owned": "The power does not own {place}.",
    "occupied": "{place} is occupied.",
    "which-kind": "It must be named as an army or a fleet.",
    "removed-already": "The unit in {place} is already removed.",
    "not-offered": "That is not among the power's opening choices.",
}


def refusal(board: Board, order: UnitOrder, why: Why) -> str:
    name, coasts = board.labels, " or ".join(board.coasts.get(space_of(why.place), ()))
    return _REFUSALS[why.reason].format(
        place=name[why.place], at=name[order.at], other=name[order.other], coasts=coasts
    )


def written(labels: Mapping[str, str], order: UnitOrder) -> str:
    """An order with its names in full, as a report lists it. A player could send it so."""
    unit = f"{order.kind} {labels[order.at]}".lstrip()
    other = f"{order.other_kind} {labels[order.other]}".lstrip()
    to = f" - {labels[order.to]}" if order.to else ""
    return {
        "hold": f"{unit} holds",
        "move": f"{unit}{to}{order.way and f' by {order.way}'}",
        "support": f"{unit} supports {other}{to}",
        "convoy": f"{unit} convoys {other}{to}",
        "retreat": f"{unit} retreats to {labels[order.to]}",
        "disband": f"{unit} disbands",
        "build": f"Build {unit}",
        "waive": "Waive a build",
        "name": unit,
    }[order.verb]


def reading(board: Board, order: UnitOrder, placing: bool = False) -> str:
    """An order as a sentence, for a receipt."""
    at, to = board.labels[order.at], board.labels[order.to]
    unit = f"The {KINDS[order.kind]} in {at}"
    other = f"the {KINDS[order.other_kind]} in {board.labels[order.other]}"
    new = f"{'An' if order.kind == 'A' else 'A'} {KINDS[order.kind]}"
    return {
        "hold": f"{unit} holds.",
        "move": f"{unit} moves to {to}{order.way and f' by {order.way}'}.",
        "support": f"{unit} supports {other} to {f'move to {to}' if to else 'hold'}.",
        "convoy": f"{unit} convoys {other} to {to}.",
        "retreat": f"{unit} retreats to {to}.",
        "disband": f"{unit} is disbanded.",
        "build": f"{new} is {'placed' if placing else 'built'} in {at}.",
        "waive": "One build is waived.",
        "name": f"{new} in {at} is built or removed, as the phase requires.",
    }[order.verb]
