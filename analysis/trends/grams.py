"""Where every bigram and trigram stands in a dated text, and so when."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from functools import cached_property
from itertools import pairwise
from os import PathLike
from pathlib import Path

import numpy as np

from analysis.checksums import compute_checksums, convert_read_errors, read_verified_manifest
from analysis.corpus import Variants
from analysis.corpus.citations import format_range
from analysis.corpus.codes import from_codes
from analysis.discovery.units import UNKNOWN
from analysis.kernels import kernel
from analysis.messages import Message
from analysis.trends.search import GRAM, VECTORS, Trends, find
from analysis.trends.spellings import UnitLookup

FORMAT_VERSION = 2
_MANIFEST = "index.json"
_MAX_UNPRUNED_SPELLINGS = 3
_SPACE = ord(" ")

Units = tuple[int, ...]


@dataclass(frozen=True, repr=False, eq=False)
class GramIndex:
    """The documents as one text in order of time. A position counts atoms, an offset code points.

    A gram's occurrences are one stretch of `order`, which is its series held sparsely.
    """

    codes: np.ndarray
    ids: np.ndarray
    offsets: np.ndarray
    """Of each atom in `codes`."""
    order: np.ndarray
    documents: np.ndarray
    """The number that each document had in the corpus."""
    document_starts: np.ndarray
    bin_starts: np.ndarray
    """The position at which each bin starts, and the last one ends."""
    sizes: np.ndarray
    """The characters in each bin."""
    ticks: np.ndarray
    labels: list[str]
    unit: str
    source: str
    units: str
    spellings: list[str]
    variants: Variants
    notices: list[Message]
    names: list[str]
    """For document order only: each document's title, qualified by its work."""

    @property
    def lacks_names(self) -> bool:
        """Whether this is an index in document order of format 1; see `upgrading`."""
        return self.unit == "order" and not self.names

    @cached_property
    def lookup(self) -> UnitLookup:
        return UnitLookup(self.spellings, self.units, self.variants)

    @cached_property
    def bin_offsets(self) -> np.ndarray:
        """`bin_starts` as offsets."""
        return self.offsets[self.bin_starts]

    @cached_property
    def line_ends(self) -> np.ndarray:
        """The offset at which each paragraph ends."""
        return np.flatnonzero(self.codes == ord("\n")).astype(self.offsets.dtype)

    def find(self, units: Sequence[int]) -> np.ndarray:
        """The positions of a string of units, in order."""
        found = self._find_unsorted(units)
        return np.sort(found) if len(units) < GRAM else found

    def find_spellings(self, text: str) -> dict[Units, np.ndarray] | None:
        """Return the sorted positions of each spelling of `text` that occurs, in either script.

        Returns None if `text` is not an unbroken sequence of units.
        """
        alternatives = self.lookup.list_alternatives(text.strip())
        return self._find_attested(alternatives) if alternatives else None

    def find_commonest_spelling(
        self, position: int, length: int, root_positions: np.ndarray
    ) -> Units:
        """Return the spelling of the `length` units at `position` that most often holds a root."""

        def count_roots(units: Units) -> int:
            starts, ends = root_positions.searchsorted(
                [spellings[units], spellings[units] + length]
            )
            return int(np.count_nonzero(starts < ends))

        own_units = self.units_at(position, length)
        spellings = self._find_attested([self.lookup.list_class(unit) for unit in own_units])
        return max(spellings, key=count_roots) if len(spellings) > 1 else own_units

    def _find_attested(self, alternatives: list[list[int]]) -> dict[Units, np.ndarray]:
        """Return the positions of each string that occurs and has one of `alternatives` a unit."""
        spellings: list[Units] = [()]
        for unit_ids in alternatives:
            if len(spellings) > _MAX_UNPRUNED_SPELLINGS and len(unit_ids) > 1:
                spellings = [units for units in spellings if len(self._find_unsorted(units))]
            spellings = [(*prefix, unit_id) for prefix in spellings for unit_id in unit_ids]
        return {units: positions for units in spellings if len(positions := self.find(units))}

    def _find_unsorted(self, units: Sequence[int]) -> np.ndarray:
        return find(self.ids, self.order, np.array(units, self.ids.dtype))

    def within(self, positions: np.ndarray, window: range) -> np.ndarray:
        low, high = self.bin_starts[window.start], self.bin_starts[window.stop]
        return positions[positions.searchsorted(low) : positions.searchsorted(high)]

    def bounds(self, window: range) -> np.ndarray:
        return self.bin_starts[window.start : window.stop + 1]

    def trends(self, window: range, vector: str, *, merge_scripts: bool = False) -> Trends:
        classes = self.lookup.script_classes if merge_scripts else self.lookup.own_classes
        return Trends(self.ids, self.order, self.bounds(window), VECTORS.index(vector), classes)

    def series(self, positions: np.ndarray) -> np.ndarray:
        """How many of these positions each bin holds: the paper's FT."""
        return np.bincount(self.bins_at(positions), minlength=len(self.labels))

    def bins_at(self, positions: np.ndarray) -> np.ndarray:
        return self.bin_starts.searchsorted(positions, "right") - 1

    def documents_at(self, offsets: np.ndarray) -> np.ndarray:
        """Return the index into `documents` and `names` of each of `offsets`."""
        return self.document_starts.searchsorted(offsets, "right") - 1

    def units_at(self, position: int, length: int) -> Units:
        return tuple(self.ids[position : position + length].tolist())

    def printed(self, positions: np.ndarray, length: int) -> str:
        """The commonest printed form among some occurrences of a string."""
        start, end = _commonest_form(self.codes, self.offsets, positions, length)
        return from_codes(self.codes[start:end]).rstrip()

    def units_of(self, text: str, enough: int = 1) -> Units:
        """A string as units, in the other script if it has not `enough` occurrences as typed.

        Empty if it is not one run of units.
        """
        typed = self.lookup.split_units(text.strip())
        units = tuple(self.lookup.ids.get(unit, UNKNOWN) for unit in typed)
        if not units or len(self.find(units)) >= enough:
            return units
        spellings = self.find_spellings(text) or {}
        return max(spellings, key=lambda other: len(spellings[other]), default=units)

    def save(self, path: str | PathLike[str]) -> None:
        """Writes a new folder. Its manifest comes last, so a part is never taken for the whole."""
        folder = Path(path)
        folder.mkdir(parents=True)
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        for name in [name for name, value in values.items() if isinstance(value, np.ndarray)]:
            np.save(folder / f"{name}.npy", values.pop(name))
        values |= {"variants": self.variants.to_text(), "notices": list(map(asdict, self.notices))}
        checksums = compute_checksums(folder.glob("*.npy"))
        manifest = {"format": FORMAT_VERSION, "values": values, "checksums": checksums}
        (folder / _MANIFEST).write_text(json.dumps(manifest), "ascii")

    @classmethod
    def open(cls, path: str | PathLike[str]) -> "GramIndex":
        """Its arrays are mapped, not read."""
        with convert_read_errors(Path(path) / _MANIFEST):
            return cls._read_directory(Path(path))

    @classmethod
    def _read_directory(cls, folder: Path) -> "GramIndex":
        values = read_verified_manifest(folder / _MANIFEST, FORMAT_VERSION)["values"]
        values["variants"] = Variants.parse(values["variants"])
        values["notices"] = [Message(**notice) for notice in values["notices"]]
        # Copy-on-write arrays have the type of fresh ones, so no kernel is compiled twice.
        arrays = {file.stem: np.asarray(np.load(file, "c")) for file in folder.glob("*.npy")}
        if "names" not in values:
            values["names"] = []
            if values["unit"] == "order" and len(values["labels"]) < len(arrays["documents"]):
                values["labels"] = _number_bins(arrays)
        return cls(**values | arrays)


