import json
import os
import socket
import stat
import time

import psutil
import pytest

from ontogap_client import Client, JobTimeout, ServerUnavailable


class Enough(Exception):
    pass


def once_parsing(action):
    """A progress callback that acts when the long text is partly parsed."""

    def progress(stage, done, total):
        if 0 < done < total and total > 100:
            action()

    return progress


def stop():
    raise Enough


def wait_until(condition):
    for _ in range(300):
        if condition():
            return
        time.sleep(0.1)
    pytest.fail("It did not happen.")


def processor_seconds(process):
    return sum(sum(each.cpu_times()[:2]) for each in (process, *process.children(recursive=True)))


def test_one_server_for_a_home_which_it_leaves_clean(start_server, home, cli):
    server = start_server()
    assert server.url.startswith("http://127.0.0.1:")
    assert os.name == "nt" or stat.S_IMODE((home / "server.json").stat().st_mode) == 0o600

    second = cli("serve", "--port", 0)
    assert second.exit_code == 1
    assert f"running already at {server.url}" in second.output
    assert Client().status().instance == server.address["instance"]

    server.process.terminate()
    assert server.process.wait(60) == 0 or os.name == "nt"
    assert not (home / "server.json").exists() or os.name == "nt"
    with pytest.raises(ServerUnavailable, match="ontogap serve"):
        Client().status()


def test_a_server_stops_mid_job_and_leaves_an_address_that_is_not_its_own(
    start_server, home, garden, long_text
):
    server = start_server()

    def replace_address_and_stop():
        (home / "server.json").write_text("{}")
        server.process.terminate()
        server.process.wait(30)

    with pytest.raises(ServerUnavailable):
        Client().suggest(garden, long_text, progress=once_parsing(replace_address_and_stop))
    assert (home / "server.json").read_text() == "{}"
    with pytest.raises(ServerUnavailable, match="does not name a server"):
        Client().status()


def test_a_busy_port(home, cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("serve", "--port", taken.getsockname()[1])
    assert result.exit_code == 1
    assert "--port 0" in result.output
    assert not (home / "server.json").exists()


def test_nothing_is_sent_to_another_program_on_a_dead_servers_port(server, home, garden, texts):
    home.mkdir()
    (home / "server.json").write_text(
        json.dumps(server.address | {"instance": "of a server that was killed"})
    )
    with pytest.raises(ServerUnavailable, match="not the ontogap server that was there"):
        Client().annotate(garden, texts, progress=lambda *_: pytest.fail("Something was sent."))


def test_a_server_that_does_not_answer(home):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        client = Client(f"http://127.0.0.1:{silent.getsockname()[1]}", "token", request_timeout=0.1)
        with pytest.raises(ServerUnavailable, match="did not answer"):
            client.status()


def test_a_cancelled_job_stops_using_the_processor(server, client, garden, long_text):
    with pytest.raises(Enough):
        client.suggest(garden, long_text, progress=once_parsing(stop))
    wait_until(lambda: client.status().running == 0)

    process = psutil.Process(server.process.pid)
    before = processor_seconds(process)
    time.sleep(1)
    assert processor_seconds(process) - before < 0.1


def test_a_call_ends_at_its_timeout(client, garden):
    with pytest.raises(JobTimeout, match="within 0 s"):
        Client(timeout=0).suggest(garden, [("notes", "A text that the server has not been sent.")])


def test_a_killed_server_is_reported_and_a_new_one_takes_over(start_server, garden, texts, long_text):
    first, client, workers = start_server(), Client(), []

    def kill():
        workers.extend(psutil.Process(first.process.pid).children(recursive=True))
        first.process.kill()
        first.process.wait(60)

    with pytest.raises(ServerUnavailable, match="stopped before the work was done"):
        client.suggest(garden, long_text, progress=once_parsing(kill))
    with pytest.raises(ServerUnavailable, match="is not running"):
        client.status()

    start_server()
    assert client.annotate(garden, texts).mentions
    wait_until(lambda: not any(map(is_alive, workers)))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
