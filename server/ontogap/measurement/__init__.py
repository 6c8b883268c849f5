"""How well ontologies cover a corpus."""
