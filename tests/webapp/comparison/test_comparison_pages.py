from urllib.parse import unquote

import pytest

from tests.context.planted import SUBJECTS, sheet
from tests.results.editions import rows_of
from tests.webapp.concordance.pages import lines_at, number, opened, texts
from webapp.runs.models import Run

WORDS = "//tbody/tr/th"


@pytest.fixture
def url(make_run, make_list):
    known = make_list([word for words in SUBJECTS.values() for word in words])
    files = {"entries.csv": sheet(), "anonymous.txt": "騎兵曰之。梅花之也。"}
    run = make_run(files, word_lists=[known], max_length=2, min_count=30)
    return f"/comparison/{run.pk}/"


def test_authors_are_compared_at_first_each_by_their_own_words(client, url):
    page = opened(client, url)
    assert texts(page, f"{WORDS}/a") == list(SUBJECTS)
    for row, words in zip(page.xpath("//tbody/tr"), SUBJECTS.values(), strict=True):
        assert set(texts(row, "td//a[@class='han']")[:8]) == set(words)
        count = row.xpath("td//a[@class='small']")[0]
        assert lines_at(client, count.get("href")) == number(count.text)
    assert "1 document has no author" in page.text_content()


@pytest.mark.parametrize(
    "query", ["sort=count", "sort=keyness&use=less", "against=隱士&sort=count"]
)
def test_a_groups_counts_and_the_others_open_their_lines(client, url, query):
    links = opened(client, f"{url}?field=author&value=將軍&{query}").xpath("//td/a")
    for link in links[:4] + links[-4:] + [links[len(links) // 2]]:
        assert lines_at(client, link.get("href")) == number(link.text)


def test_a_groups_words_are_filtered_and_download_as_shown(client, url, make_list):
    group = f"{url}?field=author&value=將軍"
    assert texts(opened(client, f"{group}&search=骑兵"), WORDS) == ["騎兵"]
    make_list(["城池", "梅花"], kind="place")
    assert texts(opened(client, f"{group}&kind=place"), WORDS) == ["城池"]
    assert texts(opened(client, f"{group}&kind=place&use=less"), WORDS) == ["梅花"]
    page = opened(client, f"{group}&length=longer&sort=relative_frequency")
    rows = rows_of(client.get(page.xpath("//a[.='Download as CSV']/@href")[0]).content)
    assert [row["word"] for row in rows] == texts(page, WORDS)
    assert min(len(row["word"]) for row in rows) == 2


def test_words_of_few_documents_can_be_set_aside(client, url):
    group = "?field=author&value=將軍"
    rows = rows_of(client.get(f"{url}comparison.csv{group}").content)
    most = max(int(row["documents"]) for row in rows)
    widest = [row["word"] for row in rows if int(row["documents"]) == most]
    assert len(widest) < len(rows)
    assert texts(opened(client, f"{url}{group}&documents={most}"), WORDS) == widest


def test_hidden_words_are_not_shown(client, url, make_list):
    hidden = make_list(["騎兵"], role="hidden")
    assert "騎兵" in client.get(url).text
    Run.objects.get().hidden_lists.add(hidden)
    for path in ("", "?value=將軍", "comparison.csv"):
        content = client.get(url + path).content.decode()
        assert "城池" in content
        assert "騎兵" not in content


def test_a_field_with_many_values_is_paged_and_searched(client, url):
    assert len(texts(opened(client, f"{url}?field=year"), WORDS)) == 12
    assert texts(opened(client, f"{url}?field=year&search=1114"), f"{WORDS}/a") == ["1114"]
    rows = rows_of(client.get(f"{url}comparison.csv?field=year").content)
    assert len({row["group"] for row in rows}) == 15


def test_what_cannot_be_compared_is_explained(client, url, make_run):
    for query in ("field=x", "value=x", "value=將軍&against=x", "value=將軍&against=將軍"):
        for path in ("", "comparison.csv"):
            assert opened(client, f"{url}{path}?{query}").xpath("//p[@class='message warning']")
    single = opened(client, f"/comparison/{make_run().pk}/")
    assert "nothing to compare" in single.text_content()


def test_groups_and_filters_are_typed_in_either_script(client, url):
    expected = opened(client, f"{url}?field=author&value=將軍&against=隱士")
    page = opened(client, f"{url}?field=author&value=将军&against=隐士")
    assert texts(page, "//tr") == texts(expected, "//tr") != []
    assert "two different groups" in client.get(f"{url}?value=將軍&against=将军").text
    for link in page.xpath("//td/a")[:2]:
        simplified = unquote(link.get("href")).replace("將軍", "将军").replace("隱士", "隐士")
        assert lines_at(client, simplified) == number(link.text)
    search = url.replace("comparison", "concordance") + "?q=騎兵&other_field=author&other_than="
    assert lines_at(client, search + "将军") == lines_at(client, search + "將軍") == 0
