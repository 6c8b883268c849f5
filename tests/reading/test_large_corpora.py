import gzip
import json
import tempfile
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest

from ontogap import limits
from ontogap.corpus import spool
from ontogap.corpus.formats import content
from ontogap.corpus.loading import load_corpus
from ontogap.corpus.spool import Spool
from ontogap.errors import InputError, WriteError

ABSTRACT = "The fern grows in the shade of trees, and it needs β-carotene. " * 150 + "That is all."
COUNT = 3000
RECORD = "<PubmedArticle><PMID>{}</PMID><Abstract><AbstractText>{}</AbstractText></Abstract></PubmedArticle>"
LARGE = {
    "a.jsonl": ("", lambda n: json.dumps({"pmid": n, "abstract": ABSTRACT}) + "\n", ""),
    "a.csv": ("\ufeffid,text\r\n", lambda n: f'{n},"{ABSTRACT}"\r\n', ""),
    "a.tsv": ("id\ttext\n", lambda n: f"{n}\t{ABSTRACT}\n", ""),
    "a.xml.gz": (
        '<?xml version="1.0"?>\n<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD" "a.dtd">\n<PubmedArticleSet>',
        lambda n: RECORD.format(n, ABSTRACT.replace("β", "&beta;")),
        "</PubmedArticleSet>",
    ),
}


@pytest.fixture
def little_memory(monkeypatch):
    monkeypatch.setattr(spool, "_KEPT_IN_MEMORY", 1000)
    monkeypatch.setattr(content, "MAX_UNPACKED", limits.MEGABYTE)


@pytest.mark.parametrize("name", LARGE)
def test_records_are_read_one_at_a_time(name, write, run, little_memory):
    opening, record, closing = LARGE[name]
    data = (opening + "".join(map(record, range(1, COUNT + 1))) + closing).encode()
    path = write(name, gzip.compress(data, 1) if name.endswith(".gz") else data)
    tracemalloc.start()
    corpus = load_corpus(path, run)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 0.7 * len(data)
    assert corpus.names == [f"{name}#{number}" for number in range(1, COUNT + 1)]
    assert set(corpus.texts) == {ABSTRACT}


def test_only_what_is_read_whole_has_a_limit(write, run, little_memory):
    with pytest.raises(
        InputError, match=r"a\.json: .* 1 MB at most\. Split it, or save its texts as JSON Lines"
    ):
        load_corpus(write("a.json", json.dumps([ABSTRACT] * 200, indent=1)), run)
    limits.check_unpacked("abstracts.jsonl.gz", 15 << 30, 50 << 30, streamed=True)


@pytest.mark.parametrize("ending", ["", "<PubmedArticle><PM", "</Set>", "&nothing;</PubmedArticleSet>"])
def test_a_set_that_breaks_off_gives_none_of_its_records(ending, write, run):
    write("a.xml", "\n<PubmedArticleSet>\n" + RECORD.format(1, "Moss") + RECORD.format(2, "Ivy") + ending)
    corpus = load_corpus(write("b.txt", "Fern").parent, run)
    assert list(corpus.documents) == [("b.txt", "Fern")]
    assert "not well-formed XML" in corpus.warnings[0]
    assert "line 3" in corpus.warnings[0]


def test_a_spool_is_a_list_that_threads_can_share(little_memory):
    items = [str(number) * number for number in range(300)]
    spooled = Spool([*items, "dropped"])
    spooled.truncate(300)
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(list, [spooled] * 8)) == [items] * 8
    assert (spooled[-1], spooled[::100]) == (items[-1], items[::100])


def test_a_temporary_folder_that_cannot_be_written_gets_a_message(little_memory, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    with pytest.raises(WriteError, match="set TMPDIR"):
        Spool([ABSTRACT])
