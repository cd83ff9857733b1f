from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.webapp.review.sending import HIDDEN, REJECTED, decide, id_of, send
from tests.webapp.runs.fixtures import page_text
from webapp.runs import corrections, decisions, word_kinds
from webapp.runs.models import Run
from webapp.sharing.models import Share
from webapp.wordlists import kind_decisions


def logged_in(user):
    client = Client(headers={"host": "localhost"})
    client.force_login(user)
    return client


def files(run):
    return {file.name: file.read_bytes() for file in run.result_folder.iterdir()}


def test_another_data_folder_reproduces_a_run_byte_for_byte(
    client, stranger, make_run, make_list, run_jobs, settings, tmp_path
):
    first = make_run(word_lists=[make_list(["之乎"])], max_length=5)
    decide(client, first, "蘇軾", ["known", "person"])
    decide(client, first, "韓琦", HIDDEN)
    decide(client, first, "參知政事", REJECTED)
    send(client, first, "correct", [[2, None, True]])
    client.post(f"/review/{first.pk}/again/")
    run_jobs()
    run = Run.objects.get(earlier=first)
    client.post(f"/publication/{run.pk}/bundle/prepare/")
    run_jobs()
    bundle = b"".join(client.get(f"/publication/{run.pk}/bundle/").streaming_content)
    assert "Run again, with changes" in page_text(client.get(f"/runs/{run.pk}/about/"))
    original, decided = files(run), set(decisions.table(run).rows())

    settings.DATA_DIR = tmp_path
    other = logged_in(stranger)
    other.post("/publication/import/", {"file": SimpleUploadedFile("b.zip", bundle)})
    run_jobs()
    copy = Run.objects.get(owner=stranger)
    assert copy.folder.is_relative_to(tmp_path)
    assert files(copy) == original
    for page in (f"/publication/{copy.pk}/", f"/runs/{copy.pk}/about/"):
        assert "byte for byte" in page_text(other.get(page))
    about = page_text(other.get(f"/runs/{copy.pk}/about/"))
    assert "no corpus" in about
    assert "Run again, with changes" not in about
    assert "only copy" in page_text(other.get(f"/runs/{copy.pk}/delete/"))
    assert set(decisions.table(copy).rows()) == decided
    assert corrections.of_scope(copy.scope) == corrections.of_scope(run.scope) != []

    other.post(f"/review/{copy.pk}/again/")
    run_jobs()
    assert files(Run.objects.get(earlier=copy)) == original


def test_a_file_that_is_no_bundle_leaves_nothing(client, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    answer = client.post("/publication/import/", {"file": SimpleUploadedFile("b.zip", b"text")})
    assert "b.zip is damaged" in page_text(answer)
    assert not Run.objects.exists()
    assert not list(tmp_path.glob("runs/*"))


def test_a_bundle_does_not_give_away_a_private_list(stranger, make_run, make_list):
    run = make_run(word_lists=[make_list(["之乎"])])
    Share.objects.create(corpus=run.corpora.get(), user=stranger, role="editor")
    other = logged_in(stranger)
    assert "not shared with you" in page_text(other.get(f"/publication/{run.pk}/"))
    assert other.post(f"/publication/{run.pk}/bundle/prepare/").status_code == 404


def test_a_bundle_keeps_rejected_kinds_and_later_corrections(
    client, user, stranger, make_run, run_jobs
):
    run = make_run()
    client.post(f"/publication/{run.pk}/bundle/prepare/")
    run_jobs()
    kind_decisions.reject(user, ["蘇軾"], "place")
    send(client, run, "correct", [[2, None, True]])
    client.post(f"/publication/{run.pk}/bundle/prepare/")
    run_jobs()
    bundle = client.get(f"/publication/{run.pk}/bundle/").getvalue()

    logged_in(stranger).post("/publication/import/", {"file": SimpleUploadedFile("b.zip", bundle)})
    run_jobs()
    copy = Run.objects.get(owner=stranger)
    assert files(copy) == files(run)
    assert word_kinds.find_rejected_kinds(copy, stranger).rows() == [(id_of(run, "蘇軾"), "place")]
    assert corrections.of_scope(copy.scope) == corrections.of_scope(run.scope) != []


def test_an_imported_bundle_changes_no_kind_in_other_runs(client, user, make_run, run_jobs):
    run = make_run()
    decide(client, run, "蘇軾", ["known", "place"])
    client.post(f"/publication/{run.pk}/bundle/prepare/")
    run_jobs()
    bundle = client.get(f"/publication/{run.pk}/bundle/").getvalue()
    decide(client, run, "蘇軾", ["known", "person"], was=["known", "place"])
    client.post("/publication/import/", {"file": SimpleUploadedFile("b.zip", bundle)})
    run_jobs()
    kinds = [
        word_kinds.from_lists(each, user)["kind"].item() for each in Run.objects.order_by("pk")
    ]
    assert kinds == ["person", "place"]
