"""An rdflib graph or an owlready2 ontology as a file. The engine uses this too, so that both agree."""

import io
from typing import Any

_IMPORTS = b" <http://www.w3.org/2002/07/owl#imports> <"
_ONTOLOGY = b"#type> <http://www.w3.org/2002/07/owl#Ontology> "


def as_ntriples(source: Any) -> tuple[str, bytes] | None:
    """A name and N-Triples, sorted so that equal content has one digest. None for any other object."""
    if hasattr(source, "indirectly_imported_ontologies"):
        name, data = source.name, b""
        for ontology in source.indirectly_imported_ontologies():
            triples = io.BytesIO()
            ontology.save(triples, format="ntriples")
            # The imports are merged in, so that only the first header stays and nothing is left to look for.
            unwanted = (_IMPORTS,) if ontology is source else (_IMPORTS, _ONTOLOGY)
            data += b"\n".join(
                line for line in triples.getvalue().split(b"\n") if not any(word in line for word in unwanted)
            )
    elif hasattr(source, "serialize"):
        name, data = "graph", source.serialize(format="nt", encoding="utf-8")
    else:
        return None
    return name, b"\n".join(sorted(data.split(b"\n")))
