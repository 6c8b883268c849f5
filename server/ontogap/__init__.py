"""Find the classes that an ontology is missing, from the texts of its domain."""
