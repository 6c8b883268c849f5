"""What all tables for the terminal share."""

import re

from rich import box
from rich.table import Column, Table
from rich.text import Text

_NOT_SHOWN = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def terminal_table(*columns: Column, expand: bool = False) -> Table:
    return Table(
        *columns, box=box.SIMPLE_HEAD, expand=expand, show_edge=False, pad_edge=False, collapse_padding=True
    )


def plain(text: str, style: str = "") -> Text:
    """Users' text on one line, without the control characters that would steer a terminal."""
    return Text(_NOT_SHOWN.sub(" ", text), style)
