"""`turnpost catalogue`: search the catalogue of Diplomacy variants."""

import click

from turnpost.games import catalogue


@click.command("catalogue", short_help="Look up Diplomacy variants.")
@click.argument("words", nargs=-1)
@click.option(
    "--variants",
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False),
    help="The host's folder of variants, to list too those that give a number.",
)
def command(words: tuple[str, ...], variants: str | None) -> None:
    """Look up Diplomacy variants by name, designer, catalogue number or Miller designator.

    With no WORDS it lists them all. It exits with 1 if nothing matches.
    """
    found = catalogue.look_up(" ".join(words), variants)
    for variant in found:
        click.echo(variant.heading)
        for note in variant.notes:
            click.echo(f"    {note}")
    if not found:
        raise click.ClickException(f'No variant in the catalogue matches "{" ".join(words)}".')
