"""An order, once it has been read."""

from typing import Literal

from msgspec import Struct

Verb = Literal["hold", "move", "support", "convoy", "retreat", "disband", "build", "waive", "name"]


class UnitOrder(Struct, frozen=True, omit_defaults=True):
    """Places are locations, with any coast that was named. A kind is "A", "F" or unstated."""

    verb: Verb  # "name" is a unit and no more, as in a list of builds
    at: str = ""
    kind: str = ""
    to: str = ""  # where this unit goes, or the one that it helps
    other: str = ""  # the unit that it supports or convoys
    other_kind: str = ""
    way: Literal["", "convoy", "land"] = ""
    through: tuple[str, ...] = ()  # the seas that a convoyed army names


def notation(order: UnitOrder) -> str:
    """The order in short form, which reads back as the same order."""
    unit = f"{order.kind} {order.at}".lstrip()
    other = f"{order.other_kind} {order.other}".lstrip()
    match order.verb:
        case "hold":
            return f"{unit} H"
        case "move":
            way = f" via {order.way}" if order.way and not order.through else ""
            return " - ".join([unit, *order.through, order.to]) + way
        case "support":
            return f"{unit} S {other} - {order.to}" if order.to else f"{unit} S {other}"
        case "convoy":
            return f"{unit} C {other} - {order.to}"
        case "retreat":
            return f"{unit} R {order.to}"
        case "disband" | "build":
            return f"{order.verb.title()} {unit}"
        case "waive":
            return "Waive"
    return unit
