"""From paths and uploads to a `Corpus`."""

import os
from collections.abc import Sequence
from pathlib import Path

from ontogap.corpus.model import Corpus, Document
from ontogap.errors import InputError
from ontogap.files import PathLike, decode, read_bytes
from ontogap.run import Run

CorpusInput = PathLike | Corpus | Sequence[PathLike | Document]


def load_corpus(source: CorpusInput, run: Run, field: str | None = None) -> Corpus:
    if isinstance(source, Corpus):
        return source
    items = [source] if isinstance(source, str | os.PathLike | Document) else list(source)
    documents: list[Document] = []
    for item in items:
        if isinstance(item, Document):
            documents.append(item)
        elif (path := Path(item)).is_dir():
            for file in sorted(path.rglob("*")):
                if file.is_file() and not file.name.startswith("."):
                    documents += documents_in(file.relative_to(path).as_posix(), read_bytes(file), field)
        else:
            documents += documents_in(path.name, read_bytes(path), field)
    name = ", ".join(item.name if isinstance(item, Document) else os.fspath(item) for item in items[:3])
    if not (documents := [document for document in documents if document.text.strip()]):
        raise InputError(f"{name}: there is no text here. Give files or folders that hold some.")
    return Corpus(name, documents)


def documents_in(name: str, data: bytes, field: str | None = None) -> list[Document]:
    return [Document(name, decode(data, name))]
