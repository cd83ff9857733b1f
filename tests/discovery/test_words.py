import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis import InputError
from analysis.corpus import read_segmented
from analysis.corpus.codes import to_codes
from analysis.discovery import STAGES
from analysis.discovery.units import Alphabet
from analysis.discovery.words.styles import ALPHABETIC, CLASSICAL, MODERN, style_of
from analysis.results import Correction, Run
from analysis.results.concordance import occurrences_of
from analysis.results.evaluation import evaluate
from tests.discovery.texts import SINGLES, WORDS, chronicle, run_on, tokens_of, words_of

TEXT = chronicle()


def words_run(text=TEXT, **options):
    return run_on(text, grain="words", **options)


def language(lines, seed=0):
    """Sentences of a made-up language: common words of one character, and rarer ones of two."""
    draw, characters = random.Random(0), [chr(0x5400 + 3 * step) for step in range(400)]
    words = characters[:15] + ["".join(draw.sample(characters[15:], 2)) for _ in range(300)]
    draw, weights = random.Random(seed), [1 / (rank + 10) for rank in range(len(words))]
    return [[*draw.choices(words, weights, k=draw.randint(5, 10)), "。"] for _ in range(lines)]


def surnames_apart(lines, seed):
    """The chronicle's words, under a standard that cuts a name after its surname."""
    draw, apart = random.Random(seed), {"王安石": ["王", "安石"], "蘇軾": ["蘇", "軾"]}
    sentences = (draw.choices(WORDS + SINGLES, k=6) for _ in range(lines))
    return [[part for word in line for part in apart.get(word, [word])] for line in sentences]


def test_the_words_of_a_made_up_language_are_found_without_examples():
    assert evaluate(language(600), grain="words").f1 > 0.95


@pytest.mark.parametrize(
    ("text", "setting", "style"),
    [
        ("學而時習，不亦說乎。", "auto", CLASSICAL),
        ("我們今天下午要去圖書館看書。", "auto", MODERN),
        ("學而時習，不亦說乎。", "modern", MODERN),
        ("我們今天下午要去圖書館看書。", "classical", CLASSICAL),
        ("เราได้ขอความช่วยเหลือ", "auto", ALPHABETIC),
    ],
)
def test_the_style_follows_the_text_unless_it_is_set(text, setting, style):
    alphabet = Alphabet("characters")
    assert style_of(alphabet.encode(to_codes(text)), alphabet, setting) == pytest.approx(style)


@pytest.mark.parametrize("training", [(), surnames_apart(30, seed=1)])
@pytest.mark.parametrize("segmentation", ["pe", "ml"])
def test_the_lists_are_obeyed_here_and_in_other_texts(training, segmentation):
    long, once = "同中書門下平章事兼修國史", "之不"
    text = f"{TEXT}。以{long}為。{once}。"
    options = {"known": [long, once], "forbidden": ["天下", "開封"], "training": training}
    run = words_run(text, segmentation=segmentation, **options)
    for tokens in (
        tokens_of(run),
        str(run.segment(f"{chronicle(seed=1)}。{long}。{once}。")).split(),
    ):
        assert {long, once} <= set(tokens)
        assert not {"天下", "開封"} & set(tokens)
    strict = run.cut(0, len(text), 0.99)
    assert "天下" not in map(run.text, strict.starts, strict.ends)


def test_a_training_text_teaches_its_standard():
    gold = surnames_apart(300, seed=0)
    assert "蘇軾" in tokens_of(evaluate(gold, grain="words").run)
    taught = evaluate(gold, grain="words", training=surnames_apart(60, seed=1))
    assert "蘇軾" not in tokens_of(taught.run)
    assert taught.f1 > 0.97


def test_a_paragraph_of_the_training_text_comes_out_as_it_is_there():
    odd = ["司", "馬光上", "曰開封", "府"]
    run = words_run("".join(odd) + "\n" + TEXT, training=[odd, *surnames_apart(60, seed=1)])
    assert tokens_of(run)[:4] == odd


