import pytest

from tests.webapp.runs.fixtures import NAMES, OFFICES, page_text
from webapp.wordlists import editing
from webapp.wordlists.models import WordList


@pytest.fixture
def run(make_run):
    return make_run()


@pytest.fixture
def table(client, run):
    def table(column="word", **filters):
        return [row[column] for row in client.get(run.get_absolute_url(), filters).context["page"]]

    return table


def test_the_table_is_ranked_and_can_be_sorted(run, table):
    assert table() == run.result.words["word"].to_list()
    assert set(table()) >= {*NAMES, *OFFICES}
    assert table("count", sort="-count") == sorted(table("count"), reverse=True)


def test_filters_come_from_the_url(table):
    assert table(search="司马") == ["司馬光"]
    assert set(table("length", min_length=3, max_length=4)) == {3, 4}
    assert set(table("length", group="single")) == {1}


def test_a_filter_that_makes_no_sense_is_named_and_left_out(client, run, table):
    assert table(min_count="many", sort="id", page="x") == table()
    assert "“Lowest count” was left out" in page_text(
        client.get(run.get_absolute_url(), {"min_count": -1})
    )


def test_a_simplified_list_filters_a_traditional_text_and_gives_kinds(table, make_list):
    people = make_list(["苏轼", "韩琦", "李白"], role="reference", kind="person")
    assert set(table(inside=people.pk)) == set(table(kind="person")) == {"蘇軾", "韓琦"}
    assert set(table(outside=people.pk)) == set(table()) - {"蘇軾", "韓琦"}


def test_the_table_follows_a_list_as_it_changes(table, make_list):
    people = make_list(["蘇軾"])
    assert table(inside=people.pk) == ["蘇軾"]
    editing.remove(people, ["蘇軾"])
    assert table(inside=people.pk) == []


def test_known_words_give_their_kind_before_a_reference_and_forbidden_ones_none(table, make_list):
    make_list(["蘇軾"], role="forbidden", kind="noise")
    make_list(["蘇軾"], role="reference", kind="place")
    make_list(["蘇軾", "韓琦"], kind="person")
    assert table("kind", search="蘇軾") == ["person"]


def test_ticked_words_go_to_a_new_list_and_more_follow(client, run, table):
    client.post("/wordlists/add/", {"word": ["蘇軾"], "name": "Finds", "kind": "poet"})
    finds = WordList.objects.get(name="Finds", role="known")
    client.post(
        f"/runs/{run.pk}/send/?max_length=3&min_length=3", {"word_list": finds.pk, "kind": "office"}
    )
    assert table(kind="poet") == ["蘇軾"]
    assert set(table(kind="office")) == set(table(min_length=3, max_length=3)) > {"王安石"}


def test_searches_lists_and_kinds_stay_text(client, run, make_list):
    make_list(["蘇軾"], name="<script>", kind="<script>")
    for filters in ({}, {"search": '"><script>[(\\'}):
        assert "<script>" not in page_text(client.get(run.get_absolute_url(), filters))
