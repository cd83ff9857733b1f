import gc
import math
import re
import weakref
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis import InputError, discover, read
from analysis.corpus import Document
from analysis.results.concordance import occurrences_of, search, together, tokens_of
from analysis.results.dispersion import by_field
from analysis.results.metadata import documents_where, metadata_table
from analysis.results.neighbours import collocate_hits, collocates, longer_terms, shorter_terms
from tests.results.editions import VARIANTS, corpora, run_of, small_run

quick = settings(max_examples=20)


@pytest.fixture(scope="module")
def run():
    return small_run()


def word_id(run, word):
    return run.dictionary["key"].to_list().index(run.variants.fold(word))


def test_a_search_reads_across_notes_and_within_them(run):
    lines = search(run, "王安石").lines(context=3)
    assert lines.select("citation", "left", "match", "right", "commentary").rows()[:3] == [
        ("宋史 卷1 1a–1b", "元年，", "王安石", "至京。", False),
        ("宋史 卷1 1a", "", "王安石", "字介甫", True),
        ("宋史 卷2 1a", "。」 ", "王安石", "見髙宗", False),
    ]
    assert lines["document_index"].to_list() == [0, 0, 0, 1, 1]
    assert lines["position"].to_list() == [6, 7, 20, 3, 7]


def test_a_note_that_opens_a_paragraph_is_cited_with_it(run):
    assert search(run, "別傳").lines()["citation"].to_list() == ["宋史 卷2 1a"]


@pytest.mark.parametrize(
    ("text", "matches"),
    [
        ("庆历", ["慶厯", "慶曆"]),
        (" 慶曆 ", ["慶厯", "慶曆"]),
        ("髙宗", ["髙宗", "高宗", "高宗"]),
        ("奉 詔 譯", ["奉　詔  譯"]),
        ("奉詔", []),
        ("卷。高", []),
        ("在京。王", []),
    ],
)
def test_any_form_is_found_and_shown_as_printed(run, text, matches):
    assert search(run, text).lines()["match"].to_list() == matches


@pytest.mark.parametrize("text", ["", " 　", "之" * 501])
def test_a_blank_or_endless_search_is_refused(run, text):
    with pytest.raises(InputError, match="earch"):
        search(run, text)


@quick
@given(corpora, st.sampled_from(["天下", "高", "下之", "b", "葛", "𣏌", "王安石天", "<"]))
def test_a_search_finds_what_a_regular_expression_does(corpus, text):
    pattern = re.compile(f"(?i)(?={text})")
    parts = [part for d in corpus for part in (d.text, *(note.text for note in d.notes))]
    expected = sum(len(pattern.findall(VARIANTS.fold(part))) for part in parts)
    hits = search(run_of(corpus), text)
    spread = by_field(hits.run, "title").spread(hits)
    assert len(hits) == hits.lines().height == spread["count"].sum() == expected


@quick
@given(corpora, st.sampled_from(["characters", "letters", "words"]))
def test_every_count_opens_as_many_lines(corpus, units):
    run = run_of(corpus, units=units)
    for word, count, occurrences in run.dictionary.select("id", "count", "occurrences").rows():
        assert len(tokens_of(run, word)) == count
        assert len(occurrences_of(run, word)) == occurrences


@quick
@given(corpora)
def test_sorting_follows_the_context_outwards(corpus):
    hits = search(run_of(corpus), "天")
    for side, step in (("left", -1), ("right", 1)):
        lines = hits.sorted(side).lines(context=12)
        texts = [VARIANTS.fold(text)[::step] for text in lines[side]]
        # A line end is shown as a space, so only what precedes any spacing can be compared.
        texts = [re.split(r"\s", text)[0] for text in texts if "　" not in text]
        assert texts == sorted(texts)
        assert sorted(lines["start"]) == hits.lines()["start"].to_list()


@quick
@given(corpora, st.sampled_from(["text", "left", "right"]), st.integers(0, 9), st.integers(0, 5))
def test_a_page_of_an_order_is_that_part_of_the_whole(corpus, order, first, size):
    hits = search(run_of(corpus * 2), "天")
    page, whole = hits.sorted(order, range(first, first + size)), hits.sorted(order)
    assert page.starts.tolist() == whole.starts[first : first + size].tolist()


