"""The annotation properties that mark what ontogap wrote and nobody has reviewed."""

from ontogap.ontology.model import Scope

NAMESPACE = "urn:ontogap:"

CANDIDATE_CONFIDENCE = f"{NAMESPACE}candidateConfidence"
"""On a class, it makes that class an unreviewed candidate. Its value is the confidence."""

CANDIDATE_SYNONYMS: dict[str, Scope] = {
    f"{NAMESPACE}candidateExact": "exact",
    f"{NAMESPACE}candidateNarrow": "narrow",
    f"{NAMESPACE}candidateBroad": "broad",
    f"{NAMESPACE}candidateRelated": "related",
}
"""Unreviewed synonyms have properties of their own, so that no tool takes them for names."""
