"""What changed between two versions of an ontology, on one corpus."""

from itertools import compress

from ontogap.measurement.figures import classes_outside, most_frequent, rounded
from ontogap.measurement.ranking import Entrant
from ontogap_client.records.coverage import VersionChange


def change_between(previous: Entrant, current: Entrant) -> VersionChange:
    (old, _, before), (new, _, after) = previous, current
    return VersionChange(
        previous=before,
        covered=rounded(after.covered - before.covered),
        score=rounded(after.score - before.score),
        fit=None if after.fit is None or before.fit is None else rounded(after.fit - before.fit),
        added=classes_outside(new.ontology, old.ontology.live),
        removed=classes_outside(old.ontology, new.ontology.live),
        gained=most_frequent(compress(new.phrases, new.is_covered & ~old.is_covered)),
        lost=most_frequent(compress(new.phrases, old.is_covered & ~new.is_covered)),
    )
