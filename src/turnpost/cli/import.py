"""`turnpost import`: a variant's folder, from another judge's files."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from turnpost.errors import TurnpostError
from turnpost.games import installed
from turnpost.text import listed


@click.command("import", short_help="Make a variant from another judge's files.")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--out",
    required=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="The variant's folder. Its name is the one that CREATE takes.",
)
@click.option("--variant", metavar="NAME", help="Which of a variants.xml's, if not the first.")
@click.option("--catalogue", metavar="NUMBER", default="", help="Its catalogue number: xm02/10.")
@click.option("--force", is_flag=True, help="Replace the files that are in DIR already.")
def command(file: Path, out: Path, variant: str | None, catalogue: str, force: bool) -> None:
    """Write DIR/variant.toml and DIR/map.toml from a Diplomacy variant of another judge.

    FILE is njudge's map.NAME, DPjudge's NAME.map or jDip's variants.xml, with the variant's other
    files beside it. A variant with a rule that turnpost cannot play is refused.
    """
    imported = installed.importer()(file, variant, catalogue.strip().lower())
    there = [out / name for name in imported.files if (out / name).exists()]
    if there and not force:
        raise TurnpostError(f"Nothing was written. To replace {listed(there)}, add --force.")
    _write(out, imported.files)
    click.echo(f"{imported.summary}.")
    click.echo(f"Wrote {listed(out / name for name in imported.files)}.")
    for note in imported.notes:
        click.echo(f"Note: {note}")
    click.echo(f"Try it with: turnpost simulate {out.resolve()}")


def _write(out: Path, files: Mapping[str, str]) -> None:
    """No file takes its place until all are whole, since a running judge may be reading."""
    new = not out.exists()
    out.mkdir(parents=True, exist_ok=True)
    try:
        with TemporaryDirectory(dir=out, prefix=".") as scratch:
            for name, text in files.items():
                Path(scratch, name).write_text(text, encoding="utf-8")
            for name in files:
                Path(scratch, name).replace(out / name)
    except BaseException:
        if new:
            shutil.rmtree(out)
        raise
