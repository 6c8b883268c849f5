"""How well ontologies cover a corpus. docs/coverage.md defines `covered`, `score` and `fit`."""

from dataclasses import dataclass, field
from typing import Literal

from ontogap_client.records.scoring import Scoring

COVERAGE_VERSION = 1

Figure = Literal["covered", "score", "fit"]


@dataclass(frozen=True, kw_only=True)
class Coverage:
    source: str
    """The ontology's path as given, or the name of an upload."""
    classes: int
    """Live named classes, imports included."""
    phrases: int
    """Distinct noun phrases in the corpus."""
    mentions: int
    """Occurrences of those phrases."""
    covered: float
    """The share of noun-phrase mentions that name a class."""
    score: float
    """The mean, over distinct phrases, of each one's best score."""
    deviation: float
    """The standard deviation of those scores."""


@dataclass(frozen=True, kw_only=True)
class Interval:
    """A 95% confidence interval."""

    low: float
    high: float


@dataclass(frozen=True, kw_only=True)
class ClassLabel:
    iri: str
    label: str


@dataclass(frozen=True, kw_only=True)
class PhraseCount:
    phrase: str
    count: int


@dataclass(frozen=True, kw_only=True)
class Branch:
    """A class with those descendants that are in no other branch. Every class is in exactly one."""

    iri: str | None
    """None for the one branch that gathers the classes left over."""
    label: str
    parent: str | None
    """The IRI of the branch that it hangs from. That branch's counts leave this one's out."""
    classes: int
    mentioned_classes: int
    covered_mentions: int
    """Mentions that name one of its classes."""
    uncovered_mentions: int
    """Mentions that name no class, and lie close to one of its classes: its likely gaps."""
    covered: float | None
    """The share of those two counts that is covered. None when both are zero."""
    uncovered: list[PhraseCount]
    """The most frequent of the uncovered phrases."""


@dataclass(frozen=True, kw_only=True)
class DocumentCoverage:
    document: str
    mentions: int
    covered: float
    score: float


@dataclass(frozen=True, kw_only=True)
class Details:
    branches: list[Branch]
    """Most uncovered mentions first."""
    documents: list[DocumentCoverage]
    """Least covered first. A document without noun phrases is left out."""
    unmentioned: list[ClassLabel]
    """The live classes that the corpus never mentions, in IRI order."""


@dataclass(frozen=True, kw_only=True)
class OntologyCoverage(Coverage):
    fit: float | None
    """`score`, less the same ontology's score on unrelated phrases. None under the method ocalm."""
    covered_interval: Interval
    score_interval: Interval
    fit_interval: Interval | None
    histogram: list[int]
    """How many phrases have their best score in each of 20 equal bins from 0 to 1."""
    unrelated_histogram: list[int] | None
    """The same for the unrelated phrases."""
    details: Details | None = None
    """Only when they were asked for."""


@dataclass(frozen=True, kw_only=True)
class RankSumTest:
    """Wilcoxon's rank-sum test of two ontologies' best scores. `first` is the one that ranks higher."""

    first: str
    second: str
    figure: Figure
    """With "fit", each ontology's mean on unrelated phrases is first taken from its scores."""
    effect: float
    """The rank-biserial correlation, from -1 to 1. Positive when `first` tends to score higher."""
    p: float
    adjusted_p: float
    """With Holm's correction over all pairs."""


@dataclass(frozen=True, kw_only=True)
class Contribution:
    """What an ontology adds to those before it in a combination."""

    source: str
    covered: float
    score: float


@dataclass(frozen=True, kw_only=True)
class Combination:
    """The ontologies, up to three, that together cover the most mentions."""

    covered: float
    score: float
    members: list[Contribution]


@dataclass(frozen=True, kw_only=True)
class CorpusCoverage:
    corpus: str
    ontologies: list[OntologyCoverage]
    """Best fit first, without details."""


@dataclass(frozen=True, kw_only=True)
class VersionChange:
    """From an earlier version of the ontology to this one. The figures are this one's less the earlier's."""

    previous: OntologyCoverage
    covered: float
    score: float
    fit: float | None
    added: list[ClassLabel]
    removed: list[ClassLabel]
    gained: list[PhraseCount]
    """Phrases that only this version covers, most frequent first."""
    lost: list[PhraseCount]
    """Phrases that only the earlier version covers, most frequent first."""


@dataclass(frozen=True, kw_only=True)
class Check:
    """A figure held against a minimum, or against its value in a saved result."""

    source: str
    figure: Figure
    value: float
    against: Literal["minimum", "baseline"]
    expected: float
    passed: bool


@dataclass(frozen=True, kw_only=True)
class CoverageReport:
    version: int = COVERAGE_VERSION
    corpus: str
    """What the corpus is called. Several corpora are measured as one here, and singly in `corpora`."""
    corpus_digest: str
    scoring: Scoring
    ontologies: list[OntologyCoverage]
    """Best fit first; under the method ocalm, best score first."""
    tests: list[RankSumTest] = field(default_factory=list)
    combination: Combination | None = None
    """None for a single ontology."""
    corpora: list[CorpusCoverage] = field(default_factory=list)
    """Empty for a single corpus."""
    change: VersionChange | None = None
    checks: list[Check] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Match:
    """A phrase and a name, of which one is the other's best."""

    phrase: str
    iri: str
    label: str
    name: str
    """The label or synonym that was scored."""
    property: str
    """The IRI of that name's annotation property. Empty for a name that was read off the class's IRI."""
    lexical: float
    semantic: float
    score: float
    text_neighbours: list[str] = field(default_factory=list)
    """Under the method ocalm, the phrases whose mean vector stands for the phrase."""
    ontology_neighbours: list[str] = field(default_factory=list)
    """And those whose mean vector stands for the name."""


@dataclass(frozen=True, kw_only=True)
class Naming:
    phrase: str
    iri: str
    label: str
    confidence: float


@dataclass(frozen=True, kw_only=True)
class Matches:
    source: str
    covered: list[Naming]
    """Each covered phrase with the class that it names."""
    text2class: list[Match]
    """Each phrase with its best name, best score first."""
    class2text: list[Match]
    """Each class with its best phrase, best score first."""
    warnings: list[str] = field(default_factory=list)
