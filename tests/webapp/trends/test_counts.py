"""Each count says what it counts and opens that many lines, also for an index of format 1."""

import pytest

from analysis.trends import GramIndex
from tests.results.editions import rows_of
from tests.trends.factories import PHRASE, build_chapters, downgrade_bursts, downgrade_index
from tests.webapp.concordance.pages import opened, texts


@pytest.fixture(params=["current", "format 1"])
def url(request, make_corpus, read_dates):
    chapters = build_chapters()
    chapters[21].text += f"\n{PHRASE.replace('節', '节')}"
    rows = [f'{each.metadata["folder"]},{each.title},"{each.text}"\n' for each in chapters]
    chronology = read_dates(make_corpus({"works.csv": "work,title,text\n" + "".join(rows)}))
    if request.param == "format 1":
        titles = [chapter.title for chapter in chapters]
        downgrade_index(chronology.index_folder, titles, bin_size=2)
        downgrade_bursts(chronology.bursts_file, titles[::2], bin_size=2)
    return f"/trends/{chronology.corpus_id}/"


def get_text(cell):
    return texts(cell, ".")[0]


def get_first_row(client, url):
    """Return the cells of a page's first table row by heading."""
    page = opened(client, url)
    return dict(zip(texts(page, "//thead//th"), page.xpath("//tbody/tr[1]/*"), strict=True))


@pytest.mark.parametrize("path", ["", "connect/?root=节度使"])
@pytest.mark.parametrize(("heading", "expected"), [("Passages", 13), ("Occurrences", 25)])
def test_count_opens_as_many_lines(client, url, path, heading, expected):
    cell = get_first_row(client, url + path)[heading]
    assert get_text(cell) == str(expected)
    (link,) = cell.xpath("a/@href")
    page = opened(client, link)
    assert texts(page, "//b[@role='status']") == [f"{expected} {heading.lower()}"]
    assert len(page.xpath("//tbody/tr")) == expected
    assert len(rows_of(client.get(f"{link}&csv=1").content)) == expected


def test_stories_chart_and_csv_have_both_counts(client, url):
    (story,) = client.get(url).context["chart"]["stories"]
    assert (story["count"], story["passages"]) == (25, 13)
    (row,) = rows_of(client.get(url, {"csv": 1}).content)
    assert (row["date"], row["count"], row["passages"]) == ("唐書 001", "25", "13")


def test_labels_name_the_work_and_chapter_of_the_hit(client, url):
    row = get_first_row(client, f"{url}explore/?q=節度使")
    labels = [get_text(row[heading]) for heading in ("First seen", "Most often", "Last seen")]
    assert labels == ["唐書 001", "唐書 001 (25)", "唐書 001"]
    assert get_text(get_first_row(client, url)["Date"]) == "唐書 001"
    series = rows_of(client.get(f"{url}explore/?q=節度使&csv=1").content)
    assert [row["date"] for row in series if row["count"] != "0"] == ["唐書 001"]
    lines = client.get(f"{url}passages/?q=節度使").context["lines"]
    assert {line["date"] for line in lines} == {"唐書 001"}


def test_overlapping_matches_in_stored_bursts_are_not_passages(
    client, make_corpus, read_dates, posts
):
    chronology = read_dates(make_corpus({"posts.csv": posts + "2011-08-09,哈哈哈哈哈\n" * 20}))
    labels = GramIndex.open(chronology.index_folder).labels
    downgrade_index(chronology.index_folder)
    downgrade_bursts(chronology.bursts_file, labels)
    row = get_first_row(client, f"/trends/{chronology.corpus_id}/?q=哈哈")
    phrase = get_text(row["Story"])
    assert get_text(row["Passages"]) == "20"
    assert get_text(row["Occurrences"]) == str(20 * (6 - len(phrase)))
