"""The `ontogap` command."""

import importlib

import click

from ontogap.errors import OntogapError

COMMANDS = (
    "suggest",
    "review",
    "decide",
    "apply",
    "confirm",
    "withdraw",
    "export",
    "place",
    "coverage",
    "annotate",
    "train",
    "align",
    "serve",
    "cache",
)


class _Commands(click.Group):
    """Each command is the function of its name, in the module of its name."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(importlib.import_module(f"ontogap.cli.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except OntogapError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise  # click ends quietly.
        except OSError as error:
            raise click.ClickException(f"{error.filename or 'The output'}: {error.strerror}.") from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="ontogap")
def main() -> None:
    """Find the classes that an ontology is missing, from the texts of its domain."""
