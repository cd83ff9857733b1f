"""Backs up a busy workbench and restores it elsewhere: `python -m benchmarks.restore CORPUS`.

Both then make every export anew, and the script fails unless they are the same. The first
workbench is on SQLite; through `.ci/with-services` the second is on PostgreSQL.
"""

import hashlib
import io
import json
import tempfile
import time
import zipfile
from pathlib import Path

import click

from benchmarks.workbench import Workbench, corpus_argument, finished_run, wait_for, workbench


def exported(benches: list[Workbench], run_id: int, name: str) -> list[object]:
    path = f"runs/{run_id}/exports/{name}"

    def are_ready() -> bool:
        answers = [json.loads(bench.api(path, "POST")) for bench in benches]
        return all(answer["ready"] for answer in answers)

    wait_for(are_ready, name)
    return [digest(bench.api(path)) for bench in benches]


def digest(content: bytes) -> object:
    """A zip is compared by its members, since it holds the time at which it was made."""
    if not content.startswith(b"PK"):
        return hashlib.sha256(content).digest()
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        names = set(archive.namelist()) - {"docProps/core.xml"}  # So does a workbook.
        return {name: digest(archive.read(name)) for name in names}


@click.command(help=__doc__)
@corpus_argument
def main(corpus: Path) -> None:
    with (
        workbench(services=False) as first,
        workbench() as second,
        tempfile.TemporaryDirectory() as folder,
    ):
        first.serve()
        owner = first.enter()
        from analysis.results.exports import FORMATS
        from webapp.runs.starting import start_run
        from webapp.wordlists import editing
        from webapp.wordlists.models import WordList

        run = finished_run(owner, corpus)
        names = WordList.objects.create(owner=owner, name="Names")
        editing.add(names, [(word, "person") for word in run.result.words["word"][:100]])
        unfinished = start_run(owner, list(run.corpora.all()))

        file = Path(folder, "backup.zip")
        for bench, command in ((first, "backup"), (second, "restore")):
            began = time.perf_counter()
            bench.run(command, file)
            print(f"{command}: {time.perf_counter() - began:.1f} s", flush=True)
        second.token = first.token
        second.serve()

        def have_finished() -> bool:
            runs = [json.loads(bench.api(f"runs/{unfinished.pk}")) for bench in (first, second)]
            return all(each["job"]["state"] == "done" for each in runs)

        wait_for(have_finished, "the run that was started just before the backup")
        cases = [(run.pk, name) for name in FORMATS] + [(unfinished.pk, "words-csv")]
        different = 0
        for run_id, name in cases:
            before, after = exported([first, second], run_id, name)
            different += before != after
            print(f"run {run_id}, {name}: {'identical' if before == after else 'DIFFERENT'}")
    if different:
        raise click.ClickException(f"{different} exports differ.")


if __name__ == "__main__":
    main()
