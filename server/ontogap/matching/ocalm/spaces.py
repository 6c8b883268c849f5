"""The text space and the ontology space, each trained once for its content."""

from collections import Counter, defaultdict
from typing import NamedTuple

from ontogap.cache import code_digest, digest
from ontogap.corpus.mapping import parse_texts
from ontogap.corpus.model import Corpus
from ontogap.corpus.phrases import NounPhrase, PhraseCounts
from ontogap.corpus.spacy_model import model_identity
from ontogap.errors import InputError
from ontogap.matching.ocalm import walks
from ontogap.matching.ocalm.fasttext import SEED, Neighbourhoods, neighbourhoods
from ontogap.matching.ocalm.normal_forms import normalise_parsed
from ontogap.matching.targets import targets_of
from ontogap.ontology.model import Individual, Ontology, OntologyClass, Property
from ontogap.run import Run


class TextSpace(NamedTuple):
    phrases: list[NounPhrase]
    """In the order of their keys, which are the paper's normal forms."""
    documents: list[PhraseCounts]
    neighbourhoods: Neighbourhoods


def text_space(corpus: Corpus, run: Run) -> TextSpace:
    return run.cache.remember("text space", _key(corpus.digest), lambda: _train_on_texts(corpus, run))


def ontology_space(ontology: Ontology, run: Run) -> Neighbourhoods:
    """Its forms are those of the names, in the order of `targets_of`."""
    return run.cache.remember("ontology space", _key(ontology.digest), lambda: _train_on_walks(ontology, run))


def _key(content: str) -> str:
    return digest(content, model_identity(), code_digest("matching", "corpus"))


def _train_on_texts(corpus: Corpus, run: Run) -> TextSpace:
    texts = [document.text for document in corpus.documents]
    sentences = []
    documents: list[PhraseCounts] = []
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for text, parsed in zip(texts, parse_texts(texts, run, True), strict=True):
        normalised = normalise_parsed(text, parsed)
        sentences += normalised.sentences
        found = Counter((form, " ".join(text[start:end].split())) for form, start, end in normalised.phrases)
        documents.append(found)
        for (form, spelling), count in found.items():
            spellings[form][spelling] += count
    if not spellings:
        raise InputError(f"{corpus.source}: no noun phrases were found. Give ontogap running English text.")
    forms = sorted(spellings)
    phrases = [NounPhrase(f, spellings[f].most_common(1)[0][0], spellings[f].total()) for f in forms]
    return TextSpace(phrases, documents, neighbourhoods(forms, forms, sentences, run, "text"))


def _train_on_walks(ontology: Ontology, run: Run) -> Neighbourhoods:
    targets = targets_of(ontology, run)
    entities: list[OntologyClass | Property | Individual]
    entities = [*ontology.properties.values(), *ontology.individuals.values(), *ontology.live.values()]
    notes = {iri: list(filter(None, (c.definition, *c.comments))) for iri, c in ontology.live.items()}
    names = {entity.iri: [name.text for name in entity.names] for entity in entities}
    texts = sorted({text for group in (*names.values(), *notes.values()) for text in group})

    words: dict[str, list[str]] = {}
    phrases: set[str] = set()
    # People are not looked for here: in an ontology their names are parts of terms.
    for text, parsed in zip(texts, parse_texts(texts, run, stage="Reading the annotations"), strict=True):
        normalised = normalise_parsed(text, parsed)
        words[text] = (
            [word for sentence in normalised.sentences for word in sentence] or text.split() or ["-"]
        )
        phrases.update(chunk.form for chunk in normalised.phrases)

    name_words = {iri: [words[text] for text in group] for iri, group in names.items()}
    sentences = list(walks.documents(walks.project(ontology), name_words, SEED))
    for iri in ontology.live:
        label, *synonyms = name_words[iri] or [[]]
        others = synonyms + [words[text] for text in notes[iri]]
        sentences += [label + other for other in others] or [label]
    forms = [" ".join(words[name]) for name in targets.texts]
    return neighbourhoods(forms, sorted(phrases or set(forms)), sentences, run, "ontology")
