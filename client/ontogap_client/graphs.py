"""An rdflib graph or an owlready2 ontology as a file. The engine uses this too, so that both agree."""

import io
from typing import Any


def as_ntriples(source: Any) -> tuple[str, bytes] | None:
    """A name and N-Triples, sorted so that equal content has one digest. None for any other object."""
    if hasattr(source, "indirectly_imported_ontologies"):
        name, triples = source.name, io.BytesIO()
        for ontology in source.indirectly_imported_ontologies():
            ontology.save(triples, format="ntriples")
        data = triples.getvalue()
    elif hasattr(source, "serialize"):
        name, data = "graph", source.serialize(format="nt", encoding="utf-8")
    else:
        return None
    return name, b"\n".join(sorted(data.split(b"\n")))
