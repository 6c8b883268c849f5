"""Mentions as a table, and summed up in words."""

from operator import attrgetter

from ontogap.outputs.tables import to_tsv
from ontogap_client.records.mentions import Accuracy, Annotations, Training

_COLUMNS = ("document", "start", "end", "iri", "text", "label", "confidence", "how")


def mentions_table(result: Annotations) -> str:
    return to_tsv(_COLUMNS, map(attrgetter(*_COLUMNS), result.mentions))


def describe(result: Annotations) -> list[str]:
    mentions = _counted(len(result.mentions), "mention", "mentions")
    classes = _counted(len({mention.iri for mention in result.mentions}), "class", "classes")
    lines = [f"{mentions} of {classes} in {_counted(result.documents, 'document', 'documents')}"]
    if score := result.accuracy:
        lines.append(_exact(score))
        for title, words in [("By word", score.tokens), ("By word, top two", score.top_two)]:
            if words:
                lines.append(f"{title}: F1 {words.f1:.3f}, Jaccard similarity {words.jaccard:.3f}")
    return lines


def describe_training(result: Training) -> list[str]:
    mentions = f"{result.mentions:,} mentions of {_counted(result.classes, 'class', 'classes')}"
    return [
        f"Saved {result.model}, from {mentions} in {result.documents:,} documents.",
        f"The tagger did best after {_counted(result.epochs, 'epoch', 'epochs')} ({result.device}).",
        f"On {_counted(len(result.held_back), 'held-back document', 'held-back documents')}:",
        f"  Without the model: {_exact(result.untrained)}",
        f"  With the model:    {_exact(result.trained)}",
    ]


def _exact(score: Accuracy) -> str:
    return (
        f"Precision {score.precision:.3f}, recall {score.recall:.3f}, F1 {score.f1:.3f} "
        f"({score.right:,} right, {score.found:,} found, {score.labelled:,} labelled)"
    )


def _counted(number: int, one: str, several: str) -> str:
    return f"{number:,} {one if number == 1 else several}"
