"""A total that includes commentary says how much of it is."""

import pytest
from click.testing import CliRunner

from tests.results.editions import rows_of
from tests.webapp.concordance.pages import lines_at, opened, texts, word_id
from webapp.cli import main

EDITION = (
    "#+TITLE: 紀\n<pb:KR0x0001_WYG_001-1a>¶\n王安石至(王安石字介甫)王安石對王安石去(見王安石傳)¶\n"
)
TOTAL = "5 occurrences, 2 of them in commentary"
STATUS = "//h2/*[@role='status']"


@pytest.fixture
def make_edition_run(make_run, make_list):
    known = make_list(["王安石"])
    return lambda **options: make_run({"KR0x0001_001.txt": EDITION}, word_lists=[known], **options)


def test_concordance_total_opens_each_layer(client, make_edition_run):
    page = opened(client, f"/concordance/{make_edition_run().pk}/?q=王安石")
    assert texts(page, STATUS) == [TOTAL]
    (commentary_link,) = page.xpath(f"{STATUS}/a/@href")
    assert lines_at(client, commentary_link) == 2
    assert lines_at(client, page.xpath("//a[.='Leave out the commentary']/@href")[0]) == 3


def test_preview_reader_and_command_report_commentary(client, make_edition_run, tmp_path):
    run = make_edition_run()
    assert TOTAL in client.get(f"/concordance/{run.pk}/lines/?q=王安石").text
    assert f"1 of {TOTAL}" in client.get(f"/reader/{run.pk}/?q=王安石").text
    run.result.save(tmp_path / "run")
    result = CliRunner().invoke(main, ["search", str(tmp_path / "run"), "王安石"])
    assert result.stderr == f"Found {TOTAL}.\n"


def test_dispersion_reports_commentary(client, make_edition_run):
    url = f"/concordance/{make_edition_run().pk}/"
    response = client.get(url, {"q": "王安石"})
    assert "those in commentary included" in response.text
    assert sum(response.context["spread"].chart["commentaryCounts"]) == 2
    rows = rows_of(client.get(f"{url}dispersion.csv?q=王安石").content)
    assert [sum(int(row[name]) for row in rows) for name in ("count", "in_commentary")] == [5, 2]


def test_word_page_gives_the_occurrences_that_it_leaves_out(client, make_edition_run):
    run = make_edition_run()
    page = opened(client, f"/concordance/{run.pk}/word/{word_id(run, '王安石')}/")
    assert "In the concordance: 3 tokens" in texts(page, "//a")
    assert lines_at(client, page.xpath("//a[.='2 occurrences in commentary']/@href")[0]) == 2


@pytest.mark.parametrize(
    ("layer", "expected"),
    [
        ("both", "5 occurrences, commentary included"),
        ("commentary", "2 occurrences, all in commentary"),
    ],
)
def test_total_of_a_run_that_analysed_commentary(client, make_edition_run, layer, expected):
    run = make_edition_run(layer=layer)
    assert texts(opened(client, f"/concordance/{run.pk}/?q=王安石"), STATUS) == [expected]
