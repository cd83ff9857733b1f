"""The units of an index that a typed string may stand for, in any script, variant form or case."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from analysis.corpus import Variants
from analysis.corpus.codes import to_codes
from analysis.corpus.scripts import simplified_forms
from analysis.discovery.units import UNKNOWN, Alphabet


class UnitLookup:
    """Maps text to unit ids. `spellings` has the spelling of each id, as `Alphabet` lists them."""

    def __init__(self, spellings: Sequence[str], units: str, variants: Variants) -> None:
        self._spellings, self._units, self._variants = spellings, units, variants
        self.ids = {unit: unit_id for unit_id, unit in enumerate(spellings) if unit_id > UNKNOWN}
        self.own_classes = np.arange(len(spellings), dtype=np.uint32)
        self._ids_by_character: dict[str, list[int]] = {}

    def split_units(self, text: str) -> list[str]:
        """Return the folded units of `text`, or [] if it has punctuation, digits or a break."""
        alphabet = Alphabet(self._units)
        ids = alphabet.encode(to_codes(self._variants.fold(text))).ids[:-1]
        spellings = alphabet.spellings()
        return [spellings[unit_id] for unit_id in ids] if (ids >= UNKNOWN).all() else []

    def list_alternatives(self, text: str) -> list[list[int]]:
        """Return, for each unit of `text`, the ids that it matches; see `split_units`."""
        # Building an Alphabet takes far longer than a search, and most strings do not need one.
        pieces = text.lower().split(" ") if self._units == "words" else list(text)
        alternatives = [self._match_unit(piece) for piece in pieces]
        if all(alternatives):
            return alternatives
        return [self._match_unit(unit) for unit in self.split_units(text)]

    def simplify(self, text: str) -> str:
        """Return a key that is equal for the simplified and traditional spellings of `text`."""
        if text.isascii():
            return text
        simplified, standard = simplified_forms(), self._variants.standard
        return "".join(standard(simplified.get(form, form)) for form in map(standard, text))

    @cached_property
    def script_classes(self) -> np.ndarray:
        """For each unit id, the lowest id that has the same simplified spelling."""
        classes = self.own_classes.copy()
        for unit_ids in self._ids_by_key.values():
            classes[unit_ids] = unit_ids[0]
        return classes

    def list_class(self, unit_id: int) -> list[int]:
        """Return the ids that have the same simplified spelling as `unit_id`."""
        return self._ids_by_key[self.simplify(self._spellings[unit_id])]

    def _match_unit(self, unit: str) -> list[int]:
        if len(unit) != 1:
            return self._ids_by_key.get(self.simplify(unit), [])
        if unit not in self._ids_by_character:
            forms = self._variants.spellings(unit)
            self._ids_by_character[unit] = sorted(self.ids[f] for f in forms if f in self.ids)
        return self._ids_by_character[unit]

    @cached_property
    def _ids_by_key(self) -> dict[str, list[int]]:
        ids_by_key = defaultdict(list)
        for unit, unit_id in self.ids.items():
            ids_by_key[self.simplify(unit)].append(unit_id)
        return dict(ids_by_key)
