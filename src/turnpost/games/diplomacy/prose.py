"""Orders and results in plain English."""

from turnpost.games.diplomacy.board import Board, space_of
from turnpost.games.diplomacy.judging.results import Failed, Illegal, Why
from turnpost.games.diplomacy.orders.order import Order
from turnpost.games.diplomacy.position import Unit

KINDS = {"A": "army", "F": "fleet", "": "unit"}
COASTS = {"nc": "north coast", "sc": "south coast", "ec": "east coast", "wc": "west coast"}

REASONS: dict[Illegal | Failed, str] = {
    "no-unit": "There is no unit in {place}.",
    "not-yours": "The unit in {place} belongs to another power.",
    "wrong-phase": "That kind of order cannot be given in this phase.",
    "no-verb": "The order names a unit, but not what it is to do.",
    "two-orders": "The unit was given two different orders.",
    "own-space": "The unit is already in {place}.",
    "army-at-sea": "An army cannot enter {place}, which is a sea.",
    "fleet-inland": "A fleet cannot enter {place}, which is inland.",
    "not-adjacent": "The unit cannot reach {place} from {at} in one move.",
    "no-fleets": "No fleets are placed to convoy the army from {at} to {place}.",
    "not-a-sea": "Only seas can be named on the way, and {place} is not one.",
    "which-coast": "A coast of {place} must be named: {coasts}.",
    "wrong-coast": "The fleet cannot reach {place}.",
    "self-support": "A unit cannot support itself.",
    "out-of-reach": "The unit could not itself move to {place}, so it cannot give support there.",
    "cannot-go": "The unit in {other} cannot move to {place}.",
    "not-at-sea": "Only a fleet at sea can convoy.",
    "not-an-army": "Only an army can be convoyed, and the unit in {place} is a fleet.",
    "off-route": "No convoy from {other} to {place} could need the fleet in {at}.",
    "not-dislodged": "The power has no dislodged unit in {place}.",
    "closed": "{place} is closed: the attack came from there, or there was a standoff in it.",
    "no-builds": "There is no build left to make.",
    "no-removals": "There is no removal left to make.",
    "not-home": "{place} is not one of the centres that the power builds in.",
    "not-owned": "The power does not own {place}.",
    "occupied": "{place} is occupied.",
    "which-kind": "It must be named as an army or a fleet.",
    "removed-already": "The unit in {place} is already removed.",
    "not-offered": "That is not among the power's opening choices.",
    "bounced": "Stood off by the unit from {place}, {strength} against {against}.",
    "held": "The unit in {place} held, {strength} against {against}.",
    "head-on": "Met the unit from {place} head on, {strength} against {against}.",
    "own-unit": "The power's own unit stayed in {place}.",
    "own-support": "The unit in {place} held, as its own power's support cannot dislodge it.",
    "no-convoy": "No complete convoy was ordered.",
    "convoy-broken": "The convoy was broken in {place}.",
    "paradox": "The convoy was part of a paradox, so it failed.",
    "cut": "Cut by the attack from {place}.",
    "dislodged": "Dislodged from {place}.",
    "unmatched": "The unit in {place} was not ordered to do that.",
    "went-by-land": "The army in {place} took the land route.",
    "collided": "Another unit also retreated to {place}, so both are disbanded.",
}


def place(board: Board, location: str) -> str:
    if not location:
        return ""
    space, _, coast = location.partition("/")
    name = board.spaces[space].name
    return f"{name} ({COASTS[coast]})" if coast else name


def named(board: Board, unit: Unit) -> str:
    nation = board.powers[unit.power].adjective
    return f"The {nation} {KINDS[unit.kind]} in {place(board, unit.at)}"


def why(board: Board, order: Order, failure: Why) -> str:
    coasts = board.coasts.get(space_of(failure.place), ())
    return REASONS[failure.reason].format(
        place=place(board, failure.place),
        at=place(board, order.at),
        other=place(board, order.other),
        coasts=" or ".join(coasts),
        strength=failure.strength,
        against=failure.against,
    )


def written(board: Board, order: Order) -> str:
    """An order with its names in full, as a report lists it. A player could send it so."""
    unit = f"{order.kind} {place(board, order.at)}".lstrip()
    other = f"{order.other_kind} {place(board, order.other)}".lstrip()
    to = f" - {place(board, order.to)}" if order.to else ""
    return {
        "hold": f"{unit} holds",
        "move": f"{unit}{to}{order.way and f' by {order.way}'}",
        "support": f"{unit} supports {other}{to}",
        "convoy": f"{unit} convoys {other}{to}",
        "retreat": f"{unit} retreats to {place(board, order.to)}",
        "disband": f"{unit} disbands",
        "build": f"Build {unit}",
        "waive": "Waive a build",
        "name": unit,
    }[order.verb]


def reading(board: Board, order: Order, placing: bool = False) -> str:
    """An order as a sentence, for a receipt."""
    at, to = place(board, order.at), place(board, order.to)
    unit = f"The {KINDS[order.kind]} in {at}"
    other = f"the {KINDS[order.other_kind]} in {place(board, order.other)}"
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
