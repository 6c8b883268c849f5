"""How well ontologies cover a corpus."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Coverage:
    source: str
    """The ontology's path as given, or the name of an upload."""
    classes: int
    """Live named classes, imports included."""
    phrases: int
    """Distinct noun phrases in the corpus."""
    mentions: int
    """Occurrences of those phrases."""
    covered: float
    """The share of noun-phrase mentions that name a class."""
    score: float
    """The mean, over distinct phrases, of each one's best score."""
    deviation: float
    """The standard deviation of those scores."""
