import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.corpus.codes import to_codes
from analysis.discovery.units import BY_RULE, SPACE, UNKNOWN, Alphabet


def atoms(text, units):
    """Units as they are, tokens by rule in brackets, and `|` for a space that ends a run."""
    found = Alphabet(units).encode(to_codes(text))
    forms = {SPACE: "|", BY_RULE: "[{}]"}
    shown = [forms.get(i, "{}").format(text[a:b]) for i, a, b in zip(*found, strict=True)]
    return " ".join(shown[:-1])


@pytest.mark.parametrize(
    ("units", "text", "expected"),
    [
        ("characters", "子曰，學", "子 曰 [，] 學"),
        ("characters", "第16卷0.7里第１６卷", "第 [16] 卷 [0.7] 里 第 [１６] 卷"),
        ("characters", "1,000人，3，4。5.", "[1,000] 人 [，] [3] [，] [4] [。] [5] [.]"),
        ("characters", "用iPhone4s吧", "用 [iPhone4s] 吧"),
        ("characters", "奉　詔 譯", "奉 | 詔 | 譯"),
        ("characters", "𣏌縣〇々\ue000𱍐", "𣏌 縣 〇 々 \ue000 𱍐"),
        ("characters", "葛\U000e0100城", "葛\U000e0100 城"),
        ("characters", "ที่นี่ラーメン", "ที่ นี่ ラ ー メ ン"),
        ("characters", "བོད་", "བོ ད [་]"),
        ("letters", "Ah, 7e\u0301天", "A h [,] | [7] e\u0301 天"),
        ("words", "the whale's  tail, 12 men\nrow", "the whale's tail [,] [12] men | row"),
        ("words", "王安石 變法", "王安石 變法"),
    ],
)
def test_a_text_falls_into_units_and_tokens_by_rule(units, text, expected):
    assert atoms(text, units) == expected


@pytest.mark.parametrize(
    ("units", "text"),
    [("characters", "葛葛\U000e0100"), ("letters", "Ée\u0301"), ("words", "Don’t don't")],
)
def test_case_and_invisible_differences_make_one_unit(units, text):
    first, second, _ = Alphabet(units).encode(to_codes(text)).ids
    assert first == second > UNKNOWN


def test_a_finished_alphabet_does_not_learn():
    alphabet = Alphabet("characters")
    sky, _ = alphabet.encode(to_codes("天")).ids
    assert alphabet.encode(to_codes("天地"), learn=False).ids.tolist() == [sky, UNKNOWN, SPACE]


@given(st.text(max_size=30), st.sampled_from(["characters", "letters", "words"]))
def test_a_unit_spelled_out_is_the_same_unit_again(text, units):
    alphabet = Alphabet(units)
    alphabet.encode(to_codes(text))
    for number, spelling in list(enumerate(alphabet.spellings()))[UNKNOWN + 1 :]:
        assert alphabet.encode(to_codes(spelling), learn=False).ids.tolist() == [number, SPACE]
