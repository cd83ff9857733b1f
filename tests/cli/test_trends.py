import csv
import io

import pytest
from click.testing import CliRunner

from tests.trends import factories
from tests.trends.planting import day, invented_posts
from webapp.cli import main

PHRASE = "万为开拓团纪念碑"


def topwords(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)))
    result.rows = list(csv.DictReader(io.StringIO(result.stdout)))
    return result


@pytest.fixture
def sheet(tmp_path):
    rows = [(post.metadata["date"], post.text) for post in invented_posts(0, days=20, per_day=20)]
    rows += [(day(12), f"{text[:5]}{PHRASE}{text[5:]}") for _, text in rows[:20]]
    path = tmp_path / "posts.csv"
    path.write_text("日期,text\n" + "".join(f"{date},{text}\n" for date, text in rows), "utf-8")
    return path


def test_connect_goes_on_after_a_refused_root(sheet, tmp_path):
    roots = tmp_path / "roots.txt"
    roots.write_text("風馬牛\n万为开\n", "utf-8")
    result = topwords("connect", sheet, "--roots", roots)
    assert result.exit_code == 0
    assert result.stdout.startswith("root,phrase,score")
    assert (result.rows[0]["root"], result.rows[0]["phrase"]) == ("万为开", PHRASE)
    assert "“風馬牛” is too rare" in result.stderr


def test_connect_keeps_to_its_dates(sheet):
    result = topwords("connect", sheet, "--root", "万为开", "--to", day(11))
    assert result.stdout.splitlines() == ["root,phrase,score,count,sim_path,vector"]


@pytest.mark.parametrize("options", [(), ("--stories",)])
def test_bursts_gives_the_date(sheet, options):
    result = topwords("bursts", sheet, *options)
    assert result.stdout.startswith("date,root,phrase,score")
    assert [(row["date"], row["phrase"]) for row in result.rows] == [("2011-08-04", PHRASE)]


def test_a_reign_is_added_from_a_file(tmp_path):
    sheet, reigns = tmp_path / "annals.csv", tmp_path / "reigns.txt"
    text = f"date,text\n光武元年,{'無事。' * 900}\n光武三年,{'京仁鐵道開通。' * 12}\n"
    sheet.write_text(text, "utf-8")
    refused = topwords("bursts", sheet)
    assert refused.exit_code == 1
    assert "annals.csv #1" in refused.stderr
    reigns.write_text("光武 1897 1907\n", "utf-8")
    rows = topwords("bursts", sheet, "--reigns", reigns).rows
    assert ("1899", "京仁鐵道開通") in [(row["date"], row["phrase"]) for row in rows]
    since = topwords("connect", sheet, "--reigns", reigns, "--root", "京仁鐵", "--from", "光武二年")
    assert since.rows[0]["phrase"] == "京仁鐵道開通"


def test_commands_name_the_work_of_an_undated_chapter(tmp_path):
    for chapter in factories.build_chapters():
        path = tmp_path / "works" / chapter.metadata["folder"] / f"{chapter.title}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(chapter.text, "utf-8")
    (row,) = topwords("bursts", tmp_path / "works").rows
    assert (row["date"], row["count"], row["passages"]) == ("唐書 001", "24", "12")
    window = ("--from", "唐书 001", "--to", "唐书")
    row = topwords("connect", tmp_path / "works", "--root", "节度使", *window).rows[0]
    assert (row["phrase"], row["count"]) == (factories.PHRASE, "24")
