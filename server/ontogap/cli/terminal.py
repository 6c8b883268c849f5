"""Progress, warnings and results on the terminal. Only results go to standard output."""

import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ontogap.errors import WriteError
from ontogap.files import PathLike, write_atomically

if TYPE_CHECKING:
    from rich.console import RenderableType

    from ontogap.run import Progress

_SAVED_WIDTH = 120


@contextmanager
def progress_bars() -> Iterator["Progress"]:
    from rich import progress as bars
    from rich.console import Console

    console = Console(stderr=True)
    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TimeElapsedColumn(),
    )
    with bars.Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as display:
        tasks: dict[str, bars.TaskID] = {}

        def show(stage: str, done: int, total: int) -> None:
            if stage not in tasks:
                tasks[stage] = display.add_task(stage)
            display.update(tasks[stage], completed=done, total=total)

        yield show


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)


def protect_inputs(outputs: Iterable[Path | None], inputs: Iterable[PathLike]) -> None:
    """Refuse, before any work is done, a result that would replace an input or has no folder to go to."""
    existing = [Path(path) for path in inputs if Path(path).is_file()]
    for output in filter(None, outputs):
        if not output.parent.is_dir():
            raise WriteError(f"{output}: the folder {output.parent} does not exist. Create it first.")
        if output.exists() and any(map(output.samefile, existing)):
            raise WriteError(f"{output} is an input of this command. Choose another file for the result.")


def emit(result: "RenderableType", output: Path | None) -> None:
    """Print or save a result: a string exactly as it is, anything else as rich lays it out."""
    from rich.console import Console

    if isinstance(result, str):
        text = result
    elif output is None and sys.stdout.isatty():
        Console(markup=False, emoji=False, highlight=False).print(result)
        return
    else:
        page = io.StringIO()
        Console(file=page, width=_SAVED_WIDTH, markup=False, emoji=False, highlight=False).print(result)
        text = "".join(line.rstrip() + "\n" for line in page.getvalue().splitlines())
    if output:
        write_atomically(output, text.encode())
    else:
        click.echo(text.encode(), nl=False)
