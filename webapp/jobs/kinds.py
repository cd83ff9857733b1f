"""How an app declares work for a worker, in its `tasks.py`.

    @job_kind("runs.discover", Queue.LONG)
    def discover(job: Job, progress: Progress, run_id: int) -> None: ...

    job = discover.start(request.user, run_id=run.pk)

A job may be started again after an interruption, so its function must be safe to repeat.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db import transaction

from webapp.accounts.models import User
from webapp.jobs.models import Job, Queue


@dataclass(frozen=True)
class JobKind:
    name: str
    queue: Queue
    function: Callable[..., None]

    def start(self, owner: User, *, result_url: str = "", **arguments: Any) -> Job:
        """Queues a job. A page that watches it goes to `result_url` at the end, or reloads."""
        job = Job.objects.create(
            owner=owner,
            kind=self.name,
            queue=self.queue,
            arguments=arguments,
            result_url=result_url,
        )
        transaction.on_commit(job.dispatch)
        return job


KINDS: dict[str, JobKind] = {}


def job_kind(name: str, queue: Queue) -> Callable[[Callable[..., None]], JobKind]:
    """Registers a function of `(job, progress, **arguments)`. Rows store `name`: keep it."""

    def register(function: Callable[..., None]) -> JobKind:
        KINDS[name] = JobKind(name, queue, function)
        return KINDS[name]

    return register
