"""The best candidates, sorted into new classes and synonyms, with each thing listed once."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from ontogap.corpus.terms import head_word
from ontogap.matching.names import name_key
from ontogap.matching.vectors import nearest
from ontogap.suggestion.analysis import Analysis
from ontogap.suggestion.proper_names import are_proper_names
from ontogap.suggestion.rewording import difference, words_of
from ontogap.suggestion.synonyms import Comparison, compare_with_names, habits_of

_SYNONYM_CHANCE = 0.5
_SAME_COSINE = 0.85
_SAME_USES = 0.9


@dataclass(eq=False)
class Entry:
    row: int
    """Among the candidates."""
    comparisons: list[Comparison]
    synonym: Comparison | None
    """The name that it rewords, if it is no new class."""
    wordings: list[int] = field(default_factory=list)
    """The rows of the other candidates that say the same."""


def shortlist(rows: list[int], decided: Collection[int], analysis: Analysis) -> list[Entry]:
    """Entries for the candidates in `rows`, in that order. Those that are `decided` are always among them."""
    terms, corpus, candidates, run = analysis.terms, analysis.corpus, analysis.candidates, analysis.run
    named = analysis.once_each(
        "proper names",
        rows,
        lambda new: are_proper_names(
            [(candidates.terms[row], candidates.phrases[row]) for row in new], terms, corpus, run
        ),
    )
    rows = [row for row, is_name in zip(rows, named, strict=True) if row in decided or not is_name]
    rows = _without_nested(rows, decided, analysis)
    judged = analysis.once_each(
        "comparisons", rows, lambda new: _judge([candidates.phrases[row] for row in new], analysis)
    )
    entries = [Entry(row, *judgement) for row, judgement in zip(rows, judged, strict=True)]
    fresh = [e for e in entries if e.row in decided or not _is_related_synonym(candidates.keys[e.row], e)]
    return _merged(fresh, decided, analysis)


def _judge(phrases: list[str], analysis: Analysis) -> list[tuple[list[Comparison], Comparison | None]]:
    judged = []
    for phrase, comparisons in zip(
        phrases, compare_with_names(phrases, analysis.ontology, analysis.encoder, analysis.run), strict=True
    ):
        # A broad or a narrow synonym is, by its author's own word, another concept.
        other = {
            c.iri
            for c in comparisons
            if c.name.scope in ("broad", "narrow") and name_key(c.name.text) == name_key(phrase)
        }
        best = max((c for c in comparisons if c.iri not in other), key=lambda c: c.chance, default=None)
        judged.append((comparisons, best if best and best.chance >= _SYNONYM_CHANCE else None))
    return judged


def _is_related_synonym(key: str, entry: Entry) -> bool:
    """The author has this wording already, and chose to keep it loose."""
    return any(
        entry.synonym and c.iri == entry.synonym.iri and name_key(c.name.text) == key.lower()
        for c in entry.comparisons
    )


def _without_nested(rows: list[int], decided: Collection[int], analysis: Analysis) -> list[int]:
    """Of terms that occur only together, as "crest cell" does in "neural crest cell", the best one stays."""
    candidates = analysis.candidates
    rivals = analysis.once_each("nested", [None], lambda _: [_nested_pairs(analysis)])[0]
    kept: dict[int, None] = {}
    for row in rows:
        if row in decided or not any(
            candidates.taken[rival] or (rival in kept and rival not in decided)
            for rival in rivals.get(row, ())
        ):
            kept[row] = None
    return list(kept)


def _nested_pairs(analysis: Analysis) -> dict[int, list[int]]:
    candidates = analysis.candidates
    counts = analysis.terms.total()[candidates.terms].tolist()
    row_of, rivals = {key: row for row, key in enumerate(candidates.keys)}, defaultdict(list)
    for row, key in enumerate(candidates.keys):
        words = key.split()
        for cut in range(1, len(words)):
            for part in (row_of.get(" ".join(words[cut:])), row_of.get(" ".join(words[:cut]))):
                if part is not None and counts[row] >= _SAME_USES * counts[part]:
                    rivals[part].append(row)
                    if not candidates.taken[part]:
                        rivals[row].append(part)
    return dict(rivals)


def _merged(entries: list[Entry], decided: Collection[int], analysis: Analysis) -> list[Entry]:
    """Each new class takes in the later ones that reword it: "lens fibre" and "lens fibre cell"."""
    classes = [entry for entry in entries if not entry.synonym]
    if not classes:
        return entries
    vectors, phrases = analysis.vectors[[entry.row for entry in classes]], analysis.candidates.phrases
    habits, absorbed = habits_of(analysis.ontology, analysis.run), set()
    for at, (near, cosines) in enumerate(zip(*nearest(vectors, vectors, 4), strict=True)):
        entry = classes[at]
        for other in near[(near < at) & (cosines >= _SAME_COSINE)].tolist():
            ours, theirs = phrases[entry.row], phrases[classes[other].row]
            change = difference(words_of(ours), words_of(theirs))
            if any(change):
                same = habits.keeps(change) > 2 + 2 * habits.parts(change) and not change.tells_apart()
            else:  # Not so "milk chocolate" and "chocolate milk", or "bribe" and "briber".
                same = head_word(name_key(ours)) == head_word(name_key(theirs)) or name_key(ours).replace(
                    " ", ""
                ) == name_key(theirs).replace(" ", "")
            if same and entry.row not in decided and classes[other] not in absorbed:
                classes[other].wordings.append(entry.row)
                absorbed.add(entry)
                break
    return [entry for entry in entries if entry not in absorbed]
