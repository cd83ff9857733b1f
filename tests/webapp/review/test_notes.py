"""A note outlasts every change of decision, and an export and import."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.webapp.concordance.pages import opened
from tests.webapp.review.sending import ACCEPTED, HIDDEN, decide
from webapp.wordlists.models import Entry, WordList

NOTE = '字子瞻, "東坡"\n=眉山人'


@pytest.fixture
def run(make_run):
    return make_run()


@pytest.fixture
def entry(client, run):
    decide(client, run, "蘇軾", ACCEPTED)
    Entry.objects.update(note=NOTE)
    return Entry.objects.get()


def open_entry_form(client, entry):
    """The URL and values of the entry's form, as a page that is left open holds them."""
    url = f"/wordlists/{entry.word_list_id}/entries/{entry.pk}/"
    (form,) = opened(client, url).xpath("//form[.//textarea[@name='note']]")
    return url, dict(form.form_values())


@pytest.mark.parametrize("decision", [ACCEPTED, HIDDEN])
def test_note_returns_after_clear(client, run, entry, decision):
    decide(client, run, "蘇軾", None, was=ACCEPTED)
    assert not Entry.objects.exists()
    assert "字子瞻" in client.get(f"/review/{run.pk}/").text
    decide(client, run, "蘇軾", decision)
    assert Entry.objects.get().note == NOTE


def test_note_is_saved_after_the_word_was_hidden(client, run, entry):
    url, values = open_entry_form(client, entry)
    decide(client, run, "蘇軾", HIDDEN, was=ACCEPTED)
    assert client.post(url, values | {"note": "字和仲"}).status_code == 302
    assert list(Entry.objects.values_list("word_list__role", "note")) == [("hidden", "字和仲")]


def test_note_is_saved_after_the_decision_was_undone(client, run, entry):
    url, values = open_entry_form(client, entry)
    decide(client, run, "蘇軾", None, was=ACCEPTED)
    assert client.post(url, values | {"note": "字和仲"}).status_code == 302
    assert not Entry.objects.exists()
    decide(client, run, "蘇軾", ACCEPTED)
    assert Entry.objects.get().note == "字和仲"


def test_a_lists_own_csv_brings_its_notes(client, entry):
    content = client.get(f"/wordlists/{entry.word_list_id}/export.csv").getvalue()
    file = SimpleUploadedFile("list.csv", content)
    client.post("/wordlists/new/", {"name": "Copy", "role": "known", "file": file})
    copied = WordList.objects.get(name="Copy").entries.get()
    assert (copied.word, copied.note) == ("蘇軾", NOTE)
