"""Progress, warnings and results on the terminal. Only results go to standard output."""

import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ontogap.files import write_atomically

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
        click.echo(f"Saved {output}.", err=True)
    else:
        click.echo(text.encode(), nl=False)
