"""The IRIs that ontologies use to say what ontogap reads."""

from ontogap.ontology.model import Scope

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
SKOS_XL = "http://www.w3.org/2008/05/skos-xl#"
DCTERMS = "http://purl.org/dc/terms/"
OBO = "http://purl.obolibrary.org/obo/"
OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"
SCHEMA = ("http://schema.org/", "https://schema.org/")

BUILT_IN = (RDF, RDFS, OWL, XSD, SKOS, SKOS_XL, OBO_IN_OWL)
"""Entities in these namespaces describe ontologies, not their domains."""

LABEL = f"{RDFS}label"
DEFINITION = f"{OBO}IAO_0000115"
DEPRECATED = f"{OWL}deprecated"
ALTERNATIVE_ID = f"{OBO_IN_OWL}hasAlternativeId"
IMPORTED_FROM = f"{OBO}IAO_0000412"
DEFINED_BY = f"{RDFS}isDefinedBy"
SUPERSEDED_BY = tuple(f"{schema}supersededBy" for schema in SCHEMA)
REPLACEMENTS = (f"{OBO}IAO_0100001", f"{DCTERMS}isReplacedBy", *SUPERSEDED_BY)

OBO_SYNONYMS: dict[Scope, str] = {
    "exact": f"{OBO_IN_OWL}hasExactSynonym",
    "narrow": f"{OBO_IN_OWL}hasNarrowSynonym",
    "broad": f"{OBO_IN_OWL}hasBroadSynonym",
    "related": f"{OBO_IN_OWL}hasRelatedSynonym",
}

NAME_SCOPES: dict[str, Scope] = {
    LABEL: "label",
    f"{SKOS}prefLabel": "label",
    f"{SKOS_XL}prefLabel": "label",
    OBO_SYNONYMS["exact"]: "exact",
    f"{SKOS}altLabel": "exact",
    f"{SKOS_XL}altLabel": "exact",
    f"{OBO}IAO_0000111": "exact",  # editor preferred term
    f"{OBO}IAO_0000118": "exact",  # alternative label
    "http://www.ebi.ac.uk/efo/alternative_term": "exact",
    "http://ncicb.nci.nih.gov/xml/owl/EVS/Thesaurus.owl#P90": "exact",  # full synonym
    "http://purl.org/sig/ont/fma/synonym": "exact",
    "https://www.omg.org/spec/Commons/AnnotationVocabulary/synonym": "exact",
    "https://www.omg.org/spec/Commons/AnnotationVocabulary/abbreviation": "exact",
    **{f"{schema}alternateName": "exact" for schema in SCHEMA},
    OBO_SYNONYMS["narrow"]: "narrow",
    OBO_SYNONYMS["broad"]: "broad",
    OBO_SYNONYMS["related"]: "related",
    f"{OBO_IN_OWL}hasSynonym": "related",
    f"{SKOS}hiddenLabel": "related",
    f"{SKOS_XL}hiddenLabel": "related",
}
"""The properties that name an entity, the most preferred first."""

DEFINITIONS = (
    DEFINITION,
    f"{SKOS}definition",
    f"{OBO_IN_OWL}hasDefinition",
    f"{OBO}IAO_0000600",  # elucidation
    "http://ncicb.nci.nih.gov/xml/owl/EVS/Thesaurus.owl#P97",
    f"{DCTERMS}description",
    "http://purl.org/dc/elements/1.1/description",
)
"""The properties that define an entity, the most preferred first."""

COMMENTS = (f"{RDFS}comment", f"{SKOS}scopeNote")
