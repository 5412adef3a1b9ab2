"""python -m tools.mapmaker FOLDER [--earth FOLDER] [--write-borders]"""

import sys
from pathlib import Path

import click
import tomlkit

from tools.mapmaker import sketch
from tools.mapmaker.chart import chart
from turnpost.errors import TurnpostError
from turnpost.games.datafiles import parse
from turnpost.games.diplomacy import board_file
from turnpost.games.diplomacy.board_file import FILE, MAP_FILE, Variant
from turnpost.games.diplomacy.mapmaking.survey import Moves, Survey
from turnpost.games.diplomacy.picture.geometry import Geometry
from turnpost.text import read_file

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("folder", type=FOLDER)
@click.option("--earth", type=FOLDER, help="Where Natural Earth's shapefiles are.")
@click.option("--write-borders", is_flag=True, help="Put the map's borders into variant.toml.")
def main(folder: Path, earth: Path | None, write_borders: bool) -> None:
    """Draw map.toml from the variant.toml and sketch.toml in FOLDER, and compare their borders."""
    try:
        faults = _make(folder, earth, write_borders)
    except (TurnpostError, OSError) as error:
        raise click.ClickException(str(error)) from None
    click.echo("\n".join(faults) or f"{MAP_FILE} is drawn, and its borders are the variant's.")
    sys.exit(bool(faults))


def _make(folder: Path, earth: Path | None, write_borders: bool) -> list[str]:
    data = {name: read_file(folder / name) for name in (FILE, sketch.FILE)}
    variant = parse(data, FILE, Variant)
    data[MAP_FILE] = chart(variant, parse(data, sketch.FILE, sketch.Sketch), earth)
    (folder / MAP_FILE).write_text(data[MAP_FILE], "utf-8")
    seas = {code for code, space in variant.spaces.items() if space.kind == "sea"}
    survey = Survey(parse(data, MAP_FILE, Geometry), seas)
    if write_borders:
        data[FILE] = _with_borders(data[FILE], survey.moves())
        (folder / FILE).write_text(data[FILE], "utf-8")
    return list(survey.faults(board_file.borders(parse(data, FILE, Variant))))


def _with_borders(text: str, moves: Moves) -> str:
    document = tomlkit.parse(text)
    for code, space in document["spaces"].items():
        for key in ("army", "fleet", "coasts"):
            space.pop(key, None)
        afloat = {at: ends for at, ends in moves["fleet"].items() if at.split("/")[0] == code}
        if code in moves["army"]:
            space["kind"] = "coast" if afloat else "land"
            space["army"] = sorted(moves["army"][code])
        for at, ends in sorted(afloat.items()):
            space[tomlkit.key(["coasts", at[-2:]]) if "/" in at else "fleet"] = sorted(ends)
    return tomlkit.dumps(document)


if __name__ == "__main__":
    main()
