"""The cache's folder: its bound, damage, kills and clearing."""

import os
import random
import sqlite3
import subprocess
import sys
import time
import tracemalloc
from contextlib import closing

import numpy as np
import pytest

from ontogap.cache import Cache
from ontogap.cache.disk import Disk

WORKER = """
import itertools, pathlib, random, sys
from ontogap.cache import Cache

cache = Cache(pathlib.Path(sys.argv[1]))
for turn in itertools.count():
    keys = [str(random.randrange(20_000)) for _ in range(500)]
    assert all(value == key.encode() * 100 for key, value in cache.read("row", keys).items())
    cache.write("row", {key: key.encode() * 100 for key in keys})
    key = str(random.randrange(20))
    assert cache.load("value", key) in (None, key * 200_000)
    cache.store("value", key, key * 200_000)
    if turn == 3:
        print(flush=True)
"""


def rows(name, count=200):
    return {f"{name} {number}": f"{name} {number}".encode().ljust(400) for number in range(count)}


def test_the_least_recently_used_go_first_and_the_files_shrink(tmp_path, monkeypatch):
    monkeypatch.setenv("ONTOGAP_CACHE_GB", "0.002")
    monkeypatch.setattr("ontogap.cache.disk._RENEW_AFTER_SECONDS", 0)
    cache = Cache(tmp_path)
    for turn in range(40):
        cache.write("row", rows(turn))
        cache.store("value", str(turn), bytes(100_000))
        assert cache.read("row", list(rows(0))) == rows(0)
        assert cache.load("value", "0") == bytes(100_000)
        assert Disk(tmp_path).size() <= 2_000_000
    assert (cache.read("row", list(rows(1))), cache.load("value", "1")) == ({}, None)
    assert cache.read("row", list(rows(35))) == rows(35)

    cache.store("value", "larger than the limit", bytes(3_000_000))
    assert cache.load("value", "39") == bytes(100_000)
    cache.store("value", "nearly as large", bytes(1_700_000))
    assert cache.load("value", "nearly as large")
    assert next(tmp_path.rglob("*.sqlite")).stat().st_size < 300_000


def test_reading_rows_that_were_just_used_writes_nothing(tmp_path):
    Cache(tmp_path).write("row", rows("a"))
    (file,) = tmp_path.rglob("*.sqlite")
    before = file.read_bytes()
    assert Cache(tmp_path).read("row", list(rows("a"))) == rows("a")
    assert file.read_bytes() == before


@pytest.mark.parametrize("limit", ["lots", "0", "-1", "inf", "nan"])
def test_a_limit_that_is_no_size(limit, cli, monkeypatch):
    monkeypatch.setenv("ONTOGAP_CACHE_GB", limit)
    done = cli("cache")
    assert done.exit_code == 1
    assert "ONTOGAP_CACHE_GB" in done.stderr


def test_damage_anywhere_gives_no_wrong_value_and_heals(tmp_path):
    cache, chance, right = Cache(tmp_path), random.Random(1), rows("a", 30)
    cache.write("row", right)
    cache.store("value", "key", right)
    files = {file: file.read_bytes() for file in (tmp_path / "results").iterdir()}
    for turn in range(600):
        for file, whole in files.items():
            damaged = bytearray(whole)
            place = turn if turn < 100 else chance.choice([at for at in range(0, len(whole), 3) if whole[at]])
            damaged[place] ^= 1 << chance.randrange(8)
            file.write_bytes(damaged if turn % 10 else whole[:place])
        assert cache.read("row", list(right)).items() <= right.items()
        assert cache.load("value", "key") is None
        for _ in range(3):  # The call that meets damage loses its rows, and the first may not meet it.
            cache.write("row", right)
        assert cache.read("row", list(right)) == right, turn
    assert Cache(tmp_path).remember("value", "key", lambda: "fresh") == "fresh"
    assert Cache(tmp_path).remember("value", "key", lambda: "computed again") == "fresh"


def test_a_value_that_no_longer_unpickles_is_computed_again(tmp_path):
    class Outdated:
        def __reduce__(self):
            return int, ("no number",)

    Cache(tmp_path).store("kind", "key", Outdated())
    assert Cache(tmp_path).remember("kind", "key", lambda: "fresh") == "fresh"


def test_a_folder_that_cannot_be_written_costs_no_result(tmp_path):
    (tmp_path / "results").write_text("a file in the way")
    Cache(tmp_path).write("row", rows("a"))
    assert Cache(tmp_path).read("row", ["a 1"]) == {}
    assert Cache(tmp_path).remember("kind", "key", lambda: 1) == 1


def test_an_array_is_not_copied_on_its_way_in_or_out(tmp_path):
    array = np.arange(4_000_000)
    tracemalloc.start()
    try:
        Cache(tmp_path).store("kind", "key", {"array": array})
        assert tracemalloc.get_traced_memory()[1] < 0.1 * array.nbytes
        loaded = Cache(tmp_path).load("kind", "key")
        assert tracemalloc.get_traced_memory()[1] < 1.1 * array.nbytes
    finally:
        tracemalloc.stop()
    assert np.array_equal(loaded["array"], array)


@pytest.mark.parametrize("clearing", [False, True])
def test_processes_that_share_it_are_killed_at_any_moment(clearing, tmp_path):
    command, chance = [sys.executable, "-c", WORKER, tmp_path], random.Random(2)
    limited = os.environ | {"ONTOGAP_CACHE_GB": "0.005"}
    for _ in range(4):
        workers = [subprocess.Popen(command, stdout=subprocess.PIPE, env=limited) for _ in range(3)]
        try:
            assert all(worker.stdout.readline() for worker in workers)
            for _ in range(20):
                time.sleep(chance.random() / 100)
                if clearing and os.name != "nt":
                    Disk(tmp_path).clear()
            assert [worker.poll() for worker in workers] == [None] * 3
        finally:
            for worker in workers:
                worker.kill()
                worker.communicate()
        if not clearing:
            with closing(sqlite3.connect(next(tmp_path.rglob("*.sqlite")))) as database:
                assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    for _ in range(2):
        Cache(tmp_path).write("row", rows("a"))
    assert Cache(tmp_path).read("row", list(rows("a"))) == rows("a")


def test_the_command_clears_what_is_ours_and_nothing_else(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("ONTOGAP_CACHE", str(tmp_path))
    assert "0.0 MB" in cli("cache").stdout
    running = Cache(tmp_path)
    running.write("row", rows("a"))
    running.store("value", "key", bytes(2_000_000))
    theirs = {tmp_path / name for name in ("notes.txt", "results/thesis.pickle", "results/ontogap-run.json")}
    for file in theirs:
        file.write_text("mine")

    assert f"{tmp_path / 'results'} holds 2.1 MB. The limit is 5 GB" in cli("cache").stdout
    assert "Deleted 2.1 MB" in cli("cache", "--clear").stdout
    assert {path for path in tmp_path.rglob("*") if path.is_file()} == theirs
    running.write("row", rows("b"))
    assert running.read("row", [*rows("a"), *rows("b")]) == rows("b")
