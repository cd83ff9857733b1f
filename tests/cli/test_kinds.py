import csv

import pytest
from click.testing import CliRunner

from analysis import discover
from analysis.corpus import Document
from tests.kinds.annals import EXAMPLES, KINDS, WORDS, annals_run, text
from webapp.cli import main


@pytest.fixture
def kinds(tmp_path, monkeypatch):
    """Runs the command with a file of each of the given texts, saved as Excel would."""
    monkeypatch.chdir(tmp_path)
    annals_run().save("run")

    def invoke(options, **files):
        for name, content in files.items():
            (tmp_path / f"{name}.csv").write_text(content, "utf-8-sig")
        return CliRunner().invoke(main, f"kinds run {options}".split(), catch_exceptions=False)

    return invoke


SHEET = "word,kind\n" + "".join(f"{word},{kind}\n" for word, kind in EXAMPLES)


def printed(result):
    assert result.exit_code == 0
    assert result.stdout.startswith("word,kind,score\n")
    return {row["word"]: row["kind"] for row in csv.DictReader(result.stdout.splitlines())}


def test_suggestions_leave_out_examples_rejections_and_dates(kinds):
    wrong = KINDS["place"][1]
    result = kinds("--examples a.csv --rejected b.csv", a=SHEET + "巴黎,place", b=f"{wrong},place")
    found = printed(result)
    assert found[KINDS["person"][1]] == "person"
    assert found[wrong] != "place"
    assert found.keys().isdisjoint(["庚戌", *dict(EXAMPLES)])
    assert "巴黎" in result.stderr


def test_a_list_of_bare_words_is_named_by_its_file_and_rules_can_be_printed(kinds):
    found = printed(kinds("--examples town.csv --rules", town="\n".join(KINDS["place"][1:])))
    assert [found[word] for word in (KINDS["place"][0], "庚戌", "三卷")] == [
        "town",
        "date",
        "number",
    ]


def test_useless_examples_are_refused_by_name(kinds):
    result = kinds("--examples far.csv", far="Paris,place")
    assert result.exit_code == 1
    assert "far.csv: None of the examples" in result.stderr


def test_what_is_kept_gives_the_same_answer_and_is_not_used_for_another_run(kinds, tmp_path):
    first = kinds("--examples a.csv", a=SHEET)
    [kept] = (tmp_path / "run/kinds").iterdir()
    assert kinds("--examples a.csv").stdout == first.stdout

    discover([Document("shorter", text(300))], known=WORDS).save("run")
    assert printed(kinds("--examples a.csv"))[KINDS["place"][1]] == "place"
    assert not kept.exists()
