"""Decisions, patterns and kinds have the effects that the screens state."""

import io
import zipfile

import pytest
from lxml import html

from tests.results.editions import rows_of
from tests.webapp.concordance.pages import opened
from tests.webapp.review.sending import HIDDEN, REJECTED, decide, id_of, send
from tests.webapp.runs.fixtures import NAMES, chronicle
from webapp.runs import corrections, exclusions, word_kinds
from webapp.runs.models import Run
from webapp.runs.starting import start_run
from webapp.wordlists import kind_decisions
from webapp.wordlists.models import WordList


@pytest.fixture
def run(make_run):
    return make_run({"a.txt": chronicle() + "\n願陛下。臣曰。" * 30}, name="First reading")


def download_export(client, run, name):
    return client.post(f"/runs/{run.pk}/downloads/{name}/prepare/", follow=True).getvalue()


def read_tei(client, run):
    with zipfile.ZipFile(io.BytesIO(download_export(client, run, "tei"))) as archive:
        return b"".join(map(archive.read, archive.namelist())).decode()


def add_examples(client, run, word, kind):
    client.post(f"/kinds/{run.pk}/examples/", {"kind": kind, "words": word})


def test_pattern_rejects_words_now_and_in_the_next_run(client, run, run_jobs):
    page = client.post(f"/review/{run.pk}/patterns/", {"pattern": "*陛下"}, follow=True)
    assert "rejects 1 word of this run: 願陛下" in page.text
    assert exclusions.find_rejected_ids(run).to_list() == [id_of(run, "願陛下")]
    client.post(f"/review/{run.pk}/again/")
    run_jobs()
    words = Run.objects.get(earlier=run).result.dictionary["word"]
    assert not words.str.contains(".陛下$").any()
    client.post(f"/review/{run.pk}/patterns/", {"remove": "*陛下"})
    assert exclusions.find_rejected_ids(run).is_empty()


def test_latest_kind_wins_in_either_script(client, run, make_list):
    def get_exported_kind():
        rows = rows_of(download_export(client, run, "words-csv"))
        return next(row["kind"] for row in rows if row["word"] == "韓琦")

    add_examples(client, run, "韓琦", "place")
    assert get_exported_kind() == "place"
    decide(client, run, "韓琦", ["known", "person"])
    assert get_exported_kind() == "person"
    add_examples(client, run, "韩琦", "office")
    assert get_exported_kind() == "office"
    client.post(
        "/wordlists/add/", {"word": "韓琦", "word_list": make_list([]).pk, "kind": "general"}
    )
    assert get_exported_kind() == "general"


@pytest.mark.parametrize("decision", [HIDDEN, REJECTED])
def test_excluded_words_are_neither_suggested_nor_tagged(client, user, run, decision):
    add_examples(client, run, " ".join(NAMES[:3] + NAMES[4:]), "person")
    assert "蘇軾" in word_kinds.suggestions(run, user)["word"]
    add_examples(client, run, "蘇軾", "person")
    assert "<w>蘇軾</w></persName>" in read_tei(client, run)
    decide(client, run, "蘇軾", decision)
    assert "<w>蘇軾</w></persName>" not in read_tei(client, run)
    kind_decisions.forget(user, ["蘇軾"], "person")
    assert "蘇軾" not in word_kinds.suggestions(run, user)["word"]
    assert "蘇軾" not in client.get(f"/kinds/{run.pk}/?kind=").context["to_tick"]


def test_delete_pages_name_what_depends(client, run):
    decide(client, run, "蘇軾", ["known", "person"])
    accepted = WordList.objects.get(role="known")
    text = opened(client, f"/wordlists/{accepted.pk}/delete/").text_content()
    assert all(part in text for part in ("These runs lose them", "First reading", "lose the kinds"))
    assert "First reading" in client.get(f"/corpora/{run.corpora.get().pk}/delete/").text


def test_list_is_renamed_through_its_form(client, make_list):
    url = f"/wordlists/{make_list(['蘇軾']).pk}/edit/"
    (form,) = html.fromstring(client.get(url).text).xpath("//main//form")
    assert client.post(url, dict(form.form_values()) | {"name": "Poets"}).status_code == 302
    assert WordList.objects.get().name == "Poets"


def test_many_corrections_store_their_paragraph_once(client, user, make_run, run_jobs):
    line = chronicle(600).replace("\n", "").replace("。", "")
    first = make_run({"a.txt": line})
    send(client, first, "correct", [[offset, None, True] for offset in range(10, 4010, 20)])
    run = start_run(user, list(first.corpora.all()))
    run_jobs()
    run.refresh_from_db()
    assert len(run.result.corrections) == len(corrections.of_scope(run.scope)) == 200

    def measure_size(run):
        return sum(path.stat().st_size for path in run.folder.rglob("*") if path.is_file())

    assert measure_size(run) < measure_size(first) + 20 * len(line.encode())


def test_the_same_form_is_submitted_anew_after_a_decision(client, run, run_jobs):
    form = {"csrfmiddlewaretoken": "of one page"}
    for _ in range(2):
        client.post(f"/review/{run.pk}/again/", form)
    assert Run.objects.filter(earlier=run).count() == 1
    decide(client, run, "蘇軾", ["known", "person"])
    client.post(f"/review/{run.pk}/again/", form)
    assert Run.objects.filter(earlier=run).count() == 2


def test_a_repeated_download_has_the_latest_kinds(client, run, make_list):
    def download_again():
        url = f"/runs/{run.pk}/downloads/words-csv/prepare/"
        return client.post(url, {"csrfmiddlewaretoken": "of one page"}, follow=True).getvalue()

    assert b"general" not in download_again()
    make_list(["韓琦"], kind="general")
    assert b"general" in download_again()
