import re

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from analysis.discovery.settings import CHOICES, RANGES
from tests.webapp.runs.fixtures import chronicle, page_text
from webapp.corpora import documents
from webapp.corpora.models import VariantTable
from webapp.jobs.models import Job
from webapp.runs import wording
from webapp.runs.forms import subset_value
from webapp.runs.models import Run
from webapp.runs.tabs import Tab
from webapp.wordlists import editing

POEMS = "author,title,text\n蘇軾,甲,明月幾時有\n陸游,乙,死去元知萬事空\n蘇軾,丙,大江東去\n"


@pytest.fixture
def corpus(make_corpus):
    return make_corpus({"annals.txt": chronicle()})


@pytest.fixture
def start(client, run_jobs):
    def start(*corpora, **fields):
        response = client.post("/runs/new/", {"corpora": [each.pk for each in corpora]} | fields)
        assert response.status_code == 302, response.context["form"].errors
        run_jobs()
        return Run.objects.first()

    return start


def titles(run):
    return run.result.documents["title"].to_list()


def test_choosing_a_corpus_is_enough(client, corpus, start):
    run = start(corpus)
    assert run.name == "Annals, run 1"
    assert "王安石" in page_text(client.get(run.get_absolute_url()))
    assert start(corpus).name == "Annals, run 2"
    assert "Annals, run 2" in page_text(client.get(corpus.get_absolute_url()))


def test_every_setting_and_choice_is_explained():
    assert wording.SETTINGS.keys() == CHOICES.keys() | RANGES.keys()
    for name, choices in CHOICES.items():
        assert set(choices) <= wording.OPTIONS[name].keys()


@pytest.mark.parametrize("grains", [("terms",), ("terms", "words")])
def test_the_grain_is_offered_when_there_is_a_choice(client, corpus, monkeypatch, grains):
    monkeypatch.setitem(CHOICES, "grain", grains)
    assert ("as a linguist" in page_text(client.get("/runs/new/"))) == (len(grains) == 2)


def test_a_number_out_of_range_is_refused_in_the_language_of_the_page(client, corpus):
    sent = {"corpora": corpus.pk} | dict.fromkeys(RANGES, 0)
    answer = client.post("/runs/new/", sent, headers={"accept-language": "zh-Hant"})
    errors = answer.context["form"].errors
    assert errors.keys() == RANGES.keys()
    assert not re.search("[a-z]", "".join(error for (error,) in errors.values()))


def test_the_corpora_of_one_run_can_be_compared(client, corpus, make_corpus, start):
    run = start(corpus, make_corpus({"poems.csv": POEMS}, name='"Poems"'))
    assert run.result.document(1).metadata["author"] == "蘇軾"
    groups = client.get(f"/comparison/{run.pk}/").context["page"]
    assert [(row["group"], row["documents"]) for row in groups] == [("Annals", 1), ('"Poems"', 3)]


def test_a_run_takes_several_corpora_or_part_of_one(client, corpus, make_corpus, start):
    poems = make_corpus({"poems.csv": POEMS}, name="Poems")
    assert titles(start(corpus, poems)) == ["annals", "甲", "乙", "丙"]
    assert titles(start(poems, where=subset_value("author", "蘇軾"))) == ["甲", "丙"]
    ticked = documents.catalogue(poems)["id"][1]
    form = client.get("/runs/new/", {"corpus": poems.pk, "document": ticked}).context["form"]
    assert titles(start(poems, documents=form["documents"].value())) == ["乙"]


def test_a_run_reads_documents_as_they_were_edited(make_corpus, start):
    poems = make_corpus({"poems.csv": POEMS})
    first, second, third = documents.catalogue(poems)["id"]
    documents.edit(poems, {third: {"title": "赤壁"}, first: {"metadata:author": "東坡"}})
    documents.remove(poems, [second])
    result = start(poems).result
    assert result.documents["title"].to_list() == ["甲", "赤壁"]
    assert [result.document(n) for n in range(2)] == documents.documents_of([poems])


def test_a_value_chosen_on_the_corpus_page_arrives_ticked(client, make_corpus):
    poems = make_corpus({"poems.csv": POEMS})
    html = page_text(
        client.get("/runs/new/", {"corpus": poems.pk, "field": "author", "value": "陸游"})
    )
    assert " checked> 陸游" in html
    assert " checked> 蘇軾" not in html


def test_a_run_is_frozen_when_it_is_started(client, user, corpus, make_list, run_jobs):
    known, forbidden = make_list(["之乎者"]), make_list(["王安石"], role="forbidden")
    client.post("/runs/new/", {"corpora": corpus.pk, "known": known.pk, "forbidden": forbidden.pk})
    editing.add(known, [("也而", "")])
    forbidden.delete()
    corpus.delete()
    VariantTable.objects.create(owner=user, enabled=False)
    run_jobs()
    result = Run.objects.get().result
    assert (result.known, result.forbidden) == (["之乎者"], ["王安石"])
    assert result.document(0).text == chronicle()
    assert result.variants.fold("髙") == "高"
    assert "王安石" not in result.words["word"]


