"""What each request may hold. No field is a path or names a model."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from ontogap.annotation.lexicon import MIN_CONFIDENCE
from ontogap.ontology.snapshot import Entity
from ontogap.web import limits
from ontogap_client.records.alignment import Method
from ontogap_client.records.changes import Authoring
from ontogap_client.records.coverage import CoverageReport, Figure
from ontogap_client.records.scoring import Scoring
from ontogap_client.records.suggestions import Suggestion

Digest = Annotated[str, Field(pattern="^[0-9a-f]{64}$", description="A SHA-256, in lower-case hex.")]
Name = Annotated[str, Field(min_length=1, max_length=4096, description="A label, never opened as a path.")]
Texts = Annotated[list[str], Field(fail_fast=True)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    def uploads(self) -> Iterator[str]:
        """The digest of every upload that this refers to."""
        for name, value in self:
            if name == "digest":
                yield value
            for part in value if isinstance(value, list) else [value]:
                if isinstance(part, Body):
                    yield from part.uploads()


class File(Body):
    name: Name
    digest: Digest


Files = Annotated[list[File], Field(max_length=limits.FILES, fail_fast=True)]
Log = Annotated[str | File, Field(description="The decision log: its text, or an upload of it.")]
Pairs = Annotated[
    Annotated[list[tuple[str, str]], Field(fail_fast=True)] | File,
    Field(description="Pairs of classes or properties, or an upload of a file of them."),
]


class SentCorpus(Body):
    name: Name = "corpus"
    files: Files = []
    texts: Files = Field([], description="Documents in plain text, whatever their names suggest.")
    field: str | None = Field(None, description="The column or field that holds the text.")


class SentBundle(Body):
    """An ontology's own file, with its catalog and imports."""

    kind: Literal["bundle"]
    name: Name | None = Field(None, description="What results call it, if not its root.")
    root: Name
    files: Files


class SentSnapshot(Body):
    """An uploaded Snapshot, and all that differs from it."""

    kind: Literal["snapshot"]
    name: Name = "ontology"
    digest: Digest
    changed: list[Entity] = Field([], fail_fast=True)
    removed: Texts = []


SentOntology = Annotated[SentBundle | SentSnapshot, Field(discriminator="kind")]


class ScoringOptions(Body):
    """`Scoring` without its encoder, which is an option of the server."""

    method: Literal["direct", "ocalm"] = Scoring.method
    alpha: float = Field(default=Scoring.alpha, ge=0)
    beta: float = Field(default=Scoring.beta, ge=0)
    k: float = Field(default=Scoring.k, ge=0, le=1)


class ImportsRequest(Body):
    ontology: SentBundle


class SuggestRequest(Body):
    ontology: SentOntology
    corpus: SentCorpus
    top: int = Field(50, ge=0)
    scoring: ScoringOptions = ScoringOptions()
    under: str | None = Field(None, description="The label, ID or IRI of the branch to search.")
    ignore: Texts = []
    reuse: list[SentOntology] = Field(
        [],
        max_length=limits.ONTOLOGIES,
        fail_fast=True,
        description="Ontologies whose classes may be reused.",
    )
    decisions: Log = ""


class CoverageRequest(Body):
    ontologies: list[SentOntology] = Field(min_length=1, max_length=limits.ONTOLOGIES, fail_fast=True)
    corpus: SentCorpus | Annotated[list[SentCorpus], Field(min_length=1, max_length=limits.CORPORA)]
    scoring: ScoringOptions = ScoringOptions()
    details: bool = False
    previous: SentOntology | None = None
    figure: Figure = "covered"
    fail_under: float | None = None
    baseline: CoverageReport | None = None
    tolerance: float = 0


class MatchesRequest(Body):
    ontology: SentOntology
    corpus: SentCorpus
    scoring: ScoringOptions = ScoringOptions()
    class2text: bool = True


class AnnotateRequest(Body):
    ontology: SentOntology
    corpus: SentCorpus
    gold: File | None = None
    min_confidence: float = Field(MIN_CONFIDENCE, ge=0, le=1)


class PlaceRequest(Body):
    ontology: SentOntology
    labels: Texts = Field(min_length=1)
    corpus: SentCorpus | None = None
    under: str | None = None
    among_themselves: bool = False


class AlignRequest(Body):
    first: SentOntology
    second: SentOntology
    method: Method = "learned"
    background: SentOntology | None = None
    examples: Pairs = []
    gold: Pairs = []
    similar_to: str | None = None
    check: bool = False


class ApplyRequest(Body):
    ontology: SentBundle
    suggestions: Annotated[list[Suggestion], Field(fail_fast=True)] | File = Field(
        [], description="Records, or an upload of what suggest saved, as JSON or as a table."
    )
    decisions: Log = ""
    authoring: Authoring = Authoring()
    check: bool = False
