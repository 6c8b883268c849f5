"""The default method: phrases and names are encoded as they are written.

A pair's score depends on nothing but its two strings. So the last best names are kept, and after an edit
only the pairs that it touched are searched.
"""

import pickle
from collections.abc import Sequence
from typing import NamedTuple

from ontogap.cache import code_digest, digest
from ontogap.corpus.normalise import normalise
from ontogap.matching.encoders import Encoder, unit
from ontogap.matching.search import Strings, search
from ontogap.matching.targets import BestName, Owners, best_names_among, owners_of
from ontogap.matching.vectors import name_vectors
from ontogap.ontology.loading import collector_paused
from ontogap.ontology.model import Ontology
from ontogap.run import Run
from ontogap_client.records.scoring import Scoring

_PHRASES_KEPT = 200_000
_UNBEATABLE = 2.0


class _Known(NamedTuple):
    """Each phrase's best among the names of one version of an ontology."""

    version: str
    owners: Owners
    best: dict[str, BestName]


def phrase_strings(phrases: Sequence[str], encoder: Encoder, run: Run) -> Strings:
    key = digest(encoder.key, "\n".join(phrases))
    return run.cache.hold("phrase strings", key, lambda: _strings(phrases, encoder, "Encoding phrases"))


def name_strings(ontology: Ontology, encoder: Encoder, run: Run) -> Strings:
    """In the order of `owners_of`."""
    owners, names = owners_of(ontology, run), name_vectors(ontology, encoder, run)
    rows = {name.text: row for row, name in enumerate(names.names)}
    return Strings(list(map(normalise, owners)), unit(names.vectors[[rows[text] for text in owners]]))


def best_names(
    phrases: Sequence[str], ontology: Ontology, scoring: Scoring, run: Run, kind: str = "best names"
) -> list[BestName]:
    """Each phrase's best name. Results of another `kind` are kept apart, so that neither evicts the other."""
    encoder = Encoder(run, scoring.encoder)
    code = code_digest("matching", "corpus/normalise.py", "corpus/plurals.py")
    weights = repr([float(weight) for weight in (scoring.alpha, scoring.beta, scoring.k)])
    # The key only has to find a likely relative: what differs from it is worked out from the names.
    key = digest(ontology.iri or ontology.source, encoder.key, weights, code)
    latest: list[_Known] = run.cache.hold(kind, key, list)
    was_held = bool(latest)
    known = before = latest[0] if was_held else _stored(kind, key, run)

    if known.version != ontology.digest:
        known = _after_edit(known, phrases, ontology, encoder, scoring, run)
    if missing := [phrase for phrase in phrases if phrase not in known.best]:
        queries, targets = phrase_strings(missing, encoder, run), name_strings(ontology, encoder, run)
        found = best_names_among(known.owners, search(queries, targets, scoring, run))
        best = known.best | dict(zip(missing, found, strict=True))
        known = known._replace(best=best if len(best) < _PHRASES_KEPT else {p: best[p] for p in phrases})

    latest[:] = [known]  # One step, and any version is a right start, so threads need no lock.
    # In a live session, storing each edit would take longer than a later process needs to catch up.
    if missing or (known is not before and not was_held):
        run.cache.write(kind, {key: pickle.dumps(known, pickle.HIGHEST_PROTOCOL)})
    return [known.best[phrase] for phrase in phrases]


def _stored(kind: str, key: str, run: Run) -> _Known:
    rows = run.cache.read(kind, [key])
    return pickle.loads(rows[key]) if rows else _Known("", {}, {})


@collector_paused()
def _after_edit(
    known: _Known, phrases: Sequence[str], ontology: Ontology, encoder: Encoder, scoring: Scoring, run: Run
) -> _Known:
    """The phrases whose best name is still there, each with that name or a new one that beats it."""
    owners = owners_of(ontology, run)
    best = {p: old for p in phrases if (old := known.best.get(p)) and owners.get(old.name) == old.iri}
    added = {text: iri for text, iri in owners.items() if known.owners.get(text) != iri}
    if best and added:
        to_beat = [best[phrase].score if phrase in best else _UNBEATABLE for phrase in phrases]
        queries = phrase_strings(phrases, encoder, run)
        targets = _strings(list(added), encoder, "Encoding names")
        found = best_names_among(added, search(queries, targets, scoring, run, to_beat))
        for phrase, new, score in zip(phrases, found, to_beat, strict=True):
            if new.score >= score:
                best[phrase] = min(best[phrase], new, key=lambda name: (-name.score, name.iri, name.name))
    return _Known(ontology.digest, owners, best)


def _strings(texts: Sequence[str], encoder: Encoder, stage: str) -> Strings:
    return Strings(list(map(normalise, texts)), unit(encoder.encode(texts, stage)))
