"""Only those who may see a list see its entries, and it affects only the runs that chose it."""

import pytest
from django.core.files.base import ContentFile
from django.urls import reverse
from lxml import html

from tests.webapp.concordance.pages import opened
from tests.webapp.review.sending import ACCEPTED, decide, id_of, send
from tests.webapp.runs.fixtures import chronicle
from webapp.accounts import managing
from webapp.accounts.models import Token
from webapp.corpora.importing import add_files
from webapp.corpora.models import Corpus
from webapp.runs import corrections, decisions, exclusions, word_kinds
from webapp.runs.models import Run
from webapp.runs.starting import start_run
from webapp.sharing.models import PublicLink

SECRET = "密奏之人"


@pytest.fixture
def owner(db):
    return managing.create("owner")


@pytest.fixture
def colleague(owner):
    return managing.create("colleague")


@pytest.fixture
def private_list(owner, make_list):
    return make_list(["王安石", SECRET], owner=owner, name="Suspects")


@pytest.fixture
def run(owner, make_run, private_list):
    return make_run(owner=owner, word_lists=[private_list])


def read_run_pages(client, run, user=None):
    paths = ["/runs/{}/", "/runs/{}/about/", "/publication/{}/", "/review/{}/"]
    text = "".join(client.get(path.format(run.pk)).text for path in paths)
    if user:
        headers = {"authorization": f"Bearer {Token.issue(user, 'tests')}"}
        text += str(client.get(f"/api/v1/runs/{run.pk}", headers=headers).json())
    return text


@pytest.mark.parametrize("is_list_deleted", [False, True])
def test_absent_entries_are_named_only_to_those_who_see_the_list(
    run, owner, colleague, private_list, client_of, is_list_deleted
):
    run.corpora.get().shares.create(user=colleague, role="editor")
    visitor = client_of()
    visitor.get(PublicLink.objects.create(run=run, publisher=owner).get_absolute_url())
    if is_list_deleted:
        private_list.delete()
    assert SECRET in read_run_pages(client_of(owner), run)
    for text in (
        read_run_pages(client_of(colleague), run, colleague),
        read_run_pages(visitor, run),
    ):
        assert "王安石" in text
        assert SECRET not in text
    assert client_of(colleague).post(f"/publication/{run.pk}/bundle/prepare/").status_code == 404


def test_sharing_the_list_shows_its_notice(run, colleague, private_list, client_of):
    corpus = run.corpora.get()
    corpus.shares.create(user=colleague, role="reader")
    corpus.word_lists.add(private_list)
    assert read_run_pages(client_of(colleague), run, colleague).count(SECRET) >= 2


def test_a_corpus_with_a_reused_id_starts_without_decisions(
    run, owner, colleague, client_of, run_jobs
):
    decide(client_of(owner), run, "蘇軾", ACCEPTED)
    send(client_of(owner), run, "correct", [[2, None, True]])
    corpus_id = run.corpora.get().pk
    Corpus.objects.filter(pk=corpus_id).delete()

    corpus = Corpus.objects.create(pk=corpus_id, owner=colleague, name="Other")
    add_files(corpus, colleague, [("a.txt", ContentFile(chronicle().encode()))])
    run_jobs()
    corpus.refresh_from_db()
    other = start_run(colleague, [corpus])
    run_jobs()
    other.refresh_from_db()
    assert decisions.table(other).is_empty()
    assert corrections.of_scope(other.scope) == []
    decide(client_of(colleague), other, "韓琦", ACCEPTED)
    assert decisions.table(run)["id"].to_list() == [id_of(run, "蘇軾")]
    assert corrections.of_scope(run.scope)


@pytest.mark.parametrize("is_ticked", [False, True])
def test_share_form_keeps_its_ticks_after_an_error(run, owner, private_list, client_of, is_ticked):
    url, client = f"/sharing/corpus/{run.corpora.get().pk}/", client_of(owner)
    assert opened(client, url).xpath("//input[@name='word_list'][@checked]")
    values = {"names": "nobody", "role": "reader", "word_list": [private_list.pk] * is_ticked}
    (box,) = html.fromstring(client.post(url, values).text).xpath("//input[@name='word_list']")
    assert box.checked == is_ticked


