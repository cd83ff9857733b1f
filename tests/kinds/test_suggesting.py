import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression

from analysis import discover, read
from analysis.context.kinds import LIKELY, absent_words, learning, suggest_kinds
from analysis.corpus import Document
from analysis.messages import InputError
from benchmarks.kinds import CASES, shares
from tests.kinds.annals import EXAMPLES, KINDS, OTHERS, WORDS, annals_run


def suggested(examples=EXAMPLES, rejected=()):
    return suggest_kinds(annals_run(), examples, rejected).table


def first(table, kind, count):
    return set(table.filter(kind=kind)["word"].head(count))


def rest(kind):
    return set(KINDS[kind]) - {word for word, _ in EXAMPLES}


@pytest.mark.parametrize("kind", KINDS)
def test_the_rest_of_a_kind_come_first_with_or_without_other_kinds(kind):
    alone = [pair for pair in EXAMPLES if pair[1] == kind]
    assert first(suggested(), kind, len(rest(kind))) == rest(kind)
    assert first(suggested(alone), kind, len(rest(kind))) == rest(kind)


def test_every_other_word_is_scored_once_and_only_members_are_likely():
    table = suggested()
    assert sorted(table["word"]) == sorted(OTHERS + [word for k in KINDS for word in rest(k)])
    assert table["score"].is_sorted(descending=True)
    assert table["score"].is_between(0, 1).all()
    likely = table.filter(pl.col("score") >= LIKELY)
    assert set(likely["kind"]) == set(KINDS)
    assert all(word in KINDS[kind] for word, kind in likely.select("word", "kind").rows())


@settings(max_examples=5, deadline=None, derandomize=True)
@given(st.permutations(EXAMPLES))
def test_the_order_of_examples_changes_nothing(examples):
    assert suggested(examples).equals(suggested())


def test_script_and_letter_case_change_nothing():
    simplified = str.maketrans(
        "趙錢孫劉陳楊師繼轉運鹽鐵樞營監揚蘇縣鎮關", "赵钱孙刘陈杨师继转运盐铁枢营监扬苏县镇关"
    )
    respelled = [(word.translate(simplified), kind) for word, kind in EXAMPLES]
    table, notices = suggest_kinds(annals_run(), [*respelled, (EXAMPLES[0][0], "Person")])
    assert table.equals(suggested())
    assert notices == []


def test_a_rejected_word_goes_and_takes_its_like_down():
    muddled = [(word, "place") for word in KINDS["place"][:4] + KINDS["office"][:3]]

    def score_of_offices(table):
        return table.filter(pl.col("word").is_in(KINDS["office"][8:]))["score"].mean()

    after = suggested(muddled, [(word, "place") for word in KINDS["office"][3:8]])
    assert set(KINDS["office"][3:8]).isdisjoint(after["word"])
    assert score_of_offices(after) < score_of_offices(suggested(muddled)) - 0.05


def test_dates_are_suggested_where_the_examples_are_dates():
    assert first(suggested([("甲子", "day"), ("八月", "day")]), "day", 1) == {"庚戌"}


def test_single_words_of_a_spaced_script_are_learned_in_any_letter_case():
    names, things = ["Ahab", "Pip", "Stubb", "Flask", "Peleg"], ["oar", "rope", "mast", "sail"]
    lines = [f"Aye, said {name}. He took the {thing} up." for name in names for thing in things]
    run = discover([Document("log", "\n".join(lines))], units="words", min_count=50)
    table = suggest_kinds(run, [("ahab", "person"), ("PIP", "person")]).table
    assert first(table, "person", 3) == set(names[2:])


def test_examples_that_teach_nothing_are_reported():
    _, notices = suggest_kinds(annals_run(), [*EXAMPLES, ("拿破崙", "emperor"), ("憂懼", "")])
    assert [str(notice).split(": ")[1] for notice in notices] == ["憂懼", "拿破崙", "emperor"]
    assert absent_words(annals_run(), ["揚州", "扬州", "巴黎"]) == ["巴黎"]
    with pytest.raises(InputError, match="None of the examples"):
        suggested([("拿破崙", "person")])


@pytest.mark.parametrize("text", ["天", "天下天下天下天下", "天下。太平。\n" * 9])
def test_a_tiny_text_is_no_trouble(text):
    run = discover([Document("tiny", text)])
    example = run.dictionary.filter(pl.col("count") > 0)["word"][0]
    table = suggest_kinds(run, [(example, "term")]).table
    assert example not in table["word"]
    assert table["score"].is_finite().all()


def test_with_every_word_an_example_nothing_is_left():
    assert suggested([(word, "term") for word in WORDS]).is_empty()


def test_the_regression_agrees_with_scikit_learn():
    draw = np.random.default_rng(0)
    vectors = (draw.standard_normal((300, 8)) / 3).astype(np.float32)
    labels = vectors[:, 0] + draw.standard_normal(300) / 3 > 0
    slopes, _ = learning._regression(vectors, np.where(labels, 0.2, -0.2).astype(np.float32))
    twin = LogisticRegression(C=0.2 / learning._PENALTY).fit(vectors, labels)
    assert slopes == pytest.approx(twin.coef_[0], abs=0.02)


def test_ten_examples_find_the_people_offices_and_places_of_the_song(data):
    run = discover(read(data / "corpora/songshi.zip"))
    typed = [(word, kind) for kind, words in CASES["宋史"].typed.items() for word in words.split()]
    found = shares(run, typed, data)
    assert found["person"] >= 0.95
    assert found["office"] >= 0.82
    assert found["place"] >= 0.84
