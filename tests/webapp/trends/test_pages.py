import pytest
from django.urls import reverse

from webapp.corpora import documents
from webapp.trends.models import Chronology


@pytest.fixture
def corpus(make_corpus, posts, read_dates):
    corpus = make_corpus({"posts.csv": posts})
    read_dates(corpus)
    return corpus


@pytest.fixture
def get(client, corpus):
    return lambda name, **query: client.get(reverse(f"trends:{name}", args=[corpus.pk]), query)


def test_the_timeline_tells_the_story(get):
    (story,) = get("stories").context["page"]
    assert story["date"] == "2011-08-04"
    assert {story["phrase"], story["others"][0]["phrase"]} == {"万为开拓团", "纪念碑被泼红漆"}
    assert len(get("stories", q="紀念碑").context["page"]) == 1
    assert len(get("stories", to="2011-07").context["page"]) == 0
    assert "2011-08-04" in get("stories", csv=1).text


def test_the_explorer_leaves_out_a_day_without_text(get):
    chart = get("explore", q="開拓團， <i>", measure="count").context["chart"]
    assert "2011-07-28" not in chart["axis"]["labels"]
    assert [(line["name"], sum(line["values"])) for line in chart["lines"]] == [
        ("開拓團", 20),
        ("<i>", 20),
    ]
    assert '&amp;bins=11-11">2011-08-04</a>' in get("explore", q="開拓團").text
    assert "開拓團,2011-08-04,20," in get("explore", q="開拓團", csv=1).text


def test_the_connector_draws_the_chain_or_says_why_not(get):
    lines = get("connect", root="开拓团").context["chart"]["lines"]
    assert [line["name"] for line in lines] == ["万为开拓团", "万为开", "为开拓", "开拓团"]
    assert "too rare" in get("connect", root="風馬牛").text
    assert "cannot be read" in get("connect", root="开拓团", to="soon").text


def test_passages_lead_to_their_documents(get, client, corpus):
    response = get("passages", q="开拓团", bins="11-11")
    assert "<i>" not in response.text
    lines = response.context["lines"]
    assert [line["date"] for line in lines] == ["2011-08-04"] * 20
    assert (
        "万为开拓团"
        in client.get(reverse("corpora:document", args=[corpus.pk, lines[0]["id"]])).text
    )
    assert get("passages", q="开拓团", bins="0-10").context["lines"] == []
    assert len(get("passages", q="开拓团", csv=1).text.splitlines()) == 21


def test_a_changed_corpus_is_indexed_again(get, corpus, read_dates):
    documents.remove(corpus, documents.catalogue(corpus)["id"].tail(5).to_list())
    assert get("explore", q="开拓团").status_code == 302
    assert "must be read again" in get("dates").text
    assert read_dates(corpus, unit="month").index.labels == ["2011-07", "2011-08"]
    assert get("explore", q="开拓团").context["rows"][0]["count"] == 15


def test_the_index_goes_with_its_corpus(corpus, django_capture_on_commit_callbacks):
    folder = Chronology.objects.get().folder
    assert folder.exists()
    with django_capture_on_commit_callbacks(execute=True):
        corpus.delete()
    assert not folder.exists()


def test_a_stranger_sees_nothing(make_corpus, stranger, client):
    theirs = make_corpus({"a.txt": "天地玄黃"}, owner=stranger)
    for name in ("stories", "explore", "connect", "passages", "dates"):
        assert client.get(reverse(f"trends:{name}", args=[theirs.pk])).status_code == 404


def test_a_users_reign_table_settles_an_ambiguous_date(make_corpus, read_dates, client):
    corpus = make_corpus({"annals.csv": "date,text\n上元元年,天地玄黃\n上元二年,宇宙洪荒\n"})
    read_dates(corpus)
    assert "annals.csv #1" in client.get(reverse("trends:dates", args=[corpus.pk])).text
    assert "Line 1" in client.post(reverse("trends:reigns"), {"text": "上元"}).text
    client.post(reverse("trends:reigns"), {"text": "上元 760 762"})
    assert read_dates(corpus).index.labels == ["760", "761"]
    asked = {"q": "宇宙", "from": "上元二年"}
    lines = client.get(reverse("trends:passages", args=[corpus.pk]), asked).context["lines"]
    assert [line["date"] for line in lines] == ["761"]


def test_a_passage_shows_its_date_as_it_was_written(make_corpus, read_dates, client):
    corpus = make_corpus({"annals.csv": "年,text\n元豐三年,天地玄黃\n元祐元年,宇宙洪荒\n"})
    read_dates(corpus)
    response = client.get(reverse("trends:passages", args=[corpus.pk]), {"q": "天地"})
    assert [(line["date"], line["written"]) for line in response.context["lines"]] == [
        ("1080", "元豐三年")
    ]


def test_years_before_the_common_era_are_in_the_readers_language(
    make_corpus, read_dates, client, monkeypatch
):
    monkeypatch.setattr("webapp.trends.axis.BCE", "西元前{date}")
    corpus = make_corpus({"annals.csv": "date,text\n221 BC,天地玄黃\n8,天地洪荒\n"})
    read_dates(corpus)
    explore = reverse("trends:explore", args=[corpus.pk])
    page = client.get(explore, {"q": "天地", "from": "西元前221"})
    assert page.context["chart"]["axis"]["labels"] == ["西元前221", "8"]
    assert "天地,221 BCE,1," in client.get(explore, {"q": "天地", "csv": 1}).text
