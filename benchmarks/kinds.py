"""The share of each kind's top 500 suggestions that CBDB lists, from ten examples a kind."""

import tempfile
import zipfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
import polars as pl

import analysis
from analysis.context.kinds import rule_kinds, suggest_kinds
from analysis.results import Run
from benchmarks.measure import data_argument

TOP, EXAMPLES, FREQUENT = 500, 10, 150
LISTS = {"person": "cbdb-persons.txt", "office": "cbdb-offices.txt", "place": "cbdb-places.txt"}

Pairs = list[tuple[str, str]]


class Case(NamedTuple):
    archive: str
    folder: str
    typed: dict[str, str]


CASES = {
    "宋史": Case(
        "songshi.zip",
        "",
        {
            "person": "王安石 司馬光 蘇軾 歐陽修 范仲淹 韓琦 岳飛 秦檜 蔡京 朱熹",
            "office": "參知政事 翰林學士 樞密使 御史中丞 轉運使 節度使 知制誥 中書舍人 通判 給事中",
            "place": "河北 陝西 揚州 成都 太原 襄陽 建康 杭州 福建 秦州",
        },
    ),
    "舊唐書": Case(
        "histories.zip",
        "jiutangshu",
        {
            "person": "房玄齡 杜如晦 魏徵 李靖 郭子儀 李光弼 安祿山 李德裕 裴度 姚崇",
            "office": "中書令 侍中 兵部尚書 節度使 刺史 御史大夫 中書舍人 給事中 黃門侍郎 監察御史",
            "place": "太原 洛陽 揚州 幽州 河南 鳳翔 汴州 淮南 荊州 長安",
        },
    ),
}


@cache
def listed(data: Path, kind: str) -> frozenset[str]:
    return frozenset((data / "lists" / LISTS[kind]).read_text("utf-8").split())


def shares(run: Run, examples: Pairs, data: Path) -> dict[str, float]:
    table = suggest_kinds(run, examples).table
    return {
        kind: len(listed(data, kind).intersection(table.filter(kind=kind)["word"].head(TOP))) / TOP
        for kind in {kind for _, kind in examples}
    }


def pools(run: Run, data: Path) -> dict[str, list[str]]:
    """The run's words that one list alone holds, commonest first.

    Ordinary words of two characters match somebody's name by chance, so people have three.
    """
    words = run.dictionary.drop_nulls("rank").join(rule_kinds(run), on="id", how="anti")
    words = words.filter(pl.col("count") >= 5).sort("count", "id", descending=[True, False])
    return {
        kind: [
            word
            for word in words["word"]
            if [other for other in LISTS if word in listed(data, other)] == [kind]
            and (kind != "person" or len(word) == 3)
        ]
        for kind in LISTS
    }


def drawn(pools: dict[str, list[str]], among: int | None, seed: int) -> Pairs:
    draw = np.random.default_rng(seed)
    return [
        (str(word), kind)
        for kind, words in pools.items()
        for word in draw.choice(words[:among], EXAMPLES, replace=False)
    ]


def run_of(case: Case, data: Path) -> Run:
    with tempfile.TemporaryDirectory() as scratch:
        with zipfile.ZipFile(data / "corpora" / case.archive) as archive:
            archive.extractall(
                scratch, [n for n in archive.namelist() if n.startswith(case.folder)]
            )
        return analysis.discover(analysis.read(Path(scratch) / case.folder))


@click.command(help=__doc__)
@data_argument
@click.option("--draws", default=10, show_default=True, help="Sets of examples to draw.")
def main(data: Path, draws: int) -> None:
    click.echo("| Text | Examples | People | Offices | Places |\n|---|---|---|---|---|")
    for name, case in CASES.items():
        run = run_of(case, data)
        typed = [(word, kind) for kind, words in case.typed.items() for word in words.split()]
        alone = {k: shares(run, [p for p in typed if p[1] == k], data)[k] for k in LISTS}
        words = pools(run, data)
        trials = {
            "well known": [shares(run, typed, data)],
            "well known, one kind at a time": [alone],
            "frequent": [shares(run, drawn(words, FREQUENT, s), data) for s in range(draws)],
            "random": [shares(run, drawn(words, None, s), data) for s in range(draws)],
        }
        for label, found in trials.items():
            cells = (_summary([each[kind] for each in found]) for kind in LISTS)
            click.echo(f"| {name} | {label} | {' | '.join(cells)} |")


def _summary(values: list[float]) -> str:
    return f"{np.mean(values):.3f}" + (f" (worst {min(values):.3f})" if len(values) > 1 else "")


if __name__ == "__main__":
    main()
