"""Texts: the readers, the normaliser and noun phrases."""
