"""An ontology that travels as content: its own file, with any catalog and imports."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Bundle:
    """Names are relative paths with forward slashes. Loading a bundle opens no file."""

    root: str
    """The name, among `files`, of the ontology itself."""
    files: Mapping[str, bytes]
