"""A reader for each format that texts come in."""
