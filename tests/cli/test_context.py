import csv
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tests.conftest import ROOT
from tests.context.planted import FRIENDS, NAMES, SUBJECTS, entries, planted_run
from tests.discovery.texts import run_on
from webapp.cli import main


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("context")
    planted_run().save(path / "run")
    run_on("岳飛與秦檜。").save(path / "tiny")
    (path / "names.txt").write_text("\n".join(NAMES), "utf-8")
    return path


@pytest.fixture
def topwords(folder, monkeypatch):
    monkeypatch.chdir(folder)
    return lambda line: CliRunner().invoke(main, line.split(), catch_exceptions=False)


def rows(result):
    assert result.exit_code == 0, result.stderr
    return list(csv.DictReader(result.stdout.splitlines()))


def test_map_places_the_top_words_a_list_or_each_groups_words(topwords, folder):
    top = rows(topwords("map run --top 5 --vectors vectors.txt"))
    assert list(top[0]) == ["word", "x", "y"]
    assert [row["word"] for row in top] == planted_run().words["word"].head(5).to_list()
    assert len((folder / "vectors.txt").read_bytes().splitlines()) == planted_run().words.height + 1
    assert {row["word"] for row in rows(topwords("map run --words names.txt"))} == set(NAMES)
    assert {row["group"] for row in rows(topwords("map run --by author --top 3"))} == set(SUBJECTS)


def test_topics_prints_words_composition_or_coherence(topwords):
    words = rows(topwords("topics run --count 3 --top 4 --leave-out names.txt"))
    assert list(words[0]) == ["topic", "word", "weight"]
    assert [row["topic"] for row in words] == list("111122223333")
    assert {row["group"] for row in rows(topwords("topics run --count 2 --by author"))} == {
        *SUBJECTS
    }
    assert [row["topics"] for row in rows(topwords("topics run --sweep 3 --sweep 2"))] == ["2", "3"]


def test_themes_prints_themes_rules_or_pairs(topwords):
    found = rows(topwords("themes run --words names.txt"))
    assert list(found[0]) == ["words", "count", "significance"]
    assert [set(row["words"].split()) for row in found] == list(map(set, FRIENDS))
    rules = rows(topwords("themes run --words names.txt --rules --min-confidence 1"))
    assert ("程頤", "程顥") in {(row["if"], row["then"]) for row in rules}
    pairs = rows(topwords("themes run --words names.txt --pairs --near 梅花"))
    counts = {frozenset([row["first"], row["second"]]): int(row["count"]) for row in pairs}
    assert counts[frozenset(FRIENDS[1])] == sum("梅花" in t and "程頤" in t for *_, t in entries())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("map tiny", "at least 3 words"),
        ("map run --by poet", "no field poet"),
        ("map run --dimensions 0", "dimensions must be from 2"),
        ("topics tiny --count 4", "at least 8 passages"),
        ("topics run --count 1", "topics must be from 2"),
        ("topics nowhere", "nowhere is not a run"),
        ("themes tiny --words names.txt", "at least 2 of the chosen words"),
        ("themes run --words names.txt --unit window --window 2", "two or more of the chosen"),
    ],
)
def test_too_little_text_or_a_bad_option_is_explained(topwords, line, cause):
    result = topwords(line)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr


@pytest.mark.parametrize(
    "line", ["map run", "topics run --count 4", "themes run --words names.txt"]
)
def test_two_processes_agree_and_import_no_slow_library(folder, line):
    def process(seed):
        command = [sys.executable, "-X", "importtime", "-m", "webapp.cli", *line.split()]
        own = {"PYTHONHASHSEED": seed, "OPENBLAS_NUM_THREADS": seed, "PYTHONPATH": str(ROOT)}
        return subprocess.run(
            command, cwd=folder, env=os.environ | own, capture_output=True, check=True
        )

    first, second = process("1"), process("2")
    assert first.stdout == second.stdout
    assert first.stdout.count(b"\n") > 2
    assert not {b"gensim", b"sklearn", b"django"} & set(first.stderr.split())
