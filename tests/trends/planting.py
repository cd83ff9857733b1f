"""Phrases planted in bursts in a dated text, with decoys that share their trigrams."""

import datetime
import random
from typing import NamedTuple

from analysis.corpus import Document

DECOYS = ("steady root", "steady prefix", "rival", "inner burst", "splice", "root burst")


class Plant(NamedTuple):
    phrase: str
    dates: list[str]
    decoy: str


def day(number):
    return str(datetime.date(2011, 7, 23) + datetime.timedelta(number))


def invented_posts(seed, days=60, per_day=60):
    """Posts of words with Zipf's frequencies, in no pattern of time."""
    rng = random.Random(seed)
    characters = [chr(code) for code in range(0x4E00, 0x4E00 + 1500)]
    words = ["".join(rng.choices(characters, k=rng.choice((1, 2, 2, 3)))) for _ in range(3000)]
    weights = [1 / rank for rank in range(2, len(words) + 2)]
    stream = iter(rng.choices(words, weights, k=days * per_day * 15))
    return [
        Document(
            f"post {number}",
            "，".join("".join(next(stream) for _ in range(5)) for _ in range(3)),
            {"date": day(number // per_day)},
        )
        for number in range(days * per_day)
    ]


def plant(posts, count, seed, size=(20, 60), lengths=(5, 12), alone=False):
    """The posts with phrases of their characters put in at random, or `alone` as new posts."""
    rng = random.Random(seed)
    posts = [Document(post.title, post.text, post.metadata) for post in posts]
    by_date = {}
    for post in posts:
        by_date.setdefault(post.metadata["date"], []).append(post)
    dates = list(by_date)
    sample = "".join(post.text for post in rng.sample(posts, 500))
    characters = [c for c in sample if "\u4e00" <= c <= "\u9fff"]
    insertions = {}

    def chance(length):
        return "".join(rng.choices(characters, k=length))

    def put(text, on, times):
        for date in rng.choices(on, k=times):
            if alone:
                posts.append(Document("planted", text, {"date": date}))
            else:
                insertions.setdefault(id(rng.choice(by_date[date])), []).append(text)

    def burst():
        first = rng.randrange(len(dates) - 3)
        return dates[first : first + rng.randint(1, 3)]

    plants = []
    for number in range(count):
        phrase, on, times = chance(rng.randint(*lengths)), burst(), rng.randint(*size)
        decoy, cut = DECOYS[number % len(DECOYS)], rng.randint(3, len(phrase) - 1)
        if alone and decoy == "steady prefix":
            continue  # Alone, the prefix is a whole phrase too, and the commoner one.
        put(phrase, on, times)
        put(
            *{
                "steady root": (phrase[:3] + chance(3), dates, 3 * times),
                "steady prefix": (phrase[:cut], dates, 2 * times),
                "rival": (phrase[:cut] + chance(3), on, times // 2),
                "inner burst": (
                    chance(2) + phrase[cut - 2 : cut + 1] + chance(2),
                    burst(),
                    2 * times,
                ),
                "splice": (phrase[-rng.randint(2, 3) :] + chance(4), on, times),
                "root burst": (chance(2) + phrase[:3] + chance(2), burst(), times // 2),
            }[decoy]
        )
        plants.append(Plant(phrase, on, decoy))
    for post in posts:
        if texts := insertions.get(id(post)):
            pieces = list(post.text)
            for text in texts:
                pieces.insert(rng.randint(0, len(pieces)), text)
            post.text = "".join(pieces)
    return posts, plants
