"""One corpus, or several that are measured both together and singly."""

from collections.abc import Mapping

from ontogap.corpus.loading import CorpusInput, load_corpus
from ontogap.corpus.model import Corpus, Document
from ontogap.corpus.spool import Spool
from ontogap.errors import InputError
from ontogap.run import Run

CorporaInput = CorpusInput | Mapping[str, CorpusInput]


def load_corpora(source: CorporaInput, run: Run, field: str | None) -> tuple[Corpus, dict[str, Corpus]]:
    """All the texts as one corpus, and its parts if there are several."""
    if not isinstance(source, Mapping):
        return load_corpus(source, run, field), {}
    parts = {name: load_corpus(part, run, field) for name, part in source.items()}
    if not parts:
        raise InputError("No corpus was given. Give at least one.")
    if len(parts) == 1:
        return next(iter(parts.values())), {}
    documents = Spool(
        Document(f"{name}: {d.name}", d.text) for name, part in parts.items() for d in part.documents
    )
    warnings = tuple(warning for part in parts.values() for warning in part.warnings)
    return Corpus(", ".join(parts), documents, warnings), parts
