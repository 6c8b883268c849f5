"""How the plugin finds, starts, loses and stops servers."""

import psutil
import pytest

from ontogap_client import Client

pytestmark = pytest.mark.java


@pytest.fixture
def long_corpus(desk):
    """Minutes of work, so that a job is sure to be under way when it is stopped."""
    text = "\n".join(path.read_text() for path in sorted((desk.folder / "texts").iterdir()))
    folder = desk.folder / "long"
    folder.mkdir()
    for number in range(200):
        (folder / f"{number}.txt").write_text(f"Year {number}. {text}")
    return folder


def jobs_on(desk):
    return Client(desk.server()["url"], desk.server()["token"]).status().running


def test_it_remembers_the_corpus_and_starts_and_stops_its_own_server(desk):
    protege = desk.start_protege(desk.folder / "garden.ttl")
    protege.open_tab()
    protege.choose_corpus(desk.folder / "texts")
    protege.exit()

    protege = desk.start_protege(desk.folder / "garden.ttl")
    protege.open_tab()
    protege.analyse()
    assert "run `ontogap serve`" in protege.notice()
    protege.choose_file("locate", desk.program)
    protege.until(lambda: not protege.sees("locate"))
    protege.settle()
    assert protege.notice() == ""
    assert protege.table()
    server = psutil.Process(desk.server()["pid"])
    assert server.ppid() == protege.process.pid
    protege.exit()
    assert not server.is_running()
    assert desk.server() == {}


def test_it_cancels_outlives_a_killed_server_and_leaves_anothers_running(desk, long_corpus):
    server = desk.start_server()
    protege = desk.start_protege(desk.folder / "garden.ttl")
    protege.open_tab()
    protege.choose_corpus(long_corpus)
    protege.click("analyse")
    protege.until(lambda: jobs_on(desk) == 1)
    assert protege.read("stage")
    protege.click("cancel")
    protege.until(lambda: jobs_on(desk) == 0)
    assert not protege.sees("suggestions")
    assert protege.notice() == ""

    protege.click("analyse")
    protege.until(lambda: jobs_on(desk) == 1)
    server.kill()
    protege.settle()
    assert "stopped answering" in protege.notice()

    server = desk.start_server()
    protege.choose_corpus(desk.folder / "texts")
    protege.analyse()
    assert protege.notice() == ""
    classes = int(protege.read("classes"))
    protege.key("A", "leek", "parsnip", "runner bean")
    protege.until(lambda: int(protege.read("classes")) == classes + 3)
    protege.selectRows("flea beetle")
    protege.settle()
    protege.screenshot(desk.folder.parent / "protege.png")  # The picture in the docs.
    protege.exit()
    assert server.poll() is None
    assert desk.faults() == []