def test_corrections_teach_about_their_words_and_leave_the_rest():
    gold = language(600)
    text = "\n".join(map("".join, gold))
    before = tokens_of(words_run(text))
    word = next(token for token in before if len(token) == 2 and 8 <= before.count(token) <= 12)
    lines = [line for line in text.split("\n") if word in line][:3]
    after = tokens_of(
        words_run(text, corrections=[Correction(x, x.index(word) + 1, True) for x in lines])
    )
    assert word not in after
    assert abs(len(after) - len(before) - before.count(word)) < 0.005 * len(before)


@pytest.mark.parametrize("training", [(), surnames_apart(30, seed=1)])
def test_a_saved_model_is_data_and_cuts_its_own_text_as_the_run_did(training, tmp_path):
    words_run(training=training, known=["上曰"]).save(tmp_path)
    assert {path.suffix for path in tmp_path.iterdir()} == {
        ".npy",
        ".parquet",
        ".json",
        ".csv",
        ".txt",
    }
    run = Run.open(tmp_path)
    again = run.segment(TEXT)
    assert np.array_equal(again.boundaries, run.boundaries)
    assert np.array_equal(again.tokens, run.tokens)
    assert np.array_equal(run.cut(0, len(TEXT), 0.5), run.tokens)
    assert [str(run.segment(text)) for text in ("", "1。", "龘")] == ["", "1 。\n", "龘\n"]


def test_the_number_of_threads_changes_no_byte(tmp_path):
    text, training = "\n".join(map("".join, language(6000))), language(40, seed=1)
    for threads in (1, 3):
        words_run(text, training=training, threads=threads).save(tmp_path / str(threads))
    for path in (tmp_path / "1").iterdir():
        assert path.read_bytes() == (tmp_path / "3" / path.name).read_bytes(), path.name


def test_the_dictionary_counts_the_tokens():
    stages = []
    run = words_run(max_length=2, progress=lambda stage, done: stages.append((done, stage)))
    assert max(map(len, words_of(run))) == 2
    tokens = tokens_of(run)
    for word in run.dictionary.iter_rows(named=True):
        assert word["count"] == tokens.count(word["word"])
        assert word["occurrences"] == len(occurrences_of(run, word["id"]))
    assert [done for done, _ in stages] == sorted(done for done, _ in stages)
    assert {stage for _, stage in stages} <= set(STAGES)


@settings(max_examples=25)
@given(
    text=st.text("天下之一二ก่ 。\na1", max_size=40),
    units=st.sampled_from(["characters", "letters", "words"]),
    training=st.lists(st.lists(st.text("天下。a", min_size=1, max_size=9), max_size=3), max_size=2),
)
def test_any_text_comes_out_whole(text, units, training):
    try:
        run = words_run(text, units=units, training=training)
    except InputError:
        assert not set(text) & set("天下之一二ก")
        return
    assert "".join("".join(tokens_of(run)).split()) == "".join(text.split())
    assert ((run.boundaries >= 0) & (run.boundaries <= 1)).all()
    assert np.isfinite(run.dictionary.select("probability", "significance").to_numpy()).all()


@pytest.mark.parametrize("training", [(), [list("之以為而不" * 12)]])
def test_long_runs_and_long_known_words_are_no_trouble(training):
    known = ["哈" * 200, "之以為而不" * 12]
    run = words_run(f"{'哈' * 5000}\n{known[1]}\n{TEXT}", known=known, training=training)
    assert np.isfinite(run.boundaries).all()
    assert known[1] in tokens_of(run)


@pytest.mark.parametrize(
    ("files", "step", "floor"),
    [
        (["zuozhuan-train", "zuozhuan-test"], None, 0.89),
        (["modern-gsd"], None, 0.84),
        (["thai-pud"], None, 0.70),
        (["zuozhuan-test"], 33, 0.89),
        (["zuozhuan-test"], 1, 0.94),
    ],
)
def test_accuracy_on_real_texts(data, files, step, floor):
    gold = [line for name in files for line in read_segmented(data / f"gold/{name}.txt")]
    training = read_segmented(data / "gold/zuozhuan-train.txt")[::step] if step else ()
    result = evaluate(gold, grain="words", training=training)
    assert result.f1 > floor
    assert result.calibration_error < 0.08
