import csv
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tests.discovery.texts import WORDS, chronicle
from webapp.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text.txt").write_text(chronicle() + "。𣏌縣", "utf-8")
    return tmp_path


def topwords(line):
    return CliRunner().invoke(main, line, catch_exceptions=False)


def test_discover_leaves_the_word_table_and_the_segmented_text(folder):
    (folder / "known.txt").write_bytes("\ufeff𣏌縣 \r\n\r\n無此人\r\n".encode())
    (folder / "forbidden.txt").write_text("上曰\n司馬\n安石\n", "gb18030")
    result = topwords("discover text.txt --out run --known known.txt --forbidden forbidden.txt")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "無此人" in result.stderr
    header, *rows = csv.reader((folder / "run/words.csv").read_text("utf-8").splitlines())
    assert header == ["rank", "word", "count", "probability", "significance"]
    assert {row[1] for row in rows} >= {*WORDS, "𣏌縣"} - {"上曰"}
    assert "上曰" not in (folder / "run/segmented.txt").read_text("utf-8").split()


def test_segment_applies_a_run_to_another_text(folder):
    (folder / "other.txt").write_text("司馬光知開封府。\n\n蘇軾", "utf-16")
    topwords("discover text.txt --out run")
    assert topwords("segment run other.txt --out cut").exit_code == 0
    assert (folder / "cut/segmented.txt").read_text("utf-8") == "司馬光 知 開封府 。\n蘇軾\n"
    assert "holds a run" in topwords("segment run other.txt --out run").stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("discover empty.txt --out run", "empty.txt"),
        ("discover scan.pdf --out run", "scan.pdf"),
        ("discover missing.txt --out run", "missing.txt"),
        ("discover latin.txt --out run", "nothing to model"),
        ("discover text.txt --out run --max-length 0", "max-length"),
        ("discover text.txt --out run --encoding klingon", "klingon"),
        ("discover text.txt --out run --known scan.pdf", "scan.pdf"),
        ("discover text.txt --out text.txt/run", "text.txt"),
        ("segment nowhere text.txt --out run", "nowhere is not a run"),
    ],
)
def test_bad_input_gets_one_message_and_no_output(folder, line, cause):
    (folder / "empty.txt").touch()
    (folder / "scan.pdf").write_bytes(b"%PDF-1.7\n" + bytes(range(256)) * 9)
    (folder / "latin.txt").write_text("Gallia est omnis divisa in partes tres.")
    result = topwords(line)
    assert result.exit_code != 0
    assert cause in result.stderr
    assert len(result.stderr.splitlines()) == 1
    assert not (folder / "run").exists()


def test_another_process_writes_the_same_bytes(folder):
    topwords("discover text.txt --out here")
    command = [sys.executable, "-m", "webapp.cli", "discover", "text.txt", "--out", "there"]
    subprocess.run(command, check=True)
    for file in (folder / "here").iterdir():
        assert file.read_bytes() == (folder / "there" / file.name).read_bytes()


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "webapp.cli", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "discover" in result.stdout
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"numpy", "polars", "django", "celery"}
