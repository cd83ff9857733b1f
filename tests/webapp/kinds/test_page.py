import csv
import shutil

import pytest
from django.urls import reverse

from tests.kinds.annals import KINDS, WORDS, text
from tests.webapp.runs.fixtures import page_text
from webapp.jobs.models import Job
from webapp.runs import learned, word_kinds
from webapp.wordlists import kind_decisions
from webapp.wordlists.models import Entry, WordList

PLACES = KINDS["place"]


@pytest.fixture
def make_annals(make_run, make_list):
    known = make_list(WORDS)
    return lambda: make_run({"annals.txt": text()}, word_lists=[known], min_count=400)


@pytest.fixture
def run(make_annals):
    return make_annals()


def post(client, run, view, **values):
    return client.post(reverse(f"kinds:{view}", args=[run.pk]), values, follow=True)


def offered(client, run, kind="place"):
    response = client.get(reverse("kinds:suggestions", args=[run.pk]), {"kind": kind})
    assert all(row["match"] == row["word"] for row in response.context["rows"])
    return [row["word"] for row in response.context["rows"]]


def sources(run, user):
    found = word_kinds.table(run, user).join(run.result.dictionary, on="id")
    return {word: (kind, source) for word, kind, source in found["word", "kind", "source"].rows()}


def test_examples_typed_or_ticked_bring_the_rest(client, run):
    assert "Give ten names" in page_text(client.get(reverse("kinds:index", args=[run.pk])))
    response = post(
        client, run, "add", kind="Place", words="扬州 潭縣、鄂鎮，New York", word="蘇關"
    )
    assert "kept for other runs: New York" in page_text(response)
    assert response.context["counts"] == [("place", 4)]
    assert set(offered(client, run)[:12]) == set(PLACES) - {"揚州", "潭縣", "鄂鎮", "蘇關"}


def test_an_attached_list_gives_examples(client, run, make_list):
    towns = make_list(PLACES[:6], role="reference")
    post(client, run, "add", kind="<town>", word_list=towns.pk)
    assert set(offered(client, run, "<town>")[:10]) == set(PLACES[6:])
    assert "<town>" not in page_text(client.get(reverse("kinds:index", args=[run.pk])))


def test_decisions_outlive_the_run_and_can_be_taken_back(client, user, run, make_annals):
    kind_decisions.confirm(user, PLACES[:6], "place")
    before = word_kinds.compute_revision(run, user)
    post(client, run, "decide", kind="place", verdict="no", word=PLACES[6])
    assert word_kinds.compute_revision(run, user) != before
    post(client, run, "decide", kind="place", verdict="yes", word=PLACES[7:9])
    run.delete()

    later = make_annals()
    assert set(offered(client, later)[:7]) == set(PLACES[9:])
    assert PLACES[6] not in sources(later, user)
    post(
        client, later, "decide", kind="place", verdict="undo", word=PLACES[6:8], seen=["no", "yes"]
    )
    assert {PLACES[6], PLACES[7]} < set(offered(client, later))


def test_a_change_of_mind_touches_only_that_kind(user):
    kind_decisions.reject(user, ["長安"], "place")
    kind_decisions.confirm(user, ["長安"], "place")
    kind_decisions.reject(user, ["長安"], "person")
    assert [entry.word for entry in kind_decisions.confirmed(user, "place")] == ["長安"]
    assert not kind_decisions.rejected(user, "place")


def test_lists_come_before_rules_and_rules_before_suggestions(user, run, make_list):
    assert sources(run, user)["甲子"] == ("date", "rule")
    assert word_kinds.by_word(run, user) == {}

    make_list(["甲子", PLACES[0]], kind="person")
    kind_decisions.confirm(user, PLACES[:8], "place")
    found = sources(run, user)
    assert found["甲子"] == ("person", "list")
    assert found["三卷"] == ("number", "rule")
    assert found[PLACES[0]] == ("place", "list")
    suggested = {word: kind for word, (kind, source) in found.items() if source == "suggested"}
    assert suggested == dict.fromkeys(PLACES[8:], "place")
    exported = word_kinds.by_word(run, user)
    assert [exported[word] for word in PLACES[7:9]] == ["place", "suggested place"]


def test_suggestions_filter_the_word_table_and_download(client, user, run):
    kind_decisions.confirm(user, PLACES[:8], "place")
    table = page_text(client.get(reverse("runs:words", args=[run.pk]), {"kind": "place"}))
    assert PLACES[-1] in table
    assert KINDS["office"][0] not in table
    content = client.get(reverse("kinds:download", args=[run.pk])).content.decode("utf-8-sig")
    assert next(csv.DictReader(content.splitlines()))["word"] in PLACES[8:]


def test_bad_input_is_refused_and_nothing_is_kept(client, run, stranger, make_list):
    theirs = make_list(["揚州"], owner=stranger)
    before = WordList.objects.count(), Entry.objects.count()
    assert "at least one example" in page_text(post(client, run, "add", kind="place"))
    assert "required" in page_text(post(client, run, "add", words="揚州"))
    assert "is not a word" in page_text(post(client, run, "add", kind="place", words="州" * 300))
    assert "valid choice" in page_text(post(client, run, "add", kind="x", word_list=theirs.pk))
    assert post(client, run, "decide", kind="place", verdict="so", word="揚州").status_code == 400
    assert (WordList.objects.count(), Entry.objects.count()) == before


def test_one_user_does_not_teach_another(client, run, stranger):
    kind_decisions.confirm(stranger, PLACES[:8], "place")
    assert offered(client, run) == []


def test_answers_never_go_to_a_colleagues_shared_list(user, stranger, make_corpus):
    kind_decisions.confirm(stranger, ["揚州"], "place")
    theirs = WordList.objects.get(owner=stranger)
    corpus = make_corpus({"a.txt": "天下"}, owner=stranger)
    corpus.word_lists.add(theirs)
    corpus.shares.create(user=user, role="editor")
    assert theirs in WordList.objects.editable_by(user)
    kind_decisions.confirm(user, ["長安"], "place")
    assert Entry.objects.get(word="長安").word_list.owner == user


def test_confirming_the_rest_leaves_what_was_decided_meanwhile(client, user, run):
    kind_decisions.confirm(user, PLACES[:1], "office")
    kind_decisions.reject(user, PLACES[1:2], "place")
    response = post(client, run, "decide", kind="place", verdict="yes", word=PLACES[:3])
    assert response.status_code == 409
    assert response.text.endswith(", ".join(PLACES[:2]))
    assert [entry.word for entry in kind_decisions.confirmed(user, "place")] == [PLACES[2]]
    assert kind_decisions.confirmed(user, "office").count() == 1

    knowing = post(client, run, "decide", kind="place", verdict="yes", word=PLACES[1], seen="no")
    assert knowing.status_code == 204
    typed = post(client, run, "add", kind="place", words=PLACES[0])
    assert f"replaced: {PLACES[0]} (office)" in page_text(typed)


def test_a_run_is_studied_in_a_job_for_which_the_page_waits(client, user, run, run_jobs):
    assert learned.is_studied(run)
    shutil.rmtree(run.folder / "kinds")
    kind_decisions.confirm(user, PLACES[:8], "place")
    for _ in range(2):
        waiting = client.get(reverse("kinds:suggestions", args=[run.pk]), {"kind": "place"})
        assert "<progress" in page_text(waiting)
    assert not learned.is_studied(run)
    assert Job.objects.filter(kind="kinds.study").count() == 1
    run_jobs()
    assert set(offered(client, run)[:8]) == set(PLACES[8:])
    assert not Job.objects.filter(kind="kinds.study").exists()