def test_hits_are_filtered_and_counted_by_metadata(run):
    hits = search(run, "王安石")
    assert len(hits.where({"author": "某"})) == len(hits.in_documents([1])) == 2
    assert len(hits.where({"author": ["某", "脫脫"], "work": ""})) == 2
    assert hits.where({"author": "無"}).sorted("left").lines().is_empty()
    spread = by_field(run, "author").spread(hits)
    assert spread.select("value", "count").rows() == [("脫脫", 3), ("某", 2)]
    assert spread["per_10k"][1] == pytest.approx(10_000 * 2 / 22)
    with pytest.raises(InputError, match="title, work, author, shelf mark"):
        hits.where({"year": "1"})


def test_metadata_is_a_table(run):
    assert metadata_table(run)["work"].to_list() == ["宋史", ""]
    assert documents_where(run, {"title": "本紀"}).tolist() == [0]


def test_words_together_give_the_shortest_stretch_of_each_paragraph(run):
    both = [search(run, "王安石"), tokens_of(run, word_id(run, "高宗"))]
    assert together(both).lines()["match"].to_list() == ["王安石見髙宗", "高宗問王安石"]
    assert len(together(both, within=5)) == 0
    assert len(together([*both, search(run, "對")])) == 1
    assert len(together([*both, search(run, "無")])) == 0


@quick
@given(corpora)
def test_collocates_agree_with_counting_by_hand(corpus):
    run = run_of(corpus)
    word = int(run.dictionary["count"].arg_max())
    starts, _, words = (column.tolist() for column in run.tokens)
    lines = [run.text(0, start).count("\n") for start in starts]
    near = Counter(
        other
        for at, other in enumerate(words)
        if other not in (word, -1)
        and any(
            words[n] == word and lines[n] == lines[at] and -2 <= at - n <= 1
            for n in range(len(words))
        )
    )
    totals = Counter(other for other in words if other not in (word, -1))
    inside, size = near.total(), totals.total()
    table = collocates(run, word, left=2, right=1, min_count=1)
    assert set(table["id"]) == {w for w in near if near[w] > totals[w] * (inside / size)}
    for other, count, score in table.select("id", "count", "score").rows():
        assert count == near[other] == len(collocate_hits(run, word, other, left=2, right=1))
        total = totals[other]
        cells = [
            (count, total * inside),
            (total - count, total * (size - inside)),
            (inside - count, (size - total) * inside),
            (size - total - inside + count, (size - total) * (size - inside)),
        ]
        assert score == pytest.approx(2 * sum(n * math.log(n * size / m) for n, m in cells if n))


def test_longer_and_shorter_terms(run):
    assert longer_terms(run, word_id(run, "安石"))["word"].to_list() == ["王安石"]
    inside = shorter_terms(run, word_id(run, "王安石"))["word"].to_list()
    assert inside[0] == "安石"
    assert {"王", "安", "石"} < set(inside)


def test_a_spaced_word_is_not_inside_a_longer_word():
    text = "The  Whale and he. " * 5
    run = discover([Document("", text)], units="words", known=["the whale"])
    assert set(shorter_terms(run, word_id(run, "the whale"))["key"]) == {"the", "whale"}
    assert len(search(run, "the whale")) == 5


def test_searching_does_not_keep_a_run_alive():
    run = small_run()
    occurrences_of(run, 0).where({"author": "某"}).sorted("left").lines()
    collocates(run, 0)
    reference = weakref.ref(run)
    del run
    gc.collect()
    assert reference() is None


def test_the_siku_song_history_is_searched_with_juan_and_page(data):
    run = discover(read(data / "corpora/songshi-kanripo.zip"))
    for text, least in (("王安石", 412), ("慶曆", 386), ("庆历", 386)):
        citations = search(run, text).lines()["citation"]
        assert len(citations) >= least
        assert citations.str.contains(r"^宋史 卷\d+ \d+[ab](–\d+[ab])?$").all()
    for word in ("王安石", "司馬光", "參知政事"):
        row = run.dictionary.row(word_id(run, word), named=True)
        assert row["rank"]
        assert len(tokens_of(run, row["id"])) == row["count"]
        assert len(occurrences_of(run, row["id"])) == row["occurrences"]
