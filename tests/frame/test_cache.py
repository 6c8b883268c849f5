import os
import stat
from concurrent.futures import ThreadPoolExecutor

from ontogap.cache import Cache, digest
from ontogap.run import Run


def test_a_result_outlives_the_cache_object(tmp_path):
    assert Cache(tmp_path).remember("kind", "key", lambda: [1, 2]) == [1, 2]
    assert Cache(tmp_path).remember("kind", "key", lambda: "computed again") == [1, 2]
    assert Cache(tmp_path).remember("other kind", "key", lambda: "its own") == "its own"


def test_without_a_folder_nothing_is_stored(tmp_path, monkeypatch):
    monkeypatch.setenv("ONTOGAP_CACHE", str(tmp_path))
    Run.start(cache=False).cache.remember("kind", "key", lambda: 1)
    assert not list(tmp_path.iterdir())


def test_only_the_owner_can_read_it(tmp_path):
    Cache(tmp_path).write("kind", {"key": b"a private phrase"})
    Cache(tmp_path).store("kind", "key", "a private sentence")
    modes = {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.rglob("*")}
    assert os.name == "nt" or modes == {0o700, 0o600}


def test_concurrent_writers_lose_nothing(tmp_path):
    rows = [{f"{writer} {row}": b"x" for row in range(1000)} for writer in range(6)]
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(lambda some: Cache(tmp_path).write("kind", some), rows))
    assert len(Cache(tmp_path).read("kind", [key for some in rows for key in some])) == 6000


def test_a_digest_knows_where_its_parts_end():
    assert digest("ab", "c") != digest("a", "bc")
