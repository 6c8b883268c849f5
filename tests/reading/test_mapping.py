import os
import sys
from itertools import islice

import pytest

from ontogap.cache import Cache
from ontogap.corpus.mapping import map_parsed, map_texts, parse_texts
from ontogap.errors import ClusterError
from ontogap.run import Run

TEXTS = ["Moss grows on walls.", "", "Ferns like shade.\n\nRoses do not.", "Moss grows on walls.", " \n"]


@pytest.fixture
def fresh(tmp_path):
    return Run(Cache(tmp_path))


def test_each_text_has_its_result_in_order(fresh):
    for _ in ("cold", "warm"):
        words = map_parsed("words", lambda text, parsed: parsed.words(text)[:2], TEXTS, fresh)
        assert list(words) == [["Moss", "grows"], [], ["Ferns", "like"], ["Moss", "grows"], []]


def test_only_new_texts_are_worked_on(fresh):
    seen = []
    list(map_texts("seen", seen.append, TEXTS[:3], fresh, "Working"))
    list(map_texts("seen", seen.append, ["New.", *TEXTS[:4]], fresh, "Working"))
    assert seen == [*TEXTS[:3], "New."]


def test_a_long_text_is_parsed_in_parts_that_fit_together(fresh):
    sentences = [f"Bed {number} holds ferns{'s' * 400}." for number in range(200)]
    text = "\n\n".join(sentences)
    (parsed,) = parse_texts([text], fresh)
    assert [text[parsed.starts[a] : parsed.ends[b - 1]] for a, b in parsed.sentences] == sentences
    assert all(a <= head < b for a, b in parsed.sentences for head in parsed.heads[a:b])


def test_many_texts_go_to_workers_and_an_interrupted_run_keeps_what_it_finished(fresh):
    texts = [f"{number:1000}" for number in range(6000)]

    def worked():
        return map_texts("who", lambda text: (int(text), os.getpid()), texts, fresh, "Working")

    first = list(islice(worked(), 5000))
    second = list(worked())
    assert [number for number, _ in second] == list(range(6000))
    assert second[:5000] == first
    assert first[0][1] == os.getpid() != first[-1][1]


def test_a_killed_worker_gets_a_message(fresh):
    main = os.getpid()
    texts = [f"{number:100000}" for number in range(60)]
    with pytest.raises(ClusterError, match="A worker process was killed"):
        list(map_texts("fatal", lambda text: os.getpid() == main or os._exit(1), texts, fresh, "Working"))


def test_a_scheduler_needs_the_extra(cli, examples, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = cli(
        "suggest", examples / "garden.ttl", examples / "texts", "--no-cache", "--scheduler", "inproc://"
    )
    assert (result.exit_code, ".[cluster]" in result.stderr) == (1, True)
