import subprocess
import sys

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import DataError, OperationalError
from django.test import Client

from tests.webapp.review.sending import ACCEPTED, decide
from tests.webapp.runs.fixtures import chronicle, make_run  # noqa: F401
from webapp.accounts.models import Token
from webapp.runs import exporting
from webapp.runs.models import Run


@pytest.fixture
def api(user):
    headers = {"host": "localhost", "authorization": f"Bearer {Token.issue(user, 'tests')}"}
    client = Client(headers=headers, enforce_csrf_checks=True)

    def call(method, path, data=None, files=None):
        how = {"content_type": "application/json"} if method == "post" and not files else {}
        if files:
            data = {"files": [SimpleUploadedFile(name, body) for name, body in files.items()]}
        return getattr(client, method)(f"/api/v1{path}", data or {}, **how)

    return call


@pytest.fixture
def run(make_run):  # noqa: F811
    return make_run()


def test_neither_the_waiver_nor_a_session_admits(client, user):
    assert client.post("/api/v1/lists", {"name": "x"}, "application/json").status_code == 401
    client.force_login(user)
    assert client.get("/api/v1/lists").status_code == 401
    assert client.get("/api/v1/lists", headers={"authorization": "Bearer 詞"}).status_code == 401


def test_an_upload_reports_its_problems_and_documents(api, run_jobs):
    made = api("post", "/corpora", files={"甲.txt": chronicle().encode(), "b.xlsx": b"no"}).json()
    assert made["importing"]
    assert "still being imported" in api("post", "/runs", {"corpora": [made["id"]]}).text
    api("post", f"/corpora/{made['id']}/uploads", files={"c.csv": "author,text\n蘇軾,文".encode()})
    run_jobs()
    corpus = api("get", f"/corpora/{made['id']}").json()
    assert (corpus["importing"], corpus["document_count"]) == (False, 2)
    assert "b.xlsx" in corpus["uploads"][0]["problems"][0]
    rows = api("get", f"/corpora/{made['id']}/documents", {"offset": 1}).json()
    assert (rows["count"], rows["items"][0]["metadata"]["author"]) == (2, "蘇軾")
    assert api("delete", f"/corpora/{made['id']}").status_code == 204
    assert api("get", "/corpora").json() == []


def test_entries_change_one_by_one_and_give_words_their_kinds(api, run):
    made = api("post", "/lists", {"name": "People", "entries": [{"word": "韓琦"}]}).json()
    path = f"/lists/{made['id']}/entries"
    api("post", path, {"add": [{"word": "司马光", "kind": "person"}], "remove": ["韓琦"]})
    assert api("get", path).json()["items"] == [{"word": "司马光", "kind": "person", "note": ""}]
    (word,) = api("get", f"/runs/{run.pk}/words", {"inside": made["id"]}).json()["items"]
    assert (word["word"], word["kind"]) == ("司馬光", "person")


def test_words_are_those_of_the_run(api, run):
    rows = api("get", f"/runs/{run.pk}/words", {"offset": 2, "limit": 3}).json()
    assert rows["count"] == len(run.result.words)
    assert [row["word"] for row in rows["items"]] == run.result.words["word"][2:5].to_list()
    assert api("get", f"/runs/{run.pk}/words", {"group": "all"}).json()["count"] > rows["count"]
    beyond = api("get", f"/runs/{run.pk}/concordance", {"text": "韓琦", "offset": 999}).json()
    assert beyond == {"count": chronicle().count("韓琦"), "in_commentary": 0, "items": []}


def test_a_long_export_is_a_job(api, run, run_jobs, monkeypatch):
    monkeypatch.setattr(exporting, "MAX_CHARACTERS_AT_ONCE", 10)
    path = f"/runs/{run.pk}/exports/words-csv"
    statuses = [api(method, path).status_code for method in ("get", "post", "get")]
    assert statuses == [409, 202, 202]
    run_jobs()
    assert "王安石" in api("get", path).getvalue().decode()


