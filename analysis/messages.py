"""What the library says to people: errors, notices and progress."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

Step = TypeVar("Step")


@dataclass(frozen=True)
class Message:
    """An English sentence kept apart from its values, so that an interface can translate it."""

    template: str
    values: dict[str, str | int | float] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.template.format(**self.values)


class InputError(ValueError):
    """A file or setting that cannot be used. The message names it and says why."""

    def __init__(self, template: str, /, **values: str | int | float) -> None:
        self.message = Message(template, values)
        super().__init__(str(self.message))


def format_truncated_list(names: Sequence[str], max_count: int = 10) -> str:
    """The first `max_count` of the `names`, and the number of the others."""
    omitted_count = len(names) - max_count
    return ", ".join(names[:max_count]) + (f", … (+{omitted_count:,})" if omitted_count > 0 else "")


def translatable(text: str) -> str:
    """Marks a name or label that an interface may translate, and leaves it as it is."""
    return text


Progress = Callable[[str, float], None]
"""Is told the current stage and the share of the whole job done. It may raise, to cancel."""


def no_progress(stage: str, done: float) -> None:
    """The `Progress` of a caller who is not watching."""


def reported(
    steps: Sequence[Step], progress: Progress, stage: str, start: float = 0.0, end: float = 1.0
) -> Iterator[Step]:
    """Yields the steps, while the share done goes from `start` toward `end`."""
    for number, step in enumerate(steps):
        progress(stage, start + (end - start) * number / len(steps))
        yield step
