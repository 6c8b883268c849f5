"""One author's review of one ontology. The log on disk is the only record of what was decided."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ontogap.api.apply import apply
from ontogap.cache import digest
from ontogap.errors import InputError, WriteError
from ontogap.matching.names import name_key
from ontogap.ontology.loading import load_ontology
from ontogap.run import Progress, Run
from ontogap.suggestion.decisions import append_to_log, read_log, standing
from ontogap.web.review.classes import Classes, Target
from ontogap.web.review.rows import Row, row_of
from ontogap.writing.labels import spelling_key
from ontogap.writing.terms import folded
from ontogap_client.records.changes import Authoring, Changes
from ontogap_client.records.coverage import Coverage
from ontogap_client.records.suggestions import DECISIONS_VERSION, Decision, Suggestion, Suggestions

Suggest = Callable[..., Suggestions]
"""`api.suggest`, with its corpus and its options filled in."""


@dataclass(frozen=True)
class Standing:
    decision: Decision
    target: Target | None
    saved: bool
    """Whether the ontology has the term already."""


@dataclass(frozen=True)
class State:
    revision: str
    """Changes with the log and with the ontology's file, whoever changes them."""
    decisions: dict[str, Standing]


@dataclass(frozen=True)
class Ranking:
    revision: str
    coverage: Coverage
    covered_at_start: float
    rows: list[Row]
    """The undecided classes, then synonyms, each best first, and then every decided one."""
    warnings: list[str]


@dataclass(frozen=True)
class Preview:
    changes: Changes
    seal: str
    """Stands for this diff of this file. Saving writes nothing else."""


class Review:
    """Safe to share between threads, as long as only one of them calls `rank`."""

    def __init__(self, path: Path, log: Path, authoring: Authoring, run: Run) -> None:
        self.path, self.log = path, log
        self.ranking: Ranking | None = None
        self.evidence: dict[str, Suggestion] = {}
        self._authoring = authoring
        self._cache = run.cache
        self._writing = threading.Lock()
        self._loaded = _stamp(path)
        self.classes = Classes(load_ontology(path, run))
        self.state()  # A broken log stops the command before a browser opens.

    def state(self) -> State:
        revision, classes = self._revision(), self.classes

        def read() -> State:
            decisions = standing(read_log(self.log)).items()
            return State(revision, {key: _standing(decision, classes) for key, decision in decisions})

        return self._cache.hold("review state", digest(revision, classes.ontology.digest), read)

    def decide(self, decision: Decision) -> None:
        with self._writing:
            now = {key: entry.decision for key, entry in self.state().decisions.items()}
            before = now.pop(name_key(decision.phrase), None)
            followers = []
            if _is_new_class(decision):
                self._check_label(_label(decision), list(now.values()))
                if before and _is_new_class(before) and _label(before) != _label(decision):
                    # Accepted children know their parent by its label, so they follow a new one.
                    children = [child for child in now.values() if child.parent == _label(before)]
                    followers = [replace(child, parent=_label(decision)) for child in children]
            append_to_log(
                self.log, [replace(d, version=DECISIONS_VERSION, time="") for d in (decision, *followers)]
            )

    def rank(self, suggest: Suggest, progress: Progress) -> None:
        """Bring `ranking` up to date with the log and the ontology's file."""
        revision = self._revision()
        if self.ranking and self.ranking.revision == revision:
            return
        self._reload(progress)
        suggest = partial(suggest, self.classes.ontology, cache=self._cache, progress=progress)
        decisions = read_log(self.log)
        decided = standing(decisions)
        if decided and not self.ranking:
            # Rejected phrases are not suggested again, but the author may want to look at them once more.
            self._note_undecided(suggest(decisions=[]))
        result = suggest(decisions=decisions)
        undecided = self._note_undecided(result)
        for key, decision in decided.items():
            bare = Suggestion(
                kind=decision.kind, label=_label(decision), phrase=decision.phrase, confidence=0
            )
            self.evidence.setdefault(key, bare)
        self.ranking = Ranking(
            revision=revision,
            coverage=result.coverage,
            covered_at_start=self.ranking.covered_at_start if self.ranking else result.coverage.covered,
            rows=[row_of(key, self.evidence[key]) for key in dict.fromkeys([*undecided, *decided])],
            warnings=result.warnings,
        )

    def preview(self) -> Preview:
        return self._preview(read_log(self.log))

    def save(self, seal: str) -> Changes:
        with self._writing:
            decisions = read_log(self.log)
            preview = self._preview(decisions)
            if preview.seal != seal:
                raise WriteError(
                    f"{self.path} or the decisions changed after this diff was made, so nothing was written. "
                    "Look at the new diff, and save again."
                )
            changes = apply(
                self.path,
                decisions,
                in_place=True,
                fingerprint=preview.changes.fingerprint,
                authoring=self._authoring,
                cache=self._cache,
            )
            self._reload(None)
            return changes

    def _preview(self, decisions: list[Decision]) -> Preview:
        changes = apply(
            self.path, decisions, in_place=True, dry_run=True, authoring=self._authoring, cache=self._cache
        )
        return Preview(changes, digest(changes.fingerprint, changes.diff))

    def _revision(self) -> str:
        return digest(_stamp(self.path), _stamp(self.log))

    def _reload(self, progress: Progress | None) -> None:
        if (stamp := _stamp(self.path)) != self._loaded:
            classes = Classes(load_ontology(self.path, Run.start(self._cache, progress)))
            self.classes, self._loaded = classes, stamp

    def _note_undecided(self, result: Suggestions) -> list[str]:
        """Keep their evidence, and give their keys."""
        undecided = {name_key(each.phrase): each for each in result.suggestions if not each.decision}
        self.evidence.update(undecided)
        return list(undecided)

    def _check_label(self, label: str, others: list[Decision]) -> None:
        if self.classes.has_label(label):
            raise InputError(f"“{label}” is the label of a class already. Change it, or make this a synonym.")
        if twin := self.classes.labels.respelt(label):
            spelt = self.classes.target(twin).label
            raise InputError(
                f"“{label}” is another spelling of the class “{spelt}”. Change it, or reject it."
            )
        if any(_is_new_class(other) and _clash(label, _label(other)) for other in others):
            raise InputError(f"Another accepted class is labelled “{label}”. Change one of the labels.")


def _standing(decision: Decision, classes: Classes) -> Standing:
    label = _label(decision)
    if decision.kind == "class":
        target, present = decision.parent, classes.has_label(label)
    else:
        target, present = decision.synonym_of, classes.has_name(decision.synonym_of, label)
    return Standing(
        decision, classes.target(target) if target else None, present and decision.decision == "accept"
    )


def _label(decision: Decision) -> str:
    return decision.label or decision.phrase


def _clash(one: str, other: str) -> bool:
    return folded(one) == folded(other) or "" != spelling_key(one) == spelling_key(other)


def _is_new_class(decision: Decision) -> bool:
    return decision.decision == "accept" and decision.kind == "class"


def _stamp(path: Path) -> str:
    try:
        status = path.stat()
    except OSError:
        return str(path)
    return f"{path} {status.st_mtime_ns} {status.st_size}"
