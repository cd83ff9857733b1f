"""Texts and baskets with topics and themes planted in them."""

import random
from functools import cache

import numpy as np
from scipy import sparse

from analysis import discover
from analysis.corpus import Document

SUBJECTS = {
    "將軍": ["騎兵", "城池", "弓箭", "先鋒", "營寨", "糧草", "烽火", "鎧甲"],
    "隱士": ["梅花", "溪水", "白雲", "松風", "漁舟", "明月", "竹林", "柴門"],
    "計相": ["鹽鐵", "漕運", "賦稅", "錢帛", "倉廩", "戶口", "茶引", "市易"],
}
FRIENDS = [["岳飛", "韓世忠", "張俊"], ["程頤", "程顥"]]
LONERS = ["蘇軾", "歐陽修", "范仲淹", "包拯"]
NAMES = [*FRIENDS[0], *FRIENDS[1], *LONERS]
FILLER = "之乎者也而以於其為則不有無是此所與及乃且又皆亦可得見言行"


def entries(count=150, seed=0):
    """Rows of author, year and text. Each author keeps to one subject; friends come together."""
    draw = random.Random(seed)
    for number in range(count):
        author = list(SUBJECTS)[number % 3]
        names = [name for name in LONERS if draw.random() < 0.15]
        names += [name for friends in FRIENDS if draw.random() < 0.15 for name in friends]
        clauses = [f"{name}{draw.choice(['曰', '奏', '謂'])}" for name in names]
        clauses += [
            draw.choice(FILLER) + word + draw.choice(FILLER)
            for word in draw.choices(SUBJECTS[author], k=10)
        ]
        draw.shuffle(clauses)
        yield author, str(1100 + number // 10), "，".join(clauses) + "。"


def sheet():
    return "author,year,text\n" + "".join(",".join(row) + "\n" for row in entries())


@cache
def planted_run():
    documents = [
        Document(f"entry {number}", text, metadata={"author": author, "year": year})
        for number, (author, year, text) in enumerate(entries())
    ]
    known = [*NAMES, *(word for words in SUBJECTS.values() for word in words)]
    return discover(documents, known=known, max_length=3, min_count=30)


def ids_of(run, words):
    ids = dict(run.dictionary.select("word", "id").rows())
    return np.array([ids[word] for word in words])


def simulated(seed, baskets, items, themes, probabilities, alone):
    """Baskets drawn from the Theme Dictionary Model, with `alone` single items each on average."""
    draw = np.random.default_rng(seed)
    planted = {
        tuple(sorted(draw.choice(items, draw.integers(2, 6), replace=False).tolist()))
        for _ in range(themes)
    }
    held = draw.random((baskets, items)) < alone * draw.dirichlet(np.ones(items))
    for theme in sorted(planted):
        probability = np.exp(draw.uniform(*np.log(probabilities)))
        held[np.ix_(draw.random(baskets) < probability, theme)] = True
    return sparse.csr_array(held[held.any(axis=1)].astype(np.int32)), planted
