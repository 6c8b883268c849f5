"""From the parts of a request to the inputs of the public calls. Nothing here opens a file."""

import dataclasses
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TypedDict

from ontogap.alignment.pair_files import IriPair, parse_pairs
from ontogap.annotation.taught import ModelInput
from ontogap.cache import Cache, digest
from ontogap.corpus.loading import corpus_of_files
from ontogap.corpus.model import Corpus, Document
from ontogap.errors import InputError
from ontogap.files import decode
from ontogap.ontology.bundle import Bundle
from ontogap.ontology.loading import collector_paused, load_ontology, ontology_of
from ontogap.ontology.model import Ontology
from ontogap.ontology.reading.folders import BundleFolder
from ontogap.ontology.reading.imports import import_closure
from ontogap.ontology.snapshot import load_snapshot
from ontogap.run import Progress, Run
from ontogap.suggestion.decisions import parse_log
from ontogap.web.bodies import File, Log, Pairs, ScoringOptions, SentBundle, SentCorpus, SentOntology
from ontogap_client.records.scoring import Scoring
from ontogap_client.records.server import Wanted
from ontogap_client.records.suggestions import Decision


class RunOptions(TypedDict):
    cache: Cache
    progress: Progress


@dataclass(frozen=True)
class Received:
    """One job's uploads, by digest, with the server's own settings."""

    uploads: Mapping[str, bytes]
    run: Run
    encoder: str | None
    model: ModelInput = None

    @property
    def options(self) -> RunOptions:
        return RunOptions(cache=self.run.cache, progress=self.run.progress)

    def bundle(self, sent: SentBundle) -> Bundle:
        return Bundle(sent.root, {file.name: self.uploads[file.digest] for file in sent.files})

    def ontology(self, sent: SentOntology) -> Ontology:
        if not isinstance(sent, SentBundle):
            data = self.uploads[sent.digest]
            return load_snapshot(sent.name, sent.digest, data, sent.changed, sent.removed, self.run)
        ontology = load_ontology(self.bundle(sent), self.run)
        return dataclasses.replace(ontology, source=sent.name) if sent.name else ontology

    def wanted(self, sent: SentBundle) -> Wanted:
        folder = _WatchedFolder(self.bundle(sent))
        with collector_paused():
            closure = import_closure(folder, self.run)
            if not folder.absent:
                with suppress(InputError):  # The job that follows will say so.
                    ontology_of(sent.root, closure, self.run)  # It is parsed now, so keep it for that job.
        return Wanted(files=sorted(folder.absent), imports=[missing.iri for missing in closure.missing])

    def corpus(self, sent: SentCorpus) -> Corpus:
        def read() -> Corpus:
            files = [(file.name, self.uploads[file.digest]) for file in sent.files]
            return corpus_of_files(sent.name, files, self.run, sent.field, [*map(self.text, sent.texts)])

        return self.run.cache.hold("sent corpus", digest(sent.model_dump_json()), read)

    def text(self, file: File) -> Document:
        return Document(file.name, decode(self.uploads[file.digest], file.name))

    def pairs(self, sent: Pairs) -> list[IriPair]:
        return parse_pairs(*self.text(sent)) if isinstance(sent, File) else sent

    def decisions(self, log: Log) -> list[Decision]:
        name, text = self.text(log) if isinstance(log, File) else ("The decision log", log)
        return parse_log(text.removeprefix("\ufeff"), name)

    def scoring(self, options: ScoringOptions) -> Scoring:
        return Scoring(encoder=self.encoder, **options.model_dump())


class _WatchedFolder(BundleFolder):
    def __init__(self, bundle: Bundle) -> None:
        super().__init__(bundle)
        self.absent: set[str] = set()

    def has(self, name: str) -> bool:
        if not (found := super().has(name)):
            self.absent.add(name)
        return found
