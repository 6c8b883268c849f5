"""One alignment, which is cached unless a reasoner takes part."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ontogap.alignment.verdicts import Aligned
from ontogap.cache import code_digest, digest
from ontogap.matching.encoders import Encoder
from ontogap.ontology.model import Ontology
from ontogap.run import Run
from ontogap_client.records.alignment import Method

if TYPE_CHECKING:
    from ontogap.alignment.hermit import Reasoner


def align_ontologies(
    first: Ontology,
    second: Ontology,
    encoder: Encoder,
    run: Run,
    *,
    method: Method = "learned",
    examples: Sequence[tuple[str, str]] = (),
    background: Ontology | None = None,
    similar_to: str | None = None,
    reasoner: "Reasoner | None" = None,
) -> Aligned:
    """Only alion needs the reasoner. `similar_to` is the IRI of a class whose partners are to be ranked."""

    def compute() -> Aligned:
        from ontogap.alignment.pairing import pair_up  # It is slow to import.

        return pair_up(first, second, encoder, run, method, examples, background, similar_to, reasoner)

    if method == "alion":  # The reasoner reads axioms that an ontology's digest may not cover.
        return compute()
    code = code_digest("alignment", "matching", "corpus", "ontology/model.py")
    options = repr((method, list(examples), background and background.digest, similar_to))
    return run.cache.remember(
        "alignment", digest(code, first.digest, second.digest, encoder.key, options), compute
    )
