"""The missing classes and synonyms, their parents, and the author's decisions."""
