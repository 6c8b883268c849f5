"""A reader for each syntax, and what makes one ontology of the files that they read."""
