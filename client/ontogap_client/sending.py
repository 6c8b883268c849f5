"""From the user's ontologies, corpora and decisions to the parts of a request."""

import dataclasses
import json
import os
import posixpath
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias

from ontogap_client.call import Call, SentFile, UnreadableFile
from ontogap_client.corpus_files import named_files, printable
from ontogap_client.errors import ClientError
from ontogap_client.graphs import as_ntriples
from ontogap_client.records.server import Wanted
from ontogap_client.records.suggestions import Decision
from ontogap_client.snapshot import Snapshot

PathLike: TypeAlias = str | os.PathLike[str]
OntologyInput: TypeAlias = Any
"""A path, an rdflib graph, an owlready2 ontology or a Snapshot."""
CorpusInput: TypeAlias = PathLike | Sequence[PathLike | tuple[str, str]]
"""Files, folders, and pairs of a name and a text."""

_HEAD_BYTES = 1 << 14
_ID_RANGES = "-idranges.owl"
_EXTENSIONS = (".owl", ".rdf", ".ttl", ".obo", ".ofn", ".omn", ".owx", ".nt", ".jsonld", ".json", ".xml")


def is_path(source: object) -> bool:
    return isinstance(source, str | os.PathLike)


def sent_ontology(call: Call, source: OntologyInput, id_ranges: bool = False) -> dict[str, Any]:
    if isinstance(source, Snapshot):
        call.attach(source.name, source.data, source.digest)
        return source.reference()
    if not is_path(source):
        if (graph := as_ntriples(source)) is None:
            raise ClientError(
                f"A {type(source).__name__} is not an ontology. "
                "Give a path, an rdflib graph or an owlready2 ontology."
            )
        root = call.attach(*graph)
        return {"kind": "bundle", "root": root["name"], "files": [root]}

    path, folder = Path(source), Path(source).parent
    files = {path.name: call.attach_file(path.name, path)}

    def bundle() -> dict[str, Any]:
        name, root = printable(os.fspath(source)), files[path.name]["name"]
        return {"kind": "bundle", "name": name, "root": root, "files": [*files.values()]}

    def add(names: Iterable[str]) -> bool:
        new = [name for name in names if name not in files and os.path.isfile(folder / name)]  # noqa: PTH113
        files.update((name, call.attach_file(name, folder / name) | {"name": name}) for name in new)
        return bool(new)

    # Only the server can parse imports. It names what it looked for, until there is nothing more to send.
    while True:
        wanted = call.run("imports", {"ontology": bundle()}, Wanted)
        if not add(wanted.files) and not add(_mentioning(wanted.imports, folder, [*files])):
            break
    if id_ranges:
        add(_for_minting(folder))
    return bundle()


def sent_ontologies(call: Call, sources: OntologyInput | Sequence[OntologyInput]) -> list[dict[str, Any]]:
    several = isinstance(sources, Sequence) and not is_path(sources)
    return [sent_ontology(call, source) for source in (sources if several else [sources])]


def _mentioning(iris: list[str], folder: Path, sent: list[str]) -> Iterator[str]:
    """The files beside those sent that may declare one of these IRIs as their own."""
    marks = [iri.rstrip("/#").encode() for iri in iris]
    for directory in sorted({posixpath.dirname(name) for name in sent}) if iris else ():
        for name in _ontology_files(folder, directory):
            with suppress(OSError), (folder / name).open("rb") as file:
                head = file.read(_HEAD_BYTES)
                if any(mark in head for mark in marks):
                    yield name


def _for_minting(folder: Path) -> list[str]:
    """The ID ranges. Those in the folder above are shared with the modules beside this one."""
    beside = _ontology_files(folder, "")
    own = [name for name in beside if name.lower().endswith(_ID_RANGES)]
    above = [name for name in _ontology_files(folder, "..") if name.lower().endswith(_ID_RANGES)]
    return above + beside if above else own


def _ontology_files(folder: Path, directory: str) -> list[str]:
    with suppress(OSError):
        paths = [path for path in (folder / directory).iterdir() if path.suffix.lower() in _EXTENSIONS]
        return sorted(posixpath.join(directory, path.name) for path in paths if path.is_file())
    return []


def sent_corpus(call: Call, source: CorpusInput, field: str | None, name: str = "") -> dict[str, Any]:
    items: list[Any] = [source] if is_path(source) or hasattr(source, "text") else [*source]  # type: ignore[misc]
    paths = [os.fspath(item) for item in items if is_path(item)]
    texts = [call.attach(item[0], item[1].encode(errors="replace")) for item in items if not is_path(item)]
    name = name or _listed(paths + [text["name"] for text in texts]) or "The corpus"
    files = list(_corpus_files(call, [Path(path) for path in paths]))
    return {"name": printable(name), "files": files, "texts": texts, "field": field}


def _corpus_files(call: Call, paths: list[Path]) -> Iterator[SentFile]:
    try:
        found = named_files(paths)
    except FileNotFoundError as error:
        raise ClientError(f"{error.filename}: no such file or folder. Check the path.") from error
    for name, file in found:
        try:
            if file not in paths and not os.path.isfile(file):  # noqa: PTH113
                raise UnreadableFile(f"{file}: this is not a file that can be read.")
            yield call.attach_file(name, file)
        except UnreadableFile as error:
            if len(found) == 1:
                raise
            call.warnings.append(f"A file was skipped. {error}")


def _listed(names: list[str]) -> str:
    return ", ".join(names[:5]) + (f" and {len(names) - 5:,} more" if len(names) > 5 else "")


def sent_file(call: Call, path: PathLike) -> SentFile:
    return call.attach_file(os.fspath(path), Path(path))


def sent_pairs(call: Call, pairs: PathLike | Sequence[tuple[str, str]]) -> SentFile | list[tuple[str, str]]:
    return sent_file(call, pairs) if isinstance(pairs, str | os.PathLike) else list(pairs)


def log_beside(ontology: PathLike) -> Path:
    return Path(f"{os.fspath(ontology)}.decisions.jsonl")


def sent_decisions(
    call: Call, decisions: PathLike | Sequence[Decision] | None, ontology: OntologyInput
) -> str | SentFile:
    """None stands for the log beside the ontology. A log that does not exist yet is empty."""
    if decisions is None:
        decisions = log_beside(ontology) if is_path(ontology) else ()
    if isinstance(decisions, str | os.PathLike):
        return sent_file(call, decisions) if Path(decisions).exists() else ""
    return "".join(json.dumps(dataclasses.asdict(decision)) + "\n" for decision in decisions)
