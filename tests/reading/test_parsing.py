import numpy as np
import spacy

from ontogap.corpus import spacy_model
from ontogap.corpus.mapping import parse_texts
from ontogap.corpus.spacy_model import load_model, model_folder
from ontogap.corpus.spacy_ops import OnnxOps
from ontogap.run import Run

PROSE = (
    "There are three mice in those beds. Some who saw them said that these were voles, and that nothing "
    "eats their leaves. Which of the geese took yours? Mulch, its cheapest cover, keeps roots cool."
)


def test_the_parse_is_that_of_spacys_whole_pipeline(run, examples):
    lines = (
        line for file in sorted(examples.rglob("*.txt")) for line in file.read_text("utf-8").splitlines()
    )
    texts = [PROSE, *(" ".join(line.split()) for line in lines if line.strip())][:60]
    whole = spacy.load(model_folder(run))
    for parsed, doc in zip(parse_texts(texts, run, entities=True), whole.pipe(texts), strict=True):
        assert list(zip(parsed.starts, parsed.tags, parsed.roles, parsed.heads, strict=True)) == [
            (token.idx, token.tag_, token.dep_, token.head.i) for token in doc
        ]
        assert parsed.chunks == [(chunk.start, chunk.end) for chunk in doc.noun_chunks]
        assert parsed.plural_lemmas == {token.i: token.lemma_ for token in doc if token.tag_ == "NNS"}


def test_offsets_skip_any_white_space(run):
    text = "\n  Tall\u00a0ferns \t like   shade, " + "and so " * 900 + " do mosses."
    (parsed,) = parse_texts([text], run)
    assert "".join(parsed.words(text)) == "".join(text.split())


def test_the_product_of_a_row_does_not_depend_on_its_batch():
    rows, weights = np.random.default_rng(0).standard_normal((2, 288, 288), np.float32)
    ops = OnnxOps()
    whole = ops.gemm(rows, weights, trans2=True)
    assert np.allclose(whole, rows @ weights.T, atol=1e-3)
    for part in (slice(0, 1), slice(1, 3), slice(5, 101)):
        assert np.array_equal(ops.gemm(rows[part], weights, trans2=True), whole[part])


def test_the_vocabulary_does_not_grow_without_end(run, monkeypatch):
    folder = model_folder(run)
    limit = len(load_model(folder, False).vocab) + 500
    monkeypatch.setattr(spacy_model, "_MAX_VOCABULARY", limit)
    list(parse_texts([" ".join(f"fern{number}" for number in range(1000))], Run.start(False)))
    assert len(load_model(folder, False).vocab) < limit


def test_another_model_in_the_chosen_folder_has_another_identity(tmp_path, monkeypatch):
    monkeypatch.setenv("ONTOGAP_SPACY_FOLDER", str(tmp_path))
    identities = []
    for version in "1", "2", "1":
        (tmp_path / "meta.json").write_text(f'{{"version": "{version}"}}', "utf-8")
        identities.append(spacy_model.model_identity())
    assert identities[0] == identities[2] != identities[1]
