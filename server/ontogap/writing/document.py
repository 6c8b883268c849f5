"""The file that is being extended, as text."""

import gzip
import re
from dataclasses import replace
from functools import cached_property

from ontogap.errors import WriteError
from ontogap.ontology.syntax import OntologyFile

STAND_IN_BASE = "file:///"


class Document:
    def __init__(self, file: OntologyFile) -> None:
        self.file, self.name, self.text = file, file.name, file.text
        first = re.search(r"\r\n?|\n", self.text)
        self.newline = first[0] if first else "\n"

    def relative(self, iri: str) -> str:
        """The reader lends a base to a file that has none. That base must not be written into it."""
        if not iri.startswith(STAND_IN_BASE) or self._has_file_iris:
            return iri
        own = self.file.base_iri
        return iri.removeprefix(own if iri.startswith(f"{own}#") else STAND_IN_BASE)

    @cached_property
    def _has_file_iris(self) -> bool:
        return STAND_IN_BASE in self.text

    def with_text(self, text: str) -> OntologyFile:
        return replace(self.file, utf8=text.encode())


def file_bytes(file: OntologyFile, gzipped: bool) -> bytes:
    try:
        data = file.bom + file.text.encode(file.encoding)
    except UnicodeEncodeError as error:
        raise WriteError(
            f"{file.name} is in {file.encoding}, which has no {error.object[error.start]!r}. "
            "Save it as UTF-8, or leave that character out."
        ) from error
    return gzip.compress(data, compresslevel=6, mtime=0) if gzipped else data
