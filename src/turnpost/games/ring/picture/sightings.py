"""Which of a view's sightings belong on a map, which shows each force once."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from turnpost.games.ring.view import Sighting, View

_TURNS_SHOWN = 3  # an older sighting would only clutter the map


def strangers(view: View) -> Iterator[Sighting]:
    """Those in sight, but for the side's own captives."""
    own = {one.name for one in view.characters}
    return filter(None, (_without(seen, own) for seen in view.sightings))


def still_news(view: View) -> Iterator[Sighting]:
    """The earlier sightings that nothing has overtaken, the latest first."""
    # A force sees all of its own form in its hex, and no enemy army rests in the side's citadel.
    free = [one for one in view.characters if not one.captive]
    watched = {(one.hex, form) for one in free for form in ("characters", "armies")}
    watched |= {(one.hex, "armies") for one in view.armies}
    watched |= {(one.hex, "armies") for one in view.citadels if one.holder == view.side}
    placed = {*view.dead, *(one.name for one in free), *(one.name for one in view.prisoners)}
    placed.update(name for seen in view.sightings for name in seen.names)
    told = {(seen.hex, seen.form, seen.race) for seen in view.sightings}
    for seen in sorted(view.earlier, key=lambda seen: -seen.turn):
        kind = seen.hex, seen.form, seen.race
        if kind in told or kind[:2] in watched or view.turn - seen.turn > _TURNS_SHOWN:
            continue
        told.add(kind)
        taken_here = {one.name for one in view.characters if one.hex == seen.hex}
        if rest := _without(seen, placed | taken_here):
            yield rest


def _without(seen: Sighting, names: Collection[str]) -> Sighting | None:
    """None if they are all of it."""
    left = tuple(name for name in seen.names if name not in names)
    if left == seen.names:
        return seen
    count = max(seen.count - len(seen.names), 0) + len(left)
    return replace(seen, names=left, count=count, several=count > 1) if count else None
