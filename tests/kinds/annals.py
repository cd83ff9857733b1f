"""Annals in which each kind of word keeps its own company."""

import random
from functools import cache
from itertools import product

from analysis import discover
from analysis.corpus import Document

KINDS = {
    "person": ["".join(name) for name in product("趙錢孫劉陳楊", ["彥昇", "師道", "繼恩", "守信"])],
    "office": ["".join(name) for name in product(["轉運", "鹽鐵", "樞密", "營田"], "使丞監郎")],
    "place": ["".join(name) for name in product("揚潭鄂蘇", "州縣鎮關")],
}
SENTENCES = [
    "{person}曰：{other}也。",
    "以{person}為{office}。",
    "遷{office}，{other}之。",
    "{day}，寇{place}，{other}矣。",
    "徙{place}，{other}焉。",
    "賜{person}書，凡{number}。",
]
OTHERS = ["".join(pair) for pair in product("憂喜進退興廢", "懼怒止亂")]
FILLINGS = {
    **KINDS,
    "other": OTHERS,
    "day": ["甲子", "庚戌", "八月"],
    "number": ["三卷", "二十卷"],
}
WORDS = [word for words in FILLINGS.values() for word in words]
EXAMPLES = [(word, kind) for kind, words in KINDS.items() for word in words[::3]]


def text(lines=1_500):
    draw = random.Random(0)
    return "\n".join(
        draw.choice(SENTENCES).format(**{slot: draw.choice(w) for slot, w in FILLINGS.items()})
        for _ in range(lines)
    )


@cache
def annals_run():
    return discover([Document("annals", text())], known=WORDS, min_count=400)
