"""An alignment from start to finish: classes by the chosen method, then properties."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ontogap.alignment import learned
from ontogap.alignment.candidates import Candidates, find_candidates
from ontogap.alignment.repair import Merger
from ontogap.alignment.selection import ranked_partners, select
from ontogap.alignment.sides import Background, class_side, property_side
from ontogap.alignment.verdicts import Aligned, Verdicts
from ontogap.matching.encoders import Encoder
from ontogap.ontology.loading import collector_paused
from ontogap.ontology.model import Ontology
from ontogap.run import Run
from ontogap_client.records.alignment import Method

if TYPE_CHECKING:
    from ontogap.alignment.hermit import Reasoner


@collector_paused()
def pair_up(
    first: Ontology,
    second: Ontology,
    encoder: Encoder,
    run: Run,
    method: Method,
    examples: Sequence[tuple[str, str]],
    background: Ontology | None,
    similar_to: str | None,
    reasoner: "Reasoner | None",
) -> Aligned:
    lender = Background(background) if background else None
    sides = class_side(first, lender), class_side(second, lender)
    candidates = find_candidates(*sides, examples, lender, encoder, run)
    merger = Merger(first, second).with_properties()
    if method == "alion" and reasoner:
        from ontogap.alignment import alion

        verdicts, classes = alion.align(candidates, reasoner, run)
        for pair in classes.pairs:
            merger.join(pair.first, pair.second, are_classes=True)
    else:
        verdicts = _judge(candidates, method, bool(examples), run)
        classes = select(candidates, verdicts, merger)

    links = find_candidates(property_side(first), property_side(second), examples, None, encoder, run)
    partners = {iri: iri for iri in first.live} | {pair.first: pair.second for pair in classes.pairs}
    properties = select(links, learned.judge_properties(links, partners), merger.with_obligations())
    if method == "alion" and reasoner:
        properties = alion.coherent_properties(classes.pairs, properties, reasoner)
    pairs = sorted(classes.pairs + properties.pairs, key=lambda pair: -pair.confidence)
    similar = ranked_partners(similar_to, candidates, verdicts) if similar_to else None
    return Aligned(pairs, classes.removed + properties.removed, verdicts.weights, similar)


def _judge(candidates: Candidates, method: Method, has_examples: bool, run: Run) -> Verdicts:
    if method == "oaann":
        from ontogap.alignment import oaann

        return oaann.judge(candidates, has_examples, run)
    if method == "sparse":
        from ontogap.alignment import sparse

        return sparse.judge(candidates)
    return learned.judge_classes(candidates)
