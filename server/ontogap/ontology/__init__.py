"""Ontologies: the model, the readers and write-back."""
