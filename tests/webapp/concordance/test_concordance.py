import json

import pytest

from analysis.context.themes import baskets_of, find_associations
from tests.context.planted import NAMES, ids_of, sheet
from tests.webapp.concordance.pages import lines_at, number, opened, texts, word_id

TEXT = "乙曰王安石丙。\n甲見王安石丁。司馬光至。\n丙問王安石乙，<b>司馬光</b>曰。"
MATCHES = "//ol[@class='kwic']//b"


@pytest.fixture
def run(make_run, make_list):
    return make_run({"a.txt": TEXT}, word_lists=[make_list(["王安石", "司馬光", "安石"])])


@pytest.fixture
def planted(make_run, make_list):
    return make_run({"entries.csv": sheet()}, word_lists=[make_list(NAMES)], min_count=30)


def test_a_search_in_the_other_script_finds_cited_lines_that_open_the_reader(client, run):
    page = opened(client, f"/concordance/{run.pk}/?q=司马光")
    assert texts(page, MATCHES) == ["司馬光", "司馬光"]
    assert texts(page, "//cite") == ["a ¶2", "a ¶3"]
    assert texts(page, "//*[@class='after']")[1] == "</b>曰。"
    reader = opened(client, page.xpath("//ol[@class='kwic']//a/@href")[1])
    assert "".join(texts(reader, "//mark")) == "司馬光"
    assert page.xpath("//a[.='About this word']/@href") == [
        f"/concordance/{run.pk}/word/{word_id(run, '司馬光')}/"
    ]


@pytest.mark.parametrize(
    ("order", "before"),
    [("text", "曰見問"), ("left", "問曰見"), ("right", "見曰問")],
)
def test_lines_are_sorted_by_either_side(client, run, order, before):
    page = opened(client, f"/concordance/{run.pk}/?q=王安石&sort={order}&context=1")
    assert "".join(texts(page, "//*[@class='before']")) == before


def test_wildcards_and_a_second_text_narrow_a_search(client, run):
    url = f"/concordance/{run.pk}/"
    assert texts(opened(client, f"{url}?q=王*丁&wild=on"), MATCHES) == ["王安石丁"]
    assert lines_at(client, f"{url}?q=王*丁") == 0
    assert lines_at(client, f"{url}?q=王安石&also=司馬光") == 2
    page = opened(client, f"{url}?q=王安石&also=司馬光&span=sentence")
    assert texts(page, "//ol//mark") == ["王安石", "司馬光"]


@pytest.mark.parametrize("across", ["text", "dates", "field:author", "field:title"])
def test_each_part_opens_as_many_lines_as_it_counts(client, planted, across):
    url = f"/concordance/{planted.pk}/?q=岳飛&field=author&value=將軍&value=隱士&across={across}"
    page = opened(client, url)
    chart = json.loads(page.get_element_by_id("dispersion-data").text)
    assert sum(chart["counts"]) == lines_at(client, url) > 5
    bar = f"/concordance/{planted.pk}/{chart['base']}{chart['links'][-1]}"
    assert lines_at(client, bar) == chart["counts"][-1]
    for link in page.xpath("//aside//li/a")[:3]:
        assert lines_at(client, link.get("href")) == number(link[1].text)


def test_a_filter_can_be_taken_off(client, planted):
    url = f"/concordance/{planted.pk}/?q=岳飛"
    [without] = opened(client, f"{url}&field=author&value=將軍").xpath(
        "//a[contains(., '✕')]/@href"
    )
    assert lines_at(client, without) == sheet().count("岳飛")


@pytest.mark.parametrize("unit", ["paragraph", "sentence", "window"])
def test_words_together_are_in_as_many_passages_as_their_rule_counts(client, planted, unit):
    result = planted.result
    found = find_associations(result, baskets_of(result, ids_of(result, NAMES), unit, 30))
    assert found.rules.height
    for ids, count in found.rules["ids", "count"].head(3).rows():
        query = (
            "".join(f"with={each}&" for each in ids) + f"span={30 if unit == 'window' else unit}"
        )
        assert lines_at(client, f"/concordance/{planted.pk}/?{query}") == count


def test_the_preview_shows_first_lines_even_of_what_is_never_a_token(client, run):
    url = f"/concordance/{run.pk}/lines/?limit=2&word="
    assert texts(opened(client, url + str(word_id(run, "王安石"))), MATCHES) == ["王安石"] * 2
    page = opened(client, url + str(word_id(run, "安")))
    assert texts(page, MATCHES) == ["安"] * 2
    assert lines_at(client, page.xpath("//a[contains(., '3 occurrences')]/@href")[0]) == 3


def test_an_address_that_cannot_be_answered_gets_a_message(client, run):
    queries = [
        *("word=99999", "word=-1", "word=x", "with=x", "with=²", "word=0&near=99999", "q=%00"),
        *("with=0&span=1", "with=0&span=x", "q=王&period=3"),
        *("q=王&field=x&value=y", "q=王&sort=x", "q=王&context=9999", "q=*&wild=on"),
        "q=" + "王" * 501,
    ]
    for query in queries:
        for path in ("", "lines/", "lines.csv", "dispersion.csv"):
            page = opened(client, f"/concordance/{run.pk}/{path}?{query}")
            assert page.xpath("//p[@class='message warning']"), (path, query)


def test_no_search_yet_and_no_lines_are_explained(client, run):
    assert "in its context" in opened(client, f"/concordance/{run.pk}/").text_content()
    assert "Nothing was found" in opened(client, f"/concordance/{run.pk}/?q=無").text_content()
    for path in ("lines/", "lines.csv", "dispersion.csv"):
        assert client.get(f"/concordance/{run.pk}/{path}").status_code == 200
