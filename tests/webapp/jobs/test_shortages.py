"""Too little disk, too little memory, and a database that is away."""

import resource
from contextlib import contextmanager

import pytest
from django.core.files.base import ContentFile
from django.db import connection

from analysis.results import footprint, warm_up
from tests.webapp.runs.fixtures import chronicle
from webapp.corpora.importing import add_files
from webapp.corpora.models import Corpus
from webapp.jobs import disk
from webapp.runs.starting import start_run

TEXT = chronicle(lines=20_000)


@contextmanager
def files_of_at_most(size):
    """The system itself refuses to write more, as on a full disk."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def page_of(client, job):
    job.refresh_from_db()
    return client.get(f"/jobs/{job.pk}/").text


def test_a_run_on_a_full_disk_leaves_no_half_and_is_retried(make_corpus, user, client, run_jobs):
    warm_up()
    run = start_run(user, [make_corpus({"a.txt": TEXT})])
    inputs = set(run.folder.iterdir())
    with files_of_at_most(500_000):
        run_jobs()
    assert "The disk is full" in page_of(client, run.job)
    assert set(run.folder.iterdir()) == inputs
    run.job.retry()
    run_jobs()
    assert "王安石" in run.result.words["word"]


def test_an_import_on_a_full_disk_keeps_the_files_and_is_retried(user, client, run_jobs):
    upload = add_files(Corpus(owner=user), user, [("a.txt", ContentFile(TEXT.encode()))])
    with files_of_at_most(50_000):
        run_jobs()
    assert "The disk is full" in page_of(client, upload.job)
    assert list(upload.folder.iterdir()) == [upload.originals]
    upload.job.retry()
    run_jobs()
    assert Corpus.objects.get().character_count == len(TEXT)


def test_a_page_that_meets_a_full_disk_says_so(make_corpus, client):
    corpus = make_corpus({"a.txt": TEXT})
    with files_of_at_most(50_000):
        response = client.post(f"/runs/quick/?corpus={corpus.pk}", headers={"accept": "text/html"})
    assert response.status_code == 507
    assert "The disk is full" in response.text
    assert not corpus.runs.exists()


def test_disk_that_fills_during_the_csrf_check_gives_507(make_corpus, client, settings):
    """That check reads the body, and so writes a large file, before any view runs."""
    corpus = make_corpus({"a.txt": "天下太平。"})
    client.handler.enforce_csrf_checks, client.raise_request_exception = True, False
    url = f"/corpora/{corpus.pk}/metadata/"
    client.get(url)
    scratch_files = set(settings.FILE_UPLOAD_TEMP_DIR.iterdir())
    with files_of_at_most(1_000_000):
        response = client.post(url, {"sheet": ContentFile(b"x" * 4_000_000, "a.csv")})
    assert (response.status_code, response.json()["detail"][:16]) == (507, "The disk is full")
    assert set(settings.FILE_UPLOAD_TEMP_DIR.iterdir()) == scratch_files


def test_room_is_kept_in_which_to_record_a_failure(settings, tmp_path, monkeypatch, client):
    settings.DATA_DIR = tmp_path
    disk.tend_reserve()
    assert [path.stat().st_size for path in tmp_path.iterdir()] == [disk.RESERVE_BYTES]
    monkeypatch.setattr(disk, "_free", lambda: 0)
    disk.tend_reserve()
    assert not list(tmp_path.iterdir())
    assert "disk full" in client.get("/health").json()["status"]


def test_a_run_that_would_not_fit_is_refused(make_corpus, user, client, run_jobs, monkeypatch):
    monkeypatch.setattr(footprint, "memory_limit", lambda: footprint.PROGRAM_BYTES + 80_000_000)
    run = start_run(user, [make_corpus({"a.txt": TEXT})], min_count=1)
    run_jobs()
    assert "Raise min-count to 2." in page_of(client, run.job)


def test_a_run_that_was_killed_while_saving_is_made_anew(make_corpus, user, run_jobs):
    run = start_run(user, [make_corpus({"a.txt": chronicle()})])
    run.result_folder.mkdir()
    (run.result_folder / "words.csv").write_text("half")
    run_jobs()
    assert "王安石" in (run.result_folder / "words.csv").read_text("utf-8")


@pytest.mark.usefixtures("transactional_db")
def test_pages_say_that_the_database_is_away_and_recover(client):
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(connection.settings_dict, "NAME", "/no/such/database")
        connection.close()
        assert client.get("/health").json() == {"status": "no database"}
        response = client.get("/", headers={"accept": "text/html"})
        in_chinese = client.get("/", headers={"accept": "text/html", "accept-language": "zh-TW"})
    assert response.status_code == 503
    assert "did not answer" in response.text
    assert "資料庫" in in_chinese.text
    assert client.get("/health?only=pages").status_code == 200
