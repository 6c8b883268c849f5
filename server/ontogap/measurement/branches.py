"""Coverage by branch: where in the hierarchy the covered phrases and the likely gaps lie."""

from collections import Counter, defaultdict

from ontogap.annotation.lexicon import is_symbol
from ontogap.measurement.figures import Assessment, most_frequent, rounded
from ontogap.ontology.model import Ontology
from ontogap_client.records.coverage import Branch

_SPLIT_ABOVE = 1 / 8
_SMALLEST = 1 / 60
"""Both are shares of all classes."""
_PHRASES_SHOWN = 10


def branches(assessment: Assessment, close_to: list[str | None], mentioned: set[str]) -> list[Branch]:
    """`close_to` has, for each phrase, the class that it lies close to, if there is one."""
    ontology = assessment.ontology
    parents = _spanning_tree(ontology)
    heads = _branch_heads(parents)

    covered: Counter[str | None] = Counter()
    gaps = defaultdict(list)
    for phrase, named, close in zip(assessment.phrases, assessment.named, close_to, strict=True):
        if named:
            covered[heads[named[0]]] += phrase.mentions
        elif close and not is_symbol(phrase.text):
            gaps[heads[close]].append(phrase)
    mentioned_classes = Counter(heads[iri] for iri in mentioned)

    def branch(head: str | None, classes: int) -> Branch:
        uncovered = sum(phrase.mentions for phrase in gaps[head])
        above = parents[head] if head else None
        return Branch(
            iri=head,
            label=ontology.live[head].label if head else "Other classes",
            parent=heads[above] if above else None,
            classes=classes,
            mentioned_classes=mentioned_classes[head],
            covered_mentions=covered[head],
            uncovered_mentions=uncovered,
            covered=rounded(covered[head] / total) if (total := covered[head] + uncovered) else None,
            uncovered=most_frequent(gaps[head])[:_PHRASES_SHOWN],
        )

    found = (branch(head, classes) for head, classes in Counter(heads.values()).items())
    return sorted(found, key=lambda b: (-b.uncovered_mentions, -b.covered_mentions, b.iri or ""))


def _spanning_tree(ontology: Ontology) -> dict[str, str | None]:
    """Each class with one parent, the nearest to a root. Parents come before their children."""
    parents: dict[str, str | None] = {}

    def grow(roots: list[str]) -> None:
        parents.update(dict.fromkeys(roots))
        for iri in roots:
            children = [child for child in ontology.children(iri) if child not in parents]
            parents.update(dict.fromkeys(children, iri))
            roots += children

    grow([iri for iri in ontology.live if not ontology.parents(iri)])
    for iri in ontology.live:
        if iri not in parents:  # No root leads to it, so it is in or under a cycle.
            grow([iri])
    return parents


def _branch_heads(parents: dict[str, str | None]) -> dict[str, str | None]:
    """The head of each class's branch. Large branches are split; very small ones join their parent."""
    sizes: Counter[str | None] = Counter()
    for iri, parent in reversed(parents.items()):
        sizes[iri] += 1
        sizes[parent] += sizes[iri]
    smallest, large = max(2, _SMALLEST * len(parents)), _SPLIT_ABOVE * len(parents)
    starts = {iri for iri, parent in parents.items() if sizes[iri] >= smallest and sizes[parent] > large}
    # A class that adds next to nothing to one child is a mere link in a chain.
    links = {parents[iri] for iri in starts if sizes[parents[iri]] - sizes[iri] < smallest}
    heads: dict[str, str | None] = {}
    for iri, parent in parents.items():
        heads[iri] = iri if iri in starts and iri not in links else heads[parent] if parent else None
    return heads
