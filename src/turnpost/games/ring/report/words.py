"""Completing a view with its headlines, its places and the text that report.json documents.

That text is by the shipped templates. A host's own templates word the data afresh.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from turnpost.games import wording
from turnpost.games.contract import GM
from turnpost.games.ring.events import Event, Kind
from turnpost.games.ring.hexes import Hex
from turnpost.games.ring.meaning import Meaning
from turnpost.games.ring.orders import explain
from turnpost.games.ring.report.examples import examples
from turnpost.games.ring.rules import Rules
from turnpost.games.ring.view import News, Sighting, View
from turnpost.resources import TEMPLATES

FOLDER = TEMPLATES / "ring"

# The gravest first. Captures and escapes share a rank, so that they stay in the order of events.
_HEADLINES: tuple[set[Kind], ...] = (
    {"slew", "Servant dead", "ruled dead"},
    {"captured", "escaped", "released", "went free", "guard gone", "ruled free", "ruled captive"},
    {"fallen"},
    {"destroyed", "overran"},
)


def complete(rules: Rules, view: View) -> View:
    view = replace(view, places={hex: rules.board.describe(hex) for hex in sorted({*_hexes(view)})})
    news = tuple(_worded(rules, view, item) for item in view.news)
    kinds = [(item.event.kind, item) for item in news if item.event]
    outcome = "".join(item.text for item in news if item.topic == "victory")
    alarm, phrases = view.prompt, wording.macros(FOLDER / "phrases.txt")
    if alarm:
        fired = tuple(_quoting(rules, event) for event in alarm.events)
        alarm = replace(alarm, events=fired, reasons=tuple(sentence(e, view) for e in fired))
    return replace(
        view,
        news=news,
        headlines=tuple(item for rank in _HEADLINES for kind, item in kinds if kind in rank),
        sightings=tuple(replace(seen, text=phrases.sighting(seen)) for seen in view.sightings),
        earlier=tuple(replace(seen, text=phrases.sighting(seen)) for seen in _still_of_use(view)),
        rumors=tuple(map(phrases.rumor, view.rumored)),
        prompt=alarm,
        outcome=outcome,
        examples=() if outcome or view.side == GM else tuple(examples(rules, view)),
    )


def sentence(event: Event, view: View) -> str:
    return str(wording.macros(FOLDER / "news.txt").sentence(event, view))


def _worded(rules: Rules, view: View, item: News) -> News:
    if item.event is None:
        return item
    event = _quoting(rules, item.event)
    return replace(item, event=event, text=sentence(event, view))


def _quoting(rules: Rules, event: Event) -> Event:
    """With the readings of its orders in their place."""
    readings = tuple(
        explain.reading(rules, one)
        if isinstance(one, Meaning)
        else explain.condition_text(rules, one)
        for one in event.orders
    )
    parts = tuple(_quoting(rules, part) for part in event.parts)
    return replace(event, orders=(), quotes=event.quotes + readings, parts=parts)


def _hexes(view: View) -> Iterator[Hex]:
    for placed in (view.characters, view.armies, view.prisoners, view.sightings, view.earlier):
        yield from (one.hex for one in placed)
    yield from view.prompt.hexes if view.prompt else ()
    yield from [view.ring.hex] if view.ring else ()
    for event in (e for item in view.news if item.event for e in (item.event, *item.event.parts)):
        yield from filter(None, (event.hex, event.why.hex if event.why else ""))
        yield from (seen.hex for seen in event.seen)


def _still_of_use(view: View) -> Iterator[Sighting]:
    """Old sightings, without those of characters who are now the side's own or known to be dead."""
    settled = {*view.dead, *(one.name for one in view.characters if not one.captive)}
    return (seen for seen in view.earlier if not (seen.names and settled >= {*seen.names}))
