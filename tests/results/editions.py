"""Small editions and runs for the tests of searching and exporting."""

import csv
import io
import re

from hypothesis import strategies as st

from analysis.corpus import Citation, Document, Note, Variants
from analysis.results import discover

VARIANTS = Variants.parse("高 髙\n曆 厯 : 慶曆")

ANNALS = Document(
    "本紀",
    "　慶厯元年，王安石至京。上曰：「可。」\n王安石見髙宗，奉　詔  譯第16卷。",
    {"work": "宋史", "author": "脫脫", "shelf mark": "A<1>"},
    [Citation(0, "1", "1a"), Citation(7, "1", "1b"), Citation(20, "2", "1a")],
    [Note(7, "王安石字介甫"), Note(20, "又見別傳")],
)
LIVES = Document(
    "=1+1<script>/..", "高宗問王安石。王安石對。\n慶曆中，高宗在京。", {"author": "某"}
)


def small_run(**options):
    options = {"known": ["王安石", "高宗", "慶曆", "安石"], "variants": VARIANTS} | options
    return discover([ANNALS, LIVES], **options)


def rows_of(content):
    """The rows of a CSV file as dictionaries, read by another parser than wrote them."""
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


_PIECES = [*"天下之高髙𣏌，。」 　\t<>&\"'=_aB1", "天下", "王安石", "&amp;", "]]>", "葛\U000e0100"]
_paragraphs = st.lists(st.sampled_from(_PIECES), min_size=1, max_size=12).map("".join)


@st.composite
def documents(draw):
    """A document as the readers give them: no blank paragraph, and cited from its start."""
    lines = draw(st.lists(_paragraphs.filter(str.strip), min_size=1, max_size=4))
    text = "\n".join(["天下", *lines] if draw(st.booleans()) else [*lines, "之"])
    turns = [0, *(match.end() for match in re.finditer(r"(?:\S|\n)(?=\S)", text))]
    pages = sorted({0} | draw(st.sets(st.sampled_from(turns), max_size=3)))
    noted = sorted(draw(st.lists(st.integers(0, len(text)), max_size=3)))
    return Document(
        draw(st.sampled_from(["卷一", "卷一", '<a href="x">&', "a/b"])),
        text,
        draw(st.sampled_from([{}, {"author": "甲&乙"}, {"author": "丙", "date": "1070"}])),
        [Citation(offset, str(1 + n // 2), f"{n + 1}a") for n, offset in enumerate(pages)],
        [Note(offset, "注" + draw(_paragraphs)) for offset in noted],
    )


corpora = st.lists(documents(), min_size=1, max_size=3)


def run_of(corpus, **options):
    known = ["天下", "王安石", "安石", "之高", "下之"]
    return discover(corpus, known=known, variants=VARIANTS, min_count=2, threads=1, **options)
