import csv

import pytest
from django.utils.html import escape

from analysis.results.exports import FORMATS
from tests.webapp.runs.fixtures import chronicle, page_text
from webapp.runs import exporting
from webapp.runs.models import Export
from webapp.wordlists import editing


def download(client, run, name):
    return client.post(f"/runs/{run.pk}/downloads/{name}/prepare/", follow=True)


def rows(response):
    content = response.getvalue()
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(content.decode("utf-8-sig").splitlines()))


def test_every_format_is_described_and_downloads(client, make_run):
    run = make_run()
    html = page_text(client.get(f"/runs/{run.pk}/downloads/"))
    for name, each in FORMATS.items():
        assert escape(each.description) in html
        response = download(client, run, name)
        assert response["Content-Disposition"].endswith(f'{each.suffix}"')
        assert response.getvalue()


def test_the_word_table_carries_the_kinds_that_the_lists_give_now(client, make_run, make_list):
    run, people = make_run(), make_list(["苏轼"], kind="person")

    def kinds():
        table = rows(download(client, run, "words-csv"))
        return {row["word"]: row["kind"] for row in table if row["kind"]}

    assert kinds() == {"蘇軾": "person"}
    editing.add(people, [("韓琦", "general")])
    assert kinds() == {"蘇軾": "person", "韓琦": "general"}
    assert Export.objects.count() == 1


def test_a_long_text_is_exported_by_one_job(client, make_run, run_jobs, monkeypatch):
    monkeypatch.setattr(exporting, "MAX_CHARACTERS_AT_ONCE", 10)
    run = make_run()
    assert "Cancel" in page_text(download(client, run, "sentences-csv"))
    job = Export.objects.get().job
    download(client, run, "sentences-csv")
    assert Export.objects.get().job == job
    run_jobs()
    assert "data-download-now" in page_text(client.get(job.result_url))
    table = rows(client.get(f"/runs/{run.pk}/downloads/sentences-csv/"))
    assert [row["text"] for row in table] == chronicle().split("\n")


def test_a_title_is_no_formula(client, make_run):
    run = make_run({"a.jsonl": '{"title": "=1+1", "text": "天下為公"}'})
    assert rows(download(client, run, "sentences-csv"))[0]["document"] == "'=1+1"


@pytest.mark.parametrize(("name", "stem"), [('../a\\b:"c"', "a b__c_"), ("...", "untitled")])
def test_any_name_of_a_run_makes_a_safe_file_name(client, make_run, name, stem):
    response = download(client, make_run(name=name), "words-csv")
    assert response["Content-Disposition"] == f'attachment; filename="{stem} - words.csv"'
