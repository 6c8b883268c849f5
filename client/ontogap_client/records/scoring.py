"""How a phrase is scored against a name."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class Scoring:
    method: Literal["direct", "ocalm"] = "direct"
    encoder: str | None = None
    """A sentence-transformers model, by name or folder, in place of the default."""
    alpha: float = 1.0
    """The weight of the lexical score."""
    beta: float = 1.0
    """The weight of the semantic score."""
    k: float = 0.25
    """The penalty for words in another order."""
