"""What is worked out from a run once, and kept for as long as the run is."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import TypeVar, cast
from weakref import WeakKeyDictionary, ref

from analysis.results.run import Run

Key = TypeVar("Key", bound=Hashable)
Result = TypeVar("Result")


def per_run(function: Callable[[Run], Result]) -> Callable[[Run], Result]:
    """Remembers the result, which must not refer to the run or neither would ever be freed."""
    results: WeakKeyDictionary[Run, Result] = WeakKeyDictionary()

    @wraps(function)
    def remembered(run: Run) -> Result:
        if run not in results:
            results[run] = function(run)
        return results[run]

    return remembered


def recent(size: int) -> Callable[[Callable[[Run, Key], Result]], Callable[[Run, Key], Result]]:
    """The same for a function of a run and a key. Each run keeps its `size` latest results."""

    def decorate(function: Callable[[Run, Key], Result]) -> Callable[[Run, Key], Result]:
        @per_run
        def cache_of(run: Run) -> Callable[[Key], Result]:
            weak = ref(run)
            return lru_cache(size)(lambda key: function(cast(Run, weak()), key))

        @wraps(function)
        def remembered(run: Run, key: Key) -> Result:
            return cache_of(run)(key)

        return remembered

    return decorate