def merge_positions(spellings: dict[Units, np.ndarray]) -> np.ndarray:
    """Return the sorted positions of all the `spellings` that `find_spellings` gave."""
    if len(spellings) == 1:
        return next(iter(spellings.values()))
    return np.sort(np.concatenate([np.zeros(0, np.int32), *spellings.values()]))


def _number_bins(arrays: dict[str, np.ndarray]) -> list[str]:
    """Label bins as `#3–#4`. Format 1 labelled a bin of several documents by its first alone."""
    bin_offsets = arrays["offsets"][arrays["bin_starts"][:-1]]
    first_numbers = arrays["document_starts"].searchsorted(bin_offsets, "right").tolist()
    limits = pairwise([*first_numbers, len(arrays["documents"]) + 1])
    return [format_range(f"#{first}", f"#{following - 1}") for first, following in limits]


@kernel
def _commonest_form(
    codes: np.ndarray, offsets: np.ndarray, positions: np.ndarray, length: int
) -> tuple[int, int]:
    spans = []
    for position in positions[:: len(positions) // 5 + 1]:
        start, end = offsets[position], offsets[position + length]
        while codes[end - 1] <= _SPACE:
            end -= 1
        spans.append((start, end))
    commonest, most = spans[0], 0
    for start, end in spans:
        alike = 0
        for first, last in spans:
            alike += np.array_equal(codes[start:end], codes[first:last])
        if alike > most:
            commonest, most = (start, end), alike
    return commonest
