import lxml.html
import pytest
from django.test import Client

from tests.webapp.review.sending import ACCEPTED, HIDDEN, REJECTED, decide, id_of, send
from tests.webapp.runs.fixtures import chronicle, page_text
from webapp.explore.forms import MapForm, TopicsForm
from webapp.runs.models import CorrectedParagraph, Run
from webapp.runs.starting import start_run
from webapp.sharing.models import Share
from webapp.wordlists.models import Entry, WordList

LINE = "王安石登泰山。"


@pytest.fixture
def run(make_run):
    return make_run({"a.txt": f"{LINE}\n{chronicle()}" + "\n三年。" * 30})


@pytest.fixture
def shown(client, run):
    def shown(**filters):
        return [row["word"] for row in client.get(f"/review/{run.pk}/", filters).context["rows"]]

    return shown


@pytest.fixture
def colleague(run, stranger):
    def join(role):
        Share.objects.create(corpus=run.corpora.get(), user=stranger, role=role)
        other = Client(headers={"host": "localhost"})
        other.force_login(stranger)
        return other

    return join


@pytest.fixture
def again(client, run_jobs):
    def again(run):
        client.post(f"/review/{run.pk}/again/")
        run_jobs()
        return Run.objects.get(earlier=run)

    return again


def entries():
    return set(Entry.objects.values_list("word_list__role", "word", "kind"))


def first_words(client, run):
    html = lxml.html.fromstring(page_text(client.get(f"/reader/{run.pk}/")))
    return [word.text_content() for word in html.xpath("//p[@data-at='0']/span[@data-word]")]


def test_a_word_is_in_one_list_at_a_time_and_keeps_its_note(client, run):
    decide(client, run, "蘇軾", ["known", "Person"])
    assert entries() == {("known", "蘇軾", "person")}
    Entry.objects.update(note="字子瞻")
    decide(client, run, "蘇軾", ["hidden", "person"], was=["known", "person"])
    decide(client, run, "蘇軾", HIDDEN, was=["hidden", "person"])
    assert (entries(), Entry.objects.get().note) == ({("hidden", "蘇軾", "")}, "字子瞻")
    decide(client, run, "蘇軾", None, was=HIDDEN)
    assert not entries()
    accepted = WordList.objects.get(role="known")
    assert [change.action for change in accepted.changes.all()] == ["removed", "added"]
    assert "蘇軾" in page_text(client.get(f"/wordlists/{accepted.pk}/history/"))


def test_the_filters_know_decisions_and_numbers(client, run, shown):
    everything = shown()
    decide(client, run, "蘇軾", REJECTED)
    assert shown(review="forbidden") == ["蘇軾"]
    assert set(everything) - set(shown(review="none", no_numbers="on")) == {"蘇軾", "三年"}
    unreviewed = client.get(f"/review/{run.pk}/unreviewed/").json()["words"]
    assert len(unreviewed) == len(everything) - 1


def test_further_rows_skip_nothing_when_decided_ones_have_left(client, run, shown):
    words = shown(sort="-count")
    for word in words[:3]:
        decide(client, run, word, ACCEPTED)
    assert shown(sort="-count", review="none", after=id_of(run, words[2])) == words[3:]


def test_nobody_overwrites_a_colleague_unseen(client, run, colleague):
    other = colleague("editor")
    decide(other, run, "蘇軾", REJECTED)
    answer = decide(client, run, "蘇軾", ACCEPTED)
    assert (answer["overtaken"][0][2], answer["by"]) == (REJECTED, "stranger")
    assert decide(client, run, "蘇軾", REJECTED)["overtaken"]
    assert not decide(other, run, "蘇軾", REJECTED, retry=True)["overtaken"]
    assert entries() == {("forbidden", "蘇軾", "")}

    send(other, run, "correct", [[1, None, True]])
    answer = send(client, run, "correct", [[1, None, False], [2, None, False]]).json()
    assert answer["overtaken"] == [[1, None, True]]
    assert CorrectedParagraph.objects.get().boundaries == {"1": True}


