"""Mentions as a table, and summed up in words."""

from operator import attrgetter

from ontogap.outputs.tables import to_tsv
from ontogap_client.records.mentions import Annotations

_COLUMNS = ("document", "start", "end", "iri", "text", "label", "confidence", "how")


def mentions_table(result: Annotations) -> str:
    return to_tsv(_COLUMNS, map(attrgetter(*_COLUMNS), result.mentions))


def describe(result: Annotations) -> list[str]:
    mentions = _counted(len(result.mentions), "mention", "mentions")
    classes = _counted(len({mention.iri for mention in result.mentions}), "class", "classes")
    lines = [f"{mentions} of {classes} in {_counted(result.documents, 'document', 'documents')}"]
    if score := result.accuracy:
        lines.append(
            f"Precision {score.precision:.3f}, recall {score.recall:.3f}, F1 {score.f1:.3f} "
            f"({score.right:,} right, {score.found:,} found, {score.labelled:,} labelled)"
        )
    return lines


def _counted(number: int, one: str, several: str) -> str:
    return f"{number:,} {one if number == 1 else several}"
