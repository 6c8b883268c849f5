"""From the identifiers of OBO files to IRIs."""

from ontogap.ontology.lookup import local_name
from ontogap.ontology.vocabulary import DCTERMS, OBO, OBO_IN_OWL, OWL, RDF, RDFS, SKOS, XSD

_KNOWN_PREFIXES = {
    "dcterms": DCTERMS,
    "oboInOwl": OBO_IN_OWL,
    "owl": OWL,
    "rdf": RDF,
    "rdfs": RDFS,
    "skos": SKOS,
    "xsd": XSD,
}


class OboIds(dict[str, str]):
    """`ids["GO:0005634"]` is that term's IRI. Each is worked out once, and then shared."""

    def __init__(self, ontology_iri: str) -> None:
        self.prefixes = dict(_KNOWN_PREFIXES)
        self._own = (ontology_iri or f"{OBO}TEMP").removesuffix(".owl") + "#"

    def __missing__(self, identifier: str) -> str:
        self[identifier] = iri = self.expanded(identifier)
        return iri

    def expanded(self, identifier: str) -> str:
        """The IRI, which is not kept."""
        prefix, colon, local = identifier.partition(":")
        if not colon:
            return self._own + identifier
        if prefix in self.prefixes:
            return self.prefixes[prefix] + local
        if local.startswith("//") or prefix == "urn":
            return identifier
        return f"{OBO}{prefix}_{'#' if '_' in local else ''}{local}"

    def identifier(self, iri: str) -> str:
        """The way back: the identifier that stands for an IRI, which may be the IRI itself."""
        choices = [
            f"{p}:{iri.removeprefix(start)}" for p, start in self.prefixes.items() if iri.startswith(start)
        ]
        choices += [
            iri.removeprefix(OBO).replace(mark, ":", 1) for mark in ("_#", "_") if iri.startswith(OBO)
        ]
        choices.append(iri.removeprefix(self._own))
        return next((choice for choice in choices if self[choice] == iri), iri)


def iri_like(neighbour: str, identifier: str) -> str:
    """The IRI for an identifier, in the namespace of a neighbour that has the same prefix."""
    as_local_name, theirs = identifier.strip().replace(":", "_"), local_name(neighbour)
    if "_" in theirs and as_local_name.rpartition("_")[0] == theirs.rpartition("_")[0]:
        return neighbour.removesuffix(theirs) + as_local_name
    return OboIds("")[identifier.strip()]
