import os
import uuid

import pytest
from django.core.files.base import ContentFile

from analysis.messages import InputError
from webapp.jobs import installation, sweeping
from webapp.jobs.models import Installation
from webapp.runs.starting import start_run
from webapp.wordlists import tasks
from webapp.wordlists.models import WordList


@pytest.fixture(autouse=True)
def folder(settings, tmp_path, db):
    settings.DATA_DIR, settings.FILE_UPLOAD_TEMP_DIR = tmp_path, tmp_path / "tmp"
    settings.FILE_UPLOAD_TEMP_DIR.mkdir()
    installation.pair()
    return tmp_path


def leave(parent, prefix=""):
    path = parent / (prefix + uuid.uuid4().hex)
    path.mkdir(parents=True)
    (path / "half").touch()
    return path


def age(folder):
    for path in folder.rglob("*"):
        os.utime(path, (0, 0))


def test_old_leftovers_go_and_nothing_else(folder, make_corpus, user):
    corpus = make_corpus({f".draft-{uuid.uuid4().hex}/a.txt": "天", "b.txt": "天下為公。"})
    run = start_run(user, [corpus])
    names = WordList.objects.create(owner=user, name="Names")
    tasks.add_file(names, user, ContentFile("天下\n".encode() * 50_000, "long.txt"), "")
    leave(folder / "uploads", "mine-")
    work = set(folder.rglob("*"))
    for name in ("uploads", "runs", "wordlists", "tmp"):
        leave(folder / name)
    leave(run.folder, ".draft-")
    age(folder)
    young = leave(folder / "uploads")
    sweeping.sweep()
    assert set(folder.rglob("*")) == work | {young, young / "half"}


def test_another_database_is_refused_and_sweeps_no_work_away(folder):
    upload = leave(folder / "uploads")
    age(folder)
    Installation.objects.all().delete()
    sweeping.sweep()
    assert upload.exists()
    with pytest.raises(InputError, match="do not belong together"):
        installation.pair()


def test_another_folder_is_refused(folder, settings):
    settings.DATA_DIR = folder / "tmp"
    with pytest.raises(InputError, match="do not belong together"):
        installation.pair()