def test_lists_shared_through_one_corpus_do_not_affect_another(
    run, owner, colleague, make_list, make_run
):
    hidden = make_list(["蘇軾"], role="hidden", owner=owner)
    places = make_list(["韓琦"], role="reference", kind="place", owner=owner)
    corpus = run.corpora.get()
    corpus.shares.create(user=colleague, role="reader")
    corpus.word_lists.add(hidden, places)

    own_run = make_run(owner=colleague)
    assert exclusions.find_excluded_ids(own_run).is_empty()
    assert word_kinds.from_lists(own_run, colleague).is_empty()
    assert word_kinds.from_lists(run, colleague).rows() == [(id_of(run, "韓琦"), "place")]
    chosen = make_run(owner=colleague, word_lists=[hidden])
    assert exclusions.find_excluded_ids(chosen).to_list() == [id_of(chosen, "蘇軾")]
    corpus.word_lists.clear()
    assert exclusions.find_excluded_ids(chosen).is_empty()


@pytest.mark.parametrize(
    ("actor", "is_allowed"), [("owner", True), ("colleague", True), ("third", False)]
)
def test_a_demoted_editors_list_can_be_withdrawn(
    run, owner, colleague, make_list, client_of, actor, is_allowed
):
    users = {"owner": owner, "colleague": colleague, "third": managing.create("third")}
    corpus, word_list = run.corpora.get(), make_list(["蘇軾"], owner=colleague)
    corpus.shares.create(user=colleague, role="reader")
    corpus.shares.create(user=users["third"], role="editor")
    corpus.word_lists.add(word_list)

    client = client_of(users[actor])
    page_url = (
        word_list.get_absolute_url() if actor == "colleague" else f"/sharing/corpus/{corpus.pk}/"
    )
    action = reverse("sharing:withdraw", args=[corpus.pk, word_list.pk])
    assert (
        bool(opened(client, page_url).xpath("//form[@action=$url]//button", url=action))
        == is_allowed
    )
    client.post(action)
    assert corpus.word_lists.exists() != is_allowed


def test_a_demoted_editor_has_no_say_through_their_own_run(
    run, owner, colleague, make_list, client_of, run_jobs
):
    corpus, client = run.corpora.get(), client_of(colleague)
    share = corpus.shares.create(user=colleague, role="editor")
    hidden = make_list(["韓琦"], role="hidden", owner=colleague, name="Editor's own")
    own_run = start_run(colleague, [corpus], word_lists=[hidden])
    run_jobs()
    own_run.refresh_from_db()
    client.post(f"/runs/{run.pk}/hidden/", {"hidden": hidden.pk})
    assert len(exclusions.find_excluded_ids(run)) == len(exclusions.find_excluded_ids(own_run)) == 1
    assert opened(client_of(owner), f"/runs/{run.pk}/about/").xpath(
        "//input[@name='hidden'][@checked]"
    )

    share.role = "reader"
    share.save()
    assert all(exclusions.find_excluded_ids(each).is_empty() for each in (run, own_run))
    assert client.get(f"/review/{own_run.pk}/").status_code == 200
    assert send(client, own_run, "decide", [[1, None, ACCEPTED]]).status_code == 404
    assert send(client, own_run, "correct", [[2, None, True]]).status_code == 404


def test_a_colleagues_decisions_give_no_kinds_in_another_corpus(
    run, owner, colleague, make_run, client_of
):
    other = make_run(owner=owner)
    decide(client_of(owner), run, "蘇軾", ["known", "person"])
    assert word_kinds.from_lists(other, owner).rows() == [(id_of(other, "蘇軾"), "person")]
    run.corpora.get().shares.create(user=colleague, role="editor")
    decide(client_of(colleague), run, "韓琦", ["known", "place"])
    assert word_kinds.from_lists(run, owner).height == 2
    assert word_kinds.from_lists(other, owner).is_empty()


def test_running_again_copies_no_private_entry_that_the_text_lacks(
    owner, colleague, make_list, make_run, client_of, run_jobs
):
    forbidden = make_list([SECRET, f"*{SECRET}", "*政事"], role="forbidden", owner=owner)
    first = make_run(owner=owner, word_lists=[forbidden])
    first.corpora.get().shares.create(user=colleague, role="editor")
    client_of(colleague).post(f"/review/{first.pk}/again/")
    run_jobs()
    assert Run.objects.get(earlier=first).result.forbidden == ["*政事"]
