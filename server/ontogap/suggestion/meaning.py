"""The signals that come from embeddings."""

import numpy as np
from numpy.typing import NDArray

from ontogap.cache import code_digest, digest
from ontogap.matching.encoders import Encoder
from ontogap.matching.learning import Numbers
from ontogap.matching.table import Vectors, VectorTable
from ontogap.matching.vectors import label_vectors, nearest
from ontogap.ontology.model import Ontology
from ontogap.run import Run
from ontogap.suggestion.candidates import Candidates
from ontogap.suggestion.signals import Signals

_NEIGHBOURHOODS = (3, 10, 25)
_NEAREST = 30
_MAX_LABELS_LEARNED = 20_000
_RIDGE = 2e-3


def meaning(candidates: Candidates, ontology: Ontology, encoder: Encoder, run: Run, stage: str) -> Signals:
    vectors = encoder.encode(candidates.phrases, "Encoding candidates")
    iris, labels = label_vectors(ontology, encoder, run)

    # A new document changes few candidates, and these are the only signals that take long.
    code = code_digest("suggestion/meaning.py", "annotation", "corpus", "matching")
    kind = digest("nearness", ontology.digest, encoder.key, code)

    def measure(new: list[int]) -> list[bytes]:
        own = [candidates.named[row] for row in new]
        return [means.tobytes() for means in _nearness(vectors[new], own, iris, labels, run, stage)]

    nearness = np.frombuffer(b"".join(run.cache.rows(kind, candidates.phrases, measure)))
    nearness = nearness.reshape(len(vectors), -1)

    mentioned = {iri for own in candidates.named for iri in own}
    rest = [row for row, iri in enumerate(iris) if iri not in mentioned]
    like_terms, like_labels = _scopes(
        vectors, candidates.covered, labels[rest[:: 1 + len(rest) // _MAX_LABELS_LEARNED]]
    )
    return {
        **{f"near {count} labels": values for count, values in zip(_NEIGHBOURHOODS, nearness.T, strict=True)},
        "like the covered terms": like_terms,
        "like the labels": like_labels,
    }


def _nearness(
    vectors: Vectors, named: list[list[str]], iris: list[str], labels: VectorTable, run: Run, stage: str
) -> Numbers:
    """Each vector's mean cosines to the nearest labels, other than those of the classes that it has named."""
    rows, cosines = nearest(vectors, labels, _NEAREST, lambda: run.progress(stage, 2, 4))
    for at, own in enumerate(named):
        if own:
            others = cosines[at, [iris[row] not in own for row in rows[at]]]
            cosines[at] = np.pad(others, (0, cosines.shape[1] - len(others)), "edge") if len(others) else 0
    return np.column_stack([cosines[:, :count].mean(axis=1, dtype=float) for count in _NEIGHBOURHOODS])


def _scopes(vectors: Vectors, covered: NDArray[np.bool_], labels: Vectors) -> tuple[Numbers, Numbers]:
    """Ridge regressions that tell the covered terms from the rest, and then those and the labels.

    Each term is judged without itself.
    """
    terms, labels = (np.pad(points, ((0, 0), (0, 1)), constant_values=1) for points in (vectors, labels))
    # A short list of labels or of covered terms weighs no more for each member than a fair-sized one.
    weights = np.where(covered, 0.1 / max(covered.sum(), 30), 1 / max((~covered).sum(), 1))
    of_label = 0.1 / max(len(labels), 100)
    weighted = terms * np.sqrt(weights, dtype=np.float32)[:, None]
    spread: Numbers = weighted.T @ weighted + _RIDGE * np.eye(terms.shape[1])
    pull: Numbers = weights[covered] @ terms[covered].astype(float)

    def left_out(spread: Numbers, pull: Numbers) -> Numbers:
        inverse = np.linalg.inv(spread)
        fitted = terms @ (inverse @ pull).astype(np.float32)
        leverage = weights * np.einsum("ij,ij->i", terms @ inverse.astype(np.float32), terms)
        scope: Numbers = (fitted - leverage * covered) / (1 - leverage)
        return scope

    with_labels = spread + of_label * (labels.T @ labels), pull + of_label * labels.sum(axis=0, dtype=float)
    return left_out(spread, pull), left_out(*with_labels)
