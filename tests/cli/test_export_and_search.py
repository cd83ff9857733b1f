import codecs

import pytest
from click.testing import CliRunner

from analysis.results.exports import FORMATS
from tests.conftest import ROOT
from tests.results.editions import LIVES, rows_of, small_run
from webapp.cli import main


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("runs") / "run"
    small_run().save(path)
    return path


def topwords(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def test_export_takes_kinds_from_a_list_as_people_save_it(folder, tmp_path):
    kinds, out = tmp_path / "kinds.csv", tmp_path / "new" / "words.csv"
    kinds.write_text("word,kind\r\n王安石,person\r\n庆历,date\r\n", "utf-16")
    result = topwords("export", folder, "--format", "Words", "--out", out, "--kinds", kinds)
    assert (result.exit_code, result.stdout) == (0, "")
    assert sorted(row["kind"] for row in rows_of(out.read_bytes()))[-2:] == ["date", "person"]


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_is_written_and_documented(folder, tmp_path, name):
    out = tmp_path / f"out{FORMATS[name].suffix}"
    assert topwords("export", folder, "--format", name, "--out", out).exit_code == 0
    assert list(tmp_path.iterdir()) == [out]
    assert f" {name} " in topwords("export", "--help").stdout
    assert f"`{name}`" in (ROOT / "docs/exports.md").read_text("utf-8")


def test_a_bad_export_is_explained_and_writes_nothing(folder, tmp_path):
    plain, out = tmp_path / "plain.txt", tmp_path / "out.csv"
    plain.write_text("王安石\n", "utf-8")
    for arguments, message in [
        ([folder, "--format", "pdf", "--out", out], "no format pdf"),
        ([tmp_path, "--format", "csv", "--out", out], "is not a run"),
        ([folder, "--format", "csv", "--out", tmp_path], "is a folder"),
        ([folder, "--format", "csv", "--out", out, "--kinds", plain], "gives no kinds"),
    ]:
        result = topwords("export", *arguments)
        assert result.exit_code == 1
        assert message in result.stderr
    assert list(tmp_path.iterdir()) == [plain]


def test_search_prints_csv_with_citations(folder):
    result = topwords("search", folder, "庆历", "--context", 2)
    assert result.stdout.splitlines()[:2] == [
        "document,citation,left,match,right,position,commentary",
        "本紀,宋史 卷1 1a,　,慶厯,元年,1,false",
    ]
    assert rows_of(result.stdout_bytes)[1]["document"] == LIVES.title
    assert result.stderr == "Found 2 occurrences.\n"


def test_search_has_wildcards_on_request(folder):
    lines = rows_of(topwords("search", folder, "高?問*石", "--wildcards").stdout_bytes)
    assert [row["match"] for row in lines] == ["高宗問王安石"]
    assert not rows_of(topwords("search", folder, "高?問*石").stdout_bytes)


def test_a_search_that_finds_nothing_prints_the_header(folder):
    result = topwords("search", folder, "蘇軾")
    assert (result.exit_code, len(result.stdout.splitlines())) == (0, 1)


def test_search_filters_sorts_and_writes_for_excel(folder, tmp_path):
    out = tmp_path / "hits.csv"
    topwords("search", folder, "王安石", "--where", "author=某", "--sort", "left", "--out", out)
    assert out.read_bytes().startswith(codecs.BOM_UTF8)
    assert [row["left"][-1] for row in rows_of(out.read_bytes())] == ["。", "問"]
    together = rows_of(topwords("search", folder, "慶曆", "--with", "高宗").stdout_bytes)
    assert [row["match"] for row in together] == ["慶曆中，高宗"]
    assert "author=" in topwords("search", folder, "王", "--where", "某").stderr
