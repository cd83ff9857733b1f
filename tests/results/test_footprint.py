import random
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.corpus import Document
from analysis.discovery.settings import CHOICES, Settings
from analysis.messages import InputError
from analysis.results import footprint, unbroken_spans, warm_up
from analysis.results.unbroken_spans import UnbrokenSpans, measure_spans

TEXT = [Document("", "天下為公選賢與能也。" * 10_000)] * 50
# Prints by how many bytes a run on the file raises the peak memory of a warm process.
PROBE = """
import re, sys
from pathlib import Path
from analysis.corpus import Document
from analysis.results import discover, warm_up

def get_peak():
    return 1024 * int(re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1])

warm_up()
before = get_peak()
discover([Document("", Path(sys.argv[1]).read_text("utf-8"))], grain=sys.argv[2], threads=2)
print(get_peak() - before)
"""


@pytest.mark.parametrize("grain", CHOICES["grain"])
def test_a_dynastic_history_fits_in_a_small_server(grain):
    assert footprint.estimate(4_900_000, 500, Settings(grain=grain)) < 1.5e9


@given(st.integers(4, 40), st.sampled_from([None, 1, 2]), st.sampled_from(CHOICES["grain"]))
def test_following_the_advice_lets_the_run_fit(limit, min_count, grain):
    settings = {"min_count": min_count, "grain": grain}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(footprint, "memory_limit", lambda: limit * 10**8)
        try:
            footprint.check(TEXT, Settings(**settings), threads=2)
            text = TEXT
        except InputError as error:
            advice = error.message.values
            text = TEXT[: advice.get("most", 10**9) // 100_000]
            settings["min_count"] = advice.get("min_count", min_count)
            settings["grain"] = "terms" if "grain" in str(error) else grain
    assert footprint.estimate(len(text) * 100_000, len(text), Settings(**settings)) <= limit * 10**8


@given(st.lists(st.text("天地。\n", max_size=40), max_size=4), st.integers(1, 12))
def test_spans_do_not_depend_on_the_window(texts, window):
    lengths = [len(span) for text in texts for span in re.findall("[天地]+", text)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(unbroken_spans, "_WINDOW_CHARACTERS", window)
        patch.setattr(unbroken_spans, "MIN_UNPUNCTUATED_UNITS", 2)
        patch.setattr(unbroken_spans, "MIN_LONG_UNITS", 4)
        spans = measure_spans(texts, "characters")
    assert spans.unit_count == sum(length for length in lengths if length >= 2)
    assert list(spans.long_lengths) == sorted((n for n in lengths if n >= 4), reverse=True)


@given(
    st.lists(st.integers(1, 10**7), min_size=1, max_size=6),
    st.integers(0, 10**7),
    st.integers(1, 16),
    st.builds(
        Settings,
        grain=st.sampled_from(CHOICES["grain"]),
        units=st.sampled_from(CHOICES["units"]),
        min_count=st.integers(1, 5),
        max_length=st.integers(2, 12),
    ),
)
def test_upper_bound_covers_any_spans(lengths, punctuated_count, threads, settings):
    characters = sum(lengths) + punctuated_count
    spans = UnbrokenSpans(sum(lengths), tuple(sorted(lengths, reverse=True)))
    bound = footprint.estimate_upper_bound(characters, 1, settings, threads)
    assert footprint.estimate(characters, 1, settings, spans, threads) <= bound


def test_spaces_break_a_span_unless_the_units_are_words():
    texts = ["call me " * 20_000]
    assert measure_spans(texts, "words") == (40_000, (40_000,))
    assert measure_spans(texts, "letters") == (0, ())


@pytest.mark.parametrize(
    ("grain", "characters", "line_count", "threads", "measured_megabytes"),
    [
        ("terms", 19_500_000, 1, 2, 1867),
        ("terms", 10_000_000, 4, 1, 844),
        ("terms", 10_000_000, 4, 4, 1104),
        ("words", 10_000_000, 1, 2, 2359),
        ("words", 10_000_000, 4, 4, 2343),
    ],
)
def test_estimate_covers_the_measured_peaks_of_unpunctuated_histories(
    grain, characters, line_count, threads, measured_megabytes
):
    spans = UnbrokenSpans(characters, (characters // line_count,) * line_count)
    estimate = footprint.estimate(characters, 1, Settings(grain=grain), spans, threads)
    assert 1 <= estimate / 1e6 / measured_megabytes <= 1.2


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("grain", CHOICES["grain"])
def test_estimate_follows_a_real_run_on_one_line(tmp_path, grain):
    rng = random.Random(0)
    characters = [chr(0x4E00 + index) for index in range(3000)]
    words = ["".join(rng.choices(characters, k=rng.randint(1, 3))) for _ in range(20_000)]
    text = "".join(rng.choices(words, [1 / rank for rank in range(10, 20_010)], k=1_000_000))
    (path := tmp_path / "a.txt").write_text(text, "utf-8")
    warm_up()  # Compiling would raise the probe's first peak.
    command = [sys.executable, "-c", PROBE, path, grain]
    growth = int(subprocess.check_output(command, cwd=Path(__file__).parents[2]))
    spans = measure_spans([text], "characters")
    estimate = footprint.estimate(len(text), 1, Settings(grain=grain), spans)
    assert 0.7 < (estimate - footprint.PROGRAM_BYTES) / growth < 1.5


def test_one_long_line_is_refused_and_fits_once_split(monkeypatch):
    monkeypatch.setattr(footprint, "memory_limit", lambda: 600_000_000)
    with pytest.raises(InputError, match=r"5,000,000 units without .* at most 30,000"):
        footprint.check([Document("", "天" * 5_000_000)], Settings())
    footprint.check([Document("", ("天" * 30_000 + "\n") * 167)], Settings(), threads=2)


def test_more_threads_need_more_memory_for_long_lines(monkeypatch):
    monkeypatch.setattr(footprint, "memory_limit", lambda: 600_000_000)
    documents = [Document("", "天" * 1_000_000)] * 5
    footprint.check(documents, Settings(), threads=1)
    with pytest.raises(InputError, match="without punctuation"):
        footprint.check(documents, Settings(), threads=5)


def test_words_grain_is_not_advised_to_raise_min_count(monkeypatch):
    settings = Settings(grain="words", min_count=3)
    limit = footprint.estimate(5_000_000, 50, settings) - 1
    monkeypatch.setattr(footprint, "memory_limit", lambda: limit)
    with pytest.raises(InputError, match="Set the grain to terms"):
        footprint.check(TEXT, settings, threads=2)


@pytest.mark.parametrize(
    ("membership", "files"),
    [
        ("0::/", {"memory.max": "512"}),
        ("0::/a/b", {"a/b/memory.max": "max", "a/memory.max": "512"}),
        ("4:memory:/docker/x\n3:cpu:/\n0::/", {"memory/memory.limit_in_bytes": "512"}),
    ],
)
def test_the_limit_of_a_container_or_a_service_is_found(tmp_path, membership, files):
    assert not list(footprint.group_limits(tmp_path))
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (files | {"proc/self/cgroup": membership}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert list(footprint.group_limits(tmp_path)) == [512]
