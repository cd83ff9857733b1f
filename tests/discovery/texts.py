"""Texts whose words are known, since they are drawn from the model itself."""

import random

from analysis import discover
from analysis.corpus import Document

WORDS = ["王安石", "司馬光", "參知政事", "樞密使", "開封府", "天下", "上曰", "蘇軾"]
SINGLES = list("之以為而不其於有人也者所與自可得王天上下事")


def chronicle(clauses=600, seed=0):
    draw = random.Random(seed)
    return "".join(
        "".join(draw.choices(WORDS + SINGLES, k=draw.randint(2, 6))) + draw.choice("，，，。\n")
        for _ in range(clauses)
    )


def run_on(text, **options):
    return discover([Document("text", text)], **options)


def tokens_of(run):
    return [run.text(start, end) for start, end, _ in zip(*run.tokens, strict=True)]


def words_of(run):
    return run.words["word"].to_list()
