import lxml.html
import pytest

from analysis.corpus import Document
from analysis.results import discover
from analysis.results.concordance import search
from analysis.results.reading.passage import passages
from tests.webapp.runs.fixtures import chronicle, page_text
from webapp.reader.markup import Dress, markup
from webapp.reader.place import Highlight

KANRIPO = """\
#+TITLE: 雲川紀
#+PROPERTY: JUAN 卷一
<pb:KR0x0001_WYG_001-1a>¶
太祖即位(注云受/禪也)改元¶
<pb:KR0x0001_WYG_001-1b>¶

大赦天下(注云赦罪)¶
"""


@pytest.fixture
def read(client):
    def read(run, **query):
        html = page_text(client.get(f"/reader/{run.pk}/", query))
        return lxml.html.fromstring(html).get_element_by_id("text")

    return read


def texts(element, selector):
    return [found.text_content() for found in element.xpath(selector)]


def paragraphs(element):
    for aside in element.find_class("note") + element.find_class("cite"):
        aside.drop_tree()
    return texts(element, ".//p")


def test_the_pages_hold_the_whole_text_with_its_spacing(client, read, make_run):
    text = f"奉　詔  譯\n{chronicle(400)}"
    run = make_run({"a.txt": text})
    pages = client.get(f"/reader/{run.pk}/").context["pages"]
    assert pages > 1
    shown = [line for page in range(1, pages + 1) for line in paragraphs(read(run, page=page))]
    assert shown == text.split("\n")


def test_a_span_is_highlighted_by_code_points_on_whatever_page_it_is(read, make_run):
    run = make_run({"1.txt": chronicle(400), "2.txt": "𣏌縣王安石曰"})
    assert "".join(texts(read(run, document=1, at=2, to=5), ".//mark")) == "王安石"
    start = len(chronicle(400)) + 1
    assert texts(read(run, at=start, to=start + 2), ".//mark") == ["𣏌", "縣"]


def test_each_boundary_carries_its_probability(read, make_run):
    run = make_run()
    drawn = read(run).xpath(".//i[@data-p]")
    assert len(drawn) > 100
    for boundary in drawn:
        probability = float(run.result.boundaries[int(boundary.get("data-at"))])
        assert boundary.get("data-p") == f"{probability:.2f}"
        assert f"p{round(10 * probability)}" in boundary.classes


def test_a_lower_threshold_cuts_more(read, make_run):
    run = make_run(selection="aic", min_count=2)
    low, high = (len(read(run, threshold=value).find_class("cut")) for value in (0.01, 0.99))
    assert low > len(read(run).find_class("cut")) >= high


def test_citations_stand_in_the_margin_and_commentary_apart(read, make_run):
    text = read(make_run({"KR0x0001_001.txt": KANRIPO}))
    assert texts(text, ".//*[@class='cite']") == ["卷1 1a", "卷1 1b"]
    assert texts(text, ".//*[@class='note']") == ["注云受禪也", "注云赦罪"]
    assert paragraphs(text) == ["太祖即位改元", "大赦天下"]


def test_a_hit_in_the_commentary_is_highlighted_there(read, make_run):
    run = make_run({"A.txt": chronicle(400), "KR0x0001_001.txt": KANRIPO})
    hits = search(run.result, "赦罪")
    text = read(run, at=hits.starts[0], to=hits.ends[0])
    assert texts(text, ".//*[@class='note']/mark") == texts(text, ".//mark") == ["赦", "罪"]


def test_a_word_leads_through_as_many_tokens_as_its_count(client, make_run):
    run = make_run()
    word = run.result.dictionary.filter(word="蘇軾").row(0, named=True)
    for query in (f"word={word['id']}", "q=苏轼"):
        seen = []
        while query:
            found = client.get(f"/reader/{run.pk}/?{query}").context["occurrence"]
            seen.append(found.number)
            query = found.next
        assert seen == list(range(1, word["count"] + 1))
    assert "is not in this text" in page_text(client.get(f"/reader/{run.pk}/?q=李白"))


