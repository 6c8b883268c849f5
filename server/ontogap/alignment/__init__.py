"""Which classes and properties of two ontologies mean the same."""
