import errno
from datetime import timedelta

import pytest
from django.utils import timezone

from analysis.messages import InputError
from webapp.jobs import recovery
from webapp.jobs.execution import claim, execute
from webapp.jobs.kinds import KINDS, JobKind
from webapp.jobs.models import Job, Queue, Worker


@pytest.fixture
def start(user, monkeypatch):
    def start(function, **arguments):
        monkeypatch.setitem(KINDS, "test", JobKind("test", Queue.SHORT, function))
        return KINDS["test"].start(user, **arguments)

    return start


def fresh(job):
    return Job.objects.get(pk=job.pk)


def nothing(job, progress):
    pass


def test_a_job_that_is_announced_twice_runs_once(start):
    seen = []
    job = start(lambda job, progress, word: seen.append(word), word="天下")
    execute(job.pk)
    execute(job.pk)
    assert seen == ["天下"]
    assert fresh(job).is_done


@pytest.mark.parametrize(
    ("error", "shown"),
    [
        (InputError("{file} is empty.", file="<b>{x}.txt"), "&lt;b&gt;{x}.txt is empty."),
        (OSError(errno.ENOSPC, "No space"), "The disk is full"),
        (InputError("{file} is empty.", file="a\0\udc80"), "a\ufffd\ufffd is empty."),
        (MemoryError(), "out of memory"),
        (KeyError("secret"), "(KeyError)"),
        (type("Panic", (BaseException,), {})(), "(Panic)"),
    ],
)
def test_a_failure_is_shown_with_its_reason_and_a_retry(start, client, error, shown):
    def fail(job, progress):
        raise error

    job = start(fail)
    execute(job.pk)
    text = client.get(f"/jobs/{job.pk}/").text
    assert shown in text
    assert "Retry" in text
    client.post(f"/jobs/{job.pk}/retry/")
    assert (fresh(job).state, fresh(job).failure) == ("queued", None)


def test_a_cancelled_job_never_starts(start, client):
    job = start(lambda job, progress: pytest.fail("it ran"))
    client.post(f"/jobs/{job.pk}/cancel/")
    execute(job.pk)
    assert fresh(job).state == "cancelled"


def test_a_job_cancelled_at_the_last_moment_stores_nothing(start):
    stored = []

    def work(job, progress):
        fresh(job).cancel()
        with job.finishing():
            stored.append(1)

    job = start(work)
    execute(job.pk)
    assert (stored, fresh(job).state) == ([], "cancelled")


def test_a_finished_job_can_be_neither_cancelled_nor_retried(start):
    job = start(nothing)
    execute(job.pk)
    job.cancel()
    job.retry()
    assert job.is_done


def test_a_worker_that_was_given_up_cannot_finish_its_successors_job(start):
    job = start(nothing)
    first = claim(job.pk)
    recovery.worker_died(fresh(job).worker)
    second = claim(job.pk)
    assert not first.finish()
    assert second.finish()


def test_only_a_silent_job_is_recovered(start):
    silent, lively = claim(start(nothing).pk), claim(start(nothing).pk)
    silent.record(heartbeat=timezone.now() - timedelta(minutes=1))
    recovery.recover_silent()
    assert (fresh(silent).state, fresh(lively).state) == ("queued", "running")


def test_a_job_that_keeps_killing_its_worker_fails(start):
    job = start(nothing)
    deaths = 0
    while claim(job.pk):
        recovery.worker_died(fresh(job).worker)
        deaths += 1
    assert (deaths, fresh(job).state) == (recovery.MAX_INTERRUPTIONS, "failed")
    job.retry()
    assert (job.state, job.interruptions) == ("queued", 0)


def test_the_watching_page_follows_the_job(start, client):
    job = start(nothing, result_url="/corpora/")
    url = f"/jobs/{job.pk}/progress/"
    assert "topwords worker" in client.get(url).text
    Worker.objects.create(name="w", queue="short", warming=True, heartbeat=timezone.now())
    assert "Preparing the engine" in client.get(url).text
    claimed = claim(job.pk)
    claimed.record(stage="Counting candidates", progress=0.25)
    assert "Counting candidates" in client.get(url).text
    assert "25%" in client.get(url).text
    claimed.finish()
    assert client.get(url)["HX-Redirect"] == "/corpora/"


def test_a_stranger_can_neither_watch_nor_cancel(start, client, stranger):
    job = start(nothing)
    client.force_login(stranger)
    assert client.get(f"/jobs/{job.pk}/").status_code == 404
    assert client.post(f"/jobs/{job.pk}/cancel/").status_code == 404
    assert not client.get(f"/jobs/{job.pk}/progress/").content


def test_health_needs_a_worker_for_each_queue(client):
    for queue in Queue.values:
        assert client.get("/health").status_code == 503
        Worker.objects.create(name=queue, queue=queue, heartbeat=timezone.now())
    assert client.get("/health").json()["status"] == "ok"
