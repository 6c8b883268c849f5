"""The ontology as its own teacher: classes are hidden, and the network learns to find their parents again."""

from collections.abc import Iterator, Sequence
from math import ceil

import numpy as np
from scipy.sparse import csr_array

from ontogap.matching.word_rows import Flags
from ontogap.run import Run
from ontogap.suggestion.parents.arrays import Rows
from ontogap.suggestion.parents.features import Shortlists, blocks, shortlists
from ontogap.suggestion.parents.hierarchy import Hierarchy, ancestors
from ontogap.suggestion.parents.labels import Labels
from ontogap.suggestion.parents.links import BARRED, Links
from ontogap.suggestion.parents.meanings import Meanings
from ontogap.suggestion.parents.network import Example, Network
from ontogap.suggestion.parents.wording import Wording

_STAGE = "Learning from the ontology's edges"
_MAX_EXAMPLES = 2400
_MIN_EXAMPLES = 300
_COMPARISONS = 60_000_000
"""Each example is compared with every class, so a huge ontology gets fewer."""
_HIDDEN_SHARE = 0.15
_MAX_ROUNDS = 14
_MAX_FAMILY = 11


def train(
    stated: csr_array, wording: Wording, meanings: Meanings, texts: Sequence[str], run: Run
) -> Network | None:
    rounds = _classes_to_hide(stated, wording, meanings)
    names: list[str] = []
    examples: list[Example] = []
    for hidden in rounds:
        for lists, is_parent in _lessons(hidden, stated, wording, meanings, texts):
            names = lists.names
            found = (Example(lists.features[pairs], is_parent[pairs]) for pairs in lists.by_label())
            examples += [example for example in found if len(example.features)]
            run.progress(_STAGE, len(examples), sum(map(len, rounds)))
    run.progress(_STAGE, 1, 1)
    return Network.fit(names, examples) if examples else None


def _lessons(
    hidden: Rows, stated: csr_array, wording: Wording, meanings: Meanings, texts: Sequence[str]
) -> Iterator[tuple[Shortlists, Flags]]:
    """The shortlists of the hidden classes, and which pairs in them are right."""
    rest = Hierarchy(stated, wording, meanings, hidden)
    # A hidden root teaches that a general word may have no parent here, however like the classes it is.
    answerable = (np.diff(rest.answers.indptr) > 0) | (stated[hidden].sum(axis=1) == 0)
    rows, answers = hidden[answerable], rest.answers[answerable]
    for block, meaning in blocks(meanings.of_labels(rows), meanings):
        barred = np.zeros(meaning.shape, bool)
        barred[hidden] = True
        labels = Labels.of([texts[row] for row in rows[block]])
        lists = shortlists(labels, meaning, barred, wording, rest, texts)
        yield lists, answers[block].toarray()[lists.labels, lists.classes]


def _classes_to_hide(stated: csr_array, wording: Wording, meanings: Meanings) -> list[Rows]:
    """Rounds of a few classes each. Half go with their look-alikes: a new class seldom has a twin."""
    random, size = np.random.default_rng(0), len(meanings)
    can_hide = (stated.sum(axis=0) + stated.sum(axis=1) > 0) & (wording.labels.lengths > 0)
    pool = np.flatnonzero(can_hide)
    wanted = min(2 * len(pool), _MAX_EXAMPLES, max(_MIN_EXAMPLES, _COMPARISONS // size))
    if not wanted:
        return []

    def families(count: int) -> list[int]:
        seeds, members = random.choice(pool, ceil(count / 4)), []
        above = ancestors(stated[seeds], stated)
        for block, cosines in blocks(meanings[seeds], meanings):
            cosines[~can_hide] = BARRED
            alike = Links.highest(cosines, _MAX_FAMILY)
            for label, seed in enumerate(range(block.start, block.stop)):
                family = alike.row[alike.label == label][: random.integers(2, _MAX_FAMILY + 1)]
                spared = above.indices[above.indptr[seed] : above.indptr[seed + 1]].tolist()
                members += [row for row in family.tolist() if row not in spared]
            if len(members) >= count:
                break
        return members[:count]

    rounds = min(_MAX_ROUNDS, ceil(wanted / max(1, _HIDDEN_SHARE * size)))
    alone = np.array_split(random.permutation(pool)[: wanted // 2], rounds)
    return [np.array(sorted({*rows.tolist(), *families(len(rows))})) for rows in alone if len(rows)]
