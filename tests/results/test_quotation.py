import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis import discover
from analysis.corpus import Citation, Document, Note
from analysis.results.concordance import search
from analysis.results.reading.quotation import MAX_QUOTATION, quote_span
from analysis.results.searchable import searchable
from tests.results.editions import corpora, run_of
from tests.webapp.runs.fixtures import chronicle

ANNALS = Document(
    "紀",
    "太祖即位。改元建隆。大赦。",
    citations=[Citation(0, "", "1a"), Citation(7, "", "1b")],
    notes=[Note(4, "受禪也。見周紀。"), Note(7, "正月"), Note(13, "末注")],
)
UNPUNCTUATED = chronicle(600).replace("。\n", "")


def quote_between(run, first, last=None, **options):
    """Quote from the start of the string `first` to the end of the string `last`."""
    start, end = search(run, first).starts[0], search(run, last or first).ends[0]
    return quote_span(run, int(start), int(end), **options)


@pytest.mark.parametrize(
    ("first", "last", "expected"),
    [
        ("禪", "見", ("禪也。見", "紀 1a", "commentary")),
        ("末注", "末注", ("末注", "紀 1b", "commentary")),
        ("即位", "建隆", ("即位。改元建隆", "紀 1a–1b", "text")),
        ("周紀", "建", ("（周紀。）。改元（正月）建", "紀 1a–1b", "both")),
        ("即位", "受禪", ("即位（受禪）", "紀 1a", "both")),
        ("周紀", "正", ("（周紀。）。改元（正）", "紀 1a", "both")),
    ],
)
def test_selection_is_quoted_with_its_layer(first, last, expected):
    assert quote_between(discover([ANNALS]), first, last) == expected


@pytest.mark.parametrize(
    ("hit", "expected"),
    [
        ("建隆", "改元建隆。"),
        ("建隆。", "改元建隆。"),
        ("位。改", "太祖即位。改元建隆。"),
        ("周", "見周紀。"),
        ("月", "正月"),
    ],
)
def test_sentence_holds_the_hit(hit, expected):
    assert quote_between(discover([ANNALS]), hit, whole_sentence=True).text == expected


def test_sentence_does_not_end_at_a_decimal_point():
    run = discover([Document("", 'He paid. "It weighs 3.5 tons." Done.')], units="words")
    assert quote_between(run, "tons", whole_sentence=True).text == '"It weighs 3.5 tons."'


@pytest.mark.parametrize("is_in_note", [False, True])
def test_unpunctuated_text_gives_a_short_excerpt(is_in_note):
    text = f"{UNPUNCTUATED[:3000]}澶淵之盟{UNPUNCTUATED[3000:]}"
    document = Document("", "天下", notes=[Note(1, text)]) if is_in_note else Document("", text)
    excerpt = quote_between(discover([document]), "澶淵之盟", whole_sentence=True).text
    assert excerpt in text
    assert [20 <= len(side) <= 35 for side in excerpt.split("澶淵之盟")] == [True, True]


def test_long_selection_is_truncated():
    run = discover([Document("", UNPUNCTUATED)])
    assert quote_span(run, 0, len(UNPUNCTUATED)).text == UNPUNCTUATED[:MAX_QUOTATION]


def test_run_of_the_commentary_layer_is_cited_as_commentary():
    assert quote_between(discover([ANNALS], layer="commentary"), "正月").layer == "commentary"


@settings(max_examples=25)
@given(corpora, st.data())
def test_any_offsets_quote_only_characters_of_the_run(corpus, data):
    run = run_of(corpus)
    codes = searchable(run).codes
    offsets = st.integers(0, len(codes) + 2)
    for _ in range(20):
        start, end, whole = data.draw(st.tuples(offsets, st.none() | offsets, st.booleans()))
        quotation = quote_span(run, start, end, whole_sentence=whole)
        assert set(quotation.text) <= {*map(chr, codes), *"（）\n"}
        assert quotation.citation