def test_a_quotation_comes_with_its_citation(client, make_run):
    run = make_run({"KR0x0001_001.txt": KANRIPO, "z.txt": "上曰：「善。」遂行。"})

    def quoted(**place):
        return client.get(f"/reader/{run.pk}/quotation/", place).json()["quotation"]

    assert quoted(at=0, to=4) == "「太祖即位」（雲川紀 卷1 1a）"
    assert quoted(at=4, to=9) == "「改元\n大赦」（雲川紀 卷1 1a–1b）"
    assert quoted(at=13) == "「上曰：「善。」」（z ¶1）"
    assert quoted(at=999) == "「遂行。」（z ¶1）"


def test_a_card_gives_the_kind_and_the_code_point_of_a_rare_character(
    client, read, make_run, make_list
):
    places = make_list(["𣏌縣"], kind="place")
    run = make_run({"a.txt": f"𣏌縣。{chronicle()}"}, word_lists=[places])
    word = read(run).find_class("w")[0]
    assert (word.text_content(), word.get("title"), "k2" in word.classes) == ("𣏌縣", "place", True)
    card = page_text(client.get(f"/reader/{run.pk}/words/{word.get('data-word')}/"))
    assert "U+233CC" in card
    assert client.get(f"/reader/{run.pk}/words/999999/").status_code == 404


def test_the_next_uncertain_boundary_is_found_on_any_page(client, make_run):
    run = make_run({"a.txt": chronicle(400)}, selection="aic", min_count=2)
    doubts = [at for at, p in enumerate(run.result.boundaries.tolist()) if 0.1 < p < 0.9]
    url = f"/reader/{run.pk}/doubt/"
    assert client.get(url, {"at": doubts[-2] + 1}).url.endswith(f"at={doubts[-1]}#boundary")
    assert "no uncertain" in page_text(client.get(url, {"at": doubts[-1] + 1}, follow=True))


def test_the_contents_are_paged_and_searched(client, make_run):
    run = make_run({"a.csv": "title,text\n" + "".join(f"詩{n},天下為公\n" for n in range(250))})
    url = f"/reader/{run.pk}/contents/"
    assert client.get(url, {"at": 200}).context["contents"][-1] == (249, "詩249")
    assert client.get(url, {"search": "诗249"}).context["contents"] == [(249, "詩249")]


@pytest.mark.parametrize("value", ["-1", "x", "nan", "99999", "9" * 30])
def test_a_place_that_does_not_exist_still_opens_the_text(read, make_run, value):
    run = make_run()
    for name in ("page", "document", "at", "to", "word", "threshold", "q", "hit"):
        assert paragraphs(read(run, **{name: value}))


def test_users_text_stays_text(client, read, make_run):
    run = make_run({"a.jsonl": '{"title": "<script>", "text": "天下<script>&amp;為公"}'})
    assert "<script>" not in page_text(client.get(f"/reader/{run.pk}/"))
    assert paragraphs(read(run)) == ["天下<script>&amp;為公"]


def test_a_character_outside_unicode_shows_what_the_edition_says_of_it():
    run = discover([Document("", "天\ue000下𣏌", glyphs={"\ue000": '[糸*"斥"]'})])
    dress = Dress("characters", Highlight(), {}, {})
    html = lxml.html.fromstring(markup(passages(run, 0, 5)[0], dress))
    assert html.find_class("glyph")[0].get("data-glyph") == '[糸*"斥"]'
    assert html.find_class("rare")[0].get("title") == "U+233CC"


def test_quotation_of_commentary_is_cited_as_commentary(client, make_run):
    run = make_run({"KR0x0001_001.txt": KANRIPO})
    hits = search(run.result, "受禪")
    span = {"at": hits.starts[0], "to": hits.ends[0]}

    def get_quotation(**query):
        return client.get(f"/reader/{run.pk}/quotation/", query).json()["quotation"]

    assert get_quotation(**span) == "「受禪」（雲川紀 卷1 1a, commentary）"
    assert get_quotation(**span, sentence=1) == "「注云受禪也」（雲川紀 卷1 1a, commentary）"
