"""Word discovery for texts written without spaces.

>>> run = analysis.discover(analysis.read("songshi.zip"))
>>> run.words.head()
"""

import importlib
from typing import TYPE_CHECKING

from analysis.messages import InputError

if TYPE_CHECKING:
    from analysis.corpus import read
    from analysis.results import Run, discover

__version__ = "0.3.0"
__all__ = ["InputError", "Run", "discover", "read"]

_HOMES = {"read": "corpus", "discover": "results", "Run": "results"}


def __getattr__(name: str) -> object:
    # numba and polars take half a second to import, which `topwords --help` should not pay.
    if name not in _HOMES:
        raise AttributeError(name)
    return getattr(importlib.import_module(f"analysis.{_HOMES[name]}"), name)
