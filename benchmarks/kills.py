"""Kills workers and the server in the middle of jobs: `python -m benchmarks.kills CORPUS`.

Fails unless every import, run and export then finishes, or fails with a reason and finishes after
Retry, and leaves the same files as an undisturbed one.
"""

import hashlib
import random
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
import psutil

from benchmarks.workbench import (
    Workbench,
    corpus_argument,
    finished,
    finished_run,
    start_import,
    wait_for,
    workbench,
)


def starters(owner: Any, path: Path, run: Any) -> dict[str, Callable[[], Any]]:
    from webapp.runs import tasks
    from webapp.runs.starting import start_run

    def start_export() -> Any:
        export = run.exports.create(owner=owner, format="sentences-csv")
        export.job = tasks.export.start(owner, export_id=export.pk)
        export.save(update_fields=["job"])
        return export

    return {
        "import": lambda: start_import(owner, path),
        "run": lambda: start_run(owner, list(run.corpora.all())),
        "export": start_export,
    }


def outcome(kind: str, row: Any) -> object:
    if kind == "import":
        from webapp.corpora.documents import documents_of

        return documents_of([row.corpus])
    files = (row.result_folder if kind == "run" else row.folder).glob("[!.]*")
    return {file.name: hashlib.sha256(file.read_bytes()).digest() for file in files}


def disturb(bench: Workbench, job: Any, seconds: float, chance: random.Random) -> str | None:
    """Kills at a random moment of a job that takes so long. Says what, unless the job was over."""

    def state() -> str:
        job.refresh_from_db()
        return job.state

    wait_for(lambda: state() != "queued", f"the start of {job}")
    time.sleep(chance.uniform(0, seconds))
    if state() != "running":
        return None
    victim = chance.choice(["worker", "worker", "server"])
    attempt, stage = job.attempt, job.stage or "Starting"
    if victim == "server":
        bench.server.kill()
        bench.serve()
    else:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(int(job.worker.rpartition(":")[2])).kill()
    wait_for(lambda: state() != "running" or job.attempt > attempt, f"the recovery of {job}")
    return f"the {victim} in {job.kind}: {stage}"


@click.command(help=__doc__)
@corpus_argument
@click.option("--kills", default=20, show_default=True)
@click.option("--seed", default=0, show_default=True)
def main(corpus: Path, kills: int, seed: int) -> None:
    chance = random.Random(seed)
    with workbench() as bench:
        bench.serve()
        owner = bench.enter()
        from webapp.jobs.models import Job

        start = starters(owner, corpus, finished_run(owner, corpus))
        undisturbed = {kind: finished(begin()) for kind, begin in start.items()}
        rows: dict[str, list[Any]] = {kind: [] for kind in start}
        killed: Counter[str] = Counter()
        for _ in range(10 * kills):
            if killed.total() == kills:
                break
            for kind, begin in start.items():
                if not (rows[kind] and active(rows[kind][-1].job)):
                    rows[kind].append(begin())
            kind = chance.choice(["run", *start])
            if what := disturb(bench, rows[kind][-1].job, undisturbed[kind].job.seconds, chance):
                killed[what] += 1
        for what, count in sorted(killed.items()):
            print(f"{count:3} × {what}")

        wait_for(lambda: not any(map(active, Job.objects.all())), "every job to end")
        failed = list(Job.objects.exclude(state="done"))
        for job in failed:
            print(f"{job} failed, and is retried: {job.failure['template']}")
            job.retry()
        wrong = 0
        for kind, its_rows in rows.items():
            expected = outcome(kind, undisturbed[kind])
            same = sum(outcome(kind, finished(row)) == expected for row in its_rows)
            print(f"{same} of {len(its_rows)} {kind}s equal the undisturbed one")
            wrong += len(its_rows) - same if expected else len(its_rows)
    print(f"{killed.total()} kills; {len(failed)} jobs failed visibly; none was left waiting")
    if wrong or killed.total() < kills:
        raise click.ClickException("A result differs." if wrong else "The jobs end too soon.")


def active(job: Any) -> bool:
    job.refresh_from_db()
    return job.is_active


if __name__ == "__main__":
    main()
