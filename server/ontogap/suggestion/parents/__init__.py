"""Where a new label belongs in an ontology, learned from the ontology's own edges."""
