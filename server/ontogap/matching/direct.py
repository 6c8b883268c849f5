"""The default method: phrases and names are encoded as they are written.

A pair's score depends on nothing but its two strings. So the last best names are kept, and after an edit
only the pairs that it touched are searched.
"""

import dataclasses
from collections.abc import Sequence
from typing import NamedTuple

from ontogap.cache import code_digest, digest
from ontogap.corpus.normalise import normal_words
from ontogap.matching.encoders import Encoder
from ontogap.matching.name_words import name_words, texts_digest
from ontogap.matching.search import Strings, search
from ontogap.matching.targets import BestName, Targets, targets_of
from ontogap.matching.vectors import name_vectors
from ontogap.matching.word_rows import WordRows
from ontogap.ontology.loading import collector_paused
from ontogap.ontology.model import Ontology
from ontogap.run import Run
from ontogap_client.records.scoring import Scoring

_PHRASES_KEPT = 200_000
_UNBEATABLE = 2.0
_CODE = (
    *(f"matching/{name}.py" for name in ("direct", "lexical", "search", "table", "targets")),
    *("corpus/normalise.py", "corpus/plurals.py"),
)


class _Known(NamedTuple):
    """Each phrase's best among the names of one version of an ontology."""

    version: str
    targets: Targets
    best: dict[str, BestName]


def phrase_strings(phrases: Sequence[str], encoder: Encoder, run: Run) -> Strings:
    key = digest(encoder.key, texts_digest(phrases))
    return run.cache.hold("phrase strings", key, lambda: _strings(phrases, encoder, "Encoding phrases"))


def name_strings(ontology: Ontology, encoder: Encoder, run: Run) -> Strings:
    """In the order of `targets_of`."""

    def gather() -> Strings:
        rank = targets_of(ontology, run).rank
        return Strings(name_words(ontology, run).forms, name_vectors(ontology, encoder, run), rank)

    return run.cache.hold("name strings", f"{ontology.digest} {encoder.key}", gather)


@collector_paused()
def best_names(
    phrases: Sequence[str], ontology: Ontology, scoring: Scoring, run: Run, kind: str = "best names"
) -> list[BestName]:
    """Each phrase's best name. Results of another `kind` are kept apart, so that neither evicts the other."""
    encoder = Encoder(run, scoring.encoder)
    weights = repr([float(weight) for weight in (scoring.alpha, scoring.beta, scoring.k)])
    # The key only has to find a likely relative: what differs from it is worked out from the names.
    key = digest(ontology.iri or ontology.source, encoder.key, weights, code_digest(*_CODE))
    latest: list[_Known] = run.cache.hold(kind, key, list)
    was_held = bool(latest)
    known = before = latest[0] if was_held else run.cache.load(kind, key, _Known("", Targets([], []), {}))

    if known.version != ontology.digest:
        known = _after_edit(known, phrases, ontology, encoder, scoring, run)
    if missing := [phrase for phrase in phrases if phrase not in known.best]:
        queries, names = phrase_strings(missing, encoder, run), name_strings(ontology, encoder, run)
        found = (targets := targets_of(ontology, run)).named(search(queries, names, scoring, run))
        best = known.best | dict(zip(missing, found, strict=True))
        kept = best if len(best) < _PHRASES_KEPT else {phrase: best[phrase] for phrase in phrases}
        known = _Known(ontology.digest, targets, kept)

    latest[:] = [known]  # One step, and any version is a right start, so threads need no lock.
    # In a live session, storing each edit would take longer than a later process needs to catch up.
    if missing or (known is not before and not was_held):
        run.cache.store(kind, key, known)
    return [known.best[phrase] for phrase in phrases]


def _after_edit(
    known: _Known, phrases: Sequence[str], ontology: Ontology, encoder: Encoder, scoring: Scoring, run: Run
) -> _Known:
    """The phrases whose best name is still there, each with that name or a new one that beats it."""
    targets = targets_of(ontology, run)
    if not known.best:
        return _Known(ontology.digest, targets, {})
    gone, added = set(zip(*known.targets, strict=True)), Targets([], [])
    for pair in dict.fromkeys(zip(*targets, strict=True)):
        if pair in gone:
            gone.remove(pair)
        else:
            added.iris.append(pair[0])
            added.texts.append(pair[1])
    best = {p: old for p in phrases if (old := known.best.get(p)) and (old.iri, old.name) not in gone}
    if best and added.texts:
        to_beat = [best[phrase].score if phrase in best else _UNBEATABLE for phrase in phrases]
        queries = phrase_strings(phrases, encoder, run)
        names = dataclasses.replace(_strings(added.texts, encoder, "Encoding names"), rank=added.rank)
        found = search(queries, names, scoring, run, to_beat)
        for phrase, rival, score in zip(phrases, found, to_beat, strict=True):
            if rival.score >= score:
                rivals = [best[phrase], *added.named([rival])]
                best[phrase] = min(rivals, key=lambda name: (-name.score, name.iri, name.name))
    return _Known(ontology.digest, targets, best)


def _strings(texts: Sequence[str], encoder: Encoder, stage: str) -> Strings:
    return Strings(WordRows.of(map(normal_words, texts)), encoder.table(texts, stage))
