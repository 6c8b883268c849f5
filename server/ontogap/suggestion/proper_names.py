"""Telling the names of people, places and organisations from capitalised terms such as "Grand Prix"."""

from collections.abc import Sequence

from ontogap.corpus.mapping import parse_texts
from ontogap.corpus.parsing import Parsed
from ontogap.corpus.terms import Terms
from ontogap.suggestion.analysis import Analysis
from ontogap.suggestion.evidence import evidence_for
from ontogap_client.records.suggestions import Example

_NAMED = frozenset({"PERSON", "GPE", "LOC", "FAC", "ORG", "DATE"})


def are_proper_names(analysis: Analysis, rows: list[int]) -> list[bool]:
    """For each candidate, whether it ends in a capitalised word that spaCy takes for a name."""
    terms, candidates = analysis.terms, analysis.candidates
    suspects = [row for row in rows if _may_be_a_name(candidates.phrases[row], candidates.terms[row], terms)]
    evidence = evidence_for([(candidates.terms[row],) for row in suspects], terms, analysis.corpus)
    sentences = [example.sentence for each in evidence for example in each.examples]
    parses = parse_texts(sentences, analysis.run, entities=True, stage="Leaving out proper names")
    parsed = dict(zip(sentences, parses, strict=True))
    named = {
        row for row, each in zip(suspects, evidence, strict=True) if _mostly_named(each.examples, parsed)
    }
    return [row in named for row in rows]


def _may_be_a_name(phrase: str, term: int, terms: Terms) -> bool:
    if 0 < terms.totals.plural[term] < terms.totals.all[term]:
        return False  # What can be counted is a kind: "two Lusitanos".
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
