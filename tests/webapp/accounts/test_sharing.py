import re

import pytest
from django.core.exceptions import PermissionDenied

from tests.webapp.runs.fixtures import chronicle
from webapp.accounts.models import User
from webapp.corpora import documents
from webapp.jobs.models import Job
from webapp.runs import tasks
from webapp.runs.starting import start_run
from webapp.sharing.models import PublicLink, Share


@pytest.fixture
def editor(stranger):
    return User.objects.create_user("editor")


@pytest.fixture
def reader(stranger):
    return User.objects.create_user("reader")


@pytest.fixture
def corpus(make_corpus, editor, reader):
    corpus = make_corpus({"a.txt": chronicle()})
    corpus.shares.create(user=editor, role="editor")
    corpus.shares.create(user=reader, role="reader")
    return corpus


def who(row):
    """The names of those who see the row; in capitals, if they can change it too."""
    rows = type(row).objects
    return {
        user.username.upper() if row in rows.editable_by(user) else user.username
        for user in User.objects.all()
        if row in rows.visible_to(user)
    }


EVERYONE = {"LOCAL", "EDITOR", "reader"}


def test_runs_uploads_and_jobs_follow_the_corpus(corpus, user, editor):
    upload, runs = corpus.uploads.get(), [start_run(each, [corpus]) for each in (user, editor)]
    for row in (corpus, upload, upload.job, *runs, *(run.job for run in runs)):
        assert who(row) == EVERYONE


def test_a_readers_run_is_his_own(corpus, reader):
    run = start_run(reader, [corpus])
    assert who(run) == who(run.job) == {"READER"}


def test_who_loses_the_corpus_loses_his_runs_of_it_and_takes_his_lists(
    corpus, client, editor, reader, make_list
):
    runs = [start_run(each, [corpus]) for each in (editor, reader)]
    corpus.word_lists.add(word_list := make_list(["蘇軾"], owner=editor))
    for each in (editor, reader):
        client.post(f"/sharing/corpus/{corpus.pk}/people/{each.pk}/", {"remove": "1"})
    assert [who(row) for row in (*runs, word_list)] == [{"LOCAL"}, set(), {"EDITOR"}]
    corpus.delete()
    assert [who(run) for run in runs] == [{"LOCAL"}, set()]


def test_a_run_of_two_corpora_needs_both_even_when_one_is_deleted(
    corpus, user, editor, make_corpus
):
    licensed = make_corpus({"b.txt": chronicle()})
    run = start_run(user, [corpus, licensed])
    assert who(run) == {"LOCAL"}
    licensed.shares.create(user=editor, role="reader")
    assert who(run) == {"LOCAL", "editor"}
    licensed.delete()
    assert who(run) == {"LOCAL"}


def test_deleting_a_corpus_does_not_win_a_colleagues_text(corpus, editor, make_corpus):
    run = start_run(editor, [corpus, make_corpus({"b.txt": chronicle()}, owner=editor)])
    corpus.delete()
    assert who(run) == {"EDITOR"}


def test_sharing_offers_the_lists_of_its_runs(client, user, editor, reader, make_run, make_list):
    used, other = make_list(["蘇軾"]), make_list(["韓琦"])
    url = f"/sharing/corpus/{make_run(word_lists=[used]).corpora.get().pk}/"
    ticked = re.findall(r'name="word_list" value="(\d+)" checked', client.get(url).text)
    assert "no such account: x" in client.post(url, {"names": "reader x", "role": "reader"}).text
    assert not Share.objects.exists()
    client.post(url, {"names": "Editor，reader", "role": "editor", "word_list": ticked})
    client.post(f"{url}people/{reader.pk}/", {"role": "reader"})
    assert (who(used), who(other)) == (EVERYONE, {"LOCAL"})


def test_only_the_owner_passes_on_publishes_or_deletes(
    corpus, editor, client_of, make_list, make_corpus, run_jobs
):
    corpus.word_lists.add(word_list := make_list(["蘇軾"]))
    own, run = make_corpus({"b.txt": "文"}, owner=editor), start_run(editor, [corpus])
    run_jobs()
    client = client_of(editor)
    client.post(f"/sharing/corpus/{own.pk}/lists/", {"word_list": word_list.pk})
    assert not own.word_lists.exists()
    for url in (
        f"/sharing/corpus/{corpus.pk}/",
        f"/sharing/run/{run.pk}/",
        f"/corpora/{corpus.pk}/delete/",
        f"/wordlists/{word_list.pk}/delete/",
    ):
        assert client.post(url, {"names": "stranger", "role": "reader"}).status_code in (403, 404)


@pytest.mark.parametrize("logged_in", [False, True])
def test_a_link_opens_one_run_until_it_is_revoked(client, stranger, make_run, client_of, logged_in):
    run, other = make_run(), make_run()
    client.post(f"/sharing/run/{run.pk}/")
    link = PublicLink.objects.get().get_absolute_url()
    visitor = client_of(stranger if logged_in else None)
    assert "王安石" in visitor.get(link, follow=True).text
    assert visitor.get(other.get_absolute_url()).status_code in (302, 404)
    client.post(f"/sharing/run/{run.pk}/revoke/")
    assert visitor.get(run.get_absolute_url()).status_code in (302, 404)
    client.post(f"/sharing/run/{run.pk}/")
    assert visitor.get(link).status_code == 404


def test_a_visitor_can_start_no_job(db):
    with pytest.raises(PermissionDenied):
        tasks.export.start(User.visitor(1), export_id=1)
    assert not Job.objects.exists()


def form_of(client, url):
    found = re.findall(
        r'<input type="(?:text|hidden)" name="(.+?)"(?: value="(.*?)")?', client.get(url).text
    )
    return dict(found)


def test_two_people_editing_one_entry_lose_nothing(corpus, client, editor, client_of, make_list):
    corpus.word_lists.add(word_list := make_list(["蘇軾"]))
    entry, colleague = word_list.entries.get(), client_of(editor)
    url = f"/wordlists/{word_list.pk}/entries/{entry.pk}/"
    opened = form_of(client, url)
    colleague.post(url, opened | {"kind": "person"})
    assert client.post(url, opened | {"note": "Dongpo"}).status_code == 302
    told = colleague.post(url, opened | {"kind": "person", "note": "Zizhan"}).text
    assert "changed this to “Dongpo”" in told
    assert "Zizhan</textarea>" in told
    assert word_list.entries.values_list("kind", "note").get() == ("person", "Dongpo")
    (seen,) = re.findall(r'name="seen" value="(.*?)"', told)
    colleague.post(url, opened | {"kind": "person", "note": "Zizhan", "seen": seen})
    assert word_list.entries.values_list("kind", "note").get() == ("person", "Zizhan")


def test_a_stale_page_does_not_undo_a_documents_new_title(corpus, client, editor, client_of):
    url = f"/corpora/{corpus.pk}/documents/{documents.catalogue(corpus)['id'][0]}/edit/"
    opened = form_of(client, url)
    client_of(editor).post(url, opened | {"title": "本紀"})
    client.post(url, opened | {"new_field": "author", "new_value": "脫脫"})
    corpus.refresh_from_db()
    (document,) = documents.documents_of([corpus])
    assert (document.title, document.metadata["author"]) == ("本紀", "脫脫")
