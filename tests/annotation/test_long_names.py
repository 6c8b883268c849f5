import pytest

from ontogap.annotation.long_names import long_names_by_document
from ontogap.corpus.model import Corpus, Document
from ontogap.ontology.loading import load_ontology

LABELS = ["pepper", "sweet pepper", "rotation of crops", "cornstarch", "root knot nematode", "compound NPK"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Sweet peppers ripen later than a hot pepper.", ["Sweet peppers"]),
        (
            "The rotation of crops starves the root-knot nematode.",
            ["rotation of crops", "root-knot nematode"],
        ),
        ("Stir in the corn starch.", ["corn starch"]),
        ("It is sweet. Pepper is not.", []),
        ("Spread compound NPK-20.", []),
        ("pepper", []),
        ("", []),
    ],
)
def test_names_of_several_words(text, names, tmp_path, run):
    file = tmp_path / "garden.obo"
    stanzas = (f"[Term]\nid: G:{number}\nname: {label}\n" for number, label in enumerate(LABELS))
    file.write_text("\n".join(["format-version: 1.2\n", *stanzas]), "utf-8")
    corpus = Corpus("notes", [Document("notes.txt", text)])
    (spans,) = long_names_by_document(load_ontology(file, run), corpus, run)
    assert [text[start:end] for start, end in sorted(spans)] == names