def test_a_reader_changes_nothing_that_others_see(run, colleague, stranger, run_jobs):
    other = colleague("reader")
    assert "data-act" not in page_text(other.get(f"/review/{run.pk}/"))
    assert send(other, run, "decide", [[0, None, ACCEPTED]]).status_code == 404
    assert send(other, run, "correct", [[1, None, True]]).status_code == 404
    assert other.post(f"/review/{run.pk}/again/").status_code == 404
    own = start_run(stranger, list(run.corpora.all()))
    run_jobs()
    decide(other, own, "蘇軾", ACCEPTED)
    assert not WordList.objects.visible_to(run.owner)


@pytest.mark.parametrize(
    ("what", "edits"),
    [
        ("decide", [[10**9, None, ACCEPTED]]),
        ("decide", [[0, None, ["reference", ""]]]),
        ("decide", [[0, None, ["known", "\0"]]]),
        ("decide", [[0, None, ACCEPTED]] * 2),
        ("decide", "x"),
        ("correct", [[0, None, True]]),
        ("correct", [[1, None, True], [20, None, True]]),
        ("correct", [[[1], None, 1]]),
    ],
)
def test_nonsense_is_refused(client, run, what, edits):
    assert send(client, run, what, edits).status_code == 400


def test_a_correction_shows_at_once_and_in_every_later_run(client, run, user, run_jobs):
    send(client, run, "correct", [[1, None, True], [4, None, True], [5, None, False]])
    later = start_run(user, list(run.corpora.all()))
    run_jobs()
    assert first_words(client, run) == ["王", "安石", "登", "泰山"]
    assert later.result.segment(LINE).tokens.starts.tolist()[-2:] == [4, 6]
    run.corpora.get().delete()
    run.delete()
    assert CorrectedParagraph.objects.exists()
    later.delete()
    assert not CorrectedParagraph.objects.exists()


def test_running_again_obeys_the_decisions_and_shows_the_change(client, run, again):
    decide(client, run, "參知政事", REJECTED)
    decide(client, run, "蘇軾", HIDDEN)
    send(client, run, "correct", [[4, None, True], [5, None, False]])
    run.corpora.get().delete()
    second = again(run)
    assert (second.result.forbidden, second.result.known) == (["參知政事"], [])
    context = client.get(f"/review/{second.pk}/changes/").context
    assert (context["rows"][0]["before"], context["rows"][0]["after"]) == (["泰", "山"], ["泰山"])
    assert "泰山" in context["found"].gained["word"]
    assert "參知政事" in page_text(client.get(f"/review/{second.pk}/changes/lost.csv"))
    assert "泰 山,泰山" in page_text(client.get(f"/review/{second.pk}/changes/passages.csv"))
    assert "參知政事" in page_text(client.get(f"/review/{second.pk}/changes/?part=lost&search=参"))

    decide(client, run, "參知政事", None, was=REJECTED)
    assert "參知政事" in again(second).result.words["word"]


def test_hidden_and_rejected_words_are_left_out_of_analyses(client, user, make_run):
    files = {"a.txt": chronicle() + "\n蘇軾。韓琦。" * 60, "b.txt": chronicle(seed=1)}
    run = make_run(files)

    def words(form):
        form = form(user, run, {k: v for k, v in form.defaults().items() if v is not None})
        form.is_valid()
        return set(form.select_words())

    def compared():
        return page_text(client.get(f"/comparison/{run.pk}/", {"field": "title", "value": "a"}))

    both = {id_of(run, "蘇軾"), id_of(run, "韓琦")}
    assert both <= words(MapForm)
    assert "蘇軾" in compared()
    decide(client, run, "蘇軾", HIDDEN)
    decide(client, run, "韓琦", REJECTED)
    assert not both & words(MapForm)
    assert words(TopicsForm) == both
    assert "蘇軾" not in compared()
