"""The restoring is done by the real command, into the kind of database that the tests use."""

import json
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.db import connection

from analysis.messages import InputError
from tests.webapp.runs.fixtures import chronicle
from webapp.backup import saving, tables
from webapp.corpora.models import Corpus
from webapp.jobs.execution import claim
from webapp.jobs.models import Job
from webapp.runs.starting import start_run
from webapp.wordlists import editing
from webapp.wordlists.models import WordList

RELEASED_BACKUP = Path(__file__).parents[1] / "released" / "0.1.0" / "backup.zip"
SQLITE = {"DATABASE_URL": ""}


@pytest.fixture
def run(transactional_db, settings, tmp_path, user, make_corpus):
    """One that is waiting, in a workbench with a text and a list."""
    settings.DATA_DIR = tmp_path / "first"
    settings.FILE_UPLOAD_TEMP_DIR = settings.DATA_DIR / "tmp"
    settings.FILE_UPLOAD_TEMP_DIR.mkdir(parents=True)
    names = WordList.objects.create(owner=user, name='𠀀\n"名"')
    editing.add(names, [("王安石", "person"), ("null", "")])
    corpus = make_corpus({"史/卷一.txt": chronicle()})
    return start_run(user, [corpus], word_lists=[names])


@pytest.fixture
def backup(run, tmp_path):
    saving.save(tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def contents(path):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members.pop("files/secret-key", None)
    return {
        name: list(map(json.loads, content.splitlines())) if "tables/" in name else content
        for name, content in members.items()
    }


def rewritten(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change(members)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)


def succeeds(result):
    assert result.returncode == 0, result.stderr


def test_everything_survives_the_way_through_sqlite_and_back(run, run_jobs, topwords, tmp_path):
    run_jobs()
    saving.save(tmp_path / "0.zip")
    for step, variables in enumerate([SQLITE, {}]):
        folder = tmp_path / f"folder {step}"
        succeeds(topwords(folder, "restore", tmp_path / f"{step}.zip", **variables))
        succeeds(topwords(folder, "backup", tmp_path / f"{step + 1}.zip", **variables))
    first = contents(tmp_path / "0.zip")
    assert contents(tmp_path / "2.zip") == first
    assert f"files/runs/{run.key.hex}/result/words.csv" in first
    assert len(first["tables/wordlists.entry.jsonl"]) == 3
    assert (tmp_path / "2.zip").stat().st_mode & 0o077 == 0

    # New rows get new ids, and from now on the workbench is not overwritten.
    for name in ("first", "second"):
        succeeds(topwords(folder, "account", name))
    for kept in ("runs", "uploads"):
        shutil.move(folder / kept, tmp_path)
    assert "already work" in topwords(folder, "restore", tmp_path / "0.zip").stderr


def test_a_job_that_was_running_waits_again(run, topwords, tmp_path):
    claim(run.job_id)
    saving.save(tmp_path / "busy.zip")
    succeeds(topwords(tmp_path / "new", "restore", tmp_path / "busy.zip"))
    succeeds(topwords(tmp_path / "new", "backup", tmp_path / "again.zip"))
    columns, *rows = contents(tmp_path / "again.zip")["tables/jobs.job.jsonl"]
    assert [row[columns.index("state")] for row in rows] == ["done", "queued"]


def test_work_that_goes_on_meanwhile_does_not_tear_it(run, tmp_path, monkeypatch):
    def delete_everything():
        run.delete()
        Corpus.objects.all().delete()
        connection.close()

    def dump_after_deleting(model, dump=tables.dump):
        if run.pk:
            ThreadPoolExecutor().submit(delete_everything).result()
        return dump(model)

    saving.save(tmp_path / "still.zip")
    monkeypatch.setattr(tables, "dump", dump_after_deleting)
    saving.save(tmp_path / "busy.zip")
    assert not Job.objects.exists()
    assert not run.folder.exists()
    assert contents(tmp_path / "busy.zip") == contents(tmp_path / "still.zip")


def test_a_backup_of_an_earlier_release_is_brought_up_to_date(backup, topwords, tmp_path):
    folder = tmp_path / "new"
    succeeds(topwords(folder, "restore", RELEASED_BACKUP))
    succeeds(topwords(folder, "backup", tmp_path / "again.zip"))
    before, after = contents(RELEASED_BACKUP), contents(tmp_path / "again.zip")
    assert after["backup.json"] == contents(backup)["backup.json"] != before["backup.json"]
    assert after["tables/corpora.upload.jsonl"] == before["tables/corpora.upload.jsonl"]


@pytest.mark.parametrize("is_id_reused", [False, True])
def test_migration_ties_decisions_only_to_their_own_corpus(topwords, tmp_path, is_id_reused):
    def replace_corpus_under_its_id(members):
        columns, row = map(json.loads, members["tables/corpora.corpus.jsonl"].splitlines())
        row[columns.index("created")] = "2099-01-01 00:00:00+00:00"
        members["tables/corpora.corpus.jsonl"] = f"{json.dumps(columns)}\n{json.dumps(row)}\n"
        links = members["tables/runs.run_corpora.jsonl"]
        members["tables/runs.run_corpora.jsonl"] = links.splitlines(keepends=True)[0]

    path = shutil.copy(RELEASED_BACKUP, tmp_path / "old.zip")
    if is_id_reused:
        rewritten(path, replace_corpus_under_its_id)
    succeeds(topwords(tmp_path / "new", "restore", path))
    succeeds(topwords(tmp_path / "new", "backup", tmp_path / "new.zip"))
    members = contents(tmp_path / "new.zip")

    def list_values(table, column):
        columns, *rows = members[f"tables/{table}.jsonl"]
        return {row[columns.index(column)] for row in rows} - {None}

    (scope_id,) = list_values("runs.run", "scope_id")
    assert list_values("wordlists.wordlist", "scope_id") == {scope_id}
    assert list_values("runs.correctedparagraph", "scope_id") == {scope_id}
    joinable_ids = list_values("wordlists.reviewscope_corpora", "reviewscope_id")
    assert (scope_id in joinable_ids) != is_id_reused


def test_a_refused_backup_leaves_the_workbench_empty_and_usable(backup, topwords, tmp_path):
    folder, bad = tmp_path / "new", tmp_path / "bad.zip"
    later = json.dumps({"format": 1, "version": "99", "schema": [["jobs", "9999_later"]]})
    for change, message in [
        (lambda members: members.update({"backup.json": later}), "later version (99)"),
        (lambda members: members.pop("tables/runs.run.jsonl"), "is damaged"),
    ]:
        rewritten(shutil.copy(backup, bad), change)
        assert message in topwords(folder, "restore", bad).stderr
    bad.write_bytes(backup.read_bytes()[:-100])
    assert "is damaged" in topwords(folder, "restore", bad).stderr
    succeeds(topwords(folder, "restore", backup))


def test_files_without_a_database_are_not_overwritten(backup, topwords, tmp_path):
    (tmp_path / "new" / "uploads" / "mine").mkdir(parents=True)
    assert "already work" in topwords(tmp_path / "new", "restore", backup).stderr


def test_there_must_be_something_to_back_up_and_another_place_for_it(run, topwords, tmp_path):
    assert "no workbench" in topwords(tmp_path / "new", "backup", tmp_path / "b.zip").stderr
    with pytest.raises(InputError, match="outside"):
        saving.save(run.folder / "backup.zip")
    with pytest.raises(InputError, match="exists"):
        saving.save(run.folder / "priors.json")
