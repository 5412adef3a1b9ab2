"""An order in words: as a player writes it, and as a receipt explains it."""

import re

from turnpost.games.downfall.ids import EAGLES, FRODO, MERRY, NAMES, NAZGUL
from turnpost.games.downfall.names import Names
from turnpost.games.downfall.order import EVERYONE, FigureOrder, Ref, Verb
from turnpost.text import capital, listed

# Each verb as an order is written, and as a receipt explains it.
_WORDS: dict[Verb, tuple[str, str]] = {
    "hold": ("{who} H", "{who} will hold"),
    "move": ("{who} - {to}", "{who} will move to {to}"),
    "support": ("{who} S {other}", "{who} will support {other}"),
    "follow": ("{who} with {other}", "{who} will go with {other}, giving no support"),
    "retreat": ("{who} R {places}", "{who}, when dislodged, will retreat to {places}"),
    "load": ("{who} loads {other}", "{who} will take {other} aboard before anything moves"),
    "board": ("{who} boards {other}", "{who} will go aboard {other} before anything moves"),
    "land": ("{who} lands in {to}", "{who} will stay, and land its army in {to}"),
    "veto": (
        "{who} vetoes",
        "{who} will bar foreign fleets between Lossarnach and Tolfalas or Ithilien",
    ),
    "take": ("{who} picks up the Ring", "{who} will stay, and pick up the Ring"),
    "drop": ("{who} drops the Ring", "{who} will drop the Ring before anything moves"),
    "wear": ("{who} puts on the Ring", "{who} will stay, and put on the Ring"),
    "throw": ("{who} throws the Ring", "{who} will stay, and throw the Ring into Orodruin"),
    "fly": ("{who} flies to {to}", "{who} will call the Eagles, and fly to {to}"),
    "flood": ("{who} floods {river}against {names}", "{who} will flood {rivers} against {names}"),
    "oppose": ("{who} opposes {names}", "From now on Galadriel and Elrond oppose {names}"),
    "gather": ("{who} gathers", "{who} will gather, as its move"),
    "disperse": ("{who} disperses", "{who} will disperse, as its move"),
    "appeal": ("{who} appeals", "{who} will appeal to the Ents, whom the gamesmaster plays"),
    "neutralise": ("{who} neutralises", "{who} will make the centre where it ends neutral"),
    "restore": ("{who} restores", "{who} will give the centre where it ends to its first owner"),
    "shut": ("Shut pass {key}", "Sauron will shut {way}, for this month"),
    "wake": ("Wake the Balrog", "The Balrog will wake, and destroy what is in Moria, even yours"),
    "allow": ("Allow {key}", "From now on {leave}"),
    "forbid": ("Forbid {key}", "You withdraw your leave, by which {leave}"),
    "concede": ("{power} concedes", "From now on you concede, in secret, to the free peoples"),
    "persist": ("{power} fights on", "From now on you do not concede"),
    "start": ("{who} starts in {to}", "{who} will start in {to}"),
    "build": ("Build {who}", "{who} will be built"),
    "disband": ("Disband {who}", "{who} will be disbanded"),
    "waive": ("Waive", "Any build that is not ordered is waived"),
}
_LEAVES = {
    "horse": "Gandalf gets a horse when he meets an army of Rohan or enters its centres",
    "rangers": "the Ranger Army gathers when the Ranger orders it",
}
_ARMIES = {2: "double army", 3: "triple army"}


def notation(names: Names, order: FigureOrder) -> str:
    """The order in short form, which reads back as the same order."""
    foreign = order.other.power not in ("", order.who.power)
    other = (names.title if foreign else names.name)(order.other) if order.other.id else ""
    other = other or _figure(names, order.other)
    form = _WORDS[order.verb][0]
    if order.who.id in (FRODO, MERRY):
        form = re.sub(r"^(\{who} \w+)s\b", r"\1", form)  # "Frodo & Sam pick up"
    text = _filled(names, order, form, _figure(names, order.who), other)
    if order.verb == "support" and order.to:
        text += f" - {names.place(order.to)}"
    text += " and kill" * order.slay
    text += f" then {names.place(order.then)}" if order.then else ""
    return text + (f" else {names.place(order.otherwise)}" if order.otherwise else "")


def _figure(names: Names, who: Ref) -> str:
    """With no game running, a unit may be known only by its space."""
    return names.name(who) if who.kind else names.place(who.at) if who.at else ""


def reading(names: Names, order: FigureOrder) -> str:
    form = _WORDS[order.verb][1]
    if order.who.id == EAGLES:
        form = "Gandalf will call " + form.replace("will", "to").replace("move to", "attack")
    owner = order.other.power not in ("", order.who.power)
    who, other = _described(names, order.who), _described(names, order.other, owner)
    text = _filled(names, order, form, who.replace("the ", "a new ", order.verb == "build"), other)
    if order.verb == "support":
        text += f" in moving to {names.place(order.to)}" if order.to else " in holding"
    if order.verb == "move" and order.who.id == NAZGUL:
        text += ", cutting any support given from there"
    text += ", and use the triple army's one kill on whatever it dislodges" * order.slay
    text += f"; if that succeeds, go on to {names.place(order.then)}" if order.then else ""
    text += f"; if it fails, move to {names.place(order.otherwise)}" if order.otherwise else ""
    return f"{text}."


def _described(names: Names, who: Ref, with_owner: bool = False) -> str:
    if who.id in NAMES or not who.at:
        return NAMES.get(who.id, "")
    owner = f" of {names.power(who.power)}" if with_owner else ""
    kind = _ARMIES.get(who.strength) or who.kind or "unit"
    return f"the {kind}{owner} in {names.place(who.at)}"


def _filled(names: Names, order: FigureOrder, form: str, who: str, other: str) -> str:
    key, places = "".join(order.names[:1]), [names.place(at) for at in order.places]
    way = names.passes.get(key)
    named = order.names if order.verb in ("flood", "oppose") else ()
    text = form.format(
        who=who,
        other=other,
        power=names.power(order.who.power),
        to=names.place(order.to) if order.to else "",
        places=" or ".join(places),
        river=f"{' - '.join(places)} " if places else "",
        rivers=f"the river between {listed(places)}" if places else "all three rivers",
        names=listed(_party(names, name) for name in named) or "nobody",
        key=key.replace("rangers", "Rangers"),
        way=f"pass {key}, {way}" if way else "",
        leave=_LEAVES.get(key, ""),
    )
    return capital(text)


def _party(names: Names, name: str) -> str:
    return "everyone" if name == EVERYONE else NAMES.get(name) or names.power(name)
