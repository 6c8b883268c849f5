import hashlib
import json
import threading

import pytest

from ontogap.errors import InputError
from ontogap.web import limits
from ontogap.web.errors import Refusal
from ontogap.web.jobs import Jobs
from ontogap.web.uploads import Uploads


def submit(jobs, work):
    return json.loads(jobs.submit(work))["id"]


def outcome(jobs, job_id):
    return json.loads(jobs.wait(job_id, 30))


def test_the_queue_is_bounded_and_cancelling_makes_room():
    jobs = Jobs(workers=0)
    waiting = [submit(jobs, pytest.fail) for _ in range(limits.QUEUED_JOBS)]
    with pytest.raises(Refusal) as refused:
        jobs.submit(pytest.fail)
    assert refused.value.problem.code == "busy"
    assert json.loads(jobs.cancel(waiting[0]))["state"] == "cancelled"
    jobs.submit(pytest.fail)
    assert jobs.load() == (limits.QUEUED_JOBS, 0)


def test_cancellation_passes_through_handlers_and_frees_the_worker():
    jobs, started = Jobs(workers=1), threading.Event()

    def stubborn(progress):
        while True:
            try:
                progress("Digging", 1, 2)
                started.set()
            except Exception:
                continue

    job_id = submit(jobs, stubborn)
    started.wait(30)
    assert json.loads(jobs.wait(job_id, 0))["progress"] == {"stage": "Digging", "done": 1, "total": 2}
    jobs.cancel(job_id)
    assert outcome(jobs, submit(jobs, lambda _: ["next"]))["result"] == ["next"]
    assert outcome(jobs, job_id)["state"] == "cancelled"


def test_cancelling_an_ended_job_keeps_its_result():
    jobs = Jobs()
    job_id = submit(jobs, lambda _: 7)
    assert outcome(jobs, job_id) == json.loads(jobs.cancel(job_id))


@pytest.mark.parametrize(
    ("error", "code"),
    [
        (InputError("no kale"), "bad_input"),
        (KeyError("no kale"), "internal"),
        (SystemExit("no kale"), "internal"),
    ],
)
def test_a_failure_has_a_cause_and_spares_the_worker(error, code):
    def fail(_):
        raise error

    jobs = Jobs(workers=1)
    failed = outcome(jobs, submit(jobs, fail))
    assert (failed["state"], failed["error"]["code"]) == ("failed", code)
    assert "no kale" in failed["error"]["message"]
    assert outcome(jobs, submit(jobs, lambda _: 1))["state"] == "done"


@pytest.mark.parametrize(("limit", "value"), [("ENDED_JOBS", 3), ("HELD_RESULT_BYTES", 250)])
def test_old_results_are_forgotten(monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    jobs = Jobs()
    ended = [outcome(jobs, submit(jobs, lambda _: "x" * 100))["id"] for _ in range(4)]
    assert all(outcome(jobs, job_id)["result"] for job_id in ended[1:])
    with pytest.raises(Refusal):
        jobs.wait(ended[0], 0)


def test_the_least_recently_used_upload_goes_first():
    uploads = Uploads(capacity=25_000)

    def put(letter):
        digest = hashlib.sha256(letter * 10_000).hexdigest()
        uploads.put(digest, letter * 10_000)
        return digest

    a, b, _ = put(b"a"), put(b"b"), put(b"b")
    uploads.get([a])
    c = put(b"c")
    assert uploads.get([a, c]) == {a: b"a" * 10_000, c: b"c" * 10_000}
    with pytest.raises(Refusal) as refused:
        uploads.get([a, b])
    assert refused.value.problem.missing == [b]
