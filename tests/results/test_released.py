"""Run folders as each released format wrote them. They are never written again."""

from pathlib import Path

import polars as pl
import pytest

from analysis import Run
from analysis.corpus import Citation, Note
from analysis.results.folder import FORMAT_VERSION

RELEASED = Path(__file__).with_name("released")


def test_the_present_format_is_among_them():
    assert list(RELEASED.glob(f"{FORMAT_VERSION}-*"))


@pytest.mark.parametrize("folder", sorted(RELEASED.iterdir()), ids=lambda folder: folder.name)
def test_a_released_run_opens_whole(folder):
    run = Run.open(folder)
    document = run.document(0)
    assert document.text.startswith("上以王安石為參知政事，髙宗不悅。\n")
    assert (document.citations, document.notes) == ([Citation(0, "1", "1a")], [Note(5, "字介甫")])
    assert document.metadata == {"author": "甲"}
    assert run.words.rows() == pl.read_csv(folder / "words.csv").rows()
    assert (run.forbidden, run.training) == (["之事"], [["天下", "之", "事"]])
    assert [correction.offset for correction in run.corrections] == [1]
    tokens = [run.text(start, end) for start, end, _ in zip(*run.tokens, strict=True)]
    assert tokens == (folder / "segmented.txt").read_text("utf-8").split()
    assert str(run.segment("司馬光為參知政事")).split()[0] == "司馬光"
