"""Finding mentions, beside Gilda and FastHPOCR: F1, and the seconds taken once each has its index.

FastHPOCR runs on the Cell Ontology only. It takes minutes to index that, once; the index is kept.
"""

import json
from statistics import mean

from benchmarks.common import DATA, run_peer, show, timed
from ontogap.annotation.finder import find_mentions, finder_for
from ontogap.annotation.gold import Labelled, accuracy, read_gold
from ontogap.cache import cache_folder, digest
from ontogap.corpus.loading import load_corpus
from ontogap.corpus.model import Document
from ontogap.corpus.normalise import word_key
from ontogap.files import read_text
from ontogap.matching.names import name_key
from ontogap.ontology.loading import load_ontology
from ontogap.run import Run

PEERS = {"gilda": ["gilda==1.6.1"], "fasthpocr": ["FastHPOCR==0.1.4", "pronto==2.7.4"]}
CASES = {"cl": ["gilda", "fasthpocr"], "uberon": ["gilda"], "go": ["gilda"]}


def run_ontogap(ontology, corpus):
    """The first pass over the corpus, with nothing remembered from another case."""
    word_key.cache_clear()
    name_key.cache_clear()
    run = Run.start(cache=False)
    _, indexing = timed(lambda: finder_for(ontology, run).scanner)
    mentions, seconds = timed(lambda: find_mentions(ontology, corpus, run))
    return mentions, seconds, indexing


def run_other(peer, ontology, corpus):
    classes = [
        (iri, entry.label, [name.text for name in entry.names if name.scope == "exact"])
        for iri, entry in ontology.live.items()
    ]
    folder = cache_folder() / "peers" / f"index-{digest(peer, json.dumps(classes))[:12]}"
    folder.mkdir(parents=True, exist_ok=True)
    job = {"peer": peer, "classes": classes, "texts": list(corpus.texts), "folder": str(folder)}
    result, _ = run_peer("annotators.py", PEERS[peer], job)
    return result["mentions"], result["seconds"]


def compare(name, peers):
    folder = DATA / "mentions" / name
    case = json.loads(read_text(folder / "case.json"))
    ontology = load_ontology(folder / case["ontology"], Run.start())
    corpus = load_corpus(folder / case["corpus"], Run.start())
    unscored = set(case["never_labelled"])
    gold = read_gold(Document("gold.tsv", read_text(folder / "gold.tsv")), ontology, corpus).mentions

    def f1(by_document):
        found = {
            Labelled(document.name, *mention[:3])
            for document, mentions in zip(corpus.documents, by_document, strict=True)
            for mention in mentions
        }
        return accuracy(*({m for m in group if m.iri not in unscored} for group in (found, gold))).f1

    mentions, seconds, indexing = run_ontogap(ontology, corpus)
    show(f"{name}: ontogap", f1=f1(mentions), seconds=seconds, index_seconds=indexing)
    for peer in peers:
        theirs, their_seconds = run_other(peer, ontology, corpus)
        show(f"{name}: {peer}", f1=f1(theirs), seconds=their_seconds, times_ours=their_seconds / seconds)
    return f1(mentions)


if __name__ == "__main__":
    show("mean: ontogap", f1=mean(compare(name, peers) for name, peers in CASES.items()))
