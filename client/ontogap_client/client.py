"""The calls of the Python API, made through a running server."""

import json
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, Protocol, TypeVar

from ontogap_client.call import Call, Progress
from ontogap_client.connection import Connection, find_server
from ontogap_client.errors import ClientError
from ontogap_client.records.alignment import Alignment, Method
from ontogap_client.records.changes import ANONYMOUS, Authoring
from ontogap_client.records.coverage import CoverageReport, Figure, Matches
from ontogap_client.records.mentions import Annotations
from ontogap_client.records.scoring import Scoring
from ontogap_client.records.server import Address, Applied, Status
from ontogap_client.records.suggestions import Decision, Placements, Suggestion, Suggestions
from ontogap_client.sending import (
    CorpusInput,
    OntologyInput,
    PathLike,
    is_path,
    log_beside,
    sent_corpus,
    sent_decisions,
    sent_file,
    sent_ontologies,
    sent_ontology,
    sent_pairs,
)


class _Result(Protocol):
    @property
    def warnings(self) -> list[str]: ...


Result = TypeVar("Result", bound=_Result)

_DEFAULT_SCORING = Scoring()


class Client:
    """Finds the running server anew for each call, unless it is given a `url` and a `token`.

    `timeout` limits each whole call, and `request_timeout` each wait for the server to answer, in seconds.
    One client may be used from several threads.
    """

    def __init__(
        self,
        url: str | None = None,
        token: str | None = None,
        *,
        timeout: float | None = None,
        request_timeout: float = 60,
    ) -> None:
        if bool(url) != bool(token):
            raise ClientError("Give both a url and a token, or neither to find the running server.")
        self._address = Address(url=url.rstrip("/"), token=token) if url and token else None
        self._timeout, self._request_timeout = timeout, request_timeout

    def status(self) -> Status:
        with closing(self._connect()) as connection:
            return connection.status()

    def suggest(
        self,
        ontology: OntologyInput,
        corpus: CorpusInput,
        *,
        top: int = 50,
        scoring: Scoring = _DEFAULT_SCORING,
        under: str | None = None,
        ignore: Sequence[str] = (),
        reuse: OntologyInput | Sequence[OntologyInput] = (),
        decisions: PathLike | Sequence[Decision] | None = None,
        field: str | None = None,
        progress: Progress | None = None,
    ) -> Suggestions:
        """Rank the classes and synonyms that the ontology lacks. The default log is the one beside it."""

        def body(call: Call) -> dict[str, Any]:
            return {
                "scoring": _scoring(call, scoring),
                "corpus": sent_corpus(call, corpus, field),
                "decisions": sent_decisions(call, decisions, ontology),
                "ontology": sent_ontology(call, ontology),
                "top": top,
                "under": under,
                "ignore": _strings(ignore),
                "reuse": sent_ontologies(call, reuse),
            }

        return self._run("suggest", body, Suggestions, progress)

    def coverage(
        self,
        ontologies: OntologyInput | Sequence[OntologyInput],
        corpus: CorpusInput | Mapping[str, CorpusInput],
        *,
        scoring: Scoring = _DEFAULT_SCORING,
        field: str | None = None,
        details: bool = False,
        previous: OntologyInput | None = None,
        figure: Figure = "covered",
        fail_under: float | None = None,
        baseline: PathLike | CoverageReport | None = None,
        tolerance: float = 0.0,
        progress: Progress | None = None,
    ) -> CoverageReport:
        """Measure one ontology or rank several, on one corpus or on a mapping of names to corpora."""
        corpora = corpus if isinstance(corpus, Mapping) else {"": corpus}

        def body(call: Call) -> dict[str, Any]:
            return {
                "scoring": _scoring(call, scoring),
                "baseline": _read_baseline(baseline) if isinstance(baseline, str | os.PathLike) else baseline,
                "corpus": [sent_corpus(call, part, field, name) for name, part in corpora.items()],
                "ontologies": sent_ontologies(call, ontologies),
                "previous": None if previous is None else sent_ontology(call, previous),
                "details": details,
                "figure": figure,
                "fail_under": fail_under,
                "tolerance": tolerance,
            }

        return self._run("coverage", body, CoverageReport, progress)

    def matches(
        self,
        ontology: OntologyInput,
        corpus: CorpusInput,
        *,
        scoring: Scoring = _DEFAULT_SCORING,
        field: str | None = None,
        class2text: bool = True,
        progress: Progress | None = None,
    ) -> Matches:
        """List each phrase's best class, and each class's best phrase."""

        def body(call: Call) -> dict[str, Any]:
            return {
                "scoring": _scoring(call, scoring),
                "corpus": sent_corpus(call, corpus, field),
                "ontology": sent_ontology(call, ontology),
                "class2text": class2text,
            }

        return self._run("matches", body, Matches, progress)

    def annotate(
        self,
        ontology: OntologyInput,
        corpus: CorpusInput,
        *,
        field: str | None = None,
        gold: PathLike | None = None,
        min_confidence: float | None = None,
        progress: Progress | None = None,
    ) -> Annotations:
        """Find where the corpus mentions the ontology's classes, and score that against a `gold` table."""

        def body(call: Call) -> dict[str, Any]:
            return {
                "corpus": sent_corpus(call, corpus, field),
                "gold": None if gold is None else sent_file(call, gold),
                "ontology": sent_ontology(call, ontology),
                **({} if min_confidence is None else {"min_confidence": min_confidence}),
            }

        return self._run("annotate", body, Annotations, progress)

    def place(
        self,
        ontology: OntologyInput,
        labels: Sequence[str],
        *,
        corpus: CorpusInput | None = None,
        field: str | None = None,
        under: str | None = None,
        among_themselves: bool = False,
        progress: Progress | None = None,
    ) -> Placements:
        """Rank parents for new labels."""

        def body(call: Call) -> dict[str, Any]:
            return {
                "corpus": None if corpus is None else sent_corpus(call, corpus, field),
                "ontology": sent_ontology(call, ontology),
                "labels": _strings(labels),
                "under": under,
                "among_themselves": among_themselves,
            }

        return self._run("place", body, Placements, progress)

    def align(
        self,
        first: OntologyInput,
        second: OntologyInput,
        *,
        method: Method = "learned",
        background: OntologyInput | None = None,
        examples: PathLike | Sequence[tuple[str, str]] = (),
        gold: PathLike | Sequence[tuple[str, str]] = (),
        similar_to: str | None = None,
        check: bool = False,
        progress: Progress | None = None,
    ) -> Alignment:
        """Pair the equivalent classes and properties of two ontologies."""

        def body(call: Call) -> dict[str, Any]:
            return {
                "examples": sent_pairs(call, examples),
                "gold": sent_pairs(call, gold),
                "first": sent_ontology(call, first),
                "second": sent_ontology(call, second),
                "background": None if background is None else sent_ontology(call, background),
                "method": method,
                "similar_to": similar_to,
                "check": check,
            }

        return self._run("align", body, Alignment, progress)

    def apply(
        self,
        ontology: PathLike,
        suggestions: PathLike | Suggestions | Sequence[Suggestion] | Sequence[Decision] | None = None,
        *,
        authoring: Authoring = ANONYMOUS,
        check: bool = False,
        decisions: PathLike | None = None,
        progress: Progress | None = None,
    ) -> Applied:
        """The ontology's file with the accepted suggestions added, as `content`. Nothing is written.

        `suggestions` is a file that `suggest` saved, a decision log, or the records of either. The default
        is the log `decisions`, or else the one beside the ontology.
        """
        if not is_path(ontology):
            raise ClientError("Terms are added to the ontology's own file. Give its path.")
        given = (decisions or log_beside(ontology)) if suggestions is None else suggestions
        records: Any = given.suggestions if isinstance(given, Suggestions) else given

        def body(call: Call) -> dict[str, Any]:
            if is_path(records):
                accepted: dict[str, Any] = {"suggestions": sent_file(call, records)}
            elif all(isinstance(record, Decision) for record in records):
                accepted = {"decisions": sent_decisions(call, records, ontology)}
            else:
                accepted = {"suggestions": records}
            sent = sent_ontology(call, ontology, id_ranges=True)
            return {**accepted, "ontology": sent, "authoring": authoring, "check": check}

        return self._run("apply", body, Applied, progress)

    def _connect(self) -> Connection:
        return Connection(self._address or find_server(), self._request_timeout)

    def _run(
        self,
        task: str,
        body: Callable[[Call], dict[str, Any]],
        record: type[Result],
        progress: Progress | None,
    ) -> Result:
        with closing(self._connect()) as connection:
            call = Call(connection, progress, self._timeout)
            result = call.run(task, body(call), record)
        result.warnings.extend(call.warnings)
        return result


def _scoring(call: Call, scoring: Scoring) -> dict[str, object]:
    if scoring.encoder not in (None, call.status.encoder):
        raise ClientError(
            f"The server does not use the encoder {scoring.encoder}, and a request cannot choose one. "
            f"Start it with `ontogap serve --encoder {scoring.encoder}`."
        )
    return {name: value for name, value in vars(scoring).items() if name != "encoder"}


def _strings(given: Sequence[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def _read_baseline(path: PathLike) -> object:
    try:
        return json.loads(Path(path).read_bytes())
    except (OSError, ValueError) as error:
        raise ClientError(
            f"{path} is not a saved coverage result ({error}). Save one with `coverage --format json`."
        ) from error
