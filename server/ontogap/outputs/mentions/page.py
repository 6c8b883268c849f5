"""The documents as one HTML page, with their mentions marked. It has no script."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ontogap.corpus.model import Corpus
from ontogap.ontology.lookup import short_id
from ontogap.outputs.mentions.plain import describe
from ontogap.outputs.style import shared_style, templates_of
from ontogap_client.records.mentions import Annotations, Mention


class Stretch(NamedTuple):
    text: str
    mentions: list[Mention]
    """None between mentions, and several where conjuncts overlap."""


def mentions_page(result: Annotations, corpus: Corpus) -> str:
    by_document = defaultdict(list)
    first: dict[str, Mention] = {}
    for mention in result.mentions:
        by_document[mention.document].append(mention)
        first.setdefault(mention.iri, mention)
    counts = Counter(mention.iri for mention in result.mentions).most_common()
    templates = templates_of("ontogap.outputs.mentions")
    templates.filters["short_id"] = short_id
    return templates.get_template("mentions.html").render(
        result=result,
        summary=describe(result),
        shared_style=shared_style(),
        classes=[(first[iri].label, iri, count) for iri, count in counts],
        anchors={first[iri]: number for number, (iri, _) in enumerate(counts, 1)},
        documents=[
            (name, len(by_document[name]), _stretches(text, by_document[name]))
            for name, text in corpus.documents
        ],
    )


def _stretches(text: str, mentions: list[Mention]) -> Iterator[Stretch]:
    start, end, group = 0, 0, list[Mention]()
    for mention in mentions:
        if mention.start >= end:
            yield Stretch(text[start:end], group)
            yield Stretch(text[end : mention.start], [])
            start, group = mention.start, []
        group.append(mention)
        end = max(end, mention.end)
    yield Stretch(text[start:end], group)
    yield Stretch(text[end:], [])