def test_errors_say_what_is_wrong(api, run):
    corpora = {"corpora": [run.corpora.get().pk]}
    waiting = api("post", "/runs", corpora).json()["id"]
    for method, path, data, status, words in [
        ("post", "/runs", {}, 422, "Field required"),
        ("post", "/runs", "{", 400, "Cannot parse"),
        ("post", "/runs", {"corpora": [2**62]}, 422, "no corpus"),
        ("post", "/runs", corpora | {"settings": {"maxlength": 3}}, 422, "settings.maxlength"),
        ("post", "/runs", corpora | {"settings": {"grain": "fine"}}, 422, "terms"),
        ("post", "/runs", corpora | {"settings": {"grain": "\ud800"}}, 422, "terms"),
        ("post", "/runs", corpora | {"where": {"author": ["無"]}}, 422, "No document"),
        ("post", "/lists", {"name": "a\0"}, 422, "name"),
        ("post", "/lists", {"name": "a", "entries": [{"word": "長" * 999}]}, 422, "not a word"),
        ("post", "/corpora", {}, 422, "files"),
        ("post", f"/runs/{run.pk}/exports/pdf", {}, 422, "words-csv"),
        ("post", f"/runs/{run.pk}/words", {}, 405, "GET"),
        ("get", f"/runs/{run.pk}/words", {"sort": "size"}, 422, "sort"),
        ("get", f"/runs/{run.pk}/words", {"limit": 10**6}, 422, "limit"),
        ("get", f"/runs/{run.pk}/concordance", {"text": " "}, 422, "some text"),
        ("get", f"/runs/{waiting}/words", {}, 409, "queued"),
        ("get", f"/runs/{10**30}", {}, 404, "does not exist"),
        ("get", "/nothing", {}, 404, "openapi.json"),
    ]:
        response = api(method, path, data)
        assert (response.status_code, words in response.json()["detail"]) == (status, True), (
            response.text
        )
    assert (Run.objects.count(), api("get", "/lists").json()) == (2, [])


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [
        (DataError("value too long"), 422, "refused a value"),
        (OperationalError("server closed the connection"), 503, "did not answer"),
        (OperationalError("database or disk is full"), 507, "disk is full"),
    ],
)
def test_the_databases_errors_are_explained(api, client, monkeypatch, error, status, words):
    def fail(*arguments, **options):
        raise error

    monkeypatch.setattr("webapp.wordlists.models.WordList.save", fail)
    answer = api("post", "/lists", {"name": "People"})
    assert (answer.status_code, words in answer.json()["detail"]) == (status, True)
    form = {"name": "People", "role": "known"}
    page = client.post("/wordlists/new/", form, headers={"accept": "text/html"})
    assert (page.status_code, words in page.text) == (status, True)


def test_a_number_too_large_for_the_database_is_no_fault_of_the_program(client):
    assert client.post(f"/sharing/corpus/{10**30}/people/1/").status_code in (404, 422)


def test_pages_do_not_wait_for_the_api_to_be_imported(monkeypatch):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "webapp.settings")
    code = "import sys, webapp.wsgi, webapp.urls; assert 'ninja' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_where_matches_a_value_in_the_other_script(api, make_corpus, run_jobs):
    corpus = make_corpus({"poems.csv": "author,text\n陸游,天下為公\n蘇軾,大江東去\n"})
    created = api("post", "/runs", {"corpora": [corpus.pk], "where": {"author": ["陆游"]}}).json()
    run_jobs()
    assert api("get", f"/runs/{created['id']}").json()["summary"]["documents"] == 1


def test_concordance_counts_the_hits_in_commentary(api, make_run):  # noqa: F811
    run = make_run({"KR0x0001_001.txt": "#+TITLE: 紀\n<pb:KR0x0001_WYG_001-1a>¶\n天下(天下也)¶\n"})
    lines = api("get", f"/runs/{run.pk}/concordance", {"text": "天下"}).json()
    assert (lines["count"], lines["in_commentary"]) == (2, 1)


def test_words_take_every_filter_of_the_word_table(api, client, make_run):  # noqa: F811
    run = make_run({"a.txt": chronicle() + "\n三年。" * 30})

    def list_words(**query):
        return {row["word"] for row in api("get", f"/runs/{run.pk}/words", query).json()["items"]}

    everything = list_words()
    decide(client, run, "蘇軾", ACCEPTED)
    assert list_words(review="known") == {"蘇軾"}
    assert everything - list_words(no_numbers=True) == {"三年"}


@pytest.mark.parametrize(
    ("path", "query"),
    [
        ("/runs/{}/words", {"min_cuont": 5}),
        ("/runs/{}/words", {"review": "maybe"}),
        ("/runs/{}/concordance", {"text": "蘇軾", "wildcard": True}),
        ("/runs/{}", {"limit": 1}),
    ],
)
def test_an_unknown_option_is_refused_by_name(api, run, path, query):
    response = api("get", path.format(run.pk), query)
    assert response.status_code == 422
    assert list(query)[-1] in response.text


def test_an_export_survives_a_decision_made_meanwhile(api, client, run, run_jobs, monkeypatch):
    monkeypatch.setattr(exporting, "MAX_CHARACTERS_AT_ONCE", 10)
    path = f"/runs/{run.pk}/exports/words-csv"
    assert api("post", path).status_code == 202
    decide(client, run, "蘇軾", ["known", "person"])
    assert api("get", path).status_code == 202
    assert "Cancel" in client.get(f"/runs/{run.pk}/downloads/").text
    run_jobs()
    decide(client, run, "韓琦", ["known", "person"])
    assert "蘇軾" in api("get", path).getvalue().decode()
    assert api("post", path).status_code == 202


def test_a_damaged_run_gives_409(api, run):
    (run.result_folder / "codes.npy").unlink()
    response = api("get", f"/runs/{run.pk}/concordance", {"text": "蘇軾"})
    assert (response.status_code, "codes.npy" in response.text) == (409, True)
    assert api("get", f"/runs/{run.pk}").status_code == 409
    assert api("delete", f"/runs/{run.pk}").status_code == 204
