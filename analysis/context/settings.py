"""The defaults and limits of the pipelines. It imports nothing heavy, for commands and forms."""

from analysis.messages import InputError

EMBEDDED_WORDS = 5_000
DIMENSIONS = 200
MAPPED_WORDS = 500

TOPICS = 10
TOPIC_UNITS = ("chunk", "document", "paragraph")
CHUNK_WORDS = 300
ENGINES = ("cvb0", "tomotopy", "gensim")
SWEEP = (5, 10, 15, 20, 30, 40)
MAX_MODELS = 20

BASKET_UNITS = ("paragraph", "sentence", "window")
WINDOW_CHARACTERS = 50
MIN_BASKETS = 3
MIN_CONFIDENCE = 0.2

RANGES = {
    "embedded words": (10, 50_000),
    "dimensions": (2, 500),
    "mapped words": (1, 10_000),
    "topics": (2, 200),
    "chunk size": (10, 100_000),
    "seed": (0, 2**31 - 1),
    "window": (2, 10_000),
    "min-count": (2, 1_000_000),
    "min-confidence": (0, 1),
}


def check_range(name: str, value: float) -> None:
    low, high = RANGES[name]
    if not low <= value <= high:
        raise InputError(
            "{name} must be from {low} to {high}, not {value}.",
            name=name,
            low=low,
            high=high,
            value=value,
        )


def check_choice(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(
            "{name} must be one of {choices}, not {value}.",
            name=name,
            choices=", ".join(choices),
            value=value,
        )
