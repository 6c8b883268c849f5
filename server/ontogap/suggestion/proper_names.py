"""Telling the names of people, places and organisations from capitalised terms such as "Grand Prix"."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ontogap.corpus.mapping import parse_texts
from ontogap.corpus.parsing import Parsed
from ontogap.suggestion.analysis import Analysis
from ontogap.suggestion.evidence import examples_of
from ontogap_client.records.suggestions import Example

_NAMED = frozenset({"PERSON", "GPE", "LOC", "FAC", "ORG", "DATE"})


def are_proper_names(analysis: Analysis, rows: list[int]) -> list[bool]:
    """For each candidate, whether it ends in a capitalised word that spaCy takes for a name."""
    terms, candidates, examples = analysis.terms, analysis.candidates, []
    for row in rows:
        uses = terms.uses_of(candidates.terms[row])
        suspect = _may_be_a_name(candidates.phrases[row], uses)
        examples.append(examples_of(uses, terms, analysis.corpus) if suspect else [])
    sentences = [example.sentence for some in examples for example in some]
    parses = parse_texts(sentences, analysis.run, entities=True, stage="Leaving out proper names")
    parsed = dict(zip(sentences, parses, strict=True))
    return [bool(some) and _mostly_named(some, parsed) for some in examples]


def _may_be_a_name(phrase: str, uses: NDArray[np.void]) -> bool:
    if uses["plural"].any() and not uses["plural"].all():  # What can be counted is a kind: "two Lusitanos".
        return False
    last = phrase.split()[-1].rpartition("-")[2]
    return last[:1].isupper() and last[-2:].islower() and last.replace("'", "").replace("’", "").isalpha()


def _mostly_named(examples: Sequence[Example], parsed: dict[str, Parsed]) -> bool:
    named = 0
    for example in examples:
        tokens, last = parsed[example.sentence], example.end - example.sentence_start - 1
        named += any(
            kind in _NAMED and tokens.starts[a] <= last < tokens.ends[b - 1] for a, b, kind in tokens.entities
        )
    return 2 * named >= len(examples)
