"""Ranked parents for new labels."""

from collections import defaultdict
from collections.abc import Sequence

from ontogap.corpus.model import Corpus
from ontogap.matching.encoders import Encoder
from ontogap.matching.vectors import name_vectors, nearest
from ontogap.ontology.model import Ontology
from ontogap.run import Run
from ontogap_client.records.suggestions import Parent


def place_labels(
    labels: Sequence[str],
    ontology: Ontology,
    encoder: Encoder,
    run: Run,
    *,
    corpus: Corpus | None = None,
    under: str | None = None,
    among_themselves: bool = False,
) -> list[list[Parent]]:
    """For each label, up to five parents, best first."""
    names = name_vectors(ontology, encoder, run)
    branch = {under, *ontology.descendants(under)} if under else ontology.live
    rows = [row for row, iri in enumerate(names.iris) if iri in branch]
    found, cosines = nearest(encoder.encode(labels), names.vectors[rows], 10)
    placed = []
    for label, near, alike in zip(labels, found, cosines, strict=True):
        votes: defaultdict[str, float] = defaultdict(float)
        reasons: dict[str, str] = {}
        for row, cosine in zip(near, alike, strict=True):
            iri, name, weight = names.iris[rows[row]], names.names[rows[row]].text, float(cosine) ** 8
            if name.lower() != label.lower():
                votes[iri] += weight * (4 if label.lower().endswith(f" {name.lower()}") else 1)
                reasons.setdefault(iri, "Its name is close in meaning.")
            for parent in filter(branch.__contains__, ontology.parents(iri)):
                votes[parent] += weight
                reasons.setdefault(parent, f"It is the parent of the similar “{name}”.")
        total = sum(votes.values()) or 1.0
        placed.append(
            [
                Parent(
                    iri=iri,
                    label=ontology.live[iri].label,
                    confidence=round(votes[iri] / total, 3),
                    reason=reasons[iri],
                )
                for iri in sorted(votes, key=lambda iri: (-votes[iri], iri))[:5]
            ]
        )
    return placed
