"""Spellings of list entries in the other script, simplified or traditional."""

from collections import defaultdict
from collections.abc import Callable, Set
from functools import lru_cache
from itertools import islice, product
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from analysis.corpus.codes import CODE_POINTS, Codes, from_codes, to_codes
from analysis.corpus.scripts import simplified_forms
from analysis.corpus.variants import Variants

_MAX_SPELLINGS = 64
_RARE_IN_BIG5 = b"\xc6\xa1"  # where its common characters end
_CHUNK = 1 << 22

Script = Literal["simplified", "traditional", "either"]


def join_as_lines(strings: list[str]) -> str:
    """A line each, since one long string is far quicker to change than many short ones."""
    joined = "\n".join(strings)
    if joined.count("\n") < len(strings):
        return joined
    return "\n".join(string.replace("\n", " ") for string in strings)


class ScriptTables:
    """The two scripts as they are once variants are folded."""

    def __init__(self, variants: Variants) -> None:
        self.variants = variants
        self.simplified: dict[str, str] = {}
        self.traditional: dict[str, list[str]] = {}
        # A standard form knows its simplification better than its variants do.
        pairs = sorted(simplified_forms().items(), key=lambda p: variants.standard(p[0]) != p[0])
        for old, new in pairs:
            old, new = variants.standard(old), variants.standard(new)
            if old != new and old not in self.simplified:
                self.simplified[old] = new
                self.traditional.setdefault(new, []).append(old)
        # 余 and 后 are characters in their own right, 苏 is not. Big5 draws that line.
        self.only_simplified = {c for c in self.traditional if not self._is_common_in_big5(c)}
        self.only_traditional = {c for c in self.simplified if not c.encode("gb2312", "ignore")}
        # By code point: 1 if only simplified, 2 if only traditional, and otherwise 0.
        self._script_table = np.zeros(CODE_POINTS, np.uint8)
        self._script_table[to_codes("".join(self.only_simplified))] = 1
        self._script_table[to_codes("".join(self.only_traditional))] = 2
        self.outline = np.arange(CODE_POINTS, dtype=np.uint32)
        self.outline[to_codes("".join(self.simplified))] = to_codes(
            "".join(self.simplified.values())
        )

    def _is_common_in_big5(self, character: str) -> bool:
        encoded = (form.encode("big5", "ignore") for form in self.variants.forms(character))
        return any(b"" < code < _RARE_IN_BIG5 for code in encoded)

    def outlines(self, strings: list[str]) -> list[str]:
        """The same string for all the spellings of a word, and for a few more."""
        return from_codes(self.outline[to_codes(join_as_lines(strings))]).split("\n")

    def detect_script(self, codes: Codes, counts: NDArray[np.int64] | None = None) -> Script:
        """The script of a text that has each of the `codes` once, or else `counts` times."""
        _, simplified, traditional = np.bincount(self._script_table[codes], counts, minlength=3)
        # Editions in one script have stray characters of the other.
        if simplified > 20 * traditional:
            return "simplified"
        return "traditional" if traditional > 20 * simplified else "either"


class ScriptConverter:
    """Converts entries to the other script, using only the characters of one text."""

    def __init__(self, scripts: ScriptTables, text_codes: Codes) -> None:
        counts = _count(text_codes)
        present_codes = np.flatnonzero(counts).astype(np.uint32)
        self._scripts = scripts
        self._text_script = scripts.detect_script(present_codes, counts[present_codes])
        self._present = set(from_codes(present_codes))
        self._to_traditional = {
            character: forms
            for character, all_forms in scripts.traditional.items()
            if (forms := [form for form in all_forms if form in self._present])
        }
        self._to_simplified = {
            character: [form]
            for character, form in scripts.simplified.items()
            if form in self._present
        }

    def convert(
        self, entries: list[str], list_codes: Codes, find: Callable[[list[str]], Set[str]]
    ) -> dict[str, list[str]]:
        """The spellings of each entry in the other script. `list_codes` is the whole list's text.

        One that is valid in both scripts, such as 餘靖 for 余靖, is allowed only if the list and
        the text may differ in script and `find` does not find the entry as it stands.
        """
        only_simplified = self._scripts.only_simplified
        list_script = self._scripts.detect_script(list_codes)
        may_guess_traditional = list_script != "traditional" and self._text_script != "simplified"
        certain: dict[str, list[str]] = defaultdict(list)
        guessed: dict[str, list[str]] = defaultdict(list)
        for entry in entries:
            if not only_simplified.isdisjoint(entry):
                certain[entry] += self._respell(entry, self._to_traditional)
            elif may_guess_traditional:
                guessed[entry] += self._respell(entry, self._to_traditional)
            for spelling in self._respell(entry, self._to_simplified):
                if self._is_certainly_simplified(entry, spelling):
                    certain[entry].append(spelling)
                elif self._text_script != "traditional":
                    guessed[entry].append(spelling)
        uncertain = [entry for entry, spellings in guessed.items() if spellings]
        for entry in set(uncertain) - find(uncertain):
            certain[entry] += guessed[entry]
        return {entry: list(dict.fromkeys(spellings)) for entry, spellings in certain.items()}

    def _is_certainly_simplified(self, entry: str, spelling: str) -> bool:
        """A traditional edition has stray simplified characters: 秦桧 beside 秦檜."""
        only_simplified = self._scripts.only_simplified
        if self._text_script != "traditional":
            return not only_simplified.isdisjoint(spelling)
        changed = {new for old, new in zip(entry, spelling, strict=True) if old != new}
        return not only_simplified.isdisjoint(changed)

    def _respell(self, entry: str, forms: dict[str, list[str]]) -> list[str]:
        if forms.keys().isdisjoint(entry):
            return []
        choices = [forms.get(c, []) + [c] * (c in self._present) for c in entry]
        spellings = map("".join, islice(product(*choices), _MAX_SPELLINGS))
        return [spelling for spelling in spellings if spelling != entry]


get_script_tables = lru_cache(maxsize=2)(ScriptTables)


def _count(codes: Codes) -> NDArray[np.int64]:
    counts = np.zeros(CODE_POINTS, dtype=np.int64)
    for start in range(0, len(codes), _CHUNK):
        counts += np.bincount(codes[start : start + _CHUNK], minlength=CODE_POINTS)
    return counts
