"""What the corpus shows of a term: its counts, its spellings and the sentences that use it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontogap.corpus.model import Corpus
from ontogap.corpus.patterns import defining_sentence
from ontogap.corpus.terms import Terms
from ontogap_client.records.suggestions import Example

_EXAMPLES = 3
_VARIANTS = 8
_READABLE_LENGTH = range(40, 260)
_CONTEXT = 200
_USES_READ = 200


class Evidence(NamedTuple):
    mentions: int
    documents: int
    variants: list[str]
    abbreviations: list[str]
    examples: list[Example]
    defining_sentence: Example | None


def evidence_for(phrase: str, group: Sequence[int], terms: Terms, corpus: Corpus) -> Evidence:
    """`group` holds the terms that are wordings of the phrase, its own first."""
    uses = np.concatenate([terms.uses_of(term) for term in group])
    # "photoreceptor" inside "photoreceptor cell" is one mention.
    _, first = np.unique(uses["document"].astype(np.int64) << 32 | uses["start"], return_index=True)
    distinct = uses[np.sort(first)]
    spellings = Counter(terms.spellings[spelling] for spelling in uses["spelling"].tolist())
    others = {spelling.lower(): spelling for spelling, _ in reversed(spellings.most_common())}
    others.pop(phrase.lower(), None)
    return Evidence(
        len(distinct),
        len(np.unique(uses["document"])),
        sorted(others.values(), key=lambda spelling: (-spellings[spelling], spelling))[:_VARIANTS],
        sorted({short for term in group for short in terms.abbreviations.get(term, ())}),
        examples_of(distinct, terms, corpus),
        _definition(distinct, corpus),
    )


def examples_of(uses: NDArray[np.void], terms: Terms, corpus: Corpus) -> list[Example]:
    """Readable sentences in which the term stands whole and spelled out, from several documents."""
    flaws = 2 * uses["shortened"] + 2 * ~uses["closes"] + ~uses["opens"]
    best = np.argsort(flaws, kind="stable")[:_USES_READ]
    found = [
        _example(corpus, document, start, end, *terms.sentences[sentence])
        for document, start, end, sentence in uses[best][["document", "start", "end", "sentence"]].tolist()
    ]
    unreadable = np.array([len(example.sentence) not in _READABLE_LENGTH for example in found])
    options = [found[at] for at in np.argsort(flaws[best] + 0.9 * unreadable, kind="stable")]
    chosen: list[Example] = []
    for new_document in (True, False):
        for option in options:
            if len(chosen) < _EXAMPLES and not any(
                option.sentence == taken.sentence or (new_document and option.document == taken.document)
                for taken in chosen
            ):
                chosen.append(option)
    return chosen


def _definition(uses: NDArray[np.void], corpus: Corpus) -> Example | None:
    best, strength = None, 0
    for document, start, end in uses[uses["closes"]][["document", "start", "end"]][:_USES_READ].tolist():
        found = defining_sentence(corpus.documents[document].text, start, end)
        if found and found.strength > strength:
            name, text = corpus.documents[document]
            sentence, strength = text[found.start : found.end], found.strength
            best = Example(document=name, start=start, end=end, sentence=sentence, sentence_start=found.start)
    return best


def _example(corpus: Corpus, document: int, start: int, end: int, first: int, last: int) -> Example:
    name, text = corpus.documents[document]
    if start - first > _CONTEXT:
        first = text.find(" ", start - _CONTEXT, start) + 1 or start
    if last - end > _CONTEXT:
        last = max(text.rfind(" ", end, end + _CONTEXT), end)
    return Example(document=name, start=start, end=end, sentence=text[first:last], sentence_start=first)
