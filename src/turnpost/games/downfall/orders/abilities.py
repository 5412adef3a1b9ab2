"""Whether such a figure could ever obey an order, whatever the position."""

from msgspec.structs import replace

from turnpost.games.downfall.ids import (
    ARAGORN,
    BALROG,
    DEAD,
    EAGLES,
    ELROND,
    ELVES,
    ENTS,
    FORNOST,
    GALADRIEL,
    GANDALF,
    NAMES,
    NAZGUL,
    ORODRUIN,
    PELARGIR,
    POWERS,
    RANGER,
    RANGERS,
)
from turnpost.games.downfall.order import EVERYONE, FigureOrder, Kind, Ref, Verb
from turnpost.games.downfall.orders.lookup import speaks_for
from turnpost.games.downfall.rules import routes
from turnpost.games.downfall.rules.turn import aim
from turnpost.games.downfall.world_map import WorldMap
from turnpost.games.refusal import Refusal, need
from turnpost.text import listed

_ONLY: dict[Verb, tuple[tuple[str, ...], str]] = {
    "follow": (("piece",), "a piece goes with a unit"),
    "load": (("fleet",), "a fleet loads an army"),
    "land": (("fleet",), "the fleet is ordered to land its army"),
    "board": (("army",), 'an army boards a fleet; a piece goes "with" one'),
    "veto": (("army", "fleet"), "a unit vetoes"),
    "neutralise": (("army", "fleet"), "a unit frees a centre"),
    "restore": (("army", "fleet"), "a unit frees a centre"),
    "retreat": (("army", "fleet"), "a unit retreats"),
    "disband": (("army", "fleet"), "a unit is disbanded"),
    "take": (("army", "piece"), "an army or a piece carries the Ring"),
    "wear": (("army",), "an army wears the Ring"),
    "appeal": (("piece",), "a piece appeals to the Ents"),
    "fly": ((GANDALF,), "Gandalf is carried by the Eagles"),
    "flood": ((ELROND,), "Elrond floods the rivers"),
    "oppose": ((GALADRIEL, ELROND), "Galadriel and Elrond choose whom they oppose"),
    "gather": ((RANGERS,), "the Ranger Army gathers"),
    "disperse": ((RANGERS,), "the Ranger Army disperses"),
    "wake": ((BALROG,), "the Balrog is woken by an order"),
    "start": ((GANDALF, ARAGORN), "Gandalf and Aragorn choose where to start"),
}
_SUPPORTERS = (GANDALF, ELROND, ARAGORN, NAZGUL, EAGLES)
_MOVE_TWICE = (ARAGORN, GANDALF, RANGERS, DEAD)


def check(world: WorldMap, order: FigureOrder) -> None:
    who, verb = order.who, order.verb
    need(who.id != BALROG or verb == "wake", 'The only order for the Balrog is "Wake the Balrog".')
    need(who.id != EAGLES or verb in ("move", "support"), "The Eagles only attack or support.")
    if verb in _ONLY:
        able, rule = _ONLY[verb]
        unknown = who.kind is None and {"army", "fleet"} & {*able}
        need(unknown or who.id in able or who.kind in able, f"Only {rule}.")
    if power := speaks_for(order):
        need(who.power == power, f"That order is for {world.power(power)} to give.")
    if order.other.id in (EAGLES, BALROG):
        helped = (verb, order.other.id) == ("support", EAGLES) and order.to
        need(helped, f"There is no way to do that with {NAMES[order.other.id]}.")
    if order.then or order.otherwise:
        need(who.id in _MOVE_TWICE, "Only Aragorn, his armies and a mounted Gandalf move twice.")
    _particulars(world, order)
    _geography(world, order)


def _particulars(world: WorldMap, order: FigureOrder) -> None:
    who = order.who
    match order.verb:
        case "support":
            need(who.kind != "piece" or who.id in _SUPPORTERS, f"{world.name(who)} cannot support.")
            afloat = who.kind == "piece" and who.id != EAGLES and aim(order) in world.board.seas
            need(not afloat, "A piece supports only on land.")
            need(not who.id or who.id != order.other.id, "A unit cannot support itself.")
        case "wear":
            need(
                who.power not in (ELVES, RANGER, ENTS), f"{world.power(who.power)} cannot wear it."
            )
        case "throw":
            need(order.to in ("", ORODRUIN), "The Ring can be thrown only into Orodruin.")
        case "veto":
            need(who.at in ("", PELARGIR), "Only a unit in Pelargir has a veto.")
        case "shut":
            need(order.names[0].isdigit(), "Only passes 1 to 5 can be shut.")
        case "oppose":
            need({*order.names} <= {*POWERS, EVERYONE} - {ELVES}, "Name other powers, or nobody.")
        case "flood":
            banks = not order.places or order.places in world.fords
            need(banks, "The rivers lie between Rivendell, Rhudaur and Hollin.")
        case "build":
            need(not who.id and who.strength < 2, "Only single armies and fleets are built.")
            need(who.kind, f"Say whether an army or a fleet is built in {world.place(who.at)}.")
            need(who.kind == "army" or who.at in world.water, f"{world.place(who.at)} is inland.")
        case "start" | "fly" | "land":
            need(order.to in world.land, f"{world.place(order.to)} is a sea.")
            if who.id == ARAGORN:
                near = order.to == FORNOST or order.to in world.land[FORNOST]
                need(near, "Aragorn starts in or next to Fornost.")


def _geography(world: WorldMap, order: FigureOrder) -> None:
    who = order.who
    if order.verb == "move":
        _reach(world, who, who.at, order.to)
    elif order.verb == "support" and not (who.kind == "piece" and aim(order) == who.at):
        _reach(world, who, who.at, aim(order), "It can support only where it could move. ")
    for to in order.places if order.verb == "retreat" else ():
        _reach(world, who, who.at, to, "It would retreat from where it stands now. ")
    _reach(world, who, order.to or who.at, order.then)
    # The Dead may make it from wherever they have retreated to.
    retreats = routes.steps(world, who) if who.id == DEAD and who.at in world.land else ()
    if not any(order.otherwise in routes.steps(world, replace(who, at=at)) for at in retreats):
        _reach(world, who, who.at, order.otherwise)


def _reach(world: WorldMap, who: Ref, at: str, to: str, preface: str = "") -> None:
    if not (at and to):
        return
    kinds: list[Kind] = [who.kind] if who.kind else ["army", "fleet"]
    near = {
        there
        for kind in kinds
        if kind == "piece" or at in (world.water if kind == "fleet" else world.land) or who.id
        for there in routes.steps(world, Ref(who.id, who.power, kind, at))
    }
    if to in near:
        return
    start, end = world.place(at), world.place(to)
    if to == at:
        why = f"It is already in {end}."
    elif who.kind != "fleet" and to in world.board.seas:
        why = f"{end} is a sea."
    elif who.kind != "fleet" and to in world.board.army.get(at, ()):
        why = (
            _closed(world, who, to)
            if to in world.land[at]
            else f"Mountains lie between {start} and {end}."
        )
    else:
        others = listed(sorted(map(world.place, near)), "or") or "nowhere"
        why = f"It cannot reach {end} from {start}, but only {others}."
    raise Refusal(preface + why)


def _closed(world: WorldMap, who: Ref, to: str) -> str:
    if who.power == ENTS:
        return "The Ents go no farther than two spaces from Fangorn."
    if to in world.terrain.wilds:
        return f"The Ents are the only armies that can enter {world.place(to)}."
    return f"The Dead cannot enter Mordor, and {world.place(to)} lies in it."
