"""Keep shows its list, and defaults to one that belongs to the corpus."""

import pytest

from tests.webapp.concordance.pages import opened, texts
from webapp.wordlists.models import WordList

PHRASE = "万为开拓团"


@pytest.fixture
def make_url(make_corpus, read_dates, posts):
    return lambda: f"/trends/{read_dates(make_corpus({'posts.csv': posts})).corpus_id}/"


def get_form(client, url):
    return opened(client, f"{url}explore/?q={PHRASE}").get_element_by_id("keep")


def press_keep(client, url, word=PHRASE):
    form = get_form(client, url)
    client.post(form.action, dict(form.form_values()) | {"word": word})


def get_words(word_list):
    return set(word_list.entries.values_list("word", flat=True))


def test_keep_ignores_the_list_last_used_on_another_page(client, make_url, make_list):
    url, other_list = make_url(), make_list(["王安石"], name="Song officials")
    client.post("/wordlists/add/", {"word": "蘇軾", "word_list": other_list.pk})
    assert texts(get_form(client, url), ".//option")[0] == "Annals: kept phrases (a new list)"
    press_keep(client, url)
    assert get_words(other_list) == {"王安石", "蘇軾"}
    created = WordList.objects.get(name="Annals: kept phrases")
    assert (created.role, get_words(created)) == ("known", {PHRASE})
    assert client.get(f"{url}connect/?root=开拓团").context["kept"] == {PHRASE}


def test_default_list_survives_renaming_and_a_new_session(client, make_url):
    url = make_url()
    press_keep(client, url)
    WordList.objects.update(name="Renamed")
    client.cookies.clear()
    press_keep(client, url, "纪念碑")
    assert get_words(WordList.objects.get()) == {PHRASE, "纪念碑"}


def test_chosen_list_applies_only_to_its_corpus(client, make_url, make_list):
    url, other_url, chosen = make_url(), make_url(), make_list([])
    client.post(f"{url}keep/", {"word_list": chosen.pk})
    press_keep(client, url)
    press_keep(client, other_url, "纪念碑")
    assert get_words(chosen) == {PHRASE}
    assert get_words(WordList.objects.exclude(pk=chosen.pk).get()) == {"纪念碑"}


def test_keep_rejects_a_list_of_another_user(client, stranger, make_url, make_list):
    foreign = make_list([], owner=stranger)
    form = {"word": PHRASE, "word_list": foreign.pk}
    assert "Choose one of your lists" in client.post(f"{make_url()}keep/", form, follow=True).text
    assert [get_words(each) for each in WordList.objects.all()] == [set()]
