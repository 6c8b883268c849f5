"""The best candidates, sorted into new classes and synonyms, with each thing listed once."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

from ontogap.corpus.terms import head_word
from ontogap.matching.names import name_key
from ontogap.matching.vectors import nearest
from ontogap.suggestion.analysis import Analysis
from ontogap.suggestion.candidates import nested_in, says_what_kind
from ontogap.suggestion.habits import habits_of
from ontogap.suggestion.proper_names import are_proper_names
from ontogap.suggestion.rewording import difference, words_of
from ontogap.suggestion.synonyms import IDLE_ENDING, Comparison, compare_with_classes
from ontogap_client.records.suggestions import Decision

_SYNONYM_CHANCE = 0.35
_SAME_COSINE = 0.85
_SAME_USES = 0.9
_PLURAL_SHARE = 0.25


@dataclass(eq=False)
class Entry:
    row: int
    """Among the candidates."""
    comparisons: list[Comparison]
    synonym: Comparison | None
    """The name that it rewords, if it is no new class."""
    wordings: list[int] = field(default_factory=list)
    """The rows of the other candidates that say the same."""


def shortlist(rows: list[int], decided: Mapping[int, Decision], analysis: Analysis) -> list[Entry]:
    """Entries for the candidates in `rows`, in that order. Those that are `decided` are always among them."""
    named = analysis.once_each("proper names", rows, partial(are_proper_names, analysis))
    rows = [row for row, is_name in zip(rows, named, strict=True) if row in decided or not is_name]
    rows = _without_nested(rows, decided, analysis)
    judged = analysis.once_each("comparisons", rows, partial(_judge, analysis))
    entries = [Entry(row, *judgement) for row, judgement in zip(rows, judged, strict=True)]
    return _merged(entries, decided, analysis)


def _judge(analysis: Analysis, rows: list[int]) -> list[tuple[list[Comparison], Comparison | None]]:
    candidates, judged = analysis.candidates, []
    phrases = [candidates.phrases[row] for row in rows]
    compared = compare_with_classes(phrases, analysis.ontology, analysis.encoder, analysis.run)
    for row, comparisons in zip(rows, compared, strict=True):
        may_lack_head = _can_stand_for_more(row, analysis)
        possible = [each for each in comparisons if may_lack_head or not _leaves_out_the_head(each)]
        best = max(possible, key=lambda comparison: comparison.chance, default=None)
        sure = best and best.chance >= _SYNONYM_CHANCE and not candidates.loose[row]
        judged.append((comparisons, best if sure else None))
    return judged


def _leaves_out_the_head(comparison: Comparison) -> bool:
    change = comparison.change
    return (
        not (change.added or IDLE_ENDING in comparison.clues)
        and head_word(name_key(comparison.name.text)) in change.dropped
    )


def _can_stand_for_more(row: int, analysis: Analysis) -> bool:
    """A phrase takes the plural of the noun that it leaves out: "lens fibres", but not "blood", are cells."""
    totals, term = analysis.terms.totals, analysis.candidates.terms[row]
    return bool(totals.plural[term] >= _PLURAL_SHARE * totals.all[term])


def _without_nested(rows: list[int], decided: Mapping[int, Decision], analysis: Analysis) -> list[int]:
    """Of terms that occur only together, a part gives way to a better whole: "crest cell" to "neural crest
    cell". A whole gives way only if it merely describes the part, as "fresh basil" does."""
    rivals, taken = analysis.hold("nested terms", lambda: _nested_pairs(analysis)), analysis.candidates.taken
    kept: list[int] = []
    offered = {row for row, decision in decided.items() if decision.decision == "accept"}
    for row in rows:
        if row in decided:
            kept.append(row)
        elif not any(taken[rival] or rival in offered for rival in rivals.get(row, ())):
            kept.append(row)
            offered.add(row)
    return kept


def _nested_pairs(analysis: Analysis) -> dict[int, list[int]]:
    candidates, totals = analysis.candidates, analysis.terms.totals
    counts = (totals.all - totals.shortened)[candidates.terms].tolist()
    rivals = defaultdict(list)
    for part, whole in nested_in(candidates):
        if counts[whole] >= _SAME_USES * counts[part] > 0:
            rivals[part].append(whole)
            if not (candidates.taken[part] or says_what_kind(candidates.keys[whole])):
                rivals[whole].append(part)
    return dict(rivals)


def _merged(entries: list[Entry], decided: Mapping[int, Decision], analysis: Analysis) -> list[Entry]:
    """Each new class takes in the later ones that reword it."""
    classes = [entry for entry in entries if not entry.synonym]
    vectors, absorbed = analysis.vectors[[entry.row for entry in classes]], set()
    by_letters: dict[str, Entry] = {}  # "corn starch" and "cornstarch" may be far apart as vectors.
    for at, (near, cosines) in enumerate(zip(*nearest(vectors, vectors, 4), strict=True)):
        entry = classes[at]
        alike = (classes[other] for other in near[(near < at) & (cosines >= _SAME_COSINE)])
        letters = analysis.candidates.keys[entry.row].lower().replace(" ", "")
        same = (
            other
            for other in alike
            if other not in absorbed and _say_the_same(other.row, entry.row, analysis)
        )
        better = None if entry.row in decided else by_letters.get(letters) or next(same, None)
        by_letters.setdefault(letters, better or entry)
        if better:
            better.wordings.append(entry.row)
            absorbed.add(entry)
    return [entry for entry in entries if entry not in absorbed]


def _say_the_same(one: int, other: int, analysis: Analysis) -> bool:
    phrases = analysis.candidates.phrases
    short, long = sorted((one, other), key=lambda row: len(phrases[row]))
    keys = name_key(phrases[short]), name_key(phrases[long])
    change = difference(words_of(phrases[short]), words_of(phrases[long]))
    if not change.size:  # "case of fraud" is "fraud case", but a bribe is no briber.
        return head_word(keys[0]) == head_word(keys[1])
    if change.tells_apart() or not habits_of(analysis.ontology, analysis.run).is_usual(change):
        return False
    return all(change) or (keys[1].startswith(f"{keys[0]} ") and _can_stand_for_more(short, analysis))
