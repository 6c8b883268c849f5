"""The annotation properties that mark what ontogap wrote and nobody has reviewed."""

NAMESPACE = "urn:ontogap:"
CANDIDATE_CONFIDENCE = f"{NAMESPACE}candidateConfidence"
"""On a class, it makes that class an unreviewed candidate. Its value is the confidence."""
