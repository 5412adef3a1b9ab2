"""What the host's operator types. Each command is the function `command` in its own module."""

import difflib
import importlib
import os
import pkgutil

import click

from turnpost.errors import TurnpostError


class Commands(click.Group):
    """Imports a command only when it is wanted, so `check` never waits for the mail libraries."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        names = (module.name for module in pkgutil.iter_modules(__path__))
        return sorted(name for name in names if not name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        names = self.list_commands(ctx)
        close = [] if args[0] in names else difflib.get_close_matches(args[0].lower(), names, n=1)
        if close and not ctx.resilient_parsing:
            ctx.fail(f"No such command '{args[0]}'. Did you mean '{close[0]}'?")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except KeyboardInterrupt:
            click.echo("\nStopped.", err=True)
            ctx.exit(130)  # as shells have it; click's own 1 would read as "the answer is no"
        except TurnpostError as error:
            raise Failure(str(error)) from error
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise Failure(f"{place}{error.strerror or error}.") from error
        except Exception as error:
            if os.environ.get("TURNPOST_DEBUG"):
                raise
            raise Failure(
                f"a fault in turnpost or a game ({error!r}). Set TURNPOST_DEBUG=1 to see where."
            ) from error


class Failure(click.ClickException):
    exit_code = 2  # 1 is kept for "it ran, and the answer is no", as when an order is refused


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="turnpost")
def main() -> None:
    """A judge for games played by email.

    To watch a game, run "turnpost demo". To host your own, begin with "turnpost init".
    """