def test_a_run_is_repeated_with_its_settings_and_training_text(client, corpus, start):
    training = SimpleUploadedFile("cut.txt", "王安石/nr 曰/v\n".encode("big5"))
    first = start(corpus, training=training, encoding="big5hkscs", max_length=6)
    form = client.get("/runs/new/", {"like": first.pk}).context["form"]
    assert form.shows_advanced
    second = start(corpus, **{name: form[name].value() for name in ("max_length", "training_of")})
    assert second.result.settings.max_length == 6
    assert second.result.training == [["王安石", "曰"]]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"max_length": 1}, "greater than or equal to 2"),
        ({"corpora": []}, "Tick at least one corpus"),
        ({"where": subset_value("author", "nobody")}, "No document of “Annals”"),
        ({"training": SimpleUploadedFile("raw.txt", "天下為公".encode())}, "raw.txt"),
    ],
)
def test_impossible_choices_are_explained_and_the_rest_kept(client, corpus, fields, cause):
    html = page_text(client.post("/runs/new/", {"corpora": corpus.pk, "name": "Mine"} | fields))
    assert cause in html
    assert 'value="Mine"' in html
    assert not Run.objects.exists()


def test_a_corpus_that_is_still_arriving_is_not_run_in_part(client, corpus):
    Job.objects.update(state=Job.State.RUNNING)
    assert "still being imported" in page_text(client.post("/runs/new/", {"corpora": corpus.pk}))


def test_a_text_with_nothing_to_model_is_refused_in_the_form(make_corpus, start):
    with pytest.raises(AssertionError, match="nothing to model"):
        start(make_corpus({"a.txt": "Call me Ishmael."}))
    assert not Run.objects.exists()


def test_a_run_is_cancelled_and_retried_and_then_opens_its_words(client, corpus, run_jobs):
    waiting = client.post(f"/runs/quick/?corpus={corpus.pk}").url
    assert "Counting candidates" in page_text(client.get(waiting))
    job = Run.objects.get().job
    job.cancel()
    run_jobs()
    assert "This was cancelled" in page_text(client.get(waiting))
    job.retry()
    run_jobs()
    assert client.get(waiting).url == Run.objects.get().get_absolute_url()


def test_notices_are_shown_with_the_words(client, make_run, make_list):
    run = make_run(word_lists=[make_list(["未見之詞"])])
    assert "未見之詞" in page_text(client.get(run.get_absolute_url()))


def test_a_run_is_renamed_and_its_name_stays_text(client, make_run):
    run = make_run()
    client.post(f"/runs/{run.pk}/rename/", {"name": "<script>"})
    for url in ("", *(f"{run.pk}/{tab}" for tab in ("", "about/", "downloads/", "delete/"))):
        html = page_text(client.get(f"/runs/{url}"))
        assert "<script>" not in html
        assert "&lt;script&gt;" in html


def test_a_name_that_somebody_has_changed_is_not_replaced_unseen(client, make_run):
    run = make_run()
    seen = client.get(f"/runs/{run.pk}/about/").context["form"]["seen"].value()
    client.post(f"/runs/{run.pk}/rename/", {"name": "Theirs", "seen": seen})
    answer = client.post(f"/runs/{run.pk}/rename/", {"name": "Mine", "seen": seen})
    assert "changed this to “Theirs”" in page_text(answer)
    assert Run.objects.get().name == "Theirs"
    form = answer.context["form"]
    client.post(f"/runs/{run.pk}/rename/", {name: form[name].value() for name in form.fields})
    assert Run.objects.get().name == "Mine"


def test_deleting_asks_first_and_leaves_no_file(
    client, make_run, django_capture_on_commit_callbacks
):
    run = make_run()
    client.post(f"/runs/{run.pk}/downloads/words-csv/prepare/")
    client.get(f"/runs/{run.pk}/delete/")
    assert run.folder.exists()
    with django_capture_on_commit_callbacks(execute=True):
        client.post(f"/runs/{run.pk}/delete/")
    assert not run.folder.exists()
    assert not Job.objects.filter(pk=run.job_id).exists()


def test_another_app_adds_a_tab(client, make_run, monkeypatch):
    tabs = [Tab(15, "Extra", "runs:variants")]
    monkeypatch.setattr(apps.get_app_config("jobs"), "run_tabs", tabs, raising=False)
    html = page_text(client.get(make_run().get_absolute_url()))
    assert html.index(">Words</a>") < html.index(">Extra</a>") < html.index(">Read</a>")


def test_a_strangers_run_and_corpus_are_out_of_reach(client, stranger, make_run):
    run = make_run(owner=stranger)
    for url in ("", "about/", "delete/", "variants.txt", "downloads/", "downloads/words-csv/"):
        assert client.get(f"/runs/{run.pk}/{url}").status_code == 404
    for url in ("send/", "rename/", "delete/", "downloads/words-csv/prepare/"):
        assert client.post(f"/runs/{run.pk}/{url}").status_code == 404
    for url in ("", "contents/"):
        assert client.get(f"/reader/{run.pk}/{url}").status_code == 404
    corpus = run.corpora.get()
    assert client.post(f"/runs/quick/?corpus={corpus.pk}").status_code == 404
    client.post("/runs/new/", {"corpora": corpus.pk})
    assert Run.objects.count() == 1
